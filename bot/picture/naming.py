"""Names and ids that are not in use yet."""

from collections.abc import Container, Iterator
from itertools import count

from bot.text import fold


def free_names(stem: str, taken: Container[str], first: int = 2) -> Iterator[str]:
    """Such as "Huron 2", "Huron 3", without end. `taken` holds folded names."""
    numbered = (f"{stem} {number}" for number in count(first))
    return (name for name in numbered if fold(name) not in taken)


def free_id(stem: str, taken: Container[str]) -> str:
    if stem not in taken:
        return stem
    return next(id_ for number in count(2) if (id_ := f"{stem}#{number}") not in taken)
