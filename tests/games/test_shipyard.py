"""Getting ships with no file: `/fleet buy`, its panel, `/design`, and a duel by buttons."""

import re

import pytest

from bot.basics import limits
from bot.catalogue import navies
from bot.formats.design_form import boxes_of, read_design
from bot.picture.fleet import built
from tests.support.club import Club
from tests.support.game import Said
from tests.support.shipyard import boxes_in, funds, pick, press, send_form, tap

MALLET = next(one.price for navy in navies() for one in navy.classes if one.name == "Mallet")


@pytest.fixture
async def club(game):
    return await Club(game).found(budget=600)


async def test_a_duel_for_points_takes_four_presses_at_most(game):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    openings = {player: Said(game.dms(player)[-1:]) for player in (game.red, game.blue)}
    for player, said in openings.items():
        for label in ("Suggest a fleet", "Deploy"):
            said = await tap(game, player, said, label)
        assert 550 <= int(re.search(r"(\d+) of 600 points", said.text)[1]) <= 600
        await tap(game, player, said, "Start")
    assert all("turn 1" in Said(game.dms(player)) for player in openings)
    assert "No ship can join" in await tap(game, game.red, openings[game.red], "Suggest a fleet")


@pytest.mark.parametrize("is_last", [True, False])
async def test_a_duel_asks_before_it_starts_without_a_ship_that_was_bought_for_it(game, is_last):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    for player in (game.red, game.blue):
        await tap(game, player, await game.do(player, "fleet buy", design="Mallet"), "Deploy")
    await game.do(game.red, "fleet buy", design="Rivet")
    if is_last:
        await game.do(game.blue, "battle start")
    question = await (
        tap(game, game.red, Said(game.dms(game.red)[-1:]), "Agree") if is_last else game.do(game.red, "battle start")
    )
    assert "You have not deployed Rivet" in question
    assert ("that is done" if is_last else "You propose") in await tap(game, game.red, question, "Confirm")


async def test_the_second_player_of_a_duel_chooses_from_the_proposal_and_may_deploy_by_typing(game):
    await game.do(game.red, "duel", opponent=game.blue, points=600)
    await game.press(game.blue, game.posts()[-1], "Accept")
    assert "`/fleet buy`" in await game.do(game.red, "help")
    panel = await game.do(game.red, "fleet buy", design="Mallet")
    await tap(game, game.red, await tap(game, game.red, panel, "Deploy"), "Start")
    proposal = Said(game.dms(game.blue)[-1:])
    assert "`/fleet buy`" in await tap(game, game.blue, proposal, "Agree")
    await tap(game, game.blue, proposal, "Suggest a fleet")
    assert "of 600 points" in await game.do(game.blue, "fleet deploy", x=45, y=0)
    assert "that is done" in await tap(game, game.blue, proposal, "Agree")


async def test_ships_are_bought_by_name_and_paid_for(game, club):
    assert "Mallet 1 and Mallet 2" in await club.do("Blue", "fleet buy", design="mallet", count=2)
    [offer] = await game.blue.autocomplete(game.public, "fleet buy", "design", "Mall")
    assert "Bought Thor." in await club.do("Blue", "fleet buy", design=offer["name"], name="Thor")
    assert "already has a ship called" in await club.refuse("Blue", "fleet buy", design="Rivet", name="Thor")
    assert "short" in await club.refuse("Blue", "fleet buy", design="Mallet")
    assert "Did you mean **Mallet**" in await club.refuse("Blue", "fleet buy", design="Malet")
    assert "`count` must be" in await club.refuse("Blue", "fleet buy", design="Rivet", count=0)
    assert await funds(game, game.blue) == 600 - 3 * MALLET


async def test_the_panel_shows_a_design_buys_it_and_takes_it_back(game, club):
    panel = await pick(game, game.blue, await club.do("Blue", "fleet buy"), "Foundry League")
    panel = await pick(game, game.blue, panel, "Mallet")
    assert "backbone of the line" in panel and "sheet.png" in panel.files
    panel = await tap(game, game.blue, panel, "Buy one")
    assert f"Left to spend: {600 - MALLET} points" in panel
    question = await pick(game, game.blue, panel, "Mallet 1")
    assert "Left to spend: 600 points" in await tap(game, game.blue, question, "Confirm")


