"""The loopback launcher, with a task that reports each time the event loop is late."""

import asyncio
import runpy
import sys
import time
from functools import partial

from tests.support.loopback.launcher import point_at_the_fake

TICK = 0.002


async def watch():
    while True:
        before = time.perf_counter()
        await asyncio.sleep(TICK)
        if (late := time.perf_counter() - before - TICK) > 0.005:
            print(f"late {late}", file=sys.stderr, flush=True)


async def serve_watched(serve, config):
    watcher = asyncio.create_task(watch())
    await serve(config)
    watcher.cancel()


if __name__ == "__main__":
    point_at_the_fake()
    from bot.host import serving  # only now, so that it gets the fake's clock

    serving.serve = partial(serve_watched, serving.serve)
    runpy.run_module("bot", run_name="__main__")
