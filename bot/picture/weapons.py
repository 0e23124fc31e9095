"""Who may fire at what, and launches."""

from typing import Any, Literal

from bot.errors import Refusal
from bot.picture.contact import Contact
from bot.picture.force import Shot
from bot.picture.holdings import Holdings
from bot.picture.naming import free_names
from bot.picture.picture import Picture
from bot.rules.results import Result, Weapon, firing_band
from bot.rules.ship import ShipSpec
from bot.rules.space import band, range_between
from bot.rules.unit import Ship
from bot.text import bold, fold, name_list, quote
from bot.validation import checked

Launched = Literal["missile", "fighters", "decoy"]
_LAUNCHED: dict[Launched, tuple[str, int]] = {
    "missile": ("Salvo", 2),
    "fighters": ("Fighters", 6),
    "decoy": ("Decoy", 1),
}


def band_to_fire_at(picture: Picture, ship: Ship, contact: Contact, lock: Result) -> int:
    true_band = band(range_between(ship, contact))
    return firing_band(true_band, lock) if picture.board.rules == "pool" else true_band


def declare(picture: Picture, name: str, target: str, weapon: Weapon) -> Shot | None:
    """The shot, or None if it was declared already."""
    picture.board.require_running()
    ship, contact = picture.commanded(name), picture.contact(target)
    label = bold(contact.label)
    if contact.destroyed:
        raise Refusal(f"{label} is destroyed. Choose another contact.")
    if not contact.fresh:
        raise Refusal(f"{label} is stale: it was last seen on turn {contact.seen}. Find it again with `/scan`.")
    signature = picture.board.rules == "signature"
    lock = contact.lock_of(ship) or ("bogey" if signature and weapon == "missile" else None)
    if lock is None:
        others = name_list(ship.name for ship in picture.shooters(contact))
        lacks, fix = (
            ("firing solution", "Try `/scan mode:active`, or fire a missile.")
            if signature
            else ("lock, its own or its net's,", "Aim at it with `/pool allocate`.")
        )
        may = f" Those who may fire: {others}." if others else ""
        raise Refusal(f"{bold(ship.name)} has no {lacks} on {label} this turn. {fix}{may}")
    if _declared(picture, ship, contact.label, weapon):
        return None
    distance = range_between(ship, contact)
    shot = Shot(ship.id, contact.label, weapon, distance, band_to_fire_at(picture, ship, contact, lock))
    picture.force.shots.append(shot)
    return shot


def _declared(picture: Picture, ship: Ship, label: str, weapon: Weapon) -> Shot | None:
    wanted = (ship.id, label, weapon)
    return next((shot for shot in picture.force.shots if (shot.ship, shot.target, shot.weapon) == wanted), None)


def standing_shot(picture: Picture, name: str, target: str, weapon: Weapon) -> Shot:
    ship, contact = picture.commanded(name), picture.contact(target)
    if shot := _declared(picture, ship, contact.label, weapon):
        return shot
    raise Refusal(f"{bold(ship.name)} has declared no {weapon} fire at {bold(contact.label)} this turn.")


def withdraw(picture: Picture, name: str, target: str, weapon: Weapon) -> Shot:
    picture.board.require_running()
    shot = standing_shot(picture, name, target, weapon)
    if shot.reported or not picture.board.sealed:
        raise Refusal("That fire has reached the referee, and cannot be withdrawn. Ask the referee.")
    picture.force.shots.remove(shot)
    return shot


def launch(holdings: Holdings, picture: Picture, name: str, kind: Launched, fields: dict[str, Any]) -> Ship:
    picture.board.require_running()
    ship = picture.commanded(name)
    if ship.kind != "ship":
        raise Refusal(f"Only a ship can launch, and {bold(ship.name)} is not one.")
    holdings.require_room(1)
    taken = {fold(other.name) for other in holdings.ships}
    stem, mass = _LAUNCHED[kind]
    defaults = {
        "name": next(free_names(stem, taken, first=1)),
        "mass": mass,
        "apparent_mass": ship.mass if kind == "decoy" else None,
    }
    given = {key: value for key, value in fields.items() if value is not None}
    spec = checked(ShipSpec, {**defaults, **given, "side": ship.side, "kind": kind, "sensors": "none"})
    if fold(spec.name) in taken:
        raise Refusal(f"Your side already has something called {quote(spec.name)}. Choose another name.")
    picture.board.require_course(spec.course)
    ship.launches += 1
    # Made from the launcher and the turn, so that launching again after an undo rolls the same dice.
    spec.id = picture.force.free_id(f"{ship.id}+{picture.board.turn}.{ship.launches}")
    spec.x, spec.y, spec.tech_level = ship.x, ship.y, ship.tech_level
    launched = Ship(**dict(spec), expendable=True)
    picture.force.enlist(launched)
    return launched
