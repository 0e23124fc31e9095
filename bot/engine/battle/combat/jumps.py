"""Ships that leave the battle: by FTL, or with a side that has conceded."""

from bot.engine.battle.closing import Closing
from bot.engine.battle.combat.damage import show_fate
from bot.engine.battle.leaving import take_off
from bot.model.fight import OwnFate
from bot.model.ship import Ship


def _is_withdrawing(close: Closing, ship: Ship) -> bool:
    """A ship that has lost its FTL drive has its withdrawal cancelled here, and its side is told."""
    if ship.orders.withdraw and not ship.works("ftl"):
        ship.orders.withdraw = False
        close.tell(ship.side, OwnFate(ship, "stranded"))
    return ship.orders.withdraw


def jump(close: Closing) -> None:
    battle = close.battle
    for ship in [ship for ship in battle.ships if not ship.destroyed]:
        conceded = ship.side in battle.board.conceded
        if conceded or (ship.jumping and _is_withdrawing(close, ship)):
            fate = OwnFate(ship, "left" if conceded else "fell_back" if battle.board.system else "jumped")
            close.tell(ship.side, fate, *take_off(battle, ship))
            show_fate(close, ship, "jumped")
            if not ship.expendable:
                battle.withdrawn[ship.id] = ship.out_of_battle()
                close.left.append(ship.out_of_battle())


def charge_drives(close: Closing) -> None:
    for ship in close.battle.ships:
        ship.jumping = not ship.destroyed and _is_withdrawing(close, ship)
        if ship.jumping:
            close.tell(ship.side, OwnFate(ship, "charging"))
