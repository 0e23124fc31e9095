"""The loopback launcher, with a task that reports each time the event loop is late."""

import asyncio
import runpy
import sys
import time

from bot import serving

TICK = 0.002
serve = serving.serve


async def watch():
    while True:
        before = time.perf_counter()
        await asyncio.sleep(TICK)
        if (late := time.perf_counter() - before - TICK) > 0.005:
            print(f"late {late}", file=sys.stderr, flush=True)


async def serve_watched(config):
    watcher = asyncio.create_task(watch())
    await serve(config)
    watcher.cancel()


if __name__ == "__main__":
    serving.serve = serve_watched
    runpy.run_module("tests.support.loopback.launcher", run_name="__main__")
