"""The limits on practices and duels."""

import pytest


async def test_a_fourth_challenge_is_refused(game):
    for name in "abc":
        await game.do(game.red, "duel", opponent=game.server.add_member(name))
    assert "You have 3 duels" in await game.refuse(game.red, "duel", opponent=game.blue)


@pytest.mark.parametrize(("limit", "why"), [("MOST_ON_A_SERVER", "This server has 1"), ("MOST_IN_ALL", "as I can")])
async def test_a_full_house_refuses_another_game(game, monkeypatch, limit, why):
    monkeypatch.setattr(f"cogs.games.{limit}", 1)
    await game.do(game.red, "practice")
    assert why in await game.refuse(game.blue, "practice")
    assert why in await game.refuse(game.blue, "duel", opponent=game.red)
