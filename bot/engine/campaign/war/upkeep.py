"""What follows by itself in a war: its battles are fought and settled, its turn closes, and it ends."""

from collections.abc import Iterable, Iterator

from bot.computer.war import plan
from bot.engine.campaign import computers
from bot.engine.campaign.boundary import give, reseat
from bot.engine.campaign.door import Step, apply, finish
from bot.engine.campaign.war import clocks, seats, turns
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import CloseTurn, FinishBattle, OpenTurn
from bot.model.campaign import BattleEntry, Caller, Seat
from bot.model.war.actions import CloseWarTurn, FinishWar, SettleBattle
from bot.model.war.staff import WarNote


def wage(world: World) -> Iterator[Step]:
    campaign = world.campaign
    while campaign.at_war:
        war, board = world.war, world.war.board
        seats.reseat(world)
        clocks.keep_running(world)
        for entry in campaign.meetings if war.clocks.is_due else ():
            for side in list(entry.commanders):
                clocks.relieve(world, entry.number, side, "called")
        for entry in campaign.meetings:
            if war.clocks.is_reported or not entry.commanders:
                yield from _fight(world, entry)
        if not war.clocks.is_reported:
            turns.report(world)
            yield finish(world)
        elif board.out_of_time and not campaign.meetings:
            yield apply(world, Caller(), FinishWar())
        elif not campaign.meetings and (war.clocks.is_due or _is_everyone_ready(world)):
            yield from _close(world)
        else:
            return


def _is_everyone_ready(world: World) -> bool:
    """A war that only the computer plays does not run away by itself."""
    board = world.war.board
    return not board.not_ready and any(side not in board.computers for side in board.ready)


def _fight(world: World, entry: BattleEntry) -> Iterator[Step]:
    """Plays a battle until it waits for a commander, or to its end."""
    number, clock = entry.number, Caller(battle=entry.name)
    while entry.status != "ended":
        world.caller, battle = clock, world.battle(number)
        reseat(world, battle)
        board = battle.board
        if entry.status == "setup":
            opened = give(world, battle, OpenTurn())
            reseat(world, battle, anyway=bool(entry.commanders))  # A replay learns from the log who commands.
            yield finish(world, opened)
        elif board.decided:
            yield apply(world, clock, FinishBattle())
        elif side := next((side for side in board.computers if computers.is_to_order(battle, side)), None):
            yield from computers.play_side(world, battle, side, "captain")
        elif not board.not_ready:
            world.may_close.discard(number)
            yield apply(world, clock, CloseTurn() if board.ready else OpenTurn())
        else:
            clocks.watch(world.war, board, world.now)
            return
    yield apply(world, Caller(), SettleBattle(number=number))


def _close(world: World) -> Iterator[Step]:
    """The computer gives its orders last, so a player who comes back in time finds their side as they left it."""
    war, board = world.war, world.war.board
    for side in board.sides:
        needs_a_fleet = board.status == "buying" and not world.war_picture(Seat(side)).ships
        if side not in war.clocks.planned and (side in board.computers or needs_a_fleet):
            war.staffs[side].notes += [WarNote("bought")] if needs_a_fleet else []
            yield from give_orders(world, side, _planned(world, side))
    yield apply(world, Caller(), CloseWarTurn())


def _planned(world: World, side: str) -> Iterator[Action]:
    yield from plan(world.war_picture(Seat(side)))


def give_orders(world: World, side: str, orders: Iterable[Action]) -> Iterator[Step]:
    """A fault in the computer costs the side the rest of its turn's orders, and nothing more."""
    world.war.clocks.planned.append(side)
    try:
        for order in orders:
            yield apply(world, Caller(side=world.campaign.name_of(side)), order)
    except Exception as fault:
        yield finish(world)._replace(fault=fault)
