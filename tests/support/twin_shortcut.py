"""A quick way for twin games to reach the bot: the cogs are called, and messages are read before they are sent.

It skips Discord, delivery and the clock, so it cannot show a message that goes astray.
"""

from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import discord

from bot.delivery.addressing import MESSAGE
from bot.delivery.controls import modal_of, view_of
from bot.model.actions.battles import RingDeadline
from bot.model.actions.campaigns import Tick
from bot.model.campaign import Caller
from bot.model.policy import DAY
from bot.model.war.actions import RingWar
from bot.render.maps.draw import alt_text
from bot.render.maps.stars.draw import star_alt_text
from bot.service.jobs import Command
from bot.store import campaigns
from cogs.buttons import Buttons
from cogs.proposals import Proposals
from tests.support.game import rolls_in
from tests.support.tree import COMMANDS
from tests.support.twin_screens import Answer, comparable, controls_in, without_chance

_IDS = count(1 << 62)


class _Typed(dict):
    """As discord.py's namespace of options."""

    __getattr__ = dict.get

    def __iter__(self):
        return iter(self.items())


class _Responder:
    def __init__(self, interaction):
        self._interaction, self._place = interaction, "reply"

    def keep_panel(self):
        self._place = "reply, beside any panel"

    def defer(self):
        pass

    async def require_answerable(self):
        pass

    async def send(self, outgoing, campaign_id):
        self._interaction.sent = self._place, [one.message for one in outgoing], campaign_id


def _attachment(filename, data):
    async def read():
        return data

    return SimpleNamespace(filename=filename, size=len(data), read=read)


async def _value(typed, guild):
    if isinstance(typed, tuple):
        return _attachment(*typed)
    return typed if isinstance(typed, str | int | float) else await guild.fetch_member(typed.id)


def _person(member):
    return SimpleNamespace(id=member.id, mention=f"<@{member.id}>", display_name=member.user.name, bot=False)


