"""A side's squadrons in words."""

from bot.picture.fleet import Fleet
from bot.picture.squadrons import members
from bot.render.message import Message, lines
from bot.text import bold, name_list


def listing(fleet: Fleet) -> Message:
    text = [
        f"{bold(name)}: {name_list((ship.name for ship in members(fleet, name)), 300) or 'no ships left'}"
        for name in fleet.reserve.squadrons
    ]
    return Message(lines(text) or "Your side has no squadron. `/squadron form` makes one.")
