"""A side's view of a whole campaign: its picture of each battle, and its reserve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.picture.picture import Picture
from bot.rules.unit import Ship
from bot.text import bold, fold, name_list, nearest, quote


@dataclass(slots=True)
class Holdings:
    side: str
    pictures: list[Picture]  # every unfinished battle, and a finished one if it may be wanted
    load_reserve: Callable[[], list[Ship]]

    @property
    def unfinished(self) -> list[Picture]:
        return [picture for picture in self.pictures if picture.board.status != "ended"]

    @property
    def ships(self) -> list[Ship]:
        return [*(ship for picture in self.unfinished for ship in picture.force.ships), *self.load_reserve()]

    def require_room(self, more: int) -> None:
        afloat = sum(not ship.destroyed for ship in self.ships)
        if afloat + more > limits.OBJECTS_PER_SIDE:
            raise Refusal(
                f"A side may have {limits.OBJECTS_PER_SIDE} objects at most. This one has {afloat}, and that "
                f"would add {more}. The referee can take some away with `/ship remove`."
            )

    def engaged(self) -> list[Picture]:
        """The battles that a command with no `battle` may mean: the first of these kinds that has any."""
        joined = [p for p in self.pictures if p.force.ships or self.side in p.board.sides]
        return (
            [picture for picture in joined if picture.board.status == "running"]
            or [picture for picture in joined if picture.board.status == "setup"]
            or [picture for picture in self.pictures if picture.board.status == "setup"]
            or joined
        )

    def picture(self, battle: str | None = None, ship: str | None = None) -> Picture:
        if battle is not None:
            return self._named(battle)
        if ship is not None:
            for picture in self.unfinished:
                if picture.find_ship(ship):
                    return picture
        choices = self.engaged()
        # With a ship that no battle has, any picture gives the right refusal.
        return self._only(choices[:1] if ship is not None else choices)

    def to_deploy_in(self, battle: str | None) -> Picture:
        if battle is not None:
            return self._named(battle)
        return self._only([p for p in self.pictures if p.board.status == "setup"] or self.unfinished)

    def _named(self, battle: str) -> Picture:
        for picture in self.pictures:
            if fold(picture.board.name) == fold(battle):
                return picture
        names = [picture.board.name for picture in self.pictures]
        raise Refusal(f"There is no battle called {quote(battle)}.{nearest(battle, names)}")

    def _only(self, choices: Sequence[Picture]) -> Picture:
        if not choices:
            raise Refusal(f"{bold(self.side)} is in no battle now. The referee sets one up with `/battle create`.")
        if len(choices) > 1:
            names = name_list((picture.board.name for picture in choices), last="or")
            raise Refusal(f"Which battle? Add the option `battle`: {names}.")
        return choices[0]

    def locate(self, name: str) -> tuple[Ship, Picture | None]:
        """One of the side's ships, wherever it is."""
        for picture in self.unfinished:
            if ship := picture.find_ship(name):
                return ship, picture
        for ship in self.load_reserve():
            if fold(ship.name) == fold(name):
                return ship, None
        hint = nearest(name, (ship.name for ship in self.ships)) or " `/fleet show` lists its ships."
        raise Refusal(f"Your side has no ship called {quote(name)}.{hint}")


def split_names(text: str, known: Sequence[Ship]) -> list[str]:
    """A comma-separated list, in which a ship's own name may hold commas."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    spelled = {fold(ship.name).replace(", ", ","): ship.name for ship in known}
    found = []
    while parts:
        spans = range(min(len(parts), 30), 1, -1)
        taken = next((span for span in spans if fold(",".join(parts[:span])) in spelled), 1)
        name = ",".join(parts[:taken])
        found.append(spelled.get(fold(name), name))
        del parts[:taken]
    return list(dict.fromkeys(found))
