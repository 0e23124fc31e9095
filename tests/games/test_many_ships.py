"""One order for several ships: lists, squadrons, `all` and goals."""

import math
import re

import pytest

from tests.support.game import scenario, ship
from tests.support.taps import ARMED, NAMES, sheet, six_a_side

FAR = ship("Blue", "Foe", 900, 900)


def places(said):
    return [(float(x), float(y)) for x, y in re.findall(r"\((-?[0-9.]+), (-?[0-9.]+)\)", said.text)]


async def test_an_order_is_for_all_the_ships_named_or_for_none(game):
    await game.start([ship("Red", "Huron"), ship("Red", "Slug, Jr", thrust=1), ship("Red", "Dud", kind="missile"), FAR])
    said = await game.refuse(game.red, "move", ship="all", order="P2")
    assert "Slug, Jr: That needs thrust 2" in said and "Huron" not in said
    assert (await game.refuse(game.red, "move", ship="all", order="left")).text.count("Write a turn") == 1
    assert "Huron and Slug, Jr: each has no working ECM" in await game.refuse(
        game.red, "emissions", ship="all", ecm=True
    )
    assert "Hurom" in await game.refuse(game.red, "emissions", ship="Slug, Jr, Hurom", active=True)
    assert await sheet(game, game.red) == "Huron: \nSlug, Jr: \nDud: "
    await game.do(game.red, "move", ship="ALL", order="+1")
    await game.do(game.red, "emissions", ship="slug, jr,huron", active=True)
    assert await sheet(game, game.red) == "Huron: +1; active\nSlug, Jr: +1; active\nDud: "


async def test_a_refused_launch_by_several_tells_the_referee_nothing(game):
    await game.start([ship("Red", "Huron"), ship("Red", "Ark"), FAR])
    before = len(game.dms())
    assert "already has something called" in await game.refuse(
        game.red, "launch", ship="all", kind="decoy", name="Bait"
    )
    assert len(game.dms()) == before and "Bait" not in await sheet(game, game.red)


async def test_a_squadron_stands_for_its_ships_in_every_order(game):
    await game.start(six_a_side(), rules="pool", settings={"pace": "sealed"})
    await game.do(game.red, "squadron form", name="Van", ships="huron, Ark")
    assert "**Van**: Huron and Ark" in await game.do(game.red, "squadron list")
    assert (await game.offers(game.red, "move", "ship"))[:3] == ["all", "Van", "Huron"]
    assert "Van" not in await game.offers(game.blue, "move", "ship")
    for command, options in {
        "pool allocate": {"points": 4},
        "scan": {"mode": "active"},
        "pool clear": {},
        "orders write": {"toward": "3", "velocity": 2},
        "orders clear": {},
        "move": {"order": "S1"},
        "emissions": {"active": False},
        "repair": {},
        "withdraw": {},
    }.items():
        said = await game.do(game.red, command, ship="van", **options)
        assert "Huron" in said and "Ark" in said and "**Tern**" not in said, command
    await game.do(game.red, "squadron disband", name="VAN")
    assert "no ship called" in await game.refuse(game.red, "move", ship="Van", order="S1")


@pytest.mark.parametrize(
    ("name", "ships", "why"),
    [
        ("all", "Huron", "cannot be called"),
        ("huron", "Huron", "already has"),
        ("Van", "Foe", "no ship called"),
        ("Van", ",", "at least one"),
    ],
)
async def test_a_squadron_needs_a_free_name_and_own_ships(game, name, ships, why):
    await game.start([ship("Red", "Huron"), FAR])
    assert why in await game.refuse(game.red, "squadron form", name=name, ships=ships)
    assert "no squadron" in await game.do(game.red, "squadron list")


