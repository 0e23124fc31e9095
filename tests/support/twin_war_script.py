"""Plays one of two twin wars. Whatever Red or the spectator does, or may notice, is drawn from their common seed."""

import random
from contextlib import ExitStack
from dataclasses import dataclass
from unittest.mock import patch

from bot.model.policy import DAY
from bot.rules.dice import fixed_seed
from tests.support.quick_server import logged_errors
from tests.support.twin_war_map import FIELDS, FRONT, HOMES, OTHERS, WATCHED, star_map
from tests.support.twin_war_others import CRUISERS, SCOUTS, VAN, Others, cruiser
from tests.support.twin_war_truth import Truth
from tests.support.twin_war_watchers import Watcher, any_use
from tests.support.twin_worlds import World

HOSTS = ("refereed", "club", "of its own")
_STAGED_AS = dict(zip(HOSTS, ("referee", "organiser", "duel"), strict=True))
INTERVAL = 2 * DAY
_GLANCE = {WATCHED: ("/turn status", "/contacts", "/map"), "spectator": ("/war status", "/standings", "/map")}


@dataclass(frozen=True)
class Plot:
    seed: int
    host: str
    turns: int  # that close after the fleets are chosen
    uses: int  # at random, by each watcher at each chance
    meets: bool = False  # Red fights Blue's Van, which is then the same in both twins
    commands: bool = False  # Red is aboard
    others_command: float = 0.5  # the share of the battles between other sides that have a commander
    falls_silent: bool = False  # Gold does, so each turn closes at its deadline
    to_the_end: bool = False  # it is played until only the last battles are left
    by_dm: bool = False  # a campaign's channels are not private
    focus: tuple = ()  # uses that both watchers make in the last turn

    @classmethod
    def of(cls, seed):
        rng = random.Random(f"plot {seed}")
        turns, meets = rng.choice([2, 3, 3, 4]), rng.random() < 0.5
        return cls(
            seed,
            HOSTS[seed % len(HOSTS)],
            turns,
            uses=3,
            meets=meets,
            commands=rng.random() < 0.6,
            falls_silent=rng.random() < 0.15,
            to_the_end=turns > 2 and rng.random() < 0.3,
            by_dm=rng.random() < 0.12,
        )


