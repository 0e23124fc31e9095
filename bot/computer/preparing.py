"""Before the start: deployment, and the written orders that a battle may require."""

from collections.abc import Iterator
from dataclasses import replace

from bot.computer.goals import landmark
from bot.computer.legal import free_ships
from bot.model.orders import Deploy, Order, Placement, WriteOrders
from bot.picture import deployment
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.rules.space import bearing

VELOCITY = 8
WRITTEN_TURNS = 8  # after which it takes over, even with no contact


def orders(fleet: Fleet, picture: Picture) -> Iterator[Order]:
    yield from _deploy(fleet, picture)
    if picture.board.settings.written_orders == "required":
        goal = landmark(picture)
        for ship in free_ships(picture):
            toward = f"{goal.x:.1f}, {goal.y:.1f}" if goal else f"course {ship.bow}"
            velocity = ship.motion.velocity or VELOCITY
            yield WriteOrders(ship=ship.name, toward=toward, velocity=velocity, until_turn=WRITTEN_TURNS)


def _deploy(fleet: Fleet, picture: Picture) -> Iterator[Order]:
    """Once only, so that a referee can take ships off again."""
    board, force = picture.board, picture.force
    zone = next((zone for zone in board.zones if zone.side == picture.side), None)
    if zone is None or force.ships or "deployed" in force.notes:
        return
    bare = deployment.without_hulls(fleet.reserve.ships) if board.rolled else []
    names = [ship.name for ship in fleet.reserve.ships if not ship.destroyed and ship not in bare]
    if not names:
        return
    force.notes["deployed"] = True
    goal = landmark(picture)
    where = Placement(x=zone.x, y=zone.y, course=bearing(zone, goal) if goal else 12, velocity=VELOCITY)
    as_a_player = replace(picture, player=0, captains={})  # who must keep inside the zone
    for ship, (x, y) in deployment.plan(fleet, as_a_player, Deploy(where=where, ships=",".join(names))):
        yield Deploy(where=where.model_copy(update={"x": x, "y": y}), ships=ship.name)
