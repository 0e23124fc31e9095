"""What follows by itself after any change to a campaign."""

from bot.engine.computers import play_sides
from bot.engine.referee import battles
from bot.engine.world import World


def carry_on(world: World) -> list[Exception]:
    """With no referee, a decided battle ends itself. Returns the computer's faults, for the log."""
    for battle in world.unfinished:
        battle.board.refereed = bool(world.campaign.referees)
    _end_decided(world)
    faults = play_sides(world)
    _end_decided(world)
    return faults


def _end_decided(world: World) -> None:
    for battle in world.unfinished:
        if battle.board.decided and not battle.board.refereed:
            battles.end(world, battle.board.name)
