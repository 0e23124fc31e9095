import tracemalloc

import pytest

from tests.games.helpers import HUGE, every_roll, grant, last_post, turn, unarmed
from tests.support.game import ship
from tests.support.quick_server import scenes_for_images

RUNNER = ship("Red", "Runner", velocity=8, thrust=6)
FAR = unarmed("Blue", "Far", 5000)
PLANET = {"name": "The Planet", "x": 0, "y": 100, "radius": 6}


async def place(game, name="Runner"):
    return (await game.do(game.red, "fleet show", ship=name)).text.splitlines()[2].removeprefix("> ")


@pytest.mark.parametrize(
    ("movement", "order", "lands"),
    [
        ("cinematic", "8P2+4: 12", "(-8.2, 8.2), course 10, velocity 12"),
        ("vector", "tp3, md6", "(-6, 8), course 10.77, velocity 10, facing 9"),
    ],
)
async def test_a_move_says_where_it_ends_and_a_bad_one_leaves_it_standing(game, movement, order, lands):
    await game.start([RUNNER, FAR], settings={"movement": movement})
    assert lands in await game.do(game.red, "move", ship="runner", order=order)
    for wrong in ("hard a-port", "+7", "MD7"):
        said = await game.refuse(game.red, "move", ship="Runner", order=wrong)
        assert "`hold`" in said and "stands" in said
    await game.ref("turn next")
    assert await place(game) == lands


async def test_a_damaged_drive_limits_new_orders_and_cuts_short_one_already_given(game):
    await game.start([RUNNER, FAR])
    await game.do(game.red, "move", ship="Runner", order="+6")
    await game.ref("ship damage", ship="Runner", rows_lost=2, thrust=3)
    assert "thrust down to 3" in last_post(game, "Red")
    assert "has 3" in await game.refuse(game.red, "move", ship="Runner", order="+4")
    await game.ref("turn next")
    assert "`+6`. That needs thrust 6, and the ship has 3. It flew `+3` instead." in last_post(game, "Red")
    assert await place(game) == "(0, 11), course 12, velocity 11"


@pytest.mark.parametrize(
    ("orders", "ends", "why"),
    [
        ({"toward": "planet", "until_within": 20}, 8, "within 20 MU"),
        ({"toward": "0, 50"}, 6, "within 2 MU"),
        ({"toward": "course 3", "until_turn": 4}, 4, "turn 4"),
    ],
)
async def test_written_orders_run_until_their_trigger_with_one_report(game, orders, ends, why):
    await game.start([RUNNER, FAR], zones=[PLANET])
    await game.do(game.red, "orders write", ship="Runner", velocity=12, **orders)
    before = [len(game.posts(side)) for side in ("Red", "Blue", None)]
    await game.ref("turn next", until="contact")
    assert [len(game.posts(side)) - 1 for side in ("Red", "Blue", None)] == before
    assert f"turn {ends} is open" in last_post(game)
    assert why in last_post(game, "Red")
    assert "No written orders" in await game.do(game.red, "orders show")


async def test_a_run_stops_after_fifty_turns(game):
    entry = {"side": "Red", "ship": "Runner", "toward": "6", "velocity": 2}
    await game.start([RUNNER, unarmed("Blue", "Dim", stealth=10)], orders=[entry])
    await game.ref("turn next", until="contact")
    assert await turn(game) == 51
    assert len({row["turn"] for row in game.rolls(result="false_contact")}) == 50
    await game.do(game.red, "orders clear")
    assert "written orders" in await game.refuse(game.referee, "turn next", until="contact")


async def test_orders_that_cannot_be_flown_are_refused(game):
    await game.start([RUNNER, FAR], zones=[PLANET])
    good = {"ship": "Runner", "toward": "The Planet", "velocity": 12}
    assert "The Planet" in await game.refuse(game.red, "orders write", **good | {"toward": "the plant"})
    faults = {
        "a course from 1 to 12": {"toward": "13"},
        "not a course": {"toward": "3", "until_within": 5},
        "later than this turn": {"until_turn": 1},
        "velocity": {"velocity": -1},
    }
    for reason, wrong in faults.items():
        assert reason in await game.refuse(game.red, "orders write", **good | wrong)
    assert "No written orders" in await game.do(game.red, "orders show")


async def test_a_player_with_a_contact_is_told_that_orders_will_not_last(game):
    await game.start([RUNNER, unarmed("Blue", "Big", 0, 30, mass=HUGE)])
    assert "has a contact" in await game.do(game.red, "orders write", ship="Runner", toward="12", velocity=8)


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_required_orders_bind_a_ship_until_its_side_has_a_contact(game, rules):
    await game.set_up([RUNNER, FAR], rules=rules, settings={"written_orders": "required"})
    await game.do(game.red, "orders write", ship="Runner", toward="12", velocity=8, sensors="active")
    assert "Blue/Far" in await game.refuse(game.referee, "battle start")
    await game.do(game.blue, "orders write", ship="Far", toward="12", velocity=0)
    await game.ref("battle start")
    assert "Active sensors on" in await game.do(game.red, "fleet show")
    forbidden = {
        "move": {"order": "+1"},
        "emissions": {"active": False},
        "scan": {"mode": "active"},
        "orders write": {"toward": "3", "velocity": 1},
        "orders clear": {},
    } | ({"pool allocate": {"points": 1}} if rules == "pool" else {})
    for command, options in forbidden.items():
        assert "bound" in await game.refuse(game.red, command, ship="Runner", **options)
    await grant(game, "Far", "bogey")
    assert "Written orders have ended" in last_post(game, "Red")
    await game.do(game.red, "move", ship="Runner", order="+1")
    assert "bound" in await game.refuse(game.blue, "move", ship="Far", order="+1")


