"""Whatever is typed for weapons, a design, a sheet, a goal or a point, it is taken or refused."""

import os
import random

import pytest

from bot.basics.errors import Illegal, Refusal
from bot.catalogue import navies
from bot.formats.design_form import Boxes, boxes_of, read_design
from bot.model.weapon_text import standard_weapons
from bot.model.weapons import WEAPONS
from bot.picture.fleet import built
from bot.render.refusals import worded
from bot.rules.shipbuilding.appraisal import appraise
from tests.support.game import ship
from tests.support.taps import ARMED, sheet, write_sheet

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "20"))  # raise it for a longer run
JUNK = [*":;,|/-+*×#()`@.²٣İß🚀\t\u200b\u2028", "", "0", "007", "1e9", "nan", "9" * 40, "-0", "x" * 200, "<@1>"]
ARMS = [*WEAPONS, "2x", "x3", "100x", "class", "3", "F", "FP/F/FS", "AP-AS", "fore port", "all", "long", "none", "pt"]
NAMES = ["Huron", "All", "A, B", "A: B", "A; B", "A|B", "fire", "3,4"]
KIT = ARMED | {"weapons": ["2x beam-2", "salvo-rack", "plasma-bolt-1", "2x fighters", "shroud"], "hull": 900}
POINTS = ["3,4", "(0, 0)", "x=1 y=-9.5", "999999,-999999", "0.000000001 0", "−3;4", "Belt", *NAMES]
MOVES = ["P1", "+2", "S2-1", "4 P1: 4", "TP2,MD3", "PS1", "MD9999", "hold", "stop", "faster", "slower", "course 3"]
WORDS = ["active", "passive", "ecm", "screens off", "shroud", "withdraw", "stay", "land", "fire", "hold fire"]


def marred(dice, text):
    """A third are left as they are."""
    for _ in range(dice.randrange(3)):
        at = dice.randint(0, len(text))
        text = text[:at] + dice.choice(JUNK) + text[at + dice.randrange(2) :]
    return text


def test_weapons_are_read_back_as_they_are_spelled():
    dice, taken = random.Random(1), 0
    for _ in range(20 * ROUNDS):
        text = marred(dice, dice.choice(" ,;").join(dice.choices(ARMS, k=dice.randint(1, 3))))
        try:
            weapons = standard_weapons([text])
        except Illegal as why:
            assert 0 < len(worded(why)) < 2000, text
        else:
            assert standard_weapons(["; ".join(weapons)]) == weapons, text
            taken += 1
    assert taken > ROUNDS


def goal(dice, places):
    return dice.choice([dice.choice(MOVES), f"{dice.choice(['toward', 'away from'])} {dice.choice(places)}"])


def line(dice, label, places):
    weapon = dice.choice(["beam", "missile", "plasma", "beam-2 #1, beam-2 #2"])
    fire = [f"fire {label}", f"fire {label} with {weapon}", f"fire {label} at {dice.choice(places)}"]
    missions = [f"launch attack {label}", f"launch 1 escort {dice.choice(NAMES)}", f"go {dice.choice(places)}"]
    parts = [goal(dice, places), *map(dice.choice, (fire, missions, WORDS)), "repair drive"]
    return f"{dice.choice(NAMES)}: {'; '.join(dice.sample(parts, dice.randrange(3)))}"


@pytest.mark.parametrize(
    "settings", [{}, {"movement": "vector", "pace": "sealed"}, {"combat": "referee", "pace": "sealed"}], ids=str
)
async def test_sheets_goals_and_points(game, settings):
    ships = [ship("Red", name, n % 3, 0, 200, **KIT) for n, name in enumerate(NAMES)]
    zones = [{"name": "Belt", "x": 0, "y": 0, "radius": 3}]
    await game.start([*ships, ship("Blue", "Foe", 0, 15, 200, **KIT)], settings=settings, zones=zones)
    dice, [label], outcomes = random.Random(1), await game.labels(game.red), set()
    places, before = [label, *POINTS], await sheet(game, game.red)
    for _ in range(ROUNDS):
        name, place = ", ".join(dice.sample(NAMES, dice.randint(1, 2))), marred(dice, dice.choice(places))
        command, options = dice.choice(
            [
                *[(None, marred(dice, "\n".join(line(dice, label, places) for _ in range(dice.randint(1, 2)))))] * 3,
                ("move", {"ship": name, "order": marred(dice, goal(dice, places))}),
                ("fire", {"ship": name, "target": label, "aim": place}),
                ("fighters", {"group": name, "mission": "go", "target": place}),
            ]
        )
        said = await (game.ask(game.red, command, **options) if command else write_sheet(game, game.red, options))
        after = await sheet(game, game.red)
        assert "reference" not in said and not (said.refused and after != before), options
        before = after
        outcomes.add(said.refused)
    assert outcomes == {True, False}
    await game.ref("turn next")


def test_a_design_form_is_read_or_refused_in_words():
    dice, read = random.Random(3), 0
    forms = [boxes_of(one.name, one.design) for navy in navies() for one in navy.classes]
    for _ in range(20 * ROUNDS):
        boxes = dice.choice(forms)
        spoiled = dice.choice(Boxes._fields)
        try:
            appraise(built(read_design(boxes._replace(**{spoiled: marred(dice, getattr(boxes, spoiled))})), "Red"))
            read += 1
        except (Illegal, Refusal) as why:
            assert worded(why)
    assert 0 < read < 20 * ROUNDS
