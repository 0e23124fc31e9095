"""An order belongs to one turn, and a turn closes when it should."""

import pytest

from bot.demo.server import simulate
from tests.games.helpers import HUGE, grant, label_of, last_post, one, turn
from tests.support.game import Game, ship
from tests.support.gateway import gap

HOUR, DAY = 3600, 86_400
SHIPS = [ship("Red", "Gun", velocity=2), ship("Red", "Mate", 9), ship("Blue", "T", 0, 30, mass=HUGE)]


async def all_ready(game):
    for player in (game.red, game.blue):
        await game.do(player, "ready")


async def deadline_passes(game):
    await game.ref("turn deadline", when="1h")
    await game.env.advance_time(HOUR + 60)


async def blue_fires(game, rules="signature", pace="sealed"):
    """Returns Red's own shot, which it has not declared."""
    await game.start(SHIPS, rules=rules, settings={"pace": pace})
    lock = "solution" if rules == "signature" else "hard_lock"
    reds, blues = await grant(game, "T", lock, when="now"), await grant(game, "Gun", lock, "Blue", when="now")
    await game.do(game.blue, "fire", ship="T", target=blues, weapon="beam")
    return {"ship": "Gun", "target": reds, "weapon": "beam"}


@pytest.mark.parametrize(("rules", "close"), [("signature", all_ready), ("pool", deadline_passes)])
async def test_a_closed_turn_takes_no_orders(game, rules, close):
    shot = await blue_fires(game, rules)
    report = next(post for post in game.posts("Red") if post.buttons)
    await close(game)
    await game.ref("ship damage", ship="Gun", rows_lost=1)
    orders = {
        "fire": shot,
        "move": {"ship": "Gun", "order": "+1"},
        "launch": {"ship": "Gun", "kind": "decoy", "course": 1, "velocity": 1},
        "emissions": {"ship": "Gun", "active": True},
        "orders write": {"ship": "Gun", "toward": "3", "velocity": 2},
        "scan": {"mode": "active"},
        "ready": {"ready": False},
    }
    if rules == "pool":
        orders |= {"pool allocate": {"ship": "Gun", "points": 1}, "datalink form": {"flagship": "Gun"}}
    for command, options in orders.items():
        assert "has closed" in await game.refuse(game.red, command, **options), command
    for button in ("Ready", "Active scan")[: 2 if rules == "signature" else 1]:
        assert "has closed" in await game.press(game.red, report, button)
    assert "has closed" in await game.do(game.red, "turn status")
    assert shot["target"] in await game.labels(game.red)
    await game.ref("turn next")
    await game.do(game.red, "move", ship="Gun", order="+1")


@pytest.mark.parametrize("close", [all_ready, deadline_passes])
async def test_a_reopened_turn_takes_orders_and_reported_fire_stands(game, close):
    shot = await blue_fires(game)
    assert "has not closed" in await game.refuse(game.referee, "turn reopen")
    await close(game)
    assert "referee" in await game.refuse(game.red, "turn reopen")
    await game.ref("turn reopen")
    assert all("reopened turn 1" in last_post(game, side) for side in (None, "Red", "Blue"))
    assert "Waiting for: Red and Blue" in await game.ref("turn status")
    old = {"ship": "T", "target": await label_of(game, "Gun", "Blue"), "weapon": "beam"}
    assert "reached the referee" in await game.refuse(game.blue, "fire", **old, withdraw=True)
    await game.do(game.red, "fire", **shot)
    await game.do(game.red, "fire", **shot, withdraw=True)
    await game.do(game.red, "fire", **shot)
    await all_ready(game)
    assert "Red/Gun** fires" in game.dms()[-1].text
    assert "has closed" in await game.refuse(game.red, "move", ship="Gun", order="+1")


async def test_a_new_deadline_on_a_closed_turn_asks_no_one_for_orders(game):
    await blue_fires(game)
    await deadline_passes(game)
    assert "/turn reopen" in await game.ref("turn deadline", when="4h")
    assert "takes no more orders" in last_post(game, None)
    posts = len(game.posts("Red"))
    await game.env.advance_time(3.5 * HOUR)
    assert game.posts("Red")[posts:] == []
    assert "is paused" in await game.ref("turn reopen")  # half an hour is too little


async def with_a_team_mate(game):
    await game.start(SHIPS, settings={"advance": "ready"})
    mate = game.server.add_member("mate")
    await game.ref("side join", side="Red", player=mate)
    await game.do(game.blue, "ready")
    return mate


async def test_team_mates_who_are_ready_together_are_ready_for_one_turn(game):
    mate = await with_a_team_mate(game)
    async with gap(game):
        answers = [await player.slash(game.public, "ready") for player in (game.red, mate)]
    assert "nothing was changed" in one([said for said in map(game.said, answers) if said.refused])
    assert "turn 2.\nWaiting for: Red and Blue" in await game.ref("turn status")


