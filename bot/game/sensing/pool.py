"""Pool attempts, and what they earn."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.game.battle import Battle
from bot.game.events import Highlight, Rolls
from bot.game.sensing.contacts import Findings
from bot.picture import pools
from bot.picture.force import Attempt
from bot.picture.pools import Pool
from bot.rules import pool as rules
from bot.rules.dice import Dice
from bot.rules.results import RANK, pool_result
from bot.rules.space import band, range_between
from bot.rules.unit import Ship

GONE = "nothing is there"


class Price(NamedTuple):
    cost: int
    range: float
    observer: Ship
    target: Ship
    working: str


def price(battle: Battle, pool: Pool, eyes: Sequence[Ship], target: Ship, *, going_active: bool = False) -> Price:
    """What a first die on the target costs, from the closest of `eyes`."""
    x, y = target.x, target.y
    observer = min(eyes, key=lambda ship: math.hypot(ship.x - x, ship.y - y)) if len(eyes) > 1 else eyes[0]
    distance = range_between(observer, target)
    run = battle.ledgers[observer.side].runs.get(pool.id, {}).get(target.id, 0)
    extra = [(why, -amount) for why, amount in battle.adjust(observer, target, None)] if battle.adjust else ()
    active = going_active or observer.is_active or pool.ship.is_active
    cost, working = rules.cost(rules.Look(observer, target, band(distance), run, battle.board.settings, active), extra)
    return Price(cost, distance, observer, target, working)


def behind(battle: Battle, side: str, label: str) -> Ship:
    """The object that a contact stands for. A false or removed one gets a stand-in, with no side."""
    ledger = battle.ledgers[side]
    id_ = ledger.tracks[label]
    if ship := battle.by_id().get(id_) or battle.departed.get(id_):
        return ship
    if ghost := ledger.ghosts.get(id_):
        return ghost.ships(id_)[0]
    place = battle.forces[side].contacts[label]
    return Ship.model_construct(
        id=id_, side="", name=f"{label} (removed)", mass=0, x=place.x, y=place.y, destroyed=True
    )


def quote(battle: Battle, pool: Pool, attempt: Attempt) -> int | None:
    """The cost of an attempt's first die, which `blips` makes public. None for a sweep that has nothing to cover."""
    force = battle.forces[pool.ship.side]
    eyes = pool.eyes(force) or [pool.ship]
    made = force.filed if battle.board.sealed else [Attempt(spender, 0, label) for spender, label in force.attempted]
    aimed = {other.target for other in made if other.pool == pool.id}
    swept = [c.label for c in force.contacts.values() if c.fresh and not c.destroyed and c.label not in aimed]
    # Priced as if it were still there, or the price would tell of a loss that the side did not see.
    targets = (
        behind(battle, force.side, label).model_copy(update={"destroyed": False})
        for label in ([attempt.target] if attempt.target else swept)
    )
    return min(
        (price(battle, pool, eyes, target, going_active=attempt.active).cost for target in targets), default=None
    )


def go_active(battle: Battle, pool: Pool) -> None:
    pool.ship.pinging = True
    pool.ship.ping_next_turn = not battle.board.sealed


def resolve(battle: Battle, pool: Pool, attempt: Attempt, rolls: Rolls, findings: Findings) -> None:
    side = pool.ship.side
    force, ledger = battle.forces[side], battle.ledgers[side]
    eyes = pool.eyes(force)
    pool.spend(attempt.points)
    force.attempted.append(attempt.key)
    if not eyes:
        return
    if attempt.target:
        priced = price(battle, pool, eyes, behind(battle, side, attempt.target))
        _throw(battle, pool, "aimed", priced, attempt.points, rolls, findings)
        return
    aimed = {ledger.tracks[label] for spender, label in force.attempted if label and spender == pool.id}
    planted = [ghost.ships(id_)[0] for id_, ghost in ledger.ghosts.items() if ghost.appears <= battle.board.turn]
    enemies = (ship for enemy in battle.enemies_of(side) for ship in enemy.afloat)
    targets = (ship for ship in (*enemies, *planted) if ship.id not in aimed)
    prices = [priced for ship in targets if (priced := price(battle, pool, eyes, ship)).cost <= attempt.points]
    prices.sort(key=lambda p: (p.cost, p.range, p.target.x, p.target.y, p.target.id))
    shares = rules.share_sweep(attempt.points, [priced.cost for priced in prices])
    for priced, share in zip(prices, shares, strict=False):
        _throw(battle, pool, "sweep", priced, share, rolls, findings)


