"""A referee's corrections to a war."""

from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.engine.campaign.war import clocks, seats, turns
from bot.engine.campaign.world import World
from bot.engine.war.theatre import disband_empty
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.war import actions
from bot.model.war.board import WarBoard
from bot.model.war.events import WarNotice
from bot.model.war.staff import WarForce
from bot.picture.war.news import WarReport
from bot.rules.war.routes import is_open_to


class Called(NamedTuple):
    board: WarBoard
    turn: int  # the one that is closed
    commanded: list[str]  # the battles that are taken from their commanders


def call_turn(world: World, _action: actions.CallWarTurn) -> Called:
    world.war.clocks.is_due = True
    return Called(world.war.board, world.war.board.turn, [entry.name for entry in world.campaign.meetings])


class WarUndone(NamedTuple):
    board: WarBoard
    battles: list[str]  # that are discarded


def undo(world: World, _action: actions.UndoWarTurn) -> WarUndone:
    """Goes back to the war as its last turn closed. An empty record keeps the number of each battle since."""
    present, campaign = world.war, world.campaign
    number, turn = present.board.number, present.board.turn
    if not turn:
        raise Illegal("no_war_turn_to_undo")
    if (earlier := world.recorder.earlier_war(number, turn - 1)) is None:
        raise Illegal("history_is_missing")
    discarded = [meeting for meeting in present.meetings if meeting.turn == turn]
    for meeting in discarded:
        world.battles[meeting.number] = Battle(Board(meeting.number, meeting.name, "signature", status="ended"))
        world.recorder.void(meeting.number, 0)
    campaign.battles = [entry for entry in campaign.battles if entry.system is None]
    world.recorder.void(number, turn)
    for side, reserve in earlier.reserves.items():
        reserve.designs = world.reserve(side).designs
    war = world.wars[number] = earlier.war
    world.reserves |= earlier.reserves
    war.board.ready, war.board.opened_at, war.board.absent = [], world.now, present.board.absent
    war.board.deadline, war.clocks.has_no_deadline = present.board.deadline, present.clocks.has_no_deadline
    war.clocks.is_due, war.clocks.missed = False, {}
    campaign.require_war().commanders = []
    for one in campaign.sides:
        one.aboard = dict(one.was_aboard)
    clocks.pause(war)
    seats.list_war(world)
    seats.reseat(world)
    for picture in seats.theatre_of(world).pictures():
        disband_empty(picture)
    world.emit(WarNotice("undone", war.board))
    turns.report_again(world)
    return WarUndone(war.board, [meeting.name for meeting in discarded])


def place_force(world: World, action: actions.PlaceForce) -> WarForce:
    """It meets any enemy that is still there when the turn closes."""
    picture = seats.theatre_of(world).picture(world.campaign.side(action.side).id)
    force, system = picture.force(action.force), picture.board.system(action.system)
    if not is_open_to(system, picture.side):
        raise Illegal("home_of_another", system=system.name, side=picture.board.name_of(system.home or ""))
    if running := next((name for name in (force.system, system.name) if name in picture.board.running), None):
        raise Illegal("battle_is_running_there", system=running)
    force.system, force.destination = system.name, None
    world.emit(WarReport(picture, "ruling"))
    return force


def give_system(world: World, action: actions.GiveSystem) -> str:
    board = world.war.board
    if (system := board.system(action.system)).home:
        raise Illegal("home_cannot_be_given", system=system.name)
    if action.side is None:
        board.owners.pop(system.name, None)
    else:
        board.owners[system.name] = world.campaign.side(action.side).id
    board.taken.pop(system.name, None)
    world.emit(WarNotice("given", board, system.name))
    return system.name
