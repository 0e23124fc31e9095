"""Makes a new campaign of an archive."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from bot.basics import limits
from bot.basics.names import fold, free_names
from bot.engine.battle.table import picture_of
from bot.engine.battle.turn import open_turns
from bot.engine.campaign.sides import catch_up
from bot.engine.campaign.world import World
from bot.formats import archive_limits
from bot.formats.archive import Archive, Upload, check_rolls, damaged, inflate, read
from bot.formats.archive_checks import check_battle, check_campaign, check_fleets, parsed
from bot.formats.kinds import require_kind
from bot.formats.older import format1
from bot.formats.zips import pack
from bot.model.campaign import BattleEntry, Caller, Campaign
from bot.model.documents import BATTLE, RESERVES, ROSTER
from bot.model.events import PeopleNotice
from bot.picture.news import Report
from bot.service.working_copy import WorkingCopy
from bot.store.records import History


def unpack(uploads: Sequence[Upload], caller: Caller, now: float) -> WorkingCopy:
    """The archive's campaign, not yet at home on any server."""
    for _, data in uploads:
        require_kind(data, "archive")
    archive = read(uploads)
    if archive.version == 1:
        _upgrade(archive)
    history, roster = archive.history, parsed(ROSTER, archive.campaign)
    listed = {entry.number: entry for entry in roster.campaign.battles}
    # A discarded battle leaves an empty record under its number. No name that people type starts with a space.
    discarded = [BattleEntry(number, f" {number}", "ended") for number in history.battles if number not in listed]
    entries = sorted([*roster.campaign.battles, *discarded], key=lambda entry: entry.number)
    check_campaign(replace(roster.campaign, battles=entries), history.battles, history.audit)
    copy = WorkingCopy.founding(roster.campaign, caller, now)
    world = copy.world
    world.captains, world.reserves = roster.captains, parsed(RESERVES, archive.reserves)
    for entry in entries:
        battle = world.battles[entry.number] = parsed(BATTLE, history.battles[entry.number])
        check_battle(battle, entry.number, world.campaign)
        is_same = entry.name == battle.board.name if entry.number in listed else not battle.board.turn
        if not is_same or entry.status != battle.board.status:
            raise damaged(f"battle {entry.number} is not the one that the campaign lists")
    check_fleets(world)
    # Fields that were left out are filled in, so what is stored can be far larger than what was read.
    archive_limits.check_bytes(copy.as_documents().size)
    _check_history(world, history)
    _try_openings(copy)
    copy.changes.turns, copy.changes.rolls, copy.changes.audit = history.turns, history.rolls, history.audit
    return copy


def _upgrade(archive: Archive) -> None:
    history = archive.history
    try:
        archive.reserves = format1.reserves(archive.reserves)
        history.battles = {number: format1.battle(state) for number, state in history.battles.items()}
        history.turns = [turn._replace(data=pack(format1.battle(inflate(turn)))) for turn in history.turns]
    except format1.UNREADABLE:
        raise damaged("a document in it is not valid") from None


def _check_history(world: World, history: History) -> None:
    mismatch = damaged("its history does not match its battles")
    turns = {(record.battle, record.turn) for record in history.turns}
    if len(turns) != len(history.turns) or any(r.battle not in history.battles for r in history.turns + history.rolls):
        raise mismatch
    for record in history.turns:
        present = world.battles[record.battle]
        earlier, board = catch_up(parsed(BATTLE, inflate(record)), present), present.board
        check_battle(earlier, record.battle, world.campaign)
        if not earlier.board.turn == record.turn < board.turn or earlier.board.rules != board.rules:
            raise mismatch
    for record in history.rolls:
        check_rolls(record, world.battles[record.battle].board.rules)


def _try_openings(copy: WorkingCopy) -> None:
    """Opens each battle's next turn on a scratch copy, which finds what no check has foreseen."""
    scratch = WorkingCopy(copy.as_documents(), copy.world.caller, copy.world.now).world
    for battle in scratch.unfinished:
        try:
            open_turns(scratch, battle)
        except Exception:
            raise damaged(f"the next turn of battle {battle.board.number} cannot be opened") from None


def free_name(campaign: Campaign, neighbours: Iterable[Campaign]) -> str:
    """Its own name, numbered if the server has a campaign of that name."""
    taken = {fold(other.name) for other in neighbours}
    if fold(campaign.name) not in taken:
        return campaign.name
    return next(free_names(campaign.name[: limits.NAME - 5], taken))


def settle(world: World, home: Campaign, present: Container[int]) -> None:
    """Gives a restored campaign its new name, referee and channel, and keeps the players who are `present`."""
    campaign = world.campaign
    campaign.name, campaign.guild_id, campaign.channel_id = home.name, home.guild_id, home.channel_id
    campaign.referees, campaign.organiser, campaign.game, campaign.proposal = home.referees, None, None, None
    for battle in world.battles.values():
        battle.board.refereed = True
    world.emit(PeopleNotice("restored", campaign.name, world.caller.user_id))
    if campaign.open_table:
        world.emit(PeopleNotice("open_table", campaign.name, world.caller.user_id))
    for side in campaign.sides:
        side.channel_id, side.players = None, [player for player in side.players if player in present]
        captains = world.captains.get(side.name, {})
        world.captains[side.name] = {ship: user for ship, user in captains.items() if user in present}
        for player in side.players:
            world.emit(PeopleNotice("joined", campaign.name, player, side.name, None, player in campaign.referees))
    for battle in world.unfinished:
        battle.board.opened_at = 0
        if battle.board.deadline:
            battle.board.deadline.paused = True


def report_again(world: World) -> None:
    """Gives each side the report of its open turn."""
    for battle in world.unfinished:
        for side in battle.board.sides:
            world.emit(Report(picture_of(battle, side), "restored"))