class Shortcut:
    def __init__(self, stage, watched=None):
        self.stage, self.server, self.bot = stage, stage.server, stage.server.bot
        self.watched, self.began = watched or stage.people["Red"], int(self.server.env.now().timestamp())
        self._audiences = ("public", "side:Red") if self.watched is stage.people["Red"] else ("public",)
        self._screens = [self]
        self.controls, self._unread, self._rolls = [], [], []
        self._attachments = {}  # by message id
        self._commands = {command.qualified_name: command for command in self.bot.tree.walk_commands()}

    def beside(self, watched):
        """Another person's screen in the same game. It is connected whenever this one is."""
        self._screens.append(Shortcut(self.stage, watched))
        return self._screens[-1]

    @contextmanager
    def connected(self):
        write = campaigns._write

        async def without_messages(campaign_id, changes, sql):
            owed, changes.messages = changes.messages, []
            is_next_door = campaign_id < max(self.bot.directory.campaigns, default=0)
            for one in () if is_next_door else owed:
                for screen in (screen for screen in self._screens if one.audience in screen._audiences):
                    message = replace(MESSAGE.validate_json(one.body), file=one.file)
                    screen._unread.append((one.audience, self.server.public, message, campaign_id))
                if one.audience == "referees" and b'"rolls.csv"' in one.body:
                    self._rolls += rolls_in({"rolls.csv": one.file})
            await write(campaign_id, changes, sql)

        with (
            patch.object(campaigns, "_write", without_messages),
            patch("cogs.request.Responder", _Responder),
            patch.object(self.bot.clock, "sweep_soon", lambda: None),
            patch.object(self.bot.transactions, "on_alarm_change", lambda *_: None),
            patch.object(self.bot.transactions.uptime, "offline", lambda _now: 0),
            # The simulator keeps its clock for the work that it starts.
            patch("bot.service.transactions.utcnow", self.server.env.now),
            patch("cogs.turns.utcnow", self.server.env.now),
            patch("cogs.games.utcnow", self.server.env.now),
            patch("cogs.wars.utcnow", self.server.env.now),
            patch("cogs.additions.utcnow", self.server.env.now),
        ):
            yield

    def _interaction(self, person, channel, kind, command=None, options=(), data=None, message_id=0):
        return SimpleNamespace(
            id=next(_IDS),
            client=self.bot,
            user=_person(person),
            created_at=self.server.env.now(),
            guild_id=channel.guild and channel.guild.id,
            channel=None,
            permissions=discord.Permissions.none(),
            channel_id=channel.id,
            command=command,
            namespace=_Typed(options),
            message=SimpleNamespace(id=next(_IDS), attachments=self._attachments.get(message_id, [])),
            type=discord.InteractionType[kind],
            data=data,
        )

    def _rows(self, channel, message, campaign_id):
        campaign = self.bot.directory.campaigns.get(campaign_id)
        return view_of(message.controls, campaign, not channel.guild).to_components() if campaign else []

    def _answer(self, person, channel, interaction):
        place, messages, campaign_id = interaction.sent
        first = messages[0]
        if first.form:
            form = modal_of(first.form, self.bot.directory.campaigns[campaign_id], not channel.guild)
            return Answer(None, form.to_dict(), [])
        self._unread += [(place, channel, message, campaign_id) for message in messages if person is self.watched]
        asks = first.controls and "confirm" in first.controls.actions
        return Answer(
            first.text, None, controls_in(channel, 0, self._rows(channel, first, campaign_id) if asks else [])
        )

    async def type(self, person, channel, name, options):
        command, guild = self._commands[name], self.bot.get_guild(self.server.guild.id)
        typed = {key: await _value(value, guild) for key, value in options.items()}
        values = {one.name: typed.get(one.display_name, one.default) for one in command.parameters}
        interaction = self._interaction(person, channel, "application_command", command, typed)
        await command.callback(command.binding, interaction, **values)
        return self._answer(person, channel, interaction)

    async def offers(self, person, channel, name, option, typed, filled):
        interaction = self._interaction(person, channel, "autocomplete", self._commands[name], filled | {option: typed})
        complete = next(one.autocomplete for one in COMMANDS[name]._params.values() if one.display_name == option)
        return [choice.to_dict() for choice in await complete(interaction, typed)]

    async def _press(self, person, channel, data, kind="component", message_id=0):
        interaction = self._interaction(person, channel, kind, data=data, message_id=message_id)
        for cog in (Buttons, Proposals):
            await self.bot.get_cog(cog.__cog_name__).on_interaction(interaction)
        return self._answer(person, channel, interaction)

    async def use(self, person, control, value=None):
        data = {"custom_id": control.fields["custom_id"]} | ({} if value is None else {"values": [value]})
        return await self._press(person, control.channel, data, message_id=control.message_id)

    async def send_back(self, person, channel, opened, fields):
        filled = [{"component": {"values" if isinstance(one, list) else "value": one}} for one in fields.values()]
        await self._press(
            person, channel, {"custom_id": opened.form["custom_id"], "components": filled}, "modal_submit"
        )

    async def wait(self, seconds):
        """The simulator runs only the timers that its own commands set, so the clock's actions are given here."""
        for begun in range(0, seconds, DAY):
            await self.server.env.advance_time(min(DAY, seconds - begun))
            campaign_id, campaign = max(self.bot.directory.campaigns.items())
            running = [Caller(battle=entry.name) for entry in campaign.battles if entry.status == "running"]
            due = [(Caller(), RingWar())] if campaign.at_war else [(caller, RingDeadline()) for caller in running]
            for caller, action in due + [(Caller(), Tick())] * campaign.policy.needs_consent:
                async with self.bot.transactions.session(campaign_id) as session:
                    await self.bot.transactions.act(session, Command(caller), action)

    async def answer(self, person, custom_id):
        return await self._press(person, person.user.dm_channel, {"custom_id": custom_id})

    def post_old(self, channel, button):
        self.controls += controls_in(channel, 0, [{"components": [button]}])

    def news(self):
        unread, self._unread = self._unread, []
        for place, channel, message, campaign_id in unread:
            rows = self._rows(channel, message, campaign_id) if message.controls else []
            message_id = next(_IDS)
            self.controls += controls_in(channel, message_id, rows)
            self._attachments[message_id] = [_attachment(message.filename, message.file)] if message.file else []
            described = message.scene and alt_text(message.scene), message.star_map and star_alt_text(message.star_map)
            shown = replace(message, controls=None, file=None), rows, described
            file = message.file and comparable(message.filename, message.file)
            yield place, without_chance(repr(shown), self.began), file

    def new_rolls(self):
        rolls, self._rolls = self._rolls, []
        return rolls
