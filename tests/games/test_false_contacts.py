"""False contacts say nothing of the enemy, and pass for real until a good look."""

import math
import re

import pytest
import tomli_w

from tests.games.helpers import every_roll, last_post, one, turn, unarmed
from tests.support.game import ship

PICKETS = [ship("Red", f"Picket {n}", 4 * n) for n in range(3)]
SHADE = unarmed("Blue", "Shade", 0, -60, stealth=10)  # misread on every roll, and never found
NEW = re.compile(r"New · \*\*\w+\*\*: bogey.* at \((.+), (.+)\)")
SEED = 24  # empty space gives Red a false contact on turns 3 and 4


async def start_with_defaults(game, ships, **tables):
    document = {"rules": "signature", "seed": SEED, "ships": ships, **tables}
    await game.ref("campaign create", name="Rim War")
    await game.ref("battle create", name="Test", scenario=("scenario.toml", tomli_w.dumps(document).encode()))
    await game.ref("side join", side="Red", player=game.red)
    await game.ref("battle start")


async def pictures(game, enemy_at, *, writing_orders=False):
    """Red's contacts on each turn of a campaign, which is then deleted."""
    await start_with_defaults(game, [*PICKETS, *(ship("Blue", f"Raider {n}", 4 * n, enemy_at) for n in range(3))])
    seen = []
    for _ in range(4):
        for picket in PICKETS if writing_orders else ():
            await game.do(game.red, "orders write", ship=picket["name"], toward="12", velocity=0)
        await game.ref("turn next")
        seen.append((await game.do(game.red, "contacts")).text)
    await game.confirm("campaign delete")
    return seen


async def test_by_default_an_unseen_enemy_in_range_changes_no_false_contact(game):
    near, far = await pictures(game, 110), await pictures(game, 300)
    assert near == far
    assert any("bogey" in picture for picture in far)


async def test_written_orders_change_no_false_contact(game):
    steered, written = await pictures(game, 300), await pictures(game, 300, writing_orders=True)
    assert steered == written
    assert any("bogey" in picture for picture in written)


@pytest.mark.parametrize(("zones", "bearing"), [([], 0), ([("Blue", 110, 0)], 90)], ids=["ahead", "toward a zone"])
async def test_false_contacts_come_from_where_an_enemy_would(game, zones, bearing):
    zones = [{"name": "Start", "side": side, "x": x, "y": y, "radius": 15} for side, x, y in zones]
    await game.start([*PICKETS, SHADE], settings={"false_contacts": "every"}, zones=zones)
    places = [(float(x), float(y)) for x, y in NEW.findall(last_post(game, "Red"))]
    assert len(places) >= 3
    for x, y in places:
        assert abs(math.degrees(math.atan2(x, y)) - bearing) < 45
        assert 18 <= math.hypot(x, y) <= 125


async def test_false_contacts_are_counted_and_lost_like_real_ones(game):
    await game.start([*PICKETS, SHADE], settings={"false_contacts": "every"})
    for _ in range(3):
        await game.ref("turn next")
    reports = "".join(post.text for post in game.posts("Red"))
    assert "bogey of" in reports and "Lost" in reports


async def test_a_good_look_unmasks_a_false_contact(game):
    await game.start([ship("Red", "Eye", sensors="superior"), unarmed("Blue", "Far", 5000)])
    await game.ref("referee plant", side="Red", x=0, y=11)
    label = one(await game.labels(game.red))
    assert f"**{label}** was a false contact" in await game.do(game.red, "scan", mode="active")
    assert not await game.labels(game.red)
    assert "was a false contact" in await game.refuse(game.red, "fire", ship="Eye", target=label, weapon="missile")


async def test_a_run_may_stop_for_a_false_alarm_and_no_one_is_told_why(game):
    orders = [{"side": side, "ship": "Patrol", "toward": "12", "velocity": 6} for side in ("Red", "Blue")]
    await start_with_defaults(game, [ship("Red", "Patrol"), ship("Blue", "Patrol", 900)], orders=orders)
    await game.ref("turn next", until="contact")
    assert await turn(game) == 3
    assert {row["target_side"] for row in every_roll(game)} == {""}
    stopped, standing = last_post(game, "Red"), last_post(game, "Blue")
    assert "Written orders have ended" in stopped and "false" not in stopped
    assert "No contacts" in standing and "ended" not in standing
    assert "contact" not in last_post(game) and "orders" not in last_post(game)


@pytest.mark.parametrize(("setting", "hinted"), [("capped", True), ("every", True), ("noise", False)])
async def test_the_start_says_when_false_contacts_hint_at_an_enemy(game, setting, hinted):
    await game.start([*PICKETS, SHADE], settings={"false_contacts": setting})
    assert ("hint that an enemy is near" in last_post(game)) == hinted


@pytest.mark.parametrize("seed", [SEED, None])
async def test_only_a_secret_seed_has_its_hash_posted(game, seed):
    await game.start([*PICKETS, SHADE], seed=seed)
    said = [last_post(game), *[(await game.do(game.red, command)).text for command in ("turn status", "rules")]]
    assert bool(re.search("[0-9a-f]{64}", "".join(said))) == (seed is None)
    assert ("anyone could work out" in last_post(game)) == (seed is not None)


@pytest.mark.parametrize("when", ["now", "next_turn"])
async def test_a_contact_planted_on_a_net_may_be_fired_at_by_every_member(game, when):
    names = [picket["name"] for picket in PICKETS]
    net = {"side": "Red", "flagship": names[0], "members": names}
    await game.start([*PICKETS, unarmed("Blue", "Far", 5000)], rules="pool", datalinks=[net])
    await game.ref("referee plant", side="Red", x=30, y=0, when=when)
    if when == "next_turn":
        await game.ref("turn next")
    assert sorted(re.findall(r"(Picket [0-9]) \(band", last_post(game, "Red"))) == names
