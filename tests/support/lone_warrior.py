"""The lone player in a war. They try every action, are never ready, and stall the battle that they command.

The other sides decline or ignore what they are asked, and must still be able to play the war to its end in good time.
"""

from unittest.mock import patch

from bot.formats.star_map import read_map
from bot.model import fleet_orders, orders
from bot.model.actions import campaigns
from bot.model.campaign import Campaign, Game, Seat
from bot.model.scenario import FleetFile, ShipEntry
from bot.model.war import actions as wars
from bot.model.war.header import USUAL_INTERVAL, WarTerms
from tests.support.lone_player import PLAYERS, LonePlayer, fleet, found_a_club, ways, what_must_not_change
from tests.support.war import star_map

HOSTS = ("club", "of its own")
TERMS = WarTerms(sides=len(PLAYERS), turns=3, points=2000)
RINGS = 4  # in each turn, so that the lone player acts at each stage of a commander's time


def _map(own, foe, third):
    """Each home has its side's name. The third side's is out of the lone player's hearing."""
    homes = {own: (0, 0, "Hub"), foe: (2, 0, "Hub"), third: (1, 2, "Gate")}
    systems = [{"name": s, "home": s, "x": homes[s][0], "y": homes[s][1], "lanes": [homes[s][2]]} for s in PLAYERS]
    systems += [{"name": "Hub", "x": 1, "y": 0, "key": True}, {"name": "Gate", "x": 1, "y": 1, "lanes": ["Hub"]}]
    return read_map(star_map(systems=systems, seed=None)[1])


async def _open(desk, host, file):
    if host == "club":
        await found_a_club(desk)
        for player in PLAYERS.values():
            await desk.act(player, wars.OpenWar(terms=TERMS, file=file))
        return
    opener, *guests = PLAYERS.values()
    notice = Campaign("The War", 1, 1, [], game=Game("war", opener, desk.now))
    await desk.found(notice, opener, wars.PostWar(terms=TERMS, file=file))
    for guest in guests:
        await desk.act(guest, wars.JoinWar())
    await desk.act(opener, wars.StartWar())


def _measure(own, world):
    (wealth, theirs), war, campaign = what_must_not_change(own, world), world.war, world.campaign
    board, others = war.board, [side for side in PLAYERS if side != own]
    terms = board.terms, board.systems, board.owners, board.scores, board.status, board.turn, board.deadline
    staffs = [(war.staffs[side], campaign.side_by_id(side).aboard, side in board.ready) for side in others]
    commands = [(entry.name, [entry.commanders.get(side) for side in others]) for entry in campaign.meetings]
    # Repairs that are paid for and can be taken back are still money.
    return wealth + sum(job.paid for job in war.staffs[own].repairs.values()), (theirs, terms, staffs, commands)


async def _buy_a_damaged_ship(desk, side):
    damaged = {"name": f"{side} Fight", "mass": 77, "hull": 11, "hull_lost": 4}
    await desk.act(PLAYERS[side], orders.ImportShips(file=FleetFile("CSV", [ShipEntry("", damaged)])))


async def _keep_secrets(desk, foe, third):
    for side in (foe, third):
        await desk.act(PLAYERS[side], fleet_orders.SaveDesigns(file=fleet("Secret")))
    await desk.act(PLAYERS[third], orders.ImportShips(file=fleet("Secret", "Lantern", mass=140)))


async def _others_play(desk, foe, third, secrets):
    if desk.campaign.war.turn == 1:
        await desk.act(PLAYERS[foe], wars.MoveForce(force="Alpha", to="Hub"))
        await desk.act(PLAYERS[foe], wars.SetForce(force="Alpha", command=True))
        if secrets:
            await desk.act(PLAYERS[third], wars.FormForce(name="Secret", ships="Secret"))
            await desk.act(PLAYERS[third], wars.SetForce(force="Secret", stance="avoid", command=True))
    for side in (foe, third) if desk.campaign.war.turn <= TERMS.turns else ():
        await desk.act(PLAYERS[side], wars.ReadyForWar())


async def _dig_in(desk, own):
    """Whatever they have tried, they play their side, are not ready, and are aboard a force that will meet the foe."""
    person = PLAYERS[own]
    await desk.try_to(person, campaigns.SetComputer(side=own, level=None))
    await desk.try_to(person, wars.ReadyForWar(ready=False))
    for force in desk.look(lambda world: world.war_picture(Seat(own)).forces):
        await desk.try_to(person, wars.MoveForce(force=force.name, to="Hub"))
        await desk.try_to(person, wars.SetForce(force=force.name, command=True))


async def _play_a_turn(desk, player, kinds, others):
    own, turn, began = player.own, desk.campaign.war.turn, desk.now
    await player.attempt(kinds)
    if not turn:  # They end with a ship that needs repairs, and the funds for those.
        await desk.try_to(PLAYERS[own], fleet_orders.RemoveShips(ship="all"))
        await _buy_a_damaged_ship(desk, own)
    await _dig_in(desk, own)
    await _others_play(desk, *others)
    wealth, _ = desk.look(player.measure)
    for ring in range(1, RINGS + 1):
        desk.now = began + USUAL_INTERVAL * ring / RINGS
        await _dig_in(desk, own)
        await desk.act(0, wars.RingWar())
        if ring == RINGS - 1:
            assert not desk.campaign.meetings, f"{own} has held up a battle"
        if not desk.campaign.at_war:
            return
    assert desk.campaign.war.turn == turn + 1, f"{own} has held up turn {turn}"
    player.read(f"the close of turn {turn}")
    income = desk.look(lambda world: sum(system.income for system in world.war.board.owned_by(own))) * bool(turn)
    assert desk.look(player.measure)[0] <= wealth + income, f"the close of turn {turn} made {own} richer"


async def _play(desk, seed, own, host, secrets):
    (foe, third), desk.now = (side for side in PLAYERS if side != own), 1_800_000_000.0
    with (
        patch("bot.rules.dice.fresh_seed", lambda: f"{seed:064x}"),
        patch("bot.engine.campaign.war.starting.by_lot", lambda sides, _seed: list(sides)),
    ):
        await _open(desk, host, _map(own, foe, third))
    for side in PLAYERS:
        await _buy_a_damaged_ship(desk, side)
    if secrets:
        await _keep_secrets(desk, foe, third)
    player = LonePlayer(desk, own, seed, _measure)
    kinds = player.rng.sample(every := list(ways(player.rng, own)), len(every))
    weighty = [kind for kind in kinds if kind.__module__ in (wars.__name__, fleet_orders.__name__)]
    while desk.campaign.at_war:
        turn = desk.campaign.war.turn
        if turn == 1:
            await desk.act(PLAYERS[own], fleet_orders.BuyRepairs(ship=f"{own} Fight"))
            await player.attempt([wars.CancelRepairs, wars.SetForce, wars.MoveForce] * 6)
            await player.attempt([wars.FormForce] * 6)
        # In turn 2 they command a battle, so that is when they try everything.
        tried = kinds if turn == 2 else weighty + kinds[turn :: TERMS.turns * 2]
        await _play_a_turn(desk, player, tried, (foe, third, secrets))
    assert desk.look(lambda world: world.war.board.decided_by) != "agreement"
    return player


async def check(desk, seed, own, host):
    """Returns how often each kind of action was accepted. The end of the war tells the truth, and is not compared."""
    plain, twin = [await _play(desk, seed, own, host, secrets) for secrets in (False, True)]
    plain.require_same_as(twin)
    return plain.accepted
