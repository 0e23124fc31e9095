"""What changed between two states of a side's picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.picture.contact import Contact
from bot.picture.picture import Picture
from bot.rules.results import FIRM, LADDERS, RANK

Change = Literal["destroyed", "new", "found", "better", "weaker", "lost"]


@dataclass(slots=True)
class Report:
    """One message for a side."""

    picture: Picture
    occasion: Literal["opening", "scan", "update"]
    changes: dict[str, Change] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # Markdown, about the side's own objects
    passed: list[Contact] = field(default_factory=list)  # came and went during a run of turns
    focus: str | None = None  # the one contact that was asked about
    worded: list[str] | None = None  # the changes, kept because a scan's reply and its post both show them


def changes(before: Mapping[str, Contact], after: Mapping[str, Contact]) -> dict[str, Change]:
    found = {label: _change(before.get(label), contact) for label, contact in after.items()}
    return {label: change for label, change in found.items() if change}


def _change(old: Contact | None, new: Contact) -> Change | None:
    if new.destroyed:
        return None if old and old.destroyed else "destroyed"
    if old is None:
        return "new" if new.fresh else "lost"
    if old.fresh != new.fresh or old.destroyed:
        return "found" if new.fresh else "lost"
    if _grade(new) != _grade(old):
        return "better" if _grade(new) > _grade(old) else "weaker"
    more_may_fire = new.seen == old.seen and new.locks != old.locks
    return "better" if more_may_fire or new.facts.keys() - old.facts.keys() else None


def _grade(contact: Contact) -> int:
    """All firing solutions are alike, as what the better ones add is remembered anyway."""
    return min(RANK[contact.result], FIRM) if contact.result in LADDERS["signature"] else RANK[contact.result]
