"""Brings the server's channels into line with a campaign that has changed, whichever action changed it."""

from bot.app import Bogey
from bot.delivery import channels
from bot.delivery.renaming import rename_channels
from bot.model.actions import Action
from bot.model.actions.battles import CreateBattle
from bot.model.actions.campaigns import AddSide, ChangeCampaign, JoinSide, NoteChannels
from bot.model.campaign import Caller, Campaign, Side
from bot.render.message import Message, Reply, lines
from bot.service.jobs import Command
from bot.service.transactions import Session


async def open_channels(bot: Bogey, session: Session, before: Campaign, action: Action) -> list[str]:
    """Makes the channels that are missing, and lets people in and out. Returns notes for whoever gave the action."""
    after, notes = bot.directory.campaigns[session.campaign_id], []
    if not after.policy.has_channels:
        return []
    was = {side.id: side for side in before.sides}
    for side in after.sides:
        old = was.get(side.id) or Side(side.id, side.name)
        readers = channels.readers(after, side)
        changed = readers ^ channels.readers(before, old) if side.channel_id == old.channel_id else readers
        # Joining a side again is how to repair a player's access.
        changed |= {action.player} & set(side.players) if isinstance(action, JoinSide) else set()
        notes += await channels.update_access(bot, after, [side], sorted(changed)) if changed else []
    asks_for_one = isinstance(action, CreateBattle) or (isinstance(action, AddSide) and action.channel_id is None)
    if asks_for_one or any(side.id not in was and not side.channel_id for side in after.sides):
        notes += await make_channels(bot, session)
    if _audience(before) != _audience(after) or isinstance(action, AddSide | JoinSide | ChangeCampaign):
        bot.outbox.retry_stuck(session.campaign_id)
    return notes


def _audience(campaign: Campaign) -> tuple[object, ...]:
    return campaign.channel_ids, campaign.open_table, campaign.referees, [side.players for side in campaign.sides]


async def make_channels(bot: Bogey, session: Session) -> list[str]:
    """Gives a channel to each side that has none."""
    campaign = bot.directory.campaigns[session.campaign_id]
    if (guild := bot.get_guild(campaign.guild_id)) is None:
        return []
    created, notes = await channels.create_missing(guild, campaign)
    if created:
        await bot.transactions.act(session, Command(Caller()), NoteChannels(created=created))
        bot.outbox.retry_stuck(session.campaign_id)
    return notes


async def follow_names(bot: Bogey, campaign_id: int, before: Campaign) -> list[str]:
    """Discord can take seconds to rename a channel, so call it once the campaign's lock is released."""
    after = bot.directory.campaigns.get(campaign_id, before)
    pairs = [(old, new) for old in before.sides for new in after.sides if old.id == new.id]
    renamed = [(old, new) for old, new in pairs if (before.name, old.name) != (after.name, new.name)]
    return await rename_channels(bot, before, after, renamed) if renamed else []


def with_notes(reply: Reply, notes: list[str]) -> Reply:
    """They go before the next step, which ends a reply."""
    if notes and isinstance(reply, Message):
        done, _, last = reply.text.rpartition("\n")
        reply.text = lines(done, notes, last) if last.startswith("Next:") else lines(reply.text, notes)
    return reply
