"""The notice of a war that anyone on a server may join."""

from bot.basics.errors import Illegal
from bot.engine.campaign.events import Deleted
from bot.engine.campaign.war import starting
from bot.engine.campaign.world import World
from bot.model.campaign import Game, Side
from bot.model.policy import CHALLENGE_DAYS, DAY
from bot.model.war import actions
from bot.model.war.events import LobbyNotice
from bot.model.war.header import WarEntry
from bot.rules import dice
from bot.rules.war.numbers import SIDE_NAMES

MOST_RETURNS = 2  # Each joining is posted, so a person cannot go on coming and going.


def post(world: World, action: actions.PostWar) -> WarEntry:
    entry = starting.create(world, action.terms, action.file)
    _seat(world, entry)
    world.emit(LobbyNotice("posted", entry, world.caller.user_id, action.file))
    return entry


def _open_lobby(world: World) -> tuple[WarEntry, Game]:
    entry, game = world.campaign.require_war(), world.campaign.game
    if entry.status != "lobby" or game is None:
        raise Illegal("war_has_started")
    if world.now >= game.played_at + CHALLENGE_DAYS * DAY:
        raise Illegal("notice_has_lapsed")
    return entry, game


def _seat(world: World, entry: WarEntry) -> None:
    entry.joined.append(world.caller.user_id)
    world.campaign.chosen_at[world.caller.user_id] = world.caller.command_id


def join(world: World, _action: actions.JoinWar) -> WarEntry:
    (entry, _), user_id = _open_lobby(world), world.caller.user_id
    if user_id in entry.joined:
        raise Illegal("joined_already")
    if len(entry.joined) >= entry.terms.sides:
        raise Illegal("war_is_full", sides=entry.terms.sides)
    if entry.left.count(user_id) > MOST_RETURNS:
        raise Illegal("left_too_often")
    _seat(world, entry)
    world.emit(LobbyNotice("joined", entry, user_id, world.war.file))
    return entry


def leave(world: World, _action: actions.LeaveWar) -> WarEntry:
    """The notice goes with its opener."""
    (entry, game), user_id = _open_lobby(world), world.caller.user_id
    if user_id not in entry.joined:
        raise Illegal("not_joined")
    entry.joined.remove(user_id)
    entry.left.append(user_id)
    del world.campaign.chosen_at[user_id]
    is_opener = user_id == game.founder
    world.emit(Deleted(user_id, "taken back") if is_opener else LobbyNotice("left", entry, user_id, world.war.file))
    return entry


def start(world: World, action: actions.StartWar) -> WarEntry:
    """Seats are drawn by lot, and the computer takes those that are left."""
    (entry, game), campaign, file = _open_lobby(world), world.campaign, world.war.file
    if world.caller.user_id != game.founder:
        raise Illegal("not_the_opener", user_id=game.founder)
    seed = dice.fresh_seed()
    campaign.sides = [Side(name, name, computer="captain") for name in (file.sides if file else SIDE_NAMES)]
    del campaign.sides[entry.terms.sides :]
    for person, side in zip(entry.joined, starting.by_lot(campaign.sides, seed), strict=False):
        side.players, side.computer, side.seen_at = [person], None, world.uptime
    game.played_at, campaign.chosen_at[game.founder] = world.now, world.caller.command_id
    newcomers = [side.id for side in campaign.sides if set(side.players) - set(action.veterans)]
    starting.begin(world, seed, {side.id: side.id for side in campaign.sides}, newcomers)
    return entry
