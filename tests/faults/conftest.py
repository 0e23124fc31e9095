import pytest

from tests.support.loopback.fake import fake_discord
from tests.support.loopback.process import BotProcess


@pytest.fixture
async def fake():
    async with fake_discord() as fake:
        yield fake


@pytest.fixture
def guild(fake):
    """Its first and third players are Red's."""
    return fake.add_guild(players=3)


@pytest.fixture
async def bot(fake, guild, tmp_path):
    async with BotProcess(fake, tmp_path) as bot:
        yield bot
