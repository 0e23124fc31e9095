"""What the simulations of a battle and of a war share: their input, and playing their games on every core."""

import gc
import os
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from bot.basics import limits
from bot.basics.errors import Illegal, Refusal
from bot.basics.names import fold
from bot.basics.text import name_list, quote
from bot.render.refusals import worded

Result = TypeVar("Result")
Kind = TypeVar("Kind", bound=str)

# Windows can wait on only about 60 processes at once, and a larger pool hangs there.
MOST_WORKERS = 60
# A game makes many objects and almost no cycles, so collecting at Python's usual 700 wastes a twentieth of its time.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def worker_count(jobs: int | None, games: int) -> int:
    cores = os.cpu_count() or 1
    return min(jobs or cores, cores, games, MOST_WORKERS)


def results(play: Callable[[int], Result], games: int, seed: int, jobs: int | None) -> Iterator[Result]:
    """In order. `play` is given each game's own seed, which does not depend on how the games are shared out."""
    console = Console(stderr=True)
    with Pool(worker_count(jobs, games), _prepare_worker) as pool:
        played = pool.imap(partial(_play, play, seed), range(games))
        yield from track(played, "Playing", games, console=console, transient=True, disable=not console.is_terminal)


def _prepare_worker() -> None:
    """A worker ignores Ctrl-C, so that the main process alone handles it and stops them all."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def _play(play: Callable[[int], Result], seed: int, number: int) -> Result:
    return play(Random(f"{seed} {number}").getrandbits(63))


@contextmanager
def refusals_in_one_line() -> Iterator[None]:
    try:
        yield
    except (Illegal, Refusal) as why:
        raise Refusal(" ".join(line.removeprefix("- ") for line in worded(why).splitlines())) from None


def read_file(source: str) -> bytes:
    """Just enough of it to tell that it is too large, if it is."""
    try:
        with Path(source).open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {quote(source)}: {error.strerror}.") from None


def levels_by_side(sides: Iterable[str], typed: Mapping[str, str], known: Iterable[Kind], what: str) -> dict[str, Kind]:
    """`known` are the levels that can play a `what`. A side that is not named is a captain."""
    kinds, playing = {str(level): level for level in known}, dict.fromkeys(sides, "captain")
    for name, level in typed.items():
        if (side := next((side for side in playing if fold(side) == fold(name)), None)) is None:
            raise Refusal(f"The {what} has no side {quote(name)}. Its sides: {name_list(playing)}.")
        if level not in kinds:
            raise Refusal(f"{quote(level)} cannot play a {what}. Give one of {', '.join(kinds)}.")
        playing[side] = level
    return {side: kinds[level] for side, level in playing.items()}
