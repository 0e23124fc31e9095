"""A campaign with no referee on the simulated server. The organiser plays Red."""

import re

from tests.support.game import full_text, scenario, ship

DAY = 86_400
ARMED = {"hull": 10, "weapons": ["beam-2"]}
SHIPS = [ship("Red", "Lantern", 0, 0, **ARMED), ship("Blue", "Marten", 0, 400, **ARMED)]
HIDDEN = "Nightjar"
_BASE = re.compile(r"\*\*(\w+) base\*\*[^(]*\((-?\d+), (-?\d+)\)")


def fleet_of(*names):
    """Small, legal and unarmed, so that a battle between them is a draw."""
    return "fleet.csv", "\n".join(["name,mass,hull", *(f"{name},77,9" for name in names)]).encode()


class Club:
    def __init__(self, game):
        self.game, self.players = game, {"Red": game.referee, "Blue": game.blue}
        self.agreements = 0

    async def found(self, *sides, **settings):
        await self.game.ref("campaign create", name="Rim War", referee=False)
        if settings:
            await self.game.ref("campaign settings", **settings)
        for side in sides or ("Red", "Blue"):
            await self.game.ref("side add", name=side)
            await self.seat(side)
        return self

    async def seat(self, side, member=None, by="Red"):
        if member is None:
            member = self.players[side] = self.players.get(side) or self.game.server.add_member(side.lower())
        await self.do(by, "side join", side=side, player=member)
        if member is not self.players[by]:
            return await self.game.press(member, self.offer(), "Accept")
        return None

    def offer(self):
        return next(post for post in reversed(self.game.posts()) if "Accept" in post.buttons)

    async def do(self, side, command, /, **options):
        return await self.game.do(self.players[side], command, **options)

    async def refuse(self, side, command, /, **options):
        return await self.game.refuse(self.players[side], command, **options)

    async def confirm(self, side, command, /, **options):
        return await self.game.press(
            self.players[side], (await self.do(side, command, **options)).messages[0], "Confirm"
        )

    def questions(self, side):
        return [post for post in self.game.posts(side) if "Agree" in post.buttons]

    async def answer(self, side, label="Agree"):
        self.agreements += label == "Agree"
        return await self.game.press(self.players[side], self.questions(side)[-1], label)

    async def agree(self, sides, command, /, **options):
        """The first side proposes, and the rest agree."""
        said = await self.do(sides[0], command, **options)
        self.agreements += 1
        for side in sides[1:]:
            said = await self.answer(side)
        assert "that is done" in said, said
        return said

    async def deploy(self, side, battle, ships=None):
        zones = (await self.do(side, "rules", battle=battle, topic="zones")).text
        x, y = next((int(x), int(y)) for name, x, y in _BASE.findall(zones) if name == side)
        return await self.do(side, "fleet deploy", x=x, y=y, battle=battle, **({"ships": ships} if ships else {}))

    async def draft(self, name, *sides, **settings):
        """Each side buys one ship for it, and deploys that."""
        await self.do(sides[0], "battle create", name=name, sides=", ".join(sides))
        if settings:
            await self.do(sides[0], "battle set", battle=name, **settings)
        for side in sides:
            own = f"{HIDDEN if side == 'Blue' else side} {name}"
            await self.do(side, "fleet import", file=fleet_of(own))
            await self.deploy(side, name, own)

    async def fight(self, name="Test", *sides, **settings):
        await self.draft(name, *sides or ("Red", "Blue"), **settings)
        await self.agree(sides or ("Red", "Blue"), "battle start", battle=name)
        return self

    async def draft_scenario(self, name="Test", ships=SHIPS, **plan):
        return await self.do("Red", "battle create", name=name, scenario=scenario(ships, seed=None, **plan))

    async def play_turn(self, battle="Test", sides=("Red", "Blue")):
        for side in sides:
            await self.do(side, "contacts", battle=battle)
            await self.do(side, "ready", battle=battle)

    async def turn(self, battle="Test"):
        status = await self.game.do(self.game.red, "turn status", battle=battle)
        return int(re.search(r": turn (\d+)", status.text)[1])

    async def wait(self, days, present=()):
        """The sides that are present look in every few days."""
        while days > 0:
            await self.game.env.advance_time(min(days, 4) * DAY)
            days -= 4
            for side in present:
                await self.do(side, "fleet show")

    def can_read(self, member, side):
        return self.game.channel(side).id in [channel.id for channel in self.game.server.channels_of(member)]

    def seen_by(self, side):
        return "\n".join(map(full_text, self.game.server.visible_to(self.players[side])))
