import pytest

from tests.games.fights import Fight


@pytest.fixture
def fight(game):
    return Fight(game)
