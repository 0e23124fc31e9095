"""/campaign."""

from functools import partial

import discord

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.delivery.access import posting_problem
from bot.delivery.diagnosis import diagnose
from bot.delivery.members import fetch_members
from bot.formats import archive_limits
from bot.formats.time_zones import read_timezone
from bot.formats.validation import Named, checked
from bot.model.actions import campaigns as actions
from bot.model.campaign import Caller, Campaign, Neighbours
from bot.model.values import Prices
from bot.render.message import Reply
from bot.render.referee import campaigns as words
from bot.service import restoring
from bot.service.jobs import Command
from bot.service.working_copy import documents_of
from cogs import suggestions
from cogs.aftermath import make_channels
from cogs.answering import Commands
from cogs.declaring import group, referee_command
from cogs.request import Request


def _require_free_home(request: Request, name: str) -> str:
    """Returns the name as it will be kept."""
    name, taken = checked(Named, {"name": name}).name, Neighbours.among(request.neighbours)
    taken.require_free_channel(request.caller.channel_id or 0, is_founding=True)
    taken.require_free_name(name)
    return name


def _require_founder(request: Request) -> None:
    if not request.interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it, or see `/help`.")
    channel = request.guild.get_channel(request.caller.channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("Type that in the text channel that is to be the campaign's public one, where I can post.")
    if problem := posting_problem(channel):
        raise Refusal(f"This would be the campaign's public channel, but {problem}")


class Campaigns(Commands):
    campaign = group("campaign", "Create and look after a campaign")

    @referee_command(
        campaign,
        "create",
        "Start a campaign in this channel",
        name="Its name",
        referee="You referee it (default); with False there is no referee, and you may play",
    )
    async def create(self, request: Request, name: str, referee: bool = True) -> Reply:
        _require_founder(request)
        transactions, guild_id, (user_id, channel_id, *_) = request.bot.transactions, request.guild.id, request.caller
        async with transactions.claiming[guild_id]:
            home = Campaign(_require_free_home(request, name), guild_id, channel_id or 0, [user_id] if referee else [])
            home.organiser, home.founding_id = None if referee else user_id, request.interaction.id
            result = await transactions.draft(guild_id, documents_of(home), request.command, actions.Found())
            await transactions.found(result)
        request.bot.clock.sweep_soon()
        return result.reply

    @referee_command(
        campaign, "referee", "Name another referee, or remove one", user="Who", remove="Remove them as referee"
    )
    async def referee(self, request: Request, user: discord.User, remove: bool = False) -> Reply:
        campaign, referees = request.campaign, list(request.campaign.referees)
        # A campaign whose referees have all left may be taken over by someone who manages the server.
        orphaned = request.caller.user_id not in referees and request.interaction.permissions.manage_guild
        orphaned = orphaned and campaign.policy.has_referee and not await fetch_members(request.guild, referees)
        if not orphaned:
            request.require("organiser")
        if not remove and (not isinstance(user, discord.Member) or user.bot):
            raise Refusal(f"{user.mention} is a bot, or is not on this server. Name a member.")
        if orphaned:
            return await request.act(actions.TakeOver(user=user.id, remove=remove, referees=referees))
        return await request.act(actions.NameReferee(user=user.id, remove=remove))

    @referee_command(
        campaign,
        "settings",
        "Show or change the campaign's settings",
        open_table="Post in the sides' channels whoever can read them",
        timezone=("The time zone in which deadlines are typed", suggestions.time_zones),
        channel="A new public channel",
        name="A new name for the campaign",
        budget="The points that each side starts with, to buy ships and repairs; 0 for no budget",
        income="The points that a side gets after each of its battles",
        prices="book checks players' ships and prices them; stated takes their own points on trust",
    )
    async def settings(
        self,
        request: Request,
        open_table: bool | None = None,
        timezone: str | None = None,
        channel: discord.TextChannel | None = None,
        name: str | None = None,
        budget: int | None = None,
        income: int | None = None,
        prices: Prices | None = None,
    ) -> Reply:
        request.require("organiser")
        if channel and (problem := posting_problem(channel)):
            raise Refusal(f"That would be the campaign's public channel, but {problem} Nothing was changed.")
        if timezone:  # the first reading of the time zones is slow
            timezone = await request.bot.workers.run(request.campaign.guild_id, partial(read_timezone, timezone))
        typed = {"open_table": open_table, "timezone": timezone, "name": name, "budget": budget, "income": income}
        change = checked(
            actions.ChangeCampaign, typed | {"prices": prices, "channel_id": channel.id if channel else None}
        )
        return await request.act(change) if change.model_fields_set else words.summary(request.campaign)

    @referee_command(campaign, "check", "Find missing permissions, readable channels and closed DMs")
    async def check(self, request: Request) -> Reply:
        campaign_id, campaign = request.campaign_id, request.campaign
        request.require("organiser")
        if not campaign.policy.has_channels:
            raise Refusal(
                "This game has no channels to check. A report that a DM cannot carry comes with my next reply."
            )
        request.responder.defer()
        request.bot.outbox.retry_stuck(campaign_id)
        return await diagnose(request.guild, request.bot.outbox.courier, campaign)

    @referee_command(campaign, "export", "Download the whole campaign, secrets and all")
    async def export(self, request: Request) -> Reply:
        return await request.act(actions.ExportCampaign(), slow=True)

    @referee_command(
        campaign,
        "restore",
        "Make a new campaign in this channel from an archive",
        file="The zip file from /campaign export, or the first of several",
        name="A new name for it",
        **{f"file{part}": f"File {part} of an export in several" for part in range(2, archive_limits.MOST_PARTS + 1)},
    )
    async def restore(
        self,
        request: Request,
        file: discord.Attachment,
        name: str | None = None,
        file2: discord.Attachment | None = None,
        file3: discord.Attachment | None = None,
        file4: discord.Attachment | None = None,
        file5: discord.Attachment | None = None,
        file6: discord.Attachment | None = None,
        file7: discord.Attachment | None = None,
        file8: discord.Attachment | None = None,
        file9: discord.Attachment | None = None,
        file10: discord.Attachment | None = None,
    ) -> Reply:
        _require_founder(request)
        transactions, guild = request.bot.transactions, request.guild
        Neighbours.among(request.neighbours).require_free_channel(request.caller.channel_id or 0, is_founding=True)
        files = [one for one in (file, file2, file3, file4, file5, file6, file7, file8, file9, file10) if one]
        archive_limits.check_files([one.size for one in files])
        uploads = [(one.filename, await request.download(one, limits.UNPACKED_BYTES)) for one in files]
        campaign, documents, history = await request.work_on_file(partial(restoring.unpack, uploads))
        present = list(await fetch_members(guild, [player for side in campaign.sides for player in side.players]))
        async with transactions.claiming[guild.id]:
            name = _require_free_home(request, name or restoring.free_name(campaign, request.neighbours))
            settling = actions.Restore(name=name, guild_id=guild.id, present=present)
            result = await transactions.draft(guild.id, documents, request.command, settling)
            result.changes.follow(history)
            request.found_campaign, request.committed = await transactions.found(result), True
        async with transactions.session(request.found_campaign) as session:
            notes = await make_channels(request.bot, session)
            # The reports are sent after the channels have been made, or they would go by DM.
            await transactions.act(session, Command(Caller()), actions.ReportAgain(), slow=True)
        set_ups = {record.battle for record in history.turns if not record.turn}
        return await request.look("referee", partial(words.restored, set_ups, notes))

    @referee_command(campaign, "delete", "Delete the campaign and all its data")
    async def delete(self, request: Request) -> Reply:
        return await request.act(actions.DeleteCampaign())
