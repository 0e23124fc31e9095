"""A campaign's past, which play does not read."""

from typing import NamedTuple


class Packed(NamedTuple):
    """Gzipped history: a battle as one of its turns closed, or a batch of that turn's rolls."""

    battle: int
    turn: int
    data: bytes


class AuditRow(NamedTuple):
    at: int
    user_id: int | None  # None for a deadline
    command: str
    options: str
    battle: int | None
    turn: int | None
