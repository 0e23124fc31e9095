"""An uploaded file as text, TOML or JSON, within the limits."""

import json
import re
import tomllib
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.text import clip, esc

MOST_TOML_TABLES = 10_000

# tomllib's time and memory grow with the square of a dotted key's length, and steeply with each table.
_KEY_PART = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)"""
_DEEP_KEY = re.compile(rf"{_KEY_PART}{{8}}(?:[=\]]|{_KEY_PART}{{56}})")
_TABLE = re.compile(r"""\n[ \t]*+(?:\[|[^.=#\n]*+\.[^=\n]*+=)""")
_TOO_DEEP = "The file is nested too deeply to be a fleet or a scenario."
_TOO_MANY_DIGITS = "The file holds a number with too many digits."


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
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        last_line = text.rstrip().count("\n") + 1
        place = place.rstrip(")").replace("end of document", f"line {last_line}, its end")
        raise Refusal(
            f"The file is not valid TOML at {place}: {esc(clip(cause, 150))}. "
            'Text goes in straight quotes, as in `name = "Lantern"`, and decimals take a point.'
        ) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal(_TOO_MANY_DIGITS) from None


def parse_json(data: bytes) -> object:
    text = decode(data)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{esc(error.msg.removesuffix(' at'))}. Save it again from the ship builder."
        ) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal(_TOO_MANY_DIGITS) from None
