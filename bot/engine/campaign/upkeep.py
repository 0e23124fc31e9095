"""What follows by itself from an action: an agreed proposal, the computer's orders, the next turn, the end."""

from collections.abc import Iterator

from bot.engine.campaign import computers, consent
from bot.engine.campaign.boundary import reseat
from bot.engine.campaign.door import Step, apply, finish
from bot.engine.campaign.war.upkeep import wage
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import CloseTurn, FinishBattle, RevealBattle
from bot.model.battle import Battle
from bot.model.campaign import Caller, Side


def run(world: World, caller: Caller, action: Action) -> Iterator[Step]:
    """The action, and then each that follows from it. The next is carried out only when it is asked for."""
    yield apply(world, caller, action)
    if proposal := world.agreed:
        world.agreed = None
        yield apply(world, consent.caller_of(world, proposal), proposal.action, proposal)
    for number in _to_look_after(world):
        yield from _carry_on(world, number)
    yield from wage(world)
    world.caller = caller
    consent.review(world)
    yield finish(world)


def _to_look_after(world: World) -> list[int]:
    """The battles that have been loaded and, as the computer may have new ships to deploy, the drafts that it is in."""
    campaign = world.campaign
    deploying = [side.id for side in campaign.sides if side.computer and not campaign.policy.needs_consent]
    return [
        entry.number
        for entry in campaign.battles
        if entry.system is None
        and (entry.number in world.battles or (entry.status == "setup" and any(map(entry.admits, deploying))))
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
            yield from computers.play_side(world, battle, side.id, side.computer or "captain")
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
    return computers.is_to_order(battle, side.id)
