"""Tells each side what has changed in its picture, and the referees what was rolled."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.formats.zips import pack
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
        report = self.report(side)
        return bool(report.changes or report.unmasked)

    def report(self, side: str, notes: Sequence[str] = ()) -> Report:
        picture, before = self._battle.picture(side), self._before.get(side, {})
        unmasked = [label for label in picture.force.unmasked if label in before]
        return Report(picture, "update", changes(before, picture.force), list(notes), unmasked)

    def mid_turn_report(self, side: str) -> Report:
        """A contact made during a turn ends written orders at once."""
        report = self.report(side)
        if report.changes:
            report.notes = helm.end_orders(report.picture)
            report.may_resume = bool(report.notes) and helm.has_contact(report.picture)
        return report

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
    table.events.append(
        Digest(battle, "scan", [pack(rolls.sheet.rows())], rolls.count, list(rolls.best.values()), [note])
    )
