"""From an interaction to the game: which campaign, who is asking, and whether they may."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot import limits
from bot.delivery import channels
from bot.desk import Command, Session
from bot.errors import Refusal
from bot.game.table import Table
from bot.picture.campaign import Caller, Campaign
from bot.picture.holdings import Holdings
from bot.picture.picture import Picture
from bot.text import clip, tidy
from cogs.confirming import Questions
from cogs.files import Files
from cogs.responding import Interaction, defer, require_answerable

if TYPE_CHECKING:
    from bot.app import Bogey

Outcome = TypeVar("Outcome")


def caller_of(interaction: Interaction) -> Caller:
    """A thread counts as the channel that it is in."""
    channel = interaction.channel
    return Caller(
        interaction.user.id,
        channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id,
    )


def command_of(interaction: Interaction) -> Command:
    if pressed := interaction.extras.get("command"):
        assert isinstance(pressed, Command)
        return pressed
    options = dict(iter(interaction.namespace))
    shown = {key: getattr(value, "filename", getattr(value, "id", value)) for key, value in options.items()}
    text = " ".join(f"{key}:{clip(tidy(str(value)), 1500)}" for key, value in shown.items())
    name = f"/{interaction.command.qualified_name}" if interaction.command else ""
    battle = options.get("battle") and battle_meant(interaction, options["battle"])
    interaction.extras["command"] = command = Command(caller_of(interaction), name, text, battle or None)
    return command


def battle_meant(interaction: Interaction, typed: str) -> str:
    try:
        return campaign_of(interaction)[1].battle_meant(typed)
    except Refusal:
        return typed


def campaign_of(interaction: Interaction) -> tuple[int, Campaign]:
    directory = interaction.client.directory
    if "campaign" not in interaction.extras:
        interaction.extras["campaign"] = directory.find(interaction.guild_id, caller_of(interaction))
    campaign_id = interaction.extras["campaign"]
    if campaign_id not in directory.campaigns:
        raise Refusal("That campaign has just been deleted.")
    return campaign_id, directory.campaigns[campaign_id]


def guild_of(interaction: Interaction) -> discord.Guild:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or guild.unavailable:
        raise Refusal("I am not a member of this server, or cannot reach it now. Invite me with the host's link.")
    return guild


@dataclass(slots=True)
class Shared:
    """What the cogs of one bot keep in memory between commands."""

    questions: Questions = field(default_factory=Questions)
    files: Files = field(default_factory=Files)
    # By campaign, battle and player: the turn that their last command showed them, or that they are waiting for.
    turns_seen: LRUCache[tuple[int, int, int], int] = field(default_factory=lambda: LRUCache(50_000))


_shared: WeakKeyDictionary["Bogey", Shared] = WeakKeyDictionary()


def shared(interaction: Interaction) -> Shared:
    return _shared.get(interaction.client) or _shared.setdefault(interaction.client, Shared())


async def read_upload(interaction: Interaction, file: discord.Attachment, most: int = limits.UPLOAD_BYTES) -> bytes:
    return await shared(interaction).files.download(interaction, file, most)


class Commands(commands.Cog):
    def __init__(self, bot: "Bogey") -> None:
        self.bot = bot
        self.desk = bot.desk

    @asynccontextmanager
    async def session(self, interaction: Interaction, *, referee: bool) -> AsyncIterator[Session]:
        """Authority is checked before the wait for the campaign, and again after it."""
        command = command_of(interaction)

        def check() -> int:
            campaign_id, campaign = campaign_of(interaction)
            if referee:
                campaign.require_referee(command.caller)
            campaign.require_member(command.caller)
            return campaign_id

        async with self.desk.session(check(), command) as session:
            check()
            await require_answerable(interaction)
            try:
                yield session
            finally:
                interaction.extras["committed"] = session.audited

    async def as_referee(
        self,
        interaction: Interaction,
        act: Callable[[Table], Outcome],
        *,
        slow: bool = False,
        look_back: bool = False,
    ) -> Outcome:
        if slow:
            defer(interaction)
        async with self.session(interaction, referee=True) as session:
            return await self.desk.run(session, act, slow=slow, look_back=look_back)

    async def as_side(
        self,
        interaction: Interaction,
        act: Callable[[Table, Holdings], Outcome],
        *,
        side: str | None = None,
        slow: bool = False,
        look_back: bool = False,
    ) -> Outcome:
        def seated(table: Table) -> Outcome:
            seat = table.campaign.require_seat(table.caller, side or interaction.extras.get("side"))
            return act(table, table.holdings(seat.name))

        async with self.session(interaction, referee=False) as session:
            return await self.desk.run(session, seated, slow=slow, look_back=look_back)

    async def in_battle(
        self,
        interaction: Interaction,
        act: Callable[[Table, Picture], Outcome],
        ship: str | None = None,
        *,
        look_back: bool = False,
        late_is_fine: bool = True,
    ) -> Outcome:
        """The battle is the one in the `battle` option, or the one that the ship is in, or the side's only one."""
        battle, typed_at = command_of(interaction).battle, interaction.created_at.timestamp()
        turns_seen = shared(interaction).turns_seen

        def placed(table: Table, holdings: Holdings) -> Outcome:
            picture = holdings.picture(battle, ship)
            if (turn := interaction.extras.get("turn")) is not None:
                picture.require_turn(turn)
            elif not late_is_fine and table.is_late(table.battle(picture.board.number), typed_at):
                raise Refusal(
                    f"Turn {picture.board.turn} opened just as you typed that, so nothing was changed. Read its "
                    "report, and type it again if you still mean it."
                )
            key = campaign_of(interaction)[0], picture.board.number, interaction.user.id
            interaction.extras["turn seen"], turns_seen[key] = turns_seen.get(key, 0), picture.board.turn
            return act(table, picture)

        return await self.as_side(interaction, placed, look_back=look_back)

    async def give_order(
        self, interaction: Interaction, act: Callable[[Table, Picture], Outcome], ship: str | None = None
    ) -> Outcome:
        """An order belongs to the turn that was open as it was typed, and a closed turn takes none."""

        def checked(table: Table, picture: Picture) -> Outcome:
            picture.board.require_orders()
            return act(table, picture)

        return await self.in_battle(interaction, checked, ship, late_is_fine=False)

    async def make_channels(self, interaction: Interaction, session: Session) -> list[str]:
        """Gives a channel to each side that has none. Returns notes for the referee."""
        campaign = self.bot.directory.campaigns[session.campaign_id]
        created, notes = await channels.create_missing(guild_of(interaction), campaign)

        def remember(table: Table) -> None:
            for side, channel_id in created.items():
                table.campaign.side(side).channel_id = channel_id

        if created:
            await self.desk.run(session, remember)
            self.bot.outbox.retry_stuck(session.campaign_id)
        return notes
