"""A row of a modifier table. The resolver, the referee's working, /rules and /odds all read the same rows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.rules.results import Mode

Subject = TypeVar("Subject")
Term = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Modifier(Generic[Subject]):
    name: str
    rule: str
    value: Callable[[Subject], int]
    mode: Mode | None = None


def flat(name: str, amount: int, holds: Callable[[Subject], object], mode: Mode | None = None) -> Modifier[Subject]:
    return Modifier(name, f"{amount:+d}".replace("-", "−"), lambda subject: amount if holds(subject) else 0, mode)


def terms(table: Iterable[Modifier[Subject]], subject: Subject, mode: Mode | None = None) -> list[Term]:
    """The rows that apply and are not zero."""
    return [(row.name, value) for row in table if row.mode in (None, mode) and (value := row.value(subject))]


def summed(applied: Iterable[Term]) -> tuple[int, str]:
    """The total, and the working as a piece to append to other working."""
    total, working = 0, ""
    for name, value in applied:
        total += value
        working += f"; {name} {value:+d}"
    return total, working
