"""Where a campaign leaves the past of its wars, as well as of its battles."""

from bot.engine.battle.recorder import Recorder
from bot.model.war.truth import War, WarState


class Records(Recorder):
    """This one keeps nothing. For a trial, it reads from the records that it stands in for."""

    def __init__(self, source: "Records | None" = None) -> None:
        super().__init__(source)
        self._wars = source

    def war(self, number: int) -> War:
        """As it was last stored."""
        assert self._wars is not None
        return self._wars.war(number)

    def earlier_war(self, number: int, turn: int) -> WarState | None:
        """The war as that turn closed."""
        return self._wars.earlier_war(number, turn) if self._wars else None

    def keep_war(self, state: WarState) -> None:
        """The war is about to open its next turn, or has ended."""
