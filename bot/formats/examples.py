"""The bundled scenarios."""

from importlib import resources

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import name_list, nearest, quote

_FOLDER = resources.files("bot") / "examples"


def names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml"))


def read(name: str) -> bytes:
    wanted = fold(name).replace(" ", "-")
    if wanted not in names():
        raise Refusal(f"There is no example {quote(name)}.{nearest(name, names())} The examples: {name_list(names())}.")
    return (_FOLDER / f"{wanted}.toml").read_bytes()
