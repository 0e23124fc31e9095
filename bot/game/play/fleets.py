"""A side's imports and deployment."""

from collections.abc import Sequence

from bot.formats.entries import ShipEntry
from bot.game.events import RefereeNotice
from bot.game.placing import place
from bot.game.table import Table
from bot.picture import fleet
from bot.picture.fleet import Deployment
from bot.picture.picture import Picture
from bot.rules.unit import Ship
from bot.text import bold, counted, name_list


def add_to_reserve(table: Table, side: str, entries: Sequence[ShipEntry]) -> list[Ship]:
    fleet.require_own_rows(side, entries)
    ships = fleet.commission(table.holdings(side), table.reserve(side), entries, fleet.NOTHING_IMPORTED)
    if table.caller.user_id not in table.campaign.referees:
        line = (
            f"<@{table.caller.user_id}> has added {counted(len(ships), 'ship')} to the reserve of {bold(side)}: "
            f"{name_list((ship.name for ship in ships), 40)}. `/ship show` shows each."
        )
        table.events.append(RefereeNotice("New ships", [line]))
    return ships


def deploy(table: Table, picture: Picture, names: str | None, where: Deployment) -> list[Ship]:
    plan = fleet.plan_deployment(table.holdings(picture.side), picture, names, where)
    for ship, (x, y) in plan:
        ship.x, ship.y = x, y
        if where.course is not None:
            ship.course, ship.facing = where.course, None
        if where.velocity is not None:
            ship.velocity = where.velocity
    ships = [ship for ship, _ in plan]
    place(table, table.battle(picture.board.number), ships, by_own_side=picture.player is not None)
    return ships
