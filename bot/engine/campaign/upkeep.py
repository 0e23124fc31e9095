"""What follows by itself from an action: an agreed proposal, the computer's orders, the next turn, the end."""

from collections.abc import Iterator

from bot.computer import orders_for
from bot.engine.campaign import consent
from bot.engine.campaign.boundary import reseat
from bot.engine.campaign.door import Step, apply, finish
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import CloseTurn, FinishBattle, RevealBattle
from bot.model.battle import Battle
from bot.model.campaign import Caller, Seat, Side


def run(world: World, caller: Caller, action: Action) -> Iterator[Step]:
    """The action, and then each that follows from it. The next is carried out only when it is asked for."""
    yield apply(world, caller, action)
    if proposal := world.agreed:
        world.agreed = None
        yield apply(world, consent.caller_of(world, proposal), proposal.action, proposal)
    for number in _to_look_after(world):
        yield from _carry_on(world, number)
    world.caller = caller
    consent.review(world)
    yield finish(world)


def _to_look_after(world: World) -> list[int]:
    """The battles that have been loaded and, as the computer may have new ships to deploy, the drafts that it is in."""
    campaign = world.campaign
    computers = [side.id for side in campaign.sides if side.computer and not campaign.policy.needs_consent]
    return [
        entry.number
        for entry in campaign.battles
        if entry.number in world.battles or (entry.status == "setup" and any(map(entry.admits, computers)))
    ]


def _carry_on(world: World, number: int) -> Iterator[Step]:
    entry, policy = world.campaign.entry(number), world.campaign.policy
    clock = Caller(battle=entry.name)
    prepared = set[str]()
    while entry.status != "ended":
        world.caller, battle = clock, world.battle(number)
        reseat(world, battle)
        sides = (side for side in world.campaign.sides if side.id not in prepared)
        if _is_finished(world, battle):
            yield apply(world, clock, FinishBattle())
        elif side := next((side for side in sides if _is_due(battle, side)), None):
            prepared |= {side.id} if entry.status == "setup" else set()
            yield from _play_side(world, battle, side)
        elif number in world.may_close:
            world.may_close.remove(number)
            yield apply(world, clock, CloseTurn())
        else:
            return
    if policy.is_one_battle and entry.outcome and not entry.revealed:
        yield apply(world, clock, RevealBattle())


def _is_finished(world: World, battle: Battle) -> bool:
    """With no referee, a battle ends itself once it is decided, or only the computer is left to play it."""
    board = battle.board
    people = {side.id for side in world.campaign.sides if side.has_been_played and side.id in board.sides}
    return board.policy.ends_battles and (board.decided or bool(people and people <= set(board.out)))


def _is_due(battle: Battle, side: Side) -> bool:
    board, force = battle.board, battle.forces.get(side.id)
    if not side.computer:
        return False
    if board.status == "setup":
        has_a_place = force is not None or any(zone.side == side.id for zone in board.zones)
        return has_a_place and not board.policy.needs_consent
    playing = side.id in board.computers and side.id not in board.out and not board.closed
    return playing and force is not None and force.notes.get("ordered") != board.turn


def _play_side(world: World, battle: Battle, side: Side) -> Iterator[Step]:
    """A fault in the computer costs the side the rest of its turn's orders, and nothing more."""
    assert side.computer is not None
    caller = world.caller = Caller(side=side.name, battle=battle.board.name)
    battle.force(side.id).notes["ordered"] = battle.board.turn
    try:
        fleet = world.fleet(Seat(side.id))
        for order in orders_for(fleet, fleet.picture(caller.battle), side.computer):
            yield apply(world, caller, order)
    except Exception as fault:
        yield finish(world)._replace(fault=fault)
