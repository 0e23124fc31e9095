"""One process that takes jobs from the bot, and whose death is noticed at any moment."""

import atexit
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from bot.basics import logs
from bot.basics.errors import Crashed, Illegal, Refusal, Unconfirmed

Outcome = TypeVar("Outcome")


class Died(Exception):
    """The worker's process has ended, with its job unanswered."""


def guarded(job: Callable[[], Outcome]) -> Outcome:
    try:
        return job()
    except (Illegal, Unconfirmed):
        raise
    except Refusal as refusal:  # a subclass may not survive pickling
        raise Refusal(str(refusal), refusal.reason) from None
    except Exception as error:
        raise Crashed(logs.trace(error)) from None


def _end_with_the_bot() -> None:
    """Even in the middle of a job, and even if the bot is killed."""
    bot = multiprocessing.parent_process()
    assert bot is not None
    bot.join()
    os._exit(0)


def _serve(pipe: Connection, log_level: str) -> None:
    # A supervisor signals every process of the service, and the bot needs its workers to finish what is at work.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # When the cores are all busy, the bot's own process must still answer Discord in time.
    logs.configure(log_level)
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(job: bytes) -> bytes:
    try:
        return guarded(lambda: pickle.dumps((pickle.loads(job)(), None)))
    except Exception as error:
        return pickle.dumps((None, error))


class Worker:
    """A `ProcessPoolExecutor` will not do: it waits for ever if its process is killed while sending a large result."""

    def __init__(self, log_level: str) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, log_level))
        self._process.start()
        atexit.register(self.stop)  # or Python would wait for the process as it exits
        theirs.close()  # The pipe then ends with the process, which holds the only other copy.

    def call(self, job: Callable[[], Outcome]) -> Outcome:
        """It blocks, so it is called from a thread."""
        try:
            self._pipe.send(job)
            answer: tuple[Any, Exception | None] = self._pipe.recv()
        except (EOFError, OSError):
            raise Died from None
        outcome: Outcome = answer[0]
        if answer[1]:
            raise answer[1]
        return outcome

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self._process.kill()
        self._process.join()
