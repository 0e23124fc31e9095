import math
import re

import pytest

from tests.games.helpers import HUGE, blind, grant, label_of, last_post, modifier, one, total, unarmed
from tests.support.game import ship

EYE = ship("Red", "Eye")


async def test_every_standing_modifier_reaches_the_roll_and_its_working(game):
    target = unarmed("Blue", "T", 0, 30, mass=120, rows_lost=2, stealth=1, screens=2, streamlining="full")
    await game.start(
        [
            ship("Red", "Eye", sensors="superior", crack_crew=True, active=True),
            target | {"ecm": "individual", "ecm_on": True},
        ],
        zones=[{"name": "Belt", "x": 0, "y": 15, "radius": 3, "penalty": 2}],
    )
    both = 1 + 2 + 2 - 1 - 2 + 2 + 1
    passive, active = game.rolls(mode="passive")[0], game.rolls(mode="active")[0]
    assert int(passive["modifier"]) == both + 2 + 2
    assert int(active["modifier"]) == both - 4 - 2 + 2
    for row in (passive, active):
        assert sum(map(int, re.findall(r"[+-][0-9]+", row["working"]))) == int(row["modifier"])
        assert int(row["total"]) == int(row["die"]) + int(row["modifier"])
    assert ",".join(passive) == "turn,side,observer,target_side,target,mode,range,die,modifier,total,result,working"


@pytest.mark.parametrize(("form", "expected", "shown"), [("modifier", 4 - 2 - 2, 210), ("mass", 1 - 2, 52)])
async def test_stealth_takes_one_form_or_the_other(game, form, expected, shown):
    await game.start([EYE, unarmed("Blue", "T", 0, 48, mass=210, stealth=2)], settings={"stealth_form": form})
    assert modifier(game) == expected
    await grant(game, "T", "apparent_mass")
    assert f"apparent mass {shown}" in await game.do(game.red, "contacts")


async def test_each_active_total_tells_its_row_and_no_more(game):
    weasel = {"kind": "decoy", "apparent_mass": 140, "thrust": 7, "screens": 2, "systems": ["grapple"], "rows_lost": 1}
    await game.start([EYE, unarmed("Blue", "Stoat", 0, 120, mass=33, course=4, **weasel, **{"class": "Lure"})])
    rows = {
        6: ["firing solution", "course 4, velocity 0", "At extreme range: Eye (band 10)"],
        7: ["apparent mass 140"],
        8: ["thrust 7"],
        9: ["mass 33", "decoy"],
        10: ["standard drive", "screens 2"],
        11: ["grapple", "Blue", "Lure"],
        13: ["Stoat", "1 of 4 hull rows lost"],
    }
    for wanted in range(5, 14):
        await total(game, "Stoat", wanted, "active")
        said = await game.do(game.red, "scan", mode="active")
        for least, facts in rows.items():
            assert [fact in said for fact in facts] == [wanted >= least] * len(facts), (wanted, said)


async def test_each_passive_total_tells_its_row_and_the_best_of_the_turn_counts(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 120)])
    rows = {5: "No contacts", 6: "bogey at (0, 120)", 7: "bogey at", 8: "bogey of 1", 11: "bogey of 1"}
    for wanted, words in (rows | {12: "firing solution", 3: "firing solution"}).items():
        await total(game, "T", wanted)
        assert words in await game.do(game.red, "scan")


async def test_thrust_and_emissions_count_from_the_next_opening(game):
    await game.start([EYE, ship("Blue", "T", 0, 40, mass=0, ecm="area", screens=1, screens_on=False)])
    heard = []
    for command, options in [
        ("move", {"order": "S1"}),
        ("move", {"order": "hold"}),
        ("emissions", {"ecm": True}),
        ("emissions", {"ecm": False, "screens": True}),
        ("emissions", {"screens": False, "active": True}),
        ("emissions", {}),
        ("emissions", {"active": False}),
    ]:
        await game.do(game.blue, command, ship="T", **options)
        await game.ref("turn next")
        heard.append((modifier(game, side="Red"), len(game.rolls(mode="active"))))
    assert heard == [(0, 0), (-2, 0), (4 - 2, 0), (1, 0), (3, 1), (3, 1), (-2, 0)]
    assert "no working cloak" in await game.refuse(game.blue, "emissions", ship="T", cloak=True)


