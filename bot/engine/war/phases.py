"""What happens between one turn of a war and the next, in order. The battles that follow are in `meetings.py`."""

from collections import Counter
from collections.abc import Callable

from bot.basics import limits
from bot.engine.war import sensors
from bot.engine.war.theatre import Theatre, disband_empty
from bot.model.ship import Ship
from bot.model.war.board import Decider
from bot.model.war.staff import WarForce, WarNote
from bot.picture.deployment import worth
from bot.picture.war.fitness import is_fit
from bot.picture.war.picture import WarPicture
from bot.rules import refit
from bot.rules.dice import Dice
from bot.rules.war.counts import counts
from bot.rules.war.numbers import COUNT_WEIGHTS

# Raise this with any change that gives the same start, seed and actions of a war another result.
RULES_VERSION = 1

Phase = Callable[[Theatre], None]
Leg = tuple[str, str, str]  # a side, and the systems that it leaves and enters


def clear_news(theatre: Theatre) -> None:
    board = theatre.board
    board.taken, board.counted, board.battles = {}, None, []
    for picture in theatre.pictures():
        picture.staff.notes = [note for note in picture.staff.notes if note.kind == "bought" and not board.turn]
        disband_empty(picture)


def forget(theatre: Theatre) -> None:
    """Keeps a long war's documents small enough to load for each order, and to export."""
    for side, staff in theatre.war.staffs.items():
        reserve = theatre.reserve(side)
        oldest = {ship.id for ship in [ship for ship in reserve.ships if ship.destroyed][: -limits.WAR_WRECKS]}
        reserve.ships = [ship for ship in reserve.ships if ship.id not in oldest]
        reserve.paid = {ship.id: reserve.paid[ship.id] for ship in reserve.ships if ship.id in reserve.paid}
        for result in staff.results[: -limits.BATTLES_REMEMBERED]:
            result.learned = {}


def capture(theatre: Theatre) -> None:
    """Only a referee can leave two sides in one system at this point. Then neither takes it."""
    board, takers = theatre.board, dict[str, list[str]]()
    for picture in theatre.pictures():
        for system in filter(picture.can_take, dict.fromkeys(force.system for force in picture.forces)):
            takers.setdefault(system, []).append(picture.side)
    for system, sides in sorted(takers.items()):
        if len(sides) == 1 and board.owners.get(system) != sides[0]:
            board.taken[system] = board.owners.get(system)
            board.owners[system] = sides[0]


def pay_income(theatre: Theatre) -> None:
    for side, staff in theatre.war.staffs.items():
        income = sum(system.income for system in theatre.board.owned_by(side))
        theatre.reserve(side).balance += income
        staff.notes.append(WarNote("income", points=income))


def count(theatre: Theatre) -> None:
    board = theatre.board
    if board.turn < board.terms.turns and (weight := counts(board.terms.turns).get(board.turn)):
        _score(theatre, weight)


def _score(theatre: Theatre, weight: int) -> None:
    board = theatre.board
    board.counted = {side: weight * sum(system.key for system in board.owned_by(side)) for side in board.sides}
    board.scores = {side: board.scores[side] + board.counted[side] for side in board.sides}


def launch(theatre: Theatre) -> None:
    """New ships join the largest force at home."""
    for picture in theatre.pictures():
        if not (ships := list(filter(is_fit, picture.in_the_yard))):
            continue
        force = max(picture.forces_in(picture.home), key=picture.worth_of, default=None)
        if force is None:
            force = WarForce(next(picture.free_force_names()), picture.home, [])
            picture.staff.forces.append(force)
        force.ships += [ship.id for ship in ships]
        for ship in ships:
            ship.last_battle = theatre.board.number  # so it counts as having fought, and cannot be changed or sold
        picture.staff.notes.append(WarNote("launched", force.name, picture.home, ships=[ship.name for ship in ships]))


def repair(theatre: Theatre) -> None:
    for picture in theatre.pictures():
        done, refunded = WarNote("repaired"), WarNote("refunded")
        for id_, job in picture.staff.repairs.items():
            ship = picture.ships.get(id_)
            force = picture.force_of(ship) if ship else None
            can_be_made = force and picture.owns(force.system) and not force.destination
            note = done if ship and can_be_made and _is_damaged(ship) else refunded
            note.ships, note.points = note.ships + ([ship.name] if ship else []), note.points + job.paid
            if ship and note is done:
                refit.repair(ship, refit.Repairs(job.hull_boxes, job.armour_boxes, job.fighters))
        theatre.reserve(picture.side).balance += refunded.points
        picture.staff.notes += [note for note in (done, refunded) if note.points]
        picture.staff.repairs = {}


def _is_damaged(ship: Ship) -> bool:
    """A referee may have repaired it since its side paid."""
    return bool(ship.condition.hull_lost or any(ship.condition.armour_lost) or refit.craft_lost(ship))


def move(theatre: Theatre) -> None:
    legs: list[tuple[WarPicture, WarForce, Leg]] = []
    mass = Counter[Leg]()
    for picture in theatre.pictures():
        for force in picture.forces:
            force.moved, force.came_from = False, None
            if route := picture.route(force):
                legs.append((picture, force, leg := (picture.side, force.system, route[0])))
                mass[leg] += sum(ship.design.mass for ship in picture.ships_of(force))
    for picture, force, leg in legs:
        force.moved = True
        if _is_held(theatre, leg, mass):
            picture.staff.notes.append(WarNote("held", force.name, force.system))
            continue
        _, force.came_from, force.system = leg
        if force.system == force.destination:
            force.destination = None
            picture.staff.notes.append(WarNote("arrived", force.name, force.system))


def _is_held(theatre: Theatre, leg: Leg, mass: Counter[Leg]) -> bool:
    """Whether a heavier enemy is coming the other way along the lane."""
    side, start, end = leg

    def weight(one: Leg) -> tuple[int, int]:
        return mass[one], Dice(theatre.war.seed).below(2**32, theatre.board.turn, "lane", *one)

    oncoming = [(other, end, start) for other in theatre.board.sides if other != side]
    return any(weight(other) > weight(leg) for other in oncoming if other in mass)


def begin_turn(theatre: Theatre) -> None:
    board = theatre.board
    board.turn, board.status, board.ready = board.turn + 1, "running", []


FIRST_OPENING: tuple[Phase, ...] = (clear_news, launch, begin_turn, sensors.listen)
PHASES: tuple[Phase, ...] = (
    clear_news,
    forget,
    capture,
    pay_income,
    count,
    launch,
    repair,
    move,
    begin_turn,
    sensors.listen,
)


def close_turn(theatre: Theatre) -> None:
    for phase in PHASES if theatre.board.turn else FIRST_OPENING:
        phase(theatre)


def finish(theatre: Theatre) -> None:
    """The last capture and count. The highest score wins; then the most systems; then the most points of ships."""
    board = theatre.board
    board.taken = {}  # The last close has had its report, and a system that it gave to one side may now go back.
    capture(theatre)
    _score(theatre, COUNT_WEIGHTS[-1])
    measures: dict[Decider, dict[str, int]] = {
        "score": board.scores,
        "systems": {side: len(board.owned_by(side)) for side in board.sides},
        "ships": {picture.side: worth(picture.ships.values()) for picture in theatre.pictures()},
    }
    board.winners, board.decided_by = board.sides, "draw"
    for decider, measure in measures.items():
        best = max(measure[side] for side in board.winners)
        board.winners = [side for side in board.winners if measure[side] == best]
        if len(board.winners) == 1:
            board.decided_by = decider
            break
