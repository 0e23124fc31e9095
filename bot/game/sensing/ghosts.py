"""False contacts. Each is drawn from the seed, the side's own ships and what is public, and from nothing else."""

import math
from collections.abc import Callable, Sequence
from itertools import count

from bot import limits
from bot.game.battle import Battle, Ghost
from bot.game.events import Rolls
from bot.rules import signature
from bot.rules.dice import Dice
from bot.rules.movement import advance
from bot.rules.results import FIRM, RANK
from bot.rules.space import Point, Zone, band, clock, course_of, heading, nearest_point, range_between
from bot.rules.unit import Ship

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


def drift(battle: Battle, side: str) -> None:
    for ghost in battle.ledgers[side].ghosts.values():
        if ghost.appears < battle.board.turn:
            ghost.x, ghost.y = advance((ghost.x, ghost.y), ghost.course, ghost.velocity)


def due_at_opening(battle: Battle, side: str, misreads: int, rolls: Rolls) -> int:
    """How many new false contacts the side gains, after `misreads` totals of 0 or less."""
    ledger, setting = battle.ledgers[side], battle.board.settings.false_contacts
    misread, ledger.misread_in_a_scan = misreads > 0 or ledger.misread_in_a_scan, False
    if setting in ("every", "off"):
        return misreads if setting == "every" else 0
    noise = _roll_for_empty_space(battle, side, rolls)
    return int(noise if setting == "noise" else (noise or misread) and len(ledger.ghosts) < MOST_WHEN_CAPPED)


def due_after_scan(battle: Battle, side: str, misreads: int) -> int:
    """Under `capped` they wait for the opening: an active scan finds no mere bogeys, so one would stand out."""
    if battle.board.settings.false_contacts == "every":
        return misreads
    battle.ledgers[side].misread_in_a_scan |= misreads > 0
    return 0


def _roll_for_empty_space(battle: Battle, side: str, rolls: Rolls) -> bool:
    """One chance in twelve: a 1, and then 1 to 3."""
    for subject, highest in (("", 1), ("again", 3)):
        face = next(Dice(battle.seed).faces(battle.board.turn, "empty space", side, subject))
        rolls.sheet.chances.append((battle.board.turn, "empty space", side, subject, face))
        if face > highest:
            return False
    return True


def raise_ghosts(battle: Battle, side: str, wanted: int) -> dict[str, Ghost]:
    """Adds false contacts to the side's ledger, and returns them."""
    ledger, raised = battle.ledgers[side], {}
    if battle.forces[side].observers:
        for _ in range(min(wanted, limits.FALSE_CONTACTS - len(ledger.ghosts))):
            ledger.ghosts_raised += 1
            id_, ghost = _approach(battle, side, f"ghost {battle.board.turn}.{ledger.ghosts_raised}")
            raised[id_] = ledger.ghosts[id_] = ghost
    return raised


def _approach(battle: Battle, side: str, stem: str) -> tuple[str, Ghost]:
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
    ghost = Ghost(0, 0, course, 6.0 + draw(7), board.turn, _formation(course, draw), active=bool(draw(2)))
    closing = ghost.velocity + max(0.0, observers[0].velocity * math.cos((observers[0].course - bearing) * math.pi / 6))
    distance = max(nearest, min(furthest, signature.MAX_RANGE) - draw(round(closing)))
    # Real ships mostly start on whole numbers, so this one is put where such a ship would be by now.
    dx, dy = advance((0, 0), ghost.course, ghost.velocity * (board.turn - 1))
    for step in range(_MOST_STEPS):
        x, y = advance(origin, bearing, distance)
        ghost.x, ghost.y, id_ = round(x - dx) + dx, round(y - dy) + dy, f"{stem}.{step}"
        best = _best_rank(battle, observers, ghost.ships(id_))
        if 0 < best < FIRM:
            break
        distance = min(distance + closing, signature.MAX_RANGE - 10) if best else max(nearest, distance - closing)
    return id_, ghost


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
    bows = [heading(ship.course) for ship in observers]
    ahead = course_of(sum(x for x, _ in bows), sum(y for _, y in bows))
    return clock(ahead + (draw(61) + draw(61) - 60) / 60), 0, math.inf


def _best_rank(battle: Battle, observers: Sequence[Ship], formation: Sequence[Ship]) -> int:
    board = battle.board
    lookouts = sorted(observers, key=lambda ship: range_between(ship, formation[0]))[:_MOST_LOOKOUTS]
    watch = signature.Watch(Dice(battle.seed), board.turn, board.zones, (), {})
    echoes = signature.echoes(formation, [], "passive", board.settings)
    return max(
        (RANK[roll[5]] for ship in lookouts for roll in signature.rolls(ship, "passive", echoes, watch)), default=0
    )


def believable_mass(battle: Battle, side: str, ghost: Ghost) -> int:
    """The mass at which the side's nearest ship hears a planted contact on a 4 or more."""
    [stand_in] = ghost.ships("")
    observer = min(battle.forces[side].observers, key=lambda ship: range_between(ship, ghost), default=None)
    if observer is None:
        return stand_in.mass
    stand_in.mass, sight = 0, signature.Sight(band(range_between(observer, ghost)))
    modifier, _ = signature.total_modifier(
        observer, signature.Target(stand_in, battle.board.settings), sight, "passive"
    )
    return max(10, min(500, 50 * (2 - modifier)))
