"""Tells each side what has changed in its picture, and the referees what was rolled."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.game.battle import Battle
from bot.game.events import Digest, Rolls
from bot.game.table import Table
from bot.picture import helm
from bot.picture.news import Report, changes
from bot.picture.public import SideNotice


class Watcher:
    """Remembers every side's contacts, to report what has changed since. A contact is never altered in place."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._before = {side: force.contacts for side, force in battle.forces.items()}

    def changed(self, side: str) -> bool:
        return self._battle.forces[side].contacts != self._before.get(side, {})

    def report(self, side: str, notes: Sequence[str] = ()) -> Report:
        picture = self._battle.picture(side)
        return Report(picture, "update", changes(self._before.get(side, {}), picture.force.contacts), list(notes))

    def mid_turn_report(self, side: str) -> Report:
        """A contact made during a turn ends written orders at once."""
        return self.report(side, helm.end_orders(self._battle.picture(side)) if self.changed(side) else ())

    def updates(self, but: str | None = None) -> list[Report]:
        return [self.mid_turn_report(side) for side in self._battle.forces if side != but and self.changed(side)]


@contextmanager
def reporting_changes(table: Table, battle: Battle) -> Iterator[None]:
    watcher = Watcher(battle)
    yield
    table.events += watcher.updates()


def tell_side(table: Table, battle: Battle | None, side: str, notes: Sequence[str]) -> None:
    if battle and battle.board.status == "running":
        table.events.append(Report(battle.picture(side), "update", notes=list(notes)))
    else:
        table.events.append(SideNotice(side, list(notes)))


def tell_referees(table: Table, battle: Battle, rolls: Rolls, note: str) -> None:
    table.keep_rolls(battle, rolls)
    table.events.append(Digest(battle, "scan", [rolls.sheet.rows()], rolls.count, list(rolls.best.values()), [note]))
