"""Plays worlds, one after another, on one running bot, and records all that Red can see."""

import copy
import io
import json
import re
import zipfile
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field

import discord

from bot.model.campaign import Caller
from bot.store.documents import BATTLE
from bot.transactions import Command
from bot.working_copy import WorkingCopy
from tests.support.game import Game, rolls_in, scenario, ship
from tests.support.options import Offered
from tests.support.quick_server import logged_errors, quick_server
from tests.support.taps import boxes
from tests.support.tree import action_of, controls_of
from tests.support.twin_earnings import Watch, sensed
from tests.support.twin_worlds import LabelOf, NameOf

_FILE_ADDRESS = re.compile(r"/attachments/[0-9]+/[0-9]+/")
_QUESTION = re.compile(r"(bogey:confirm:\w+:\w+:[0-9]+:)[0-9]+")  # its number is drawn at random
_OPENERS = ("fire", "more", "move", "active", "sheet")  # the buttons that lead to other controls
_MOMENT = re.compile(r"<t:([0-9]+)")


@dataclass
class Record:
    """`seen` is what twins must share. The rolls, turns and earnings come from the truth, and say if they are twins."""

    watch: Watch
    seen: list = field(default_factory=list)
    rolls: list[dict] = field(default_factory=list)
    turns: list = field(default_factory=list)
    earned: list[dict] = field(default_factory=list)  # in rolled combat, at each shared step
    results: dict = field(default_factory=dict)  # Red's best, by the object and the turn
    used: set = field(default_factory=set)  # what Red used and was not refused
    errors: list[str] = field(default_factory=list)


@asynccontextmanager
async def twin_stage(database):
    async with quick_server(database) as (server, connection):
        stage = Stage(server, connection)
        await stage.furnish()
        yield stage


class Stage:
    def __init__(self, server, connection):
        self.server, self.connection, self.game = server, connection, Game(server)
        self.people = {"Red": server.red, "Blue": server.blue, "referee": server.referee}
        self.people["Green"] = server.add_member("green-player")
        self.people["neighbour"] = server.add_member("neighbour", discord.Permissions(manage_guild=True))
        self.lobby = server.guild.create_text_channel("lobby")
        # What the other campaign makes public is no secret, so it is kept out of Red's sight.
        shut = {server.red: discord.PermissionOverwrite(view_channel=False)}
        self.next_door = server.guild.create_text_channel("next-door", overwrites=shut)

    async def furnish(self):
        """Makes both campaigns by command, once. Each world then starts from a copy of their rosters."""
        game, neighbour = self.game, self.people["neighbour"]
        await self.server.env.settle()
        await game.ref("campaign create", name="Rim War")
        for side in ("Red", "Blue", "Green"):
            await game.ref("side add", name=side)
            await game.ref("side join", side=side, player=self.people[side])
        await game.do(neighbour, "campaign create", where=self.next_door, name="Other War")
        for side in ("Red", "Blue"):
            await game.do(neighbour, "side add", where=self.next_door, name=side)
        self.channels = {side: game.channel(side) for side in ("Red", "Blue", "Green")}
        self._home, self._other = copy.deepcopy(list(self.server.bot.directory.campaigns.values()))

    async def _found(self, campaign):
        caller = Caller(campaign.referees[0])
        working = WorkingCopy.founding(campaign, caller, self.server.env.now().timestamp())
        return await self.server.bot.transactions.found(working, Command(caller, "/campaign create"))

    async def _clear(self):
        bot, backend = self.server.bot, self.server.env.backend
        for campaign_id in list(bot.directory.campaigns):
            async with bot.transactions.session(campaign_id, Command(Caller(0), "/campaign delete")) as session:
                await bot.transactions.delete(session)
        for kept in (*backend.messages.values(), backend.http_requests, backend.transcript):
            kept.clear()

    async def play(self, world):
        await self._clear()
        if world.neighbour:
            await self._found(self._other)
            ships = [ship("Red", "Lantern"), ship("Blue", "Wraith", x=5)]
            create = {"where": self.next_door, "name": "Test", "scenario": scenario(ships)}
            await self.game.do(self.people["neighbour"], "battle create", **create)
        home = copy.deepcopy(self._home)
        home.side("Green").players += [self.server.guild.owner.id] if world.by_dm else []
        with logged_errors() as errors:
            try:
                record = await _Performance(self, world, await self._found(home)).play()
            except Exception as failure:
                failure.add_note("\n".join(errors))
                raise
        record.errors += errors
        return record


