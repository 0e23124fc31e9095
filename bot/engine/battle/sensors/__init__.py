"""The sensor rule sets. This is the one place that chooses between them."""

from bot.engine.battle.sensors.pool import PoolRules
from bot.engine.battle.sensors.protocol import SensorRules
from bot.engine.battle.sensors.signature import SignatureRules
from bot.model.board import Board

_RULE_SETS: dict[str, SensorRules] = {"signature": SignatureRules(), "pool": PoolRules()}


def rules_of(board: Board) -> SensorRules:
    return _RULE_SETS[board.rules]
