"""Finds the battle or the ship that an action names, loading no battle but the one that is meant."""

from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.engine.battle.referee.lookup import only
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Status
from bot.model.campaign import BattleEntry
from bot.model.ship import Ship


class Located(NamedTuple):
    ship: Ship
    battle: Battle | None  # None in the reserve


class Listed(NamedTuple):
    id: str
    side: str
    name: str
    battle: int | None


def every_ship(world: World) -> list[Listed]:
    deployed = [
        Listed(id_, side.id, name, entry.number)
        for entry in world.campaign.battles
        for side in world.campaign.sides
        for id_, name in (world.objects_in(side.id, entry.number).items() if entry.status != "ended" else ())
    ]
    waiting = (ship for reserve in world.reserves.values() for ship in reserve.ships)
    return deployed + [Listed(ship.id, ship.side, ship.name, None) for ship in waiting]


def locate(world: World, one: Listed) -> Located:
    battle = None if one.battle is None else world.battle(one.battle)
    ships = battle.ships if battle else world.reserve(one.side).ships
    return Located(next(ship for ship in ships if ship.id == one.id), battle)


def find_ship(world: World, typed: str) -> Located:
    return locate(world, only(every_ship(world), typed, world.campaign.name_of, in_battle=False))


def battle_with(world: World, ship: Ship) -> Battle | None:
    unfinished = (entry.number for entry in world.campaign.battles if entry.status != "ended")
    return next((world.battle(number) for number in unfinished if ship.id in world.objects_in(ship.side, number)), None)


def find_battle(world: World, preferred: Status = "running", side: str | None = None) -> BattleEntry:
    """The battle that the caller names, or else the only one of the preferred status, or of the next that any has."""
    campaign, caller = world.campaign, world.caller
    known = campaign.battles_for(caller.user_id)
    if caller.battle is not None:
        if entry := campaign.find_battle(caller.battle, caller.user_id):
            return entry
        if campaign.means_war(caller):
            raise Illegal("not_for_a_meeting")
        raise Illegal("no_such_battle", typed=caller.battle, names=[entry.name for entry in known])
    own = campaign.side_in(caller.channel_id) if campaign.policy.has_referee else campaign.side_of(caller.user_id)
    side = side or (own.id if own else None)
    for status in (preferred, "running", "setup", "ended"):
        entries = [entry for entry in known if entry.status == status]
        entries = [entry for entry in entries if side and _is_in(world, side, entry)] or entries
        if len(entries) > 1 and status != "ended":
            raise Illegal("which_battle", names=[entry.name for entry in entries])
        if entries:
            return entries[-1]
    if campaign.at_war or campaign.policy.kind == "war":
        raise Illegal("not_for_a_meeting")
    raise Illegal("no_battle_yet", may_add_sides=not campaign.policy.needs_consent or not campaign.sides)


def battle_to_change(world: World) -> BattleEntry:
    """The draft is meant, unless another side made it while the caller's is fighting, as anyone can make a draft."""
    entry, own = find_battle(world, "setup"), world.campaign.side_of(world.caller.user_id)
    if own and world.campaign.policy.needs_consent and world.caller.battle is None and entry.status == "setup":
        fought = [one.name for one in world.campaign.battles if one.status == "running" and own.id in one.sides]
        if fought and entry.drafted_by != own.id:
            raise Illegal("which_battle", names=[*fought, entry.name])
    return entry


def _is_in(world: World, side: str, entry: BattleEntry) -> bool:
    return side in (*entry.sides, *entry.entrants) or bool(world.objects_in(side, entry.number))


def open_battle(world: World, preferred: Status = "running") -> Battle:
    battle = world.battle(find_battle(world, preferred).number)
    battle.board.require_not_over()
    return battle


def running_battle(world: World) -> Battle:
    battle = world.battle(find_battle(world).number)
    battle.board.require_running()
    return battle
