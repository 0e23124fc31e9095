"""A war on the simulated server, played as people would play it, and one in the engine alone."""

import tomli_w

from bot.engine.campaign.upkeep import run
from bot.engine.campaign.world import World
from bot.formats.star_map import read_map
from bot.model.campaign import Caller, Campaign, Seat, Side
from bot.model.war.actions import CallWarTurn, MoveForce, OpenWar
from bot.model.war.header import WarTerms
from tests.support.game import Said, full_text
from tests.support.taps import choose

DAY = 86_400
# Sol - Vega - Rigel - Deneb - Altair, with Red at one end and Blue at the other. Mira is a way round Rigel.
SYSTEMS = [
    {"name": "Sol", "x": 0, "y": 0, "home": "Red", "lanes": ["Vega"]},
    {"name": "Vega", "x": 1, "y": 0, "lanes": ["Rigel", "Mira"]},
    {"name": "Rigel", "x": 2, "y": 0, "key": True, "lanes": ["Deneb"]},
    {"name": "Mira", "x": 2, "y": 1, "nebula": True, "lanes": ["Deneb"]},
    {"name": "Deneb", "x": 3, "y": 0, "lanes": ["Altair"]},
    {"name": "Altair", "x": 4, "y": 0, "home": "Blue"},
]
THIRD_HOME = {"name": "Izar", "x": 2, "y": -1, "home": "Green", "lanes": ["Rigel"]}
CRUISER = {"mass": 50, "hull": 14, "thrust": 4, "fire_controls": 2, "weapons": ["4x beam-2"], "points": 150}
FREIGHTER = {"mass": 50, "hull": 10, "thrust": 2, "points": 120}


def warship(side, name, system, force=None, design=CRUISER, **fields):
    return {"side": side, "name": name, "system": system, **({"force": force} if force else {}), **design, **fields}


def star_map(ships=(), systems=SYSTEMS, seed=7, owners=None):
    """An upload. Only a referee may use one with ships or a seed."""
    systems = [one | ({"owner": owners[one["name"]]} if one["name"] in (owners or ()) else {}) for one in systems]
    document = (
        {"systems": systems} | ({"ships": list(ships)} if ships else {}) | ({} if seed is None else {"seed": seed})
    )
    return "map.toml", tomli_w.dumps(document).encode()


