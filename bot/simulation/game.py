"""One battle, with the computer on every side."""

from collections.abc import Mapping
from copy import deepcopy
from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.engine.battle.turn import open_turns
from bot.engine.battle.verdict import outcome
from bot.engine.campaign import battles
from bot.engine.campaign.computers import play_sides
from bot.engine.campaign.unrefereed import LAST_TURN
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Outcome
from bot.model.campaign import Campaign, Level
from bot.model.scenario import Scenario


class Played(NamedTuple):
    outcome: Outcome
    turns: int
    first_contact: int | None  # the turn on which any side first detected a real enemy
    losses: dict[str, int]  # ships destroyed or withdrawn, by side
    refused: int  # orders


def start(scenario: Scenario, levels: Mapping[str, Level]) -> tuple[World, Battle]:
    """Sides that `levels` leaves out are captains."""
    world = World(Campaign("Simulation", 0, 0, referees=[0]), emit=lambda _event: None)
    battle, _ = battles.create(world, "Simulation", None, deepcopy(scenario))
    settings = battle.board.settings
    settings.last_turn = settings.last_turn or LAST_TURN
    for side in world.campaign.sides:
        side.computer = levels.get(side.name, "captain")
    for fault in play_sides(world):
        raise fault
    battles.start(world, None)
    return world, battle


def play(scenario: Scenario, levels: Mapping[str, Level]) -> Played:
    world, battle = start(scenario, levels)
    board, first_contact, refused = battle.board, None, 0
    while not board.decided:
        for fault in play_sides(world):
            if not isinstance(fault, Illegal):
                raise fault
            refused += 1
        first_contact = first_contact or (board.turn if _is_in_contact(battle) else None)
        open_turns(world, battle)
    lost = [*(ship for ship in battle.ships if ship.destroyed), *battle.withdrawn.values()]
    losses = {side: sum(ship.side == side and ship.kind == "ship" for ship in lost) for side in board.sides}
    return Played(outcome(battle), board.turn - 1, first_contact, losses, refused)


def _is_in_contact(battle: Battle) -> bool:
    return any(
        seen.result != "blip" and not tracks.false_contact_of(id_)
        for tracks in battle.tracks.values()
        for id_, seen in tracks.detections.items()
    )
