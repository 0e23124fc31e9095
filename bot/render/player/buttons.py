"""The buttons of a turn."""

from bot.picture.picture import Picture
from bot.render.message import Action, Controls
from bot.render.player import contacts

MENU_SIZE = 25


def turn_controls(picture: Picture) -> Controls:
    menu = {contact.label: contacts.level(contact) for contact, _ in contacts.by_urgency(picture)[:MENU_SIZE]}
    actions: list[Action] = ["scan", "ping", "map", "contacts", "ready"]
    actions += ["resume"] if any(ship.orders.interrupted for ship in picture.force.afloat) else []
    return Controls(actions, picture.side, picture.board.number, picture.board.turn, menu)
