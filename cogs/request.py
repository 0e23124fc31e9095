"""One use of a command or a button: which campaign, who is asking, whether they may, and the way to the engine."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeVar

import discord
from cachetools import TTLCache

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import clip
from bot.delivery import channels
from bot.delivery.failures import FAILURES
from bot.engine.battle.orders import is_for_a_turn, submit
from bot.engine.campaign import games
from bot.engine.campaign.unrefereed import restart_patience
from bot.engine.campaign.world import World
from bot.model.campaign import Caller, Campaign, Seat
from bot.model.orders import Order, Ready
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.picture.receipts import Receipt, Scanned
from bot.picture.several import picture_for
from bot.render.message import Message, Reply
from bot.render.player import receipts, reports
from bot.render.player.buttons import with_buttons
from bot.service.revealing import reveal_finished_game
from bot.service.transactions import Command, Session, Tried
from cogs import consenting
from cogs.files import Files
from cogs.lateness import Lateness
from cogs.responding import Interaction, Responder

Outcome = TypeVar("Outcome")
Handler = Callable[["Request"], Awaitable[Reply]]


class Unconfirmed(Exception):
    """Stops a command, with nothing changed, to put a question."""


@dataclass(slots=True)
class Question:
    """A command that waits for its Confirm. Pressing it runs the command again."""

    asked: tuple[str, str]
    handler: Handler
    command: Command
    campaign_id: int
    values: dict[str, object]


@dataclass(slots=True)
class CogState:
    """What the cogs keep between commands. None of it is needed after a restart."""

    questions: TTLCache[int, Question] = field(default_factory=lambda: TTLCache(10_000, 15 * 60))
    # By whom, in the last hour.
    games_started: TTLCache[int, int] = field(default_factory=lambda: TTLCache(100_000, 3600))
    proposals_made: TTLCache[int, int] = field(default_factory=lambda: TTLCache(100_000, 3600))
    files: Files = field(default_factory=Files)
    lateness: Lateness = field(default_factory=Lateness)


class Request:
    def __init__(self, interaction: Interaction, state: CogState) -> None:
        self.interaction, self.bot, self.state = interaction, interaction.client, state
        self.responder = Responder(interaction)
        channel = interaction.channel  # a thread counts as the channel that it is in
        channel_id = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
        self.caller = Caller(interaction.user.id, channel_id)
        self.found_campaign = 0  # its id, once it is known
        self.command = self._typed()
        self.side: str | None = None  # a button's, or the `side` option
        self.turn: int | None = None  # a button's
        self.confirmed: tuple[str, str] | None = None
        self.values: dict[str, object] = {}  # the options that were given
        self.has_consent = False
        self.was_agreed = False  # by every side, which stands for a Confirm
        self.committed = False

    def _typed(self) -> Command:
        interaction = self.interaction
        options = dict(iter(interaction.namespace))
        shown = {key: getattr(value, "filename", getattr(value, "id", value)) for key, value in options.items()}
        text = " ".join(f"{key}:{clip(tidy(str(value)), 1500)}" for key, value in shown.items())
        name, battle = f"/{interaction.command.qualified_name}" if interaction.command else "", options.get("battle")
        with suppress(Refusal):
            battle = battle and self.campaign.battle_meant(battle)
        return Command(self.caller, name, text, battle or None)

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
        if self.interaction.guild_id is None and not self.found_campaign:
            raise Refusal("That needs a server: type it on one that I am in.")
        guild = self.bot.get_guild(self.interaction.guild_id or self.campaign.guild_id)
        if guild is None or guild.unavailable:
            raise Refusal("I am not a member of this server, or cannot reach it now. Invite me with the host's link.")
        return guild

    def confirm(self, question: str, subject_id: str = "") -> None:
        """Returns only if this very question has been answered, so a Confirm does nothing but what it described.

        `subject_id` tells apart two things that have had the same name.
        """
        if self.confirmed != (question, subject_id) and not self.was_agreed:
            raise Unconfirmed(question, subject_id)

    async def download(self, file: discord.Attachment, most: int = limits.UPLOAD_BYTES) -> bytes:
        if file.size > most:
            raise Refusal(f"That file is larger than {most // limits.MIB} MiB, which is the limit.")
        self.state.files.claim(self.caller.user_id)
        self.responder.defer()
        try:
            return await file.read()
        except FAILURES:
            raise Refusal("I could not download that file from Discord. Attach it again.") from None

    async def work_on_file(self, job: Callable[[], Outcome]) -> Outcome:
        self.state.files.claim(self.caller.user_id)
        self.responder.defer()
        return await self.state.files.work(self.interaction.guild_id, job)

    @asynccontextmanager
    async def session(self, *, referee: bool) -> AsyncIterator[Session]:
        """Authority is checked before the wait for the campaign, and again after it."""
        check = Campaign.require_organiser if referee else Campaign.require_member
        check(self.campaign, self.caller)
        async with self.bot.transactions.session(self.campaign_id, self.command) as session:
            check(self.campaign, self.caller)
            await self.responder.require_answerable()
            try:
                if referee and not self.campaign.refereed and not self.has_consent:
                    obtain = partial(consenting.obtain, self.bot.transactions, session, self.values)
                    try:
                        self.was_agreed = await obtain(self.state.proposals_made, tried=False)
                    except consenting.Untried:  # no one is asked to agree to what would be refused
                        with suppress(Tried, Unconfirmed):
                            yield replace(session, is_trial=True)
                        await obtain(self.state.proposals_made, tried=True)  # raises Proposed
                    self.has_consent = True
                yield session
                await reveal_finished_game(self.bot.transactions, session)
            finally:
                self.committed |= session.committed

    async def as_referee(self, act: Callable[[World], Outcome], *, slow: bool = False) -> Outcome:
        if slow:
            self.responder.defer()
        async with self.session(referee=True) as session:
            return await self.bot.transactions.run(session, act, slow=slow)

    def seat(self) -> Seat:
        return self.campaign.seat_of(self.caller, self.side)._replace(battle=self.command.battle)

    def _is_where_reports_arrive(self, side: str) -> bool:
        return self.interaction.guild_id is None or self.campaign.side(side).channel_id == self.caller.channel_id

    async def submit(
        self, order: Order, *, slow: bool = False, word: Callable[[Order, Receipt], Message] = receipts.reply
    ) -> Message:
        async with self.session(referee=False) as session:
            seat, lateness = self.seat(), self.state.lateness

            def act(world: World) -> Message:
                if is_for_a_turn(order):
                    board = picture_for(world.fleet(seat), seat.battle, order.ship).board
                    typed = self.interaction.created_at.timestamp()
                    ends_turn = isinstance(order, Ready) and order.ready
                    lateness.check(session, board, self.turn, typed, world.now, ends_turn=ends_turn)
                    if isinstance(order, Ready) and seat.side in board.ready and not order.ready:
                        restart_patience(world, board, [seat.side])
                games.note_play(world)
                receipt = submit(world, seat, order)
                reply = word(order, receipt)
                if isinstance(receipt, Scanned) and self._is_where_reports_arrive(seat.side):
                    return reports.beside_its_post(reply, receipt)
                return reply

            return await self.bot.transactions.run(session, act, slow=slow)

    async def view_fleet(
        self, word: Callable[[Fleet], Outcome], *, look_back: bool = False, seat: Seat | None = None
    ) -> Outcome:
        """`word` is handed what the side knows, and nothing else. A seat with no side knows only what is public."""
        async with self.session(referee=False) as session:
            seated = seat or self.seat()
            return await self.bot.transactions.run(
                session, lambda world: word(world.fleet(seated)), look_back=look_back
            )

    async def view(
        self, word: Callable[[Picture], Message], ship: str | None = None, *, look_back: bool = False
    ) -> Reply:
        """The battle is the one in the `battle` option, or the one that the ship is in, or the side's only one."""

        def pictured(fleet: Fleet) -> Reply:
            picture = picture_for(fleet, self.command.battle, ship)
            self.state.lateness.note_seen(self.campaign_id, self.caller.user_id, picture.board, picture.board.turn)
            return with_buttons(word(picture), picture)

        return await self.view_fleet(pictured, look_back=look_back)

    async def choose(self, campaign_id: int) -> None:
        """Makes it the campaign that the caller's typed commands are for."""
        choice = {self.caller.user_id: self.interaction.id}
        async with self.bot.transactions.session(campaign_id, Command(self.caller, "/games")) as session:
            await self.bot.transactions.run(session, lambda world: world.campaign.chosen_at.update(choice))

    async def make_channels(self, session: Session) -> list[str]:
        """Gives a channel to each side that has none. Returns notes for the referee."""
        created, notes = await channels.create_missing(self.guild, self.campaign)

        def remember(world: World) -> None:
            for side, channel_id in created.items():
                world.campaign.side(side).channel_id = channel_id

        if created:
            await self.bot.transactions.run(session, remember)
            self.bot.outbox.retry_stuck(session.campaign_id)
        return notes
