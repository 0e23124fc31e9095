"""Scans and pool attempts."""

from bot.engine.battle.contacts import absorb
from bot.engine.battle.events import Digest
from bot.engine.battle.reporting import Reporter
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.table import Table
from bot.model.contact import label_in
from bot.model.orders import Allocate, ClearPool, Scan
from bot.picture import pools
from bot.picture.picture import Picture
from bot.picture.receipts import Done, Scanned


def scan(table: Table, picture: Picture, order: Scan | Allocate) -> Scanned:
    battle = table.battle
    reporter, made = Reporter(battle), rules_of(battle.board).scan(battle, picture, order)
    if made.filed:
        return made.receipt
    for side, results in made.results.items():
        absorb(battle, side, results)
    report = made.receipt.report = reporter.mid_turn_report(picture.side)
    report.occasion, report.focus = "scan", label_in(order.target) if order.target else None
    if made.is_first or report.changes or report.unmasked:
        table.emit(report)
    if made.for_referees or made.for_record:
        batch = table.recorder.keep_rolls(battle, made.rolls, is_new=made.for_record)
        table.emit(Digest(battle, [batch], made.rolls, made.receipt, len(made.rolls)))
    reporter.post_updates(table, but=picture.side)
    return made.receipt


def clear(_table: Table, picture: Picture, order: ClearPool) -> Done:
    """Withdraws what a ship has filed, for its net too."""
    force, ship = picture.force, pools.spender(picture, order.ship)
    before, own = len(force.filed), pools.spent_by(force, ship)
    force.filed = [attempt for attempt in force.filed if attempt.pool not in own]
    return Done(picture, [ship], withdrawn=before - len(force.filed))
