"""People's text and numbers, kept as text in Markdown and in spreadsheets."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from bot.basics.names import closest, tidy

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
_MARKDOWN = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|^[#>-]")
_ESCAPED = re.compile(r"\\(.)|\*\*|[`\u200b]")
# A spreadsheet may split a line on semicolons or tabs instead of commas, so a formula can start after either.
# The pattern starts with the separator, which is far quicker to search for, so one is put before the text as well.
_FORMULA = re.compile(r"""([;\t\r\n])(?=[ "']*[=+\-@])""")
_ESCAPED_FORMULA = re.compile(rf"{_FORMULA.pattern}'")


def esc(text: str) -> str:
    """Text that Discord shows as typed: no Markdown, link or mention."""
    return _MARKDOWN.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def unesc(markdown: str) -> str:
    """Our own Markdown as plain text, for a file or a terminal."""
    return _ESCAPED.sub(lambda match: match[1] or "", markdown)


def bold(text: str) -> str:
    return f"**{esc(text)}**"


def quote(typed: object) -> str:
    """What someone typed, short enough to repeat in an answer."""
    return f"“{esc(clip(tidy(str(typed)[:200]), 70))}”"


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def cell(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return _FORMULA.sub(lambda found: f"{found[1]}'", f";{text}")[1:]


def uncell(text: str) -> str:
    return _ESCAPED_FORMULA.sub(lambda found: found[1], f";{text}")[1:] if "'" in text else text


def nearest(typed: str, names: Iterable[str]) -> str:
    """A sentence that suggests the closest name, or nothing. It starts with a space."""
    meant = closest(typed, names)
    return f" Did you mean {bold(meant)}?" if meant else ""


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def tally(names: Iterable[str], separator: str = ", ") -> str:
    return separator.join(name if count == 1 else f"{count}× {name}" for name, count in Counter(names).items())


def listing(items: Sequence[str], most: int = 12, last: str = "and") -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most} more"
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def name_list(names: Iterable[str], most: int = 12, last: str = "and") -> str:
    return listing([esc(name) for name in names], most, last)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def number(value: float, places: int = 1) -> str:
    """No trailing zeros, and no negative zero."""
    return f"{round(value, places) + 0.0:.12g}"


def point(x: float, y: float) -> str:
    return f"({number(x)}, {number(y)})"