class War:
    def __init__(self, game):
        self.game, self.players, self.has_channels = game, {}, False

    async def refereed(self, ships=(), sides=("Red", "Blue"), *, seed=7, owners=None, begin=True, **terms):
        """On `SYSTEMS`. With `begin`, turn 1 is open, and the computer has bought for any side that had no ship."""
        game, self.has_channels = self.game, True
        await game.ref("campaign create", name="Rim War")
        for side in sides:
            self.players[side] = {"Red": game.red, "Blue": game.blue}.get(side) or game.server.add_member(side.lower())
            await game.ref("side add", name=side)
            await game.ref("side join", side=side, player=self.players[side])
        systems = [*SYSTEMS, *([THIRD_HOME] if "Green" in sides else [])]
        await game.confirm("war open", map=star_map(ships, systems, seed, owners), **terms)
        if begin:
            await game.ref("turn next")
        return self

    async def open(self, *members, **terms):
        """A war of its own, which the first member opens and starts. Returns the reply to Start."""
        game = self.game
        await game.do(members[0], "war open", **terms)
        for member in members[1:]:
            await game.press(member, self.notice(), "Join")
        started = await game.press(members[0], self.notice(), "Start")
        self.players = {side.name: m for side in self.campaign.sides for m in members if m.id in side.players}
        return started

    async def buy_fleets(self):
        for side, member in self.players.items():
            panel = await self.game.press(member, self.report(side), "Suggest a fleet")
            await self.game.press(member, panel.messages[0], "Ready")

    @property
    def campaign(self):
        return next(one for one in reversed(self.game.server.bot.directory.campaigns.values()) if one.wars)

    @property
    def turn(self):
        return self.campaign.war.turn

    def notice(self):
        return next(post for post in reversed(self.game.posts()) if "Join" in post.buttons)

    def inbox(self, side):
        return self.game.posts(side) if self.has_channels else self.game.dms(self.players[side])

    def report(self, side):
        """The latest that has a star map and buttons."""
        return next(
            post for post in reversed(self.inbox(side)) if {"Plan", "Suggest a fleet", "Replay"} & {*post.buttons}
        )

    def news(self, side):
        return Said([self.report(side)])

    def battle_report(self, side):
        return next(post for post in reversed(self.inbox(side)) if "Fire" in post.buttons)

    def seen_by(self, side):
        return "\n".join(map(full_text, self.game.server.visible_to(self.players[side])))

    async def do(self, side, command, /, **options):
        return await self.game.do(self.players[side], command, **options)

    async def refuse(self, side, command, /, **options):
        return await self.game.refuse(self.players[side], command, **options)

    async def press(self, side, label, said=None):
        """Under a reply, or else under the side's latest report."""
        return await self.game.press(self.players[side], said.messages[0] if said else self.report(side), label)

    async def choose(self, side, label, said=None):
        return await choose(self.game, self.players[side], said.messages[0] if said else self.report(side), label)

    async def move(self, side, force, to):
        return await self.do(side, "force move", force=force, to=to)

    async def end_turn(self, *sides):
        for side in sides or self.players:
            said = await self.press(side, "Ready")
            assert not said.refused, said

    def is_commanding(self, side):
        return self.campaign.is_commanding(self.players[side].id)

    async def fight_a_turn(self, side):
        """By buttons: it takes the plan of fire, if there is one."""
        said = await self.game.press(self.players[side], self.battle_report(side), "Ready")
        if "Fire and ready" in said.messages[0].buttons:
            said = await self.press(side, "Fire and ready", said)
        assert not said.refused, said

    async def fight(self, *sides):
        while commanding := list(filter(self.is_commanding, sides)):
            before = len(self.inbox(commanding[0]))
            for side in commanding:
                await self.fight_a_turn(side) if self.is_commanding(side) else None
            assert len(self.inbox(commanding[0])) > before

    async def wait(self, days):
        await self.game.env.advance_time(days * DAY)


class Sandtable:
    """A war in the engine alone, with turn 1 open. Red's player is 1, Blue's is 2, and so on."""

    def __init__(self, ships, sides=("Red", "Blue"), *, systems=None, seed=7, owners=None, turns=12, points=100):
        systems = systems or [*SYSTEMS, *([THIRD_HOME] if "Green" in sides else [])]
        people = [Side(name, name, players=[number]) for number, name in enumerate(sides, start=1)]
        self.world = World(Campaign("Test", 0, 0, referees=[99], sides=people))
        homes = {one["home"]: one["name"] for one in systems if "home" in one}
        idle = [warship(side, "Idler", homes[side], "Idle") for side in sides if all(s["side"] != side for s in ships)]
        file = read_map(star_map([*ships, *idle], systems, seed, owners)[1])
        self.do(None, OpenWar(terms=WarTerms(sides=len(sides), turns=turns, points=points), file=file))
        self.close()

    def do(self, side, action):
        """Returns the events. With no side, the referee gives it."""
        user_id = self.world.campaign.side(side).players[0] if side else 99
        steps = list(run(self.world, Caller(user_id), action))
        assert not [step.fault for step in steps if step.fault]
        return [event for step in steps for event in step.events]

    def close(self, turns=1):
        for _ in range(turns):
            self.do(None, CallWarTurn())

    def move(self, side, force, to):
        self.do(side, MoveForce(force=force, to=to))

    @property
    def war(self):
        return self.world.war

    @property
    def board(self):
        return self.world.war.board

    def picture(self, side):
        return self.world.war_picture(Seat(side))

    def places(self, side):
        return {force.name: force.system for force in self.picture(side).forces}
