"""The forms that a rule set's tables take. The resolver, the referee's working, /rules and /odds all read them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.model.results import Mode, Result
from bot.model.rolls import Term
from bot.model.settings import RuleSet

Subject = TypeVar("Subject")


@dataclass(frozen=True, slots=True)
class SensorTable:
    """All that a side may know of its rule set."""

    name: RuleSet
    ladder: tuple[Result, ...]  # the results that give a contact, weakest first
    shows: Mapping[Result, tuple[str, ...]]  # the facts of a contact that each result adds
    locks: Mapping[Result, Result]  # the results that let a ship fire, and the lock that each gives
    band_shift: Mapping[Result, int]  # what each lock adds to the band to fire at
    settings: frozenset[str]  # those that mean something under these rules alone
    has_pools: bool  # and so datalinks
    has_running_quiet: bool
    missiles_need_a_lock: bool  # where the referee settles fire
    needs_fire_control: bool
    shows_in_combat: Mapping[Result, tuple[str, ...]]  # what a result adds to `shows` in rolled combat


@dataclass(frozen=True, slots=True)
class Modifier(Generic[Subject]):
    name: str
    rule: str
    value: Callable[[Subject], int]
    mode: Mode | None = None


def flat(name: str, amount: int, holds: Callable[[Subject], object], mode: Mode | None = None) -> Modifier[Subject]:
    return Modifier(name, f"{amount:+d}".replace("-", "−"), lambda subject: amount if holds(subject) else 0, mode)


def terms(table: Iterable[Modifier[Subject]], subject: Subject, mode: Mode | None = None) -> tuple[Term, ...]:
    """The rows that apply and are not zero."""
    return tuple([(row.name, value) for row in table if (row.mode or mode) == mode and (value := row.value(subject))])


def total_of(applied: Iterable[Term]) -> int:
    return sum([value for _, value in applied])
