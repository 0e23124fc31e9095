"""The ways in which other fog-of-war games have leaked: a test for each, and a planted leak that fails it."""

from functools import partial

import pytest

from bot.basics import limits
from tests.support import planted_leaks as leaks
from tests.support.game import ship
from tests.support.options import Offered
from tests.support.quick_server import contents, scenes_for_images
from tests.support.tree import PLAYER_COMMANDS, suggesting
from tests.support.twin_games import judge
from tests.support.twin_worlds import Step, World

START, NEXT = Step("referee", "battle start"), Step("referee", "turn next")
OWN = [ship("Red", "Lantern", complexity=9), ship("Red", "Anvil", y=-4)]
REAR = [ship("Blue", "Depot", x=500), ship("Green", "Hermit", y=500)]
# Loud enough for a bogey on most dice, and too faint for a passive solution on any.
WRAITH = ship("Blue", "Wraith", x=8, mass=200, id="wraith")
RENAMED = WRAITH | {"name": "Orca", "class": "Carrier", "mass": 900, "apparent_mass": 200, "thrust": 8}
CROWD = [ship("Blue", f"Reserve {n}", x=-700, y=n) for n in range(5)]


@pytest.fixture(autouse=True)
def _scenes():
    with scenes_for_images():
        yield


def red(command, **options):
    return Step("Red", command, options)


def secretly(who, command, **options):
    return Step(who, command, options, secret=True)


def world(enemies, *steps, rules="signature", **settings):
    return World(rules, settings, [*OWN, *enemies, *REAR], [START, *steps])


async def assert_twins(stage, one, other, *used):
    """`used` must have been accepted, so that the twins are not merely refused alike."""
    first, second = await stage.play(one), await stage.play(other)
    verdict = judge(one, first, second)
    if not verdict.valid or verdict.errors or not verdict.used | second.used >= set(used):
        raise RuntimeError(f"These are not the twins that the test needs: {verdict}")
    assert verdict.difference is None, verdict.difference


async def test_wrong_destination(stage):
    steps = [Step("Blue", "scan"), NEXT, secretly("referee", "referee view"), secretly("Blue", "map")]
    await assert_twins(stage, world([WRAITH], *steps), world([RENAMED, *CROWD], *steps))
    posts = stage.server.posts(stage.server.public)
    assert posts and not any(post.files or "Lantern" in post.text or "Orca" in post.text for post in posts)


async def test_a_confirmation_that_says_too_much(stage):
    steps = [red("scan"), red("scan", mode="active")]
    await assert_twins(
        stage, world([], *steps), world([*CROWD, ship("Blue", "Shade", x=60, stealth=3)], *steps), "/scan"
    )
    # One world's attempt buys a die that misses or none at all, at a cost that Red may not learn.
    sight = Step("referee", "referee grant", {"side": "Red", "target": "Wraith", "result": "bogey"})
    steps = [sight, red("pool allocate", ship="Lantern", points=2, target=Offered(0)), red("scan")]
    dear, dearer = (WRAITH | {"stealth": 2, "tech_level": level} for level in (20, 30))
    twins = world([dear], *steps, rules="pool"), world([dearer], *steps, rules="pool")
    await assert_twins(stage, *twins, "/pool allocate")


async def test_an_error_that_tells(stage):
    steps = [
        step
        for name in ("Wraith", "Wraithe", "Blue/Wraith")
        for step in (
            red("scan", ship=name),
            red("scan", target=name),
            red("fleet show", ship=name),
            red("map", centre=name),
            red("fire", ship="Lantern", target=name, weapon="missile"),
        )
    ]
    steps.append(red("launch", ship="Lantern", kind="decoy", course=3, velocity=2, name="Wraith"))
    await assert_twins(stage, world([WRAITH], *steps), world([RENAMED], *steps), "/launch")


async def test_a_side_door(stage):
    steps = [red("odds", target=Offered(0)), red("help"), red("rules"), red("turn status"), red("fleet show")]
    steps += [Step("Red", action, how="press") for action in ("scan", "map", "contacts", "contact")]
    await assert_twins(stage, world([WRAITH], *steps), world([RENAMED, *CROWD], *steps), "/odds", "[contact]")
    steps = [red("datalink form", flagship="Lantern"), red("datalink status"), red("pool status")]
    linked = [secretly("Blue", "datalink form", flagship="Depot"), *steps]
    twins = world([WRAITH], *steps, rules="pool"), world([RENAMED], *linked, rules="pool")
    await assert_twins(stage, *twins, "/datalink status")


