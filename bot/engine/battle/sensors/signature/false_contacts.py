"""False contacts. Each is drawn from the seed, the side's own ships and what is public, and from nothing else."""

import math
from collections.abc import Callable, Sequence
from itertools import count

from bot.basics import limits
from bot.model.battle import FALSE_ID, Battle, FalseContact
from bot.model.board import Zone
from bot.model.results import FIRM, RANK
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.model.values import Point
from bot.rules.dice import Dice
from bot.rules.sensors import signature
from bot.rules.sensors.tables import total_of
from bot.rules.space import advance, band, clock, course_of, heading, nearest_point, range_between

MOST_WHEN_CAPPED = 3
_MASSES = (10, 16, 24, 30, 36, 44, 50, 60, 70, 80, 100, 120, 150)
_STATIONS = ((0, 0), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1))  # to starboard and astern
_SIZES = (1, 1, 1, 2, 2, 3, 3, 4, 5, 6)
_SPACINGS = (2, 3, 4, 5, 8, 12)  # MU. A loose formation shows as several bogeys, as a real one does.
_MOST_LOOKOUTS = 8
_MOST_STEPS = 40
_NEAREST = 18  # MU. A real enemy is nearly always heard before it is this close.
_TOP_SPEED = 14  # MU a turn that a fleet is likely to have made since it deployed

Draw = Callable[[int], int]


def due_at_opening(battle: Battle, side: str, misreads: int, rolls: list[Roll]) -> int:
    """How many new false contacts the side gains, after `misreads` totals of 0 or less."""
    tracks, setting = battle.tracks[side], battle.board.settings.false_contacts
    misread, tracks.misread_in_a_scan = misreads > 0 or tracks.misread_in_a_scan, False
    if setting in ("every", "off"):
        return misreads if setting == "every" else 0
    noise = _roll_for_empty_space(battle, side, rolls)
    return int(noise if setting == "noise" else (noise or misread) and len(tracks.false_contacts) < MOST_WHEN_CAPPED)


def due_after_scan(battle: Battle, side: str, misreads: int) -> int:
    """Under `capped` they wait for the opening: an active scan finds no mere bogeys, so one would stand out."""
    if battle.board.settings.false_contacts == "every":
        return misreads
    battle.tracks[side].misread_in_a_scan |= misreads > 0
    return 0


def _roll_for_empty_space(battle: Battle, side: str, rolls: list[Roll]) -> bool:
    """One chance in twelve: a 1, and then 1 to 3."""
    for subject, highest in (("", 1), ("again", 3)):
        face = next(Dice(battle.seed).faces(battle.board.turn, "empty space", side, subject))
        rolls.append(Roll("empty space", side, (side, subject), (face,), face))
        if face > highest:
            return False
    return True


def add(battle: Battle, side: str, wanted: int) -> dict[str, FalseContact]:
    """Adds false contacts to the side's tracks, and returns them."""
    tracks, raised = battle.tracks[side], {}
    if battle.forces[side].observers:
        for _ in range(min(wanted, limits.FALSE_CONTACTS - len(tracks.false_contacts))):
            tracks.false_contacts_added += 1
            id_, fake = _approach(battle, side, f"{FALSE_ID}{battle.board.turn}.{tracks.false_contacts_added}")
            raised[id_] = tracks.false_contacts[id_] = fake
    return raised


