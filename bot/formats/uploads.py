"""An uploaded file as text, TOML or JSON, within the limits, and the list of its faults."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from bot.basics import limits
from bot.basics.errors import Faults, Refusal
from bot.basics.text import clip, counted, esc

MOST_TOML_TABLES = 10_000
MOST_FAULTS = 3000  # Suggesting a name is slow, and nobody fixes more than this by hand.

# tomllib's time and memory grow with the square of a dotted key's length, and steeply with each table.
_KEY_PART = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)"""
_DEEP_KEY = re.compile(rf"{_KEY_PART}{{8}}(?:[=\]]|{_KEY_PART}{{56}})")
_TABLE = re.compile(r"""\n[ \t]*+(?:\[|[^.=#\n]*+\.[^=\n]*+=)""")
_TOO_DEEP = "The file is nested too deeply to be a fleet, a scenario or a map."


class FaultList:
    """Gathers a file's faults, so that one refusal lists them all. `outcome` is its first sentence."""

    def __init__(self, outcome: str) -> None:
        self._outcome = outcome
        self.found: list[str] = []

    def add(self, where: str, *faults: str) -> None:
        for fault in faults:
            self.found.append(f"{where}: {fault}" if where else fault)
            if len(self.found) == MOST_FAULTS:
                raise Faults(f"{self._outcome} Reading stopped after {MOST_FAULTS:,} faults:", self.found)

    def refuse_if_any(self) -> None:
        if self.found:
            raise Faults(f"{self._outcome} The file has {counted(len(self.found), 'fault')}:", self.found)


def check_size(data: bytes) -> None:
    if len(data) > limits.UPLOAD_BYTES:
        raise Refusal(f"The file is too large: the limit is {limits.UPLOAD_BYTES // limits.MIB} MiB.")


def decode(data: bytes, save_as: str = "UTF-8") -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"The file is not UTF-8 text. Save it as “{save_as}” and send it again.") from None


def parse_toml(data: bytes) -> dict[str, Any]:
    text = decode(data)
    if _DEEP_KEY.search(text):
        raise Refusal(_TOO_DEEP)
    if len(_TABLE.findall(text)) > MOST_TOML_TABLES:
        raise Refusal(f"The file has too many entries: the limit is {MOST_TOML_TABLES:,}.")
    document: dict[str, Any] = _parse(tomllib.loads, text)
    return document


def parse_json(data: bytes) -> object:
    return _parse(json.loads, decode(data))


def _parse(loads: Callable[[str], Any], text: str) -> Any:
    try:
        return loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        last_line = text.rstrip().count("\n") + 1
        place = place.rstrip(")").replace("end of document", f"line {last_line}, its end")
        raise Refusal(
            f"The file is not valid TOML at {place}: {esc(clip(cause, 150))}. "
            'Text goes in straight quotes, as in `name = "Lantern"`, and decimals take a point.'
        ) from None
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{esc(error.msg.removesuffix(' at'))}. Save it again from the ship builder."
        ) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal("The file holds a number with too many digits.") from None


def plain_key(typed: str) -> str:
    """The form in which keys are compared: "Crack Crew", "crack-crew" and "crackCrew" are one key."""
    return "".join(filter(str.isalnum, typed[:100])).casefold()


def take_section(document: dict[str, Any], name: str, faults: FaultList) -> Any:
    """Removes a key from a TOML document, however it is spelled, and returns its value or None."""
    values = [document.pop(key) for key in list(document) if plain_key(key) == name]
    if len(values) > 1:
        faults.add("", f"`{name}` is spelled in two ways. Use one throughout.")
    return values[-1] if values else None


def take_tables(document: dict[str, Any], name: str, noun: str, faults: FaultList) -> dict[str, dict[str, Any]]:
    """Removes one `[[array]]`, and returns its tables by their places, such as "Ship 3"."""
    section, tables = take_section(document, name, faults), {}
    for position, table in enumerate([] if section is None else section if isinstance(section, list) else [section], 1):
        if isinstance(table, dict):
            tables[f"{noun} {position}"] = table
        else:
            faults.add(f"{noun} {position}", f"must be a table of fields, under a line `[[{name}]]`.")
    return tables
