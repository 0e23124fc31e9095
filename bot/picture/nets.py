"""Whether a change to a datalink is legal, and what each pool will hold next turn."""

from bot.basics.errors import Illegal
from bot.model.board import Board
from bot.model.force import Force, Net
from bot.model.orders import DisbandNet, FormNet, JoinNet
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.rules.sensors.pool import net_shares


def check_form(picture: Picture, order: FormNet) -> tuple[list[Ship], Ship | None]:
    """The members with the flagship first, and the alternate."""
    picture.require_pools()
    force, flagship = picture.force, _linkable(picture, order.ship)
    alternate = None if order.alternate is None else _linkable(picture, order.alternate)
    if alternate is flagship:
        raise Illegal("alternate_is_flagship")
    if picture.means_all(order.members):
        free = (s for s in force.observers if s.kind == "ship" and not s.pool.lost_flagship and not force.net_of(s))
        members = [ship for ship in free if picture.commands(ship)]
    else:
        members = [_linkable(picture, ship.name) for ship in picture.several(order.members)]
    return list({ship.id: ship for ship in (flagship, alternate, *members) if ship}.values()), alternate


def check_join(picture: Picture, order: JoinNet) -> tuple[Ship, Net]:
    picture.require_pools()
    net, ship = led_by(picture, picture.ship(order.flagship)), picture.commanded(order.ship)
    if ship.id in net.leaving:
        return ship, net
    if net.halved or net.disbanding:
        raise Illegal("net_takes_no_members", lost_flagship=net.halved)
    return _linkable(picture, order.ship), net


def check_leave(picture: Picture, name: str) -> tuple[Ship, Net]:
    picture.require_pools()
    ship = picture.commanded(name)
    net = _net_with(picture, ship)
    if ship.id == net.flagship:
        raise Illegal("flagship_cannot_leave", ship=ship.name)
    return ship, net


def check_alternate(picture: Picture, name: str) -> tuple[Ship, Net]:
    picture.require_pools()
    ship = picture.ship(name)
    net = _net_with(picture, ship)
    picture.require_command(picture.force.by_id()[net.flagship])
    if net.halved:
        raise Illegal("no_second_alternate")
    if ship.id == net.flagship or ship.id in net.leaving or ship.destroyed:
        raise Illegal("unfit_alternate")
    return ship, net


def check_disband(picture: Picture, order: DisbandNet) -> Net:
    net = led_by(picture, picture.commanded(order.ship))
    if order.cancel and not net.disbanding:
        raise Illegal("not_disbanding", ship=picture.ship(order.ship).name)
    return net


def led_by(picture: Picture, ship: Ship) -> Net:
    picture.require_pools()
    net = picture.force.net_of(ship)
    if net is None or net.flagship != ship.id:
        raise Illegal("not_a_flagship", ship=ship.name)
    return net


def _net_with(picture: Picture, ship: Ship) -> Net:
    if net := picture.force.net_of(ship):
        return net
    raise Illegal("in_no_net", ship=ship.name)


def _linkable(picture: Picture, name: str) -> Ship:
    ship = picture.require_sensors(picture.commanded(name))
    if net := picture.force.net_of(ship):
        raise Illegal("in_a_net_already", ship=ship.name, flagship=picture.force.by_id()[net.flagship].name)
    if ship.pool.lost_flagship:
        raise Illegal("cannot_link_again", ship=ship.name)
    return ship


def next_members(net: Net) -> list[str]:
    if net.ended or net.disbanding:
        return []
    return [member for member in (*net.members, *net.joining) if member not in net.leaving]


def next_points(board: Board, force: Force) -> dict[str, int]:
    """What each pool will hold after the next opening."""
    ships = force.by_id()
    points = {ship.id: ship.full_pool for ship in force.ships}
    for net in force.live_nets:
        shares = net_shares(ships[net.flagship], [ships[member] for member in next_members(net)], board.settings)
        for member, share in shares.items():
            points[member] -= share
        points[net.id] = sum(shares.values()) // (2 if net.halved else 1)
    return points
