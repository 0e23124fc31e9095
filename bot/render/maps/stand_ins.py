"""Numbers for the words that the font cannot draw, such as Chinese or Japanese names. The message has their key."""

from dataclasses import replace
from itertools import groupby

from bot.basics.text import esc
from bot.render.maps.lettering import can_draw
from bot.render.maps.scene import Scene


class StandIns:
    """A word keeps its number through all the scenes that it is given."""

    def __init__(self) -> None:
        self._numbers: dict[str, str] = {}

    @property
    def key(self) -> str:
        """A line of Markdown, or nothing if no word was replaced."""
        entries = " · ".join(f"{number} {esc(word)}" for word, number in self._numbers.items())
        return entries and f"On the map: {entries}"

    def applied_to(self, scene: Scene) -> Scene:
        # Contacts come and go, so they are numbered last.
        own_first = sorted(scene.markers, key=lambda marker: marker.team is None)
        teams, labels = list(map(self.legible, scene.teams)), {m.label: self.legible(m.label) for m in own_first}
        return replace(
            scene,
            teams=teams,
            markers=[replace(marker, label=labels[marker.label]) for marker in scene.markers],
            zones=[replace(z, name=self.legible(z.name), side=z.side and self.legible(z.side)) for z in scene.zones],
            title=self.legible(scene.title),
        )

    def legible(self, text: str) -> str:
        runs = (("".join(run), is_drawn) for is_drawn, run in groupby(text, can_draw))
        return "".join(
            run if is_drawn else self._numbers.setdefault(run, f"[{len(self._numbers) + 1}]") for run, is_drawn in runs
        )


def key_to(scene: Scene) -> str:
    stand_ins = StandIns()
    stand_ins.applied_to(scene)
    return stand_ins.key
