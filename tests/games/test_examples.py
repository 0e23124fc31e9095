import json
import tomllib

import pytest

from bot.cli import main
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.model.ship import Ship
from bot.rules.shipbuilding.legality import faults
from bot.rules.shipbuilding.prices import price

NAMES = examples.names()


@pytest.mark.parametrize("name", NAMES)
def test_an_example_has_a_briefing_an_end_and_no_seed(name):
    example = tomllib.loads(examples.read(name).decode())
    assert "seed" not in example
    assert f"turn {example['settings']['last_turn']}" in example["briefing"]
    assert {objective["goal"] for objective in example["objectives"]} - {"hold"}


@pytest.mark.parametrize("name", NAMES)
def test_an_examples_ships_are_legal_and_state_their_price(name):
    for entry in read_scenario(examples.read(name)).ships:
        ship = Ship.from_fields(**entry.fields)
        assert (faults(ship.design, ship.kind), ship.design.points) == ([], price(ship.design)), ship.name


async def test_every_example_starts_as_a_rolled_battle_in_one_campaign(game):
    await game.ref("campaign create", name="Rim War")
    for name in NAMES:
        assert "keep their own design" not in await game.ref("battle create", name=name, example=name)
        await game.ref("battle start", battle=name)
        assert "I roll" in game.posts()[-1].text


@pytest.mark.parametrize("name", NAMES)
def test_the_computer_fights_an_example_to_its_end(name, capsys):
    assert main(["simulate", name, "--games", "2", "--jobs", "1", "--json"]) == 0
    totals = json.loads(capsys.readouterr().out)
    assert (totals["refused"], totals["no_contact"]) == (0, 0)
