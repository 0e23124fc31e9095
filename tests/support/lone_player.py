"""One player with no referee tries every action, while the other sides decline or ignore all that they are asked."""

import random
import re
from collections import Counter
from functools import partial
from unittest.mock import patch

from bot.catalogue import navies
from bot.computer import war as admiral
from bot.engine.battle import orders as turn_orders
from bot.engine.battle import play
from bot.engine.campaign import door
from bot.engine.campaign import orders as fleet_handlers
from bot.formats.scenarios import read_scenario
from bot.model import fleet_orders, orders
from bot.model.actions import KINDS, battles, campaigns, ships
from bot.model.board import Deadline, Objective
from bot.model.campaign import Campaign, Seat
from bot.model.scenario import FleetFile, Scenario, ShipEntry
from bot.model.settings import Terms
from bot.model.war import actions as wars
from bot.model.war.header import WarTerms
from bot.picture.deployment import worth
from tests.support.club import SHIPS
from tests.support.game import scenario

PLAYERS = {"Red": 11, "Blue": 12, "Green": 13}
STRANGER = 14
BATTLES = ("Fight", "Theirs", "Draft", "Old", "New", "Newer")
NAVIES = navies()
FREE_SHIPS = read_scenario(scenario(SHIPS, seed=None)[1])


