"""Picking one of a file's fleets or sheets by name."""

from collections.abc import Sequence

from bot.basics import limits
from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import bold, clip, listing, nearest, quote

MOST_LISTED = 20


def choose(names: Sequence[str], wanted: str | None, noun: str) -> int:
    """The position of the name that is `wanted`, or of the only one that contains it."""
    if not wanted:
        if len(names) == 1:
            return 0
        raise Refusal(f"The file has {len(names)} {noun}s. Pick one with `fleet`: {_listed(names)}.")
    typed = fold(wanted)
    folded = [fold(name) for name in names]
    matches = [n for n, name in enumerate(folded) if (typed == name if typed in folded else typed in name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        fitting = _listed([names[n] for n in matches])
        raise Refusal(f"{quote(wanted)} fits several {noun}s. Pick one with `fleet`: {fitting}.")
    suggestion = nearest(wanted, names[:MOST_LISTED])
    raise Refusal(f"The file has no {noun} {quote(wanted)}.{suggestion} It has {_listed(names, 'and')}.")


def _listed(names: Sequence[str], last: str = "or") -> str:
    return listing([bold(clip(name, limits.NAME)) for name in names], MOST_LISTED, last)
