"""The checks of play, for a war that comes from an archive."""

import re

from bot.basics import limits
from bot.formats.archive import damaged
from bot.formats.archive_limits import at_most
from bot.model.campaign import Campaign
from bot.model.war.header import FIRST_MEETING_NUMBER, FIRST_WAR_NUMBER, WarEntry
from bot.model.war.truth import War


def check_list(campaign: Campaign, numbers: list[int]) -> None:
    """`numbers` are those of all the wars and of their battles that the archive has."""
    wars = range(FIRST_WAR_NUMBER, FIRST_WAR_NUMBER + len(campaign.wars))
    meetings = range(FIRST_MEETING_NUMBER, FIRST_MEETING_NUMBER + min(campaign.meetings_made, len(numbers) + 1))
    is_sound = [entry.number for entry in campaign.wars] == list(wars) and sorted(numbers) == [*wars, *meetings]
    if not is_sound or any(entry.status != "ended" for entry in campaign.wars[:-1]) or campaign.is_a_lobby:
        raise damaged("a war or one of its battles is missing")
    if any(entry.number not in meetings or not campaign.at_war for entry in campaign.meetings):
        raise damaged("it has a battle of a war that is not there")


def check_war(war: War, entry: WarEntry) -> None:
    """For its present state, or that of an earlier turn."""
    board, staffs = war.board, war.staffs.values()
    at_most(limits.WAR_SYSTEMS, "star systems", board.systems)
    systems = [
        *(name for system in board.systems.values() for name in system.lanes),
        *(*board.owners, *board.taken, *board.battles, *board.running),
        *(name for staff in staffs for name in staff.sightings),
        *(name for one in staffs for f in one.forces for name in (f.system, f.destination, f.came_from) if name),
        *(name for meeting in war.meetings for name in (meeting.system, *meeting.refuges.values())),
    ]
    sides = [
        *(*board.owners.values(), *board.ready, *board.computers, *board.winners, *war.aside.sides),
        *(side for staff in staffs for seen in staff.sightings.values() for side in seen.sides),
        *(side for meeting in war.meetings for side in meeting.points),
    ]
    homes = sorted(system.home for system in board.systems.values() if system.home)
    is_sound = (
        (board.number, board.terms) == (entry.number, entry.terms)
        and re.fullmatch("[0-9a-f]{64}", war.seed)
        and board.turn <= board.terms.turns + 1
        and all(name == system.name for name, system in board.systems.items())
        and all(name in board.systems for name in systems)
        and all(name in board.owners for name in board.taken)
        and all(side in board.sides for side in sides)
        and homes == sorted(board.sides) == sorted(board.scores) == sorted(staff.side for staff in staffs)
        and all(side == staff.side for side, staff in war.staffs.items())
    )
    if not is_sound:
        raise damaged("a war contradicts itself")


def check_present(war: War, campaign: Campaign) -> None:
    """For the latest war, which the campaign's own record must agree with."""
    entry, board = campaign.require_war(), war.board
    running = sorted((meeting.number, meeting.system) for meeting in war.meetings if not meeting.is_over)
    is_sound = (
        (board.status, board.turn) == (entry.status, entry.turn)
        and running == sorted((one.number, one.system) for one in campaign.meetings)
        and sorted(board.running) == sorted(system for _, system in running)
        and (not entry.is_under_way or board.sides == [side.id for side in campaign.sides])
    )
    if not is_sound:
        raise damaged("its war is not the one that the campaign lists")
