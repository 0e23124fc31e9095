"""A side's sensor pools, and whether an attempt to spend one is legal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.model.events import PoolShort
from bot.model.force import Attempt, Force, Net
from bot.model.orders import Allocate, Scan
from bot.model.ship import Ship
from bot.model.ship_parts import PoolState
from bot.picture import nets
from bot.picture.picture import Picture


@dataclass(frozen=True, slots=True)
class Pool:
    ship: Ship  # the ship that spends it
    net: Net | None = None

    @property
    def id(self) -> str:
        return (self.net or self.ship).id

    @property
    def account(self) -> Net | PoolState:
        """Where its points are kept."""
        return self.net or self.ship.pool

    def observers(self, force: Force) -> list[Ship]:
        """The ships from which it can look."""
        if not self.net:
            return [self.ship] if self.ship.can_look else []
        members = set(self.net.members)
        return [ship for ship in force.observers if ship.id in members]


class Spending(NamedTuple):
    """An attempt that has passed every check."""

    pool: Pool
    attempt: Attempt
    cost: int | None = None  # of an aimed attempt's first die, where that is public


def pools(force: Force) -> list[Pool]:
    ships = force.by_id()
    return [*(Pool(ships[net.flagship], net) for net in force.live_nets), *map(Pool, force.observers)]


def spent_by(force: Force, ship: Ship) -> set[str]:
    """The ids of the pools that a ship spends: its own, and its net's if it is the flagship."""
    return {ship.id, *(net.id for net in force.live_nets if net.flagship == ship.id)}


def will_be_active(force: Force, ship: Ship) -> bool:
    """Whether the ship will be active after the next opening, by its orders or by an attempt that it has filed."""
    spent = spent_by(force, ship)
    return ship.active_next_turn or any(attempt.active and attempt.pool in spent for attempt in force.filed)


def budgets(picture: Picture, filed: Iterable[Attempt] | None = None) -> dict[str, int]:
    """The points that each pool can still commit: this turn's or, in sealed pace, next turn's less those `filed`."""
    if not picture.board.sealed:
        return {pool.id: pool.account.points for pool in pools(picture.force)}
    points = nets.next_points(picture.board, picture.force)
    for attempt in picture.force.filed if filed is None else filed:
        points[attempt.pool] = max(0, points[attempt.pool] - attempt.points)
    return points


def shortfalls(force: Force, points: Mapping[str, int]) -> list[PoolShort]:
    """The pools that have more filed than the `points` that they have for it."""
    filed = Counter[str]()
    for attempt in force.filed:
        filed[attempt.pool] += attempt.points
    short = (pool for pool in pools(force) if filed[pool.id] > points[pool.id])
    return [PoolShort(pool.ship, bool(pool.net), points[pool.id], filed[pool.id]) for pool in short]


def costs(picture: Picture, label: str) -> list[tuple[Pool, int]]:
    """What a first die on a contact costs each pool, where that is public."""
    contact = picture.contact(label)
    if picture.quote is None or picture.board.status != "running" or contact.destroyed:
        return []
    return [
        (pool, cost) for pool in pools(picture.force) if (cost := picture.quote(Attempt(pool.id, 0, contact.label)))
    ]


def spender(picture: Picture, name: str) -> Ship:
    picture.require_pools()
    picture.board.require_running()
    return picture.require_free(picture.commanded(name))


def check_allocation(picture: Picture, order: Allocate) -> list[Spending]:
    """The same attempt from each pool that is named."""
    picture.require_pools()
    picture.board.require_running()
    ships = picture.several(order.ship)
    if picture.means_all(order.ship):
        ships = [
            pool.ship for pool in pools(picture.force) if bool(pool.net) == order.net and pool.ship in ships
        ] or ships
    if not ships:
        raise Illegal("no_ship_can_scan")
    named = [
        Pool(ship, nets.led_by(picture, ship)) if order.net else Pool(picture.require_sensors(ship))
        for ship in map(picture.require_free, ships)
    ]
    label, left = _aim(picture, order.target)
    return [
        _checked(picture, pool, Attempt(pool.id, order.points, label, order.active, order.repeat), left[pool.id])
        for pool in named
    ]


def check_scan(picture: Picture, order: Scan) -> list[Spending]:
    """All that is left in the ship's pool, or else in each of the seat's that can make this attempt."""
    # A passive sweep is what written orders do anyway, so a bound ship may make one.
    must_be_free = order.mode == "active" or order.target is not None
    ships = {ship.id for ship in picture.scanners(order.ship, must_be_free=must_be_free)}
    label, left = _aim(picture, order.target)
    spendings, refusals = [], []
    for pool in pools(picture.force):
        # A flagship spends its net's pool even when its own sensors are out.
        free = picture.commands(pool.ship) and not (must_be_free and picture.is_bound(pool.ship))
        if (picture.means_all(order.ship) and free) if pool.net else (pool.ship.id in ships):
            attempt = Attempt(pool.id, left[pool.id], label, order.mode == "active")
            try:
                spendings.append(_checked(picture, pool, attempt, attempt.points))
            except Illegal as why:
                refusals.append(why)
    if not spendings and len(refusals) > 1 and not any(left.values()) and not picture.board.sealed:
        raise Illegal("all_points_spent")
    if not spendings or (refusals and not picture.means_all(order.ship)):
        raise Illegal("no_pool_can_scan", whys=refusals[:3])
    return spendings


def _aim(picture: Picture, target: str | None) -> tuple[str | None, dict[str, int]]:
    """The target's label, and the budgets for attempts at it, which in sealed pace replace those filed at it."""
    label = None if target is None else picture.target(target).label
    return label, budgets(picture, [attempt for attempt in picture.force.filed if attempt.target != label])


def _checked(picture: Picture, pool: Pool, attempt: Attempt, left: int) -> Spending:
    if not picture.board.sealed and attempt.key in picture.force.attempted:
        raise Illegal("attempt_made_already", pool=pool, label=attempt.target)
    if not 0 < attempt.points <= left:
        raise Illegal("too_few_points", pool=pool, left=left, sealed=picture.board.sealed)
    if attempt.active:
        picture.require_sensors(pool.ship)
    if picture.quote is None:
        return Spending(pool, attempt)
    cost = picture.quote(attempt)
    if cost is None:
        raise Illegal("nothing_to_sweep", pool=pool)
    if cost > attempt.points:
        raise Illegal("buys_no_die", pool=pool, label=attempt.target, cost=cost, points=attempt.points)
    return Spending(pool, attempt, cost if attempt.target else None)
