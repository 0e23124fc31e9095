"""The buttons of a turn, which its report and every reply carry."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.basics.names import fold
from bot.basics.text import number
from bot.model.contact import Contact
from bot.model.ship import Ship
from bot.picture.fleet import Fleet
from bot.picture.flights import ready_hangars
from bot.picture.goals import can_steer
from bot.picture.picture import Picture
from bot.picture.places import point_text
from bot.render.message import OPTION_LENGTH, Action, Controls, Menu, Message, Option, units
from bot.render.player import contacts
from bot.rules.space import Placed, range_between

MENU_SIZE = 25


def choice(words: str, ship: str | None, label: str, description: str = "") -> Option:
    """An order in a menu. With no ship it is for every one that can."""
    return Option(f"{words}|{ship or ''}", label, description)


def fits(option: Option) -> bool:
    """Whether Discord allows the option's length. An order that is too long for a menu can still be typed."""
    return units(option.value) <= OPTION_LENGTH


def read_choice(value: str) -> tuple[str, str | None]:
    words, _, ship = value.partition("|")
    return words, ship or None


def takes_orders(picture: Picture) -> bool:
    board = picture.board
    is_over = board.status != "running" or (board.decided and board.policy.ends_battles)
    is_open = not (is_over or board.closed)
    has_left = picture.side in board.conceded or picture.force.has_yielded or picture.is_onlooker
    return is_open and not has_left and bool(picture.force.afloat)


def with_fighters(picture: Picture) -> list[Ship]:
    """The side's groups in flight, and its carriers that have a group aboard."""
    return [ship for ship in picture.force.afloat if ship.flight or ready_hangars(picture, ship)]


def scope(picture: Picture, actions: Sequence[Action] = ()) -> Controls:
    return Controls(list(actions), picture.side, picture.board.number, picture.board.turn)


def panel_controls(picture: Picture, menus: Sequence[Menu] = (), offers: Sequence[Action] = ()) -> Controls:
    """A reply's own menus and buttons, above those of the turn."""
    if not takes_orders(picture):
        return scope(picture, ["map", "contacts", "warreturn"] if picture.board.system else ["map", "contacts"])
    ready: Action = "unready" if picture.side in picture.board.ready else "ready"
    controls = scope(picture, ["move", "fire", "scan", "map", ready, "sheet", "ships", "contacts", "active", "more"])
    fitting = (replace(menu, options=list(filter(fits, menu.options))) for menu in menus)
    controls.menus, controls.offers = [menu for menu in fitting if menu.options], list(offers)
    # The turn's buttons fill two rows, so those that only some sides need share the row of the offers.
    controls.offers += ["fighters"] if picture.board.rolled and with_fighters(picture) else []
    controls.offers += ["resume"] if any(ship.orders.interrupted for ship in picture.force.afloat) else []
    return controls


def turn_controls(picture: Picture) -> Controls:
    controls = panel_controls(picture, [goal_menu(picture, None)])
    controls.offers += ["warreturn", "warhandover"] if picture.board.system and takes_orders(picture) else []
    controls.contacts = {one.label: contacts.level(one) for one, _ in contacts.by_urgency(picture)[:MENU_SIZE]}
    return controls


def brief_controls(picture: Picture) -> Controls:
    """Controls for a short reply. They have no menus but that of goals, which goes once some ship has a move."""
    has_moved = any(ship.orders.move is not None for ship in picture.several(None))
    return panel_controls(picture, [] if has_moved else [goal_menu(picture, None)])


def with_buttons(
    message: Message, picture: Picture, controls: Callable[[Picture], Controls] = turn_controls
) -> Message:
    if message.controls or picture.board.status != "running":
        return message
    return replace(message, controls=controls(picture))


def with_fleet_buttons(message: Message, fleet: Fleet, battle: str | None) -> Message:
    """Adds the buttons of the battle that is named, or of the only one that the side is fighting."""
    running = [entry for entry in fleet.engagements() if entry.status == "running"]
    running = [entry for entry in running if fold(entry.name) == fold(battle or "")] or running
    return with_buttons(message, fleet.picture_of(running[0].number), panel_controls) if len(running) == 1 else message


def nearest_contacts(picture: Picture, ships: Sequence[Ship], most: int) -> list[Contact]:
    """The nearest contacts, with fresh ones before stale ones, and ships before fighters, salvos and decoys."""
    ranked = contacts.ranked_from(ships, (c for c in picture.force.contacts.values() if not (c.destroyed or c.part_of)))
    near = (contact for contact, _ in ranked)
    return sorted(near, key=lambda contact: (not contact.fresh, contact.facts.get("kind", "ship") != "ship"))[:most]


def distance(ships: Sequence[Ship], place: Placed) -> float:
    return min((range_between(ship, place) for ship in ships), default=0)


def about(ships: Sequence[Ship], contact: Contact) -> str:
    parts = (contacts.known_as(contact), contacts.level(contact), f"{number(distance(ships, contact), 0)} MU")
    return " · ".join(filter(None, parts))


def goal_menu(picture: Picture, ship: str | None) -> Menu:
    ships = [own for own in picture.several(ship) if can_steer(picture, own)]
    if not any(own.usable_thrust for own in ships):
        return Menu("goal", "", [])
    near = nearest_contacts(picture, ships, 6)
    zones = sorted(picture.board.zones, key=lambda zone: distance(ships, zone))[:5]
    # Zones with the same centre are offered once, as Discord refuses two options with one value.
    zones = list({point_text((zone.x, zone.y)): zone for zone in zones}.values())
    options = [choice(f"toward {one.label}", ship, f"Toward {one.label}", about(ships, one)) for one in near]
    options += [choice(f"away from {one.label}", ship, f"Away from {one.label}") for one in near[:3]]
    options += [
        choice(
            f"toward {point_text((zone.x, zone.y))}",
            ship,
            f"Toward {zone.name}",
            f"{number(distance(ships, zone), 0)} MU",
        )
        for zone in zones
    ]
    options += [choice("hold", ship, "Hold course and velocity", "Uses no thrust")]
    options += [choice(words, ship, words.capitalize()) for words in ("faster", "slower", "stop")]
    ways = {12: "up", 3: "right", 6: "down", 9: "left"}
    options += [
        choice(f"course {course}", ship, f"Turn to course {course}", f"{way.capitalize()} on the map")
        for course, way in ways.items()
    ]
    return Menu("goal", f"Move {ship or 'the fleet'}…", options)
