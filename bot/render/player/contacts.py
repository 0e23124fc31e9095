"""Contacts in words."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import itemgetter

from bot.basics.text import bold, counted, esc, listing, name_list, number, point, tally
from bot.model.contact import Contact
from bot.model.results import Result
from bot.model.ship import Ship
from bot.picture.declared_fire import band_to_fire_at
from bot.picture.gunnery import shots_at
from bot.picture.picture import Picture
from bot.picture.pools import costs
from bot.picture.prospects import may_fire
from bot.render.message import Message, heading, lines
from bot.render.player.pools import pool_title
from bot.render.player.steps import next_step
from bot.render.terms import condition
from bot.rules.space import bearing, range_between

_LEVELS: dict[Result, str] = {
    "blip": "blip",
    "bogey": "bogey",
    "soft_lock": "soft lock",
    "hard_lock": "hard lock",
    "compensated": "compensated lock",
}
_MOST_SHOOTERS = 24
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
    force = picture.force
    return ranked_from(force.observers or force.afloat, force.contacts.values() if contacts is None else contacts)


def ranked_from(ships: Sequence[Ship], contacts: Iterable[Contact]) -> list[tuple[Contact, Ship | None]]:
    """Fresh before stale and near before far, each with the closest of the ships."""
    spots = [(ship.x, ship.y) for ship in ships]
    ranked = []
    for contact in contacts:
        ranges = list(map(math.dist, spots, repeat((contact.x, contact.y))))
        least = min(ranges, default=0)
        ranked.append(
            ((not contact.fresh, least, contact.label), contact, ships[ranges.index(least)] if ships else None)
        )
    return [(contact, ship) for _, contact, ship in sorted(ranked, key=itemgetter(0))]


def _is_several(contact: Contact) -> bool:
    """Whether it is a bogey of several objects. If so, its facts were learned earlier, of just one of them."""
    return (contact.count or 0) > 1


def name_of(contact: Contact) -> str | None:
    return None if _is_several(contact) else contact.facts.get("name")


def known_as(contact: Contact) -> str | None:
    """Its name or, if it is known to be no ship, its kind."""
    kind = None if _is_several(contact) else contact.facts.get("kind")
    return name_of(contact) or (None if kind == "ship" else kind)


def title(contact: Contact) -> str:
    name = known_as(contact)
    return bold(contact.label) + (f" ({esc(name)})" if name else "")


def headline(contact: Contact) -> str:
    return f"{bold(contact.label)}: {level(contact)} at {point(contact.x, contact.y)}"


def whereabouts(ship: Ship, contact: Contact) -> str:
    return f"{number(range_between(ship, contact), 2)} MU, bearing {bearing(ship, contact)}"


def one_line(contact: Contact, nearest: Ship | None) -> str:
    name = name_of(contact) or _KINDS.get(known_as(contact) or "")
    away = (
        f"{number(range_between(nearest, contact), 0)} MU"
        if nearest and contact.is_live and not contact.part_of
        else None
    )
    return " · ".join(filter(None, [headline(contact), away, name and esc(name)]))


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
        parts.append(dated("no row lost" if state == "undamaged" else state, facts["damage_turn"]))
    return parts


def _fire_at(picture: Picture, ship: Ship, contact: Contact) -> str:
    lock = contact.lock_of(ship)
    if picture.board.rolled:
        return tally(firing.system.type.name for firing in shots_at(picture, ship, contact))
    return f"band {band_to_fire_at(picture, ship, contact, lock)}" if lock and not contact.destroyed else ""


def _who_fires(picture: Picture, contact: Contact) -> list[str]:
    def named(ships: list[Ship]) -> str:
        if len(ships) > _MOST_SHOOTERS:
            return f"{len(ships)} ships, listed in `/contacts contact:{contact.label}`"
        return ", ".join(
            esc(ship.name) + ("" if picture.board.rolled else f" ({_fire_at(picture, ship, contact)})")
            for ship in ships
        )

    near = may_fire(picture, contact)
    in_reach = {ship.id for ship in near}
    far = [] if picture.board.rolled else [ship for ship in picture.shooters(contact) if ship.id not in in_reach]
    return [f"{lead}: {named(ships)}" for lead, ships in (("May fire", near), ("At extreme range", far)) if ships]


def _facts(picture: Picture, contact: Contact) -> list[str]:
    fitted = contact.facts.get("systems", [])
    systems = f"Systems: {name_list(fitted, len(fitted))}" if fitted else ""
    return [line for line in (" · ".join(_known(picture, contact)), systems) if line]


def entry(picture: Picture, contact: Contact, nearest: Ship | None) -> str:
    """A few short lines on one contact."""
    if contact.part_of:
        return headline(contact)
    where = [f"{whereabouts(nearest, contact)} from {esc(nearest.name)}"] if nearest else []
    facts = [] if _is_several(contact) else _facts(picture, contact)
    return "\n> ".join([headline(contact), *where, *facts, *_who_fires(picture, contact)])


def overview(picture: Picture) -> Message:
    entries = [entry(picture, contact, nearest) for contact, nearest in by_urgency(picture)]
    return Message(lines(entries or "No contacts.", "", next_step(picture)), heading(picture.board, picture.side_name))


def detail(picture: Picture, label: str) -> Message:
    contact = picture.contact(label)
    ranges, can = [], "may fire" if picture.board.rolled else "may fire at"
    in_reach = {ship.id for ship in may_fire(picture, contact)}
    for ship in sorted(picture.force.afloat, key=lambda ship: range_between(ship, contact)):
        fire = _fire_at(picture, ship, contact)
        chance = f" · {can if ship.id in in_reach else 'extreme range,'} {fire}" if fire else ""
        ranges.append(f"- {esc(ship.name)}: {whereabouts(ship, contact)}{chance}")
    earlier = _facts(picture, contact) if _is_several(contact) else []
    prices = [f"{cost} for {pool_title(pool)}" for pool, cost in costs(picture, label)]
    missiles = contact.is_live and not (picture.rules.missiles_need_a_lock or picture.board.rolled)
    return Message(
        lines(
            entry(picture, contact, None),
            "\n> ".join(["This label stood earlier for one object:", *earlier]) if earlier else None,
            "",
            ranges,
            f"\nOne die costs {listing(prices, 400)}." if prices else None,
            "\nAny of your ships may fire a missile at it this turn." if missiles else None,
        ),
        heading(picture.board, picture.side_name),
    )
