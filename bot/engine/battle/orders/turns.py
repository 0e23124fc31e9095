"""A side ends its turn, or its battle."""

from bot.engine.battle.orders.fire import file_fire
from bot.engine.battle.table import Table
from bot.engine.battle.turn import close_soon, give_up
from bot.model.orders import Concede, Ready
from bot.picture import fire_plan, legal, survival
from bot.picture.picture import Picture
from bot.picture.receipts import Done, Readied


def ready(table: Table, picture: Picture, order: Ready) -> Readied:
    picture.require_taking_part()
    board = picture.board
    plan = fire_plan.plan(picture, picture.several(None)) if board.rolled and order.fire else []
    file_fire(plan)
    fired_at = list(dict.fromkeys(firing.contact.label for firing in plan))
    idle = legal.yet_to_fire(picture) if order.ready else {}
    board.ready = [side for side in board.sides if (order.ready if side == picture.side else side in board.ready)]
    receipt = Readied(picture.side_name, board.turn, board.names_of(board.not_ready), picture, fired_at, idle)
    close_soon(table)
    return receipt


def concede(table: Table, picture: Picture, _order: Concede) -> Done:
    survival.check_concede(picture)
    give_up(table, picture.side)
    return Done(picture)
