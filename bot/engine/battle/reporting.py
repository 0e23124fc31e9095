"""Tells each side what has changed in its picture."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.battle.phases import end_orders_of
from bot.engine.battle.table import picture_of
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.events import Note, SideNotice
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

    def post_updates(self, world: World, but: str | None = None) -> list[str]:
        """Reports to each side whose picture has changed, and returns those sides."""
        reports = [self.mid_turn_report(side) for side in self._battle.forces if side != but]
        news = [report for report in reports if report.has_news]
        for report in news:
            world.emit(report)
        return [report.picture.side for report in news]


@contextmanager
def reporting_changes(world: World, battle: Battle) -> Iterator[None]:
    reporter = Reporter(battle)
    yield
    reporter.post_updates(world)


def tell_side(world: World, battle: Battle | None, side: str, *notes: Note) -> None:
    if battle and battle.board.status == "running":
        world.emit(Report(picture_of(battle, side), "update", notes=list(notes)))
    else:
        world.emit(SideNotice(side, list(notes)))
