"""A side's designs, funds and purchases are its secrets. Red shops beside an idle enemy, and beside a busy one."""

from dataclasses import replace

import pytest

from tests.support import planted_leaks as leaks
from tests.support.game import ship
from tests.support.options import Offered
from tests.support.quick_server import scenes_for_images
from tests.support.tree import PLAYER_SURFACE, SHOPPING
from tests.support.twin_games import judge
from tests.support.twin_worlds import Step, World

SHIPS = [ship("Red", "Lantern", x=-40, hull=9), ship("Blue", "Depot", x=40, hull=9)]
WRAITH = "fleet.csv", b"name,mass,hull\nWraith,60,12\n"
SPARE = "fleet.csv", b"name,mass,hull\nSpare,30,9\n"
BUDGET = {"budget": 2000}
OPENINGS = {
    "referee": [Step("referee", "campaign settings", BUDGET, "confirm")],
    "organiser": [Step(side, "campaign settings", BUDGET, "confirm") for side in ("Red", "Blue", "Green")],
    "points": [Step("Red", "duel", {"opponent": "Blue", "points": 2000}), Step("Blue", "accept", how="press")],
}
THE_SHIPYARD = {
    use
    for use, (how, name, _) in PLAYER_SURFACE.items()
    if name.startswith(("design", "fleet buy")) or name in SHOPPING
} - {"/fleet buy side:"}


def red(command, **options):
    return Step("Red", command, options, "confirm")


def presses(*actions, choice=0):
    return [Step("Red", action, {"choice": choice}, "press") for action in actions]


def blues_shopping(host):
    typed = [
        ("design import", {"file": WRAITH}),
        ("design import", {"file": SPARE}),
        ("fleet buy", {"design": "Wraith", "name": "Orca"}),
        ("fleet buy", {"design": Offered(3), "count": 2}),
        ("design remove", {"name": "Spare"}),
    ]
    pressed = [Step("Blue", "suggest", how="press")] if host == "points" else []
    return [replace(step, secret=True) for step in (*(Step("Blue", *one, "confirm") for one in typed), *pressed)]


def reds_shopping(host):
    """It guesses at the enemy's names too, and buys what the enemy has bought."""
    looks = [red("design list"), red("fleet show"), red("standings"), red("turn status"), red("fleet buy")]
    guesses = [red("fleet buy", design="Wraith"), red("fleet buy", design="Wraithe"), red("fleet buy", side="Blue")]
    guesses += [red("design edit", **{"from": "Wraith"}), red("design remove", name="Wraith")]
    return [
        *looks,
        *guesses,
        red("design import", file=SPARE),
        red("design edit", **{"from": Offered(0)}),
        red("fleet buy", design="Spare", name="Orca"),
        red("fleet buy", design=Offered(3)),
        red("design remove", name=Offered(0)),
        red("fleet buy"),
        *presses("class", "buy", "scrap", "shop", "suggest", "draw"),
        red("fleet buy"),
        *presses("navy", choice=-1),
        *presses("class", "edit", "rework"),
        *looks,
        *(presses("deploy", "start") if host == "points" else []),
    ]


async def difference_made_by_blue(stage, host):
    opening, shopping = OPENINGS[host], reds_shopping(host)
    idle = World("signature", {"combat": "rolled"}, SHIPS, [*opening, *shopping], host=host)
    with scenes_for_images():
        first = await stage.play(idle)
        second = await stage.play(replace(idle, steps=[*opening, *blues_shopping(host), *shopping]))
    verdict, unused = judge(idle, first, second), set() if host == "points" else {"[deploy]", "[start]"}
    # These raise another error than the comparison does, so that a plant cannot pass for a leak by breaking the game.
    if not verdict.valid or verdict.errors or THE_SHIPYARD - unused - first.used or second.refused_in_secret:
        raise RuntimeError(f"{THE_SHIPYARD - unused - first.used} {second.refused_in_secret} {verdict}")
    return verdict.difference


@pytest.mark.parametrize("host", OPENINGS)
async def test_shopping_shows_nothing_of_another_sides(stage, host):
    assert await difference_made_by_blue(stage, host) is None


@pytest.mark.parametrize(
    "plant", [leaks.enemy_designs_suggested, leaks.enemy_funds_shown, leaks.enemy_purchases_counted]
)
async def test_a_leak_in_the_shipyard_is_caught(quick_stage, monkeypatch, plant):
    plant(monkeypatch)
    assert await difference_made_by_blue(quick_stage, "referee")
