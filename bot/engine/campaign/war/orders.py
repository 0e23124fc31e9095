"""Takes a side's order to the war, and refuses what a campaign cannot do while it is at war."""

from bot.basics.errors import Illegal
from bot.computer.war import mark_of, plan
from bot.engine.campaign import orders as fleet_orders
from bot.engine.campaign.war import seats
from bot.engine.campaign.world import World
from bot.engine.war import orders
from bot.model.actions import Action, battles, campaigns, ships
from bot.model.campaign import BattleEntry, Seat
from bot.model.history import LogEntry
from bot.model.orders import Deploy, Order
from bot.model.war import actions
from bot.picture.war.news import WarReceipt


def is_for_the_war(world: World, action: Action) -> bool:
    """Whether the action changes the war, its ships, funds or sides' names other than through one of its battles."""
    is_of_ships = type(action) in fleet_orders.HANDLERS or type(action).__module__ == ships.__name__
    return isinstance(action, actions.WarAction) or (
        world.campaign.at_war and (is_of_ships or isinstance(action, campaigns.AddFunds | campaigns.RenameSide))
    )


def submit(world: World, seat: Seat, order: Action) -> object:
    """A plan is logged as its orders, so that a record replays whatever becomes of the computer."""
    war = world.war
    if isinstance(order, actions.HandOver):
        return _hand_over(world, seat)
    war.board.require_orders()
    seats.take_back(world, war, seat)
    if isinstance(order, actions.FollowPlan):
        return _follow(world, seat, order)
    entry = LogEntry(world.now, war.board.turn, order, seat, world.caller.user_id, world.campaign.meetings_played)
    if type(order) in orders.HANDLERS:
        receipt: object = orders.submit(seats.theatre_of(world), world.war_picture(seat), order)
    else:
        assert isinstance(order, Order)
        receipt = fleet_orders.submit(world, seat, order)
        # A side that sells every ship to start again must not have the computer buy for it as the last enemy is ready.
        if war.board.status == "buying" and seat.side in war.board.ready and not world.war_picture(seat).ships:
            war.board.ready.remove(seat.side)
    world.recorder.keep_entry(war.board.number, entry)
    return receipt


def _follow(world: World, seat: Seat, order: actions.FollowPlan) -> WarReceipt:
    steps = plan(world.war_picture(seat))
    if mark_of(steps) != order.mark:
        raise Illegal("plan_has_changed")
    for step in [*steps, *([actions.ReadyForWar()] if order.ready else [])]:
        submit(world, seat, step)
    return WarReceipt(world.war_picture(seat))


def _hand_over(world: World, seat: Seat) -> WarReceipt:
    if (entry := seats.commanded_by(world, seat)) is None:
        raise Illegal("nothing_to_hand_over")
    entry.commanders[seat.side] = [player for player in entry.commanders[seat.side] if player != seat.player]
    seats.reseat(world)
    return WarReceipt(world.war_picture(seat), battle=entry.name)


def check(world: World, action: Action, entry: BattleEntry | None) -> None:
    """It holds for people. The war itself plays its battles by the same actions."""
    campaign = world.campaign
    if isinstance(action, actions.WarAction) and not campaign.at_war:
        raise Illegal("war_is_over") if campaign.war else Illegal("no_war")
    if not campaign.at_war or not world.caller.user_id:
        return
    match action:
        case battles.BattleAction() if entry and entry.system and not isinstance(action, battles.Ruling):
            raise Illegal("not_for_a_meeting")
        case battles.CreateBattle() | Deploy() | ships.PlaceShip():
            raise Illegal("war_makes_the_battles")
        case ships.AddShip():
            raise Illegal("no_adding_in_a_war")
        case actions.OpenWar():
            raise Illegal("at_war_already")
        case campaigns.RemoveSide():
            raise Illegal("sides_are_at_war")
        case campaigns.AddSide(side=name) if not campaign.find_side(name):
            raise Illegal("sides_are_at_war")
        case campaigns.ChangeCampaign() if (action.budget, action.income, action.prices) != (None, None, None):
            raise Illegal("funds_are_at_war")
        case campaigns.JoinSide(side=name, player=person) if campaign.policy.needs_consent:
            others = (side for side in campaign.sides if side is not campaign.side(name))
            if any(person in (*side.players, *side.former_players) for side in others):
                raise Illegal("no_changing_sides_in_a_war", user_id=person)
        case campaigns.LeaveSide(player=person) if campaign.game:
            if [player for side in campaign.sides for player in side.players] == [person]:
                raise Illegal("last_person_in_a_war")
        case campaigns.SetComputer(level=level) if level not in (None, "captain"):
            raise Illegal("only_captain_in_a_war")
        case campaigns.ExportCampaign() if not campaign.policy.has_referee and campaign.people_sides < 2:
            raise Illegal("no_export_of_a_lone_war")