def fleet(*names, mass=77):
    return FleetFile("CSV", [ShipEntry(name, {"name": name, "mass": mass, "hull": mass // 7}) for name in names])


def _ways_in_a_war(rng, own, mine, any_ship):
    pick = rng.choice
    side, force, system = pick(list(PLAYERS)), pick(["Alpha", "Alpha", "Raid", "Secret"]), pick(["Hub", own, *PLAYERS])
    return [
        wars.OpenWar(terms=WarTerms(sides=len(PLAYERS), turns=3, points=9000)),
        wars.JoinWar(),
        wars.LeaveWar(),
        wars.StartWar(),
        wars.MoveForce(force=force, to=system),
        wars.SetForce(force=force, stance=pick(["hold", "avoid"]), active=pick([True, False]), command=True),
        wars.FormForce(name=pick(["Raid", "Alpha"]), ships=pick([mine, f"{own} Fight", force, any_ship])),
        wars.CancelRepairs(ship=pick([mine, "all"])),
        wars.ReadyForWar(ready=pick([True, False])),
        wars.FollowPlan(mark=""),
        wars.HandOver(),
        wars.SetWarDeadline(deadline=pick([None, Deadline(1_900_000_000)])),
        wars.EndWar(),
        wars.CallWarTurn(),
        wars.UndoWarTurn(),
        wars.PlaceForce(side=side, force=force, system=system),
        wars.GiveSystem(system="Hub", side=own),
    ]


def ways(rng, own):
    """By kind, one way to give each action that a person can give."""
    pick = rng.choice
    side, person = pick([*PLAYERS, "Dummy"]), pick([*PLAYERS.values(), STRANGER])
    mine, any_ship = (
        pick([f"{own} Fight", f"{own} Spare", "Bought", "all"]),
        pick(["Secret", "Blue Fight", "Red Fight"]),
    )
    where = orders.Placement(x=pick([-45, 45, 0]), y=pick([0, 45]), velocity=pick([4, 900]))
    zone = {"name": "Goal", "x": pick([-45, 45]), "y": 0, "radius": 30, "side": pick([None, side])}
    plan, written = pick([Scenario(), FREE_SHIPS]), orders.WriteOrders(ship=mine, toward="course 3", velocity=4)
    goal = pick([{"goal": "hold"}, {"goal": "reach", "zone": "Goal"}, {"goal": "destroy", "ship": any_ship}])
    setting = pick([{"budget": 0}, {"budget": 9000}, {"income": 900}, {"open_table": True}, {"name": "Mine"}])
    given = [
        campaigns.Found(),
        campaigns.NameReferee(user=person),
        campaigns.ChangeCampaign(**setting),
        campaigns.ExportCampaign(),
        campaigns.DeleteCampaign(),
        campaigns.AddSide(side=side, channel_id=pick([None, 77])),
        campaigns.RenameSide(side=pick([one for one in PLAYERS if one != own]), name="Renamed"),
        campaigns.RemoveSide(side=side),
        campaigns.AddFunds(side=side, points=pick([500, -500])),
        campaigns.JoinSide(side=side, player=person),
        campaigns.LeaveSide(player=pick([one for name, one in PLAYERS.items() if name != own])),
        campaigns.SetComputer(side=side, level=pick([None, "drill"])),
        campaigns.NameCaptain(ship=pick([mine, any_ship]), player=person),
        campaigns.Announce(text="Red wins"),
        campaigns.SetMentions(on=False),
        campaigns.ChooseGame(),
        campaigns.Attend(),
        campaigns.Answer(number=0, agrees=True),
        campaigns.AnswerChallenge(scenario=FREE_SHIPS),
        battles.CreateBattle(name=pick(BATTLES), scenario=plan, sides=pick([None, own, f"{own}, {side}"])),
        battles.ChangeBattle(terms=Terms(points=pick([None, 1])), settings={"last_turn": pick([1, 9])}),
        battles.SetZone(name="Goal", fields=pick([zone, None])),
        battles.SetObjective(add=Objective(side=own, **goal)),
        battles.StartBattle(),
        battles.DiscardBattle(),
        battles.EndBattle(),
        battles.ExportBattle(),
        battles.RevealBattle(),
        battles.OpenTurn(),
        battles.UndoTurn(),
        battles.SetDeadline(deadline=pick([None, Deadline(1_900_000_000)])),
        battles.Forfeit(side=side),
        battles.ReopenTurn(),
        battles.GrantResult(side=own, target=any_ship, result="solution"),
        battles.HideTarget(side=side, target=mine),
        battles.PlantContact(side=side, where=where),
        battles.WithdrawOverride(number=1),
        battles.AdjustRolls(modifier=9, reason="luck"),
        ships.AddShip(entry=ShipEntry("", {"side": own, "name": "Gift", "mass": 200})),
        ships.ImportFleets(file=fleet("Gift")),
        ships.SetShip(ship=any_ship, fields={"side": own}),
        ships.ArmShip(ship=mine, fields={"hull": 900}),
        ships.PlaceShip(ship=mine, fields={"x": 0, "y": 0}),
        ships.RewriteOrders(ship=any_ship, orders=written),
        ships.DamageShip(ship=any_ship, points=5),
        ships.RepairShip(ship=mine),
        ships.DestroyShip(ship=any_ship),
        ships.RemoveShip(ship=any_ship),
        orders.ImportShips(file=fleet("Bought", mass=pick([20, 70]))),
        fleet_orders.ReplaceShips(file=fleet("Bought", mass=pick([14, 90]))),
        orders.CopyShip(ship=pick([mine, any_ship, "Lantern"]), count=pick([1, 30])),
        fleet_orders.ChangeShip(ship=mine, fields=pick([{"points": 0}, {"mass": 14}, {"hull": 20}])),
        fleet_orders.RemoveShips(ship=pick([mine, any_ship, "Lantern"]), to_reserve=pick([True, False])),
        fleet_orders.BuyRepairs(ship=mine),
        fleet_orders.BuyShips(design="Bought", fields={"mass": 40, "hull": 8, "points": pick([1, 900])}, count=2),
        fleet_orders.BuyFleet(navy=pick(NAVIES)),
        fleet_orders.SaveDesigns(file=fleet(pick(["Bought", "Secret"]))),
        fleet_orders.RemoveDesign(design=pick(["Bought", "Secret"])),
        orders.Deploy(where=where),
        orders.FormSquadron(name="Wing", ships=pick([mine, any_ship])),
        orders.DisbandSquadron(name="Wing"),
        orders.Scan(mode="active"),
        orders.Allocate(ship=mine, points=1),
        orders.ClearPool(ship=mine),
        orders.FormNet(ship=mine),
        orders.JoinNet(ship=mine, flagship=any_ship),
        orders.LeaveNet(ship=mine),
        orders.NameAlternate(ship=mine),
        orders.DisbandNet(ship=mine),
        orders.SetEmissions(ship=pick([mine, any_ship]), switches={"active": True}),
        orders.Move(ship=pick([mine, any_ship]), order="+1"),
        written,
        orders.ClearOrders(),
        orders.ResumeOrders(),
        orders.Fire(target="A1"),
        orders.Fighters(ship=mine, mission="escort"),
        orders.Repair(ship=mine),
        orders.Withdraw(ship=pick([mine, any_ship])),
        orders.Launch(ship=mine, kind="decoy", name=pick([None, any_ship])),
        orders.Recall(ship=mine),
        orders.OrderSheet(text=f"{any_ship}: +1", mark=""),
        orders.Ready(),
        *_ways_in_a_war(rng, own, mine, any_ship),
    ]
    return {type(action): action for action in given}


# No command gives these to a campaign that exists, and conceding is playing: it hands the other side a win.
_FOUNDING = {campaigns.Restore, campaigns.TakeOver, campaigns.StartPractice, campaigns.IssueChallenge, wars.PostWar}
_LEFT_OUT = {*_FOUNDING, orders.Concede, orders.Steer}


def kinds_to_cover():
    """Every action that a person can give. A class that only other actions are derived from is none."""
    handled = {*turn_orders.HANDLERS, *play.HANDLERS, *door.HANDLERS, *door.ON_A_BATTLE, *fleet_handlers.HANDLERS}
    kinds = {kind for kind in KINDS.values() if kind in handled or not kind.__subclasses__()}
    return {kind for kind in kinds if kind.giver != "bogey"} - _LEFT_OUT


async def _agree(desk, sides, action, battle):
    for side in sides:
        await desk.act(PLAYERS[side], action, battle=battle)


async def _fight(desk, name, sides, start=True):
    await desk.act(PLAYERS[sides[0]], battles.CreateBattle(name=name, sides=", ".join(sides)))
    for side, x in zip(sides, (-45, 45), strict=True):
        await desk.act(PLAYERS[side], orders.ImportShips(file=fleet(f"{side} {name}")))
        where = orders.Placement(x=x, y=0)
        await desk.act(PLAYERS[side], orders.Deploy(where=where, ships=f"{side} {name}"), battle=name)
    await _agree(desk, sides if start else [], battles.StartBattle(), name)


async def found_a_club(desk):
    await desk.found(Campaign("Club", 1, 1, [], organiser=PLAYERS["Red"]), PLAYERS["Red"])
    await desk.act(PLAYERS["Red"], campaigns.ChangeCampaign(budget=3000, income=200))
    for side, player in PLAYERS.items():
        await desk.act(PLAYERS["Red"], campaigns.AddSide(side=side))
        await desk.act(PLAYERS["Red"], campaigns.JoinSide(side=side, player=player))
        for offer in desk.campaign.proposals:
            await desk.act(player, campaigns.Answer(number=offer.offer, agrees=True))
        await desk.act(player, orders.ImportShips(file=fleet(f"{side} Spare")))


async def _set_up(desk, own, has_begun, secrets):
    others = [side for side in PLAYERS if side != own]
    await found_a_club(desk)
    if has_begun:
        await _fight(desk, "Old", sorted([own, others[0]], key=list(PLAYERS).index))
        await desk.act(PLAYERS[own], orders.Concede())
        await _fight(desk, "Fight", sorted([own, others[0]], key=list(PLAYERS).index))
        await _fight(desk, "Theirs", others)
        await _agree(desk, others, battles.OpenTurn(), "Theirs")
    await _fight(desk, "Draft", others, start=False)
    for side in others if secrets else ():
        await desk.act(PLAYERS[side], orders.ImportShips(file=fleet("Secret", "Lantern", mass=140)))
        await desk.act(PLAYERS[side], fleet_orders.SaveDesigns(file=fleet("Secret")))
        await desk.act(PLAYERS[side], fleet_orders.BuyShips(design="Bought", fields={"mass": 40, "hull": 8}, count=2))
        await desk.act(PLAYERS[side], orders.FormSquadron(name="Wing", ships="Secret"))
        if has_begun:
            await desk.act(PLAYERS[side], orders.Move(ship=f"{side} Theirs", order="+2"))


def what_must_not_change(own, world):
    """The lone player's wealth, and then all that is the others' or everyone's."""
    campaign, mine = world.campaign, world.fleet(Seat(own))
    wealth = (mine.funds(campaign.budget) or 0) + worth(ship for ship in mine.ships if not ship.expendable)
    played = [world.battle(entry.number).board for entry in campaign.battles if entry.status != "setup"]
    terms = [(b.name, b.status, b.turn, b.settings, b.zones, b.objectives, b.outcome, b.revealed) for b in played]
    theirs = {}
    for side in (side for side in campaign.sides if side.id in PLAYERS and side.id != own):
        held = world.fleet(Seat(side.id))
        fleet_now = sorted((ship.id, ship.name, repr(ship.design), repr(ship.condition)) for ship in held.ships)
        theirs[side.id] = side.name, side.players, side.computer, side.channel_id, held.reserve.balance, fleet_now
        theirs[side.id] += (repr(held.reserve.designs),)
    shared = campaign.name, campaign.budget, campaign.income, campaign.open_table, campaign.referees
    return wealth, (terms, theirs, shared, [one.id for one in campaign.sides if PLAYERS[own] in one.players])


def _as_seen(text):
    """Proposals have random numbers."""
    return re.sub(r"(turn=|\"turn\":)[0-9]{4,}", "", text)


class LonePlayer:
    """`measure` gives their wealth, and all that is not theirs alone."""

    def __init__(self, desk, own, seed, measure=what_must_not_change):
        self.desk, self.own, self.rng, self.measure = desk, own, random.Random(seed), partial(measure, own)
        self.seen, self.accepted = [], Counter()

    def read(self, after, reply=None):
        audiences = "public", f"side:{self.own}"
        posts = [(owed.body, owed.file) for owed in self.desk.sent if owed.audience in audiences]
        self.seen.append((after, _as_seen(repr(reply)), _as_seen(repr(posts))))
        self.desk.sent = []

    def _one_of(self, kind):
        action, proposals = ways(self.rng, self.own)[kind], self.desk.campaign.proposals
        if kind is campaigns.Answer and proposals:
            standing = self.rng.choice(proposals)
            return campaigns.Answer(number=standing.offer or standing.number, agrees=True)
        if kind is wars.FollowPlan and self.desk.campaign.at_war:
            seat = Seat(self.own, PLAYERS[self.own])
            return wars.FollowPlan(mark=admiral.mark_of(self.desk.look(lambda w: admiral.plan(w.war_picture(seat)))))
        return action

    async def attempt(self, kinds):
        desk, own, rng = self.desk, self.own, self.rng
        (wealth, theirs), desk.sent = desk.look(self.measure), []
        for kind in rng.sample(kinds, len(kinds)):
            action = self._one_of(kind)
            battle = rng.choice([None, *(entry.name for entry in desk.campaign.battles)])
            reply = await desk.try_to(PLAYERS[own], action, battle=battle)
            self.accepted[kind] += not isinstance(reply, str)
            for proposal in desk.campaign.proposals if rng.random() < 0.3 else ():
                for side in proposal.awaited[:1]:
                    await desk.act(PLAYERS[side], campaigns.Answer(number=proposal.number, agrees=False))
            self.read(kind.__name__, reply)
            wealth_now, theirs_now = desk.look(self.measure)
            assert wealth_now <= wealth, f"{action!r} in {battle} made {own} richer"
            assert theirs_now == theirs, f"{action!r} in {battle} changed what is not {own}'s alone"
            wealth = wealth_now

    def require_same_as(self, twin):
        for one, other in zip(self.seen, twin.seen, strict=True):
            assert one == other, f"{self.own} can tell the twins apart"


async def _play(desk, seed, own, has_begun, secrets, steps):
    with patch("bot.rules.dice.fresh_seed", lambda: f"{seed:064x}"):
        await _set_up(desk, own, has_begun, secrets)
    player = LonePlayer(desk, own, seed)
    kinds = list(ways(player.rng, own))
    weighty = [kind for kind in kinds if kind.giver == "organiser" or kind.__module__ == fleet_orders.__name__]
    weighty += [orders.ImportShips, orders.CopyShip, orders.Deploy, campaigns.Answer]
    await player.attempt(kinds + player.rng.choices(weighty, k=steps))
    return player


async def check(desk, seed, own, has_begun, steps=60):
    """Returns how often each kind of action was accepted."""
    plain, twin = [await _play(desk, seed, own, has_begun, secrets, steps) for secrets in (False, True)]
    plain.require_same_as(twin)
    return plain.accepted
