"""What changed between two states of a side's picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.picture.contact import Contact
from bot.picture.force import Force
from bot.picture.picture import Picture
from bot.rules.results import FIRM, LADDERS, RANK

Change = Literal["destroyed", "new", "found", "better", "changed", "weaker", "merged", "lost"]


@dataclass(slots=True)
class Report:
    """One message for a side."""

    picture: Picture
    occasion: Literal["opening", "scan", "update"]
    changes: dict[str, Change] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # Markdown, about the side's own objects
    unmasked: list[str] = field(default_factory=list)  # labels that have proved false, and are gone
    focus: str | None = None  # the one contact that was asked about
    may_resume: bool = False  # a contact has just ended written orders


def changes(before: Mapping[str, Contact], force: Force) -> dict[str, Change]:
    found = {label: _change(force, before.get(label), contact) for label, contact in force.contacts.items()}
    return {label: change for label, change in found.items() if change}


def _change(force: Force, old: Contact | None, new: Contact) -> Change | None:
    if new.destroyed:
        return None if old and old.destroyed else "destroyed"
    if old is None:
        return "new"
    if not new.fresh:
        return "lost" if old.fresh else None
    if new.part_of:
        return None if new.part_of == old.part_of else "merged"
    if not old.fresh or old.destroyed:
        return "found"
    if old.part_of and _grade(new) == _grade(old):
        return "changed"
    if _grade(new) != _grade(old):
        return "better" if _grade(new) > _grade(old) else "weaker"
    if new.facts.keys() - old.facts.keys():
        return "better"
    if new.seen != old.seen:
        return None
    if new.locks != old.locks and any(new.lock_of(ship) != old.lock_of(ship) for ship in force.ships):
        return "better"
    return "changed" if (new.x, new.y, new.count, new.facts) != (old.x, old.y, old.count, old.facts) else None


def _grade(contact: Contact) -> int:
    """All firing solutions are alike, as what the better ones add is remembered anyway."""
    return min(RANK[contact.result], FIRM) if contact.result in LADDERS["signature"] else RANK[contact.result]
