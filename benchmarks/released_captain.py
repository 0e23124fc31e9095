"""The captain of release 0.2.0, taken from git and fitted to today's engine, as an opponent to measure against."""

import importlib
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

COMMIT = "1df2a20"
PACKAGE = "released_computer"
# These are the names that have moved since. Nothing about how it plays is changed.
MOVED = {
    "bot.computer": PACKAGE,
    "bot.errors": "bot.basics.errors",
    "bot.names": "bot.basics.names",
    "partial(flights.check, fleet)": "flights.check",
    "fleet.has_room": "picture.has_room",
}


def _git(*arguments):
    return subprocess.run(["git", *arguments], cwd=Path(__file__).parents[1], check=True, capture_output=True).stdout


def load():
    """Returns its function from a picture to orders."""
    with tempfile.TemporaryDirectory() as folder:
        (package := Path(folder, PACKAGE)).mkdir()
        for name in _git("ls-tree", "--name-only", f"{COMMIT}:bot/computer").decode().split():
            source = _git("show", f"{COMMIT}:bot/computer/{name}").decode()
            for old, new in MOVED.items():
                source = source.replace(old, new)
            (package / name).write_text(source, encoding="utf-8")
        sys.path.append(folder)
        return partial(importlib.import_module(f"{PACKAGE}.captain").orders, None)
