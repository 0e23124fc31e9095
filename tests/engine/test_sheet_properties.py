"""For any legal orders, the sheet says exactly what stands, and what stands after a sheet depends only on its text."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.basics.errors import Illegal
from bot.model import orders
from bot.model.campaign import Seat
from bot.picture import order_sheet
from tests.support.game import ship
from tests.support.tabletop import Tabletop, give

RED = Seat("Red")
NAMES = ["Rookery", "Petrel", "Hit; Run"]
WEAPONS = ["2x beam-2", "beam-2 FP/F", "beam-3 F/FS", "torpedo F", "2x salvo-rack", "plasma-bolt-1", "3x fighters"]
KIT = {"hull": 60, "fire_controls": 2, "sensors": "superior", "active": True, "screens": 1, "ecm": "individual"}
SETTINGS = {
    "cinematic": {},
    "vector": {"movement": "vector"},
    "referee": {"combat": "referee", "pace": "sealed"},
}


def battle(settings):
    """Red has a solution on three enemies and, where Bogey rolls the fight, two groups in flight."""
    fleets = [ship("Red", name, 4 * n, 0, 100, weapons=[*WEAPONS, "shroud"], **KIT) for n, name in enumerate(NAMES)]
    fleets[0]["disabled"] = ["torpedo"]
    fleets += [ship("Blue", f"Foe {n}", 9 * n - 7, 9 + 3 * n, 700, hull=60, active=True) for n in range(3)]
    table = Tabletop("signature", 3, fleets, false_contacts="off", **settings)
    for name in NAMES[:2]:
        table.order("Red", orders.Fighters(ship=name, mission="escort", count=1))
    table.next()
    return table


def picture_in(world):
    return world.fleet(RED).picture(None)


def any_order(dice, picture):
    name, friend = dice.choice(picture.force.afloat).name, dice.choice(NAMES)
    label = dice.choice(sorted(picture.force.contacts))
    point = f"{dice.uniform(-8, 12):.4f},{dice.uniform(4, 18):.4f}"
    moves = ["hold", "+2", "P1+1", "TP2,MD3", "faster", "stop", "course 3", f"away from {label}"]
    moves += [f"toward {place}" for place in (label, friend, point)]
    weapon = dice.choice([None, "beam", "beam-2", "beam-2 #1", "beam-3", "missile", "salvo-rack #2", "plasma"])
    mission, target = dice.choice([("attack", label), ("escort", friend), ("go", point), ("go", label), ("land", None)])
    switch = dice.choice(["active", "ecm_on", "screens_on", "shroud"])
    return dice.choice(
        [
            orders.Move(ship=dice.choice([name, "all"]), order=dice.choice(moves)),
            orders.Fire(ship=name, target=label, weapon=weapon),
            orders.Fire(ship=name, target=label, weapon=weapon, aim=dice.choice([None, point, label])),
            orders.Fire(ship=name, weapon=dice.choice([None, weapon]), withdraw=dice.random() < 0.5),
            orders.Fighters(ship=name, mission=mission, target=target, count=dice.choice([None, 1, 1])),
            orders.SetEmissions(ship=name, switches={switch: dice.random() < 0.5}),
            dice.choice([orders.Repair(ship=name, first="torpedo"), orders.Withdraw(ship=name)]),
        ]
    )


def with_random_orders(table, dice):
    world = table.load().world
    for _ in range(dice.randrange(30)):
        with suppress(Illegal):
            give(world, "Red", any_order(dice, picture_in(world)))
    return world


def text_of(world):
    return "\n".join(order_sheet.lines(picture_in(world)))


def send(world, text):
    give(world, "Red", orders.OrderSheet(text=text, mark=order_sheet.mark(picture_in(world))))


def orders_in(world):
    """A switch counts by how it will stand, whether or not an order was needed for that."""
    picture = picture_in(world)
    ships = [
        (replace(own.orders, emissions={}), order_sheet.switches(own), own.flight and own.flight.mission)
        for own in picture.force.afloat
    ]
    return ships, sorted((shot.ship, shot.target, shot.weapon) for shot in picture.force.shots)


@pytest.mark.parametrize("kind", SETTINGS)
def test_a_sheet_gives_the_orders_that_it_was_written_from_whatever_stood_before(kind):
    table, texts = battle(SETTINGS[kind]), []
    for seed in range(30):
        dice = Random(seed)
        written = with_random_orders(table, dice)
        text, wanted = text_of(written), orders_in(written)
        texts.append(text)
        # A semicolon at the end makes each line differ from what stands, so that it is really read.
        for sent in (text, text.replace("\n", ";\n") + ";"):
            for world in (written, table.load().world, with_random_orders(table, dice)):
                send(world, sent)
                assert (orders_in(world), text_of(world)) == (wanted, text), seed
    rolled = ["launch 1", "escort", " at ", "#1", "plasma-bolt", "repair", "withdraw", "shroud"]
    expected = ["toward", "screens off", " with ", *(rolled if kind != "referee" else [])]
    assert all(words in "\n".join(texts) for words in expected)


def test_an_edited_sheet_has_one_outcome_whatever_stood_before():
    table, outcomes = battle({}), set()
    for seed in range(40):
        dice = Random(seed)
        first = with_random_orders(table, dice)
        label, lines = dice.choice(sorted(picture_in(first).force.contacts)), []
        for line in text_of(first).splitlines():
            name, _, rest = line.partition(": ")
            extras = [] if "flight" in name else [f"fire {label}", "fire", f"launch attack {label}", "", "", ""]
            parts = [part for part in rest.replace("Hit; Run", "Petrel").split("; ") if dice.random() < 0.7]
            parts += dice.sample(extras, min(1, len(extras)))
            lines.append(f"{name}: {'; '.join(dice.sample(parts, len(parts)))};")
        results = []
        for world in (first, table.load().world, with_random_orders(table, dice)):
            try:
                send(world, "\n".join(lines))
                results.append(orders_in(world))
            except Illegal:
                results.append(None)
        assert results[0] == results[1] == results[2], seed
        outcomes.add(results[0] is None)
    assert outcomes == {True, False}
