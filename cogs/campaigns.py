"""/campaign."""

from functools import partial

import discord
from discord.utils import utcnow

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.text import bold
from bot.delivery import channels
from bot.delivery.access import posting_problem
from bot.delivery.diagnosis import diagnose
from bot.delivery.farewell import say_deleted
from bot.delivery.members import fetch_members
from bot.delivery.renaming import rename_channels
from bot.engine.campaign import people
from bot.engine.campaign.world import World
from bot.formats import archive, archive_limits
from bot.formats.time_zones import read_timezone
from bot.formats.validation import Named, checked
from bot.model.campaign import Campaign
from bot.model.events import PeopleNotice
from bot.model.settings import Finances
from bot.render.message import Message, Reply, lines
from bot.render.referee import campaigns as words
from bot.service import restoring
from bot.service.working_copy import WorkingCopy
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, referee_command
from cogs.request import Request


def _new_home(request: Request, name: str) -> Campaign:
    caller, name = request.caller, checked(Named, {"name": name}).name
    home = people.found(name, request.guild.id, caller.channel_id or 0, caller.user_id, request.neighbours)
    home.founding_id = request.interaction.id
    return home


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
        async with request.bot.transactions.claiming:
            home = _new_home(request, name)
            if not referee:
                home.referees, home.organiser = [], request.caller.user_id
            copy = WorkingCopy.founding(home, request.caller, utcnow().timestamp())
            copy.world.emit(PeopleNotice("founded", copy.world.campaign.name, request.caller.user_id))
            await request.bot.transactions.found(copy, request.command)
        return words.founded(copy.world.campaign)

    @referee_command(
        campaign, "referee", "Name another referee, or remove one", user="Who", remove="Remove them as referee"
    )
    async def referee(self, request: Request, user: discord.User, remove: bool = False) -> Reply:
        campaign_id, campaign = request.campaign_id, request.campaign
        guild, referees = request.guild, list(campaign.referees)
        # A campaign whose referees have all left may be taken over by someone who manages the server.
        orphaned = request.caller.user_id not in referees and request.interaction.permissions.manage_guild
        orphaned = orphaned and campaign.refereed and not await fetch_members(guild, referees)
        if not orphaned:
            campaign.require_organiser(request.caller)
        if not remove and (not isinstance(user, discord.Member) or user.bot):
            raise Refusal(f"{user.mention} is a bot, or is not on this server. Name a member.")

        def act(world: World) -> Campaign:
            if orphaned and world.campaign.referees != referees:
                world.campaign.require_referee(world.caller)
            return people.set_referee(world, user.id, remove)

        transactions = request.bot.transactions
        async with (
            transactions.session(campaign_id, request.command) if orphaned else request.session(referee=True) as session
        ):
            campaign = await transactions.run(session, act)
            notes = await channels.update_access(request.bot, campaign, campaign.sides, [user.id])
        request.bot.outbox.retry_stuck(campaign_id)
        return Message(lines(f"Referees: {words.people(campaign.referees)}. This is announced to everyone.", notes))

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
    ) -> Reply:
        def act(world: World) -> Message:
            if channel and (problem := posting_problem(channel)):
                raise Refusal(f"That would be the campaign's public channel, but {problem} Nothing was changed.")
            people.set_finances(world, checked(Finances, {"budget": budget, "income": income}))
            if name is not None and (new := checked(Named, {"name": name}).name) != world.campaign.name:
                people.rename(world, others, new, request.interaction.id)
            zone, channel_id = timezone and read_timezone(timezone), channel.id if channel else None
            return words.summary(people.change_settings(world, others, open_table, zone, channel_id))

        async with request.session(referee=True) as session, request.bot.transactions.claiming:
            others, before = request.neighbours, request.campaign
            reply = await request.bot.transactions.run(session, act, slow=timezone is not None)
        after = request.campaign
        reply.text = lines(
            reply.text, await rename_channels(request.bot, before, after, zip(before.sides, after.sides, strict=False))
        )
        request.bot.outbox.retry_stuck(session.campaign_id)
        return reply

    @referee_command(campaign, "check", "Find missing permissions, readable channels and closed DMs")
    async def check(self, request: Request) -> Reply:
        campaign_id, campaign = request.campaign_id, request.campaign
        campaign.require_organiser(request.caller)
        if campaign.game:
            raise Refusal(
                "A practice or a duel has no channels to check. A report that a DM cannot carry comes with my next "
                "reply."
            )
        request.responder.defer()
        request.bot.outbox.retry_stuck(campaign_id)
        return await diagnose(request.guild, request.bot.outbox.courier, campaign)

    @referee_command(campaign, "export", "Download the whole campaign, secrets and all")
    async def export(self, request: Request) -> Reply:
        async with request.session(referee=True) as session:
            request.responder.defer()
            documents = await request.bot.transactions.store.documents(session.campaign_id)
            history = await request.bot.transactions.store.history(session.campaign_id)
        whole = archive.Archive(documents.campaign, documents.reserves, history)
        return words.exported(request.campaign.name, await request.work_on_file(partial(archive.write, whole)))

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
        guild, caller = request.guild, request.caller
        people.require_free_channel(request.neighbours, caller.channel_id or 0)
        files = [one for one in (file, file2, file3, file4, file5, file6, file7, file8, file9, file10) if one]
        archive_limits.check_files([one.size for one in files])
        uploads = [(one.filename, await request.download(one, limits.UNPACKED_BYTES)) for one in files]
        copy = await request.work_on_file(partial(restoring.unpack, uploads, caller, utcnow().timestamp()))
        world = copy.world
        players = [player for side in world.campaign.sides for player in side.players]
        present = set(await fetch_members(guild, players))
        async with request.bot.transactions.claiming:
            home = _new_home(request, name or restoring.free_name(world.campaign, request.neighbours))
            restoring.settle(world, home, present)
            world.campaign.founding_id, world.campaign.battles_made = home.founding_id, len(world.battles)
            request.found_campaign = await request.bot.transactions.found(copy, request.command)
        async with request.session(referee=True) as session:
            session.committed = True
            notes = await request.make_channels(session)
            # Only now, or the reports would go by DM, as to sides with no channel.
            await request.bot.transactions.run(session, restoring.report_again)
        return words.restored(world, copy.changes.turns, notes)

    @referee_command(campaign, "delete", "Delete the campaign and all its data")
    async def delete(self, request: Request) -> Reply:
        async with request.session(referee=True) as session:
            campaign, name = request.campaign, bold(request.campaign.name)
            request.confirm(
                f"Delete {name}, with all its ships, battles and history? `/campaign export` saves a copy first. "
                "This cannot be undone."
            )
            await request.bot.transactions.delete(session)
        await say_deleted(request.bot, campaign, request.caller.user_id)
        channels_note = "" if campaign.game else " Its channels are yours to delete."
        return Message(
            f"{name} is deleted, with all its data.{channels_note} "
            "The host's backups hold a copy until they are rotated out."
        )