class Performance:
    def __init__(self, stage, plot, twin):
        self.stage, self.plot, self.rng, self.truth = stage, plot, random.Random(plot.seed), Truth()
        self.secret_rng = random.Random(f"{plot.seed} {twin}")
        self.facts, self.secrets, self.errors = [], [], []  # the first two have an entry for each step

    async def play(self):
        stage, plot = self.stage, self.plot
        await stage.reset(World("signature", {}, [], host=_STAGED_AS[plot.host], by_dm=plot.by_dm))
        self.screen, public = stage.screen(stage), stage.server.public
        own = stage.people[WATCHED].user.dm_channel if plot.host == "of its own" else stage.channels[WATCHED]
        self.red = Watcher(stage, self.screen, [public, own, own, stage.lobby])
        self.spectator = Watcher(stage, self.screen.beside(stage.spectator), [public, public, stage.lobby])
        self.watchers = {WATCHED: self.red, "spectator": self.spectator}
        self.others = Others(stage, self.screen, self.truth, self.secret_rng)
        with ExitStack() as held:
            errors = held.enter_context(logged_errors())
            for context in (self.screen.connected(), self.truth.watching(), *self._fixed_lots()):
                held.enter_context(context)
            try:
                await self._wage()
            except Exception as failure:
                failure.add_note("\n".join(errors))
                raise
        self.errors = [*errors, *self.red.errors, *self.spectator.errors]
        return self

    def _fixed_lots(self):
        yield patch("bot.rules.dice.fresh_seed", lambda: fixed_seed(self.plot.seed))
        yield patch("bot.engine.campaign.war.starting.by_lot", lambda sides, _seed: list(sides))
        yield patch("secrets.choice", min)  # of the war's name

    @property
    def campaign(self):
        return max(self.stage.server.bot.directory.campaigns.items())[1]

    def _mark(self, what):
        """Ends a step."""
        for watcher in self.watchers.values():
            watcher.look(what)
            watcher.step += 1
        self.facts.append((self.truth.public(), self.truth.earned()))
        self.secrets.append(self.truth.secrets())

    def _count(self, event):
        self.truth.events[event] += 1

    async def _wage(self):
        await self._open()
        await self._choose_fleets()
        for turn in range(1, self.plot.turns + 1):
            await self._battles()
            if self.campaign.war.turn != turn or self.truth.war.board.computers not in ([], [WATCHED]):
                break  # The computer would play a side from its secrets, and the twins would soon part.
            await self._orders(turn)
            await self._close()
        if not self.truth.war.board.out_of_time:  # The end of the war tells everyone the truth.
            await self._battles()
        await self._pry(self.plot.focus)

    async def _open(self):
        plot, rng, others = self.plot, self.rng, self.others
        terms = {"map": star_map(rng), "turns": plot.turns if plot.to_the_end else 6, "points": 1200, "every": "48h"}
        terms["rules"] = rng.choice(["signature", "signature", "pool"])
        if plot.host == "of its own":
            await self._gather(terms)
        elif plot.host == "refereed":
            await others.before_the_war()
            await others.must("referee", "war open", **terms)
        else:
            await others.before_the_war()
            await self.red.type("war open", **terms)
            for side in OTHERS:
                await others.answer(self.campaign, side, "agree")
        assert self.campaign.at_war, self.red.seen[-1:]
        self._mark("the start")

    async def _gather(self, terms):
        await self.red.type("war open", **terms)
        self.spectator.look("the notice")
        for action in ("warjoin", "warstart", "warleave"):
            await self.spectator.press(action)
        for side in OTHERS:
            self.red.look("the notice")
            await self.screen.use(self.stage.people[side], self.red.controls("warjoin")[-1])
        self.red.look("the notice")
        await self.red.press("warstart")

    async def _choose_fleets(self):
        rng = self.rng
        await self.red.type("fleet import", file=cruiser(rng, "Lantern", hull_lost=3, sensors="enhanced"))
        await self.red.type("fleet buy", design=rng.choice([*SCOUTS, *CRUISERS]), name="Moth")
        shared, secret = random.Random(rng.random()), self.secret_rng
        await self.others.buy("Blue", secret, shared if self.plot.meets else secret)
        await self.others.buy("Green", secret)
        await self.others.buy("Gold", shared if self.plot.falls_silent else secret)  # as the computer will move it
        self._mark("the fleets are bought")
        await self._pry()
        await self._close()
        self.others.present = list(OTHERS[:-1] if self.plot.falls_silent else OTHERS)

    async def _pry(self, focus=()):
        rng = self.rng
        for name, watcher in self.watchers.items():
            for use in (*focus, rng.choice(_GLANCE[name]), *(any_use(rng) for _ in range(self.plot.uses))):
                # Each has a stream of its own, so that the script goes on alike after Red has earned something else.
                await watcher.use(random.Random(rng.random()), use, self.campaign)
                self._mark(use)

    async def _orders(self, turn):
        plot, rng, others = self.plot, self.rng, self.others
        await self._reds_orders(turn)
        if turn == 1:
            await others.must("Blue", "force form", name=VAN, ships=others.vans["Blue"])
        # Unless it is to meet Red, it goes no further than where it may be heard or counted.
        to = "Deneb" if turn == 1 else "Rigel" if plot.meets else rng.choice(FRONT[1:])
        await others.type("Blue", "force move", force=VAN, to=to)
        await others.type("Blue", "force set", force=VAN, active=rng.random() < 0.3)
        is_last = plot.to_the_end and turn == plot.turns
        field = rng.choice([*FIELDS, *FIELDS, *[None] * (turn > 1 and not is_last)])
        is_commanded = rng.random() < plot.others_command
        if not others.commanders(against_red=False):
            await others.deploy_scouts(field, is_commanded=is_commanded or is_last)
        for _ in range(self.secret_rng.randint(0, 2) if plot.uses else 0):
            await others.potter(self.campaign)
        self._mark("secret orders")
        assert self.facts[-1] == self.facts[-2], "A secret order has changed what is public, or has been earned."
        if plot.uses and rng.random() < 0.4:
            await (self._ruling() if plot.host == "refereed" else self._proposal())
        await self._pry()
        await self._call_red_back()

    async def _reds_orders(self, turn):
        if turn == 1:
            await self.red.press("warrepair")
            await self.red.type("force move", force="Alpha", to="Rigel")
            await self.red.type("force set", force="Alpha", active=self.rng.random() < 0.3, command=self.plot.commands)
        self._mark("Red's orders")

    async def _call_red_back(self):
        """If its own random orders sent it behind the front, it would earn the secrets that are there."""
        for force in self.truth.war.staffs[WATCHED].forces:
            if force.destination not in (None, HOMES[WATCHED], *FRONT[: 1 + self.plot.meets]):
                await self.red.type("force move", force=force.name, to="Rigel")
        self._mark("Red keeps to the front")

    async def _ruling(self):
        rulings = [("war give", {"system": "Thule", "side": "Gold"}), ("turn deadline", {"every": "48h"})]
        command, options = self.rng.choice(
            [*rulings, ("side funds", {"side": self.campaign.name_of(WATCHED), "add": 9})]
        )
        await self.others.type("referee", command, **options)
        self._count("rulings")
        self._mark(f"/{command}")

    async def _proposal(self):
        """Red agrees only to a deadline, as an end or an export would tell it the truth."""
        command, options = self.rng.choice(
            [("war end", {}), ("campaign export", {}), ("turn deadline", {"every": "48h"})]
        )
        await self.others.type("Blue", command, **options)
        self._mark(f"Blue proposes /{command}")
        for side in self.others.present[1 : None if options else 2]:
            await self.others.answer(self.campaign, side, "agree")
        await self.red.press("agree" if options else "decline")
        self._count("proposals")
        self._mark("the answers")

    async def _wait(self, seconds):
        await self.screen.wait(seconds)
        self._mark("a wait")

    async def _battles(self):
        """Those that are commanded. The watchers pry while they run."""
        others, by_the_clock, turns = self.others, self.rng.random() < 0.3, self.rng.randint(1, 3)
        if not self.campaign.meetings:
            return
        await others.fight_a_little()
        self._mark("secret fighting")
        self.truth.events["commanded battles between others"] += bool(others.commanders(against_red=False))
        self.truth.events["commanded battles of the side"] += self.campaign.is_commanding(self.red.person.id)
        await self._pry()
        for _ in range(turns):
            if self.campaign.is_commanding(self.red.person.id):
                await self.red.press("anyway")
                await self.red.press("ready")
            self._mark("a turn of Red's battle")
        if by_the_clock:
            self._count("battles ended by the clock")
            await self._wait(INTERVAL * 4 // 5)
        await others.finish_fighting()
        self._mark("the others' battles end")
        if self.campaign.is_commanding(self.red.person.id):
            await self.red.press("warhandover") or await self.red.type("concede")
        self._mark("Red's battle ends")

    async def _close(self):
        rng, others, turn = self.rng, self.others, self.campaign.war.turn
        way = rng.choices(["ready", "deadline", "call", "undo"], [6, 2, 1, 1])[0]
        if way in ("call", "undo") and self.plot.host == "refereed" and not self.plot.to_the_end:
            await others.must("referee", "turn next")
            if way == "undo":
                self._mark("a turn that will be undone")
                await others.must("referee", "turn undo")
                self._count("undos")
                await others.must("referee", "turn next")
            return self._mark("/turn next")
        for side in rng.sample([WATCHED, *others.present], len(others.present) + 1):
            if self.campaign.war.turn != turn:
                break
            if side != WATCHED:
                await others.must(side, "ready", battle="war")
            elif way != "deadline" and await self.red.press("warready") is None:
                await self.red.type("ready", battle="war")
            self._mark(f"{side} is ready")
        if self.campaign.war.turn == turn and (due_at := self.truth.war.board.due_at):
            self._count("deadlines")
            await self._wait(int(due_at - self.stage.server.now) + 60)
        return None