async def test_a_side_in_two_battles_is_asked_which(game):
    await game.start([ship("Red", "Huron"), FAR])
    second = scenario([ship("Red", "Ark"), ship("Red", "Tern"), ship("Blue", "Other", 900, 900)])
    await game.ref("battle create", name="Second", scenario=second)
    await game.ref("battle start", battle="Second")
    for ships in ("all", "Huron, Ark"):
        assert "Which battle?" in await game.refuse(game.red, "move", ship=ships, order="+1")
    assert "Tern" in await game.do(game.red, "move", ship="Ark, Tern", order="+1")
    assert "Tern" in await game.do(game.red, "move", ship="all", order="+2", battle="Second")


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
async def test_ships_sent_to_a_goal_keep_together_and_stop(game, movement):
    fleet = [ship("Red", name, 3 * n, 0, thrust=4 + 2 * n) for n, name in enumerate(NAMES[:3])]
    haven = {"name": "Haven", "x": 70, "y": -20, "radius": 3}
    await game.start([*fleet, FAR], settings={"movement": movement}, zones=[haven])
    for _ in range(9):
        at = places(await game.do(game.red, "move", ship="all", order="toward haven"))
        assert math.dist(at[0], at[2]) == pytest.approx(6, abs=0.2)
        await game.ref("turn next")
    assert math.dist(at[1], (70, -20)) < 8
    await game.do(game.red, "move", ship="all", order="stop")
    await game.ref("turn next")
    assert (await game.do(game.red, "move", ship="all", order="stop")).text.count("velocity 0") == 3


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
async def test_a_goal_may_be_a_contact(game, movement):
    await game.start(
        [ship("Red", "Huron", **ARMED), ship("Blue", "Foe", 30, 0, 200, **ARMED)], settings={"movement": movement}
    )
    [label] = await game.labels(game.red)
    assert places(await game.do(game.red, "move", ship="Huron", order=f"toward {label.lower()}"))[0][0] > 0
    assert places(await game.do(game.red, "move", ship="Huron", order=f"Away from {label}"))[0][0] < 0
    assert "nor a contact or a zone" in await game.refuse(game.red, "move", ship="Huron", order="toward Nowhere")


async def test_fire_by_several_reaches_the_referee_in_one_message(game):
    await game.start(six_a_side(), settings={"combat": "referee"})
    label, before = (await game.labels(game.red))[0], len(game.dms())
    said = await game.do(game.red, "fire", ship="Huron, Ark", target=label, weapon="missile")
    assert said.text.count("fires missile") == 2 and len(game.dms()) == before + 1


async def test_a_salvo_can_be_taken_back_and_leaves_its_ship_quiet(game):
    await game.start([ship("Red", "Huron"), FAR])
    await game.do(game.red, "launch", ship="Huron", kind="missile", course=3, velocity=4)
    await game.do(game.red, "launch", ship="Huron", cancel=True)
    await game.ref("turn next")
    said = await game.do(game.red, "fleet show")
    assert "Salvo" not in said and "Running quiet" in said


async def test_a_decoy_and_fighters_can_be_taken_back_in_their_turn(game):
    await game.start(six_a_side(weapons=["fighters"]))
    await game.do(game.red, "launch", ship="Huron", kind="decoy", course=3, velocity=4)
    await game.do(game.red, "fighters", group="Huron", mission="escort")
    assert "Took back 2 launches" in await game.do(game.red, "launch", ship="Huron", cancel=True)
    assert "Decoy" not in await game.do(game.red, "fleet show")
    await game.do(game.red, "launch", ship="Huron", kind="decoy")
    await game.do(game.red, "fighters", group="Huron", mission="escort")
    await game.ref("turn next")
    assert "no such launch this turn" in await game.refuse(game.red, "launch", ship="Huron", cancel=True)


async def test_a_disbanding_can_be_taken_back_in_its_turn(game):
    await game.start([ship("Red", "Huron"), ship("Red", "Ark"), FAR], rules="pool")
    await game.do(game.red, "datalink form", flagship="Huron")
    assert "is not disbanding" in await game.refuse(game.red, "datalink disband", flagship="Huron", cancel=True)
    await game.do(game.red, "datalink disband", flagship="Huron")
    await game.do(game.red, "datalink disband", flagship="Huron", cancel=True)
    await game.ref("turn next")
    assert "Members: Huron and Ark" in await game.do(game.red, "datalink status")


async def test_replies_say_only_what_bears_on_the_order(game):
    await game.start(six_a_side(weapons=["nova F"]))
    said = await game.do(game.red, "fire", target=(await game.labels(game.red))[0], weapon="nova")
    assert "for the referee to settle" in said and "about 0" not in said
    await game.do(game.red, "withdraw", ship="Ark")
    said = await game.refuse(game.red, "move", ship="Ark", order="P1")
    assert "withdrawing" in said and "Write a turn" not in said
