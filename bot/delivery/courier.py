"""Gets one waiting message to its audience, who are looked up only now."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.delivery import access
from bot.delivery.addressing import MESSAGE, PUBLIC, REFEREES, SIDE
from bot.delivery.dms import BOT_WIDE_PROBLEMS, DirectMessages, TooSoon, dm_problem
from bot.delivery.dms import OPEN_YOUR_DMS as OPEN_YOUR_DMS
from bot.delivery.failures import FAILURES, code_of, is_refused, is_unacceptable
from bot.delivery.members import MemberLookups
from bot.delivery.packing import Parcel, pack
from bot.picture.campaign import Campaign, Side
from bot.store.outbox import OutboxStore
from bot.store.records import Receipt, Waiting
from bot.text import bold

log = logging.getLogger(__name__)
VOID = "⛔ **Void.** The referee undid this turn."
_MEANWHILE = "They still have `/contacts` and each command's reply."

# Given a topic and its problem, or an empty one when it is cured.
Warn = Callable[[str, str], Awaitable[None]]
# The new receipts, and whether the message is done with.
Outcome = tuple[list[Receipt], bool]


@dataclass(slots=True)
class Round:
    """One pass over an audience's messages. What failed is not tried again in it, which keeps their order."""

    blocked: dict[int, int | None] = field(default_factory=dict)  # Discord's error code, by person or channel
    postponed: set[int] = field(default_factory=set)  # people whose DM it is too soon to open
    by_dm: bool = False  # the side's channel cannot be used

    @property
    def skipped(self) -> set[int]:
        return self.blocked.keys() | self.postponed

    def next(self) -> "Round":
        """While DMs are being paced the passes come often, so whoever has failed waits until all have been tried."""
        return Round(self.blocked if self.postponed else {})

    def block(self, recipient: int, error: Exception) -> None:
        self.blocked[recipient] = code_of(error)
        log.warning("Could not reach %s: %s %s", recipient, type(error).__name__, code_of(error) or "")


