"""Where a side may set up its ships."""

import math
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import count, islice

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.model.board import Board, Zone
from bot.model.orders import Deploy, Placement
from bot.model.ship import Ship
from bot.model.values import Point
from bot.picture import pricing
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.picture.pricing import Findings, Strictness
from bot.rules.space import heading

SPACING = 2  # MU between ships in a formation


def chosen(fleet: Fleet, picture: Picture, order: Deploy, how: Strictness) -> tuple[list[Ship], Findings]:
    """Copies of the ships to deploy, as prices leave them. Before the start, a side may deploy a ship again."""
    board = picture.board
    board.require_open()
    require_entrant(board, picture.side)
    if board.status != "setup" and picture.player is not None:
        raise Illegal("deploying_after_start", refereed=board.policy.has_referee)
    if picture.side in board.given:
        raise Illegal("fleet_is_given", battle=board.name)
    if order.ships is None:
        ships = [ship for ship in fleet.reserve.ships if not ship.destroyed and picture.commands(ship)]
        ships = picked(board, ships) or ships
    else:
        ships = fleet.several(order.ships, partial(_require_deployable, picture))
    if not ships:
        raise Illegal("nothing_to_deploy")
    ships = deepcopy(ships)
    if how != "binding" or picture.player is None:
        return ships, Findings()
    return ships, pricing.check([ship for ship in ships if ship.is_players_design], how, "deploy")


def picked(board: Board, reserve: Sequence[Ship]) -> list[Ship]:
    """A duel puts all its example's ships in the reserve to pick from, so there only the player's own count."""
    return [ship for ship in reserve if ship.is_players_design or not board.policy.is_one_battle]


def plan(picture: Picture, ships: Sequence[Ship], where: Placement) -> list[tuple[Ship, Point]]:
    """Where each ship goes."""
    board = picture.board
    for ship in ships:
        board.require_course(where.course or ship.motion.course)
        require_velocity(board, ship, ship.motion.velocity if where.velocity is None else where.velocity)
    require_sheets(picture, ships)
    require_points(picture, ships)
    moving = {ship.id for ship in ships}
    taken = {(ship.x, ship.y) for ship in picture.force.afloat if ship.id not in moving}
    spots = (spot for spot in _formation(where, where.course or ships[0].motion.course) if spot not in taken)
    if picture.player is None:
        return list(zip(ships, spots, strict=False))
    if fault := zone_fault(board, picture.side, (where.x, where.y)):
        raise fault
    allowed = (spot for spot in islice(spots, 8 * len(ships)) if not zone_fault(board, picture.side, spot))
    inside = list(islice(allowed, len(ships))) or [(where.x, where.y)]
    # A zone too small for the formation has its ships share spots.
    return [(ship, inside[index % len(inside)]) for index, ship in enumerate(ships)]


def require_velocity(board: Board, ship: Ship, velocity: float) -> None:
    if (top := board.policy.top_velocity) is not None and velocity > top:
        raise Illegal("too_fast_to_deploy", ship=ship.name, most=top)


def require_paid_for(fleet: Fleet, budget: int | None, ships: Sequence[Ship]) -> None:
    """A side that is in debt must keep ships worth the debt out of battle, or a budget would not bind it."""
    debt, fighting = -(fleet.funds(budget) or 0), {ship.id for ship in ships}
    if debt > worth(ship for ship in fleet.reserve.ships if ship.id not in fighting and not ship.destroyed):
        raise Illegal("in_debt", debt=debt)


def zone_fault(board: Board, side: str, spot: Point) -> Illegal | None:
    """A side deploys in its own zones or, if it has none, anywhere but in an enemy's."""
    if own := [zone for zone in board.zones if zone.side == side]:
        inside = any(_inside(zone, spot) for zone in own)
        return None if inside else Illegal("outside_deployment_zone", x=spot[0], y=spot[1], zones=own)
    enemy = next((zone for zone in board.zones if zone.side and _inside(zone, spot)), None)
    return (
        Illegal(
            "inside_enemy_zone",
            x=spot[0],
            y=spot[1],
            zone=enemy,
            side=board.name_of(enemy.side),
        )
        if enemy and enemy.side
        else None
    )


def astray(picture: Picture) -> list[Ship]:
    """The ships that are where the side may not deploy, but for those that the scenario put there."""
    ships = (ship for ship in picture.force.afloat if ship.id not in picture.force.outposts)
    return [ship for ship in ships if zone_fault(picture.board, picture.side, (ship.x, ship.y))]


def worth(ships: Iterable[Ship]) -> int:
    return sum(ship.design.value for ship in ships)


def require_entrant(board: Board, side: str) -> None:
    if not board.admits(side):
        raise Illegal(
            "not_an_entrant", side=board.name_of(side), battle=board.name, sides=board.names_of(board.entrants)
        )


def require_points(picture: Picture, ships: Sequence[Ship]) -> None:
    """That the side may have these on the table, as they are given here, with its others."""
    board, given = picture.board, {ship.id for ship in ships}
    others = worth(ship for ship in picture.force.afloat if ship.id not in given)
    total = others + worth(ships)
    if board.status == "setup" and board.points and total > max(board.points, worth(picture.force.afloat)):
        raise Illegal("over_points", battle=board.name, most=board.points, deployed=others, more=worth(ships))


def require_own_placing(picture: Picture, ship: Ship) -> None:
    if not ship.deployed and picture.player is not None:
        raise Illegal("placed_by_referee", ship=ship.name, refereed=picture.board.policy.has_referee)


def without_hulls(ships: Iterable[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.kind == "ship" and not ship.design.hull and not ship.destroyed]


def require_hulls(board: Board, ships: Iterable[Ship]) -> None:
    if board.rolled and (names := [ship.name for ship in without_hulls(ships)]):
        raise (
            Illegal("needs_a_hull", names=names)
            if board.policy.has_referee
            else Illegal("no_hull_and_no_referee", names=names)
        )


def require_sheets(picture: Picture, ships: Sequence[Ship]) -> None:
    """That these, as they are given here, may be on the table with the side's others."""
    require_hulls(picture.board, ships)
    together = picture.force.by_id() | {ship.id: ship for ship in ships}
    count = sum(len(ship.design.mounts) for ship in together.values() if not ship.destroyed)
    if count > limits.WEAPONS_PER_SIDE:
        raise Illegal("too_many_weapons_in_battle", side=picture.side_name, count=count)


def _require_deployable(picture: Picture, ship: Ship, now_in: Picture | None) -> None:
    if now_in and (now_in.board is not picture.board or picture.board.status != "setup"):
        raise Illegal("deployed_already", ship=ship.name, battle=now_in.board.name)
    if now_in:
        require_own_placing(picture, ship)
    picture.require_command(ship)


def _inside(zone: Zone, spot: Point) -> bool:
    return round(math.dist(spot, (zone.x, zone.y)), 2) <= zone.radius


def _formation(where: Placement, course: float) -> Iterator[Point]:
    """The point itself, then square rings around it, abreast before ahead."""
    ahead_x, ahead_y = heading(course)
    for ring in count():
        span = range(-ring, ring + 1)
        cells = [(across, ahead) for across in span for ahead in span if ring in (abs(across), abs(ahead))]
        for across, ahead in sorted(cells, key=lambda cell: (math.hypot(*cell), abs(cell[1]), cell)):
            dx, dy = across * ahead_y + ahead * ahead_x, ahead * ahead_y - across * ahead_x
            yield where.x + round(SPACING * dx), where.y + round(SPACING * dy)
