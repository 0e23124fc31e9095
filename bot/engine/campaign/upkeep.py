"""What follows by itself after any change to a campaign."""

from bot.engine.campaign import battles
from bot.engine.campaign.computers import play_sides
from bot.engine.campaign.unrefereed import restart_patience
from bot.engine.campaign.world import World


def carry_on(world: World) -> list[Exception]:
    """Returns the computer's faults, for the log."""
    for battle in world.unfinished:
        board = battle.board
        board.refereed = world.campaign.refereed
        restart_patience(world, board, [side for side in board.computers if not world.campaign.side(side).computer])
    _end_decided(world)
    faults = play_sides(world)
    _end_decided(world)
    return faults


def _end_decided(world: World) -> None:
    """With no referee, a battle ends itself once it is decided, or only the computer is left to play it."""
    for battle in world.unfinished:
        board = battle.board
        people = {side.name for side in world.campaign.sides if side.players and side.name in board.sides}
        if not board.refereed and (board.decided or (people and people <= set(board.out))):
            battles.end(world, board.name)
