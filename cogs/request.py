"""One use of a command or a button: which campaign, who is asking, and the way to the engine."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import discord
from cachetools import TTLCache

from bot.basics import limits
from bot.basics.errors import Refusal, Unconfirmed
from bot.basics.names import tidy
from bot.basics.text import clip
from bot.delivery.failures import FAILURES
from bot.delivery.farewell import say_deleted
from bot.engine.campaign.world import World
from bot.model.actions import Action, Giver
from bot.model.actions.campaigns import AddSide, Answer, ChangeCampaign
from bot.model.campaign import Caller, Campaign, Neighbours, Seat
from bot.model.orders import Allocate, Order, Scan
from bot.model.war.actions import WarOrder
from bot.model.war.header import THE_WAR
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, Reply
from bot.render.player import views as side_views
from bot.render.player.panels import Panel
from bot.service import views, war_views
from bot.service.jobs import Command
from bot.service.lateness import Timing
from cogs import aftermath
from cogs.responding import Interaction, Responder

Outcome = TypeVar("Outcome")
Handler = Callable[["Request"], Awaitable[Reply]]


@dataclass(slots=True)
class Question:
    """A command that waits for its Confirm. Pressing it runs the command again."""

    handler: Handler
    command: Command
    campaign_id: int
    turn: int | None


@dataclass(slots=True)
class CogState:
    """What the cogs keep between commands. None of it is needed after a restart."""

    questions: TTLCache[int, Question] = field(default_factory=lambda: TTLCache(10_000, 15 * 60))
    # Each holds the last hour's uses, as the id of the person by the id of the interaction.
    games_started: TTLCache[int, int] = field(default_factory=lambda: TTLCache(100_000, 3600))
    proposals_made: TTLCache[int, int] = field(default_factory=lambda: TTLCache(100_000, 3600))
    # By campaign and person, and then by battle, the turn that they were last shown or are waiting for.
    turns_seen: dict[tuple[int, int], dict[int, int]] = field(default_factory=dict)
    with_a_file: dict[int, int] = field(default_factory=dict)  # by person, the interaction that is at work on one


class Request:
    def __init__(self, interaction: Interaction, state: CogState) -> None:
        self.interaction, self.bot, self.state = interaction, interaction.client, state
        self.responder = Responder(interaction)
        channel = interaction.channel  # a thread counts as the channel that it is in
        channel_id = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
        self.command = Command(Caller(interaction.user.id, channel_id, command_id=interaction.id))
        self.found_campaign = 0  # its id, once it is known
        self.turn: int | None = None  # a button's
        self.committed = False
        self._read_options()

    def _read_options(self) -> None:
        interaction, command = self.interaction, self.command
        options = dict(iter(interaction.namespace))
        shown = {key: getattr(value, "filename", getattr(value, "id", value)) for key, value in options.items()}
        command.options = " ".join(f"{key}:{clip(tidy(str(value)), 1500)}" for key, value in shown.items())
        command.name, battle = (
            f"/{interaction.command.qualified_name}" if interaction.command else "",
            options.get("battle"),
        )
        with suppress(Refusal):
            battle = battle and self.campaign.battle_meant(battle, interaction.user.id)
        command.caller = command.caller._replace(battle=battle or None)

    @property
    def caller(self) -> Caller:
        return self.command.caller

    def act_for(self, side: str | None) -> None:
        """Names the side, by a button or by the option `side`."""
        self.command.caller = self.caller._replace(side=side)

    @property
    def campaign_id(self) -> int:
        directory = self.bot.directory
        self.found_campaign = self.found_campaign or directory.find(self.interaction.guild_id, self.caller)
        if self.found_campaign not in directory.campaigns:
            raise Refusal("That campaign has just been deleted.")
        return self.found_campaign

    @property
    def campaign(self) -> Campaign:
        return self.bot.directory.campaigns[self.campaign_id]

    @property
    def neighbours(self) -> list[Campaign]:
        """Every campaign on the server or, in a DM that is about none yet, the caller's games."""
        directory = self.bot.directory
        guild_id = self.interaction.guild_id or (self.found_campaign and self.campaign.guild_id)
        near = directory.on_server(guild_id) if guild_id else directory.of_member(None, self.caller.user_id)
        return list(near.values())

    @property
    def guild(self) -> discord.Guild:
        guild = self.bot.get_guild(self.interaction.guild_id or self.campaign.guild_id)
        if guild is None or guild.unavailable:
            raise Refusal("I am not a member of this server, or cannot reach it now. Invite me with the host's link.")
        return guild

    @property
    def means_war(self) -> bool:
        return self.campaign.means_war(self.caller)

    @property
    def is_playing(self) -> bool:
        """Whether the caller is in a war that is under way, here."""
        own = self.bot.directory.of_member(self.interaction.guild_id, self.caller.user_id)
        return any(campaign.at_war for campaign in own.values())

    @property
    def has_a_seat_in_the_war(self) -> bool:
        campaign = self.campaign
        return (campaign.at_war or campaign.policy.kind == "war") and campaign.side_for(self.caller) is not None

    def name_the_war(self) -> None:
        self.command.caller = self.caller._replace(battle=THE_WAR)

    def follow(self) -> None:
        """Finds the campaign for a command that only shows what is public, and that a spectator may use."""
        self.found_campaign = self.bot.directory.to_follow(self.interaction.guild_id, self.caller)

    def require(self, giver: Giver) -> None:
        """The engine checks this too. A command checks first, so that an outsider is told that and nothing else."""
        self.campaign.require(giver, self.caller)

    def seat(self) -> Seat:
        return self.campaign.seat_of(self.caller)

    def confirm(self, question: str, subject_id: str = "") -> None:
        """Asks before work that is not an action. It returns only if this very question has been answered."""
        if self.command.confirmed != (question, subject_id):
            raise Unconfirmed(question, subject_id)

    def _claim_a_file(self) -> None:
        """A person has one command with a file at work at a time."""
        if self.state.with_a_file.setdefault(self.caller.user_id, self.interaction.id) != self.interaction.id:
            raise Refusal("I am still working on your last file, so nothing was changed. Try again once I answer it.")
        self.responder.defer()

    def release_file(self) -> None:
        if self.state.with_a_file.get(self.caller.user_id) == self.interaction.id:
            del self.state.with_a_file[self.caller.user_id]

    async def download(self, file: discord.Attachment, most: int = limits.UPLOAD_BYTES) -> bytes:
        if file.size > most:
            raise Refusal(f"That file is larger than {most // limits.MIB} MiB, which is the limit.")
        self._claim_a_file()
        try:
            return await file.read()
        except FAILURES:
            raise Refusal("I could not download that file from Discord. Attach it again.") from None

    async def text_beside_button(self, filename: str) -> str:
        """What was typed in a refused form is attached to the refusal, so that it outlasts a restart."""
        message = self.interaction.message
        try:
            [file] = (file for file in (message.attachments if message else ()) if file.filename == filename)
            return (await file.read()).decode()
        except (ValueError, *FAILURES):
            raise Refusal(
                f"I could not fetch that text. Press again, or copy it from `{filename}` into a new form."
            ) from None

    async def work_on_file(self, job: Callable[[], Outcome]) -> Outcome:
        self._claim_a_file()
        return await self.bot.workers.run(self.interaction.guild_id, job)

    async def act(
        self, action: Action, *, slow: bool = False, word: Callable[[Any, Any], Reply] | None = None
    ) -> Reply:
        """Carries out an action, or proposes it, and then brings the server's channels into line."""
        self.require(self.campaign.giver_of(action, self.caller))
        if slow:
            self.responder.defer()
        transactions, campaign_id, user_id = self.bot.transactions, self.campaign_id, self.caller.user_id
        seen = self.state.turns_seen.get((campaign_id, user_id), {})
        command = replace(
            self.command, timing=Timing(self.interaction.created_at.timestamp(), self.turn, seen), word=word
        )
        command.may_propose = list(self.state.proposals_made.values()).count(user_id) < limits.PROPOSALS
        async with AsyncExitStack() as locks:
            if isinstance(action, AddSide | ChangeCampaign | Answer):  # these may take a channel or a name
                await locks.enter_async_context(transactions.claiming[self.campaign.guild_id])
                command.neighbours = Neighbours.among([one for one in self.neighbours if one is not self.campaign])
            session = await locks.enter_async_context(transactions.session(campaign_id))
            await self.responder.require_answerable()
            before, result = self.campaign, await transactions.act(session, command, action, slow=slow)
            self.committed |= session.committed
            if result.proposed:
                self.state.proposals_made[self.interaction.id] = user_id
            if isinstance(action, Order | WarOrder) or result.proposed:
                return result.reply
            notes = [] if result.deleted else await aftermath.open_channels(self.bot, session, before, action)
        if result.deleted:
            await say_deleted(self.bot, before, result.deleted)
            return result.reply
        return aftermath.with_notes(result.reply, notes + await aftermath.follow_names(self.bot, campaign_id, before))

    async def submit(
        self, order: Order, *, slow: bool = False, word: Callable[[Any, Any], Reply] | None = None
    ) -> Reply:
        channel_id = self.campaign.side_by_id(self.seat().side).channel_id
        if isinstance(order, Scan | Allocate) and (
            not self.interaction.guild_id or channel_id == self.caller.channel_id
        ):
            word = side_views.reply_beside_reports
        return await self.act(order, slow=slow, word=word)

    async def look(self, giver: Giver, view: Callable[[World], Outcome], *, slow: bool = False) -> Outcome:
        """`giver` says who may look. The view may be sent to a worker: see `bot.service.views`."""
        self.require(giver)
        if slow:
            self.responder.defer()
        return await self.bot.transactions.look(self.campaign_id, self.command, view, slow=slow)

    async def view_fleet(self, word: Callable[[Fleet], Outcome], *, look_back: bool = False) -> Outcome:
        """`word` is handed what the side knows, and nothing else."""
        return await self.look("player", partial(views.of_fleet, word, look_back=look_back))

    async def view_war(self, word: Callable[[WarPicture], Outcome]) -> Outcome:
        """`word` is handed what the side knows of the war, and nothing else."""
        return await self.look("player", partial(war_views.of_side, word))

    async def view(
        self, word: Callable[[Picture], Message], ship: str | None = None, *, look_back: bool = False
    ) -> Reply:
        """The battle is the one in the `battle` option, or the one that the ship is in, or the side's only one."""
        return await self.view_fleet(partial(side_views.pictured, word, self.caller.battle, ship), look_back=look_back)

    async def view_for_orders(self, word: Callable[[Picture], Message | None]) -> Message | None:
        """Refuses if the side can give no orders, or if the button is from another turn."""
        return await self.view_fleet(
            partial(side_views.for_orders, word, side_views.Asked(self.caller.battle, self.turn))
        )

    async def open_panel(self, panel: Panel, ship: str | None = None, start: int = 0) -> Message:
        asked = side_views.Asked(self.caller.battle, self.turn)
        return await self.view_fleet(partial(side_views.panel, panel, asked, ship, start))

    async def note(self, campaign_id: int, action: Action) -> None:
        """An action that comes with a command, and has no reply or audit row of its own."""
        async with self.bot.transactions.session(campaign_id) as session:
            await self.bot.transactions.act(session, Command(self.caller._replace(side=None, battle=None)), action)
