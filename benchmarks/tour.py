"""Every command, suggestion, button, menu and form, timed in a small and a large rolled battle of random designs."""

import re

from benchmarks.fleets import clouds
from benchmarks.harness import Row, battle, server
from benchmarks.tourist import Tourist
from bot.model.policy import DAY
from tests.support.game import scenario
from tests.support.taps import boxes
from tests.support.tree import ANSWERS, COMMANDS, PLAYER_BUTTONS, REFEREE_BUTTONS, suggesting
from tests.support.war import War, warship

SMALL, LARGE = 6, 200  # ships a side
ONE, TWO, THREE, ENEMY = "Red 0", "Red 1", "Red 2", "Blue 0"


async def _a_target(game, tour):
    """The label of the enemy's flagship."""
    await tour.type(game.referee, "referee grant", side="Red", target=ENEMY, result="solution", ship=ONE)
    return re.search(r"(\w+)\**: firing solution at \(0, 8\)", (await game.do(game.red, "contacts")).text)[1]


async def _buttons(game, tour):
    red, tap = game.red, tour.tap
    report = game.posts("Red")[-1]
    for action in ("map", "contacts", "contact", "scan"):
        await tap(red, report, action)
    for first, then in (
        *(("active", "loud"), ("active", "ping"), ("move", "mover"), ("more", "order"), ("ships", "card")),
        ("fire", "gunner"),
    ):
        await tap(red, await tap(red, report, first), then)
    await tap(red, report, "goal")
    await tap(red, await tap(red, report, "more"), "ship", ONE)
    await tap(red, await tap(red, await tap(red, report, "fighters"), "carrier", ONE), "mission")
    await game.do(red, "launch", ship=ONE, cancel=True)
    await tap(red, await tap(red, await tap(red, report, "ready"), "anyway"), "unready")
    for action in ("target", "plan", "volley"):
        await tap(red, await tap(red, report, "fire"), action)
        await tour.type(red, "fire", withdraw=True)
    await tour.type(red, "ready", ready=False)
    await tour.type(red, "orders sheet")
    opened = await tap(red, report, "sheet")
    if not hasattr(opened, "modal"):  # a large side has pages
        opened = await tap(red, await tap(red, opened, "page"), "open")
    refusal = await tour.send_back(red, opened, lambda _: "dance", refused=True)
    await tour.send_back(red, await tap(red, refusal, "mend"), lambda _: "toward 0,0; active")


async def _orders(game, tour, label):
    red, type_ = game.red, tour.type
    await type_(red, "scan", mode="active")
    await type_(red, "contacts", contact=label)
    await type_(red, "map", ship=ONE)
    await type_(red, "fleet show", ship=ONE)
    await type_(red, "odds", ship=ONE, target=label)
    await type_(red, "squadron form", name="Van", ships=f"{ONE}, {TWO}")
    await type_(red, "squadron disband", name="Van")
    await type_(red, "emissions", ship="all", active=True)
    await type_(red, "move", ship="all", order="hold")
    await type_(red, "fighters", group=ONE, mission="attack", target=label)
    await type_(red, "launch", ship=TWO, kind="decoy")
    await type_(red, "repair", ship=ONE)
    await type_(red, "withdraw", ship=THREE)
    await type_(red, "fire", target=label)
    await type_(red, "fleet import", file=("fleet.csv", b"name,mass,hull\nSpare,30,9\n"))
    await type_(red, "fleet copy", ship="Spare")
    await type_(red, "fleet set", ship="Spare", mass=32)
    await type_(red, "fleet remove", ship="Spare 2")
    for command in ("contacts", "map", "fleet show", "fleet template", "help", "rules", "fire"):
        await type_(red, command)
    for command in ("turn status", "squadron list", "standings", "games", "concede", "orders show"):
        await type_(red, command)
    await type_(red, "turn mentions", on=False)
    for player in (red, game.blue):
        panel = (await game.do(player, "fire")).messages[0]
        await tour.tap(player, panel, "volley" if "Fire and ready" in panel.buttons else "ready")


