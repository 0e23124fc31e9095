"""What an undo would erase: all that has been done to a battle since its turn opened."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Literal, NamedTuple

from bot.engine.battle.phases import close_turn
from bot.engine.battle.sensors.pool import nets
from bot.model.battle import Battle
from bot.model.force import Force
from bot.model.ship import Ship
from bot.picture.nets import next_members
from bot.picture.pools import spent_by

OfAShip = Literal[
    "move", "fire", "launches", "mission", "withdrawal", "emissions", "scans", "written", "datalink", "damage",
    "name", "design", "position", "arrival", "removal",
]  # fmt: skip
OfTheBattle = Literal["settings", "zones", "objectives", "overrides", "adjustments", "concessions"]


class Erasures(NamedTuple):
    ships: list[tuple[Ship, list[OfAShip]]]
    battle: list[OfTheBattle]


def erased_by_undo(battle: Battle, last_close: Battle) -> Erasures:
    opened = close_turn(deepcopy(last_close)).battle  # the same dice are rolled again, so this is how the turn began
    ships = [found for side in battle.forces for found in _of_ships(battle, opened, side) if found[1]]
    present = battle.by_id()
    ships += [(ship, ["removal"]) for ship in opened.ships if ship.id not in present]
    return Erasures(ships, _of_the_battle(battle, opened))


def _linked(force: Force) -> set[str]:
    """The ships that are to be in a net next turn, leaving aside what this turn's losses have done to the nets."""
    force = deepcopy(force)
    for lost in [loss.ship for loss in reversed(force.losses)]:
        nets.take_back_loss(force, force.by_id()[lost])
    return {member for net in force.live_nets for member in next_members(net)}


def _of_ships(battle: Battle, opened: Battle, side: str) -> Iterator[tuple[Ship, list[OfAShip]]]:
    force, old = battle.forces[side], opened.forces.get(side) or Force(side)
    filing = {attempt.pool for attempt in force.filed if attempt not in old.filed}
    relinked, before = _linked(force) ^ _linked(old), old.by_id()
    reinforcements = {ship.id for ship in battle.reinforcements}
    for ship in force.ships:
        was, orders = before.get(ship.id, ship), ship.orders
        things: dict[OfAShip, object] = {
            "arrival": ship.id in reinforcements and ship.id not in before,
            "name": ship.name != was.name,
            "design": ship.design != was.design,
            "position": ship.motion != was.motion,
            "move": (orders.goal or orders.move) != was.orders.goal,
            "fire": orders.fire or any(shot.ship == ship.id for shot in force.shots),
            "launches": ship.launches or orders.launches,
            "mission": ship.flight != was.flight,
            "withdrawal": orders.withdraw and not ship.jumping,
            "emissions": orders.emissions,
            "scans": (battle.board.sealed and orders.ping) or filing & spent_by(force, ship),
            "written": orders.written and orders.written != was.orders.written,
            "datalink": ship.id in relinked,
            "damage": ship.condition != was.condition,
        }
        yield ship, [thing for thing, changed in things.items() if changed]


def _overrides(battle: Battle) -> dict[str, object]:
    """By side, for those that have any."""
    overrides: dict[str, object] = {}
    for side, tracks in battle.tracks.items():
        granted = {id_ for id_, detection in tracks.detections.items() if detection.granted}
        if granted or tracks.hidden or tracks.queued_grants:
            overrides[side] = granted, tracks.hidden, tracks.queued_grants
    return overrides


def _of_the_battle(battle: Battle, opened: Battle) -> list[OfTheBattle]:
    board, old = battle.board, opened.board
    things: dict[OfTheBattle, bool] = {
        "settings": board.settings.model_dump() != old.settings.model_dump() or board.briefing != old.briefing,
        "zones": board.zones != old.zones,
        "objectives": board.objectives != old.objectives,
        "overrides": _overrides(battle) != _overrides(opened),
        "adjustments": battle.adjustments != opened.adjustments,
        "concessions": board.conceded != old.conceded,
    }
    return [thing for thing, changed in things.items() if changed]
