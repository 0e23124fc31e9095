"""The end of a war, and the return of what its campaign had set aside."""

from bot.basics.names import fold
from bot.engine.campaign import reserves
from bot.engine.campaign.boundary import give
from bot.engine.campaign.events import WarEnded
from bot.engine.campaign.war import seats, turns
from bot.engine.campaign.world import World
from bot.engine.war import phases
from bot.model.actions.battles import FinishBattle
from bot.model.war.actions import EndWar, FinishWar, SettleBattle
from bot.model.war.board import WarBoard
from bot.picture.deployment import worth


def finish(world: World, _action: FinishWar) -> WarBoard:
    phases.finish(seats.theatre_of(world))
    return _end(world)


def end_early(world: World, _action: EndWar) -> WarBoard:
    """No one wins. A battle that is running ends as it stands."""
    world.war.clocks.is_reported = False
    for entry in world.campaign.meetings:
        give(world, world.battle(entry.number), FinishBattle())
        turns.settle(world, SettleBattle(number=entry.number))
    world.war.board.decided_by = "agreement"
    return _end(world)


def _end(world: World) -> WarBoard:
    war, board = world.war, world.war.board
    board.status, board.deadline, board.ready = "ended", None, []
    seats.list_war(world)
    for side in world.campaign.sides:
        side.aboard, side.was_aboard = {}, {}
    yards = [ship for picture in seats.theatre_of(world).pictures() for ship in picture.in_the_yard]
    # A ship that has been on the map is in the yard only because a referee has revived it or changed its side.
    for ship in (ship for ship in yards if not ship.last_battle):
        reserves.strike_off(world, ship)
    for staff in war.staffs.values():
        staff.repairs = {}
    turns.keep(world)
    if world.campaign.game is None:
        _give_back(world)
    world.emit(WarEnded(war))
    return board


def _give_back(world: World) -> None:
    """The war's ships stay in the reserve. One that has the name of a ship that was set aside is numbered."""
    campaign, aside = world.campaign, world.war.aside
    campaign.budget, campaign.income = aside.budget, aside.income
    for side, kept in aside.sides.items():
        reserve, old_names = world.reserve(side), {fold(ship.name) for ship in kept.ships}
        taken = old_names | {fold(ship.name) for ship in reserve.ships}
        for ship in (ship for ship in reserve.ships if fold(ship.name) in old_names):
            ship.name = reserves.renumbered(ship.name, taken)
        for ship in reserve.ships if not world.war.board.turn else ():
            ship.last_battle = kept.last_battles.get(ship.id, 0)
        # The war buys the ships that a side brings, or a side would gain by selling its own just before the start.
        refund = kept.brought if campaign.budget and world.war.board.turn else 0
        if campaign.policy.needs_consent:  # A war makes ships out of nothing, which a newcomer must be told.
            gained = worth(ship for ship in reserve.ships if not ship.destroyed) + refund - kept.brought
            campaign.side_by_id(side).gifts += max(0, gained)
        reserve.ships, reserve.balance, reserve.paid = [*kept.ships, *reserve.ships], kept.balance + refund, kept.paid
    aside.sides = {}
