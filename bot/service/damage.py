"""Finding the stored documents that can no longer be read."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.model.documents import BATTLE, RESERVES, ROSTER, WAR, Roster
from bot.model.war.header import is_war_number
from bot.store.campaigns import each_document

_MODELS: dict[str, TypeAdapter[Any]] = {"roster": ROSTER, "reserves": RESERVES, "battle": BATTLE, "war": WAR}
ADVICE = "Restore a backup, or delete the campaign with `bogey erase campaign`."


def read_roster(state: bytes) -> Roster | None:
    with suppress(ValidationError):
        return ROSTER.validate_json(state)
    return None


def find_damage(database: Path, *, finished: bool) -> dict[int, list[str]]:
    """The unreadable parts of each campaign that has any. With `finished`, battles that have ended count too."""
    damage: dict[int, list[str]] = {}
    for campaign, row, number, document in each_document(database, finished):
        kind = "war" if number and is_war_number(number) else row
        try:
            _MODELS[kind].validate_json(document)
        except ValidationError:
            damage.setdefault(campaign, []).append(f"{kind} {number}" if number else kind)
    return damage


def describe(campaign: int, parts: list[str]) -> str:
    return f"Campaign {campaign} is damaged ({', '.join(parts)})."
