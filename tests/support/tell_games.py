"""Seeded games under default settings, played as people might: each side acts on what it is shown."""

import math
import random
import tomllib

import tomli_w

from tests.support.tell_features import Track, degrees_between, nearest
from tests.support.tell_table import Tabletop, example

EXAMPLES = ("picket-line", "silent-approach")
MASSES = {(8, 40): 5, (41, 100): 4, (101, 220): 1.5}  # escorts, cruisers and capital ships, with how common each is
MELEE = 18  # MU. A game ends two turns after the fleets come this close.
MOST_TURNS = 20


def _fleet(rng):
    """Each ship's design, and its station in MU to starboard and astern."""
    spacing, loud, ships = rng.choice([2, 3, 4, 6, 10, 15]), rng.choice([0, 0, 0.3, 1]), []
    for index in range(rng.randint(1, 8)):
        design = {
            "name": f"S{index}",
            "mass": rng.randint(*rng.choices(list(MASSES), list(MASSES.values()))[0]),
            "thrust": rng.choice([4, 4, 6]),
            "sensors": rng.choice(["basic", "basic", "enhanced", "superior"]),
            "stealth": rng.choice([0, 0, 0, 0, 1]),
            "screens": rng.choice([0, 0, 0, 1]),
            "active": rng.random() < loud,
        }
        ships.append((design, spacing * (0, 1, -1, 2)[index % 4], spacing * (index // 4) + rng.randint(0, 2)))
    return ships


def closing_fleets(rng, apart, fleets):
    """A scenario of two fleets that head roughly for each other, half the time out of deployment zones."""
    axis, zoned, ships, zones = rng.uniform(0, 12), rng.random() < 0.5, [], []
    for side, toward, fleet in zip(("Red", "Blue"), (axis, axis + 6), fleets, strict=True):
        x, y = (-round(apart / 2 * part(toward * math.pi / 6)) for part in (math.sin, math.cos))
        course, velocity = round(toward + rng.gauss(0, 0.4)) % 12 or 12, rng.randint(6, 14)
        east, north = math.sin(course * math.pi / 6), math.cos(course * math.pi / 6)
        for design, abeam, astern in fleet:
            place = {"x": round(x + abeam * north - astern * east), "y": round(y - abeam * east - astern * north)}
            ships.append(design | place | {"side": side, "course": course, "velocity": velocity})
        centre = {"x": x + rng.randint(-10, 10), "y": y + rng.randint(-10, 10)}
        zones += [{"name": f"{side} start", "side": side, "radius": rng.choice([20, 30, 45]), **centre}] * zoned
    return {"rules": "signature", "ships": ships, "zones": zones}


def _start(document, seed):
    return Tabletop(tomli_w.dumps(document | {"seed": seed}).encode())


def _steer(rng, top, side, shown):
    """Most ships turn toward the nearest fresh contact, and some change speed."""
    fresh = [contact for contact in shown.contacts if contact.fresh]
    turning, change = rng.random() < 0.6, rng.choice([0, 0, 0, 2, -2])
    for ship in shown.ships:
        turn = ""
        if fresh and turning:
            off = degrees_between(ship.course * 30, ship, nearest(ship, fresh))
            turn = "S1" if off > 20 else "P1" if off < -20 else ""
        if order := turn + (f"{change:+d}" if change and 4 <= ship.velocity + change <= 16 else ""):
            top.move(side, ship.name, order)


def bogeys_of(seed):
    """The kind of game, and the track of everything that either side first held as a bogey."""
    rng = random.Random(seed)
    if seed % 10 < len(EXAMPLES):
        kind = EXAMPLES[seed % 10]
        document = tomllib.loads(example(kind))
    else:
        document = closing_fleets(rng, rng.randint(90, 200), (_fleet(rng), _fleet(rng)))
        kind = "fleets with zones" if document["zones"] else "fleets without zones"
    top, tracks, last_turn = _start(document, seed), {}, MOST_TURNS
    boldness = {side: rng.choice([0, 0.3, 0.7]) for side in top.sides}

    def look():
        for side in top.sides:
            shown = top.shown(side)
            for contact in shown.contacts:
                if (side, contact.label) not in tracks:
                    tracks[side, contact.label] = Track(top.is_false(side, contact.label), shown, contact)
                tracks[side, contact.label].follow(shown.turn, contact)
            for label in shown.unmasked:
                tracks[side, label].settle(shown.turn)

    for turn in range(1, MOST_TURNS + 1):
        look()
        for side in top.sides:
            shown = top.shown(side)
            if any(contact.fresh for contact in shown.contacts) and rng.random() < boldness[side]:
                top.scan_actively(side)
                look()
            _steer(rng, top, side, shown)
        red, blue = (top.shown(side).ships for side in top.sides)
        if min(math.hypot(one.x - other.x, one.y - other.y) for one in red for other in blue) < MELEE:
            last_turn = min(last_turn, turn + 2)
        if turn == last_turn:
            break
        top.next()
    return kind, [track for track in tracks.values() if track.sightings]


def waits_of(seed):
    """How far apart two equal fleets began and, for each stop that left a side's orders standing, if it was detected.

    A side resumes its orders after a false alarm. The game ends at the first real contact, or when the fleets arrive.
    """
    rng = random.Random(seed)
    apart = rng.choice([150, 200, 300])
    document = closing_fleets(rng, apart, [_fleet(rng)] * 2)
    document["orders"] = [
        {"side": ship["side"], "ship": ship["name"], "toward": "0, 0", "velocity": ship["velocity"]}
        | {"sensors": "active" if ship["active"] else "passive"}
        for ship in document["ships"]
    ]
    top, stops = _start(document, seed), []

    def detects(side):
        return any(contact.fresh and not top.is_false(side, contact.label) for contact in top.shown(side).contacts)

    def standing(side):
        return all(ship.has_orders for ship in top.shown(side).ships)

    while not any(map(detects, top.sides)):
        for side in top.sides:
            top.resume(side)
        if not all(map(standing, top.sides)):
            break
        top.next(until_contact=True)
        stops += [detects(enemy) for side, enemy in (top.sides, top.sides[::-1]) if standing(side)]
    return apart, stops
