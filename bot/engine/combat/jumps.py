"""Ships that leave the battle: by FTL, or with a side that has conceded."""

from bot.engine.closing import Closing
from bot.engine.combat.damage import show_fate
from bot.engine.leaving import take_off
from bot.model.fight import OwnFate


def jump(close: Closing) -> None:
    battle = close.battle
    for ship in [ship for ship in battle.ships if not ship.destroyed]:
        conceded = ship.side in battle.board.conceded
        if (ship.orders.withdraw and not ship.works("ftl")) or (ship.jumping and not ship.orders.withdraw):
            ship.orders.withdraw = ship.jumping = False
            close.tell(ship.side, OwnFate(ship, "aborted"))
        if conceded or ship.jumping:
            close.tell(ship.side, OwnFate(ship, "left" if conceded else "jumped"), *take_off(battle, ship))
            show_fate(close, ship, "jumped")
            if not ship.expendable:
                battle.withdrawn[ship.id] = ship.out_of_battle()
                close.left.append(ship.out_of_battle())


def charge_drives(close: Closing) -> None:
    for ship in close.battle.ships:
        if ship.orders.withdraw and not ship.destroyed:
            ship.jumping = True
            close.tell(ship.side, OwnFate(ship, "charging"))