async def test_a_fix_helps_only_the_ship_that_had_it_and_only_next_turn(game):
    await game.start([EYE | {"active": True}, ship("Red", "Mate", active=True), unarmed("Blue", "T", 0, 120)])
    await grant(game, "T", "solution", ship="Eye")
    await blind(game)
    await game.ref("turn next")
    assert modifier(game, observer="Eye", mode="active") == modifier(game, observer="Mate", mode="active") + 3
    await game.ref("turn next")
    assert modifier(game, observer="Eye", mode="active") == modifier(game, observer="Mate", mode="active")


async def test_one_ships_passive_contact_helps_the_whole_side_go_active(game):
    await game.start([ship("Red", "Eye", 0, 120), ship("Red", "Far", 0, -100), unarmed("Blue", "T", mass=0)])
    await total(game, "T", 6)
    await game.do(game.red, "scan", ship="Eye")
    await game.do(game.red, "scan", ship="Far", mode="active")
    assert modifier(game, observer="Far") == -5 + 2


async def test_who_rolls_and_who_is_rolled_for(game):
    others = [ship("Blue", "Salvo", 5, kind="missile"), ship("Blue", "Wreck", 9), ship("Blue", "Deaf", 20)]
    await game.start([EYE, *others, ship("Blue", "Far", 121), ship("Green", "Third", 0, -9, sensors="none")])
    await game.ref("ship destroy", ship="Wreck")
    await game.ref("ship damage", ship="Deaf", rows_lost=0, disabled="Sensors")
    await game.ref("turn next")
    assert [(row["observer"], row["target"]) for row in game.rolls()] == [
        ("Eye", "Salvo"),
        ("Eye", "Deaf"),
        ("Eye", "Third"),
    ]
    assert "no working sensors" in await game.refuse(game.blue, "scan", ship="Deaf")


async def test_one_bogey_stands_for_its_neighbours_of_the_same_side(game):
    blue = [unarmed("Blue", name, x, 200) for name, x in (("A", 0), ("B", 6), ("C", 7), ("D", -3))]
    await game.start([EYE, *blue, unarmed("Green", "E", 1, 200)])
    first = await grant(game, "A", "bogey")
    assert "bogey at (0, 200)" in await game.do(game.red, "contacts")
    await game.ref("referee grant", side="Red", target="B", result="count")
    said = await game.do(game.red, "contacts")
    assert said.labels == [first]
    assert "bogey of 3 objects at (0, 200)" in said

    assert await grant(game, "A", "solution") == first
    said = await game.do(game.red, "contacts")
    assert len(said.labels) == 2
    assert "bogey of 2 objects at (6, 200)" in said


@pytest.mark.parametrize(("turns", "same"), [(2, True), (3, False)])
async def test_a_stale_contact_keeps_its_label_for_two_turns(game, turns, same):
    await game.start([EYE, unarmed("Blue", "T", 0, 200, velocity=10, thrust=5)])
    first = await grant(game, "T", "thrust")
    await game.ref("turn next")
    assert "last seen on turn 1 at (0, 200)" in last_post(game, "Red")
    for _ in range(turns - 1):
        await game.ref("turn next")
    assert await game.labels(game.red) == [first] * same
    assert (await grant(game, "T", "bogey") == first) == same
    assert ("thrust 5" in await game.do(game.red, "contacts")) == same


async def test_only_a_side_with_a_solution_sees_a_ship_die(game):
    await game.start([EYE, unarmed("Blue", "Seen", 0, 200), unarmed("Blue", "Heard", 50, 200)])
    seen, heard = await grant(game, "Seen", "solution"), await grant(game, "Heard", "count")
    posts = len(game.posts("Red"))
    await game.ref("ship destroy", ship="Heard")
    assert len(game.posts("Red")) == posts
    await game.ref("ship destroy", ship="Seen")
    assert f"**{seen}**: destroyed" in last_post(game, "Red")
    assert "is destroyed" in await game.refuse(game.red, "fire", ship="Eye", target=seen, weapon="beam")
    await game.ref("turn next")
    said = await game.do(game.red, "contacts")
    assert said.labels == [heard]
    assert "stale" in said


async def test_repair_takes_back_a_loss_entered_by_mistake(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 20, mass=HUGE)])
    label = await label_of(game, "T")
    await game.ref("ship destroy", ship="T")
    await game.ref("ship repair", ship="T")
    assert "firing solution" in last_post(game, "Red")
    await game.do(game.red, "fire", ship="Eye", target=label, weapon="beam")
    await game.ref("turn next")
    assert await game.labels(game.red) == [label]


