"""The book's worked examples, and results computed with ftGameViewer."""

import json
from pathlib import Path

import pytest

from bot.model.ship import Ship
from bot.model.weapons import WEAPONS
from bot.rules.combat import attacks, damage, defence
from bot.rules.combat.attacks import Hit

DATA = Path(__file__).parents[3] / "shared" / "data"
KINDS = {"standard": "ordinary", "AP": "piercing", "SAP": "semi_piercing"}
THICK = 20  # boxes in a layer that no example wears through

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the outside test data is absent")


def cases(kind):
    found = json.loads((DATA / "combat-cases.json").read_text())[kind]
    assert found
    return found


def examples(*kinds):
    found = [one for one in json.loads((DATA / "combat-examples.json").read_text())["examples"] if one["kind"] in kinds]
    assert found
    return found


def as_used(dice, rerolls):
    """The book lists re-rolls after all the first dice."""
    later, stream = iter(rerolls), []
    for face in dice:
        stream.append(face)
        while stream[-1] == 6:
            stream.append(next(later))
    return stream


def ship(**fields):
    return Ship.from_fields(**{"side": "Red", "name": "a", "mass": 50} | fields)


def normal_and_penetrating(hits):
    return tuple(sum(hit.damage for hit in hits if bool(hit.depth) == deep) for deep in (False, True))


def beam_hits(example):
    stream = as_used(example["dice"], example["rerolls"])
    faces, screens = iter(stream), example["screen"]
    fired = [
        attacks.direct_fire(WEAPONS[f"beam-{n}"], example["range"], screens, faces) for n in example.get("classes", [])
    ]
    fired = fired or [attacks.beam_dice(faces, len(example["dice"]), screens)]
    assert [face for attack in fired for face in attack.faces] == stream
    return [hit for attack in fired for hit in attack.hits]


def test_beams():
    for case in cases("beam"):
        weapon = WEAPONS[f"beam-{case['class']}"]
        assert (weapon.at_range(case["range"]) or 0) == case["pool"], case
        if case["pool"]:
            attack = attacks.direct_fire(weapon, case["range"], case["screen"], iter(case["dice"]))
            assert attack.faces == case["dice"], case
            assert normal_and_penetrating(attack.hits) == (case["normal"], case["penetrating"]), case
    for example in examples("beam"):
        assert normal_and_penetrating(beam_hits(example)) == (example["normal"], example["penetrating"])
    for example in examples("dice_pool"):
        assert sum(WEAPONS[f"beam-{n}"].at_range(example["range"]) for n in example["classes"]) == example["dice_count"]


def test_fighters_against_a_ship():
    for case in cases("fighters_vs_ship"):
        attack = attacks.beam_dice(iter(case["dice"]), case["fighters"], case["screen"])
        assert attack.faces == case["dice"], case
        assert normal_and_penetrating(attack.hits) == (case["normal"], case["penetrating"]), case


def test_a_ship_against_fighters():
    for example in examples("ship_fire_at_fighters"):
        # The book rolls one die a weapon. Bogey rolls the others too, and they count for nothing.
        fired = [
            attacks.direct_fire(WEAPONS[f"beam-{n}"], example["range"], 0, iter([first, 5, 5]))
            for n, first in zip(example["classes"], example["dice"], strict=True)
        ]
        assert sum(map(attacks.craft_killed, fired)) == example["kills"]


def test_projectiles():
    for case in cases("projectile_to_hit"):
        suffix = {"short": "-short", "standard": "", "long": "-long"}[case["variant"]]
        for name in ("torpedo", "kgun-2"):
            assert WEAPONS[name + suffix].at_range(case["range"]) == case["needs"], case
    for case in cases("kgun_damage"):
        attack = attacks.direct_fire(WEAPONS[f"kgun-{case['class']}"], 1, 2, iter([2, case["die"]]))
        assert attack.hits == [Hit(case["damage"], "piercing")], case
    for case in cases("mkp"):
        attack = attacks.direct_fire(WEAPONS["mkp"], 12, 2, iter([case["die"]]))
        assert attack.hits == [Hit(4, "piercing")] * case["hits"], case