def _approach(battle: Battle, side: str, stem: str) -> tuple[str, FalseContact]:
    """Flies a formation in from beyond sensor range, and stops it where the side's dice first hear it."""
    board, dice, observers, serial = battle.board, Dice(battle.seed), battle.forces[side].observers, count()

    def draw(bound: int) -> int:
        return dice.below(bound, "ghost", side, stem, next(serial))

    origin = sum(ship.x for ship in observers) / len(observers), sum(ship.y for ship in observers) / len(observers)
    bearing, nearest, furthest = _threat(
        observers, origin, [z for z in board.zones if z.side not in (None, side)], draw
    )
    nearest = min(max(_NEAREST, nearest - _TOP_SPEED * (board.turn - 1)), signature.MAX_RANGE - 10)
    course = float(nearest_point(bearing + 6))
    fake = FalseContact(0, 0, course, 6.0 + draw(7), board.turn, _formation(course, draw), active=bool(draw(2)))
    closing = fake.velocity + max(
        0.0, observers[0].motion.velocity * math.cos((observers[0].motion.course - bearing) * math.pi / 6)
    )
    distance = max(nearest, min(furthest, signature.MAX_RANGE) - draw(round(closing)))
    # Real ships mostly start on whole numbers, so this one is put where such a ship would be by now.
    dx, dy = advance((0, 0), fake.course, fake.velocity * (board.turn - 1))
    for step in range(_MOST_STEPS):
        x, y = advance(origin, bearing, distance)
        fake.x, fake.y, id_ = round(x - dx) + dx, round(y - dy) + dy, f"{stem}.{step}"
        best = _best_rank(battle, observers, fake.ships(id_))
        if 0 < best < FIRM:
            break
        distance = min(distance + closing, signature.MAX_RANGE - 10) if best else max(nearest, distance - closing)
    return id_, fake


def _formation(course: float, draw: Draw) -> list[tuple[int, int, int]]:
    (east, north), spacing = heading(course), _SPACINGS[draw(len(_SPACINGS))]
    return [
        (
            round(spacing * (abeam * north - astern * east)),
            round(spacing * (-abeam * east - astern * north)),
            _MASSES[draw(len(_MASSES))],
        )
        for abeam, astern in _STATIONS[: _SIZES[draw(len(_SIZES))]]
    ]


def _threat(observers: Sequence[Ship], origin: Point, zones: Sequence[Zone], draw: Draw) -> tuple[float, float, float]:
    """The bearing from which an enemy would come, and the least and greatest range at which it could have started."""
    if zones:
        zone = zones[draw(len(zones))]
        x, y = advance((zone.x, zone.y), 1 + draw(12), zone.radius * draw(100) / 100)
        distance = math.dist(origin, (x, y))
        return course_of(x - origin[0], y - origin[1]), distance, distance
    bows = [heading(ship.motion.course) for ship in observers]
    ahead = course_of(sum(x for x, _ in bows), sum(y for _, y in bows))
    return clock(ahead + (draw(61) + draw(61) - 60) / 60), 0, math.inf


def _best_rank(battle: Battle, observers: Sequence[Ship], formation: Sequence[Ship]) -> int:
    board = battle.board
    lookouts = sorted(observers, key=lambda ship: range_between(ship, formation[0]))[:_MOST_LOOKOUTS]
    conditions = signature.Conditions(Dice(battle.seed), board.turn, board.zones)
    targets = list(signature.signatures(formation, [], "passive", board.settings))
    return max(
        (RANK[roll.result] for ship in lookouts for roll in signature.rolls(ship, "passive", targets, conditions)),
        default=0,
    )


def believable_mass(battle: Battle, side: str, fake: FalseContact) -> int:
    """The mass at which the side's nearest ship hears a planted contact on a 4 or more."""
    [stand_in] = fake.ships("")
    observer = min(battle.forces[side].observers, key=lambda ship: range_between(ship, fake), default=None)
    if observer is None:
        return stand_in.design.mass
    stand_in.design.mass, sight = 0, signature.SightLine(band(range_between(observer, fake)))
    modifier = total_of(
        signature.working_of(observer, signature.Target(stand_in, battle.board.settings), sight, "passive")
    )
    return max(10, min(500, 50 * (2 - modifier)))


def unmask(battle: Battle, side: str) -> None:
    """Drops each false contact on which the side has a total that would give a solution."""
    force, tracks = battle.forces[side], battle.tracks[side]
    for target, detection in list(tracks.detections.items()):
        if RANK[detection.result] < FIRM or not (false_id := tracks.false_contact_of(target)):
            continue
        labels = [name for name, id_ in tracks.objects.items() if tracks.false_contact_of(id_) == false_id]
        if not labels:  # it is only now appearing, so there is nothing to unmask yet
            detection.result, detection.locks = "bogey", {}
            continue
        force.unmasked += labels
        tracks.objects = {name: id_ for name, id_ in tracks.objects.items() if name not in labels}
        tracks.detections = {id_: d for id_, d in tracks.detections.items() if tracks.false_contact_of(id_) != false_id}
        del tracks.false_contacts[false_id]
