"""Gets one waiting message to its audience, who are looked up only now."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.basics.text import bold
from bot.basics.workers import Workers
from bot.delivery import access
from bot.delivery.addressing import MESSAGE, PERSON, PUBLIC, REFEREES, SIDE
from bot.delivery.dms import BOT_WIDE_PROBLEMS, DirectMessages, TooSoon, dm_problem
from bot.delivery.failures import FAILURES, code_of, is_refused, is_unacceptable
from bot.delivery.members import MemberLookups
from bot.delivery.pace import Pace
from bot.delivery.packing import PackedMessage, pack
from bot.model.campaign import Campaign, Side
from bot.render.message import Message
from bot.store.outbox import OutboxStore
from bot.store.records import Receipt, Waiting

log = logging.getLogger(__name__)
VOID = "⛔ **Void.** This turn was undone."
_MEANWHILE = "They still have `/contacts` and each command's reply."

# Tells the referees of a problem, under a topic. An empty problem says that the topic's last one is over.
Warn = Callable[[str, str], Awaitable[None]]
# The receipts of the copies just sent, and whether the message has now reached all of its audience.
Outcome = tuple[list[Receipt], bool]


@dataclass(slots=True)
class Attempt:
    """One pass over an audience's waiting messages.

    A recipient who misses one message is skipped for the rest of the pass, or later messages would overtake it.
    """

    failed: dict[int, int | None] = field(default_factory=dict)  # Discord's error code, by person or channel
    postponed: set[int] = field(default_factory=set)  # people whose DM it is too soon to open
    by_dm: bool = False  # the side's channel cannot be used

    @property
    def skipped(self) -> set[int]:
        return self.failed.keys() | self.postponed

    def next(self) -> "Attempt":
        """While DMs are being paced the passes come often, so whoever has failed waits until all have been tried."""
        return Attempt(self.failed if self.postponed else {})

    def record_failure(self, recipient: int, error: Exception) -> None:
        self.failed[recipient] = code_of(error)
        log.warning("Could not reach %s: %s %s", recipient, type(error).__name__, code_of(error) or "")


def _arguments(packed: PackedMessage, campaign: Campaign, to_mention: list[int]) -> dict[str, Any]:
    """A message that mentions anyone has a title, so its own text is in an embed."""
    arguments = packed.arguments(campaign)
    if packed.message.ping and to_mention:
        arguments["content"] = " ".join(f"<@{user_id}>" for user_id in to_mention)
        arguments["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(id_) for id_ in to_mention])
    return arguments


class Courier:
    def __init__(self, client: commands.Bot, store: OutboxStore, workers: Workers) -> None:
        self.client, self._store, self._workers = client, store, workers
        # Discord allows 50 requests in a second. discord.py slows down only after one is refused, and 10,000
        # refusals in ten minutes bring a ban.
        self.pace = Pace(per_second=38, burst=12)
        self.members, self.dms = MemberLookups(client, self.pace), DirectMessages(client)
        self.command_mentions: dict[str, str] = {}  # known once the commands have been synced

    async def read(self, row: Waiting) -> Message:
        return replace(MESSAGE.validate_json(row.body), file=await self._store.file(row))

    async def pack(self, message: Message, server: int | None) -> PackedMessage:
        find_names = partial(self.members.names, server) if server else None
        return await pack(message, partial(self._workers.run, server), self.command_mentions, find_names)

    async def _load(self, campaign: Campaign, row: Waiting) -> PackedMessage:
        return await self.pack(await self.read(row), campaign.guild_id)

    async def deliver(self, campaign: Campaign, audience: str, row: Waiting, attempt: Attempt, warn: Warn) -> Outcome:
        if audience == REFEREES:
            return await self._to_people(campaign, campaign.referees, row, attempt)
        if audience.startswith(PERSON):
            return await self._to_people(campaign, [int(audience.removeprefix(PERSON))], row, attempt)
        guild = self.client.get_guild(campaign.guild_id)
        if guild is None or guild.unavailable:
            return [], False
        if audience == PUBLIC:
            return await self._to_public(campaign, row, attempt, warn)
        return await self._to_side(
            guild, campaign, campaign.side_by_id(audience.removeprefix(SIDE)), row, attempt, warn
        )

    async def _send(
        self, channel_id: int, recipient: int, row: Waiting, packed: PackedMessage, arguments: dict[str, Any]
    ) -> Receipt:
        # Discord drops a message whose nonce it has just seen, in any channel. So a resend keeps its nonce, and each
        # recipient has a different one.
        nonce = hashlib.blake2b(f"{row.nonce} {recipient}".encode(), digest_size=12).hexdigest()
        channel = self.client.get_partial_messageable(channel_id)
        try:
            sent = await channel.send(nonce=nonce, **arguments)
        except discord.HTTPException as error:
            if not is_unacceptable(error):
                raise
            # Discord will never take this message, and later ones wait behind it, so its text is sent alone.
            sent = await channel.send(nonce=nonce, **packed.bare(error))
        return Receipt(recipient, channel_id, sent.id)

    async def _to_public(self, campaign: Campaign, row: Waiting, attempt: Attempt, warn: Warn) -> Outcome:
        channel_id = campaign.channel_id
        if channel_id in attempt.failed:
            return [], False
        packed = await self._load(campaign, row)
        to_mention = [packed.message.mention] if packed.message.mention else campaign.invited
        try:
            receipt = await self._send(channel_id, channel_id, row, packed, _arguments(packed, campaign, to_mention))
        except FAILURES as error:
            attempt.record_failure(channel_id, error)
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
        self, guild: discord.Guild, campaign: Campaign, side: Side, row: Waiting, attempt: Attempt, warn: Warn
    ) -> Outcome:
        if attempt.by_dm:
            return await self._to_players(campaign, side, row, attempt, warn)
        channel_id = side.channel_id or 0
        if channel_id in attempt.failed:
            return [], False
        # The map is drawn before the privacy check, so that permissions have no time to change after the check.
        packed = await self._load(campaign, row)
        problem = await access.channel_problem(self.members, guild, campaign, side)
        if problem is None:
            arguments = _arguments(packed, campaign, [p for p in side.players if p not in campaign.unmentioned][:50])
            try:
                receipt = await self._send(channel_id, channel_id, row, packed, arguments)
            except FAILURES as error:
                if not is_refused(error):
                    attempt.record_failure(channel_id, error)
                    return [], False
                problem = f"Discord will not let me post in <#{channel_id}>. Check my permissions there."
            else:
                await warn(SIDE + side.id, "")
                await warn(f"dms:{side.id}", "")
                return [receipt], True
        await warn(SIDE + side.id, f"The results of {bold(side.name)} go to its players by DM. {problem}")
        attempt.by_dm = True
        return await self._to_players(campaign, side, row, attempt, warn, packed)

    async def _to_players(
        self,
        campaign: Campaign,
        side: Side,
        row: Waiting,
        attempt: Attempt,
        warn: Warn,
        packed: PackedMessage | None = None,
    ) -> Outcome:
        receipts, done = await self._to_people(campaign, side.players, row, attempt, packed)
        for receipt in receipts:
            await warn(f"player:{receipt.recipient}", "")
        # A problem that is the bot's own is told once for the side, not once for each of its players.
        whole_side = ""
        for player, code in attempt.failed.items():
            if code in BOT_WIDE_PROBLEMS:
                whole_side = f"{BOT_WIDE_PROBLEMS[code]} Reports to {bold(side.name)} wait. {_MEANWHILE}"
            elif problem := dm_problem(code, player):
                await warn(f"player:{player}", f"{problem} Their reports wait. {_MEANWHILE}")
        if whole_side or done:
            await warn(f"dms:{side.id}", whole_side)
        return receipts, done

    async def _to_people(
        self, campaign: Campaign, people: list[int], row: Waiting, attempt: Attempt, packed: PackedMessage | None = None
    ) -> Outcome:
        owed = set(people) - {receipt.recipient for receipt in row.receipts}
        reachable = sorted(owed - attempt.skipped)
        receipts: list[Receipt] = []
        if reachable:
            packed = packed or await self._load(campaign, row)
            paced = None if row.receipts else reachable[0]  # the outbox has paced a message's first copy
            sends = (self._dm(campaign, user, row, packed, attempt, user == paced) for user in reachable)
            receipts = [receipt for receipt in await asyncio.gather(*sends) if receipt]
        return receipts, bool(people) and len(receipts) == len(owed)

    async def _dm(
        self, campaign: Campaign, user_id: int, row: Waiting, packed: PackedMessage, attempt: Attempt, is_paced: bool
    ) -> Receipt | None:
        try:
            async with self.dms.to(campaign, user_id) as channel:
                if not is_paced:
                    await self.pace.wait()
                return await self._send(channel.id, user_id, row, packed, packed.arguments(campaign, in_dm=True))
        except TooSoon:
            attempt.postponed.add(user_id)
        except FAILURES as error:
            attempt.record_failure(user_id, error)
        return None

    async def void(self, row: Waiting) -> bool:
        """Marks each sent copy void, or only takes its buttons away. False if it should be tried again."""
        for receipt in (receipt for receipt in row.receipts if receipt.message_id):
            message = self.client.get_partial_messageable(receipt.channel_id).get_partial_message(receipt.message_id)
            await self.pace.wait()
            try:
                await (message.edit(view=None) if row.question else message.edit(content=VOID, view=None))
            except FAILURES as error:
                if not is_refused(error):
                    return False
        return True
