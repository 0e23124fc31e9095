"""What surprise is worth in a war's battles, and what it costs to run away.

Run it with `python -m benchmarks.meetings --games 200`. Captains play every side, with the catalogue's fleets.
"""

from bot.computer import captain
from bot.engine.battle.meeting import lay_out
from bot.engine.battle.play import play
from bot.engine.battle.table import Table, picture_of
from bot.model.actions.battles import OpenTurn
from bot.model.board import Board
from bot.model.campaign import Seat
from bot.model.meeting import Group, Party
from bot.model.ship import Ship
from bot.rules.dice import fixed_seed


def party(side, designs, stance="fight", bearing=None, surprises=None):
    """A side with one force. Each design is the fields of a ship."""
    ships = [
        Ship.from_fields(**{**design, "id": f"{side}-{number}", "side": side, "name": f"{side} {number}"})
        for number, design in enumerate(designs)
    ]
    return Party(side, [Group(ships, stance, bearing)], surprises)


def laid_out(parties, rules="signature", seed=0, nebula=False):
    board = Board(1, "The Battle of Vega", rules, names={one.side: one.side for one in parties}, system="Vega")
    return lay_out(board, fixed_seed(seed), parties, nebula=nebula)


def fight(table):
    """Plays a battle that has been laid out until it is decided. An order that is refused raises its `Illegal`."""
    battle, board = table.battle, table.battle.board
    play(table, Seat(), OpenTurn())
    while not board.decided:
        for side in (side for side in board.sides if side not in board.out):
            for order in captain.orders(picture_of(battle, side)):
                play(table, Seat(side), order)
        play(table, Seat(), OpenTurn())
    return battle


def fought(parties, rules="signature", seed=0, nebula=False):
    return fight(Table(laid_out(parties, rules, seed, nebula)))
