"""Worker processes: they take servers in turn, a death costs nothing, and none outlives the bot."""

import asyncio
import os
import signal
from functools import partial
from pathlib import Path

import pytest

from bot.basics.errors import Crashed, Faults, Refusal
from bot.basics.workers import Workers
from tests.faults.helpers import begin, needs_linux
from tests.support import worker_jobs
from tests.support.game import ship
from tests.support.loopback.fake import until
from tests.support.loopback.process import BotProcess


@pytest.fixture
def one_worker():
    workers = Workers(1)
    yield workers
    workers.close()


async def test_a_job_runs_in_another_process_and_again_if_that_dies(one_worker, tmp_path):
    first = await one_worker.run(1, os.getpid)
    second = await one_worker.run(1, partial(worker_jobs.die_once, tmp_path / "died"))
    assert len({os.getpid(), first, second}) == 3
    with pytest.raises(Crashed, match="Two workers"):
        await one_worker.run(1, partial(os._exit, 1))
    with pytest.raises(Refusal, match="- wrong"):
        await one_worker.run(1, partial(worker_jobs.fail, Faults, "Nothing was changed.", ["wrong"]))
    with pytest.raises(Crashed, match="KeyError") as crash:
        await one_worker.run(1, partial(worker_jobs.fail, KeyError, "Nightjar"))
    assert "worker_jobs.py" in str(crash.value) and "Nightjar" not in str(crash.value)


@needs_linux
async def test_a_worker_that_dies_in_the_middle_of_its_answer_is_replaced(one_worker, tmp_path):
    job = partial(worker_jobs.die_once_while_answering, tmp_path / "died")
    assert await asyncio.wait_for(one_worker.run(1, job), 60) == "whole"


async def test_a_busy_server_leaves_a_worker_free_and_servers_take_turns(tmp_path):
    workers, begun = Workers(0), tmp_path / "begun"

    def start(server, name):
        return asyncio.create_task(workers.run(server, partial(worker_jobs.wait_for, tmp_path / name, begun)))

    async def started(*names):
        await until(lambda: begun.exists() and sorted(begun.read_text().split()) == sorted(names))

    jobs = [start("busy", f"busy-{number}") for number in range(4)]
    await started("busy-0", "busy-1")
    jobs += [start("quiet", "quiet"), start("late", "late"), start("gone", "gone")]
    await started("busy-0", "busy-1", "quiet")
    jobs.pop().cancel()
    (tmp_path / "busy-0").touch()
    await started("busy-0", "busy-1", "quiet", "late")
    for name in ("busy-1", "busy-2", "busy-3", "quiet", "late"):
        (tmp_path / name).touch()
    await asyncio.gather(*jobs)
    workers.close()


def _is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@needs_linux
async def test_a_worker_killed_in_mid_turn_costs_nothing_and_none_outlives_the_bot(fake, guild, tmp_path):
    fleet = [ship(side, f"{side} {n}", n, y) for side, y in (("Red", 0), ("Blue", 30)) for n in range(100)]
    async with BotProcess(fake, tmp_path, workers=1) as bot:
        await begin(fake, guild, bot, fleet)
        reports, [worker] = len(fake.channels.posts[guild.channel("red")]), bot.workers()
        turn = fake.type(guild, guild.referee, "turn next")
        await until(lambda: Path(f"/proc/{worker}/stat").read_text().rpartition(") ")[2][0] == "R")
        os.kill(worker, signal.SIGKILL)
        assert (await turn).succeeded
        await bot.delivered()
        assert (bot.turn(), len(fake.channels.posts[guild.channel("red")])) == (2, reports + 1)
        assert bot.logged("A worker process has died") == 1 and not bot.logged("ERROR") and bot.is_sound()

        for stop in (signal.SIGTERM, signal.SIGKILL):
            if stop == signal.SIGKILL:
                await bot.start()
            await until(bot.workers)
            children = bot.children()
            for pid in [bot.process.pid, *(bot.workers() if stop == signal.SIGTERM else ())]:  # as systemd does
                os.kill(pid, stop)
            assert await bot.exit_status() == (0 if stop == signal.SIGTERM else -stop)
            await until(lambda children=children: not any(map(_is_alive, children)))
