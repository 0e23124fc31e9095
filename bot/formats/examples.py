"""The bundled scenarios."""

import re
import tomllib
from importlib import resources

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import name_list, nearest, quote

_FOLDER = resources.files("bot") / "examples"


def names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml"))


def summaries() -> dict[str, str]:
    """The first sentence of each example's briefing, by the example's name."""
    return {name: re.split(r"(?<=\.)\s", tomllib.loads(read(name).decode())["briefing"])[0] for name in names()}


def name_of(typed: str) -> str:
    """A pasted suggestion has the example's summary after its name."""
    wanted = fold(typed.partition(" · ")[0]).replace(" ", "-")
    if wanted not in names():
        known = name_list(names())
        raise Refusal(f"There is no example {quote(typed)}.{nearest(typed, names())} The examples: {known}.")
    return wanted


def read(name: str) -> bytes:
    return (_FOLDER / f"{name_of(name)}.toml").read_bytes()
