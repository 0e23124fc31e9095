"""Datalinks: who is linked to whom, and what a loss does to a net."""

from collections.abc import Sequence
from copy import deepcopy

from bot.errors import Refusal
from bot.picture.force import Force, Loss, Net
from bot.picture.picture import Picture
from bot.rules.pool import net_share
from bot.rules.unit import Ship
from bot.text import bold, counted


def form(picture: Picture, flagship_name: str, alternate_name: str | None, names: Sequence[str] | None) -> Net:
    picture.require_rules("pool")
    force = picture.force
    flagship = _linkable(picture, flagship_name)
    alternate = None if alternate_name is None else _linkable(picture, alternate_name)
    if alternate is flagship:
        raise Refusal("The alternate must be another ship than the flagship.")
    if names is None:
        free = (s for s in force.observers if s.kind == "ship" and not s.lost_flagship and not force.net_of(s))
        members = [ship for ship in free if picture.commands(ship)]
    else:
        members = [_linkable(picture, name) for name in names]
    net = Net(force.free_id(f"net/{flagship.id}"), force.free_slot(), flagship.id)
    force.nets.append(net)
    for ship in {ship.id: ship for ship in (flagship, alternate, *members) if ship}.values():
        _admit(picture, net, ship)
    net.alternate = alternate.id if alternate else None  # only now, as an alternate must be in the net
    return net


def join(picture: Picture, name: str, flagship_name: str) -> Net:
    picture.require_rules("pool")
    net = led_by(picture, picture.ship(flagship_name))
    ship = picture.commanded(name)
    if ship.id in net.leaving:
        net.leaving.remove(ship.id)
        return net
    if net.halved or net.disbanding:
        why = "has lost its flagship" if net.halved else "is disbanding"
        raise Refusal(f"That net {why}, and takes no new members. Form another with `/datalink form`.")
    _admit(picture, net, _linkable(picture, name))
    return net


def leave(picture: Picture, name: str) -> Net:
    picture.require_rules("pool")
    ship = picture.commanded(name)
    net = _net_with(picture, ship)
    if ship.id == net.flagship:
        raise Refusal(f"{bold(ship.name)} is the flagship, and cannot leave. Use `/datalink disband`.")
    if ship.id not in net.leaving:
        net.leaving.append(ship.id)
    if ship.id in net.joining or picture.board.status == "setup":
        _drop(net, ship.id)
    _settle_before_start(picture)
    return net


def name_alternate(picture: Picture, name: str) -> Net:
    picture.require_rules("pool")
    ship = picture.ship(name)
    net = _net_with(picture, ship)
    picture.require_command(picture.force.by_id()[net.flagship])
    if net.halved:
        raise Refusal("This net has lost its flagship, so it cannot name another alternate.")
    if ship.id == net.flagship or ship.id in net.leaving or ship.destroyed:
        raise Refusal("The alternate must be a member that is staying in the net, other than the flagship.")
    net.alternate = ship.id
    return net


def disband(picture: Picture, flagship_name: str) -> Net:
    picture.require_rules("pool")
    net = led_by(picture, picture.commanded(flagship_name))
    net.disbanding = True
    net.joining.clear()
    if not net.members:
        _end(picture.force, net)
    _settle_before_start(picture)
    return net


def led_by(picture: Picture, ship: Ship) -> Net:
    net = picture.force.net_of(ship)
    if net is None or net.flagship != ship.id:
        raise Refusal(f"{bold(ship.name)} is not the flagship of a net. `/datalink status` lists your nets.")
    return net


def _net_with(picture: Picture, ship: Ship) -> Net:
    if net := picture.force.net_of(ship):
        return net
    raise Refusal(f"{bold(ship.name)} is in no net. Link it with `/datalink join` or `/datalink form`.")


def _linkable(picture: Picture, name: str) -> Ship:
    ship = picture.require_sensors(picture.commanded(name))
    if net := picture.force.net_of(ship):
        flagship = picture.force.by_id()[net.flagship]
        raise Refusal(
            f"{bold(ship.name)} is already in the net of {bold(flagship.name)}, and a ship is in one net "
            "at most. Leaving takes until the next turn."
        )
    if ship.lost_flagship:
        raise Refusal(f"{bold(ship.name)} was in a net that lost its flagship, and cannot link again in this battle.")
    return ship


def _admit(picture: Picture, net: Net, ship: Ship) -> None:
    board = picture.board
    has_flagship = ship.id == net.flagship or net.flagship in net.members
    # A pool that the referee enlarged this turn has not been filled yet.
    unspent = not ship.spent_points and ship.points >= net_share(ship)
    if board.status == "setup" or (not board.sealed and has_flagship and unspent):
        net.members.append(ship.id)
        ship.points -= net_share(ship)
        net.points += net_share(ship)
        ship.net_bit = net.bit
    else:
        net.joining.append(ship.id)
    _settle_before_start(picture)


def _settle_before_start(picture: Picture) -> None:
    if picture.board.status == "setup":
        refill(picture.force)


def _drop(net: Net, ship_id: str) -> None:
    for roster in (net.members, net.joining, net.leaving):
        if ship_id in roster:
            roster.remove(ship_id)
    if net.alternate == ship_id:
        net.alternate = None


