"""Makes a new campaign of an archive."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from bot import limits
from bot.formats import archive_limits
from bot.formats.archive import Upload, check_rolls, damaged, inflate, read
from bot.game.opening import open_turns
from bot.game.referee.archive_checks import check_battle, check_campaign, check_fleets, parsed
from bot.game.table import BATTLE, RESERVES, ROSTER, Table, dump_battle
from bot.picture.campaign import BattleEntry, Caller, Campaign
from bot.picture.naming import free_names
from bot.picture.news import Report
from bot.picture.picture import Picture
from bot.picture.public import PeopleNotice
from bot.store.records import Documents, History
from bot.text import fold


def unpack(uploads: Sequence[Upload], caller: Caller, now: float) -> Table:
    """The archive's campaign, not yet at home on any server."""
    archive = read(uploads)
    history, campaign = archive.history, parsed(ROSTER, archive.campaign).campaign
    check_campaign(campaign, history.battles, history.audit)
    table = Table(Documents(archive.campaign, b"", {}), caller, now)
    table.reserves = parsed(RESERVES, archive.reserves)
    for entry in campaign.battles:
        battle = parsed(BATTLE, history.battles[entry.number])
        check_battle(battle, entry.number, campaign)
        if entry != BattleEntry(entry.number, battle.board.name, battle.board.status):
            raise damaged(f"battle {entry.number} is not the one that the campaign lists")
        table.put(battle)
    check_fleets(table)
    # Fields that were left out are filled in, so what is stored can be far larger than what was read.
    archive_limits.check_bytes(sum(map(len, [RESERVES.dump_json(table.reserves), *map(dump_battle, table.battles)])))
    _check_history(table, history)
    _try_openings(table)
    table.history.turns, table.history.rolls, table.history.audit = history.turns, history.rolls, history.audit
    return table


def _check_history(table: Table, history: History) -> None:
    mismatch = damaged("its history does not match its battles")
    turns = {(record.battle, record.turn) for record in history.turns}
    if len(turns) != len(history.turns) or any(r.battle not in history.battles for r in history.turns + history.rolls):
        raise mismatch
    for record in history.turns:
        earlier, board = parsed(BATTLE, inflate(record)), table.battle(record.battle).board
        check_battle(earlier, record.battle, table.campaign)
        if not earlier.board.turn == record.turn < board.turn or earlier.board.rules != board.rules:
            raise mismatch
    for record in history.rolls:
        check_rolls(record, table.battle(record.battle).board.rules)


def _try_openings(table: Table) -> None:
    """Opens each battle's next turn on a scratch copy, which finds what no check has foreseen."""
    for battle in table.unfinished:
        number = battle.board.number
        scratch = Table(replace(table.documents, battles={number: dump_battle(battle)}), table.caller, table.now)
        try:
            open_turns(scratch, scratch.battle(number))
        except Exception:
            raise damaged(f"the next turn of battle {number} cannot be opened") from None


def free_name(campaign: Campaign, neighbours: Iterable[Campaign]) -> str:
    """Its own name, numbered if the server has a campaign of that name."""
    taken = {fold(other.name) for other in neighbours}
    if fold(campaign.name) not in taken:
        return campaign.name
    return next(free_names(campaign.name[: limits.NAME - 5], taken))


def settle(table: Table, home: Campaign, present: Container[int]) -> None:
    """Gives a restored campaign its new name, referee and channel, and keeps the players who are `present`."""
    campaign = table.campaign
    campaign.name, campaign.guild_id, campaign.channel_id = home.name, home.guild_id, home.channel_id
    campaign.referees = home.referees
    table.events.append(PeopleNotice("restored", campaign.name, table.caller.user_id))
    if campaign.open_table:
        table.events.append(PeopleNotice("open_table", campaign.name, table.caller.user_id))
    for side in campaign.sides:
        side.channel_id, side.players = None, [player for player in side.players if player in present]
        captains = table.roster.captains.get(side.name, {})
        table.roster.captains[side.name] = {ship: user for ship, user in captains.items() if user in present}
        table.events += [
            PeopleNotice("joined", campaign.name, player, side.name, None, player in campaign.referees)
            for player in side.players
        ]
    for battle in table.unfinished:
        battle.opened_itself_at = None
        if battle.board.deadline:
            battle.board.deadline.paused = True


def report_again(table: Table) -> None:
    """Gives each side the report of its open turn, with no deadline, as that is paused."""
    for battle in table.unfinished:
        board = replace(battle.board, deadline=None)
        note = f"The campaign has been restored. This is how turn {board.turn} stands."
        if board.status == "running":
            table.events += [
                Report(Picture(board, battle.forces[side]), "opening", notes=[note]) for side in board.sides
            ]
