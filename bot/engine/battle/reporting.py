"""Tells each side what has changed in its picture."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.engine.battle import contacts
from bot.engine.battle.phases import end_orders_of
from bot.engine.battle.table import Table, picture_of
from bot.model.battle import Battle
from bot.model.events import Note, SideNotice
from bot.model.ship import Ship
from bot.picture.news import Report, changes


class Reporter:
    """Remembers every side's contacts, to report what has changed since. A contact is never altered in place."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._before = {side: force.contacts for side, force in battle.forces.items()}

    def report(self, side: str) -> Report:
        picture, before = picture_of(self._battle, side), self._before.get(side, {})
        unmasked = [label for label in picture.force.unmasked if label in before]
        return Report(picture, "update", changes(before, picture), unmasked=unmasked)

    def mid_turn_report(self, side: str) -> Report:
        """A contact made during a turn ends written orders at once."""
        report = self.report(side)
        report.notes = end_orders_of(report.picture) if report.changes else []
        return report

    def post_updates(self, table: Table, but: str | None = None) -> list[str]:
        """Reports to each side whose picture has changed, and returns those sides."""
        reports = [self.mid_turn_report(side) for side in self._battle.forces if side != but]
        news = [report for report in reports if report.has_news]
        for report in news:
            table.emit(report)
        return [report.picture.side for report in news]


@contextmanager
def reporting_changes(table: Table) -> Iterator[None]:
    reporter = Reporter(table.battle)
    yield
    reporter.post_updates(table)


def tell_side(table: Table, side: str, *notes: Note) -> None:
    if table.battle.board.status == "running":
        table.emit(Report(picture_of(table.battle, side), "update", notes=list(notes)))
    else:
        table.emit(SideNotice(side, list(notes)))


def show_arrivals(table: Table, ships: Sequence[Ship]) -> None:
    """With `blips`, a new object is on the table for all to see. In sealed pace that waits for the opening."""
    battle = table.battle
    if picture_of(battle, ships[0].side).quote and not battle.board.sealed:
        with reporting_changes(table):
            for side in (side for side in battle.board.sides if side != ships[0].side):
                results = contacts.no_results(battle)
                for ship in ships:
                    results.add(ship.id, ship, "blip")
                contacts.absorb(battle, side, results)
