"""In random games, whoever reads a "Next:" can do what it says."""

import random
import re
from itertools import count

import pytest

from tests.support.club import Club
from tests.support.game import full_text, scenario, ship

SIDES = {"Red": (-15, 12), "Blue": (15, 6)}  # y and course
SHEET = {"hull": 6, "weapons": ["2x beam-2"], "sensors": "enhanced"}


class Table:
    def __init__(self, game, seed):
        self.game, self.dice, self.numbers = game, random.Random(seed), count(1)
        self.players = {"Red": game.red, "Blue": game.blue}
        self.is_armed, self.refereed = seed % 3 > 0, seed % 6 != 5
        self.rules = ("signature", "pool")[seed % 2]
        self.read, self.followed, self.log = set(), set(), []

    async def type(self, member, command, **options):
        said = await self.game.ask(member, command, **options)
        for button in {"Confirm", "Accept plan"}.intersection(said.messages[0].buttons):
            said = await self.game.press(member, said.messages[0], button)
        if command == "side join" and "waits for" in said:
            await self.game.press(options["player"], Club(self.game).offer(), "Accept")
        self.log.append(f"{member.user.name}: /{command} {str(options)[:80]} → {said.text[:160]!r}")
        return said

    def new_ship(self, side):
        y, course = SIDES[side]
        sheet = SHEET if self.is_armed else {}
        return ship(side, f"Ship {next(self.numbers)}", self.dice.randrange(20), y, 150, course=course, **sheet)

    def a_battle(self):
        settings = {"pace": self.dice.choice(["live", "sealed"]), "advance": self.dice.choice(["ready", "referee"])}
        ships = [self.new_ship(side) for side in SIDES for _ in range(self.dice.randrange(3))]
        seed = self.dice.randrange(99) if self.refereed else None
        return {"name": f"Battle {next(self.numbers)}", "scenario": scenario(ships, self.rules, seed, settings)}

    async def ways_to_type(self, member, command):
        """Options that a person might fill in. One accepted is enough."""
        game = self.game
        side = next((side for side, player in self.players.items() if player is member), "Red")
        match command:
            case "battle create":
                return [self.a_battle()]
            case "side add":
                return [{"name": side} for side in SIDES]
            case "side join":
                return [{"side": side, "player": player} for side, player in self.players.items()]
            case "ship add":
                return [
                    {"side": s, "name": f"Ship {next(self.numbers)}", "mass": 90, "x": 0, "y": y}
                    for s, (y, _) in SIDES.items()
                ]
            case "fleet buy":
                return [{"design": "Mallet"}]
            case "fleet import":
                row = f"Ship {next(self.numbers)},90" + (",10,beam-2" if self.is_armed else ",,")
                return [{"file": ("fleet.csv", f"name,mass,hull,weapons\n{row}\n".encode())}]
            case "fleet deploy":
                return [{"x": self.dice.randrange(20), "y": SIDES[side][0]}]
            case "move":
                return [{"ship": "all", "order": "hold"}]
            case "ship place" | "ship damage" | "ship destroy" | "fleet set" | "fleet remove":
                more = {"place": {"x": 5, "y": 5}, "damage": {"rows_lost": 1}, "set": {"mass": 95}}.get(
                    command.split()[1], {}
                )
                offered = await game.offers(member, command, "ship")
                ways = [{"ship": name, **more} for name in offered]
                return ways if command == "ship place" else ways[::-1]
        return [{}]

    async def follow(self, reader, line):
        commands = {command.qualified_name: command for command in self.game.server.bot.tree.walk_commands()}
        own, _, instead = line.partition(" (or you ")
        alternative, _, rest = instead.partition(")")
        if instead:
            line = self.dice.choice([own, own.partition("the players")[0] + alternative]) + rest
        # `/ready` may close the turn, so it comes last.
        for step in sorted(re.findall("`/([^`]+)`", line), key=lambda step: step == "ready"):
            name, *pairs = re.split(" ([a-z_]+):", step)
            given = dict(zip(pairs[::2], pairs[1::2], strict=True))
            if name == "ship destroy" and "`/ship damage` or" in line:
                continue
            is_for_players = commands[name].extras["role"] == "player" and "the players" in line
            accepted = False
            for member in self.players.values() if is_for_players else [reader]:
                for options in [given] if "name" in given else await self.ways_to_type(member, name):
                    accepted |= (done := not (await self.type(member, name, **options | given)).refused)
                    if done and name not in ("side add", "side join", "ship add", "ship place"):
                        break
            assert accepted, "\n".join([f"/{step} is refused, in: {line}", *self.log[-8:]])
            self.followed.add(name)

    def unread(self):
        for member in (self.game.referee, *self.players.values()):
            for post in self.game.server.visible_to(member):
                # A referee can read a side's channel, whose advice is for its players.
                if post.message.id not in self.read and (post.place == "DM" or member is not self.game.referee):
                    self.read.add(post.message.id)
                    yield member, full_text(post)

    async def wander(self):
        """Does something, advised or not, and returns the advice that comes of it."""
        player, host = self.dice.choice(list(self.players.values())), self.game.referee
        status = await self.game.ask(host, "turn status")
        by_player = ["help", "contacts", "fleet import", "fleet deploy"]
        by_host = ["help", "help", "side add", "side join"]
        if re.search(r"\): turn", status.text):
            by_player = ["help", "contacts", "scan", "scan", "ready", "fire"] * 3 + ["concede"]
            by_host = ["help", "turn next"] * 4 + ["turn undo", "ship destroy", "battle end", "side join"]
        elif "being set up" in status:
            by_host += ["battle start", "ship add"]
        else:
            by_host += ["battle create"] * 2
        member, command = self.dice.choice([(player, self.dice.choice(by_player)), (host, self.dice.choice(by_host))])
        if not (ways := await self.ways_to_type(member, command)):
            return []
        list(self.unread())
        said = await self.type(member, command, **self.dice.choice(ways))
        return [
            (who, line) for who, text in [(member, said.text), *self.unread()] for line in re.findall("Next:.*", text)
        ]


@pytest.mark.parametrize("seed", [0, 1, 2, 5])
async def test_every_command_in_a_next_step_is_accepted(game, seed):
    table = Table(game, seed)
    await game.ref("campaign create", name="Rim War", referee=table.refereed)
    for _ in range(40):
        await game.env.advance_time(0 if table.refereed else 1200)  # a person may make few proposals an hour
        if advice := await table.wander():
            await table.follow(*table.dice.choice(advice))
    assert len(table.followed) >= 5, table.followed
