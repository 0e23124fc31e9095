"""The sides that are not watched in a twin war: what they do in both twins, and what they do in one alone.

Blue has a Van, whose moves near Red are the same in both. All else is drawn afresh for each twin. Their scouts are too
small to take a system, so a battle between two of them changes nothing that is public.
"""

from bot.catalogue import navies
from bot.delivery.controls import tag
from bot.rules.war.numbers import CAPTURE_POINTS
from tests.support.options import Offered
from tests.support.twin_war_map import FIELDS, HIDING_PLACE, HOMES, OTHERS, WATCHED
from tests.support.twin_war_watchers import FORCE_NAMES, SHIP_NAMES, confirmed

VAN = "Van"
_CLASSES = [one for navy in navies() for one in navy.classes]
# One that passes for a larger ship would be heard too often for the twins to last.
SCOUTS = [one.name for one in _CLASSES if one.price < CAPTURE_POINTS and not one.fields.get("apparent_mass")]
CRUISERS = [one.name for one in _CLASSES if CAPTURE_POINTS <= one.price <= 2 * CAPTURE_POINTS]


def cruiser(rng, name, **more):
    """An upload of one legal ship. Each is as loud as any other, and has the same sensors."""
    fields = {"name": name, "class": rng.choice(["Huron", "Vandal", "Markgraf"]), "mass": rng.randint(60, 88)}
    fields |= {"hull": rng.randint(12, 16), "thrust": 4, "weapons": f"{rng.randint(2, 4)}x beam-2", **more}
    return "fleet.csv", f"{','.join(fields)}\n{','.join(map(str, fields.values()))}\n".encode()


