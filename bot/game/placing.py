"""Ships entering and leaving a battle."""

from collections.abc import Sequence

from bot.game.battle import Battle
from bot.game.reporting import reporting_changes, tell_side
from bot.game.sensing import contacts
from bot.game.table import Table
from bot.picture import nets, notices
from bot.picture.public import BattleNotice
from bot.rules.unit import Ship
from bot.text import bold


def place(table: Table, battle: Battle, ships: Sequence[Ship], *, by_own_side: bool = False) -> None:
    """Puts one side's ships on the table where they say they are, from the reserve if need be."""
    side, board = ships[0].side, battle.board
    force, reserve = battle.force(side), table.reserve(side)
    present, arriving = force.by_id(), {ship.id for ship in ships}
    reserve.ships = [ship for ship in reserve.ships if ship.id not in arriving]
    for ship in ships:
        ship.trail, ship.deployed = [], by_own_side
        battle.departed.pop(ship.id, None)
        if ship.id not in present:
            ship.last_battle = board.number
            if board.status == "running":
                battle.reinforcements.append(ship.out_of_battle())
            force.enlist(ship)
    if board.status == "running":
        if side not in board.sides:
            board.sides.append(side)
            table.events.append(BattleNotice("entered", board, bold(side)))
        battle.note_who_is_out()
        tell_side(table, battle, side, [notices.placed(ships)])
        show_arrivals(table, battle, ships)


def show_arrivals(table: Table, battle: Battle, ships: Sequence[Ship]) -> None:
    """With `blips`, a new object is on the table for all to see. In sealed pace that waits for the opening."""
    if battle.board.shows_blips and not battle.board.sealed:
        with reporting_changes(table, battle):
            for side in (side for side in battle.board.sides if side != ships[0].side):
                findings = contacts.Findings()
                for ship in ships:
                    findings.add(ship.id, ship.x, ship.y, "blip")
                contacts.absorb(battle, side, findings)


def take_off(battle: Battle, ship: Ship) -> list[str]:
    """Takes a ship off the table. Other sides lose it at the next opening, like any contact."""
    force = battle.forces[ship.side]
    notes = nets.lose(force, ship) if not ship.destroyed else []
    force.losses = [loss for loss in force.losses if loss.ship != ship.id]
    contacts.forget_holder(battle, ship)
    force.ships.remove(ship)
    if battle.board.status == "running":
        battle.departed[ship.id] = ship.model_copy(update={"destroyed": True}, deep=True)
    force.shots = [shot for shot in force.shots if shot.ship != ship.id]
    if battle.board.status == "setup":
        # Nothing has been lost in a battle that has not begun.
        for other in force.ships:
            other.lost_flagship = False
        for net in force.nets:
            net.halved = False
        nets.refill(force)
    return notes