async def _refereeing(game, tour):
    ref, type_ = game.referee, tour.type
    await game.ref("ship damage", ship="Spare", rows_lost=1)
    await type_(game.red, "fleet repair")
    await type_(ref, "fleet deploy", side="Red", x=0, y=-5)
    await type_(ref, "ship add", side="Blue", name="Late", mass=20, x=0, y=50)
    await type_(ref, "ship set", ship="Late", mass=30)
    await type_(ref, "ship arm", ship="Late", hull=12, weapons="beam-2")
    await type_(ref, "ship place", ship="Late", x=5, y=50)
    await type_(ref, "ship orders", ship="Late", toward="0, 90", velocity=4)
    await type_(ref, "ship damage", ship="Late", points=4)
    for command in ("ship show", "ship destroy", "ship repair", "ship remove"):
        await type_(ref, command, ship="Late")
    await type_(ref, "referee explain", ship=ONE, target=ENEMY)
    await type_(ref, "referee hide", side="Red", target=ENEMY, when="next_turn")
    await type_(ref, "referee withdraw", number=1)
    await type_(ref, "referee plant", side="Red", x=3, y=3)
    await type_(ref, "referee announce", text="A flare")
    await type_(ref, "battle set", aft_fire=True)
    await type_(ref, "battle zone", name="Belt", x=0, y=20, radius=8, penalty=2)
    await type_(ref, "battle objective", side="Red", goal="reach", zone="Belt")
    await type_(ref, "turn deadline", when="24h")
    for command in ("turn preview", "turn next", "turn undo", "referee view", "referee inbox", "referee log"):
        await type_(ref, command)
    await type_(ref, "referee adjust", modifier=1, reason="flare")
    await type_(ref, "side add", name="Green")
    await type_(ref, "side rename", side="Green", name="Gold")
    await type_(ref, "side remove", side="Gold")
    guest = game.server.add_member("guest")
    await type_(ref, "side join", side="Red", player=guest)
    await type_(ref, "side captain", ship=ONE, player=guest)
    await type_(ref, "side leave", player=guest)
    await type_(ref, "campaign referee", user=guest)
    await type_(ref, "campaign settings", budget=1000)
    await type_(ref, "side funds", side="Red", add=10)
    for command in ("battle export", "campaign check", "campaign export", "campaign delete"):
        await type_(ref, command)
    archive = ("campaign.zip", (await game.ref("campaign export")).files["campaign.zip"])
    await type_(ref, "campaign restore", where=game.server.guild.create_text_channel("copy"), file=archive)
    await type_(ref, "side computer", side="Blue")
    await tour.tap(ref, await type_(ref, "battle end"), "confirm")
    await type_(ref, "battle reveal")


async def _pools(game, tour):
    red, type_ = game.red, tour.type
    for action in ("more", "active", "fire"):
        await tour.tap(red, game.posts("Red")[-1], action)
    await type_(red, "pool allocate", ship=ONE, points=3, repeat=True)
    await type_(red, "pool status")
    await type_(red, "pool clear", ship=ONE)
    await type_(red, "scan")
    await type_(red, "datalink form", flagship=ONE, members=TWO)
    await type_(red, "datalink join", ship=THREE, flagship=ONE)
    await type_(red, "datalink alternate", ship=TWO)
    await type_(red, "datalink status")
    await type_(red, "datalink leave", ship=TWO)
    await type_(red, "datalink disband", flagship=ONE)
    await game.ref("battle set", pace="sealed")
    for player in (red, game.blue):
        await type_(player, "ready")
    await type_(game.referee, "turn reopen")


async def _written_orders(game, tour):
    red = game.red
    await tour.type(red, "orders write", ship="all", toward="0, 90", velocity=4)
    await tour.type(red, "orders clear", ship=ONE)
    await game.ref("referee grant", side="Red", target=ENEMY, result="bogey")
    await tour.type(red, "orders resume")
    await game.ref("referee grant", side="Red", target=ENEMY, result="solution")
    await game.ref("referee plant", side="Red", x=0, y=0)
    await tour.tap(red, game.posts("Red")[-1], "resume")


async def _new_games(game, tour, ships):
    """A practice and a duel have their example's size."""
    ref, type_ = game.referee, tour.type
    where = game.server.guild.create_text_channel("next")
    await type_(ref, "campaign create", where=where, name="Next")
    await type_(ref, "battle create", where=where, name="Spoilt", scenario=scenario(ships))
    await tour.tap(ref, await type_(ref, "battle discard", where=where), "confirm")
    await type_(ref, "battle create", where=where, name="Next", scenario=scenario(ships))
    for side, player in (("Red", game.red), ("Blue", game.blue)):
        await game.ref("side join", where=where, side=side, player=player)
    await type_(ref, "battle start", where=where)
    one, other = game.server.add_member("one"), game.server.add_member("other")
    for answer in ("decline", "accept"):
        await type_(one, "duel", opponent=other)
        await tour.tap(other, game.posts()[-1], answer)
    await game.do(one, "turn next")
    await tour.tap(other, game.dms(other)[-1], "agree")
    await game.env.advance_time(15 * DAY)
    await type_(one, "turn forfeit", side=(await game.offers(one, "turn forfeit", "side"))[-1])
    await type_(one, "practice")


