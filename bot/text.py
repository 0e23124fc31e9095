"""People's text: tidied, matched, and kept as text in messages and spreadsheets."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

_MARKDOWN = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|^[#>-]")
_ESCAPED = re.compile(r"\\(.)|\*\*|[`\u200b]")
# Control characters other than white space, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Characters that show nothing by themselves. Some shape their neighbours, as in emoji and Persian, so text keeps them.
_INVISIBLES = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c-\u200f\u2060-\u206f\u2800\u3164\ufe00-\ufe0f"
    "\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_INVISIBLE = re.compile(f"[{_INVISIBLES}]")
_VISIBLE = re.compile(f"[^ {_INVISIBLES}]")
# A spreadsheet may split a line on semicolons or tabs instead of commas, so a formula can start after either.
_FORMULA = re.compile(r"""(?<![^;\t\r\n])(?=[ "']*[=+\-@])""")
_ESCAPED_FORMULA = re.compile(rf"{_FORMULA.pattern}'")


def tidy(text: str) -> str:
    """One line, single spaces, and one spelling of each accent. Text that shows nothing becomes empty."""
    line = " ".join(_UNPRINTABLE.sub("", unicodedata.normalize("NFC", text)).split())
    return line if _VISIBLE.search(line) else ""


def fold(text: str) -> str:
    """The form in which names are compared. Phones type a curly apostrophe for a straight one."""
    # A name that an earlier release stored may show nothing, and must still differ from the others.
    return (tidy(_INVISIBLE.sub("", text)) or text.strip()).replace("’", "'").casefold()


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
    return _FORMULA.sub("'", text)


def uncell(text: str) -> str:
    return _ESCAPED_FORMULA.sub("", text)


def nearest(typed: str, names: Iterable[str]) -> str:
    """A sentence that suggests the closest name, or nothing. It starts with a space."""
    by_fold = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed[:100]), by_fold, n=1)
    return f" Did you mean {bold(by_fold[close[0]])}?" if close else ""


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
