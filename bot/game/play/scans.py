"""Scans and pool attempts."""

from collections.abc import Sequence
from functools import partial

from bot.game.battle import Battle
from bot.game.events import Rolls
from bot.game.reporting import Watcher, tell_referees
from bot.game.sensing import ghosts
from bot.game.sensing import pool as attempts
from bot.game.sensing.contacts import Findings, absorb
from bot.game.sensing.signature import Scan
from bot.game.table import Table
from bot.picture import pools
from bot.picture.force import Attempt
from bot.picture.news import Report
from bot.picture.picture import Picture
from bot.picture.pools import Order
from bot.picture.receipts import Costs, Filed, Scanned
from bot.rules import signature
from bot.rules.results import Mode
from bot.rules.unit import Ship
from bot.text import bold, name_list


def scan(table: Table, picture: Picture, mode: Mode, ship: str | None, target: str | None) -> Scanned | Filed:
    battle = table.battle(picture.board.number)
    if picture.board.rules == "pool" or mode == "active" or not picture.board.sealed:
        picture.board.require_orders()
    if picture.board.rules == "pool":
        orders = pools.check_scan(picture, ship, target, mode == "active", partial(attempts.quote, battle))
        return _spend(table, battle, picture, orders)
    ships = picture.lookouts(ship, giving_orders=mode == "active")
    focus = None if target is None else picture.contact(target).label
    if not picture.board.sealed:
        return Scanned(_roll(table, battle, ships, mode, focus), mode, ships)
    if mode == "passive":
        return Scanned(Report(picture, "scan", focus=focus), mode, [])
    for lookout in ships:
        lookout.ping_next_turn = True
    return Filed(picture, ships, [])


def _roll(table: Table, battle: Battle, ships: list[Ship], mode: Mode, focus: str | None) -> Report:
    side, watcher, rolls = ships[0].side, Watcher(battle), Rolls()
    newly_active = [ship for ship in ships if mode == "active" and not ship.is_active]
    for ship in newly_active:
        ship.pinging = True
    own = Scan(battle, side, rolls, Findings())
    own.roll(ships, mode)
    own.raise_ghosts(ghosts.due_after_scan(battle, side, own.misreads))
    absorb(battle, side, own.findings)
    if newly_active:
        louder = signature.echoes(newly_active, battle.forces[side].ships, "passive", battle.board.settings)
        for enemy in battle.enemies_of(side):
            listening = Scan(battle, enemy.side, rolls, Findings())
            listening.roll(enemy.observers, "passive", louder)
            absorb(battle, enemy.side, listening.findings)

    report = watcher.mid_turn_report(side)
    report.occasion, report.focus = "scan", focus
    ledger = battle.ledgers[side]
    if own.checksums.keys() - ledger.scans.keys() or watcher.changed(side):
        table.events.append(report)
    if own.checksums.items() - ledger.stored.items() or newly_active:
        table.keep_rolls(battle, rolls)
    if own.checksums.items() - ledger.scans.items() or newly_active:
        names = name_list(ship.name for ship in ships)
        tell_referees(table, battle, rolls, f"{bold(side)} scans, {mode}, with {names}.")
    ledger.scans |= own.checksums
    ledger.stored |= own.checksums
    table.events += watcher.updates(but=side)
    return report


def allocate(
    table: Table,
    picture: Picture,
    ship: str,
    points: int,
    net: bool,
    target: str | None,
    active: bool,
    repeat: bool,
) -> Scanned | Filed:
    battle = table.battle(picture.board.number)
    quote = partial(attempts.quote, battle)
    order = pools.check_allocation(picture, ship, points, net, target, active, repeat, quote)
    return _spend(table, battle, picture, [order])


def _spend(table: Table, battle: Battle, picture: Picture, orders: Sequence[Order]) -> Scanned | Filed:
    sealed = picture.board.sealed
    for order in orders:
        if sealed or order.attempt.repeat:
            pools.file(picture.force, order.attempt)
        if order.attempt.active and not sealed:
            attempts.go_active(battle, order.pool)
    if sealed:
        return Filed(picture, [], orders)
    watcher, rolls, findings = Watcher(battle), Rolls(), Findings()
    for order in orders:
        attempts.resolve(battle, order.pool, order.attempt, rolls, findings)
    absorb(battle, picture.side, findings)
    report = watcher.mid_turn_report(picture.side)
    report.occasion, report.focus = "scan", orders[0].attempt.target
    table.events.append(report)
    spent = sum(order.attempt.points for order in orders)
    aim = f"at {bold(report.focus)}" if report.focus else "on a sweep"
    table.keep_rolls(battle, rolls)
    tell_referees(table, battle, rolls, f"{bold(picture.side)} spends {spent} of its points {aim}.")
    return Scanned(report, "active" if orders[0].attempt.active else "passive", [], orders)


def costs(table: Table, picture: Picture, label: str) -> Costs:
    """What a first die on a contact costs each pool. It is public only with `blips`."""
    contact = picture.contact(label)
    if not picture.board.shows_blips or picture.board.status != "running" or contact.destroyed:
        return []
    battle = table.battle(picture.board.number)
    quotes = ((p, attempts.quote(battle, p, Attempt(p.id, 0, contact.label))) for p in pools.pools(picture.force))
    return [(pool, cost) for pool, cost in quotes if cost]
