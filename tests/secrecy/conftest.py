import pytest

from tests.support.desk import desk_at
from tests.support.twin_shortcut import Shortcut
from tests.support.twin_stage import twin_stage
from tests.support.twin_war_map import SIDES


@pytest.fixture
async def desk(tmp_path):
    async with desk_at(tmp_path / "bogey.db") as opened:
        yield opened


@pytest.fixture
async def stage(tmp_path):
    async with twin_stage(tmp_path / "bogey.db") as running:
        yield running


@pytest.fixture
async def quick_stage(tmp_path):
    """Without Discord and delivery."""
    async with twin_stage(tmp_path / "bogey.db", Shortcut) as running:
        yield running


@pytest.fixture
async def war_stage(tmp_path):
    async with twin_stage(tmp_path / "bogey.db", sides=SIDES) as running:
        yield running


@pytest.fixture
async def quick_war_stage(tmp_path):
    """Without Discord and delivery."""
    async with twin_stage(tmp_path / "bogey.db", Shortcut, SIDES) as running:
        yield running
