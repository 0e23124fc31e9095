"""The faults of one file, gathered so that a single refusal lists them all."""

from bot.errors import Faults
from bot.text import counted

# Suggesting a name is slow, and nobody mends more than this by hand.
MOST_FAULTS = 3000


class Findings:
    def __init__(self, outcome: str) -> None:
        self._outcome = outcome
        self._faults: list[str] = []

    def add(self, where: str, fault: str) -> None:
        self._faults.append(f"{where}: {fault}" if where else fault)
        if len(self._faults) >= MOST_FAULTS:
            raise Faults(f"{self._outcome} Reading stopped after {MOST_FAULTS:,} faults:", self._faults)

    def refuse_if_any(self) -> None:
        if self._faults:
            heading = f"{self._outcome} The file has {counted(len(self._faults), 'fault')}:"
            raise Faults(heading, self._faults)
