"""/side."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.basics.errors import Refusal
from bot.basics.text import bold, counted, name_list
from bot.delivery import channels
from bot.delivery.addressing import SIDE
from bot.delivery.command_access import CommandAccess
from bot.delivery.failures import FAILURES
from bot.delivery.renaming import rename_channels
from bot.engine.campaign import people, sides
from bot.engine.campaign.world import World
from bot.formats.validation import NamedSide, checked
from bot.model.campaign import Seat, Side
from bot.model.documents import BATTLE
from bot.render.message import Message, Reply, lines
from bot.render.referee import replies
from bot.service.transactions import Session
from cogs.answering import Commands
from cogs.declaring import group, referee_command
from cogs.request import Outcome, Request


def _require_person(member: discord.Member) -> int:
    if member.bot:
        raise Refusal(f"{member.mention} is a bot. Name a person.")
    return member.id


async def _next_step(request: Request) -> str:
    return await request.bot.transactions.look(request.campaign_id, request.command, replies.next_step)


async def _with_every_battle(request: Request, session: Session, act: Callable[[World], Outcome]) -> Outcome:
    """Those that have ended too."""
    transactions = request.bot.transactions
    request.responder.defer()
    ended = [entry.number for entry in request.campaign.battles if entry.status == "ended"]
    states = {number: await transactions.store.battle(session.campaign_id, number) for number in ended}

    def load_and_act(world: World) -> Outcome:
        world.battles |= {number: BATTLE.validate_json(state) for number, state in states.items()}
        return act(world)

    return await transactions.run(session, load_and_act, slow=True)


class Sides(Commands):
    side = group("side", "Sides and their players")

    async def _commands_warning(self, request: Request, side: Side, *players: discord.Member) -> list[str]:
        """Says if the server keeps commands out of the side's channel. `/campaign check` looks more closely."""
        if channel := request.guild.get_channel(side.channel_id or 0):
            with suppress(*FAILURES):
                allowed = await CommandAccess.fetch(request.bot, channel.guild, each_command=False)
                if problem := allowed.problem(channel, players):
                    return [f"⚠️ {problem}"]
        return []

    @referee_command(
        side,
        "add",
        "Add a side with a private channel, or give a side a new channel",
        name="The side's name",
        channel="A private channel to use; else I make one",
    )
    async def add(self, request: Request, name: str, channel: discord.TextChannel | None = None) -> Reply:
        async with request.session(referee=True) as session:
            guild, campaign, name = request.guild, request.campaign, checked(NamedSide, {"name": name}).name
            lost = {s.channel_id for s in campaign.sides if s.channel_id and not guild.get_channel(s.channel_id)}
            async with request.bot.transactions.claiming:
                others, channel_id = request.neighbours, channel.id if channel else None
                side = await request.bot.transactions.run(
                    session, lambda world: people.add_side(world, others, name, channel_id, lost)
                )
            if channel:
                campaign = request.campaign
                notes = [f"It uses {channel.mention}. `/campaign check` says whether that is private enough."]
                notes += await channels.update_access(
                    request.bot, campaign, [side], [*side.players, *campaign.referees]
                )
                request.bot.outbox.retry_stuck(session.campaign_id)
            else:
                notes = await request.make_channels(session)
        notes += await self._commands_warning(request, request.campaign.side(side.name))
        return Message(lines(f"{bold(side.name)} is a side.", notes, await _next_step(request)))

    @referee_command(side, "rename", "Give a side another name", name="Its new name")
    async def rename(self, request: Request, side: str, name: str) -> Reply:
        async with request.session(referee=True) as session:
            before, name = request.campaign, checked(NamedSide, {"name": name}).name
            old = await _with_every_battle(request, session, lambda world: sides.rename(world, side, name))
        request.bot.outbox.kick(session.campaign_id, SIDE + name)
        after = request.campaign
        notes = await rename_channels(request.bot, before, after, [(before.side(old), after.side(name))])
        return Message(lines(f"{bold(old)} is now {bold(name)}. Rolls that have been made keep the old name.", notes))

    @referee_command(side, "remove", "Remove a side that has not fought, with its ships")
    async def remove(self, request: Request, side: str) -> Reply:
        def act(world: World) -> Side:
            ships = world.fleet(Seat(world.campaign.side(side).name)).ships
            removed = sides.remove(world, side)
            listed = f": {name_list(ship.name for ship in ships)}" if ships and world.campaign.refereed else ""
            request.confirm(
                f"Remove {bold(removed.name)}, with its zones, its objectives and all its ships{listed}? Its players "
                "will be on no side. This cannot be undone. `/side rename` only changes its name.",
                str(removed.channel_id),
            )
            return removed

        async with request.session(referee=True) as session:
            removed = await _with_every_battle(request, session, act)
        channel = f" Its channel, <#{removed.channel_id}>, is yours to delete." if removed.channel_id else ""
        return Message(f"{bold(removed.name)} is removed.{channel}")

    @referee_command(
        side, "funds", "Show or correct a side's funds", add="Points to give it; a negative number takes some away"
    )
    async def funds(
        self, request: Request, side: str, add: app_commands.Range[int, -1_000_000, 1_000_000] = 0
    ) -> Reply:
        def act(world: World) -> Reply:
            name, campaign = people.add_funds(world, side, add).name, world.campaign
            changed = f"The funds of {bold(name)} have changed by {add:+}, and it has been told." if add else None
            if not campaign.refereed:
                return Message(changed or "Only a side knows its funds, which `/fleet show` gives it.")
            left = world.fleet(Seat(name)).funds(campaign.budget) or 0
            return Message(lines(changed, f"{bold(name)} has {counted(left, 'point')}."), secret=True)

        return await request.as_referee(act)

    @referee_command(side, "join", "Put a player on a side, or move them to it", player="Who")
    async def join(self, request: Request, side: str, player: discord.Member) -> Reply:
        async with request.session(referee=True) as session:
            former = request.campaign.side_of(player.id)
            joined = await request.bot.transactions.run(
                session, lambda world: people.join(world, side, _require_person(player))
            )
            campaign = request.campaign
            touched = [campaign.side(former.name)] if former and former.name != joined.name else []
            notes = await channels.update_access(request.bot, campaign, [*touched, joined], [player.id])
        request.bot.outbox.retry_stuck(session.campaign_id)
        if joined.players == [player.id]:  # once for a side, as it costs two requests
            notes += await self._commands_warning(request, joined, player)
        if player.guild_permissions.administrator and player.id not in campaign.referees and not campaign.open_table:
            notes.append("⚠️ They can read every channel, old messages too, so the other sides will get DMs.")
        return Message(lines(f"{player.mention} plays for {bold(joined.name)}.", notes, await _next_step(request)))

    @referee_command(side, "leave", "Take a player off their side", player="Who")
    async def leave(self, request: Request, player: discord.User) -> Reply:
        async with request.session(referee=True) as session:
            side = await request.bot.transactions.run(session, lambda world: people.leave(world, player.id))
            notes = await channels.update_access(request.bot, request.campaign, [side], [player.id])
        request.bot.outbox.retry_stuck(session.campaign_id)
        return Message(lines(f"{player.mention} has left {bold(side.name)}.", notes))

    @referee_command(
        side,
        "computer",
        "Hand a side to the computer, or take it back",
        level="How it plays: captain (default) is its best; off takes the side back",
    )
    async def computer(
        self, request: Request, side: str, level: Literal["captain", "charge", "drill", "off"] = "captain"
    ) -> Reply:
        def act(world: World) -> Reply:
            handed = people.set_computer(world, side, None if level == "off" else level)
            if handed.computer:
                return Message(f"The computer plays {bold(handed.name)}, as `{level}`, from what that side can see.")
            who = "takes its orders from its players." if handed.players else "has no player. `/side join` seats one."
            return Message(f"{bold(handed.name)} {who}")

        return await request.as_referee(act)

    @referee_command(
        side, "captain", "Let one player alone give a ship orders", player="Its captain; leave out to have none"
    )
    async def captain(self, request: Request, ship: str, player: discord.Member | None = None) -> Reply:
        def act(world: World) -> Reply:
            name = bold(people.set_captain(world, ship, player.id if player else None).name)
            return Message(
                f"{name} takes orders from {f'{player.mention} alone' if player else 'any player of its side'}."
            )

        return await request.as_referee(act)
