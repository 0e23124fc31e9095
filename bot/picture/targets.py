"""What a side can tell of a contact as a target: how much it can take, and what damage to it is worth."""

import math
from statistics import fmean

from bot.model.contact import Contact
from bot.picture import objectives
from bot.picture.picture import Picture

HULL_PER_MASS = 0.35  # the boxes of hull and armour that a usual design has for each unit of mass
_USUAL_HULL_ROWS = 4
_LEAST_HULL_LEFT = 0.3  # A target that outlives the damage done to it is taken to have this share of its hull left.
_USUAL_MASS = 40
_SIZE = 0.2  # A ship's worth grows with its mass to this power, as less fire is wasted on a large one.
# A decoy appears from nowhere and then drifts, so these multiply the worth of a contact whose true mass is unknown.
_NEW, _DRIFTING = 0.35, 0.5
_LESSER_WORTH = {"decoy": 0.05, "missile": 0.05, "fighters": 0.2}  # Damage to an ordinary ship is worth 1.


def is_known_to_be_no_ship(contact: Contact) -> bool:
    return contact.facts.get("kind") in _LESSER_WORTH


def likely_mass(picture: Picture, contact: Contact) -> float:
    """Until a scan shows its mass, a contact is taken to be as large as the side's own ships are on average."""
    if (known := contact.facts.get("mass", contact.facts.get("apparent_mass"))) is not None:
        return known
    return fmean([ship.design.mass for ship in picture.force.afloat if ship.kind == "ship"] or [0])


def likely_hull(picture: Picture, contact: Contact) -> float:
    """The damage that would probably destroy it. Guns kill fighters so seldom that a group is never counted out."""
    facts = contact.facts
    if is_known_to_be_no_ship(contact):
        return math.inf if facts["kind"] == "fighters" else 1
    share_left = max(0, 1 - facts.get("rows_lost", 0) / facts.get("hull_rows", _USUAL_HULL_ROWS))
    whole = HULL_PER_MASS * likely_mass(picture, contact)
    return 1 + min(whole * share_left, max(_LEAST_HULL_LEFT * whole, whole - contact.damage_done))


def worth(picture: Picture, contact: Contact) -> float:
    """Of one point of damage to it."""
    if is_known_to_be_no_ship(contact):
        return _LESSER_WORTH[contact.facts["kind"]]
    mass = contact.facts.get("mass")
    return objectives.worth(picture, contact) * (math.pow(mass / _USUAL_MASS, _SIZE) if mass else _credit(contact))


def _credit(contact: Contact) -> float:
    """How much its track looks like a ship's rather than a decoy's."""
    if not contact.trail:
        return _NEW
    if len(contact.trail) < 2 or not contact.track:
        return 1
    (x, y), (next_x, next_y) = contact.trail[-2:]
    return _DRIFTING if math.dist((next_x - x, next_y - y), contact.track) < 0.1 else 1
