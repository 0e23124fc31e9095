"""Checks an archive, and makes a new campaign of it."""

import re
from collections.abc import Container, Iterable

from pydantic import ValidationError

from bot import limits
from bot.formats.archive import Archive, checked_start, damaged, inflate, read
from bot.formats.times import timezones
from bot.game.battle import Battle
from bot.game.referee import people
from bot.game.table import BATTLE, RESERVES, ROSTER, Table
from bot.picture.campaign import Caller, Campaign
from bot.picture.naming import free_names
from bot.picture.public import PeopleNotice
from bot.store.records import Documents
from bot.text import fold
from bot.validation import checked


def unpack(data: bytes, caller: Caller, now: float) -> Table:
    """The archive's campaign, not yet at home on any server."""
    archive = read(data)
    try:
        return _load(archive, caller, now)
    except ValidationError:
        raise damaged("a document in it is not valid") from None


def _load(archive: Archive, caller: Caller, now: float) -> Table:
    history = archive.history
    roster = ROSTER.validate_json(archive.campaign)
    campaign = roster.campaign
    sides = {checked(people.NamedSide, {"name": side.name}).name for side in campaign.sides}
    numbers = [entry.number for entry in campaign.battles]
    if not len(sides) == len(campaign.sides) <= limits.SIDES or campaign.timezone not in timezones():
        raise damaged("its sides or settings are not valid")
    if numbers != sorted(history.battles) or numbers != list(range(1, len(numbers) + 1)):
        raise damaged("a battle is missing")
    table = Table(Documents(archive.campaign, b"", {}), caller, now)
    table.reserves = RESERVES.validate_json(archive.reserves)
    for number, state in history.battles.items():
        table.put(_checked_battle(state, number, sides))
    turns = {(record.battle, record.turn) for record in history.turns}
    if len(turns) != len(history.turns) or any(r.battle not in history.battles for r in history.turns + history.rolls):
        raise damaged("its history does not match its battles")
    for record in history.turns:
        earlier = _checked_battle(inflate(record), record.battle, sides)
        if not earlier.board.turn == record.turn < table.battle(record.battle).board.turn:
            raise damaged("its history does not match its battles")
    for record in history.rolls:
        if not checked_start(record).startswith(b'{"ids"'):
            raise damaged(f"the rolls of turn {record.turn} are unreadable")
    table.history.turns = history.turns
    table.history.rolls = history.rolls
    table.history.audit = history.audit
    return table


def _checked_battle(state: bytes, number: int, sides: set[str]) -> Battle:
    battle = BATTLE.validate_json(state)
    board = battle.board
    sound = (
        board.number == number
        and (re.fullmatch("[0-9a-f]{64}", battle.seed) or not (battle.seed or board.turn))
        and set(board.sides) <= battle.forces.keys() == battle.ledgers.keys() <= sides
        and all(
            force.side == side
            and len(force.afloat) <= limits.OBJECTS_PER_SIDE
            and all(ship.side == side and 0 <= ship.slot <= 10_000 for ship in force.ships)
            and force.contacts.keys() == battle.ledgers[side].tracks.keys()
            for side, force in battle.forces.items()
        )
    )
    if not sound:
        raise damaged(f"battle {number} contradicts itself")
    return battle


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