async def test_ready_just_after_an_opening_is_not_taken_for_the_new_turn(game):
    mate = await with_a_team_mate(game)
    await game.do(game.red, "ready")
    await game.env.advance_time(2)
    assert "meant for turn 1" in await game.refuse(mate, "ready")
    assert "turn 2.\nWaiting for: Red and Blue" in await game.ref("turn status")
    assert "on turn 2" in await game.do(mate, "ready")


async def test_a_move_typed_as_the_turn_opens_does_not_land_on_the_next(game):
    mate = await with_a_team_mate(game)
    async with gap(game):
        await game.red.slash(game.public, "ready")
        move = await mate.slash(game.public, "move", ship="Gun", order="+2")
    assert "Turn 2 opened just as" in game.said(move)
    assert "`+2`" not in await game.do(mate, "fleet show")


async def test_toggling_ready_tells_the_referee_once(game):
    await game.start(SHIPS)
    await game.do(game.blue, "ready")
    dms = len(game.dms())
    for ready in (True, False) * 4:
        await game.do(game.red, "ready", ready=ready)
    assert "Every side is ready" in one(game.dms()[dms:]).text


@pytest.mark.parametrize("red_is_ready_first", [False, True])
@pytest.mark.parametrize(("command", "options"), [("ship destroy", {}), ("ship remove", {"to_reserve": True})])
async def test_no_turn_waits_for_a_side_with_no_ships(game, command, options, red_is_ready_first):
    await game.start(SHIPS, settings={"advance": "ready"})
    if red_is_ready_first:
        await game.do(game.red, "ready")
    await game.ref(command, ship="T", **options)
    if not red_is_ready_first:
        await game.do(game.red, "ready")
    assert "turn 2.\nWaiting for: Red." in await game.ref("turn status")
    loss, opening = game.posts("Blue")[-2:]
    assert "turn 1" in loss.text and "turn 2" in opening.text


async def test_a_mistaken_destroy_that_opened_the_turn_can_be_taken_back(game):
    await game.start(SHIPS, settings={"advance": "ready"})
    await game.do(game.blue, "move", ship="T", order="+2")
    before = (await game.do(game.blue, "fleet show")).text
    await game.do(game.red, "ready")
    assert "`/turn undo` and then `/ship repair`" in await game.ref("ship destroy", ship="T")
    await game.ref("turn undo")
    await game.ref("ship repair", ship="T")
    assert (await game.do(game.blue, "fleet show")).text == before


async def test_a_side_is_awaited_again_once_it_has_a_ship(game):
    await game.start(SHIPS, settings={"advance": "ready"})
    await game.ref("ship destroy", ship="T")
    assert "No ships left: Blue" in await game.ref("turn status")
    await game.ref("ship repair", ship="T")
    assert "Waiting for Blue" in await game.do(game.red, "ready")


async def test_sides_that_were_ready_before_advance_was_changed_open_the_turn(game):
    await game.start(SHIPS)
    await all_ready(game)
    await game.ref("battle set", advance="ready")
    assert await turn(game) == 2


@pytest.mark.parametrize(
    ("who", "command", "options"), [("referee", "turn next", {}), ("red", "move", {"ship": "Gun", "order": "+2"})]
)
async def test_a_command_that_discord_has_given_up_on_does_not_run(game, who, command, options):
    await game.start(SHIPS)
    before = (await game.do(game.red, "fleet show")).text
    async with gap(game, seconds=5):
        answer = await getattr(game, who).slash(game.public, command, **options)
    assert not answer.acknowledged
    assert (await turn(game), (await game.do(game.red, "fleet show")).text) == (1, before)


async def test_a_command_that_is_late_but_can_be_answered_runs(game):
    await game.start(SHIPS)
    async with gap(game, seconds=2):
        answer = await game.red.slash(game.public, "move", ship="Gun", order="+2")
    assert not game.said(answer).refused
    assert "`+2`" in await game.do(game.red, "fleet show")


async def test_play_goes_on_after_an_opening_under_a_clock_that_was_a_month_fast(tmp_path):
    async with simulate(tmp_path / "bogey.db") as server:
        game = Game(server)
        await game.start(SHIPS, settings={"advance": "ready"})
        await game.env.advance_time(30 * DAY)
        await all_ready(game)
        fast = server.now
    async with simulate(tmp_path / "bogey.db") as server:
        game = Game(server)
        assert server.now < fast - 29 * DAY
        await game.do(game.red, "move", ship="Gun", order="+2")
        await game.do(game.red, "ready")
        await game.ref("turn next")
        assert await turn(game) == 3
