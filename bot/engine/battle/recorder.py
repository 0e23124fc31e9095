"""Where the engine leaves a battle's past, and finds it again."""

from bot.model.battle import Battle
from bot.model.history import LogEntry
from bot.model.rolls import Roll


class Recorder:
    """This one keeps nothing. For a trial, it reads from the recorder that it stands in for."""

    def __init__(self, source: "Recorder | None" = None) -> None:
        self._source = source

    def battle(self, number: int) -> Battle:
        """As it was last stored."""
        assert self._source is not None
        return self._source.battle(number)

    def earlier(self, number: int, turn: int) -> Battle | None:
        """The battle as that turn closed."""
        return self._source.earlier(number, turn) if self._source else None

    def keep_turn(self, battle: Battle) -> None:
        """The battle is about to open its next turn. An undo comes back to it as it is now."""

    def keep_rolls(self, battle: Battle, rolls: list[Roll], *, is_new: bool = True) -> bytes:
        """Returns them packed, for the referees' files. Rolls that are not new are in the record already."""
        return b""

    def keep_entry(self, number: int | None, entry: LogEntry) -> None:
        """An action of the battle with this number, or of the campaign itself."""

    def void(self, number: int, turn: int) -> None:
        """The opening of this turn has been undone, with all that came after it."""
