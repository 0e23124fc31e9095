"""Next, preview, reopen and undo."""

from copy import deepcopy
from dataclasses import replace
from typing import Literal

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.battle.leaving import take_off
from bot.engine.battle.phases import close_turn
from bot.engine.battle.turn import open_turns
from bot.engine.campaign import unrefereed
from bot.engine.campaign.lookup import all_ships
from bot.engine.campaign.sides import catch_up
from bot.engine.campaign.world import World
from bot.engine.events import Digest, Event, TurnUndone
from bot.model.battle import Battle
from bot.model.events import BattleNotice
from bot.model.force import Force
from bot.model.ship import Ship
from bot.picture.nets import next_members
from bot.picture.pools import spent_by

Erased = Literal[
    "move", "fire", "launches", "mission", "withdrawal", "emissions", "scans", "written", "datalink", "damage"
]


def next_turn(world: World, battle: Battle, *, until_contact: bool = False) -> None:
    if until_contact and not any(ship.orders.written and not ship.destroyed for ship in battle.ships):
        raise Illegal("nothing_would_stop_the_run")
    open_turns(world, battle, limits.TURNS_AT_ONCE if until_contact else 1)


def preview(world: World, battle: Battle) -> Digest:
    events: list[Event] = []
    open_turns(replace(world, emit=events.append, reserves=deepcopy(world.reserves)), deepcopy(battle))
    return next(event for event in events if isinstance(event, Digest))


def reopen(world: World, battle: Battle) -> None:
    if not battle.board.closed:
        raise Illegal("turn_not_closed", turn=battle.board.turn)
    _take_orders_again(battle)
    for side in (None, *battle.board.sides):
        world.emit(BattleNotice("reopened", battle.board, side))


def _take_orders_again(battle: Battle) -> None:
    board = battle.board
    board.ready, board.closed, battle.told_all_ready = [], False, False
    if board.deadline and board.deadline.remind_at is None:  # it has passed, or is too near to give orders by
        board.deadline.paused = True


def erased_by_undo(battle: Battle, earlier: Battle) -> list[tuple[Ship, list[Erased]]]:
    """The orders and damage of this turn."""
    before, erased = earlier.by_id(), []
    opened = close_turn(deepcopy(earlier)).battle.by_id()  # the dice are keyed, so this is how the turn began
    for side, force in battle.forces.items():
        old = earlier.forces.get(side) or Force(side)
        filing = {attempt.pool for attempt in force.filed if attempt not in old.filed}
        linked = [{member for net in one.nets for member in next_members(net)} for one in (force, old)]
        for ship in force.ships:
            was, orders = before.get(ship.id, ship), ship.orders
            things: dict[Erased, object] = {
                "move": (orders.goal or orders.move) != opened.get(ship.id, was).orders.goal,
                "fire": orders.fire or any(shot.ship == ship.id for shot in force.shots),
                "launches": ship.launches or orders.launches,
                "mission": ship.flight != opened.get(ship.id, ship).flight,
                "withdrawal": orders.withdraw and not ship.jumping,
                "emissions": orders.emissions,
                "scans": (battle.board.sealed and orders.ping) or filing & spent_by(force, ship),
                "written": orders.written and orders.written != was.orders.written,
                "datalink": ship.id in linked[0] ^ linked[1],
                "damage": ship.condition != opened.get(ship.id, ship).condition,
            }
            erased.append((ship, [thing for thing, given in things.items() if given]))
    return [(ship, things) for ship, things in erased if things]


def undo(world: World, battle: Battle, earlier: Battle) -> None:
    """Goes back to `earlier`, the battle as the `TurnClosing` event before its last opening had it."""
    board = catch_up(earlier, battle).board
    board.name, board.entrants, board.refereed = battle.board.name, battle.board.entrants, battle.board.refereed
    board.deadline, board.opened_at, board.opened_itself = battle.board.deadline or board.deadline, world.now, False
    _take_orders_again(earlier)
    if board.deadline:
        board.deadline.paused = True
    if board.status == "setup":
        board.sides = []
    for side, undone in battle.tracks.items():  # players remember what they saw, so no label is dealt twice
        earlier.force(side)
        earlier.tracks[side].labels_dealt = undone.labels_dealt
        earlier.tracks[side].recent_labels |= undone.recent_labels
    _reconcile_fleets(world, battle, earlier)
    earlier.note_who_is_out()
    world.battles[board.number] = earlier
    unrefereed.restart_patience(world, board, board.sides)
    world.emit(TurnUndone(board.number, board.turn + 1))
    for audience in (None, *battle.board.sides):
        world.emit(BattleNotice("undone", board, audience, turns=battle.board.turn - board.turn))


def _reconcile_fleets(world: World, undone: Battle, earlier: Battle) -> None:
    """Keeps every ship in exactly one place, whatever came or went during the undone turn."""
    restored = earlier.by_id()
    # One that has gone on to another battle stays as that battle has left it.
    moved_on = {ship.id for ship, _ in all_ships(world) if ship.last_battle != undone.board.number}
    # Reversed, so that a ship that came in twice goes back as it first came.
    arrivals = {ship.id: ship for ship in reversed(undone.reinforcements) if ship.id not in moved_on}
    taken_back = (restored.keys() | arrivals.keys()) - moved_on
    for reserve in world.reserves.values():
        reserve.ships = [ship for ship in reserve.ships if ship.id not in taken_back]
    returning = [ship for ship in reversed(arrivals.values()) if ship.id not in restored]
    elsewhere = {ship.id: ship for ship, battle in all_ships(world) if battle is not undone}
    taken = {(ship.side, fold(ship.name)) for ship in elsewhere.values()}
    for ship in (*restored.values(), *returning):
        if ship.id in elsewhere:
            take_off(earlier, ship)
        elif (ship.side, fold(ship.name)) in taken:
            raise (
                Illegal("undo_needs_the_name", ship=ship.name)
                if undone.board.refereed
                else Illegal("undo_needs_a_name")
            )
    for ship in returning:
        world.reserve(ship.side).ships.append(ship)