async def test_a_second_suggestion_asks_before_it_replaces_the_first(game, club):
    panel = await tap(game, game.blue, await club.do("Blue", "fleet buy"), "Suggest a fleet")
    question = await tap(game, game.blue, await pick(game, game.blue, panel, "Tidewater"), "Suggest a fleet")
    assert "Nothing more fits" in question and "Stiletto" in await club.do("Blue", "fleet show")
    await tap(game, game.blue, question, "Confirm")
    fleet = await club.do("Blue", "fleet show")
    assert "Garfish" in fleet and "Stiletto" not in fleet
    assert sum(map(int, re.findall(r", (\d+) points", fleet.text))) + await funds(game, game.blue) == 600


async def test_a_new_design_takes_one_form_and_is_secret(game, club):
    saved = await send_form(game, game.blue, await game.blue.slash(game.public, "design edit"), name="Shrike")
    assert "of 42 used" in saved and "beam-2" in saved and "sheet.png" in saved.files and "Lowered" not in saved
    assert "Shrike 1" in await tap(game, game.blue, saved, "Buy one")
    assert "Shrike" not in await game.offers(game.referee, "fleet buy", "design", "Shr")
    assert "no design called" in await club.refuse("Red", "fleet buy", design="Shrike")
    assert "Shrike" not in club.seen_by("Red") + (await club.do("Red", "design list")).text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"weapons": "9x beam-3"}, "more than its mass"),
        ({"weapons": "lazer"}, "lazer"),
        ({"hull": "mass 40\nhul: 9"}, "needs a colon"),
        ({"name": "", "systems": "side: Red"}, "needs a name"),
    ],
)
async def test_a_refused_design_comes_back_as_it_was_typed(game, club, typed, told):
    form = await game.blue.slash(game.public, "design edit", **{"from": "Mallet"})
    refusal = await send_form(game, game.blue, form, **typed)
    assert refusal.refused and told in refusal and "no designs" in await club.do("Blue", "design list")
    again = await press(game, game.blue, refusal.messages[0], "Fix the design")
    assert boxes_in(again) == boxes_in(form) | typed
    assert again.modal["custom_id"] != form.modal["custom_id"]


def test_the_form_gives_back_each_design_of_the_catalogue():
    for one in (one for navy in navies() for one in navy.classes):
        read = built(read_design(boxes_of(one.design.ship_class, one.design)), "Red")
        assert read.design == one.design


async def test_designs_are_kept_limited_and_handed_back_as_a_file(game, club):
    def file(count, mass=40):
        return "designs.csv", "\n".join(["name,mass,hull", *(f"Mark {n},{mass},9" for n in range(count))]).encode()

    assert "Raise `hull`" in await club.refuse("Blue", "design import", file=file(2, mass=200))
    assert "would make 26" in await club.refuse("Blue", "design import", file=file(limits.DESIGNS + 1))
    await club.do("Blue", "design import", file=file(3))
    assert "Replace your side's design Mark 0?" in await club.do("Blue", "design import", file=file(1, mass=41))
    await club.confirm("Blue", "design remove", name="mark 2")
    await game.server.restart()
    listed = await club.do("Blue", "design list")
    assert "Mark 0**, mass 40" in listed and "Mark 2" not in listed and await funds(game, game.blue) == 600
    await club.do("Red", "design import", file=("designs.toml", listed.files["designs.toml"]))
    assert (await club.do("Red", "design list")).files == listed.files


async def test_an_archive_keeps_the_designs_and_the_setting(game):
    await game.set_up([{"side": side, "name": "Old", "mass": 9} for side in ("Red", "Blue")])
    await send_form(game, game.red, await game.red.slash(game.public, "design edit"), name="Shrike")
    await game.do(game.red, "fleet buy", design="Shrike")
    await tap(game, game.red, await game.do(game.red, "fleet buy"), "Suggest a fleet")
    await game.ref("campaign settings", prices="stated")
    [archive] = (await game.ref("campaign export")).files.items()
    await game.confirm("campaign delete")
    await game.ref("campaign restore", file=archive)
    assert "Shrike" in await game.do(game.red, "design list")
    assert "`prices`: stated" in await game.ref("campaign settings")
