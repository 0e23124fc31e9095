"""What a fight tells each side: twins for each row of the table, and a planted leak that fails them."""

import pytest

from tests.support import planted_leaks as leaks
from tests.support.game import ship
from tests.support.options import Offered
from tests.support.twin_earnings import FIRM
from tests.support.twin_fights import DARK, DEAF
from tests.support.twin_games import judge
from tests.support.twin_worlds import LabelOf, NameOf, Step, World

NEXT, IT = Step("referee", "turn next"), Offered(0)
GUNS = ["4x beam-3", "3x graser-2", "kgun-3", "2x salvo-rack", "heavy-missile", "plasma-bolt-3", "fighters", "2x pds"]
LANTERN = ship("Red", "Lantern", hull=200, weapons=GUNS)
DEPOT = ship("Blue", "Depot", x=500, hull=9)
WRAITH = ship("Blue", "Wraith", y=11, course=6, id="wraith", hull=300, **DARK)
TOUGH = WRAITH | {"name": "Orca", "hull": 400, "armour": [9, 9], "screens": 2, "weapons": ["shroud", "beam-1"]}
FRAIL = WRAITH | {"name": "Asp", "hull": 1}
DECOY = FRAIL | {"kind": "decoy"}
WRECKED = Step("referee", "ship destroy", {"ship": NameOf("wraith")}, "confirm", secret=True)
REMOVED = Step("referee", "ship remove", {"ship": NameOf("wraith")}, "confirm", secret=True)
SPIRITED_AWAY = Step("referee", "ship place", {"ship": NameOf("wraith"), "x": 900, "y": 0}, secret=True)


@pytest.fixture(params=["signature", "pool"])
def rules(request):
    return request.param


@pytest.fixture
def stage(quick_stage):
    return quick_stage


def red(command, **options):
    return Step("Red", command, options)


def grant(result, target="wraith", side="Red"):
    return Step("referee", "referee grant", {"side": side, "target": NameOf(target), "result": result})


def fight(rules, enemies, *steps):
    after = [red("contacts", contact=IT), red("map"), red("fleet show", ship="Lantern")]
    steps = [Step("referee", "battle start", how="confirm"), DEAF, *steps, *after]
    return World(rules, {"combat": "rolled"}, [LANTERN, *enemies, DEPOT], steps)


async def assert_twins(stage, one, *others, told):
    """Red must be `told` these words, so that the twins are not merely refused alike."""
    first = await stage.play(one)
    if told not in str(first.seen):
        raise RuntimeError(f"Red was never told {told!r}: {first.seen}")
    for other in others:
        verdict = judge(one, first, await stage.play(other))
        if not verdict.valid or verdict.errors:
            raise RuntimeError(f"These are not the twins that the test needs: {verdict}")
        assert verdict.difference is None, verdict.difference


async def test_the_firer_learns_only_its_dice(stage, rules):
    steps = [grant(FIRM[rules]), red("fire", target=IT, weapon="beam"), red("fire", target=IT, weapon="kinetic"), NEXT]
    await assert_twins(stage, fight(rules, [WRAITH], *steps), fight(rules, [TOUGH], *steps), told="up to")


async def test_the_target_learns_no_more_of_an_unseen_firer_than_its_bearing(stage, rules):
    def ambush(*firers):
        aim = {"target": LabelOf("Red/Lantern")}
        orders = [Step("Blue", "fire", aim | {"weapon": kind}) for kind in ("beam", "kinetic", "missile")]
        return fight(rules, firers, grant(FIRM[rules], "Lantern", "Blue"), *orders, NEXT)

    guns = ["beam-3", "kgun-2", "graser-1", "salvo-rack", "heavy-missile"]
    one, other = WRAITH | {"weapons": guns}, ship("Blue", "Shade", x=-9, id="shade", hull=9, weapons=guns, **DARK)
    twins = other | {"name": "Adder", "weapons": guns[::-1]}, TOUGH | {"y": 8, "weapons": ["pds", *guns[::-1]]}
    await assert_twins(stage, ambush(one, other), ambush(*twins), told="bearing 9")


async def test_a_death_or_a_jump_is_not_seen_without_a_firm_lock(stage, rules):
    steps = [grant("bogey"), red("fire", target=IT, weapon="missile")]
    steps += [red("fire", target=IT)] if rules == "pool" else []
    leaving = [Step("Blue", "withdraw", {"ship": "Wraith"}, secret=True), *steps]
    survives, *others = (
        fight(rules, [enemy], *before, NEXT, red("contacts"), NEXT)
        for enemy, before in ((WRAITH, steps), (FRAIL, steps), (DECOY, steps), (WRAITH, leaving))
    )
    await assert_twins(stage, survives, *others, told="flew to")