def _end(force: Force, net: Net) -> None:
    net.ended, net.points = True, 0
    force.filed = [attempt for attempt in force.filed if attempt.pool != net.id]


def lose(force: Force, ship: Ship) -> list[str]:
    """Takes a destroyed or removed ship out of its net, and says what that did."""
    net, filed, linkable = force.net_of(ship), force.filed, [own for own in force.ships if not own.lost_flagship]
    loss = Loss(ship.id, ship.points, deepcopy(net), net.points if net else 0)
    ship.points = 0
    force.filed = [attempt for attempt in filed if attempt.pool != ship.id]
    notes = _lose_member(force, net, ship) if net else []
    loss.net_points -= net.points if net else 0
    loss.attempts = [attempt for attempt in filed if attempt not in force.filed]
    loss.barred = [own.id for own in linkable if own.lost_flagship]
    force.losses.append(loss)
    if withdrawn := sum(attempt.pool != ship.id for attempt in loss.attempts):
        notes.append(f"The net had {counted(withdrawn, 'attempt')} filed, which will not be made.")
    return notes


def _lose_member(force: Force, net: Net, ship: Ship) -> list[str]:
    ships = force.by_id()
    was_alternate = net.alternate == ship.id
    _drop(net, ship.id)
    if ship.id != net.flagship:
        advice = " It was the alternate: name another with `/datalink alternate`." if was_alternate else ""
        return [f"The net of {bold(ships[net.flagship].name)} loses that ship's share next turn.{advice}"]
    for member in (ship.id, *net.members, *net.joining):
        ships[member].lost_flagship = True
    if net.alternate not in (*net.members, *net.joining) or net.alternate is None:
        _end(force, net)
        return [
            "The net has lost its flagship and has collapsed. Its locks last the turn. Its ships have "
            "their full pools from next turn, and cannot link again in this battle."
        ]
    net.flagship, net.alternate, net.halved = net.alternate, None, True
    net.leaving = [member for member in net.leaving if member != net.flagship]
    net.points //= 2
    return [
        f"{bold(ships[net.flagship].name)} takes over the net as flagship. The net's pool is halved for "
        f"the rest of the battle, with {counted(net.points, 'point')} left this turn."
    ]


def take_back_loss(force: Force, ship: Ship) -> None:
    """Reverses `lose`, if it was this turn. Later losses are worked out again without it."""
    ships, lost = force.by_id(), [loss.ship for loss in force.losses]
    if ship.id not in lost:
        return
    first = lost.index(ship.id)
    # A ship that has since left the table cannot be put back in its net, so its loss stands as it is.
    undone = [
        loss
        for loss in force.losses[first:]
        if loss.ship in ships and (ships[loss.ship].destroyed or loss.ship == ship.id)
    ]
    force.losses = force.losses[:first]
    for loss in reversed(undone):
        _reverse(force, loss)
    for loss in undone[1:]:
        lose(force, ships[loss.ship])


def _reverse(force: Force, loss: Loss) -> None:
    ships = force.by_id()
    ships[loss.ship].points = loss.points
    for id_ in ships.keys() & loss.barred:
        ships[id_].lost_flagship = False
    net = next((net for net in force.nets if loss.net and net.id == loss.net.id), None)
    if net and loss.net and loss.net.flagship in ships:
        was = loss.net
        for roster, old in ((net.members, was.members), (net.joining, was.joining), (net.leaving, was.leaving)):
            if loss.ship in old:
                roster.insert(old.index(loss.ship), loss.ship)
        net.flagship, net.halved, net.ended = was.flagship, was.halved, was.ended
        if net.alternate is None and was.alternate in (*net.members, *net.joining):
            net.alternate = was.alternate
        net.points += loss.net_points
    spenders = {*ships, *(net.id for net in force.live_nets)}
    force.filed += [attempt for attempt in loss.attempts if attempt.pool in spenders]


def next_members(net: Net) -> list[str]:
    if net.ended or net.disbanding:
        return []
    return [member for member in (*net.members, *net.joining) if member not in net.leaving]


def next_points(force: Force) -> dict[str, int]:
    """What each pool will hold after the next opening."""
    ships = force.by_id()
    points = {ship.id: ship.full_pool for ship in force.ships}
    for net in force.live_nets:
        shares = {member: net_share(ships[member]) for member in next_members(net)}
        for member, share in shares.items():
            points[member] -= share
        points[net.id] = sum(shares.values()) // (2 if net.halved else 1)
    return points


def refill(force: Force) -> None:
    """Applies joins and losses, and fills every pool."""
    points = next_points(force)
    bits: dict[str, int] = {}
    for net in force.live_nets:
        net.members, net.joining, net.leaving = next_members(net), [], []
        net.points = points[net.id]
        bits |= dict.fromkeys(net.members, net.bit)
        if net.alternate not in net.members:
            net.alternate = None
        if not net.members:
            _end(force, net)
    force.nets = force.live_nets
    for ship in force.ships:
        ship.points, ship.spent_points, ship.net_bit = points[ship.id], False, bits.get(ship.id, 0)
