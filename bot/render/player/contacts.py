"""Contacts in words."""

import math
from collections.abc import Iterable
from itertools import repeat
from operator import itemgetter

from bot.model.contact import Contact
from bot.model.results import Result
from bot.model.ship import Ship
from bot.picture.gunnery import LONGEST_REACH, shots_at
from bot.picture.picture import Picture
from bot.picture.pools import budgets, costs
from bot.picture.weapons import band_to_fire_at
from bot.render.message import Message, heading, lines
from bot.render.player.fight import tally
from bot.render.player.pools import pool_title
from bot.render.terms import condition
from bot.rules.space import bearing, range_between
from bot.text import bold, counted, esc, listing, name_list, number, point

_LEVELS: dict[Result, str] = {
    "blip": "blip",
    "bogey": "bogey",
    "soft_lock": "soft lock",
    "hard_lock": "hard lock",
    "compensated": "compensated lock",
}
_KINDS = {"ship": "A ship", "decoy": "A decoy", "missile": "A missile salvo", "fighters": "A group of fighters"}


def level(contact: Contact) -> str:
    if contact.destroyed:
        return "destroyed"
    if not contact.fresh:
        return f"stale, last seen on turn {contact.seen}"
    if contact.part_of:
        return f"now part of {contact.part_of}"
    if contact.count:
        return f"bogey of {counted(contact.count, 'object')}"
    return _LEVELS.get(contact.result, "firing solution")


def by_urgency(picture: Picture, contacts: Iterable[Contact] | None = None) -> list[tuple[Contact, Ship | None]]:
    """Fresh before stale and near before far, each with the closest own ship."""
    ships = picture.force.observers or picture.force.afloat
    spots = [(ship.x, ship.y) for ship in ships]
    ranked = []
    for contact in picture.force.contacts.values() if contacts is None else contacts:
        ranges = list(map(math.dist, spots, repeat((contact.x, contact.y))))
        least = min(ranges, default=0)
        ranked.append(
            ((not contact.fresh, least, contact.label), contact, ships[ranges.index(least)] if ships else None)
        )
    return [(contact, ship) for _, contact, ship in sorted(ranked, key=itemgetter(0))]


def headline(contact: Contact) -> str:
    return f"{bold(contact.label)}: {level(contact)} at {point(contact.x, contact.y)}"


def whereabouts(ship: Ship, contact: Contact) -> str:
    return f"{number(range_between(ship, contact), 2)} MU, bearing {bearing(ship, contact)}"


def _known(picture: Picture, contact: Contact) -> list[str]:
    facts = contact.facts

    def dated(text: str, turn: int) -> str:
        return text if turn == picture.board.turn else f"{text} on turn {turn}"

    parts = [bold(facts["name"])] if "name" in facts else []
    identity = [facts.get("side"), facts.get("ship_class"), facts.get("kind")]
    if identity[1] and identity[2] == "ship":
        identity.pop()
    what = " ".join(filter(None, identity))
    parts += [_KINDS.get(what) or esc(what)] if what else []
    if "course" in facts:
        motion = f"course {number(facts['course'], 2)}, velocity {number(facts['velocity'])}"
        parts.append(dated(motion, facts["course_turn"]))
    if "mass" in facts:
        parts.append(f"mass {facts['mass']}")
    if facts.get("apparent_mass") not in (None, facts.get("mass")):
        parts.append(f"apparent mass {facts['apparent_mass']}")
    if "thrust" in facts:
        parts.append(f"thrust {facts['thrust']}")
    if "advanced_drive" in facts:
        parts.append(f"{'advanced' if facts['advanced_drive'] else 'standard'} drive")
    if "screens" in facts:
        parts.append(f"screens {facts['screens']}")
    if "rows_lost" in facts:
        thrust, left = facts.get("thrust", 0), facts.get("thrust_left", 0)
        state = condition(facts["rows_lost"], facts["hull_rows"], thrust, left, facts.get("disabled", []))
        parts.append(dated(state if "disabled" in facts or facts["rows_lost"] else "no row lost", facts["damage_turn"]))
    return parts


