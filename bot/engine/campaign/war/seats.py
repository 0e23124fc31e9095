"""Who plays each side of a war, and who commands in its battles."""

from functools import partial

from bot.engine.campaign.world import World
from bot.engine.war.theatre import Theatre
from bot.model.campaign import BattleEntry, Seat
from bot.model.war.events import WarNotice
from bot.model.war.truth import War
from bot.picture.war.picture import WarPicture


def theatre_of(world: World) -> Theatre:
    return Theatre(world.war, world.reserve, partial(_picture, world))


def _picture(world: World, side: str) -> WarPicture:
    return world.war_picture(Seat(side))


def list_war(world: World) -> None:
    """Brings the war's entry in the campaign up to date."""
    entry, board = world.campaign.require_war(), world.war.board
    entry.status, entry.turn, entry.winners = board.status, board.turn, list(board.winners)
    entry.sides = list(board.sides)


def reseat(world: World) -> None:
    """Tells the war of any change to the sides' names, to who plays them, or to how the campaign is run."""
    campaign, board = world.campaign, world.war.board
    board.names, board.has_referee = {side.id: side.name for side in campaign.sides}, campaign.policy.has_referee
    board.name = campaign.name
    board.computers = [s.id for s in campaign.sides if s.computer or not s.players or s.id in board.absent]
    for side in campaign.sides:
        side.aboard = {player: force for player, force in side.aboard.items() if player in side.players}
    for entry in campaign.meetings:
        staying = {side: _playing(world, side, players) for side, players in entry.commanders.items()}
        entry.commanders = {side: players for side, players in staying.items() if players}


def _playing(world: World, side: str, players: list[int]) -> list[int]:
    is_computer = side in world.war.board.computers
    return [] if is_computer else [one for one in players if one in world.campaign.side_by_id(side).players]


def commanders_in(world: World, system: str, sides: list[str]) -> dict[str, list[int]]:
    """The players who are aboard a force in that system, by side."""
    found = {}
    for side in sides:
        there = [force.name for force in world.war.staffs[side].forces if force.system == system]
        aboard = [player for player, force in world.campaign.side_by_id(side).aboard.items() if force in there]
        found[side] = _playing(world, side, aboard)
    return {side: players for side, players in found.items() if players}


def commanded_by(world: World, seat: Seat) -> BattleEntry | None:
    return next((one for one in world.campaign.meetings if seat.player in one.commanders.get(seat.side, ())), None)


def take_back(world: World, war: War, seat: Seat) -> None:
    """A side that the computer took over for its absence is its players' again with their first order."""
    if seat.player and seat.side in war.board.absent:
        war.board.absent.remove(seat.side)
        reseat(world)
        world.emit(WarNotice("back", war.board, seat.side))
