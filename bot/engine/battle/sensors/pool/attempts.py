"""Pricing and rolling a pool's attempts."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import repeat

from bot.engine.battle.sensors.protocol import Results
from bot.model.battle import Battle, Tracks
from bot.model.force import Attempt
from bot.model.rolls import Roll, Term
from bot.model.ship import Ship
from bot.picture.pools import Pool, pools
from bot.rules.dice import Dice
from bot.rules.sensors import pool as rules
from bot.rules.space import band, range_between


def every_target(battle: Battle, side: str) -> list[Ship]:
    enemies = (ship for enemy in battle.enemies_of(side) for ship in enemy.afloat)
    return [*enemies, *battle.tracks[side].stand_ins(battle.board.turn)]


def price(
    battle: Battle, pool: Pool, targets: Iterable[Ship], *, going_active: bool = False, most: float = math.inf
) -> Iterator[Roll]:
    """For each target that costs no more than `most`, a roll from the pool's closest observer, as yet with no dice."""
    side, settings, pool_id = pool.ship.side, battle.board.settings, pool.id
    force, objects = battle.forces[side], battle.tracks[side].objects
    observers = pool.observers(force) or [pool.ship]
    places = [(ship.x, ship.y) for ship in observers]
    runs = {objects[label]: contact.runs.get(pool_id, 0) for label, contact in force.contacts.items() if contact.runs}
    flagship, pool_active = pool.ship if pool.net else None, going_active or pool.ship.is_active
    for target in targets:
        observer = observers[0]
        if len(observers) > 1:
            gaps = list(map(math.dist, places, repeat((target.x, target.y))))
            observer = observers[gaps.index(min(gaps))]
        distance, active = range_between(observer, target), pool_active or observer.is_active
        factors = rules.CostFactors(observer, target, band(distance), runs.get(target.id, 0), settings, active)
        cost, working = rules.cost(factors, _surcharges(battle, observer, target) if battle.adjustments else ())
        if cost <= most:
            key = pool_id, target.id
            yield Roll("sweep", side, key, (), 0, "nothing", observer, target, distance, working, cost, 0, 0, flagship)


def _surcharges(battle: Battle, observer: Ship, target: Ship) -> tuple[Term, ...]:
    """A referee's bonus to a roll is a discount on its cost."""
    return tuple((why, -amount) for why, amount in battle.adjustments_for(observer, target, None))


def _behind(battle: Battle, side: str, label: str, ships: dict[str, Ship]) -> Ship:
    """The object that a contact stands for. A false or removed one gets a stand-in, with no side."""
    tracks = battle.tracks[side]
    id_ = tracks.objects[label]
    if ship := ships.get(id_) or battle.departed.get(id_):
        return ship
    if false_contact := tracks.false_contacts.get(id_):
        return false_contact.ships(id_)[0]
    place = battle.forces[side].contacts[label]
    gone = Ship.from_fields(id=id_, side="", name=f"{label} (removed)", mass=0, x=place.x, y=place.y)
    gone.condition.destroyed = True
    return gone


def quote(battle: Battle, side: str, attempt: Attempt) -> int | None:
    """The cost of an attempt's first die, which `blips` makes public. None for a sweep that has nothing to cover."""
    force, ships = battle.forces[side], battle.by_id()
    made = [filed.key for filed in force.filed] if battle.board.sealed else force.attempted
    swept = [c.label for c in force.contacts.values() if c.is_live and (attempt.pool, c.label) not in made]
    found = (_behind(battle, side, label, ships) for label in ([attempt.target] if attempt.target else swept))
    # Priced as if it were still there, or the price would tell of a loss that the side did not see.
    targets = (replace(ship, condition=replace(ship.condition, destroyed=False)) for ship in found)
    pool = next(pool for pool in pools(force) if pool.id == attempt.pool)
    return min((roll.cost for roll in price(battle, pool, targets, going_active=attempt.active)), default=None)


def resolve(battle: Battle, pool: Pool, attempt: Attempt, results: Results) -> list[Roll]:
    side = pool.ship.side
    force, tracks = battle.forces[side], battle.tracks[side]
    pool.account.points -= attempt.points
    pool.ship.pool.has_spent |= pool.net is None
    force.attempted.append(attempt.key)
    if not pool.observers(force):
        return []
    if attempt.target:
        [priced] = price(battle, pool, [_behind(battle, side, attempt.target, battle.by_id())])
        return [_throw(battle, priced._replace(kind="aimed"), attempt.points, results)]
    aimed = {tracks.objects[label] for spender, label in force.attempted if label and spender == pool.id}
    targets = [ship for ship in every_target(battle, side) if ship.id not in aimed]
    offers = price(battle, pool, targets, most=attempt.points)
    cheapest = sorted((r.cost, r.range, t.x, t.y, t.id, r) for r in offers if (t := r.target))
    shares = rules.share_sweep(attempt.points, [offer[0] for offer in cheapest])
    return [_throw(battle, offer[-1], share, results) for offer, share in zip(cheapest, shares, strict=False)]


def _throw(battle: Battle, priced: Roll, points: int, results: Results) -> Roll:
    board, target, pool = battle.board, priced.target, priced.key[0]
    assert target is not None
    dice = 0 if target.destroyed else rules.dice_bought(points, priced.cost)
    stream = Dice(battle.seed).faces(board.turn, priced.kind, *priced.key)
    faces, hits = rules.throw(stream, dice, board.settings.reroll_sixes)
    result = rules.result_of(hits, is_false=not target.side)
    if hits:
        results.add(target.id, target, result, [pool])
        note_hit(battle.tracks[priced.side], pool, target.id)
    return priced._replace(faces=tuple(faces), total=hits, result=result, points=points, dice=dice)


def note_hit(tracks: Tracks, pool: str, target: str) -> None:
    tracks.hits[pool] = sorted({*tracks.hits.get(pool, ()), target})
