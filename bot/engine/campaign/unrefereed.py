"""The rules of a battle that has no referee."""

from collections.abc import Iterable

from bot.basics.errors import Illegal
from bot.engine.battle.deadlines import DAY
from bot.engine.battle.turn import give_up
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.scenario import Scenario
from bot.picture.deployment import require_hulls

LAST_TURN = 20
PATIENCE = 14 * DAY  # with a silent side
_FIXED = {"combat": "rolled", "pace": "sealed", "advance": "ready", "written_orders": "optional"}


def fit(world: World, battle: Battle, scenario: Scenario) -> None:
    """For a battle that has just been created."""
    board = battle.board
    if world.campaign.refereed:
        return
    if scenario.seed is not None:
        raise Illegal("no_seed_without_a_referee")
    board.refereed = False
    board.settings = board.settings.model_copy(update=_FIXED | {"last_turn": board.settings.last_turn or LAST_TURN})
    require_hulls(board, battle.ships)
    world.campaign.entry(board.number).placed = [f"{ship.side}/{ship.name}" for ship in battle.ships]


def check_settings(board: Board) -> None:
    wrong = [(key, value) for key, value in _FIXED.items() if getattr(board.settings, key) != value]
    if not board.refereed and (wrong or not board.settings.last_turn):
        raise Illegal("setting_is_fixed", fixed=wrong)


def is_silent(world: World, side: str, since: float) -> bool:
    is_ready = any(side in battle.board.ready for battle in world.unfinished)
    times = [since, *(entry.last_ready.get(side, 0) for entry in world.campaign.battles)]
    return not is_ready and world.now >= max(times) + PATIENCE


def restart_patience(world: World, board: Board, sides: Iterable[str]) -> None:
    """For sides that the turn has not been waiting for, and now may be."""
    if not board.refereed:
        world.campaign.entry(board.number).last_ready |= dict.fromkeys(sides, world.now)


def forfeit(world: World, battle: Battle, name: str) -> str:
    """Makes a side concede that has kept the others waiting too long."""
    board, side = battle.board, world.campaign.side(name)
    if world.caller.user_id in side.players:
        raise Illegal("forfeit_of_own_side")
    if side.name not in board.not_ready:
        raise Illegal("side_is_not_awaited", side=side.name)
    since = world.campaign.entry(board.number).last_ready.get(side.name, board.opened_at)
    due = since + PATIENCE
    if board.due_at and since >= board.opened_at:  # it has missed no turn, and has until the agreed deadline
        due = max(due, board.due_at)
    if world.now < due:
        raise Illegal("too_soon_to_forfeit", side=side.name, at=int(due))
    give_up(world, battle, side.name)
    return side.name