def _fire_at(picture: Picture, ship: Ship, contact: Contact) -> str:
    lock = contact.lock_of(ship)
    if picture.board.rolled:
        return tally(firing.system.type.name for firing in shots_at(picture, ship, contact))
    return f"band {band_to_fire_at(picture, ship, contact, lock)}" if lock and not contact.destroyed else ""


def may_fire(picture: Picture, contact: Contact) -> list[Ship]:
    if not picture.board.rolled:
        return picture.shooters(contact)
    near = (ship for ship in picture.force.afloat if range_between(ship, contact) <= LONGEST_REACH)
    return [ship for ship in near if ship.design.weapons and shots_at(picture, ship, contact)]


def entry(picture: Picture, contact: Contact, nearest: Ship | None, lead: str = "", *, systems: bool = False) -> str:
    """A few short lines on one contact."""
    text = [lead + headline(contact)]
    if contact.part_of:
        return text[0]
    if nearest:
        text.append(f"{whereabouts(nearest, contact)} from {esc(nearest.name)}")
    if known := _known(picture, contact):
        text.append(" · ".join(known))
    if fitted := contact.facts.get("systems"):
        text.append(f"Systems: {name_list(fitted, 200 if systems else 6)}")
    if shooters := may_fire(picture, contact):
        named = [
            esc(s.name) + ("" if picture.board.rolled else f" ({_fire_at(picture, s, contact)})") for s in shooters[:4]
        ]
        more = f" and {len(shooters) - 4} more" if len(shooters) > 4 else ""
        text.append(f"🎯 May fire: {', '.join(named)}{more}")
    return "\n> ".join(text)


def next_step(picture: Picture) -> str:
    board, fresh = picture.board, [c for c in picture.force.contacts.values() if c.is_live]
    if board.status != "running":
        return "`/map` draws this." if board.status == "ended" else "Contacts come once the battle starts."
    if board.decided:
        return "The battle is decided. The referee ends it."
    if board.closed:
        return f"Turn {board.turn} has closed. The referee opens the next."
    if picture.side in board.out:
        return "Your side is out of this battle, so no turn waits for it."
    if all(picture.is_bound(ship) for ship in picture.force.afloat) and picture.force.afloat:
        return "Your ships are flying their written orders. `/ready` when you have read this."
    fire = "`/fire` if you wish, " if any(may_fire(picture, contact) for contact in fresh) else ""
    if picture.rules.has_pools and any(budgets(picture).values()):
        return f"Next: `/scan` or `/pool allocate` to spend your points, {fire}`/move`, then `/ready`."
    if fire or picture.rules.has_pools or all(ship.is_active for ship in picture.force.observers):
        return f"Next: {fire}`/move`, then `/ready`."
    if fresh:
        return "Next: `/scan mode:active` may get a solution, but is loud. Then `/move` and `/ready`."
    return "Next: `/move`, then `/ready`. `/scan mode:active` sees more, but is loud."


def overview(picture: Picture) -> Message:
    entries = [entry(picture, contact, nearest) for contact, nearest in by_urgency(picture)]
    return Message(lines(entries or "No contacts.", "", next_step(picture)), heading(picture.board, picture.side))


def detail(picture: Picture, label: str) -> Message:
    contact = picture.contact(label)
    ranges, can = [], "may fire" if picture.board.rolled else "may fire at"
    for ship in sorted(picture.force.afloat, key=lambda ship: range_between(ship, contact)):
        fire = _fire_at(picture, ship, contact)
        ranges.append(f"- {esc(ship.name)}: {whereabouts(ship, contact)}{f' · {can} {fire}' if fire else ''}")
    prices = [f"{cost} for {pool_title(pool)}" for pool, cost in costs(picture, label)]
    missiles = contact.is_live and not (picture.rules.missiles_need_a_lock or picture.board.rolled)
    return Message(
        lines(
            entry(picture, contact, None, systems=True),
            "",
            ranges,
            f"\nOne die costs {listing(prices, 400)}." if prices else None,
            "\nAny of your ships may fire a missile at it this turn." if missiles else None,
        ),
        heading(picture.board, picture.side),
    )
