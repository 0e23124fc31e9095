"""The small words of a war's history: numbers, sides and ships, as they read in a sentence."""

from collections.abc import Iterable

from bot.basics.text import counted, esc
from bot.model.war.star_map import StarSystem
from bot.render.referee.war.chronicle import Hull, points_of

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"


def spelled(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def some(count: int, noun: str) -> str:
    return f"{spelled(count)} {counted(count, noun).partition(' ')[2]}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{spelled(count)} times")


def opening(text: str) -> str:
    """For text that starts with a word of ours, and never with a name."""
    return text[0].upper() + text[1:]


def sentences(parts: Iterable[str | None]) -> str:
    return " ".join(filter(None, parts))


def clauses(parts: list[str]) -> str:
    """They may have lists of their own, so the last is set off by a comma too."""
    separator = "; " if parts[2:] and any("," in part or " and " in part for part in parts) else ", "
    return separator.join([*parts[:-1], f"and {parts[-1]}"]) if parts[1:] else parts[0]


def place(system: StarSystem) -> str:
    return f"the key system {esc(system.name)}" if system.key else esc(system.name)


def _kind(hull: Hull) -> str:
    """A ship that is named after its class, as Eclipse 1 is after Eclipse Battlecruiser, does not repeat the word."""
    first, _, rest = hull.ship_class.partition(" ")
    if hull.name.partition(" ")[0] != first:
        return esc(hull.ship_class)
    return esc(rest.lower() if rest.istitle() else rest)


def ship(hull: Hull) -> str:
    return (f"the {_kind(hull)} " if _kind(hull) else "") + f"*{esc(hull.name)}*"


def points(hulls: list[Hull]) -> str:
    return "1 point" if points_of(hulls) == 1 else f"{points_of(hulls):,} points"


def strength(hulls: list[Hull]) -> str:
    return f"{some(len(hulls), 'ship') if hulls[1:] else ship(hulls[0])} ({points(hulls)})"


def casualties(hulls: list[Hull]) -> str:
    """One is named, and so are two that differ. Of more, the dearest is, if there is one."""
    dearest, *others = sorted(hulls, key=lambda hull: -hull.points)
    if not others:
        return ship(dearest)
    if dearest.points == others[-1].points:
        return some(len(hulls), "ship")
    return (
        f"{some(len(hulls), 'ship')}, {ship(dearest)} among them"
        if others[1:]
        else f"{ship(dearest)} and {ship(others[0])}"
    )
