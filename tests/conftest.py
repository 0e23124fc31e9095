import logging
import pickle

import pytest
from hypothesis import HealthCheck, settings

from bot.basics.workers import Workers
from bot.demo.server import simulate
from tests.support.game import Game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def as_across_processes(monkeypatch):
    """The simulated server works in threads, so here every job and its outcome are pickled as they would be."""
    run = Workers.run

    async def pickled(workers, server, job):
        return pickle.loads(pickle.dumps(await run(workers, server, pickle.loads(pickle.dumps(job)))))

    monkeypatch.setattr(Workers, "run", pickled)


@pytest.fixture
async def game(tmp_path, caplog):
    """Any error that the bot logs fails the test. A test that expects one ends with `caplog.clear()`."""
    async with simulate(tmp_path / "bogey.db") as server:
        yield Game(server)
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(errors)
