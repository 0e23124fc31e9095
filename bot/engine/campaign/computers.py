"""Has the computer give one side's orders in a battle."""

from collections.abc import Iterator

from bot.computer import orders_for
from bot.engine.campaign.door import Step, apply, finish
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import Caller, Seat
from bot.model.values import Level


def is_to_order(battle: Battle, side: str) -> bool:
    """Whether the computer plays the side in a running battle, and has yet to give this turn's orders."""
    board, force = battle.board, battle.forces.get(side)
    playing = side in board.computers and side not in board.out and not board.closed
    return playing and force is not None and force.notes.get("ordered") != board.turn


def play_side(world: World, battle: Battle, side: str, level: Level) -> Iterator[Step]:
    """A fault in the computer costs the side the rest of its turn's orders, and nothing more."""
    caller = world.caller = Caller(side=world.campaign.name_of(side), battle=battle.board.name)
    battle.force(side).notes["ordered"] = battle.board.turn
    try:
        fleet = world.fleet(Seat(side))
        for order in orders_for(fleet, fleet.picture(caller.battle), level):
            yield apply(world, caller, order)
    except Exception as fault:
        yield finish(world)._replace(fault=fault)
