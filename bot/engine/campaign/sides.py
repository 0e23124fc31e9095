"""A campaign's sides, and who plays them."""

from typing import Literal

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, free_names
from bot.engine.campaign import absence
from bot.engine.campaign.boundary import reseat_all
from bot.engine.campaign.events import SideRemoved
from bot.engine.campaign.lookup import find_ship
from bot.engine.campaign.people import require_free_channel
from bot.engine.campaign.world import World
from bot.model.actions import campaigns as actions
from bot.model.campaign import Campaign, Seat, Side
from bot.model.events import Announcement, CaptainNamed, PeopleNotice, SideNotice
from bot.model.ship import Ship
from bot.model.war.events import WarNotice


def ensure_side(campaign: Campaign, name: str) -> Side:
    if side := campaign.find_side(name):
        return side
    if len(campaign.sides) >= limits.SIDES:
        raise Illegal("too_many_sides", name=name)
    taken = {fold(side.id) for side in campaign.sides}  # a side that has been renamed keeps its first name as its id
    id_ = next(free_names(name[: limits.SIDE_NAME - 3], taken)) if fold(name) in taken else name
    campaign.sides.append(Side(id_, name))
    return campaign.sides[-1]


def add(world: World, action: actions.AddSide) -> Side:
    existing, side = world.campaign.find_side(action.side), ensure_side(world.campaign, action.side)
    if action.channel_id is not None and action.channel_id != side.channel_id:
        require_free_channel(world, action.channel_id)
        side.channel_id = action.channel_id
    elif side.channel_id in action.lost_channels:
        side.channel_id = None
    elif existing and side.channel_id and action.channel_id is None:
        raise Illegal("side_exists", side=side.name)
    reseat_all(world)
    return side


def note_channels(world: World, action: actions.NoteChannels) -> None:
    for side, channel_id in action.created.items():
        world.campaign.side_by_id(side).channel_id = channel_id


def rename(world: World, action: actions.RenameSide) -> str:
    """Returns its old name."""
    side = world.campaign.side(action.side)
    if action.name == side.name or world.campaign.find_side(action.name) not in (None, side):
        raise Illegal("side_name_taken", name=action.name)
    old, side.name = side.name, action.name
    world.emit(Announcement(f"{old} is now called {side.name}."))
    reseat_all(world)
    return old


def remove(world: World, action: actions.RemoveSide) -> tuple[Side, list[Ship]]:
    """With all its ships, zones and objectives."""
    campaign, side = world.campaign, world.campaign.side(action.side)
    if fought := next((entry for entry in campaign.battles if side.id in entry.sides), None):
        can_undo = campaign.policy.has_referee and fought.status == "running"
        raise Illegal("side_has_fought", side=side.name, battle=fought.name, can_undo=can_undo)
    if any(war.turn and side.id in war.sides for war in campaign.wars):
        raise Illegal("side_has_been_at_war", side=side.name)
    for board in (battle.board for battle in world.unfinished):
        if board.entrants == [side.id]:
            raise Illegal("only_entrant", side=side.name, battle=board.name)
        if side.id in board.given:
            raise Illegal("side_is_in_a_draft", side=side.name, battle=board.name)
        theirs = {zone.name for zone in board.zones if zone.side == side.id}
        if needed := next((one.zone for one in board.objectives if one.side != side.id and one.zone in theirs), None):
            raise Illegal("zone_is_an_objective", zone=needed)
    ships = world.fleet(Seat(side.id)).ships
    reseat_all(world)  # a battle drops a side that it has been told of
    campaign.sides.remove(side)
    world.reserves.pop(side.id, None)
    world.captains.pop(side.id, None)
    world.emit(SideRemoved(side.id))
    world.emit(Announcement(f"{side.name} is no longer a side."))
    reseat_all(world)
    return side, ships


def join(world: World, action: actions.JoinSide) -> Side:
    campaign, user_id = world.campaign, action.player
    side, former = campaign.side(action.side), campaign.side_of(user_id)
    if former is side:
        return side
    if former:
        _unseat(world, former, user_id)
    if sum(len(other.players) for other in campaign.sides) >= limits.PLAYERS:
        raise Illegal("too_many_players")
    for absent in list(side.players) if absence.is_gone(world, side) else ():
        leave(world, actions.LeaveSide(player=absent))
    side.players.append(user_id)
    absence.note_presence(world, user_id)
    former_name = former.name if former else None
    world.emit(PeopleNotice("joined", campaign.name, user_id, side.name, former_name, user_id in campaign.referees))
    return side


def leave(world: World, action: actions.LeaveSide) -> Side:
    side = world.campaign.side_of(action.player)
    if side is None:
        raise Illegal("on_no_side", user_id=action.player)
    _unseat(world, side, action.player)
    world.emit(PeopleNotice("left", world.campaign.name, action.player, former_side=side.name))
    return side


def _unseat(world: World, side: Side, user_id: int) -> None:
    side.players.remove(user_id)
    if world.campaign.policy.needs_consent:
        side.former_players = [*(other for other in side.former_players if other != user_id), user_id]
    captains = world.captains.get(side.id, {})
    world.captains[side.id] = {ship: captain for ship, captain in captains.items() if captain != user_id}


def set_computer(world: World, action: actions.SetComputer) -> Side:
    campaign, side = world.campaign, world.campaign.side(action.side)
    if campaign.policy.is_one_battle and not side.players and action.level is None:
        raise Illegal("no_one_to_take_over", side=side.name)
    if campaign.at_war and action.level is None and side.id in world.war.board.absent:
        world.war.board.absent.remove(side.id)
        world.emit(WarNotice("back", world.war.board, side.id))
    if campaign.at_war and action.level is None and side.computer and side.id in world.war.board.ready:
        world.war.board.ready.remove(side.id)  # The turn would otherwise close before anyone had given its orders.
    if side.computer != action.level:
        side.computer = action.level
        kind: Literal["computer", "ex_computer"] = "computer" if action.level else "ex_computer"
        world.emit(PeopleNotice(kind, campaign.name, world.caller.user_id, side.name))
        reseat_all(world)
    return side


def name_captain(world: World, action: actions.NameCaptain) -> Ship:
    """With no referee, only for the caller's own side."""
    campaign, user_id = world.campaign, action.player
    if campaign.policy.has_referee:
        ship = find_ship(world, action.ship).ship
    else:
        ship, _ = world.fleet(campaign.seat_of(world.caller)).locate(action.ship)
    captains, side = world.captains.setdefault(ship.side, {}), campaign.side_by_id(ship.side)
    if user_id is None:
        captains.pop(ship.id, None)
    elif user_id in side.players:
        captains[ship.id] = user_id
    else:
        raise Illegal("captain_not_on_side", user_id=user_id, side=side.name)
    world.emit(SideNotice(ship.side, [CaptainNamed(ship, user_id)]))
    return ship