def _scenario(world):
    tables = dict(world.tables)
    if world.bound or world.patrol:
        tables["orders"] = [
            {"side": one["side"], "ship": one["name"], "toward": f"course {one['course']}", "velocity": one["velocity"]}
            for one in world.ships
            if world.bound or one["side"] == "Red"
        ]
    return scenario(world.ships, world.rules, world.dice, world.settings, **tables)


def _without_clock(name, data):
    """A workbook is stamped with the time at which it was written."""
    if not name.endswith(".xlsx"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return b"".join(book.read(part) for part in book.namelist() if part != "docProps/core.xml")


class _Performance:
    """One world being played. It reads the simulator's stored messages, as those hold every field that was sent."""

    def __init__(self, stage, world, campaign_id):
        self.stage, self.world, self.campaign_id = stage, world, campaign_id
        self.server, self.backend, self.red = stage.server, stage.server.env.backend, stage.people["Red"]
        self.record, self.shared_steps = Record(Watch(world.rules)), 0
        self.began = int(self.server.env.now().timestamp())
        self.ships = {one.get("id", one["name"]): one for one in world.ships}
        self.ids = {(one["side"], one["name"]): id_ for id_, one in self.ships.items()}
        self.read, self.with_controls = {}, []

    async def play(self):
        await self.stage.game.ref("battle create", name="Test", scenario=_scenario(self.world))
        self._look("battle create")
        for step in self.world.steps:
            # A secret step closes no turn, though `/turn preview` closes a copy.
            with nullcontext() if step.secret else self.record.watch.watching():
                # A start asks first if a side has no ships in this world.
                how = "confirm" if step.command == "battle start" else step.how
                await getattr(self, f"_{how}")(step, self.stage.people[step.who])
            self.shared_steps += not step.secret
            self._look(f"{step.who}: {step.how} /{step.command} {step.options}"[:300])
            self._read_rolls()
            if not step.secret:
                query = "SELECT max(turn) FROM turns WHERE campaign_id = ?"
                self.record.turns += self.stage.connection.execute(query, (self.campaign_id,)).fetchall()
                self._read_earnings()
        return self.record

    def _battle(self):
        query = "SELECT state FROM battles WHERE campaign_id = ?"
        return BATTLE.validate_json(self.stage.connection.execute(query, (self.campaign_id,)).fetchone()[0])

    def _read_earnings(self):
        if self.world.settings.get("combat") == "rolled":
            battle = self._battle()
            self.record.earned.append(self.record.watch.take() | sensed(self.world.rules, battle))
            for id_, found in battle.tracks["Red"].detections.items():
                self.record.results.setdefault(id_, {})[battle.board.turn] = found.result

    def _where(self, step):
        if step.who == "neighbour":
            return self.stage.next_door
        return {"own": self.stage.channels.get(step.who), "lobby": self.stage.lobby}.get(step.where, self.server.public)

    async def _offers(self, step, person, option, typed):
        filled = {key: value for key, value in step.options.items() if key != option and isinstance(value, str)}
        offers = await person.autocomplete(self._where(step), step.command, option, typed, **filled)
        if person is self.red:
            self.record.seen.append((self.shared_steps, f"/{step.command} {option}:{typed}", offers))
            self.record.used |= {f"/{step.command} {option}:"} if offers else set()
        return [offer["value"] for offer in offers]

    async def _suggest(self, step, person):
        [(option, typed)] = step.options.items()
        await self._offers(step, person, option, typed)

    async def _type(self, step, person):
        options = dict(step.options)
        for option, value in step.options.items():
            if isinstance(value, Offered):
                offers = await self._offers(step, person, option, "") or ["Z9"]
                options[option] = offers[value.index % len(offers)]
            elif isinstance(value, LabelOf):
                options[option] = self._battle().tracks[step.who].label_of(value.id) or "Z9"
            elif isinstance(value, NameOf):
                named = self.ships[value.id]
                options[option] = f"{named['side']}/{named['name']}" if step.who == "referee" else named["name"]
        answer = await person.slash(self._where(step), step.command, **options)
        # Whether an enemy must type it again depends on its own secret commands, and readiness is public.
        if step.command == "ready" and person is not self.red and "`/ready` again" in answer.response.content:
            answer = await person.slash(self._where(step), step.command, **options)
        self._note(person, answer, f"/{step.command}")
        return answer

    async def _confirm(self, step, person):
        question = (await self._type(step, person)).response
        if any(action_of(control.custom_id) == "confirm" for control in controls_of(question)):
            await person.click(question, label="Confirm")

    async def _wait(self, step, _person):
        await self.server.env.advance_time(step.options["seconds"])

    def _controls(self, action=None):
        return [
            (channel, stored, control)
            for channel, stored in self.with_controls
            for row in stored.components
            for control in row["components"]
            if action in (None, action_of(control["custom_id"]))
        ]

    async def _press(self, step, person):
        """A control that is not in sight is looked for in the panels, and else pressed as if on an old message."""
        for opener in _OPENERS:
            if not self._controls(step.command) and (found := self._controls(opener)):
                await self._use(step, person, *found[-1])
                self._look(f"[{opener}]")
        if not self._controls(step.command) and (found := self._controls("map")):
            channel, _, model = found[-1]
            button = model | {"custom_id": model["custom_id"].replace("map", step.command, 1)}
            rows = [{"type": 1, "components": [button]}]
            self.backend.create_message(channel.id, self.backend.bot_user.id, "An old message", components=rows)
            self._look("an old message")
        if found := self._controls(step.command):
            await self._use(step, person, *found[0 if step.options.get("oldest") else -1])

    async def _use(self, step, person, channel, stored, control):
        message = next(message for message in channel.history(viewer=person.user) if message.id == stored.id)
        actor = person if channel.guild else person.user
        custom_id = control["custom_id"]
        if options := control.get("options"):
            chosen = options[step.options.get("choice", -1) % len(options)]
            answer = await actor.select(message, [chosen["value"]], custom_id=custom_id)
        else:
            answer = await actor.click(message, custom_id=custom_id)
        self._note(person, answer, f"[{action_of(custom_id)}]")
        if answer.modal:
            slip = "\nWraith: fire" if step.command == "mend" else ""
            await actor.submit_modal(answer, {box: text + slip for box, text in boxes(answer).items()})

    def _note(self, person, answer, used):
        replies = [reply for reply in (answer.response, *answer.followups) if reply]
        if not replies and not answer.modal:
            self.record.errors.append(f"{used} was not answered")
        elif person is self.red and (answer.modal or not replies[0].content.startswith("⚠️")):
            self.record.used.add(used)
            self.record.seen += [(self.shared_steps, used, answer.modal)] if answer.modal else []

    def _files(self, message):
        return [(f["filename"], f["description"], self.backend.cdn.get(f["url"])) for f in message.attachments]

    def _look(self, after):
        """Records whatever is new, edited or deleted wherever Red can read."""
        for channel in (*self.server.channels_of(self.red), self.red.user.dm_channel):
            place, read = channel.name or "DM", self.read.setdefault(channel.id, {})
            messages = {
                m.id: m for m in self.backend.messages.get(channel.id, {}).values() if m.visible_to(self.red.id)
            }
            for gone in read.keys() - messages.keys():
                self.record.seen.append((self.shared_steps, place, after, "deleted", read.pop(gone)[0]))
            # A reply races with the posts of its command, so each kind keeps only its own order.
            for message in sorted(messages.values(), key=lambda m: (m.is_ephemeral, m.id)):
                state = (message.content, message.edited_timestamp, repr(message.components))
                if read.get(message.id) != state:
                    self.with_controls += [(channel, message)] if message.components else []
                    read[message.id] = state
                    self.record.seen.append((self.shared_steps, place, after, *self._shown(message)))

    def _shown(self, message):
        parts = [message.content, message.embeds, message.components, message.flags, message.ping_user_ids]
        text = _FILE_ADDRESS.sub("/", json.dumps(parts, ensure_ascii=False))
        text = _QUESTION.sub(r"\1", text)
        text = _MOMENT.sub(lambda match: f"<t:+{round((int(match[1]) - self.began) / 60)} min", text)
        return text, [(name, alt, _without_clock(name, data)) for name, alt, data in self._files(message)]

    def _read_rolls(self):
        inbox = self.stage.people["referee"].user.dm_channel.id
        read = self.read.setdefault(("rolls", inbox), set())
        for message in self.backend.messages.get(inbox, {}).values():
            if message.id not in read:
                read.add(message.id)
                files = {name: data for name, _, data in self._files(message)}
                for row in rolls_in(files) if "rolls.csv" in files else ():
                    if row["side"] == "Red":
                        target = self.ids.get((row["target_side"], row["target"]), row["target"])
                        self.record.rolls.append(row | {"target": target, "step": self.shared_steps})
