import tomllib

import pytest

from tests.games.helpers import HUGE, grant, in_channel, label_of, last_post, modifier, one, unarmed
from tests.support.game import ship

EYE = ship("Red", "Eye")


async def test_explain_gives_the_working_of_the_roll_that_was_made(game):
    await game.start([EYE, ship("Blue", "T", 0, 30, stealth=1), ship("Blue", "Far", 0, 121)])
    row, said = one(game.rolls(side="Red")), await game.ref("referee explain", ship="Eye", target="T")
    for term in ("range +1", "size +1", "stealth -1", "running quiet -2", f"Die {row['die']}, modifier -1"):
        assert term in said
    assert "beyond 120" in await game.ref("referee explain", ship="Eye", target="Far")
    assert "enemy" in await game.refuse(game.referee, "referee explain", ship="T", target="Far")


async def test_a_shared_name_is_told_apart_by_its_side(game):
    await game.start([EYE, ship("Blue", "Eye", 0, 30)])
    assert "Red/Eye" in await game.refuse(game.referee, "ship destroy", ship="Eye")
    assert "Red/Eye on Blue/Eye" in await game.ref("referee explain", ship="red/eye", target="Eye")


async def test_hide_takes_results_away_for_as_many_turns_as_asked(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 20, mass=HUGE)])
    label = await label_of(game, "T")
    await game.ref("referee hide", side="Red", target=label, turns=2)
    assert "Lost" in last_post(game, "Red")
    for _ in range(2):
        assert "stale" in await game.do(game.red, "scan", mode="active")
        assert "is stale" in await game.refuse(game.red, "fire", ship="Eye", target=label, weapon="missile")
        await game.ref("turn next")
    await game.do(game.red, "fire", ship="Eye", target=label, weapon="beam")


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_a_planted_contact_reads_like_a_real_one(game, rules):
    await game.start([EYE, unarmed("Blue", "T", 0, 110, stealth=5)], rules=rules)
    await game.ref("referee plant", side="Red", x=0, y=110)
    planted, false = last_post(game, "Red"), one(await game.labels(game.red))
    real = await grant(game, "T", "bogey")
    assert planted.replace(false, real) == last_post(game, "Red")
    assert f"**{false}** is a false contact" in await game.ref("referee view")
    assert (await game.do(game.red, "scan", target=false)).labels == [false]


async def test_in_sealed_pace_an_override_waits_for_the_opening(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 200, velocity=5)], settings={"pace": "sealed"})
    await game.ref("referee grant", side="Red", target="T", result="True Mass")
    await game.ref("referee plant", side="Red", x=7, y=7, velocity=5)
    assert await game.labels(game.red) == []
    await game.ref("turn next")
    assert "firing solution at (0, 205)" in last_post(game, "Red")
    assert "bogey at (7, 7)" in last_post(game, "Red")
    assert "`solution`" in await game.refuse(game.referee, "referee grant", side="Red", target="T", result="hard_lock")


async def test_an_adjustment_shows_in_the_working_keeps_to_its_scope_and_ends(game):
    await game.start([ship("Red", "Eye", mass=0), ship("Blue", "T", 0, 40, mass=0)])
    await game.ref("referee adjust", modifier=3, reason="solar flare", side="Red", turns=1)
    await game.ref("referee adjust", modifier=-1, reason="dust", target="Eye")
    await game.ref("turn next")
    assert "solar flare" in one(game.rolls(side="Red"))["working"]
    assert (modifier(game, side="Red"), modifier(game, side="Blue")) == (3 - 2, -1 - 2)
    await game.ref("referee adjust", modifier=0, reason="Dust")
    await game.ref("turn next")
    assert (modifier(game, side="Red"), modifier(game, side="Blue")) == (-2, -2)


async def test_under_the_pool_rules_a_helpful_adjustment_lowers_the_cost(game):
    await game.start([EYE, ship("Blue", "T", 0, 40)], rules="pool")
    await game.ref("referee adjust", modifier=3, reason="beacon")
    await game.do(game.red, "scan")
    assert one(game.rolls())["cost"] == "1"


