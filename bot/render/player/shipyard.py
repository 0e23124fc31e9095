"""Replies to a side's purchases, corrections, repairs and deployment."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, listing, name_list
from bot.model.fleet_orders import BuyFleet, BuyRepairs, ChangeShip, RemoveShips
from bot.model.orders import ImportShips, Order
from bot.model.scenario import FleetFile
from bot.picture.deployment import without_hulls, worth
from bot.picture.fleet import Fleet
from bot.picture.receipts import Receipt
from bot.picture.shipyard import Bill, Deployed
from bot.render.message import Message, lines
from bot.render.player import appraisals, receipts, ships
from bot.rules.refit import Repairs


def reply(order: Order, receipt: Receipt) -> Message:
    if isinstance(receipt, Deployed):
        return _deployed(order, receipt)
    assert isinstance(receipt, Bill)
    names = name_list((ship.name for ship in receipt.ships), 300)
    match order:
        case ImportShips():
            return imported(order.file, [receipt])
        case ChangeShip():
            card = ships.card(receipt.side, receipt.ships[0], None)
            card.title = f"{card.title.removesuffix('reserve')}changed"
            card.text = lines(card.text, appraisals.notes(receipt.findings), _account(receipt))
            return card
        case RemoveShips():
            done = f"Back in the reserve: {names}." if order.to_reserve else f"Removed: {names}."
            return Message(lines(done, _account(receipt)))
        case BuyRepairs():
            return Message(lines("Repaired:", _jobs(receipt), _account(receipt)))
    return Message(lines(_added(receipt), appraisals.notes(receipt.findings), _account(receipt)))


def _added(bill: Bill) -> str:
    if bill.at_war:
        return (
            f"In the yard of {bold(bill.side)} until the turn closes: {name_list((s.name for s in bill.ships), 300)}."
        )
    return ships.added(bill.side, bill.ships)


def question(order: Order, receipt: Bill) -> str | None:
    """For what cannot be taken back. In a war only ships in the yard can be removed, for all that they cost."""
    if isinstance(order, RemoveShips) and not order.to_reserve and not receipt.at_war:
        refund = f" That refunds {counted(-receipt.cost, 'point')}." if receipt.cost else ""
        return (
            f"Remove {name_list((ship.name for ship in receipt.ships), 300)} from your fleet?{refund} This cannot be "
            "undone. To keep a deployed ship and only take it out of its battle, add `to_reserve:True`."
        )
    if isinstance(order, BuyFleet) and receipt.given_up:
        old = name_list((ship.name for ship in receipt.given_up), 300)
        return f"Nothing more fits. Remove {old}, and take a fleet of the {order.navy.name} in their place?"
    if isinstance(order, BuyRepairs) and receipt.cost:
        lead = f"Buy these repairs for {counted(receipt.cost, 'point')}, which leaves {receipt.funds}?"
        return lines(lead, _jobs(receipt))
    return None


def _jobs(bill: Bill) -> list[str]:
    def job(repairs: Repairs) -> str:
        parts = zip(repairs, ("hull box", "armour box", "fighter"), ("hull boxes", "armour boxes", ""), strict=True)
        return listing([counted(*part) for part in parts if part[0]])

    return [f"- {bold(ship.name)}: {job(repairs)}" for ship, repairs in zip(bill.ships, bill.repairs, strict=True)]


def _account(bill: Bill) -> str | None:
    if bill.funds is None or not bill.cost:
        return None
    verb = "paid" if bill.cost > 0 else "got back"
    return f"{bold(bill.side)} has {verb} {counted(abs(bill.cost), 'point')}, and has {bill.funds} left."


def imported(file: FleetFile, bills: Sequence[Bill]) -> Message:
    text = []
    for bill in bills:
        text += [_added(bill)] if bill.ships else []
        text += [f"Replaced: {name_list((ship.name for ship in bill.replaced), 300)}."] if bill.replaced else []
        text += filter(None, [*appraisals.notes(bill.findings), _account(bill)])
    fix = "`/ship set`" if bills[0].by_referee else "`/fleet set`"
    step = f"Next: {_after_import(bills)} {fix} corrects a ship, and `/fleet remove` takes one away."
    return Message(lines(text, "", file.notes, "", step), f"Imported from {file.format}")


def _after_import(bills: Sequence[Bill]) -> str:
    bill = next((bill for bill in bills if bill.ships and bill.to_deploy_in), None)
    if bill is None or (picture := bill.to_deploy_in) is None:
        return "`/ship show`." if bills[0].by_referee else "`/fleet show`."
    board, side = picture.board, f" with the `side` {bold(bill.side)}" if bill.by_referee else ""
    if board.rolled and (bare := without_hulls(bill.ships)):
        command = "`/ship arm`" if bill.by_referee else "`/fleet set`"
        return f"{command} a `hull` for {name_list(ship.name for ship in bare)}, as the battle needs one."
    if board.points and board.status == "setup" and worth([*picture.force.afloat, *bill.ships]) > board.points:
        return f"`/fleet deploy`{side}, naming `ships` worth {board.points} points at most in all."
    return f"`/fleet deploy`{side} puts them in the battle."


def _deployed(order: Order, done: Deployed) -> Message:
    message, board = receipts.reply(order, done), done.picture.board
    used = f"You have deployed {worth(done.picture.force.afloat)} of {board.points} points." if board.points else None
    idle = [
        f"- {bold(ship.name)}: {name_list(dict.fromkeys(names), 100)}"
        for ship in done.ships
        if (names := [mount.text for mount in ship.design.mounts if mount.type.method == "referee"])
    ]
    warning = ["⚠️ Only a referee could settle these weapons, so they cannot be fired:", *idle]
    message.text = lines(
        message.text, repricing(done), used, warning if idle and not board.policy.has_referee else None
    )
    return message


def repricing(done: Deployed) -> list[str]:
    paid = f"You have paid {counted(done.cost, 'point')} more, as ships were bought for less than their price."
    return [*appraisals.notes(done.findings), *([paid] if done.cost else [])]


def overview(fleet: Fleet, budget: int | None) -> Message:
    message = ships.overview(fleet)
    message.text = lines(message.text, "", funds(fleet, budget))
    return message


def funds(fleet: Fleet, budget: int | None) -> str | None:
    return None if (left := fleet.funds(budget)) is None else f"Funds: {counted(left, 'point')}."