async def _shipyard(game, tour):
    """A duel for points, from its challenge to its start."""
    one, other, type_, tap = game.server.add_member("buyer"), game.server.add_member("rival"), tour.type, tour.tap
    await game.do(one, "duel", opponent=other, points=600)
    await game.press(other, game.posts()[-1], "Accept")
    await type_(one, "design import", file=("designs.csv", b"name,mass,hull\nSpare,30,9\n"))
    await type_(one, "design remove", name="Spare")
    await tap(one, await type_(one, "design list"), "draw")
    form = await type_(one, "design edit")
    refusal = game.said(await one.submit_modal(form, boxes(form) | {"box2": "lazer"})).messages[0]
    await tap(one, refusal, "rework")
    design = await tap(one, await tap(one, await type_(one, "fleet buy"), "navy"), "class")
    await tap(one, design, "edit")
    panel = await tap(one, await tap(one, await tap(one, design, "buy"), "shop"), "suggest")
    await tap(one, panel, "scrap")
    await tap(one, await tap(one, panel, "deploy"), "start")


async def _war(game, tour, each):
    """A refereed war with one battle that Red commands, and then a notice."""
    type_, tap, red, referee = tour.type, tour.tap, game.red, game.referee
    places = {"Red": "Vega", "Blue": "Rigel"}
    ships = [
        warship(side, f"{side} {n}", places[side], "A", hull_lost=1) for side in places for n in range(min(each, 100))
    ]
    war = await War(game).refereed(ships, points=5000)
    for command, option in (("force move", "force"), ("force move", "to"), ("force form", "ships")):
        await tour.suggest(red, command, option)
    report = await type_(red, "war status")
    for action in ("warturn", "warrepair", "waryard", "warorder", "warcontacts", "warmap", "warready", "warunready"):
        report = await tap(red, await tap(red, report, "warforces") if action == "warturn" else report, action)
    await tap(red, await tap(red, report, "warplan"), "warfollow")
    await type_(referee, "turn next")
    await game.confirm("turn undo")
    await type_(red, "force form", name="Z", ships="Red 0")
    await type_(red, "force set", force="Z", command=True)
    await type_(red, "force move", force="Z", to="Rigel")
    await type_(referee, "war place", side="Blue", force="A", system="Rigel")
    await type_(referee, "war give", system="Mira", side="Red")
    await type_(referee, "war export")
    await type_(referee, "turn next")
    await tap(red, war.battle_report("Red"), "warreturn")
    await tap(red, await tap(red, war.report("Red"), "warhandover"), "confirm")
    await tap(red, war.report("Red"), "warreplay")
    await tap(red, await tap(red, war.report("Red"), "warplan"), "warobey")
    await tap(referee, await type_(referee, "war end"), "confirm")
    lounge = game.server.guild.create_text_channel("lounge")
    opened = await type_(red, "war open", where=lounge)
    for action in ("warjoin", "warleave"):
        await tap(game.blue, game.server.posts(lounge)[-1], action)
    await tap(red, opened, "warstart")


async def times(seed, each):
    """The slowest use of each."""
    ships, tour = clouds(seed, each), Tourist(None)
    async with battle(ships, seed) as tour.game:
        game = tour.game
        label = await _a_target(game, tour)
        await _buttons(game, tour)
        for command, option in suggesting(COMMANDS):
            member = game.red if COMMANDS[command].extras["role"] == "player" else game.referee
            takes_a_ship = option != "ship" and COMMANDS[command].get_parameter("ship")
            await tour.suggest(member, command, option, **({"ship": ONE} if takes_a_ship else {}))
        await _orders(game, tour, label)
        await _refereeing(game, tour)
    async with battle(ships, seed, rules="pool") as tour.game:
        await _pools(tour.game, tour)
    apart = [ship | {"y": ship["y"] + 2000 * (ship["side"] == "Blue")} for ship in ships]
    async with battle(apart, seed, {"false_contacts": "off"}) as tour.game:
        await _written_orders(tour.game, tour)
        await _new_games(tour.game, tour, ships)
        await _shipyard(tour.game, tour)
    async with server() as tour.game:
        await _war(tour.game, tour, each)
    return {name: max(seconds) for name, seconds in tour.times.items()}


async def measure(seed):
    await times(seed, SMALL)  # loads what is imported on first use
    small, large = await times(seed, SMALL), await times(seed, LARGE)
    every = {f"/{name}" for name in COMMANDS} | {f"[{one}]" for one in PLAYER_BUTTONS | REFEREE_BUTTONS | ANSWERS}
    assert every <= set(large), every - set(large)
    for name in sorted(large, key=large.get, reverse=True):
        yield Row(f"`{name}`, {2 * LARGE} ships beside {2 * SMALL}", large[name], small.get(name))
