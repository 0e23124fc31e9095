"""A war's turn: its close, the battles that follow, and the reports."""

from itertools import chain, count

from bot.basics.names import fold
from bot.engine.battle.meeting import lay_out
from bot.engine.campaign.boundary import list_battle
from bot.engine.campaign.events import WarDigest
from bot.engine.campaign.war import clocks, seats
from bot.engine.campaign.world import World
from bot.engine.war import meetings, phases
from bot.engine.war.meetings import Encounter
from bot.model.board import Board
from bot.model.campaign import BattleEntry
from bot.model.war.actions import CloseWarTurn, SettleBattle
from bot.model.war.events import WarNotice
from bot.model.war.header import FIRST_MEETING_NUMBER
from bot.model.war.staff import WarNote
from bot.model.war.truth import WarState
from bot.picture import pricing
from bot.picture.war import lessons
from bot.picture.war.news import BattleOver, WarReport

_ORDINALS = "", "Second ", "Third ", "Fourth ", "Fifth ", "Sixth ", "Seventh ", "Eighth ", "Ninth "


def keep(world: World) -> None:
    world.index_ships()
    world.recorder.keep_war(WarState(world.war, world.reserves))


def close(world: World, _action: CloseWarTurn) -> None:
    """The reports wait until the computer has fought the battles that no one commands."""
    war, theatre = world.war, seats.theatre_of(world)
    keep(world)
    held = war.held
    for side in world.campaign.sides:
        side.was_aboard = dict(side.aboard)
    phases.close_turn(theatre)
    for encounter in list(meetings.encounters(theatre, held)):
        _lay_out(world, encounter)
    seats.list_war(world)
    clocks.start_turn(world)
    commanders = (players for entry in world.campaign.meetings for players in entry.commanders.values())
    world.campaign.require_war().commanders = [player for players in commanders for player in players]
    war.clocks.is_reported = False


def _name_for(world: World, system: str) -> str:
    """It depends only on what is public, so it may repeat the name of an old private battle."""
    public = (entry for entry in world.campaign.battles if not entry.private)
    taken = {fold(one.name) for one in world.war.meetings} | {fold(one.name) for one in public}
    numbered = (f"Battle {number} of {system}" for number in count(len(_ORDINALS) + 1))
    names = chain((f"{ordinal}Battle of {system}" for ordinal in _ORDINALS), numbered)
    return next(name for name in names if fold(name) not in taken)


def _lay_out(world: World, encounter: Encounter) -> None:
    campaign, war, system = world.campaign, world.war, encounter.system
    number, name = FIRST_MEETING_NUMBER + campaign.meetings_made, _name_for(world, system)
    sides = [side for side in war.board.sides if side in encounter.refuges]
    commanders = seats.commanders_in(world, system, sides)
    board = Board(number, name, war.board.terms.rules, kind="war", private=True, entrants=sides, system=system)
    board.names, board.computers = dict(war.board.names), [side for side in sides if side not in commanders]
    meetings.begin(war, encounter, number, name)
    for party in encounter.parties:
        going, reserve = {ship.id for group in party.groups for ship in group.ships}, world.reserve(party.side)
        reserve.ships = [ship for ship in reserve.ships if ship.id not in going]
    world.battles[number] = lay_out(board, encounter.seed, encounter.parties, nebula=war.board.systems[system].nebula)
    if board.rules == "pool":
        board.settings.capped_nets = pricing.binds_fleets_of(campaign, board)
    campaign.meetings_made += 1
    campaign.battles.append(BattleEntry(number, name, "setup", system=system, commanders=commanders))
    list_battle(world, board)


def settle(world: World, action: SettleBattle) -> None:
    """The battle leaves the campaign's list. From now on only the war knows of it."""
    war, theatre, battle = world.war, seats.theatre_of(world), world.battle(action.number)
    world.campaign.battles.remove(world.campaign.entry(action.number))
    meetings.settle(theatre, battle)
    war.clocks.watches.pop(action.number, None)
    for side in battle.board.entrants if war.clocks.is_reported else ():
        world.emit(BattleOver(theatre.picture(side), meetings.result_of(war, side, action.number)))


def report(world: World) -> None:
    war, theatre = world.war, seats.theatre_of(world)
    war.clocks.is_reported = True
    if war.board.turn and (war.board.takes_orders or war.board.running):  # Otherwise the war's result follows at once.
        world.emit(WarNotice("opened", war.board))
    for picture in theatre.pictures():
        if war.clocks.missed.get(picture.side) and picture.side not in war.board.computers:
            picture.staff.notes.append(WarNote("warned"))
        if due := lessons.due(picture):
            picture.staff.taught = [*(picture.staff.taught or ()), *due]
        world.emit(WarReport(picture, lessons=due))
    world.emit(WarDigest(war, list(theatre.pictures())))


def report_again(world: World) -> None:
    for picture in seats.theatre_of(world).pictures():
        world.emit(WarReport(picture, "again"))
