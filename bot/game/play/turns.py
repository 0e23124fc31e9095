"""Readiness, fire and launches: a side's actions that the referees hear of."""

from typing import Any

from bot.game import fire
from bot.game.events import RefereeNotice
from bot.game.opening import close_if_ready
from bot.game.placing import show_arrivals
from bot.game.table import Table
from bot.picture import weapons
from bot.picture.force import Shot
from bot.picture.picture import Picture
from bot.picture.weapons import Launched
from bot.rules.results import Weapon
from bot.rules.unit import Ship
from bot.text import number, point

TYPING_SECONDS = 10


def set_ready(table: Table, picture: Picture, ready: bool) -> list[str]:
    """The sides that are still awaited. It does not say whether a turn opened: that would tell of fire."""
    picture.mark_ready(ready)
    awaited = picture.board.not_ready
    close_if_ready(table, table.battle(picture.board.number))
    return awaited


def has_just_opened(table: Table, picture: Picture) -> bool:
    """Whether a player may still have been typing for the last turn, in a battle whose turns open unattended."""
    battle = table.battle(picture.board.number)
    unattended = battle.opened_itself_at is not None or picture.board.settings.advance == "ready"
    return unattended and picture.board.turn > 1 and 0 <= table.now - (battle.opened_at or 0) < TYPING_SECONDS


def declare_fire(table: Table, picture: Picture, ship: str, target: str, weapon: Weapon) -> Shot:
    shot = weapons.declare(picture, ship, target, weapon)
    if shot and not picture.board.sealed:
        battle = table.battle(picture.board.number)
        advice = "Enter the outcome with `/ship damage` or `/ship destroy`."
        table.events.append(RefereeNotice("Fire", [*fire.report(battle, [(picture.side, shot)]), advice], battle))
    return shot or weapons.standing_shot(picture, ship, target, weapon)


def launch(table: Table, picture: Picture, ship: str, kind: Launched, fields: dict[str, Any]) -> Ship:
    launched = weapons.launch(table.holdings(picture.side), picture, ship, kind, fields)
    battle = table.battle(picture.board.number)
    line = (
        f"**{fire.full_name(picture.ship(ship))}** launches {fire.full_name(launched)} ({kind}) at "
        f"{point(launched.x, launched.y)}, course {number(launched.course, 2)}, velocity {number(launched.velocity)}."
    )
    table.events.append(RefereeNotice("Launch", [line], battle))
    show_arrivals(table, battle, [launched])
    return launched
