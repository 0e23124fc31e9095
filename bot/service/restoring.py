"""Makes a new campaign of an archive."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.basics import limits
from bot.basics.names import fold, free_names
from bot.engine.battle.table import Table
from bot.engine.battle.turn import open_turns
from bot.engine.campaign.boundary import list_battle
from bot.engine.campaign.war.seats import theatre_of
from bot.engine.campaign.world import World
from bot.engine.war.phases import close_turn
from bot.formats import archive_limits, war_checks
from bot.formats.archive import Archive, Upload, check_rolls, damaged, inflate, read
from bot.formats.archive_checks import check_battle, check_campaign, check_fleets, parsed
from bot.formats.kinds import require_kind
from bot.formats.older import format1, format2
from bot.formats.zips import pack
from bot.model.board import FIRST_PRIVATE_NUMBER
from bot.model.campaign import BattleEntry, Campaign
from bot.model.documents import BATTLE, RESERVES, ROSTER, WAR, WAR_STATE
from bot.model.history import History, Packed
from bot.model.war.header import FIRST_MEETING_NUMBER, FIRST_WAR_NUMBER, is_war_number
from bot.store.records import Documents


class Unpacked(NamedTuple):
    """An archive's campaign, checked, and not yet at home on any server."""

    campaign: Campaign
    documents: Documents
    history: History


def unpack(uploads: Sequence[Upload]) -> Unpacked:
    for _, data in uploads:
        require_kind(data, "archive")
    archive = read(uploads)
    _upgrade(archive)
    history, roster = archive.history, parsed(ROSTER, archive.campaign)
    listed = {entry.number: entry for entry in roster.campaign.battles}
    numbers = [number for number in history.battles if not is_war_number(number)]
    # A discarded battle leaves an empty record under its number, and a war's battle is not listed once it has ended.
    # No name that people type starts with a space.
    unlisted = [BattleEntry(number, f" {number}", "ended") for number in numbers if number not in listed]
    entries = sorted([*roster.campaign.battles, *unlisted], key=lambda entry: entry.number)
    check_campaign(replace(roster.campaign, battles=entries), numbers, history.audit)
    world = World(roster.campaign, captains=roster.captains, reserves=parsed(RESERVES, archive.reserves))
    _read_wars(world, history)
    for entry in entries:
        battle = world.battles[entry.number] = parsed(BATTLE, history.battles[entry.number])
        check_battle(battle, entry.number, world.campaign)
        may_be_unlisted = not battle.board.turn or entry.number >= FIRST_MEETING_NUMBER
        is_same = entry.name == battle.board.name if entry.number in listed else may_be_unlisted
        if not is_same or entry.status != battle.board.status:
            raise damaged(f"battle {entry.number} is not the one that the campaign lists")
        if entry.number in listed:
            list_battle(world, battle.board)
    check_fleets(world)
    world.campaign.battles_made = sum(number < FIRST_PRIVATE_NUMBER for number in world.battles)
    battles = {number: BATTLE.dump_json(battle) for number, battle in world.battles.items()}
    battles |= {number: WAR.dump_json(war) for number, war in world.wars.items()}
    documents = Documents(ROSTER.dump_json(roster), RESERVES.dump_json(world.reserves), battles)
    # Fields that were left out are filled in, so what is stored can be far larger than what was read.
    archive_limits.check_bytes(documents.size)
    _check_history(world, history)
    _try_openings(world)
    return Unpacked(world.campaign, documents, replace(history, battles={}))


def _read_wars(world: World, history: History) -> None:
    campaign = world.campaign
    war_checks.check_list(campaign, [number for number in history.battles if number >= FIRST_WAR_NUMBER])
    for entry in campaign.wars:
        world.wars[entry.number] = parsed(WAR, history.battles[entry.number])
        war_checks.check_war(world.wars[entry.number], entry)
    if campaign.wars:
        war_checks.check_present(world.war, campaign)


def _upgrade(archive: Archive) -> None:
    history = archive.history
    try:
        if archive.version < 2:
            archive.reserves = format1.reserves(archive.reserves)
            history.battles = {number: format1.battle(state) for number, state in history.battles.items()}
            history.turns = [turn._replace(data=pack(format1.battle(inflate(turn)))) for turn in history.turns]
        if archive.version < 3:
            upgrade, renames = format2.Upgrade(archive.campaign, archive.reserves), {}
            for number, state in history.battles.items():
                history.battles[number], renames[number] = upgrade.battle(state)
            for index, turn in enumerate(history.turns):
                if renames.get(turn.battle):
                    history.turns[index] = turn._replace(data=pack(format2.turn(inflate(turn), renames[turn.battle])))
            archive.campaign, archive.reserves = upgrade.documents()
    except (*format1.UNREADABLE, *format2.UNREADABLE):
        raise damaged("a document in it is not valid") from None


def _try_openings(world: World) -> None:
    """Opens each battle's next turn, which finds what no check has foreseen. The world is of no use afterwards."""
    for battle in world.unfinished:
        try:
            open_turns(Table(battle))
        except Exception:
            raise damaged(f"the next turn of battle {battle.board.number} cannot be opened") from None
    try:
        if world.campaign.at_war:
            close_turn(theatre_of(world))
    except Exception:
        raise damaged("the next turn of its war cannot be opened") from None


def _check_history(world: World, history: History) -> None:
    mismatch = damaged("its history does not match its battles")
    turns = {(record.battle, record.turn) for record in history.turns}
    if len(turns) != len(history.turns) or any(r.battle not in history.battles for r in history.turns + history.rolls):
        raise mismatch
    if any(is_war_number(record.battle) for record in history.rolls):
        raise mismatch
    for record in history.turns:
        if is_war_number(record.battle):
            _check_war_turn(world, record)
            continue
        earlier, board = parsed(BATTLE, inflate(record)), world.battles[record.battle].board
        check_battle(earlier, record.battle, world.campaign)
        if not earlier.board.turn == record.turn < board.turn or earlier.board.rules != board.rules:
            raise mismatch
    for record in history.rolls:
        check_rolls(record, world.battles[record.battle].board.rules)


def _check_war_turn(world: World, record: Packed) -> None:
    state, present = parsed(WAR_STATE, inflate(record)), world.wars[record.battle].board
    war_checks.check_war(state.war, world.campaign.wars[record.battle - FIRST_WAR_NUMBER])
    if not state.war.board.turn == record.turn < present.turn + (present.status == "ended"):
        raise damaged("its history does not match its war")


def free_name(campaign: Campaign, neighbours: Iterable[Campaign]) -> str:
    """Its own name, numbered if the server has a campaign of that name."""
    taken = {fold(other.name) for other in neighbours}
    if fold(campaign.name) not in taken:
        return campaign.name
    return next(free_names(campaign.name[: limits.NAME - 5], taken))
