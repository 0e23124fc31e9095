"""What a referee, or whoever sets up battles, can look at. Each changes nothing, and takes the world last."""

from collections import Counter

from bot.basics.names import fold
from bot.engine.battle.referee.explain import explain
from bot.engine.battle.referee.lookup import ship_in
from bot.engine.battle.referee.turns import preview as next_opening
from bot.engine.battle.table import picture_of
from bot.engine.campaign.lookup import battle_to_change, every_ship, find_battle, find_ship, running_battle
from bot.engine.campaign.world import World
from bot.formats.rolls import write_batch
from bot.model.board import Board
from bot.model.campaign import Seat
from bot.render.message import Message, Reply, lines
from bot.render.player import contacts, scenes
from bot.render.player.suggestions import Offers
from bot.render.referee import digests, replies, ships, truth


def table(side: str | None, centre: str | None, radius: float | None, world: World) -> Message:
    seat = None if side is None else world.campaign.side(side).id
    battle = world.battle(find_battle(world, side=seat).number)
    message = truth.view(battle) if seat is None else contacts.overview(picture_of(battle, seat))
    scene = message.scene or scenes.side_scene(picture_of(battle, seat or ""))
    message.scene = scenes.frame(scene, ship_in(battle, centre) if centre else None, radius)
    return message


def explanation(ship: str, target: str, world: World) -> Message:
    return truth.explanation(explain(*find_ship(world, ship), target), world.campaign.name_of)


def preview(world: World) -> Reply:
    digest = next_opening(running_battle(world), world.now)
    digest.batches = [write_batch(digest.battle.board, digest.rolls)]
    messages = digests.digest(digest, "preview")
    lead = "A preview, with the orders now filed. Nothing has changed, and no one is told."
    messages[0].text = lines(lead, messages[0].text)
    return messages


def ship_or_all(ship: str | None, world: World) -> Message:
    if ship is None:
        return ships.all_fleets([world.fleet(Seat(side.id)) for side in world.campaign.sides], world.campaign.budget)
    return ships.card(find_ship(world, ship), world.campaign)


def ship_names(world: World) -> Offers:
    found = every_ship(world)
    uses = Counter(fold(ship.name) for ship in found)
    full = [(ship, f"{world.campaign.name_of(ship.side)}/{ship.name}") for ship in found]
    return {(name if uses[fold(ship.name)] > 1 else ship.name): name for ship, name in full}


def owned_ships(world: World) -> set[tuple[str, str]]:
    """Each as the folded names of its side and of itself."""
    return {(fold(world.campaign.name_of(ship.side)), fold(ship.name)) for ship in every_ship(world)}


def open_board(world: World) -> Board:
    board = world.battle(battle_to_change(world).number).board
    board.require_not_over()
    return board


def running_board(world: World) -> Board:
    return running_battle(world).board


def setup_step(world: World) -> str:
    unfinished = [entry for entry in world.campaign.battles if entry.status != "ended"]
    is_playing = unfinished and all(entry.status == "running" for entry in unfinished)
    return "" if is_playing else replies.next_step(world)


def is_owned(owned: set[tuple[str, str]], side: str, ship: str) -> bool:
    return (fold(side), fold(ship)) in owned