def _throw(battle: Battle, pool: Pool, aim: str, priced: Price, points: int, rolls: Rolls, findings: Findings) -> None:
    cost, distance, observer, target, working = priced
    board, sheet, side = battle.board, rolls.sheet, observer.side
    dice = 0 if target.destroyed else rules.dice_bought(points, cost)
    stream = Dice(battle.seed).faces(board.turn, aim, pool.id, target.id)
    thrown, hits = rules.throw(stream, dice, board.settings.reroll_sixes)
    # However well it is scanned, a false contact never shows as more than a bogey.
    result = pool_result(hits if target.side else min(hits, 1))
    if hits:
        findings.add(target.id, target.x, target.y, result, result, pool.bit)
        hit = battle.ledgers[side].hits.setdefault(pool.id, [])
        if target.id not in hit:
            hit.append(target.id)
    working += f"; {GONE}" if target.destroyed else ""
    faces = " ".join(map(str, thrown))
    side_cell, observer_cell = sheet.cells(observer)
    source = sheet.net_cell(pool.id, pool.ship) if pool.net else observer_cell
    start = (board.turn, side_cell, source, observer_cell, *sheet.cells(target))
    sheet.write((*start, aim, distance, cost, points, dice, faces, hits, result, working))
    rolls.count += 1
    held = rolls.best.get((side, target.id))
    if held is None or (RANK[result], hits) > held.merit:
        summary = f"{aim}, cost {cost}, points {points}, dice {dice}{f' ({faces})' if dice else ''}, hits {hits}"
        rolls.best[side, target.id] = Highlight(
            (RANK[result], hits), observer, target, result, distance, summary, working
        )


def show_blips(battle: Battle, side: str, findings: Findings) -> None:
    if battle.board.shows_blips and side in battle.board.sides:
        for ship in (ship for enemy in battle.enemies_of(side) for ship in enemy.afloat):
            findings.add(ship.id, ship.x, ship.y, "blip")
        for id_, ghost in battle.ledgers[side].ghosts.items():
            if ghost.appears <= battle.board.turn:
                findings.add(id_, ghost.x, ghost.y, "blip")


def forget_ended_nets(battle: Battle, side: str) -> None:
    """A new net under the same flagship starts its own runs of tracking."""
    ledger, existing = battle.ledgers[side], {pool.id for pool in pools.pools(battle.forces[side])}
    ledger.runs = {pool: runs for pool, runs in ledger.runs.items() if pool in existing}
    for contact in battle.forces[side].contacts.values():
        contact.runs = {pool: run for pool, run in contact.runs.items() if pool in existing}


def switch_on(battle: Battle, side: str) -> None:
    """Every side's filed attempts go active before any is resolved."""
    force = battle.forces[side]
    wanted = {attempt.pool for attempt in force.filed if attempt.active}
    for pool in pools.pools(force):
        if pool.id in wanted:
            go_active(battle, pool)


def open_turn(battle: Battle, side: str, rolls: Rolls, findings: Findings) -> None:
    force = battle.forces[side]
    show_blips(battle, side, findings)
    filed: dict[str, list[Attempt]] = {}
    for attempt in sorted(force.filed, key=lambda attempt: attempt.target is None):
        filed.setdefault(attempt.pool, []).append(attempt)
    for pool in pools.pools(force):
        attempts = filed.get(pool.id, [])
        if battle.board.sealed or pool.ship.orders:
            attempts = [*(attempt for attempt in attempts if attempt.target), Attempt(pool.id, pool.points)]
        for attempt in attempts:
            if pool.points:
                resolve(battle, pool, replace(attempt, points=min(attempt.points, pool.points)), rolls, findings)
    force.filed = [attempt for attempt in force.filed if attempt.repeat]
