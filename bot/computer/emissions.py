"""What the captain's ships give off: active sensors, ECM, cloaks, shrouds and decoys."""

import math
from collections.abc import Iterator

from bot.computer.battery import battery_of
from bot.computer.foes import Foe, drifted, possible_ships
from bot.computer.geometry import BOWS, place
from bot.computer.helm import Brief
from bot.computer.legal import free_ships, ships
from bot.computer.notes import Notes
from bot.model.orders import Launch, Scan, SetEmissions
from bot.model.ship import MOST_SCREENS, Ship
from bot.model.ship_parts import Emission
from bot.picture import objectives
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.picture.places import expected_at
from bot.rules.sensors.signature import MASS_PER_SIZE

# After this many turns with no contact, ships go active even though the enemy may hear them. They wait longer
# if they are hiding, or under the pool rules.
PATIENCE, LONG_PATIENCE = 2, 5
# Screens and ECM are loud, so they stay off until the ship is active or a foe is within this many MU.
SCREEN_RANGE, ECM_RANGE = 48, 60
SHROUD_ODDS = 20  # A ship raises its shroud when it expects to take this many times the damage that it could do.
DECOY_RANGE = 25  # MU, just past the reach of a salvo
# Under the pool rules a decoy is launched sooner, as it also takes a share of the enemy's points.
POOL_DECOY_RANGE = 90


def _gap(ship: Ship, foes: list[Foe]) -> float:
    here = place(ship)
    return min([abs(pose.at - here) for foe in foes for pose in foe.path[:2]], default=math.inf)


def can_ambush(picture: Picture) -> bool:
    """Silence pays if each ship's stealth outweighs its size. A fleet with ECM does better to jam, which is loud."""
    designs = (ship.design for ship in ships(picture))
    return picture.rules.has_running_quiet and all(
        one.stealth > one.mass // MASS_PER_SIZE and one.ecm == "none" for one in designs
    )


def lies_low(picture: Picture) -> bool:
    """Whether the side wins by not being found."""
    has_a_post = objectives.zones_to_guard(picture) or objectives.zone_to_hold(picture)
    return objectives.wins_by_waiting(picture) and not has_a_post


def wants_active(picture: Picture, notes: Notes, ship: Ship, brief: Brief) -> bool:
    if not (ship.can_look and brief.battery.peak):
        return False
    if brief.is_running:
        return not picture.rules.has_pools and _gap(ship, brief.foes) <= brief.battery.reach
    if brief.foes:  # Under the pool rules, going active helps a foe that will fight more than it helps the ship.
        if picture.rules.has_pools:
            return all(foe.is_fleeing for foe in brief.foes)
        # A solution is easier to keep than to get, so a ship looks at once unless it hides. In live pace one that
        # hides can wait, as it scans and fires in the same turn.
        return not brief.is_hiding or (picture.board.sealed and _gap(ship, brief.foes) <= brief.battery.reach)
    if picture.board.system and not picture.rules.has_pools:  # In a war's battle the enemy is known to be near.
        return True
    waited = picture.board.turn - notes.last_contact
    if brief.is_hiding or picture.rules.has_pools:
        if waited < LONG_PATIENCE:
            return False
    elif waited < PATIENCE and not ship.is_active:  # A ship that is already active has nothing left to hide.
        return False
    return not (objectives.is_decisive(picture, ship) or lies_low(picture))


def ping(picture: Picture) -> Iterator[Scan]:
    """In live pace, a ship with a contact in reach need not wait for the next opening to get a solution."""
    places = [place(expected_at(picture, contact, ahead=0)) for contact in possible_ships(picture)]

    def in_reach(ship: Ship) -> bool:
        return bool(places) and min(abs(at - place(ship)) for at in places) < battery_of(picture, ship).reach

    # The ships scan in one order, as each separate scan may send both sides a report.
    if names := [ship.name for ship in free_ships(picture) if ship.can_look and not ship.is_active and in_reach(ship)]:
        yield Scan(ship=", ".join(names), mode="active")


def switches(picture: Picture, notes: Notes, briefs: dict[str, Brief]) -> Iterator[SetEmissions]:
    for ship in free_ships(picture):
        brief = briefs[ship.id]
        active, gap = wants_active(picture, notes, ship, brief), _gap(ship, brief.foes)
        is_stalking = picture.rules.has_running_quiet and not (active or picture.board.system or picture.force.traces)
        wanted: dict[Emission, bool] = {
            "active": active,
            "ecm_on": ship.design.ecm != "none" and ship.works("ecm") and (active or gap <= ECM_RANGE),
            "cloak_on": ship.design.cloak and ship.works("cloak"),
        }
        if ship.working("screens"):
            wanted["screens_on"] = not is_stalking or gap <= SCREEN_RANGE
        standing = {key: ship.orders.emissions.get(key, getattr(ship.emissions, key)) for key in wanted}
        changes = {key: on for key, on in wanted.items() if on != standing[key]}
        if picture.board.rolled and ship.working("shroud") and ship.screens_up < MOST_SCREENS:
            end = coming_move(picture, ship)[0].end
            done = max((brief.done_to(foe, place(end), BOWS[end.bow], 1) for foe in brief.foes), default=0)
            taken = sum(brief.taken_from(foe, place(end), 1) for foe in brief.foes)
            needs_defence = any(damage for _, damage in brief.salvos(place(end)))
            changes |= {"shroud": True} if taken > SHROUD_ODDS * done and not needs_defence else {}
        if changes:
            yield SetEmissions(ship=ship.name, switches=changes)


def decoys(picture: Picture, briefs: dict[str, Brief]) -> Iterator[Launch]:
    """A decoy drifts to where a salvo at its ship would be aimed, and takes it if the ship turns aside."""
    near = POOL_DECOY_RANGE if picture.rules.has_pools else DECOY_RANGE
    for ship in free_ships(picture) if picture.board.rolled else ():
        if ship.has_launched_decoy or not (fresh := [foe for foe in briefs[ship.id].foes if foe.contact.fresh]):
            continue
        drift = drifted(ship, 1)
        if any(abs(foe.now - drift) <= near for foe in fresh):
            if not picture.has_room(1):
                return
            yield Launch(ship=ship.name, kind="decoy")
