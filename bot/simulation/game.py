"""One battle, with the computer on every side."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.computer import orders_in_battle
from bot.engine.battle.play import play as play_on
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.verdict import outcome
from bot.engine.campaign.door import Step, apply
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import ChangeBattle, CreateBattle, OpenTurn, StartBattle
from bot.model.actions.campaigns import SetComputer
from bot.model.battle import Battle
from bot.model.board import Outcome
from bot.model.campaign import Caller, Campaign, Seat
from bot.model.policy import CLUB
from bot.model.scenario import Scenario
from bot.model.values import Level


class Played(NamedTuple):
    outcome: Outcome
    turns: int
    first_contact: int | None  # the turn on which any side first detected a real enemy
    losses: dict[str, int]  # ships destroyed or withdrawn, by side
    refused: int  # orders


def set_up(scenario: Scenario, levels: Mapping[str, Level]) -> tuple[World, Battle]:
    """Sides that `levels` leaves out are captains."""
    world = World(Campaign("Simulation", 0, 0, referees=[]))
    _carry_out(world, CreateBattle(name="Simulation", scenario=deepcopy(scenario)))
    [battle] = world.unfinished
    _carry_out(world, ChangeBattle(settings={"last_turn": battle.board.settings.last_turn or CLUB.last_turn}))
    for side in world.campaign.sides:
        _carry_out(world, SetComputer(side=side.name, level=levels.get(side.name, "captain")))
    return world, battle


def start(scenario: Scenario, levels: Mapping[str, Level]) -> tuple[World, Battle]:
    world, battle = set_up(scenario, levels)
    _carry_out(world, StartBattle())
    return world, battle


def _carry_out(world: World, action: Action) -> None:
    refusals(run(world, Caller(), action))


def refusals(steps: Iterable[Step]) -> int:
    """Takes the steps, and counts the computer's orders that are refused. Any other fault is raised."""
    faults = [step.fault for step in steps if step.fault]
    if crash := next((fault for fault in faults if not isinstance(fault, Illegal)), None):
        raise crash
    return len(faults)


def play(scenario: Scenario, levels: Mapping[str, Level]) -> Played:
    return play_out(*set_up(scenario, levels), levels)


def play_out(world: World, battle: Battle, levels: Mapping[str, Level]) -> Played:
    """Starts a battle that has been set up, and plays it to its end."""
    apply(world, Caller(), StartBattle())
    board, first_contact, refused = battle.board, None, 0
    while not board.decided:
        table = Table(battle)
        refused += _give_orders(table, levels)
        first_contact = first_contact or (board.turn if _is_in_contact(battle) else None)
        play_on(table, Seat(), OpenTurn())
    lost = [*(ship for ship in battle.ships if ship.destroyed), *battle.withdrawn.values()]
    losses = {side: sum(ship.side == side and ship.kind == "ship" for ship in lost) for side in board.sides}
    return Played(outcome(battle), board.turn - 1, first_contact, losses, refused)


def _give_orders(table: Table, levels: Mapping[str, Level]) -> int:
    """Gives every side's orders for the turn. Once a battle has started, its campaign has nothing to add to them.

    Returns how many were refused. As in a campaign, a refusal costs the side the rest of its turn's orders.
    """
    board, refused = table.battle.board, 0
    for side in (side for side in board.sides if side not in board.out and not board.decided):
        seat, level = Seat(side), levels.get(board.name_of(side), "captain")
        try:
            for order in orders_in_battle(picture_of(table.battle, side), level):
                play_on(table, seat, order)
        except Illegal:
            refused += 1
    return refused


def _is_in_contact(battle: Battle) -> bool:
    return any(
        seen.result != "blip" and not tracks.false_contact_of(id_)
        for tracks in battle.tracks.values()
        for id_, seen in tracks.detections.items()
    )
