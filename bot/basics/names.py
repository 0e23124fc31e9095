"""People's names for things: tidied, compared and numbered."""

import difflib
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import count

# Control characters other than white space, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Characters that show nothing by themselves. Some shape their neighbours, as in emoji and Persian, so text keeps them.
_INVISIBLES = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c-\u200f\u2060-\u206f\u2800\u3164\ufe00-\ufe0f"
    "\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_INVISIBLE = re.compile(f"[{_INVISIBLES}]")
_VISIBLE = re.compile(f"[^ {_INVISIBLES}]")


def _is_plain(text: str) -> bool:
    """Nearly all text is, and then there is nothing to search for or to normalise."""
    return text.isascii() and text.isprintable()


def tidy(text: str) -> str:
    """One line, single spaces, and one spelling of each accent. Text that shows nothing becomes empty."""
    if _is_plain(text):
        return " ".join(text.split())
    line = " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())
    return line if _VISIBLE.search(line) else ""


def fold(text: str) -> str:
    """The form in which names are compared. Phones type a curly apostrophe for a straight one."""
    if _is_plain(text):
        return " ".join(text.lower().split())
    # A name that an earlier release stored may show nothing, and must still differ from the others.
    return (tidy(_INVISIBLE.sub("", text)) or text.strip()).replace("’", "'").casefold()


def closest(typed: str, names: Iterable[str]) -> str | None:
    by_fold = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(typed[:100]), by_fold, n=1)
    return by_fold[close[0]] if close else None


def split_names(text: str, known: Iterable[str]) -> list[str]:
    """A comma-separated list, in which a known name may itself hold commas."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    spelled = {fold(name).replace(", ", ","): name for name in known}
    found = []
    while parts:
        spans = range(min(len(parts), 30), 1, -1)
        taken = next((span for span in spans if fold(",".join(parts[:span])) in spelled), 1)
        name = ",".join(parts[:taken])
        found.append(spelled.get(fold(name), name))
        del parts[:taken]
    return list(dict.fromkeys(found))


def free_names(stem: str, taken: Container[str], first: int = 2) -> Iterator[str]:
    """Such as "Huron 2", "Huron 3", without end. `taken` holds folded names."""
    numbered = (f"{stem} {number}" for number in count(first))
    return (name for name in numbered if fold(name) not in taken)


def free_id(stem: str, taken: Container[str]) -> str:
    if stem not in taken:
        return stem
    return next(id_ for number in count(2) if (id_ := f"{stem}#{number}") not in taken)
