"""A side's sensor pools, and the checks on spending them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.errors import Refusal
from bot.picture import nets
from bot.picture.force import Attempt, Force, Net
from bot.picture.picture import Picture
from bot.rules.unit import Ship
from bot.text import bold, counted

# The cost of a first die, asked for only where `blips` makes it public.
Quote = Callable[["Pool", Attempt], int | None]


@dataclass(slots=True)
class Pool:
    ship: Ship  # the ship that spends it
    net: Net | None = None

    @property
    def id(self) -> str:
        return (self.net or self.ship).id

    @property
    def bit(self) -> int:
        return (self.net or self.ship).bit

    @property
    def points(self) -> int:
        return (self.net or self.ship).points

    @property
    def title(self) -> str:
        return f"the net of {bold(self.ship.name)}" if self.net else bold(self.ship.name)

    @property
    def subject(self) -> str:
        """The pool at the start of a sentence."""
        return f"The {'net' if self.net else 'pool'} of {bold(self.ship.name)}"

    def spend(self, points: int) -> None:
        (self.net or self.ship).points -= points
        if not self.net:
            self.ship.spent_points = True

    def eyes(self, force: Force) -> list[Ship]:
        """The ships from which it can look."""
        if not self.net:
            return [self.ship] if self.ship.can_look else []
        members = set(self.net.members)
        return [ship for ship in force.observers if ship.id in members]


@dataclass(slots=True)
class Order:
    """An attempt that has passed every check."""

    pool: Pool
    attempt: Attempt
    cost: int | None = None


def pools(force: Force) -> list[Pool]:
    ships = force.by_id()
    return [*(Pool(ships[net.flagship], net) for net in force.live_nets), *map(Pool, force.observers)]


def spent_by(force: Force, ship: Ship) -> set[str]:
    """The ids of the pools that a ship spends: its own, and its net's if it is the flagship."""
    return {ship.id, *(net.id for net in force.live_nets if net.flagship == ship.id)}


def will_be_active(force: Force, ship: Ship) -> bool:
    """After the next opening, by its orders or by an attempt that it has filed."""
    spent = spent_by(force, ship)
    return ship.active_next_turn or any(attempt.active and attempt.pool in spent for attempt in force.filed)


def budgets(picture: Picture) -> dict[str, int]:
    """The points that each pool can still commit: this turn's, or next turn's in sealed pace."""
    if not picture.board.sealed:
        return {pool.id: pool.points for pool in pools(picture.force)}
    points = nets.next_points(picture.force)
    for attempt in picture.force.filed:
        points[attempt.pool] = max(0, points[attempt.pool] - attempt.points)
    return points


def _available(picture: Picture, label: str | None) -> dict[str, int]:
    """The budgets for attempts at this target, which in sealed pace replace any that are filed."""
    if picture.board.sealed:
        others = [attempt for attempt in picture.force.filed if attempt.target != label]
        force = Force(picture.side, picture.force.ships, nets=picture.force.nets, filed=others)
        return budgets(Picture(picture.board, force))
    return budgets(picture)


def _label(picture: Picture, target: str | None) -> str | None:
    if target is None:
        return None
    contact = picture.contact(target)
    if contact.destroyed:
        raise Refusal(f"{bold(contact.label)} is destroyed. Choose another contact.")
    return contact.label


def _spender(picture: Picture, name: str) -> Ship:
    picture.require_rules("pool")
    picture.board.require_running()
    return picture.require_free(picture.commanded(name))


def _pool(picture: Picture, name: str, net: bool) -> Pool:
    ship = _spender(picture, name)
    return Pool(ship, nets.led_by(picture, ship)) if net else Pool(picture.require_sensors(ship))


