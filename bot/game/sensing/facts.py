"""Which of an object's fields each result earns."""

from typing import cast

from bot.picture.board import Board
from bot.picture.contact import Facts
from bot.rules.results import RANK, Result
from bot.rules.signature import apparent_mass
from bot.rules.unit import Ship


def learn(known: Facts, ship: Ship, result: Result, board: Board) -> Facts:
    facts = known.copy()

    def reaches(signature: Result, pool: Result | None = None) -> bool:
        needed = signature if board.rules == "signature" else pool
        return needed is not None and RANK[result] >= RANK[needed]

    if reaches("true_mass"):
        facts["mass"] = ship.mass
    if reaches("solution", "soft_lock"):
        facts["kind"] = "ship" if ship.kind == "decoy" and "mass" not in facts else ship.kind
    if reaches("solution", "hard_lock"):
        facts |= {"course": ship.course, "velocity": ship.velocity, "course_turn": board.turn}
    if reaches("apparent_mass"):
        facts["apparent_mass"] = apparent_mass(ship, board.settings)
    if reaches("thrust"):
        facts["thrust"] = ship.thrust
    if reaches("design"):
        facts |= {"advanced_drive": ship.advanced_drive, "screens": ship.screens}
    if reaches("systems"):
        facts |= {"systems": ship.fittings, "stealth": ship.stealth, "streamlining": ship.streamlining}
    if reaches("systems", "hard_lock"):
        facts |= {"side": ship.side, "ship_class": ship.ship_class}
    if reaches("everything"):
        facts |= {
            "name": ship.name,
            "rows_lost": ship.rows_lost,
            "hull_rows": ship.hull_rows,
            "damage_turn": board.turn,
        }
        facts |= {"thrust_left": ship.usable_thrust, "disabled": list(ship.disabled)}
    # In the order in which they are read back, or merely loading a battle would count as changing it.
    return cast(Facts, {key: value for key in Facts.__annotations__ if (value := facts.get(key)) is not None})
