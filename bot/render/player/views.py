"""What a side can look at. Each takes the side's fleet last, and chooses the battle that is meant."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.basics.errors import Refusal
from bot.basics.text import esc
from bot.formats.validation import checked
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.orders import Move, Order
from bot.model.settings import RuleSet, Settings
from bot.picture.broadside import bearing, listed, shift_at
from bot.picture.fleet import Fleet
from bot.picture.gunnery import known_screens
from bot.picture.odds import Situation, earned
from bot.picture.order_sheet import mark as mark_of
from bot.picture.picture import Picture
from bot.picture.receipts import Done, Receipt, Scanned
from bot.render.message import Message
from bot.render.player import fire_panel, gunnery, odds, receipts, reports, rules, ships
from bot.render.player import help as guide
from bot.render.player.buttons import panel_controls, with_buttons
from bot.render.player.panels import Panel


class Asked(NamedTuple):
    """Which battle a command is for, and the turn of the button or form that was used."""

    battle: str | None
    turn: int | None = None
    control: str = "button"

    def picture(self, fleet: Fleet, ships: str | None = None) -> Picture:
        """That the side can give orders, and in the turn that it was looking at."""
        picture = fleet.picture(self.battle, ships)
        board = picture.board
        board.require_running()
        if self.turn not in (None, board.turn):
            raise Refusal(
                f"That {self.control} is from turn {self.turn}, and it is turn {board.turn}. Use the latest report."
            )
        board.require_orders()
        picture.require_not_conceded()
        return picture


def pictured(word: Callable[[Picture], Message], battle: str | None, ship: str | None, fleet: Fleet) -> Message:
    picture = fleet.picture(battle, ship)
    return with_buttons(word(picture), picture)


def for_orders(word: Callable[[Picture], Message | None], asked: Asked, fleet: Fleet) -> Message | None:
    return word(asked.picture(fleet))


def require_turn(asked: Asked, fleet: Fleet) -> None:
    asked.picture(fleet)


def panel(word: Panel, asked: Asked, ship: str | None, start: int, fleet: Fleet) -> Message:
    picture = fleet.picture(asked.battle, ship) if asked.turn is None else asked.picture(fleet, ship)
    return word(picture, None if picture.means_all(ship) else ship, start)


def ship_card(ship: str, fleet: Fleet) -> Message:
    found, picture = fleet.locate(ship)
    card = ships.card(fleet.side_name, found, picture)
    return replace(card, title=esc(fleet.side_name)) if fleet.war and picture is None else card


def repair_jobs(ship: str, picture: Picture) -> Message:
    picture.board.require_rolled()
    return gunnery.repairs(picture.several(ship))


def with_fix_button(refused: Message, battle: str | None, mark: str | None, fleet: Fleet) -> Message:
    """With no `mark`, the player has been told that the sheet is out of date, and may send it all the same."""
    picture = fleet.picture(battle)
    if picture.board.status == "running":
        refused.controls = replace(panel_controls(picture, offers=["mend"]), mark=mark or mark_of(picture))
    return refused


def help_for(campaign: Campaign, user_id: int, setup_step: str, fleet: Fleet) -> Message:
    if fleet.side:
        return guide.player(campaign, fleet, setup_step, is_referee=user_id in campaign.referees)
    return guide.runner(campaign, [picture.board for picture in fleet.pictures], setup_step)


def about_battle(
    word: Callable[[Board | None, Picture | None], Message], battle: str | None, ship: str | None, fleet: Fleet
) -> Message:
    if battle is None and not fleet.engagements():
        return word(fleet.picture_of(fleet.battles[-1].number).board if fleet.battles and not fleet.war else None, None)
    picture = fleet.picture(battle, ship)
    if not fleet.side:
        return word(picture.board, None)
    return with_buttons(word(picture.board, picture), picture, panel_controls)


def rules_on(topic: str | None, board: Board | None, _picture: Picture | None) -> Message:
    return rules.rules(board, topic)


def odds_of(
    ship: str | None,
    target: str | None,
    rules: RuleSet | None,
    values: dict[str, Any],
    board: Board | None,
    picture: Picture | None,
) -> Message:
    known = {}
    if ship is not None or target is not None:
        if picture is None:
            raise Refusal("`ship` and `target` need a side in a battle. Give `range` and `mass` instead.")
        known = earned(picture, ship, target)
    supposed = checked(Situation, known | {key: value for key, value in values.items() if value is not None})
    screens = values["screens"]
    if screens is None and picture and target is not None:
        screens = known_screens(picture.contact(target))
    assumed = odds.assumptions(picture, ship, target) if picture and target is not None else []
    if supposed.weapons is not None:
        shift = shift_at(picture, ship, target) if picture and target is not None else 0
        return odds.of_damage(listed(supposed.weapons, supposed.range, screens, shift), assumed)
    implied: RuleSet | None = "pool" if values["points"] or values["dice"] else None
    rule_set = rules or implied or (board.rules if board else "signature")
    shots = bearing(picture, ship, target, screens, values["range"]) if picture and ship and target else None
    return odds.odds(rule_set, board.settings if board else Settings(), supposed, shots, assumed)


def reply_with_plan(order: Order, receipt: Receipt) -> Message:
    """For an order from a menu: a move is followed by the plan of fire."""
    reply = receipts.reply(order, receipt)
    if isinstance(order, Move) and isinstance(receipt, Done):
        return fire_panel.with_plan(reply, receipt.picture)
    return reply


def reply_beside_reports(order: Order, receipt: Receipt) -> Message:
    """For a scan that is ordered where the side's reports arrive, so that its result is not shown twice."""
    reply = receipts.reply(order, receipt)
    return reports.beside_its_post(reply, receipt) if isinstance(receipt, Scanned) else reply