class Courier:
    def __init__(self, client: commands.Bot, store: OutboxStore) -> None:
        self.client, self._store = client, store
        self.members, self.dms = MemberLookups(client), DirectMessages(client)

    async def unpack(self, campaign: Campaign, row: Waiting) -> Parcel:
        message = MESSAGE.validate_json(row.body)
        message.file = await self._store.file(row)
        return await pack(message, partial(self.members.names, campaign.guild_id))

    async def deliver(self, campaign: Campaign, audience: str, row: Waiting, round_: Round, warn: Warn) -> Outcome:
        if audience == REFEREES:
            return await self._to_people(campaign, campaign.referees, row, round_)
        guild = self.client.get_guild(campaign.guild_id)
        if guild is None or guild.unavailable:
            return [], False
        if audience == PUBLIC:
            return await self._to_public(campaign, row, round_, warn)
        return await self._to_side(guild, campaign, campaign.side(audience.removeprefix(SIDE)), row, round_, warn)

    async def _send(
        self, channel_id: int, recipient: int, row: Waiting, parcel: Parcel, arguments: dict[str, Any]
    ) -> Receipt:
        # Discord drops a repeated nonce whatever the channel, so each recipient has its own.
        nonce = hashlib.blake2b(f"{row.nonce} {recipient}".encode(), digest_size=12).hexdigest()
        channel = self.client.get_partial_messageable(channel_id)
        try:
            sent = await channel.send(nonce=nonce, **arguments)
        except discord.HTTPException as error:
            if not is_unacceptable(error):
                raise
            # Or it would hold up every later message for ever.
            sent = await channel.send(nonce=nonce, **parcel.bare(error))
        return Receipt(recipient, channel_id, sent.id)

    async def _to_public(self, campaign: Campaign, row: Waiting, round_: Round, warn: Warn) -> Outcome:
        channel_id = campaign.channel_id
        if channel_id in round_.blocked:
            return [], False
        parcel = await self.unpack(campaign, row)
        try:
            receipt = await self._send(channel_id, channel_id, row, parcel, parcel.arguments(campaign))
        except FAILURES as error:
            round_.block(channel_id, error)
            if is_refused(error):
                await warn(
                    PUBLIC,
                    f"I cannot post in the public channel, <#{channel_id}>, so its messages wait. Let me post "
                    "there, or name another with `/campaign settings channel:`.",
                )
            return [], False
        await warn(PUBLIC, "")
        return [receipt], True

    async def _to_side(
        self, guild: discord.Guild, campaign: Campaign, side: Side, row: Waiting, round_: Round, warn: Warn
    ) -> Outcome:
        if round_.by_dm:
            return await self._to_players(campaign, side, row, round_, warn)
        channel_id = side.channel_id or 0
        if channel_id in round_.blocked:
            return [], False
        # Drawn first, so that nothing slow stands between the check and the post.
        parcel = await self.unpack(campaign, row)
        problem = await access.channel_problem(self.members, guild, campaign, side)
        if problem is None:
            arguments = parcel.arguments(campaign)
            if parcel.message.ping and (players := side.players[:50]):
                arguments["content"] = " ".join(f"<@{player}>" for player in players)
                arguments["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(p) for p in players])
            try:
                receipt = await self._send(channel_id, channel_id, row, parcel, arguments)
            except FAILURES as error:
                if not is_refused(error):
                    round_.block(channel_id, error)
                    return [], False
                problem = f"Discord will not let me post in <#{channel_id}>. Check my permissions there."
            else:
                await warn(SIDE + side.name, "")
                await warn(f"dms:{side.name}", "")
                return [receipt], True
        await warn(SIDE + side.name, f"The results of {bold(side.name)} go to its players by DM. {problem}")
        round_.by_dm = True
        return await self._to_players(campaign, side, row, round_, warn, parcel)

    async def _to_players(
        self, campaign: Campaign, side: Side, row: Waiting, round_: Round, warn: Warn, parcel: Parcel | None = None
    ) -> Outcome:
        receipts, done = await self._to_people(campaign, side.players, row, round_, parcel)
        for receipt in receipts:
            await warn(f"player:{receipt.recipient}", "")
        # A problem that is the bot's own is told once for the side, not once for each of its players.
        whole_side = ""
        for player, code in round_.blocked.items():
            if code in BOT_WIDE_PROBLEMS:
                whole_side = f"{BOT_WIDE_PROBLEMS[code]} Reports to {bold(side.name)} wait. {_MEANWHILE}"
            elif problem := dm_problem(code, player):
                await warn(f"player:{player}", f"{problem} Their reports wait. {_MEANWHILE}")
        if whole_side or done:
            await warn(f"dms:{side.name}", whole_side)
        return receipts, done

    async def _to_people(
        self, campaign: Campaign, people: list[int], row: Waiting, round_: Round, parcel: Parcel | None = None
    ) -> Outcome:
        owed = set(people) - {receipt.recipient for receipt in row.receipts}
        reachable = sorted(owed - round_.skipped)
        receipts: list[Receipt] = []
        if reachable:
            parcel = parcel or await self.unpack(campaign, row)
            sent = await asyncio.gather(*(self._dm(campaign, user, row, parcel, round_) for user in reachable))
            receipts = [receipt for receipt in sent if receipt]
        return receipts, bool(people) and len(receipts) == len(owed)

    async def _dm(
        self, campaign: Campaign, user_id: int, row: Waiting, parcel: Parcel, round_: Round
    ) -> Receipt | None:
        try:
            async with self.dms.to(campaign, user_id) as channel:
                return await self._send(channel.id, user_id, row, parcel, parcel.arguments(campaign, in_dm=True))
        except TooSoon:
            round_.postponed.add(user_id)
        except FAILURES as error:
            round_.block(user_id, error)
        return None

    async def void(self, row: Waiting) -> bool:
        """Marks each sent copy void. False if it should be tried again."""
        for receipt in (receipt for receipt in row.receipts if receipt.message_id):
            message = self.client.get_partial_messageable(receipt.channel_id).get_partial_message(receipt.message_id)
            try:
                await message.edit(content=VOID, view=None)
            except FAILURES as error:
                if not is_refused(error):
                    return False
        return True