async def test_a_side_effect(stage):
    unseen = ship("Blue", "Shade", x=10, stealth=10, sensors="superior")
    unheard = [
        secretly("Blue", "scan", ship="Shade", mode="active"),
        secretly("Blue", "fire", ship="Shade", target=Offered(0), weapon="missile"),
        secretly("referee", "ship damage", ship="Shade", rows_lost=1),
        secretly("referee", "ship destroy", ship="Depot"),
    ]
    quiet, busy = (world([unseen], red("scan"), *acts, red("scan"), NEXT) for acts in ([], unheard))
    await assert_twins(stage, quiet, busy, "/scan")


async def test_numbering(stage):
    steps = [red("launch", ship="Lantern", kind="missile", course=3, velocity=2), NEXT, red("map")]
    theirs = secretly("Blue", "launch", ship="Depot", kind="missile", course=3, velocity=2)
    crowded = world([*CROWD, WRAITH], theirs, *steps)
    crowded.neighbour = True
    await assert_twins(stage, world([WRAITH], *steps), crowded, "/launch")

    nonces = [request.json["nonce"] for request in stage.server.env.http_requests if "nonce" in (request.json or ())]
    assert len({str(nonce)[:8] for nonce in nonces}) == len(nonces) > 5
    assert nonces != sorted(nonces)


async def test_a_free_probe(stage):
    game, ring = stage.game, [ship("Blue", f"Picket {n}", x=30, y=8 * n - 32, mass=150) for n in range(9)]
    await stage.play(world(ring, red("scan", mode="active")))
    picture, rolls = (await game.do(game.red, "contacts")).text, game.rolls(side="Red", mode="active")
    for _ in range(2):
        await game.do(game.red, "scan", mode="active")
    assert (await game.do(game.red, "contacts")).text == picture
    assert game.rolls(side="Red", mode="active") == rolls != []

    # An attempt that buys no die is paid for in full, and cannot be taken back or made again.
    await stage.play(world([WRAITH | {"stealth": 2, "tech_level": 30}], rules="pool"))
    await game.do(game.red, "pool allocate", ship="Lantern", points=8)
    await game.ask(game.red, "pool clear", ship="Lantern")
    assert "already made its sweep" in await game.refuse(game.red, "pool allocate", ship="Lantern", points=1)
    await game.ref("referee grant", side="Red", target="Wraith", result="bogey")
    [label] = await game.offers(game.red, "contacts", "contact")
    assert "1 point" in await game.refuse(game.red, "pool allocate", ship="Lantern", points=2, target=label)
    await game.do(game.red, "pool allocate", ship="Lantern", points=1, target=label)


async def test_hints(stage):
    steps = [Step("Red", name, {option: ""}, "suggest") for name, option in suggesting(PLAYER_COMMANDS)]
    steps += [Step("Red", "scan", {option: "Wr"}, "suggest") for option in ("ship", "target")]
    await assert_twins(stage, world([WRAITH], *steps), world([RENAMED, *CROWD], *steps), "/scan target:")


async def test_the_pictures_frame(stage):
    steps = [red("map"), red("map", centre=Offered(0)), red("map", radius=900), NEXT]
    under_a_label = ship("Blue", "Shade", x=-3, y=1, stealth=10)
    await assert_twins(stage, world([WRAITH], *steps), world([RENAMED, under_a_label, *CROWD], *steps), "/map")


async def test_being_seen(stage):
    steps = [red("contacts"), red("fleet show", ship="Lantern"), red("ready"), red("turn status"), NEXT]
    locked = secretly("referee", "referee grant", side="Blue", target="Lantern", result="everything")
    blind, watching = world([WRAITH | {"sensors": "none"}], *steps), world([WRAITH], locked, *steps)
    await assert_twins(stage, blind, watching, "/contacts", "/ready")


async def test_a_limit(stage):
    steps = [red("launch", ship="Lantern", kind="decoy", course=3, velocity=2)]
    steps += [red("fleet copy", ship="Anvil", count=count) for count in (limits.OBJECTS_PER_SIDE, 3)]
    filled = secretly("Blue", "fleet copy", ship="Depot", count=limits.OBJECTS_PER_SIDE - len(CROWD) - 1)
    await assert_twins(stage, world([], *steps), world(CROWD, filled, *steps), "/launch", "/fleet copy")


LOOK_AT_IT = [red("contacts", contact=Offered(0)), red("scan", target=Offered(0)), red("odds", target=Offered(0))]
LOOK_AT_IT += [red("fire", ship="Lantern", target=Offered(0), weapon="missile")]
GONE = {
    "lost": secretly("referee", "ship place", ship="Wraith", x=900, y=0),
    "removed": Step("referee", "ship remove", {"ship": "Wraith"}, "confirm", secret=True),
    "destroyed": secretly("referee", "ship destroy", ship="Wraith"),
}


