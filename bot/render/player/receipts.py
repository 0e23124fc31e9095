"""The reply to each order."""

from bot.model import orders
from bot.picture.moves import alarms, coming_move
from bot.picture.receipts import Added, Aimed, Done, Readied, Receipt, Scanned, Tasked
from bot.render.message import Message, heading, lines
from bot.render.player import gunnery, pools, reports, ships
from bot.render.terms import motion
from bot.text import bold, counted, name_list, number

_NET_CHANGES: dict[type[orders.Order], str] = {
    orders.FormNet: "The net is formed.",
    orders.JoinNet: "It joins the net.",
    orders.LeaveNet: "It leaves the net.",
    orders.NameAlternate: "The alternate is named.",
    orders.DisbandNet: "The net disbands.",
}


def reply(order: orders.Order, receipt: Receipt) -> Message:
    match receipt:
        case Scanned():
            return reports.scan_reply(receipt)
        case Aimed():
            return gunnery.aimed(receipt)
        case Tasked():
            return gunnery.tasked(receipt)
        case Readied(side, turn, waiting_for):
            if isinstance(order, orders.Ready) and not order.ready:
                return Message(f"{bold(side)} is no longer ready. `/ready` when it is.")
            rest = f"Waiting for {name_list(waiting_for)}." if waiting_for else "Every side is ready."
            return Message(f"✅ {bold(side)} is ready, on turn {turn}. {rest}")
        case Added(side, added):
            if isinstance(order, orders.ImportShips):
                return ships.imported(order.file, {side: added})
            return Message(ships.added(side, added))
    return _done(order, receipt)


def _done(order: orders.Order, done: Done) -> Message:
    picture, names = done.picture, name_list(ship.name for ship in done.ships)
    match order:
        case orders.SetEmissions():
            return _emissions(done)
        case orders.Move():
            return _moved(done)
        case orders.WriteOrders():
            brief = "Your side has a contact, so they end at the next opening unless it is lost."
            return Message(lines(ships.flying(picture, done.ships[0]), brief if alarms(picture) else None))
        case orders.ClearOrders():
            return Message(f"Cleared the written orders of {names}. Steer with `/move`.")
        case orders.ResumeOrders():
            ignored = f"{name_list(picture.force.ignored)} will not end them again." if picture.force.ignored else None
            return Message(
                lines("Written orders are resumed.", [ships.flying(picture, s) for s in done.ships], ignored)
            )
        case orders.Fire():
            return _fired(done, order.withdraw)
        case orders.Repair():
            return gunnery.repairs(done.ships[0])
        case orders.Withdraw():
            return gunnery.withdrawal(picture, done.ships[0])
        case orders.Concede():
            return Message(f"{bold(picture.side)} has conceded {bold(picture.board.name)}.")
        case orders.Launch():
            [ship] = done.ships
            return Message(
                f"Launched {bold(ship.name)} ({ship.kind}) at {motion(ship.motion)}. It moves as the turn opens."
            )
        case orders.ClearPool():
            name = bold(done.ships[0].name)
            nothing = f"{name} has nothing filed or repeating."
            return Message(f"Withdrew {counted(done.withdrawn, 'attempt')} of {name}." if done.withdrawn else nothing)
        case orders.Deploy():
            placed = [f"- {bold(ship.name)}: {motion(ship.motion)}" for ship in done.ships]
            secret = "No other side can see this." if picture.board.status == "setup" else None
            return Message(lines(placed, "", secret), heading(picture.board, picture.side, "deployed"))
    return pools.datalinks(picture, _NET_CHANGES[type(order)])


def _emissions(done: Done) -> Message:
    picture, [ship] = done.picture, done.ships
    coming = ships.coming_emissions(ship, picture)
    ahead = f"From the next turn's opening: {coming}." if coming else "No change is ordered."
    if ship.orders.ping and ship.orders.emissions.get("active") is False:
        ahead += " Its active attempt keeps it active for that one turn."
    return Message(f"{bold(ship.name)} now: {ships.emissions(ship, picture)}.\n{ahead}")


def _moved(done: Done) -> Message:
    picture, [ship] = done.picture, done.ships
    plot, _ = coming_move(picture, ship)
    loud = plot.order and picture.rules.has_running_quiet and not ship.screens_up
    did = f"`{plot.order}`" if plot.order else "holding course and velocity"
    return Message(
        lines(
            f"{bold(ship.name)}, {did}: next turn it will be at {motion(plot.end)}.",
            "A ship that uses thrust is not running quiet that turn." if loud else None,
            "Its written orders go on after this move; `/orders clear` ends them." if ship.orders.written else None,
        )
    )


def _fired(done: Done, withdrawn: bool) -> Message:
    picture, shot = done.picture, done.shot
    assert shot is not None
    ship = bold(picture.force.by_id()[shot.ship].name)
    if withdrawn:
        return Message(f"Withdrawn: {ship} holds its {shot.weapon} fire at {bold(shot.target)}.")
    fate = "The referee has been told, and will settle it."
    if not shot.reported:
        fate = "It is filed until every side is ready or the deadline passes. `withdraw:True` takes it back."
    louder = "be easier to hear, and will " if shot.weapon in ("beam", "nova") else ""
    price = f"\nNext turn it will {louder}not be running quiet." if picture.rules.has_running_quiet else ""
    return Message(
        f"🔥 {ship} fires {shot.weapon} at {bold(shot.target)}: range {number(shot.range, 2)} MU, "
        f"**fire at band {shot.band}**.\n{fate}{price}"
    )
