"""/campaign."""

from functools import partial

import discord
from discord.utils import utcnow

from bot import limits
from bot.delivery import channels
from bot.delivery.access import posting_problem
from bot.delivery.diagnosis import diagnose
from bot.delivery.members import fetch_members
from bot.desk import off_loop
from bot.errors import Refusal
from bot.formats import archive, archive_limits
from bot.game.referee import archives, people
from bot.game.table import Table
from bot.picture.campaign import Campaign
from bot.picture.public import PeopleNotice
from bot.render.message import Message, Reply, lines
from bot.render.referee import archives as archive_words
from bot.render.referee import replies
from bot.text import bold
from cogs import suggestions
from cogs.base import Commands, caller_of, campaign_of, command_of, guild_of, read_upload
from cogs.confirming import confirm
from cogs.declaring import group, referee_command
from cogs.responding import Interaction, defer


def neighbours(interaction: Interaction) -> list[Campaign]:
    return list(interaction.client.directory.on_server(interaction.guild_id).values())


def _new_home(interaction: Interaction, name: str) -> Campaign:
    caller = caller_of(interaction)
    return people.found(name, guild_of(interaction).id, caller.channel_id or 0, caller.user_id, neighbours(interaction))


def _require_founder(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. Ask someone who has it, or see `/help`.")
    channel = guild_of(interaction).get_channel(caller_of(interaction).channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("Type that in the text channel that is to be the campaign's public one, where I can post.")
    if problem := posting_problem(channel):
        raise Refusal(f"This would be the campaign's public channel, but {problem}")


class Campaigns(Commands):
    campaign = group("campaign", "Create and look after a campaign")

    @referee_command(campaign, "create", "Start a campaign in this channel, with you as referee", name="Its name")
    async def create(self, interaction: Interaction, name: str) -> Reply:
        _require_founder(interaction)
        async with self.desk.claiming:
            table = Table.founding(_new_home(interaction, name), caller_of(interaction), utcnow().timestamp())
            table.events.append(PeopleNotice("founded", table.campaign.name, interaction.user.id))
            await self.desk.found(table, command_of(interaction))
        return replies.founded(table.campaign)

    @referee_command(
        campaign,
        "referee",
        "Name another referee, or remove one",
        user="Who",
        remove="Remove them as referee",
    )
    async def referee(self, interaction: Interaction, user: discord.User, remove: bool = False) -> Reply:
        campaign_id, campaign = campaign_of(interaction)
        guild, referees = guild_of(interaction), list(campaign.referees)
        # A campaign whose referees have all left may be taken over by someone who manages the server.
        orphaned = interaction.user.id not in referees and interaction.permissions.manage_guild
        orphaned = orphaned and not await fetch_members(guild, referees)
        if not orphaned:
            campaign.require_referee(caller_of(interaction))
        if not remove and (not isinstance(user, discord.Member) or user.bot):
            raise Refusal(f"{user.mention} is a bot, or is not on this server. Name a member.")

        def act(table: Table) -> Campaign:
            if not orphaned or table.campaign.referees != referees:
                table.campaign.require_referee(table.caller)
            return people.set_referee(table, user.id, remove)

        async with self.desk.session(campaign_id, command_of(interaction)) as session:
            campaign = await self.desk.run(session, act)
            notes = await channels.update_access(self.bot, campaign, campaign.sides, [user.id])
        self.bot.outbox.retry_stuck(campaign_id)
        return Message(lines(f"Referees: {replies.people(campaign.referees)}. This is announced to everyone.", notes))

    @referee_command(
        campaign,
        "settings",
        "Show or change the campaign's settings",
        open_table="Post in the sides' channels whoever can read them",
        timezone=("The time zone in which deadlines are typed", suggestions.time_zones),
        channel="A new public channel",
    )
    async def settings(
        self,
        interaction: Interaction,
        open_table: bool | None = None,
        timezone: str | None = None,
        channel: discord.TextChannel | None = None,
    ) -> Reply:
        def act(table: Table) -> Reply:
            channel_id = channel.id if channel else None
            return replies.campaign_summary(people.change_settings(table, others, open_table, timezone, channel_id))

        async with self.session(interaction, referee=True) as session, self.desk.claiming:
            others = neighbours(interaction)
            reply = await self.desk.run(session, act, slow=timezone is not None)
        self.bot.outbox.retry_stuck(session.campaign_id)
        return reply

    @referee_command(campaign, "check", "Find missing permissions, readable channels and closed DMs")
    async def check(self, interaction: Interaction) -> Reply:
        campaign_id, campaign = campaign_of(interaction)
        campaign.require_referee(caller_of(interaction))
        defer(interaction)
        self.bot.outbox.retry_stuck(campaign_id)
        return await diagnose(guild_of(interaction), self.bot.outbox.courier, campaign)

    @referee_command(campaign, "export", "Download the whole campaign, secrets and all")
    async def export(self, interaction: Interaction) -> Reply:
        async with self.session(interaction, referee=True) as session:
            defer(interaction)
            documents = await self.desk.store.documents(session.campaign_id)
            whole = archive.Archive(
                documents.campaign, documents.reserves, await self.desk.store.history(session.campaign_id)
            )
        return archive_words.exported(campaign_of(interaction)[1].name, await off_loop(partial(archive.write, whole)))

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
        interaction: Interaction,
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
        _require_founder(interaction)
        guild, caller = guild_of(interaction), caller_of(interaction)
        people.require_free_channel(neighbours(interaction), caller.channel_id or 0)
        files = [one for one in (file, file2, file3, file4, file5, file6, file7, file8, file9, file10) if one]
        archive_limits.check_files([one.size for one in files])
        uploads = [(one.filename, await read_upload(interaction, one, limits.UNPACKED_BYTES)) for one in files]
        table = await off_loop(partial(archives.unpack, uploads, caller, utcnow().timestamp()))
        players = [player for side in table.campaign.sides for player in side.players]
        present = set(await fetch_members(guild, players))
        async with self.desk.claiming:
            home = _new_home(interaction, name or archives.free_name(table.campaign, neighbours(interaction)))
            archives.settle(table, home, present)
            interaction.extras["campaign"] = await self.desk.found(table, command_of(interaction))
        async with self.session(interaction, referee=True) as session:
            session.audited = True
            notes = await self.make_channels(interaction, session)
            # Only now, or the reports would go by DM, as to sides with no channel.
            await self.desk.run(session, archives.report_again)
        return archive_words.restored(table, notes)

    @referee_command(campaign, "delete", "Delete the campaign and all its data")
    async def delete(self, interaction: Interaction) -> Reply:
        async with self.session(interaction, referee=True) as session:
            name = bold(campaign_of(interaction)[1].name)
            confirm(
                interaction,
                f"Delete {name}, with all its ships, battles and history? `/campaign export` saves a copy first. "
                "This cannot be undone.",
            )
            await self.desk.delete(session)
        return Message(
            f"{name} is deleted, with all its data. Its channels are yours to delete. "
            "The host's backups hold a copy until they are rotated out."
        )
