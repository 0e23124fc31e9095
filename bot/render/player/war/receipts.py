"""The reply to a side's order in a war."""

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.model.actions import Action
from bot.model.fleet_orders import BuyRepairs
from bot.model.war import actions
from bot.model.war.staff import WarForce
from bot.picture.war.news import WarReceipt
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, lines
from bot.render.player.war import forces, panels, scenes


def _moved(picture: WarPicture, force: WarForce) -> str:
    if not (route := picture.route(force)):
        return f"{bold(force.name)} stays at {bold(force.system)}."
    by_way = f", by way of {name_list(route[:-1])}" if route[1:] else ""
    arrival = "as this turn closes" if not route[1:] else f"as turn {picture.board.turn + len(route) - 1} closes"
    is_late = picture.board.turn + len(route) - 1 > picture.board.terms.turns
    has_repairs = any(id_ in picture.staff.repairs for id_ in force.ships)
    return lines(
        f"{bold(force.name)} heads for {bold(route[-1])}{by_way}. "
        + ("The war ends before it can arrive." if is_late else f"It is due {arrival}."),
        "A force that moves is not repaired, so what you paid would come back." if has_repairs else None,
        None if picture.owns(route[-1]) else forces.too_small(picture, force),
    )


def _set(order: actions.SetForce, picture: WarPicture, force: WarForce) -> str | None:
    name, fighting = bold(force.name), picture.is_fighting(force)
    is_aboard = picture.aboard.get(picture.player or 0) == force.name
    aboard = f"You are aboard {name}, and will command your side in the next battle that it meets."
    changes = {
        f"{name} now has the stance `{force.stance}`.": order.stance,
        f"{name} {'searches with active sensors' if force.active else 'only listens'}, from the end of this turn.": (
            order.active is not None
        ),
        aboard if is_aboard else f"You are not aboard {name}.": order.command is not None,
        "That changes nothing in the battle that it is fighting now.": fighting and order.model_fields_set - {"force"},
    }
    return " ".join(change for change, is_made in changes.items() if is_made) or None


def _repairs(receipt: WarReceipt, picture: WarPicture) -> str:
    moving = dict.fromkeys(f.name for ship in receipt.ships if (f := picture.force_of(ship)) and f.destination)
    return lines(
        f"Paid {counted(receipt.cost, 'point')} to repair {name_list(ship.name for ship in receipt.ships)} as the turn "
        "closes. Until then, `/fleet repair cancel:True` takes that back.",
        f"⚠️ {listing([esc(name) for name in moving])} must have no move ordered, or the repairs are refunded."
        if moving
        else None,
    )


def reply(order: Action, receipt: WarReceipt, picture: WarPicture) -> Message:
    """`picture` is the side's after all that the order led to."""
    force, ships = receipt.force, name_list(ship.name for ship in receipt.ships)
    match order:
        case actions.MoveForce() if force:
            message = panels.orders(_moved(picture, force), picture)
            message.star_map = scenes.side_scene(picture)
            return message
        case actions.SetForce() if force:
            return panels.one_force(force.name, _set(order, picture, force), picture)
        case actions.FormForce() if force:
            return panels.one_force(force.name, f"{bold(force.name)} now has {ships}.", picture)
        case BuyRepairs():
            return panels.orders(_repairs(receipt, picture), picture)
        case actions.CancelRepairs():
            refund = counted(-receipt.cost, "point")
            return panels.orders(f"The repairs of {ships} are off, which refunds {refund}.", picture)
        case actions.HandOver():
            return Message(f"You no longer command {bold(receipt.battle or '')}.")
    if picture.board.status == "ended":
        return Message("That was the last turn, and the war is over.")
    if picture.board.turn != receipt.turn:
        opened = "The last turn has closed" if picture.board.out_of_time else f"Turn {picture.board.turn} has opened"
        is_commanding = any(picture.player in players for players in picture.commanders.values())
        battle = " You command a battle, and the buttons here are for that." * is_commanding
        return Message(f"{opened}, and your report is on its way.{battle}")
    return panels.orders("The plan's orders are given." if isinstance(order, actions.FollowPlan) else None, picture)
