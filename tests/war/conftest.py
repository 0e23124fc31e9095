import pytest

from tests.support.war import War


@pytest.fixture
def war(game):
    return War(game)