async def test_a_salvo_reads_the_same_for_a_miss_and_an_unseen_hit(stage, rules):
    steps = [grant("bogey"), *(red("fire", target=IT, weapon=kind, aim="14,14") for kind in ("missile", "plasma"))]
    lurker = ship("Blue", "Shade", x=15, y=13, hull=3, weapons=["3x pds", "scattergun"], **DARK)
    worlds = (fight(rules, [WRAITH, *near], *steps, NEXT) for near in ([], [lurker], [lurker | {"kind": "decoy"}]))
    await assert_twins(stage, *worlds, told="flew to")


async def test_fighters_learn_only_whether_they_found_their_target(stage, rules):
    steps = [grant("bogey"), red("fighters", group="Lantern", mission="attack", target=IT)]
    await assert_twins(stage, *(fight(rules, [one], *steps, NEXT) for one in (WRAITH, TOUGH, FRAIL)), told="found")
    gone = (fight(rules, [WRAITH], *steps, way, NEXT, NEXT) for way in (SPIRITED_AWAY, WRECKED, REMOVED))
    await assert_twins(stage, *gone, told="found nothing")


async def test_the_bogey_that_fighters_earn_does_not_tell_that_they_killed_it(stage, rules):
    consort = ship("Blue", "Shade", x=2, y=11, id="shade", hull=9, **DARK)
    heard = Step("referee", "referee grant", {"side": "Red", "target": "Shade", "result": "bogey", "when": "next_turn"})
    steps = [grant("bogey"), red("fighters", group="Lantern", mission="attack", target=IT), heard, NEXT]
    steps += [red("scan", target=IT), red("odds", target=IT), red("fire", target=IT, weapon="missile"), red("contacts")]
    worlds = (fight(rules, [one, consort], *steps) for one in (WRAITH, FRAIL))
    await assert_twins(stage, *worlds, told="found")
    assert "destroyed" in await stage.game.ref("ship show", ship="Asp")


async def test_no_refusal_suggestion_or_odds_depends_on_the_target(stage, rules):
    steps = [red("fire", target=IT, weapon=Offered(index), ship="Lantern") for index in range(3)]
    steps += [red("odds", target=IT, ship="Lantern"), red("fire"), Step("Red", "plan", how="press")]
    steps += [red("fighters", group="Lantern", mission="attack", target=IT), red("orders show")]
    worlds = [fight(rules, [one], grant(FIRM[rules]), *steps) for one in (WRAITH, TOUGH, DECOY)]
    await assert_twins(stage, *worlds, told="Accept plan")
    worlds = [fight(rules, [WRAITH], grant("bogey"), *way, *steps) for way in ([], [WRECKED], [REMOVED])]
    await assert_twins(stage, *worlds, told="Lantern")


async def test_fire_at_a_false_contact_reads_like_fire_at_a_real_one(stage, rules):
    planted = Step("referee", "referee plant", {"side": "Red", "x": 0, "y": 11})
    granted = Step("referee", "referee grant", {"side": "Red", "target": "Orca", "result": "bogey", "ship": "Lantern"})
    steps = [red("odds", target=IT), red("fire"), red("fire", target=IT), red("fire", target=IT, weapon="missile")]
    steps += [red("fighters", group="Lantern", mission="attack", target=IT), SPIRITED_AWAY, NEXT]
    false, real = [await stage.play(fight(rules, [TOUGH], way, *steps)) for way in (planted, granted)]
    assert "flew to" in str(false.seen) and "found nothing" in str(false.seen)
    assert [entry[-2:] for entry in false.seen] == [entry[-2:] for entry in real.seen]


ROWS = {
    leaks.true_damage: test_the_firer_learns_only_its_dice,
    leaks.hidden_firer: test_the_target_learns_no_more_of_an_unseen_firer_than_its_bearing,
    leaks.unseen_death: test_a_death_or_a_jump_is_not_seen_without_a_firm_lock,
    leaks.salvo_that_hit: test_a_salvo_reads_the_same_for_a_miss_and_an_unseen_hit,
    leaks.fighters_look_closer: test_fighters_learn_only_whether_they_found_their_target,
    leaks.refusal_to_fire: test_no_refusal_suggestion_or_odds_depends_on_the_target,
    leaks.suggested_target: test_no_refusal_suggestion_or_odds_depends_on_the_target,
    leaks.true_odds: test_no_refusal_suggestion_or_odds_depends_on_the_target,
}


@pytest.mark.parametrize("plant", ROWS, ids=lambda plant: plant.__name__)
async def test_a_planted_leak_fails_its_row(plant, stage, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError):
        await ROWS[plant](stage, "pool")
