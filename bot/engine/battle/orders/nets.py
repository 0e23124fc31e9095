"""Forming and changing datalinks."""

from bot.engine.battle.sensors.pool import nets
from bot.engine.battle.table import Table
from bot.model.force import Net
from bot.model.orders import DisbandNet, FormNet, JoinNet, LeaveNet, NameAlternate
from bot.model.ship import Ship
from bot.picture.nets import check_alternate, check_disband, check_form, check_join, check_leave
from bot.picture.picture import Picture
from bot.picture.receipts import Done


def form(_table: Table, picture: Picture, order: FormNet) -> Done:
    members, alternate = check_form(picture, order)
    net = Net(picture.force.free_id(f"net/{members[0].id}"), members[0].id, alternate.id if alternate else None)
    picture.force.nets.append(net)
    for ship in members:
        nets.admit(picture.board, picture.force, net, ship)
    return _done(picture)


def join(_table: Table, picture: Picture, order: JoinNet) -> Done:
    ship, net = check_join(picture, order)
    if ship.id in net.leaving:
        net.leaving.remove(ship.id)
    else:
        nets.admit(picture.board, picture.force, net, ship)
    return _done(picture, ship)


def leave(_table: Table, picture: Picture, order: LeaveNet) -> Done:
    ship, net = check_leave(picture, order.ship)
    if ship.id in net.joining:
        nets.drop(net, ship.id)
    elif ship.id not in net.leaving:
        net.leaving.append(ship.id)
    return _done(picture, ship)


def name_alternate(_table: Table, picture: Picture, order: NameAlternate) -> Done:
    ship, net = check_alternate(picture, order.ship)
    net.alternate = ship.id
    return Done(picture)


def disband(_table: Table, picture: Picture, order: DisbandNet) -> Done:
    net = check_disband(picture, order)
    net.disbanding, net.joining = not order.cancel, []
    if not net.members:
        nets.end(picture.force, net)
    return _done(picture)


def _done(picture: Picture, *ships: Ship) -> Done:
    """Before the start, a change does not wait for an opening."""
    if picture.board.status == "setup":
        nets.refill(picture.board, picture.force)
    return Done(picture, ships)