def _checked(picture: Picture, pool: Pool, attempt: Attempt, left: int, quote: Quote) -> Order:
    when = "next turn" if picture.board.sealed else "this turn"
    if not picture.board.sealed and attempt.key in picture.force.attempted:
        made = f"its attempt at {bold(attempt.target)}" if attempt.target else "its sweep"
        raise Refusal(f"{pool.subject} has already made {made} this turn. Nothing was spent.")
    if not 0 < attempt.points <= left:
        refill = "`/pool clear` frees what is filed." if picture.board.sealed else "Pools refill when a turn opens."
        fix = f"Commit from 1 to {left}." if left else refill
        raise Refusal(f"{pool.subject} has {counted(left, 'point')} left for {when}. {fix}")
    if attempt.active:
        picture.require_sensors(pool.ship)
    if not picture.board.shows_blips:
        return Order(pool, attempt)
    cost = quote(pool, attempt)
    if cost is None:
        raise Refusal(f"There is no blip left for a sweep by {pool.title} to cover. Nothing was spent.")
    if cost > attempt.points:
        raise Refusal(
            f"One die on {bold(attempt.target) if attempt.target else 'the cheapest blip'} costs {pool.title} "
            f"{counted(cost, 'point')}, so {attempt.points} would buy none. Nothing was spent."
        )
    return Order(pool, attempt, cost if attempt.target else None)


def check_allocation(
    picture: Picture,
    name: str,
    points: int,
    net: bool,
    target: str | None,
    active: bool,
    repeat: bool,
    quote: Quote,
) -> Order:
    pool = _pool(picture, name, net)
    attempt = Attempt(pool.id, points, _label(picture, target), active, repeat)
    return _checked(picture, pool, attempt, _available(picture, attempt.target)[pool.id], quote)


def check_scan(picture: Picture, name: str | None, target: str | None, active: bool, quote: Quote) -> list[Order]:
    """All that is left in the ship's pool, or else in each of the caller's that can make this attempt."""
    # A passive sweep is what written orders do anyway, so a bound ship may make one.
    giving_orders = active or target is not None
    ships = {ship.id for ship in picture.lookouts(name, giving_orders=giving_orders)}
    label = _label(picture, target)
    left = _available(picture, label)
    orders, refusals = [], []
    for pool in pools(picture.force):
        # A flagship spends its net's pool even when its own sensors are out.
        free = picture.commands(pool.ship) and not (giving_orders and picture.is_bound(pool.ship))
        takes_part = (name is None and free) if pool.net else (pool.ship.id in ships)
        if takes_part:
            attempt = Attempt(pool.id, left[pool.id], label, active)
            try:
                orders.append(_checked(picture, pool, attempt, attempt.points, quote))
            except Refusal as refusal:
                refusals.append(str(refusal))
    if not orders and len(refusals) > 1 and not any(left.values()) and not picture.board.sealed:
        raise Refusal("Your side has spent all its points this turn. Pools refill when the next turn opens.")
    if not orders:
        raise Refusal("\n".join(refusals[:3]) + "\n`/pool status` shows every pool.")
    return orders


def file(force: Force, attempt: Attempt) -> None:
    """Keeps an attempt for the opening, in the place of the one that it replaces."""
    keys = [filed.key for filed in force.filed]
    if attempt.key in keys:
        force.filed[keys.index(attempt.key)] = attempt
    else:
        force.filed.append(attempt)


def clear(picture: Picture, name: str) -> tuple[Ship, int]:
    """Withdraws what a ship has filed, for its net too."""
    ship = _spender(picture, name)
    force = picture.force
    spent_by_ship = spent_by(force, ship)
    before = len(force.filed)
    force.filed = [attempt for attempt in force.filed if attempt.pool not in spent_by_ship]
    return ship, before - len(force.filed)


def drop_lost_targets(force: Force) -> list[str]:
    lost = sorted({a.target for a in force.filed if a.target and a.target not in force.contacts})
    force.filed = [attempt for attempt in force.filed if attempt.target not in lost]
    return [f"{bold(label)} has left the picture, so the attempts filed at it are withdrawn." for label in lost]


def shortfalls(force: Force, points: Mapping[str, int]) -> list[str]:
    """Notes on the pools that have more filed than the `points` that they have for it."""
    filed = {
        pool.id: sum(attempt.points for attempt in force.filed if attempt.pool == pool.id) for pool in pools(force)
    }
    return [
        f"{pool.subject} has {counted(points[pool.id], 'point')} for the {filed[pool.id]} filed, so its attempts are "
        "cut short: aimed ones are paid first, in the order filed."
        for pool in pools(force)
        if filed[pool.id] > points[pool.id]
    ]
