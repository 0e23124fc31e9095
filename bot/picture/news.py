"""What changed between two states of a side's picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.model.contact import Contact
from bot.model.events import Note
from bot.model.results import RANK
from bot.model.ship import Ship
from bot.picture.picture import Picture

# "shared" means that the side's best result is the same, but another of its ships has gained or improved a lock.
Change = Literal["destroyed", "new", "found", "damaged", "better", "shared", "changed", "weaker", "merged", "lost"]


@dataclass(slots=True)
class Report:
    """One message for a side."""

    picture: Picture
    occasion: Literal["opening", "restored", "scan", "update"]
    changes: dict[str, Change] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    unmasked: list[str] = field(default_factory=list)  # labels that have proved false, and are gone
    focus: str | None = None  # the one contact that was asked about
    turns: int = 1  # opened at once

    @property
    def has_news(self) -> bool:
        return bool(self.changes or self.unmasked)


def changes(before: Mapping[str, Contact], picture: Picture) -> dict[str, Change]:
    if before is picture.force.contacts:  # They are replaced whenever the side learns anything.
        return {}
    found = {label: _change(picture, before.get(label), new) for label, new in picture.force.contacts.items()}
    return {label: change for label, change in found.items() if change}


def _lock_rank(contact: Contact, ship: Ship) -> int:
    return RANK[contact.lock_of(ship) or "nothing"]


def _change(picture: Picture, old: Contact | None, new: Contact) -> Change | None:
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
    if new.facts.get("rows_lost", 0) > old.facts.get("rows_lost", 0):
        return "damaged"
    # Results that give the same lock count as equal, because the facts that a higher one gave are not forgotten.
    was, now = (RANK[picture.rules.locks.get(contact.result, contact.result)] for contact in (old, new))
    if now != was:
        return "better" if now > was else "weaker"
    if old.part_of:
        return "changed"
    if new.facts.keys() - old.facts.keys():
        return "better"
    if new.seen != old.seen:
        return None
    if new.locks != old.locks:
        gains = [_lock_rank(new, ship) - _lock_rank(old, ship) for ship in picture.force.ships]
        if any(gains):
            return "shared" if max(gains) > 0 else "changed"
    return "changed" if (new.x, new.y, new.count, new.facts) != (old.x, old.y, old.count, old.facts) else None
