import pytest

from tests.games.fights import Fight
from tests.support.club import Club


@pytest.fixture
def fight(game):
    return Fight(game)


@pytest.fixture
async def club(game):
    return await Club(game).found()
