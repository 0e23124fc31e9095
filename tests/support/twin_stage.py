"""Plays worlds, one after another, on one running bot, and records all that Red can see."""

import copy
from contextlib import ExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from unittest.mock import patch

import discord

from bot.basics.errors import Illegal
from bot.delivery.controls import tag
from bot.delivery.outbox import LONGEST_RETRY
from bot.engine.campaign import computers, door
from bot.model.actions.campaigns import Attend
from bot.model.campaign import Caller
from bot.model.events import ProposalNotice
from bot.rules.dice import fixed_seed
from bot.service.jobs import Command
from bot.service.working_copy import WorkingCopy, documents_of
from tests.support.game import Game, scenario, ship
from tests.support.options import Offered
from tests.support.quick_server import logged_errors, quick_server
from tests.support.tree import COMMANDS, MENUS, action_of
from tests.support.twin_earnings import Watch, sensed
from tests.support.twin_screens import Screen
from tests.support.twin_speed import one_thread
from tests.support.twin_worlds import LabelOf, NameOf, Step

NEXT_DOOR = "Other War"
_LAST_TURN = "SELECT max(turn) FROM turns WHERE campaign_id = (SELECT max(id) FROM campaigns)"
# These buttons lead to other controls.
_OPENERS = ("fire", "more", "move", "active", "ships", "fighters", "sheet")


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
    refused_in_secret: list[str] = field(default_factory=list)  # secret steps that made no difference to hide
    errors: list[str] = field(default_factory=list)

    def has_earned(self, cause):
        return any(facts.get(cause) for facts in self.earned)


@asynccontextmanager
async def twin_stage(database, screen=Screen, sides=("Red", "Blue", "Green")):
    with one_thread():
        async with quick_server(database) as (server, connection):
            stage = Stage(server, connection, screen)
            await stage.furnish(sides)
            yield stage


class Stage:
    def __init__(self, server, connection, screen):
        self.server, self.connection, self.game, self.screen = server, connection, Game(server), screen
        self.people = {"Red": server.red, "Blue": server.blue, "referee": server.referee}
        self.people |= {"Green": server.add_member("green-player"), "mate": server.add_member("red-mate")}
        self.spectator = server.add_member("spectator")
        self.people["neighbour"] = server.add_member("neighbour", discord.Permissions(manage_guild=True))
        self.lobby = server.guild.create_text_channel("lobby")
        # What the other campaign makes public is no secret, so it is kept out of Red's sight.
        shut = {server.red: discord.PermissionOverwrite(view_channel=False)}
        self.next_door = server.guild.create_text_channel("next-door", overwrites=shut)

    async def furnish(self, sides):
        """Makes both campaigns by command, once. Each world then starts from a copy of their rosters."""
        game, neighbour = self.game, self.people["neighbour"]
        await self.server.env.settle()
        await game.ref("campaign create", name="Rim War")
        for side in sides:
            self.people[side] = self.people.get(side) or self.server.add_member(f"{side.lower()}-player")
            await game.ref("side add", name=side)
            await game.ref("side join", side=side, player=self.people[side])
        await game.ref("side join", side="Red", player=self.people["mate"])
        await game.do(neighbour, "campaign create", where=self.next_door, name=NEXT_DOOR)
        for side in ("Red", "Blue"):
            await game.do(neighbour, "side add", where=self.next_door, name=side)
        self.channels = {side: game.channel(side) for side in sides}
        self._home, self._other = copy.deepcopy(list(self.server.bot.directory.campaigns.values()))

    async def _found(self, campaign):
        bot, command = self.server.bot, Command(Caller(campaign.organiser or campaign.referees[0]), "/campaign create")
        drafted = await bot.transactions.draft(campaign.guild_id, documents_of(campaign), command, Attend())
        await bot.transactions.found(drafted)
        if campaign.policy.needs_consent and self.screen is Screen:
            with self.server.env._bot_scope():  # so that the simulator keeps the clock's timers
                bot.clock.sweep_soon()
            await self.server.env.settle()

    async def _clear(self):
        bot, backend = self.server.bot, self.server.env.backend
        for campaign_id in list(bot.directory.campaigns):
            async with bot.transactions.session(campaign_id) as session:
                await bot.transactions.delete(session)
        # A retry that is left over would come due in real time, and move the simulator's clock in mid-command.
        await self.server.env.advance_time(LONGEST_RETRY)
        for side, channel in self.channels.items():
            if channel.name != (name := f"rim-war-{side.lower()}"):  # it follows a side that is renamed
                backend.edit_channel(channel.id, {"name": name})
        state = bot.get_cog("Games").state
        limits = state.games_started, state.proposals_made, state.turns_seen, bot.outbox.courier.dms.last_tested
        for kept in (*backend.messages.values(), backend.http_requests, backend.transcript, backend.faults, *limits):
            kept.clear()

    def _home_of(self, world):
        home = copy.deepcopy(self._home)
        home.side("Green").players += [self.server.guild.owner.id] if world.by_dm else []
        for side, level in world.computers.items():
            home.side(side).computer = level
        if world.host == "organiser":
            home.referees, home.organiser = [], self.people["Red"].id
            home.prices = "stated"  # a twin's ships carry far more than is legal, so that every weapon is seen to fire
        return home

    async def reset(self, world):
        """Leaves the server with the campaigns of this world, before it has a battle."""
        await self._clear()
        if world.neighbour:
            await self._found(self._other)
            ships = [ship("Red", "Lantern"), ship("Blue", "Wraith", x=5)]
            create = {"where": self.next_door, "name": "Test", "scenario": scenario(ships)}
            await self.game.do(self.people["neighbour"], "battle create", **create)
        if not world.is_game:
            await self._found(self._home_of(world))
        for side in world.closed_dms:
            path = f"/channels/{self.people[side].user.dm_channel.id}/messages"
            self.server.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def play(self, world):
        await self.reset(world)
        with logged_errors() as errors:
            try:
                record = await _Performance(self, world).play()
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
    seed = world.dice if world.host == "referee" else None
    return scenario(world.ships, world.rules, seed, world.settings, **tables)


