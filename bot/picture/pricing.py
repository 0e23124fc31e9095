"""Where prices bind, and the check of the ships that a player brings there."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from bot.basics.errors import Illegal
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.ship import Ship
from bot.rules.shipbuilding.appraisal import Appraisal, appraise, hold_to_the_book

# Under `advisory` a ship is let in as it is, and its owner is told how it would fare where prices bind.
Strictness = Literal["unchecked", "advisory", "binding"]
Route = Literal["add", "change", "deploy", "scenario", "design"]


class Findings(NamedTuple):
    """What the check found in the ships that it let in."""

    appraisals: Sequence[Appraisal] = ()
    were_applied: bool = False  # the ships now have their prices and their caps


def strictness(campaign: Campaign, boards: Iterable[Board]) -> Strictness:
    """`boards` are those of the battles that the ships may be meant for."""
    if campaign.prices == "stated":
        return "unchecked"
    has_limit = campaign.budget is not None or any(board.points for board in boards)
    return "binding" if has_limit or not campaign.policy.has_referee else "advisory"


def binds_fleets_of(campaign: Campaign, board: Board) -> bool:
    """Whether any side of the battle chooses its own fleet by the price list."""
    is_chosen = any(board.admits(side.id) and side.id not in board.given for side in campaign.sides)
    return is_chosen and strictness(campaign, [board]) == "binding"


def check(ships: Sequence[Ship], how: Strictness, route: Route) -> Findings:
    """Where prices bind it refuses illegal ships and changes the others, so give it ships that are not stored yet."""
    if how == "unchecked":
        return Findings()
    found = [one for one in map(appraise, ships) if not one.is_in_order]
    if how == "advisory":
        return Findings(found)
    if illegal := [one for one in found if one.faults]:
        raise Illegal("illegal_designs", appraisals=illegal, route=route)
    for ship in ships:
        hold_to_the_book(ship)
    return Findings(found, were_applied=True)


def unchecked(campaign: Campaign, board: Board, ships: Iterable[Ship]) -> list[Ship]:
    """The players' ships that could not be deployed as they are, since prices began to bind after they were placed."""
    if strictness(campaign, [board]) != "binding":
        return []
    return [ship for ship in ships if ship.is_players_design and not appraise(ship).is_in_order]
