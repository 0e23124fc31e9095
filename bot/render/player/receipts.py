"""The reply to each order."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, esc, grouped, name_list, number
from bot.model import orders
from bot.model.ship import Ship
from bot.picture import goals
from bot.picture.gunnery import ordered
from bot.picture.moves import alarms, coming_move
from bot.picture.picture import Picture
from bot.picture.receipts import Added, Aimed, Done, Grouped, Readied, Receipt, Scanned, Tasked
from bot.render.commands import suggested
from bot.render.message import Message, heading, lines
from bot.render.player import gunnery, meetings, pools, reports, ships
from bot.render.player.buttons import brief_controls, turn_controls, with_buttons
from bot.render.player.notes import every_name
from bot.render.player.reminders import blocked_landings, fighter_warnings
from bot.render.terms import bold_names, motion

_NET_CHANGES: dict[type[orders.Order], str] = {
    orders.FormNet: "The net is formed.",
    orders.JoinNet: "It joins the net.",
    orders.LeaveNet: "It leaves the net.",
    orders.NameAlternate: "The alternate is named.",
    orders.DisbandNet: "The net disbands.",
}


def reply(order: orders.Order, receipt: Receipt) -> Message:
    message = _worded(order, receipt)
    if isinstance(receipt, Added | Grouped):
        return message
    return with_buttons(message, receipt.picture, turn_controls if isinstance(receipt, Scanned) else brief_controls)


def _worded(order: orders.Order, receipt: Receipt) -> Message:
    match receipt:
        case Scanned():
            return reports.scan_reply(receipt)
        case Aimed():
            return gunnery.aimed(receipt)
        case Tasked():
            return gunnery.tasked(receipt)
        case Readied():
            return _readied(receipt, isinstance(order, orders.Ready) and order.ready)
        case Grouped():
            return _grouped(receipt)
        case Added(side, added):
            return Message(ships.added(side, added))
    return _done(order, receipt)


def _done(order: orders.Order, done: Done) -> Message:
    picture, names = done.picture, every_name(done.ships)
    match order:
        case orders.SetEmissions():
            return _emissions(done)
        case orders.Move():
            return _moved(done)
        case orders.WriteOrders():
            brief = "Your side has a contact, so they end at the next opening unless it is lost."
            return Message(
                lines([ships.flying(picture, ship) for ship in done.ships], brief if alarms(picture) else None)
            )
        case orders.ClearOrders():
            return Message(f"Cleared the written orders of {names}. Steer with `/move`.")
        case orders.ResumeOrders():
            ignored = f"{name_list(picture.force.ignored)} will not end them again." if picture.force.ignored else None
            return Message(
                lines("Written orders are resumed.", [ships.flying(picture, s) for s in done.ships], ignored)
            )
        case orders.Fire():
            return _fired(done, order.ship or "all", order.withdraw)
        case orders.Repair():
            return gunnery.repairs(done.ships)
        case orders.Withdraw():
            return gunnery.withdrawal(picture, done.ships, order.ship or "all")
        case orders.Concede():
            conceded = f"{bold(picture.side_name)} has conceded {bold(picture.board.name)}."
            return Message(f"{conceded} {meetings.CONCEDING}" if picture.board.system else conceded)
        case orders.Launch():
            launched = [f"Launched {bold(ship.name)} ({ship.kind}) at {motion(ship.motion)}." for ship in done.ships]
            moves = "It moves" if len(launched) == 1 else "They move"
            undo = suggested("launch", ship=order.ship, kind=order.kind, cancel=True)
            return Message(lines(launched, f"{moves} as the turn opens. Until then {undo} takes that back."))
        case orders.Recall():
            if not done.withdrawn:
                return Message(f"Called off the mission of {names}.")
            return Message(f"Took back {counted(done.withdrawn, 'launch', 'launches')} by {names}.")
        case orders.OrderSheet():
            return _sheet_taken(done)
        case orders.ClearPool():
            name = bold_names(ship.name for ship in done.ships)
            nothing = f"{name} {'has' if len(done.ships) == 1 else 'have'} nothing filed or repeating."
            return Message(f"Withdrew {counted(done.withdrawn, 'attempt')} of {name}." if done.withdrawn else nothing)
        case orders.Deploy():
            placed = [f"- {bold(ship.name)}: {motion(ship.motion)}" for ship in done.ships]
            secret = "No other side can see this." if picture.board.status == "setup" else None
            return Message(lines(placed, "", secret), heading(picture.board, picture.side_name, "deployed"))
        case orders.DisbandNet(cancel=True):
            return pools.datalinks(picture, "The net stays. A ship that was only about to join must join again.")
        case orders.JoinNet() | orders.LeaveNet() if len(done.ships) > 1:
            return pools.datalinks(
                picture, f"{names} {'join' if isinstance(order, orders.JoinNet) else 'leave'} the net."
            )
    return pools.datalinks(picture, _NET_CHANGES[type(order)])


def _readied(receipt: Readied, is_ready: bool) -> Message:
    side, waiting_for = bold(receipt.side), receipt.waiting_for
    if not is_ready:
        return Message(f"{side} is not ready. `/ready` when it is.")
    rest = f"Waiting for {name_list(waiting_for)}." if waiting_for else "Every side is ready."
    idle = gunnery.unordered(receipt.idle) if receipt.idle else None
    return Message(
        lines(
            f"🎯 Fire is ordered at {name_list(receipt.fired_at)}." if receipt.fired_at else None,
            f"✅ {side} is ready, on turn {receipt.turn}. {rest}",
            f"{idle} **Fire** works until the turn closes." if idle and waiting_for else idle,
            fighter_warnings(receipt.picture) if waiting_for else None,
        )
    )


def _grouped(receipt: Grouped) -> Message:
    name, now, before = bold(receipt.squadron), bold_names(s.name for s in receipt.ships), every_name(receipt.before)
    if not receipt.ships:
        return Message(f"{name} is disbanded." + (f" It had {before}." if before else ""))
    was = f" Before, it had {before}." if before else ""
    return Message(f"The squadron {name} is {now}.{was}\nGive its name as the `ship` of an order.")


def _emissions(done: Done) -> Message:
    def state(ship: Ship) -> str:
        coming = ships.coming_emissions(ship, done.picture)
        ahead = f"From the next turn's opening: {coming}." if coming else "No change is ordered."
        if ship.orders.ping and ship.orders.emissions.get("active") is False:
            ahead += " Its active attempt keeps it active for that one turn."
        return f"now: {ships.emissions(ship, done.picture)}.\n{ahead}"

    return Message(
        lines(
            [f"{bold_names(ship.name for ship in alike)} {text}" for text, alike in grouped(done.ships, state).items()]
        )
    )


def _moved(done: Done) -> Message:
    picture, only_one = done.picture, len(done.ships) == 1
    plots = [(ship, coming_move(picture, ship)[0]) for ship in done.ships]
    loud = picture.rules.has_running_quiet and any(plot.order and not ship.screens_up for ship, plot in plots)
    text = [f"{bold(ship.name)} `{plot.order or 'hold'}`: {motion(plot.end)}" for ship, plot in plots]
    if only_one:
        [(ship, plot)] = plots
        did = f"`{plot.order}`" if plot.order else "holding course and velocity"
        text = [f"{bold(ship.name)}, {did}: next turn it will be at {motion(plot.end)}."]
    until = "once the goal ends" if done.ships[0].orders.goal else "after this move"
    written = f"{'Its w' if only_one else 'W'}ritten orders go on {until}; `/orders clear` ends them."
    return Message(
        lines(
            None if only_one else "Next turn they will be at:",
            text,
            _goal_stands(picture, done.ships),
            blocked_landings(picture),
            "A ship that uses thrust is not running quiet that turn." if loud else None,
            written if any(ship.orders.written for ship in done.ships) else None,
        )
    )


def _goal_stands(picture: Picture, given: Sequence[Ship]) -> list[str]:
    """For ships that have just been given one move or goal."""
    goal = given[0].orders.goal
    if goal is None:
        return []
    text = []
    if goal.kind not in ("faster", "slower"):
        text.append(f"🧭 The goal “{esc(goals.words(picture, goal))}” stands until it is reached, lost or replaced.")
    if launching := [ship.name for ship in given if ship.orders.launches]:
        text.append(f"{name_list(launching)} cannot steer in this move, as a carrier uses no thrust while it launches.")
    return text


def _sheet_taken(done: Done) -> Message:
    picture, ids = done.picture, {ship.id for ship in done.ships}
    if not ids:
        return Message(
            "The sheet has the orders that stand already, so nothing was changed. A ship with no line keeps its own."
        )
    changed = [ship for ship in picture.force.ships if ship.id in ids]
    text = [
        ships.orders_of(picture, ship)
        + ("" if ship.flight and picture.board.rolled else f"\n> to {motion(coming_move(picture, ship)[0].end)}")
        for ship in changed
    ]
    firings = [firing for ship in changed for firing in ordered(picture, ship)]
    return Message(
        lines(
            "The sheet is taken.",
            text,
            filter(None, (gunnery.move_void(picture, ship) for ship in changed)),
            fighter_warnings(picture),
            gunnery.by_target(firings),
            gunnery.at_risk(picture, firings),
            "The referee has been told of the fire." if any(shot.reported for shot in done.shots) else None,
        )
    )


def _fired(done: Done, typed: str, withdrawn: bool) -> Message:
    picture, first = done.picture, done.shots[0]
    shots = [(bold(picture.force.by_id()[shot.ship].name), shot) for shot in done.shots]
    if withdrawn:
        return Message(
            lines([f"Withdrawn: {ship} holds its {s.weapon} fire at {bold(s.target)}." for ship, s in shots])
        )
    fate = "The referee has been told, and will settle it."
    if not first.reported:
        undo = suggested("fire", ship=typed, target=first.target, weapon=first.weapon, withdraw=True)
        fate = f"It is filed until every side is ready or the deadline passes. {undo} takes it back."
    louder = "be easier to hear, and will " if first.weapon in ("beam", "nova") else ""
    price = f"Next turn {'it' if len(shots) == 1 else 'each'} will {louder}not be running quiet."
    fire = [
        f"🔥 {ship} fires {shot.weapon} at {bold(shot.target)}: range {number(shot.range, 2)} MU, "
        f"**fire at band {shot.band}**."
        for ship, shot in shots
    ]
    return Message(lines(fire, fate, price if picture.rules.has_running_quiet else None))
