"""A small rolled battle, and the rules worked out again from the dice in a side's report."""

import re
import tomllib

from tests.games.helpers import label_of
from tests.support.game import full_text, ship


def warship(side, name, x=0, y=0, weapons="", **fields):
    """Lies still, bow to the enemy, with rows so long that it seldom takes a threshold check."""
    sheet = {"hull": 200, "sensors": "superior", "active": True, "course": 12 if side == "Red" else 6}
    return ship(side, name, x, y, **sheet | {"weapons": weapons} | fields)


def red(weapons="", name="Huron", x=0, y=0, **fields):
    return warship("Red", name, x, y, weapons, **fields)


def blue(weapons="", name="Marten", x=0, y=10, **fields):
    return warship("Blue", name, x, y, weapons, **fields)


class Fight:
    """Under the signature rules every ship with sensors has a full solution on every enemy, at each opening."""

    def __init__(self, game):
        self.game = game

    async def start(self, *ships, rules="signature", seed=7, blind=False, tables=None, **settings):
        """If `blind`, only the referee gives results."""
        ships = [one | {"sensors": "none", "active": False} if blind else one for one in ships]
        await self.game.start(ships, rules=rules, seed=seed, settings=settings, **tables or {})
        if rules == "signature" and not blind:
            await self.see_all()

    async def see_all(self):
        await self.game.ref("referee adjust", modifier=50, reason="certain")
        for side in ("Red", "Blue"):
            await self.order("scan", side, mode="active")

    async def label(self, name="Marten", side="Red"):
        return await label_of(self.game, name, side)

    async def order(self, command, side="Red", /, **options):
        return await self.game.do(getattr(self.game, side.lower()), command, **options)

    async def refusal(self, command, side="Red", /, **options):
        return await self.game.refuse(getattr(self.game, side.lower()), command, **options)

    async def fire(self, at="Marten", side="Red", **options):
        return await self.order("fire", side, target=await self.label(at, side), **options)

    async def cannot_fire(self, at="Marten", side="Red", **options):
        return await self.refusal("fire", side, target=await self.label(at, side), **options)

    async def send(self, mission, target=None, group="Huron", side="Red", **options):
        if target:
            options["target"] = await self.label(target, side) if mission == "attack" else target
        return await self.order("fighters", side, group=group, mission=mission, **options)

    async def next(self, turns=1):
        """Red's report of the last of them."""
        for _ in range(turns):
            await self.game.ref("turn next")
        return self.report()

    def report(self, side="Red"):
        return full_text(self.game.posts(side)[-1])

    async def ships(self):
        [export] = (await self.game.ref("battle export")).files.values()
        return {one["name"]: one for one in tomllib.loads(export.decode()).get("ships", [])}

    async def lost(self, name="Marten"):
        """Its hull boxes, and the boxes of each layer."""
        sheet = (await self.ships())[name]
        return sheet.get("hull_lost", 0), sheet.get("armour_lost", [])

    async def damage(self, name="Marten"):
        return (await self.lost(name))[0]

    async def sheet(self, name="Huron", side="Red"):
        return (await self.order("fleet show", side, ship=name)).text

    async def end(self):
        """What the public is told."""
        await self.game.confirm("battle end")
        return self.game.posts()[-1].text


def dice(report, after):
    """The faces that follow some words, and then any damage dice in brackets."""
    found = re.findall(rf"{re.escape(after)} ?`([1-6 ]+)`(?: \([^`)]*`([1-6 ]+)`\))?", report)
    return [int(face) for first, second in found for face in f"{first} {second}".split()]


def beam_hits(faces, screens=0):
    """The damage of each face, and how many re-rolls deep it is."""
    depth = 0
    for face in faces:
        table = {4: 1, 5: 1, 6: 2} if depth or not screens else {5: 1, 6: 3 - screens}
        yield table.get(face, 0), depth
        depth = depth + 1 if face == 6 else 0


def beam_damage(faces, screens=0):
    return sum(damage for damage, _ in beam_hits(faces, screens))


def thrown(faces):
    """How many dice there were before re-rolls."""
    return len(faces) - faces.count(6)
