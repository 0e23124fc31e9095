"""Has the computer give its sides' orders."""

from bot.computer import orders_for
from bot.engine.battle.orders import submit
from bot.engine.battle.turn import close_if_ready
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.campaign import Level, Seat


def play_sides(world: World) -> list[Exception]:
    """For after any change to a campaign. A fault costs a side the rest of its turn's orders, and is returned."""
    levels = {side.name: side.computer for side in world.campaign.sides if side.computer}
    faults: list[Exception] = []
    for battle in world.unfinished:
        board = battle.board
        awaited, board.computers = board.not_ready, [side for side in board.sides if side in levels]
        faults += _play_turn(world, battle, levels)
        if awaited and not board.not_ready:
            close_if_ready(world, battle)
            faults += _play_turn(world, battle, levels)
    return faults


def _play_turn(world: World, battle: Battle, levels: dict[str, Level]) -> list[Exception]:
    faults = []
    for side in (side for side in levels if _is_due(battle, side)):
        battle.force(side).notes["ordered"] = battle.board.turn
        seat = Seat(side, battle=battle.board.name)
        try:
            fleet = world.fleet(seat)
            for order in orders_for(fleet, fleet.picture(seat.battle), levels[side]):
                submit(world, seat, order)
        except Exception as fault:
            faults.append(fault)
    return faults


def _is_due(battle: Battle, side: str) -> bool:
    board = battle.board
    if board.status == "setup":
        return side in battle.forces or any(zone.side == side for zone in board.zones)
    playing = side in board.computers and side not in board.out and not board.closed
    return playing and battle.forces[side].notes.get("ordered") != board.turn
