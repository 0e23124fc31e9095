"""What the turn's buttons open: menus of the orders that are legal now, for the fleet or for one ship."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from bot.basics.errors import Illegal
from bot.basics.text import bold, counted, name_list, unesc
from bot.model.orders import Fighters, Launched, Scan
from bot.model.ship import Ship
from bot.picture import flights, legal, order_sheet, order_words
from bot.picture.goals import can_steer
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.render.message import Choice, Menu, Message, Option, heading, lines
from bot.render.player import gunnery
from bot.render.player.buttons import (
    MENU_SIZE,
    about,
    choice,
    goal_menu,
    nearest_contacts,
    panel_controls,
    with_fighters,
)
from bot.render.player.reminders import fighter_warnings, reminders
from bot.render.player.ships import card, orders_of, summary
from bot.render.terms import motion
from bot.rules.combat.damage import is_repairable

Panel = Callable[[Picture, str | None, int], Message]  # for a ship or squadron, and where its list starts
LISTED = 12  # ships in a panel's text
_SWITCH_NAMES = {"active": "Active sensors", "ecm": "ECM", "screens": "Screens", "cloak": "Cloak", "shroud": "Shroud"}


def ship_menu(action: Choice, picture: Picture, ships: Sequence[Ship], start: int, *, squadrons: bool = True) -> Menu:
    """A menu of ships from `start` on. If they do not all fit, its last option opens the next page."""
    ids = {ship.id for ship in ships}
    groups = {
        name: picture.squadron(name) or [] for name in picture.squadrons if squadrons and not picture.find_ship(name)
    }
    names = {name: counted(len(own), "ship") for name, own in groups.items() if own and all(s.id in ids for s in own)}
    names |= {ship.name: "; ".join(order_sheet.standing(picture, ship)) for ship in ships}
    end = start + MENU_SIZE - 1
    options = [choice(str(start), name, name, text) for name, text in list(names.items())[start:end]]
    if len(names) >= MENU_SIZE:
        options.append(choice(str(end if end < len(names) else 0), None, "Other ships…"))
    return Menu(action, "Choose one ship…", options)


def listed(ships: Sequence[Ship], line: Callable[[Ship], str]) -> list[str]:
    rest = [f"…and {len(ships) - LISTED} more: see **Order sheet**."] if len(ships) > LISTED else []
    return [*map(line, ships[:LISTED]), *rest]


def move(picture: Picture, ship: str | None, start: int) -> Message:
    picture.board.require_running()

    def line(own: Ship) -> str:
        plot, _ = coming_move(picture, own)
        held = "" if can_steer(picture, own) else " (cannot steer this turn)"
        return f"{bold(own.name)} `{plot.order or 'hold'}`{held}: {motion(plot.end)}"

    free = [
        own for own in picture.force.afloat if picture.commands(own) and own.usable_thrust and can_steer(picture, own)
    ]
    advice = (
        "Choose a goal, or write each ship's move on the **Order sheet**."
        if free
        else "None of your ships can steer this turn."
    )
    text = lines("On present orders, next turn:", listed(picture.several(ship), line), "", reminders(picture), advice)
    menus = [goal_menu(picture, ship), ship_menu("mover", picture, free, start)]
    return Message(text, heading(picture.board, picture.side_name, "move"), controls=panel_controls(picture, menus))


def active_scan(picture: Picture, _ship: str | None, start: int) -> Message:
    able = legal.able(picture, Scan(mode="active"), picture.several(None))
    if not able:
        legal.check_scan(picture, Scan(mode="active"))  # No ship can scan, so this raises the refusal that says why.
    if picture.board.sealed:
        price = "It is made as the next turn opens."
    elif picture.rules.has_pools:
        price = "It spends all the points left on a sweep, lasts this turn and the next, and cannot be taken back."
    else:
        price = "It lasts this turn, and cannot be taken back."
    one = replace(ship_menu("loud", picture, able, start), placeholder="Go active with one ship…")
    text = f"An active scan sees more, and the enemy hears each ship that makes one more easily. {price}"
    return Message(text, controls=panel_controls(picture, [one], ["ping"]))


def more(picture: Picture, ship: str | None, start: int) -> Message:
    everything = [own for own in picture.force.afloat if picture.commands(own)]
    whose, rolled = ship or "the fleet", picture.board.rolled
    menus = [
        Menu("order", f"Order {whose}…", _orders(picture, ship)[:MENU_SIZE]),
        ship_menu("ship", picture, everything, start, squadrons=False),
    ]
    text = lines(
        listed(picture.several(ship), lambda own: orders_of(picture, own)),
        "",
        None if ship else f"Choose one ship for its {'repairs, launches and FTL drive' if rolled else 'launches'}.",
    )
    return Message(text, heading(picture.board, picture.side_name, "orders"), controls=panel_controls(picture, menus))


def sheets(picture: Picture, ship: str | None, start: int) -> Message:
    """With no ship, the state of them all."""
    ships = [own for own in picture.force.afloat if not own.flight]
    menu = replace(ship_menu("card", picture, ships, start, squadrons=False), placeholder="Open a ship's sheet…")
    if ship:
        return replace(card(picture.side_name, picture.ship(ship), picture), controls=panel_controls(picture, [menu]))
    text = lines(listed(ships, lambda own: summary(own, picture)), "", "Choose a ship for its weapons and damage.")
    return Message(text, heading(picture.board, picture.side_name, "ships"), controls=panel_controls(picture, [menu]))


def fighters(picture: Picture, ship: str | None, start: int) -> Message:
    def line(own: Ship) -> str:
        aboard = counted(len(flights.ready_hangars(picture, own)), "group")
        return orders_of(picture, own) if own.flight else f"{bold(own.name)}: {aboard} aboard"

    able = [own for own in with_fighters(picture) if picture.commands(own)]
    missions = Menu("mission", f"Fighters of {ship or 'the fleet'}…", _missions(picture, ship))
    one = replace(
        ship_menu("carrier", picture, able, start, squadrons=False), placeholder="Choose one carrier or group…"
    )
    text = lines(
        listed(picture.several(ship) if ship else able, line),
        "",
        fighter_warnings(picture),
        "Choose a mission. A group that is aboard launches for it, and keeps it until you give another."
        if missions.options
        else "No fighters that you command can take a mission now.",
    )
    title = heading(picture.board, picture.side_name, "fighters")
    return Message(text, title, controls=panel_controls(picture, [missions, one]))


def _orders(picture: Picture, ship: str | None) -> list[Option]:
    ships, options = picture.several(ship), list[Option]()

    def offer(words: str, label: str, among: Sequence[Ship], note: str = "", *, needs_all: bool = False) -> None:
        able = legal.able(picture, order_words.read_choice(words, ship), among)
        if able and not (needs_all and len(able) < len(among)):
            options.append(choice(words, ship, label, note if ship else unesc(name_list((s.name for s in able), 4))))

    switches = [(own, order_sheet.switches(own)) for own in ships]
    for word, name in _SWITCH_NAMES.items():
        for state, is_on in (("on", True), ("off", False)):
            changing = [own for own, its in switches if its.get(word) == (not is_on)]
            offer(
                f"{word} {state}",
                f"{name} {state}",
                changing,
                "For next turn" if word == "shroud" else "From next turn",
            )
    for contact in nearest_contacts(picture, ships, 5) if picture.rules.has_pools else ():
        if legal.allows(picture, order_words.read_choice(words := f"scan {contact.label}", ship)):
            options.append(choice(words, ship, f"Aim all points at {contact.label}", about(ships, contact)))
    if ship:
        offer("link", "Form a datalink", ships, "As the flagship of all your free ships")
        for kind in get_args(Launched):
            offer(
                kind,
                f"Launch {'fighters' if kind == 'fighters' else f'a {kind}'}",
                ships,
                "On its own course and velocity",
            )
    offer("recall", "Take back launches", [own for own in ships if not own.flight])
    if not all(own.orders.withdraw for own in ships):
        cost = "It falls back, and is out of this battle" if picture.board.system else "The enemy scores its points"
        offer("withdraw", "Withdraw by FTL", ships, cost, needs_all=True)
    offer("stay", "Stay in the battle", ships)
    for system in ships[0].design.systems if ship else ():
        if is_repairable(ships[0], system):
            offer(f"repair {system.id}", f"Repair {system.id} first", ships)
    if not ship and picture.side not in picture.board.out and not picture.force.has_yielded:
        options.append(choice("concede", None, "Concede the battle", "Asks first"))
    return options


def _missions(picture: Picture, ship: str | None) -> list[Option]:
    ships = picture.several(ship)
    attacks = {f"attack {one.label}": about(ships, one) for one in nearest_contacts(picture, ships, 12)}
    options = []
    for words, note in (attacks | {"escort": "", "land": ""}).items():
        order = order_words.read_choice(words, ship)
        assert isinstance(order, Fighters)
        with suppress(Illegal):
            task = unesc(gunnery.mission(picture, flights.check(picture, order).mission))
            options.append(choice(words, ship, task[0].upper() + task[1:], note))
    return options
