"""The bundled scenarios."""

from importlib import resources

from bot.errors import Refusal
from bot.names import fold
from bot.text import name_list, nearest, quote

_FOLDER = resources.files("bot.demo") / "examples"


def names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml"))


def read(name: str) -> bytes:
    wanted = fold(name).replace(" ", "-")
    if wanted not in names():
        raise Refusal(f"There is no example {quote(name)}.{nearest(name, names())} The examples: {name_list(names())}.")
    return (_FOLDER / f"{wanted}.toml").read_bytes()