async def test_announcements_go_where_they_are_sent_and_every_override_is_logged(game):
    await game.start([EYE, ship("Blue", "T", 0, 200)])
    await game.ref("referee announce", text="Ion storm")
    await game.ref("referee announce", text="A signal", side="blue")
    assert ["Ion storm" in last_post(game), "A signal" in last_post(game, "Blue")] == [True, True]
    assert "A signal" not in last_post(game, "Red")
    await game.ref("referee grant", side="Red", target="T", result="bogey")
    await game.ref("referee hide", side="Red", target="T")
    await game.ref("referee plant", side="Red", x=1, y=2)
    await game.ref("referee adjust", modifier=1, reason="luck")
    assert "from 1 to 5000" in await game.refuse(game.referee, "referee log", entries=0)
    lines = (await game.ref("referee log", entries=5)).text.splitlines()[1:]
    assert [line.split("/referee ")[1].split()[0] for line in lines] == ["adjust", "plant", "hide", "grant", "announce"]
    assert all("**referee**" in line for line in lines)


@pytest.mark.parametrize(
    ("rules", "faint", "unseen"),
    [
        ("signature", {"stealth": 3, "mass": 0}, {"stealth": 4, "mass": 0}),
        ("pool", {"stealth": 1, "tech_level": 17}, {"stealth": 1, "tech_level": 18}),
    ],
)
async def test_the_start_warns_of_a_ship_that_no_enemy_could_detect(game, rules, faint, unseen):
    said = await game.start([EYE, ship("Blue", "Faint", **faint), ship("Blue", "Unseen", **unseen)], rules=rules)
    assert "could ever detect Blue/Unseen," in said


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_an_exported_battle_loads_again_as_it_stood(game, rules):
    link = {"side": "Red", "flagship": "Eye", "alternate": "Mate", "members": ["Eye", "Mate"]}
    await game.start(
        [EYE | {"velocity": 7}, ship("Red", "Mate"), ship("Blue", "T", 300, systems=["beam"]), ship("Blue", "Wreck")],
        rules=rules,
        settings={"movement": "vector"},
        zones=[{"name": "Belt", "x": 300, "y": 90, "radius": 4, "penalty": 2}],
        datalinks=[link] * (rules == "pool"),
    )
    await game.do(game.red, "move", ship="Eye", order="TP1,MD3")
    await game.do(game.red, "launch", ship="Eye", kind="decoy", course=1.5, velocity=3)
    await game.ref("ship damage", ship="T", rows_lost=2, thrust=2, disabled="beam")
    await game.ref("ship destroy", ship="Wreck")
    await game.do(game.blue, "orders write", ship="T", toward="Belt", velocity=3, until_turn=9)
    await game.ref("turn next")
    exported = (await game.ref("battle export")).files["scenario.toml"]
    before = tomllib.loads(exported.decode())
    assert "seed" not in before
    assert [entry["name"] for entry in before["ships"]] == ["T", "Eye", "Mate", "Decoy 1"]
    assert (before["orders"][0]["toward"], before["orders"][0]["until_turn"]) == ("Belt", 8)
    assert [found["alternate"] for found in before.get("datalinks", [])] == ["Mate"] * (rules == "pool")

    other = await in_channel(game, "annex")
    await other.ref("campaign create", name="Copy")
    await other.ref("battle create", name="Test", scenario=("scenario.toml", exported))
    assert tomllib.loads((await other.ref("battle export")).files["scenario.toml"].decode()) == before
    await other.ref("battle start")
    await other.ref("launch", where=other.channel("Red", "copy"), ship="Eye", kind="decoy", course=1, velocity=3)
    again = tomllib.loads((await other.ref("battle export")).files["scenario.toml"].decode())
    assert len({entry["id"] for entry in again["ships"]}) == 5