async def test_the_rare_message(stage):
    lost, *others = (world([WRAITH], way, *LOOK_AT_IT, NEXT, *LOOK_AT_IT, NEXT, NEXT) for way in GONE.values())
    for other in others:
        await assert_twins(stage, lost, other, "/fire")


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_a_false_contact_reads_like_a_real_one(stage, rules):
    planted = Step("referee", "referee plant", {"side": "Red", "x": 300, "y": 0})
    granted = Step(
        "referee", "referee grant", {"side": "Red", "target": "Wraith", "result": "bogey", "ship": "Lantern"}
    )
    records = [
        await stage.play(world([WRAITH | {"x": 300}], way, *LOOK_AT_IT, NEXT, *LOOK_AT_IT, rules=rules))
        for way in (planted, granted)
    ]
    false, real = ([entry[-2:] for entry in record.seen] for record in records)
    assert "/fire" in records[0].used and false == real


async def test_removing_one_ship_of_a_bogey_does_not_split_it(stage):
    pair = [WRAITH | {"mass": 240}, ship("Blue", "Shadow", x=11, mass=240)]
    destroyed, removed = (world(pair, GONE[way], red("scan"), red("contacts")) for way in ("destroyed", "removed"))
    await assert_twins(stage, destroyed, removed, "/scan")


async def test_the_price_of_a_blip_does_not_tell_that_it_was_removed(stage):
    steps = [red("contacts", contact=Offered(index)) for index in range(3)]
    destroyed, removed = (
        world([WRAITH | {"stealth": 2}], GONE[way], *steps, NEXT, *steps, rules="pool", blips=True)
        for way in ("destroyed", "removed")
    )
    await assert_twins(stage, destroyed, removed, "/contacts")


async def test_history(stage):
    steps = [NEXT, Step("referee", "turn undo"), red("contacts"), red("map"), red("turn undo"), red("battle export")]
    steps += [red("campaign export"), red("battle reveal"), Step("referee", "battle end", how="confirm")]
    steps += [red("contacts"), red("map"), red("battle reveal")]
    await assert_twins(stage, world([WRAITH], *steps), world([RENAMED, *CROWD], *steps), "/contacts")


async def test_a_rate(stage):
    """Red misreads Shade on every roll, and never finds it."""
    near, far = (
        world([ship("Blue", "Shade", x=x, stealth=10)], *[NEXT] * 3, false_contacts="noise") for x in (110, 300)
    )
    near.dice = far.dice = 24  # empty space gives Red a false contact on turn 3
    await assert_twins(stage, near, far)
    assert any("bogey" in post.text for post in stage.game.posts("Red"))


async def test_a_wait(stage):
    steps = [*(Step(side, "ready") for side in ("Blue", "Green", "Red")), red("turn status")]
    locked = secretly("referee", "referee grant", side="Blue", target="Lantern", result="everything")
    alone, watched = world([], *steps, advance="ready"), world(CROWD, locked, *steps, advance="ready")
    await assert_twins(stage, alone, watched, "/ready")
    assert "turn 2" in stage.game.posts()[-1].text


async def test_onlookers(stage):
    """test_authority.py tries every command as every kind of outsider."""
    game, onlooker = stage.game, stage.server.add_member("onlooker")
    await stage.play(world([WRAITH]))
    await game.do(game.red, "contacts")
    await game.ref("side leave", player=game.red)
    before = contents(stage.connection)
    for person in (onlooker, game.red, stage.people["neighbour"]):
        assert "You are not in" in await game.refuse(person, "contacts")
        assert "You are not in" in await game.refuse(person, "scan", mode="active")
        assert await game.offers(person, "scan", "ship") == []
        assert stage.channels["Red"].id not in [channel.id for channel in stage.server.channels_of(person)]
    assert contents(stage.connection) == before


ROWS = {
    leaks.wrong_destination: test_wrong_destination,
    leaks.confirmation: test_a_confirmation_that_says_too_much,
    leaks.error: test_an_error_that_tells,
    leaks.side_door: test_a_side_door,
    leaks.side_effect: test_a_side_effect,
    leaks.numbering: test_numbering,
    leaks.free_probe: test_a_free_probe,
    leaks.hints: test_hints,
    leaks.frame: test_the_pictures_frame,
    leaks.being_seen: test_being_seen,
    leaks.limit: test_a_limit,
    leaks.rare_message: test_the_rare_message,
    leaks.history: test_history,
    leaks.rate: test_a_rate,
    leaks.tell: partial(test_a_false_contact_reads_like_a_real_one, rules="signature"),
    leaks.wait: test_a_wait,
    leaks.onlookers: test_onlookers,
}


@pytest.mark.parametrize("plant", ROWS, ids=lambda plant: plant.__name__)
async def test_a_planted_leak_fails_its_row(plant, stage, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        await ROWS[plant](stage)