def test_point_defence():
    for case in cases("pds"):
        thrown = defence.throw(defence.against("pds", "salvo"), iter(case["dice"]), case["systems"])
        assert thrown == (case["dice"], case["kills"]), case
    for case in cases("pds_vs_heavy_missile"):
        assert defence.throw(defence.against("pds", "heavy"), iter([case["die"]]))[1] == case["kills"], case


def test_salvos():
    for case in cases("salvo"):
        dice = [case["lock_on_die"], *case["damage_dice"]]
        attack = attacks.salvo(iter(dice), case["kills"])
        assert (attack.faces, len(attack.faces) - 1, attack.damage) == (dice, case["hits"], case["damage"]), case


def test_salvos_through_defence_and_armour():
    stopped, through = examples("salvo")
    # The book leaves out the re-roll, which can change nothing here.
    _, kills = defence.throw(defence.against("pds", "salvo"), iter([*stopped["pds_dice"], 1]))
    assert len(attacks.salvo(iter([stopped["lock_on_die"]]), kills).faces) - 1 == stopped["hits"]
    faces = iter(as_used(through["beam1_dice"], through["rerolls"]))
    _, kills = defence.throw(defence.against("beam", "salvo"), faces, len(through["beam1_dice"]))
    attack = attacks.salvo(iter([through["lock_on_die"], *through["damage_dice"]]), kills)
    assert (kills, attack.damage) == (through["kills"], through["damage"])
    left = [through["armour_left"] - through["armour_lost"]]
    assert damage.through_armour([through["armour_left"]], attack.hits) == (left, through["hull_lost"])


def test_dogfights():
    for example in examples("dogfight"):
        _, by_a = defence.throw(defence.DOGFIGHT, iter(as_used(example["a_dice"], example["a_rerolls"])), example["a"])
        _, by_b = defence.throw(defence.DOGFIGHT, iter(example["b_dice"]), example["b"])
        assert (example["a"] - by_b, example["b"] - by_a) == (example["a_left"], example["b_left"])


def test_one_layer_of_armour():
    for case in cases("single_layer_armour"):
        hits = [Hit(case["damage"], KINDS[case["type"]]), Hit(case["penetrating"], "ordinary", 1)]
        left = [case["armour_left"] - case["armour_lost"]]
        assert damage.through_armour([case["armour_left"]], hits) == (left, case["hull_lost"]), case


def test_layers_of_armour():
    for example in examples("beam_layers", "AP", "SAP"):
        hits = beam_hits(example) if "dice" in example else [Hit(example["damage"], KINDS[example["kind"]])]
        left = [THICK - example["inner_lost"], THICK - example["outer_lost"]]
        assert damage.through_armour([THICK] * example["layers"], hits) == (left, example["hull_lost"]), example


def test_rows_and_thresholds():
    for example in examples("rows", "crew", "threshold"):
        assert ship(hull=example["hull"]).design.rows == example["rows"]
    for example in examples("threshold"):
        finished, before = ship(hull=example["hull"]).design.rows_finished, example["before"]
        assert damage.threshold(finished(before), finished(before + example["damage"])) == example["lost_on_natural"]


def test_damage_control():
    for case in cases("repair"):
        assert damage.is_repaired(case["parties"], case["die"]) == case["repaired"], case
    for example in examples("crew"):
        assert damage.crew_boxes(ship(mass=example["mass"], hull=example["hull"]).design) == example["crew_boxes"]
    for example in examples("repair"):
        broken = ship(mass=example["mass"], hull=27, disabled=["drive", "ftl", "fire control"])
        assert damage.parties(broken) == example["parties"]
        assert [
            {"parties": parties, "fixed_on": [face for face in attacks.FACES if damage.is_repaired(parties, face)]}
            for _, parties in damage.jobs(broken)
        ] == example["jobs"]