class Others:
    def __init__(self, stage, screen, truth, rng):
        """`rng` is that of this twin alone."""
        self.stage, self.screen, self.truth, self.rng = stage, screen, truth, rng
        self.present = list(OTHERS)  # A side that has fallen silent types nothing, as it is public when one is back.
        self.vans = {}  # by side, the name of its Van's ship

    async def type(self, who, command, /, **options):
        """Confirms any question."""
        person, public = self.stage.people[who], self.stage.server.public
        for option, value in options.items():
            if isinstance(value, Offered):
                offers = await self.screen.offers(person, public, command, option, "", {}) or [{"value": "Z9"}]
                options[option] = offers[value.index % len(offers)]["value"]
        answer = await self.screen.type(person, public, command, options)
        if "`/ready` again" in answer.text:
            answer = await self.screen.type(person, public, command, options)
        answer = await confirmed(self.screen, person, answer)
        self.truth.forget_trials()
        return answer

    async def must(self, who, command, /, **options):
        answer = await self.type(who, command, **options)
        assert not answer.text.startswith("⚠️"), (who, command, answer.text)

    async def answer(self, campaign, side, label, *, is_secret=False):
        """The latest proposal that waits for the side: if in secret, one that Red has not heard of."""
        asked = [one for one in campaign.proposals if side in one.awaited and is_secret != (WATCHED in one.told)]
        for proposal in asked[-1:]:
            scope = f"{tag(campaign.name)}:{tag('')}:0:{proposal.number}:{campaign.guild_id}"
            await self.screen.answer(self.stage.people[side], f"bogey:{label}:{scope}")

    def _forces(self, side):
        return self.truth.war.staffs[side].forces

    async def before_the_war(self):
        """In a campaign, a side may have ships and designs already."""
        for side in self.rng.sample(OTHERS[:-1], self.rng.randint(0, 2)):
            command = self.rng.choice(["fleet import", "design import"])
            await self.must(side, command, file=cruiser(self.rng, "Veteran"))

    async def buy(self, side, rng, van_rng=None):
        """`rng` draws its fleet, and `van_rng` its Van if it is to have one."""
        if van_rng:
            self.vans[side] = f"{van_rng.choice(SHIP_NAMES)} Royal"
            await self.must(side, "fleet import", file=cruiser(van_rng, self.vans[side]))
        scouts = {"design": rng.choice(SCOUTS), "name": rng.choice(SHIP_NAMES)}
        await self.must(side, "fleet buy", **scouts, count=rng.randint(4, 5))
        if rng.random() < 0.4:
            await self.must(side, "fleet buy", design=rng.choice(CRUISERS))

    async def _send_a_scout(self, side, system):
        """Returns its force, which is the side's only one that is away from home, but for the Van."""
        forces = [force for force in self._forces(side) if force.name != VAN]
        name = next((force.name for force in forces if force.system != HOMES[side]), None)
        if name is None:
            scouts = {ship.id: ship.name for ship in self.truth.world.reserve(side).ships if _is_a_scout(ship)}
            alone = [force.name for force in forces if len(force.ships) == 1 and force.ships[0] in scouts]
            name = alone[0] if alone else self.rng.choice(sorted({*FORCE_NAMES} - {force.name for force in forces}))
            if not alone:
                ship = self.rng.choice([scouts[id_] for force in forces for id_ in force.ships if id_ in scouts])
                await self.must(side, "force form", name=name, ships=ship)
        await self.must(side, "force move", force=name, to=system)
        return name

    async def deploy_scouts(self, field, *, is_commanded):
        """Two or three sides meet at `field`, if there is one. Another may lurk, and the rest go home."""
        rng, commanders = self.rng, self.rng.sample(self.present, len(self.present))
        fighters = commanders[: rng.choice([2, 2, 2, 3])] if field else []
        commanders, lurker = fighters[: rng.choice([1, 1, 2]) * is_commanded], None
        for side in self.present:
            away = [force for force in self._forces(side) if force.name != VAN and force.system != HOMES[side]]
            if side in fighters:
                name = await self._send_a_scout(side, field)
                stance = rng.choice(["fight", "hold", "avoid"])
                await self.must(side, "force set", force=name, stance=stance, command=side in commanders)
            # One that left the field for another place might be held there by a scout that is on its way in.
            elif lurker is None and all(force.system != field for force in away) and rng.random() < 0.6:
                lurker = await self._send_a_scout(side, rng.choice([HIDING_PLACE, *(f for f in FIELDS if f != field)]))
            elif away:
                await self.must(side, "force move", force=away[0].name, to=HOMES[side])

    async def potter(self, campaign):
        """One thing that moves no force, and that Red must not hear of."""
        rng, (side, other) = self.rng, self.rng.sample(self.present, 2)
        home = next((one.name for one in self._forces(side) if one.system == HOMES[side] and one.name != VAN), "Z9")
        deeds = [
            (side, "fleet buy", {"design": rng.choice([*SCOUTS, *CRUISERS])}),
            (side, "design import", {"file": cruiser(rng, rng.choice(SHIP_NAMES))}),
            (side, "fleet repair", {}),
            (side, "force set", {"force": home, "active": True, "stance": "hold"}),
            (side, "squadron form", {"name": "Wing", "ships": Offered(0)}),
            (side, "fleet remove", {"ship": "all"}),
            (side, "war status", {}),
            (side, "side computer", {"side": other}),
        ]
        rulings = [
            ("side funds", {"side": side, "add": rng.randint(1, 300)}),
            ("ship add", {"side": side, "name": "Latecomer", "mass": 40}),
            ("referee announce", {"side": side, "text": "The fleet is at Thule."}),
            ("referee view", {"side": side}),
            ("turn preview", {}),
            ("war export", {}),
        ]
        deeds += [("referee", *ruling) for ruling in rulings if campaign.policy.has_referee]
        who, command, options = rng.choice(deeds)
        await self.type(who, command, **options)
        if command == "side computer" and rng.random() < 0.5:
            await self.answer(self.truth.world.campaign, other, "decline", is_secret=True)

    def commanders(self, *, against_red):
        """The sides that command in Red's battles, or else in the others."""
        entries = (one for one in self.truth.world.campaign.meetings if one.admits(WATCHED) == against_red)
        return [side for entry in entries for side in entry.commanders if side != WATCHED]

    async def fight_a_little(self):
        """Scouts start too far apart for this to end a battle."""
        for _ in range(self.rng.randint(0, 2)):
            for side in self.commanders(against_red=False):
                await self.type(side, *self.rng.choice([("ready",), ("ready",), ("scan",), ("contacts",)]))

    async def finish_fighting(self):
        campaign = self.truth.world.campaign
        for side in self.commanders(against_red=False):
            if self.rng.random() < 0.5:
                await self.must(side, "concede")
            else:
                scope = f"{tag(campaign.name)}:{tag(side)}:{campaign.war.number}:{campaign.war.turn}"
                person, button = self.stage.people[side], f"bogey:warhandover:{scope}:{campaign.guild_id}"
                await confirmed(self.screen, person, await self.screen.answer(person, button))


def _is_a_scout(ship):
    return ship.design.value < CAPTURE_POINTS and not ship.destroyed and not ship.expendable
