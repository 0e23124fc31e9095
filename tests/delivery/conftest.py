import pytest

from tests.support.hindrances import SHIPS, HinderedGame


@pytest.fixture
async def battle(game):
    """A battle on its first turn."""
    battle = HinderedGame(game.server)
    await battle.start(SHIPS)
    return battle
