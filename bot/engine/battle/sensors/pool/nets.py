"""Datalinks: joining and leaving, refilling the pools, and what a loss does to a net."""

from copy import deepcopy

from bot.model.board import Board
from bot.model.events import NetHit
from bot.model.force import Force, Loss, Net
from bot.model.ship import Ship
from bot.picture.nets import next_members, next_points
from bot.rules.sensors.pool import net_shares


def admit(board: Board, force: Force, net: Net, ship: Ship) -> None:
    """In live pace a ship that has spent nothing joins at once. Any other waits for the opening."""
    has_flagship = ship.id == net.flagship or net.flagship in net.members
    ships = force.by_id()
    share = net_shares(ships[net.flagship], [*(ships[member] for member in net.members), ship], board.settings)[ship.id]
    # A pool that the referee enlarged this turn has not been filled yet.
    unspent = not ship.pool.has_spent and ship.pool.points >= share
    if board.status == "setup" or (not board.sealed and has_flagship and unspent):
        net.members.append(ship.id)
        ship.pool.points -= share
        net.points += share
        ship.pool.net = net.id
    else:
        net.joining.append(ship.id)


def drop(net: Net, ship_id: str) -> None:
    for roster in (net.members, net.joining, net.leaving):
        if ship_id in roster:
            roster.remove(ship_id)
    if net.alternate == ship_id:
        net.alternate = None


def end(force: Force, net: Net) -> None:
    net.ended, net.points = True, 0
    force.filed = [attempt for attempt in force.filed if attempt.pool != net.id]


def refill(board: Board, force: Force) -> None:
    """Applies joins and losses, and fills every pool."""
    points, nets = next_points(board, force), dict[str, str]()
    for net in force.live_nets:
        net.members, net.joining, net.leaving = next_members(net), [], []
        net.points = points[net.id]
        nets |= dict.fromkeys(net.members, net.id)
        if net.alternate not in net.members:
            net.alternate = None
        if not net.members:
            end(force, net)
    force.nets = force.live_nets
    for ship in force.ships:
        ship.pool.points, ship.pool.has_spent, ship.pool.net = points[ship.id], False, nets.get(ship.id)


def lose(force: Force, ship: Ship) -> list[NetHit]:
    """Takes a destroyed or removed ship out of its net, and says what that did."""
    net, filed, linkable = force.net_of(ship), force.filed, [own for own in force.ships if not own.pool.lost_flagship]
    loss = Loss(ship.id, ship.pool.points, deepcopy(net), net.points if net else 0)
    ship.pool.points = 0
    force.filed = [attempt for attempt in filed if attempt.pool != ship.id]
    hits = [_lose_member(force, net, ship)] if net else []
    loss.net_points -= net.points if net else 0
    loss.attempts = [attempt for attempt in filed if attempt not in force.filed]
    loss.barred = [own.id for own in linkable if own.pool.lost_flagship]
    force.losses.append(loss)
    return hits


def _lose_member(force: Force, net: Net, ship: Ship) -> NetHit:
    ships, was_alternate = force.by_id(), net.alternate == ship.id
    drop(net, ship.id)
    if ship.id != net.flagship:
        return NetHit("alternate" if was_alternate else "member", ships[net.flagship], net.points, 0)
    for member in (ship.id, *net.members, *net.joining):
        ships[member].pool.lost_flagship = True
    if net.alternate is None or net.alternate not in (*net.members, *net.joining):
        filed = sum(attempt.pool == net.id for attempt in force.filed)
        end(force, net)
        return NetHit("collapsed", ship, 0, filed)
    net.flagship, net.alternate, net.halved = net.alternate, None, True
    net.leaving = [member for member in net.leaving if member != net.flagship]
    net.points //= 2
    return NetHit("taken_over", ships[net.flagship], net.points, 0)


def take_back_loss(force: Force, ship: Ship) -> None:
    """Reverses `lose`, if it was this turn. Later losses are worked out again without it."""
    ships, lost = force.by_id(), [loss.ship for loss in force.losses]
    if ship.id not in lost:
        return
    first = lost.index(ship.id)
    force.losses, undone = force.losses[:first], force.losses[first:]
    for loss in reversed(undone):
        _reverse(force, loss)
    for loss in undone[1:]:
        lose(force, ships[loss.ship])


def _reverse(force: Force, loss: Loss) -> None:
    ships, was = force.by_id(), loss.net
    ships[loss.ship].pool.points = loss.points
    for id_ in ships.keys() & loss.barred:
        ships[id_].pool.lost_flagship = False
    net = next((net for net in force.nets if was and net.id == was.id), None)
    if net and was and was.flagship in ships:
        for roster, old in ((net.members, was.members), (net.joining, was.joining), (net.leaving, was.leaving)):
            if loss.ship in old:
                roster.insert(old.index(loss.ship), loss.ship)
        net.flagship, net.halved, net.ended = was.flagship, was.halved, was.ended
        if net.alternate is None and was.alternate in (*net.members, *net.joining):
            net.alternate = was.alternate
        net.points += loss.net_points
    spenders = {*ships, *(net.id for net in force.live_nets)}
    force.filed += [attempt for attempt in loss.attempts if attempt.pool in spenders]