async def test_settings_and_zones_change_in_play_and_everyone_is_told(game):
    await game.start([EYE, ship("Blue", "T", 0, 40, mass=0, velocity=1)])
    await game.ref("battle zone", name="Belt", x=0, y=20, radius=5, penalty=3)
    assert "Belt" in last_post(game)
    await game.do(game.blue, "move", ship="T", order="+2")
    await game.confirm("battle set", movement="vector")
    assert "`movement` is now `vector`" in last_post(game)
    await game.ref("turn next")
    assert modifier(game, side="Red") == -3 - 2
    await game.ref("battle zone", name="belt", remove=True)
    assert "no zones" in await game.do(game.red, "rules", topic="zones")


async def test_the_referee_is_told_of_an_entry_that_does_less_than_it_seems_to(game):
    await game.start([EYE, ship("Blue", "T")])
    assert "`blips` has no effect" in await game.ref("battle set", blips=True)
    assert "/ship destroy" not in await game.ref("ship damage", ship="T", rows_lost=3)
    assert "/ship destroy" in await game.ref("ship damage", ship="T", rows_lost=4)
    assert "hull has 4 rows" in await game.refuse(game.referee, "ship damage", ship="T", rows_lost=5)


async def test_the_preview_and_the_digest_say_what_each_side_really_gets(game):
    await game.start([EYE, unarmed("Blue", "Loud", 0, 20, mass=HUGE), unarmed("Blue", "Far", 0, 300)])
    await game.ref("referee hide", side="Red", target="Loud", turns=2)
    assert "**Red** detects none of 2" in await game.ref("turn preview")
    await game.ref("referee grant", side="Red", target="Far", result="solution", when="next_turn")
    preview = await game.ref("turn preview")
    await game.ref("turn next")
    for text in (preview.text, game.dms()[-1].text):
        assert "**Red** detects 1 of 2" in text
        assert "hidden by you" in one(line for line in text.splitlines() if "Blue/Loud" in line)
        assert "granted" in one(line for line in text.splitlines() if "Blue/Far" in line)


async def test_queued_overrides_are_listed_through_an_undo_and_can_be_withdrawn(game):
    ships = [EYE, unarmed("Blue", "Loud", 0, 20, mass=HUGE), unarmed("Blue", "Far", 0, 300)]
    await game.start(ships, settings={"pace": "sealed"})
    listed = ["**Blue/Loud** is hidden from **Red** for turns 2 to 4", "**Blue/Far** as turn 2 opens", "at (7, 7)"]
    assert listed[0] in await game.ref("referee hide", side="Red", target="Loud", turns=3)
    assert listed[1] in await game.ref("referee grant", side="Red", target="Far", result="solution")
    assert listed[2] in await game.ref("referee plant", side="Red", x=7, y=7)
    await game.ref("turn next")
    await game.ref("turn undo")
    for words in listed:
        assert words in await game.ref("referee view")
        assert words in (await game.ref("referee withdraw", number=1)).text.splitlines()[0]
    assert "no override 1" in await game.refuse(game.referee, "referee withdraw", number=1)
    await game.ref("turn next")
    assert await game.labels(game.red) == [await label_of(game, "Loud")]
    assert "stale" not in last_post(game, "Red")


async def test_a_running_hide_lasts_until_a_queued_override_is_due_or_it_is_withdrawn(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 20, mass=HUGE)])
    seen = (await game.do(game.red, "contacts")).text
    await game.ref("referee hide", side="Red", target="T", turns=5)
    await game.ref("referee grant", side="Red", target="T", result="solution", when="next_turn")
    await game.ref("referee hide", side="Red", target="T", when="next_turn")
    assert "stale" in await game.do(game.red, "scan")
    await game.ref("referee withdraw", number=1)
    assert (await game.do(game.red, "contacts")).text == seen


async def test_a_second_hide_does_not_cut_a_longer_one_short(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 20, mass=HUGE)])
    await game.ref("referee hide", side="Red", target="T", turns=5)
    await game.ref("referee hide", side="Red", target="T", when="next_turn")
    for _ in range(2):
        await game.ref("turn next")
    assert "stale" in await game.do(game.red, "contacts")