async def test_a_ship_under_orders_sweeps_with_its_whole_pool(game):
    entry = {"side": "Red", "ship": "Runner", "toward": "12", "velocity": 8}
    await game.start([RUNNER, unarmed("Blue", "T", 0, 160)], rules="pool", orders=[entry])
    await game.ref("turn next", until="contact")
    assert {row["points"] for row in game.rolls()} == {"6"}
    assert game.rolls()[-1]["result"] != "nothing"


async def test_blairs_example(game):
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Approach", example="silent-approach")
    await game.ref("side join", side="Red", player=game.red)
    await game.ref("battle set", false_contacts="off")
    await game.ref("battle start")
    orders = await game.do(game.red, "orders show")
    assert "toward Planet at velocity 12, passive sensors, until a contact or within 20 MU" in orders
    await game.ref("turn next", until="contact")
    # The dice are fresh. Pilgrim is 18 MU from the planet on turn 12, so it stops then or at the first bogey.
    rolls, stopped = every_roll(game), await turn(game)
    assert stopped == min([12, *(int(row["turn"]) for row in rolls if int(row["total"]) >= 6)])
    assert {row["mode"] for row in rolls} == {"passive"}
    assert await place(game, "Pilgrim") == f"({-150 + 12 * (stopped - 1)}, 0), course 3, velocity 12"
    assert "Written orders have ended" in last_post(game, "Red") + last_post(game, "Blue")


async def test_a_bound_ship_may_sweep_passively_but_not_go_active(game):
    entry = {"side": "Red", "ship": "Runner", "toward": "12", "velocity": 8}
    settings = {"written_orders": "required", "pace": "sealed"}
    await game.start([RUNNER, FAR | {"kind": "decoy"}], rules="pool", orders=[entry], settings=settings)
    assert "6 points on a sweep" in await game.do(game.red, "scan")
    assert "bound" in await game.refuse(game.red, "scan", mode="active")


PATROL = {"side": "Red", "ship": "Runner", "toward": "12", "velocity": 12}
BIG = unarmed("Blue", "Big", 0, 60, mass=HUGE)


@pytest.mark.parametrize("how", ["command", "button"])
async def test_resumed_orders_fly_on_past_that_contact_but_not_the_next(game, how):
    await game.start([RUNNER, BIG, unarmed("Blue", "Next", 0, 200, mass=HUGE)], orders=[PATROL])
    assert "`/orders resume`" in last_post(game, "Red")
    [label] = await game.labels(game.red)
    if how == "button":
        said = await game.press(game.red, game.posts("Red")[-1], "Resume orders")
    else:
        said = await game.do(game.red, "orders resume")
    assert f"{label} will not end them again" in said.text.replace("*", "")
    assert "that a contact ended" in await game.refuse(game.red, "orders resume")
    await game.ref("turn next", until="contact")
    assert await place(game) == "(0, 84), course 12, velocity 12"
    assert "Written orders have ended" in last_post(game, "Red")


async def test_a_move_filed_before_resuming_is_flown_first(game):
    await game.start([RUNNER, BIG], orders=[PATROL])
    await game.do(game.red, "move", ship="Runner", order="-2")
    assert "Next move: `-2`" in await game.do(game.red, "orders resume")
    for lands in ("(0, 6), course 12, velocity 6", "(0, 18), course 12, velocity 12"):
        await game.ref("turn next")
        assert await place(game) == lands


async def test_resumed_orders_bind_the_ship_again_where_orders_are_required(game):
    await game.start([RUNNER, BIG | {"kind": "decoy"}], orders=[PATROL], settings={"written_orders": "required"})
    await game.do(game.red, "orders resume")
    assert "bound" in await game.refuse(game.red, "move", ship="Runner", order="+1")


async def test_a_contact_made_during_a_turn_offers_to_resume_for_that_turn_only(game):
    await game.start([RUNNER, FAR], orders=[PATROL])
    await grant(game, "Far", "bogey")
    offer = game.posts("Red")[-1]
    assert "are resumed" in await game.press(game.red, offer, "Resume orders")
    await game.ref("turn next")
    assert "from turn 1" in await game.press(game.red, offer, "Resume orders")


async def test_orders_that_met_their_trigger_cannot_be_resumed(game):
    await game.start([RUNNER, FAR], orders=[PATROL | {"until_turn": 2}])
    await game.ref("turn next")
    assert "resume" not in last_post(game, "Red")
    assert "that a contact ended" in await game.refuse(game.red, "orders resume")


async def test_a_long_run_takes_little_more_memory_than_one_opening(game, monkeypatch):
    monkeypatch.setattr(
        "bot.basics.limits.ATTACHMENT_BYTES", 50_000
    )  # so that a turn's rolls fill a file, as 400 ships' do
    fleets = [ship(side, f"S{n}", n, y, stealth=10) for side, y in (("Red", 0), ("Blue", 50)) for n in range(20)]
    await game.start(fleets, orders=[{"side": "Red", "ship": "S0", "toward": "12", "velocity": 0, "until_turn": 14}])

    async def peak(**options):
        tracemalloc.start()
        try:
            with scenes_for_images():
                await game.ref("turn next", **options)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    one, twelve = await peak(), await peak(until="contact")
    assert await turn(game) == 14
    assert twelve < 3 * one
