import logging
import pickle
import zlib

import pytest
from hypothesis import HealthCheck, settings

from bot.basics.workers import Workers
from bot.demo.server import simulate
from bot.render.maps.canvas import Canvas
from bot.service.transactions import Transactions
from tests.support.game import Game

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def as_across_processes(monkeypatch):
    """The simulated server works in threads, so here every job and its outcome are pickled as they would be."""
    run, work = Workers.run, Transactions._work

    def copied(value):
        return pickle.loads(pickle.dumps(value))

    async def pickled(workers, server, job):
        is_a_stand_in = getattr(job, "func", job).__module__.startswith("test")
        return await run(workers, server, job) if is_a_stand_in else copied(await run(workers, server, copied(job)))

    async def even_if_light(transactions, server, job, **options):
        return copied(await work(transactions, server, copied(job), **options))

    monkeypatch.setattr(Workers, "run", pickled)
    monkeypatch.setattr(Transactions, "_work", even_if_light)


def _checksum_for_png(canvas, _compression=None):
    return b"pixels %d" % zlib.crc32(canvas.image.tobytes())


@pytest.fixture
async def game(tmp_path, caplog, monkeypatch, request):
    """Any error that the bot logs fails the test. A test that expects one ends with `caplog.clear()`."""
    if request.path.parent.name in ("games", "war"):
        # These tests never open an image, and encoding would take a sixth of their time. Each image is still drawn.
        monkeypatch.setattr(Canvas, "png", _checksum_for_png)
    async with simulate(tmp_path / "bogey.db") as server:
        yield Game(server)
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(errors)