async def test_the_first_scan_is_posted_and_a_repeat_only_if_something_changed(game):
    await game.start([EYE, unarmed("Blue", "T", 0, 120)])
    opening = game.rolls()

    async def sent():
        before = len(game.posts("Red")), len(game.dms())
        await game.do(game.red, "scan")
        return len(game.posts("Red")) - before[0], len(game.dms()) - before[1]

    assert await sent() == (1, 1)
    assert game.rolls() == opening
    await game.server.restart()
    assert await sent() == (0, 0)
    await total(game, "T", 5)
    assert await sent() == (0, 1)
    await total(game, "T", 6)
    assert await sent() == (1, 1)
    await game.ref("turn next")
    assert await sent() == (1, 1)


async def test_going_active_is_heard_at_once_with_the_same_dice_and_lasts_one_turn(game):
    await game.start([ship("Red", "Loud", 0, 48, mass=0), ship("Blue", "Eye"), ship("Green", "Far", 0, 160)])
    before, green = one(game.rolls(side="Blue", target="Loud")), len(game.posts("Green"))
    assert await game.labels(game.blue) == []
    await game.ref("referee adjust", modifier=3 - int(before["die"]), reason="to six", side="Blue")
    await game.do(game.red, "scan", mode="active")
    after = one(game.rolls(side="Blue"))
    assert (after["die"], after["total"]) == (before["die"], "6")
    assert "bogey at (0, 48)" in last_post(game, "Blue")
    assert len(game.posts("Green")) == green
    await game.ref("turn next")
    assert game.rolls(mode="active") == []


async def test_a_target_only_narrows_the_report(game):
    await game.start([EYE, unarmed("Blue", "A", 0, 20, mass=HUGE), unarmed("Blue", "B", 20, 0, mass=HUGE)])
    label = await label_of(game, "B")
    assert (await game.do(game.red, "scan", mode="active", target=label.lower())).labels == [label]
    assert len(game.rolls()) == 2
    assert "20 MU, bearing 3" in await game.do(game.red, "contacts", contact=label)


async def false_contacts(game, setting, enemy_at, turns=12):
    """The false contacts that Red holds on each turn, against two enemies that it misreads whenever in range."""
    enemies = [unarmed("Blue", name, enemy_at, stealth=10) for name in "AB"]
    await game.start([EYE, *enemies], settings={"false_contacts": setting})
    held = []
    for _ in range(turns):
        held.append({row["target"].partition("/")[0] for row in game.rolls(target_side="")})
        await game.ref("turn next")
    return held


def newcomers(held):
    return [len(now - before) for before, now in zip([set(), *held], held, strict=False)]


async def test_false_contacts_capped(game):
    held = await false_contacts(game, "capped", 50)
    assert newcomers(held)[:3] == [1, 1, 1]
    assert (max(newcomers(held)), max(map(len, held))) == (1, 3)


async def test_false_contacts_to_the_letter(game):
    assert newcomers(await false_contacts(game, "every", 50, turns=3)) == [2, 2, 2]
    gained = []
    for mode in ("passive", "active", "active"):
        before = set(await game.labels(game.red))
        await game.do(game.red, "scan", mode=mode)
        gained.append(len(set(await game.labels(game.red)) - before))
    assert gained == [0, 2, 0]


@pytest.mark.parametrize(("setting", "enemy_at"), [("noise", 50), ("capped", 500)])
async def test_empty_space_raises_a_few_false_contacts(game, setting, enemy_at):
    assert 1 <= sum(newcomers(await false_contacts(game, setting, enemy_at, turns=36))) <= 8


async def test_false_contacts_off(game):
    assert not any(await false_contacts(game, "off", 50, turns=6))


async def test_a_false_contact_starts_in_range_and_takes_commands_like_any_bogey(game):
    await game.start([EYE, unarmed("Blue", "T", 50, stealth=10)], settings={"false_contacts": "capped"})
    said = await game.do(game.red, "contacts")
    assert math.hypot(*map(float, re.search(r"bogey at \((.+), (.+)\)", said.text).groups())) <= 120
    assert "false" not in await game.do(game.red, "fire", ship="Eye", target=one(said.labels), weapon="missile")
    assert "a false contact" in game.dms()[-1].text