def _creation(world):
    if world.is_game:
        return []
    who = "referee" if world.host == "referee" else "Red"
    steps = [Step(who, "battle create", {"name": "Test", "scenario": _scenario(world)})]
    flank = {"name": "Flank", "scenario": scenario(world.flank, world.rules, world.dice, world.settings)}
    return [*steps, Step(who, "battle create", flank)] if world.flank else steps


def _filled_in(form, slip, choice):
    """Each box has its own text and then the slip, and each list has one option chosen."""

    def value(field):
        options = field.get("options")
        return [options[choice % len(options)]["value"]] if options else field.get("value", "") + slip

    return {label["component"]["custom_id"]: value(label["component"]) for label in form["components"]}


def _counting_proposals(events):
    take, try_out = WorkingCopy.take, door._try_out

    def taken(working, event):
        if isinstance(event, ProposalNotice):
            events[f"proposals {event.kind}{'' if 'Red' in event.question.proposal.told else ', between others'}"] += 1
        take(working, event)

    def tried(trial, *arguments):
        try:
            try_out(trial, *arguments)
        except Illegal:
            events["proposals refused by their trial"] += 1
            raise

    return patch.object(WorkingCopy, "take", taken), patch.object(door, "_try_out", tried)


class _Performance:
    """One world being played."""

    def __init__(self, stage, world):
        self.stage, self.world, self.screen, self.red = stage, world, stage.screen(stage), stage.people["Red"]
        self.record, self.shared_steps = Record(Watch(world.rules)), 0
        self.ships = {one.get("id", one["name"]): one for one in (*world.ships, *world.flank)}
        self.ids = {(one["side"], one["name"]): id_ for id_, one in self.ships.items()}
        self.is_secret = False  # of the step that is being played
        self.ordered = []  # by the computer, for Red
        self.battle = None  # the truth of the first battle, as the last command that changed it left it
        self.sensed = None  # worked out from it when it is needed

    def _patches(self):
        apply, finish, world = computers.apply, WorkingCopy.finish, self.world

        def finished(working):
            changes = finish(working)
            if working.world.campaign.name != NEXT_DOOR and any(row.number == 1 for row in changes.battles):
                self._take_truth(working.world.battles[1])
            return changes

        def noted(truth, caller, action, *agreed):
            if not caller.user_id and caller.side and truth.campaign.side(caller.side).id == "Red":
                self.ordered.append(("the computer", repr(action), []))
            return apply(truth, caller, action, *agreed)

        yield from _counting_proposals(self.record.watch.events)
        yield patch.object(computers, "apply", noted)
        yield patch.object(WorkingCopy, "finish", finished)
        if world.host != "referee":  # where no one may set the seed
            yield patch("bot.rules.dice.fresh_seed", lambda: fixed_seed(world.dice))
        if world.is_game:
            yield patch("bot.formats.examples.read", lambda _name: _scenario(world)[1])

    async def play(self):
        with ExitStack() as held:
            for context in (self.screen.connected(), *self._patches()):
                held.enter_context(context)
            for step in _creation(self.world):
                answer = await self._type(step, self.stage.people[step.who])
                assert not answer.text.startswith("⚠️"), answer.text
            self._look("battle create")
            for step in self.world.steps:
                await self._play_step(step)
        return self.record

    async def _play_step(self, step):
        self.is_secret = step.secret
        # A secret step closes no turn, though `/turn preview` closes a copy.
        with nullcontext() if step.secret else self.record.watch.watching():
            # A start asks first if a side has no ships in this world.
            how = "confirm" if step.command == "battle start" else step.how
            await getattr(self, f"_{how}")(step, self.stage.people[step.who])
        self.shared_steps += not step.secret
        self._look(f"{step.who}: {step.how} /{step.command} {step.options}"[:300])
        for row in self.screen.new_rolls():
            if row["side"] == "Red":
                target = self.ids.get((row["target_side"], row["target"]), row["target"])
                self.record.rolls.append(row | {"target": target, "step": self.shared_steps})
        if not step.secret:
            self.record.turns.append(self.stage.connection.execute(_LAST_TURN).fetchone())
            self._read_earnings()

    def _take_truth(self, battle):
        self.battle, self.sensed = battle, None
        self.ids |= {(ship.side, ship.name): ship.id.partition("/")[2] for ship in battle.ships}

    def _read_earnings(self):
        if self.world.settings.get("combat") != "rolled":
            return
        battle = self.battle
        if battle is None or "Red" not in battle.tracks:
            self.record.earned.append({})
            return
        self.sensed = self.sensed or sensed(self.world.rules, battle)
        self.record.earned.append(self.record.watch.take() | self.sensed)
        for id_, found in battle.tracks["Red"].detections.items():
            self.record.results.setdefault(id_, {})[battle.board.turn] = found.result

    def _where(self, step):
        stage = self.stage
        if step.who == "neighbour":
            return stage.next_door
        if step.where == "own" and self.world.is_game:
            return stage.people[step.who].user.dm_channel
        own = stage.channels.get("Red" if step.who == "mate" else step.who)
        return {"own": own, "lobby": stage.lobby}.get(step.where, stage.server.public)

    def _with_battle(self, step):
        takes_one = any(option.name == "battle" for option in COMMANDS[step.command].parameters)
        return ({"battle": "Test"} if self.world.flank and takes_one and not step.secret else {}) | step.options

    async def _offers(self, step, person, option, typed):
        given = self._with_battle(step).items()
        filled = {key: value for key, value in given if key != option and isinstance(value, str)}
        offers = await self.screen.offers(person, self._where(step), step.command, option, typed, filled)
        if person is self.red:
            self.record.seen.append((self.shared_steps, f"/{step.command} {option}:{typed}", offers))
            self.record.used |= {f"/{step.command} {option}:"} if offers else set()
        return [offer["value"] for offer in offers]

    async def _suggest(self, step, person):
        [(option, typed)] = step.options.items()
        await self._offers(step, person, option, typed)

    async def _type(self, step, person):
        options = self._with_battle(step)
        for option, value in step.options.items():
            if isinstance(value, Offered):
                offers = await self._offers(step, person, option, "") or ["Z9"]
                options[option] = offers[value.index % len(offers)]
            elif isinstance(value, LabelOf):
                tracks = self.battle.tracks.get(step.who)  # none, if the battle was undone and discarded
                options[option] = (tracks and tracks.label_of(value.id)) or "Z9"
            elif isinstance(value, NameOf):
                named = self.ships[value.id]
                options[option] = f"{named['side']}/{named['name']}" if step.who == "referee" else named["name"]
            elif option in ("player", "opponent"):
                options[option] = self.stage.people[value]
        answer = await self.screen.type(person, self._where(step), step.command, options)
        # Whether an enemy must type it again depends on its own secret commands, and readiness is public.
        if step.command == "ready" and person is not self.red and "`/ready` again" in answer.text:
            answer = await self.screen.type(person, self._where(step), step.command, options)
        self._note(person, answer, f"/{step.command}")
        return answer

    async def _confirm(self, step, person):
        for control in (await self._type(step, person)).controls:
            if action_of(control.fields["custom_id"]) == "confirm":
                await self.screen.use(person, control)

    async def _wait(self, step, _person):
        await self.screen.wait(step.options["seconds"])

    async def _answer(self, step, person):
        """An enemy answers the latest proposal that waits for it: if in secret, one that Red has not heard of."""
        campaign = max(self.stage.server.bot.directory.campaigns.items())[1]
        asked = [one for one in campaign.proposals if step.who in one.awaited and step.secret != ("Red" in one.told)]
        for proposal in asked[-1:]:
            scope = f"{tag(campaign.name)}:{tag('')}:0:{proposal.number}:{campaign.guild_id}"
            self._note(person, await self.screen.answer(person, f"bogey:{step.command}:{scope}"), step.command)

    def _controls(self, action):
        return [one for one in self.screen.controls if action_of(one.fields["custom_id"]) == action]

    async def _press(self, step, person):
        """A control that is not in sight is looked for in the panels, and else pressed as if on an old message."""
        for opener in _OPENERS:
            if not self._controls(step.command) and (found := self._controls(opener)):
                await self._use(step, person, found[-1])
                self._look(f"[{opener}]")
        if not self._controls(step.command) and (found := self._controls("map")):
            channel, _, model = found[-1]
            self.screen.post_old(channel, model | {"custom_id": model["custom_id"].replace("map", step.command, 1)})
            self._look("an old message")
        if found := self._controls(step.command):
            await self._use(step, person, found[0 if step.options.get("oldest") else -1])

    async def _use(self, step, person, control):
        options = control.fields.get("options")
        chosen = options[step.options.get("choice", -1) % len(options)]["value"] if options else None
        if person is self.red or control.channel.guild:
            answer = await self.screen.use(person, control, chosen)
        else:  # a duel sends the same buttons to each side's DMs
            answer = await self.screen.answer(person, control.fields["custom_id"])
        action = action_of(control.fields["custom_id"])
        # A menu is covered only by a choice from it. Only a very large fleet has pages to choose from.
        is_bare = chosen is None and action in MENUS and action != "page"
        self._note(person, answer, f"[{action}{', with no choice' * is_bare}]")
        if answer.form:
            slip = "\nWraith: fire" if step.command in ("mend", "edit") else ""
            filled = _filled_in(answer.form, slip, step.options.get("choice", -1))
            await self.screen.send_back(person, control.channel, answer, filled)

    def _note(self, person, answer, used):
        if answer.text is None and not answer.form:
            self.record.errors.append(f"{used} was not answered")
        elif person is self.red and (answer.form or not answer.text.startswith("⚠️")):
            self.record.used.add(used)
            self.record.seen += [(self.shared_steps, used, answer.form)] if answer.form else []
        elif self.is_secret and answer.text and answer.text.startswith("⚠️"):
            self.record.refused_in_secret.append(f"{used}: {answer.text}")

    def _look(self, after):
        news, self.ordered = [*self.ordered, *self.screen.news()], []
        self.record.seen += [(self.shared_steps, place, after, *shown) for place, *shown in news]
