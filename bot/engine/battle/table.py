"""One battle while an action is carried out on it."""

from bot.engine.battle.sensors import rules_of
from bot.model.battle import Battle
from bot.model.force import Force
from bot.picture.picture import Picture


def picture_of(battle: Battle, side: str) -> Picture:
    rules = rules_of(battle.board)
    return Picture(battle.board, battle.forces.get(side) or Force(side), rules.TABLE, rules.public_costs(battle, side))


class Table:
    __slots__ = ()
