"""Logs hold ids, and no names of objects, positions or seeds."""

import json
import logging

from bot.service.transactions import Transactions
from tests.support.game import ship
from tests.support.quick_server import scenes_for_images
from tests.support.twin_worlds import Step, World

SHIPS = [ship("Red", "Nightjar", x=137.25), ship("Blue", "Zephyrine", x=141.75, mass=200)]
STEPS = [
    Step("referee", "battle start"),
    Step("Red", "scan", {"ship": "Nightjar", "mode": "active"}),
    Step("Red", "move", {"ship": "Zephyrine", "order": "+1"}),
    Step("referee", "ship place", {"ship": "Zephyrine", "x": 141.75, "y": 0}),
    Step("referee", "turn next"),
]


async def test_logs_hold_no_secret_even_when_things_go_wrong(stage, caplog, monkeypatch):
    game = stage.game
    for package in ("bot", "cogs"):
        caplog.set_level(logging.DEBUG, package)
    with scenes_for_images():
        await stage.play(World("signature", {}, SHIPS, STEPS))
    [state] = stage.connection.execute("SELECT state FROM battles").fetchone()

    def quote_the_truth(*_arguments, **_options):
        raise ValueError(state.decode())

    troubles = []
    with monkeypatch.context() as broken:
        broken.setattr("bot.delivery.packing.draw_map", quote_the_truth)
        await game.ask(game.red, "map")
        troubles.append(len(caplog.records))
        broken.setattr(Transactions, "act", quote_the_truth)
        broken.setattr(Transactions, "look", quote_the_truth)
        apology = await game.ask(game.red, "scan", ship="Nightjar")
        troubles.append(len(caplog.records))
        assert await game.offers(game.red, "scan", "ship", "Nightjar") == []
        troubles.append(len(caplog.records))
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50007, times=None)
    await game.do(game.red, "launch", ship="Nightjar", kind="decoy", course=3, velocity=2)
    troubles.append(len(caplog.records))

    assert len({0, *troubles}) == 5, "each trouble is logged"
    for secret in ("Nightjar", "Zephyrine", "137.25", "141.75", json.loads(state)["seed"]):
        assert secret not in caplog.text and secret not in apology
