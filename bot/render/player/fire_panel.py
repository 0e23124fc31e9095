"""What Fire opens: the fire that is ordered, a plan for the rest, and a menu of every other legal shot."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import get_args

from bot.basics.errors import Illegal
from bot.basics.text import counted, name_list, unesc
from bot.model.orders import Fire
from bot.model.ship import Ship
from bot.model.weapons import WeaponKind
from bot.picture import fire_orders, fire_plan, legal
from bot.picture.gunnery import LONGEST_REACH, LineOfFire, guns, ordered
from bot.picture.picture import Picture
from bot.picture.pools import budgets
from bot.picture.prospects import live_contacts
from bot.render.message import Action, Menu, Message, Option, heading, lines
from bot.render.player.buttons import (
    MENU_SIZE,
    about,
    choice,
    distance,
    fits,
    nearest_contacts,
    panel_controls,
)
from bot.render.player.contacts import known_as
from bot.render.player.gunnery import by_target, expected, fire_lines, unordered
from bot.render.player.panels import ship_menu
from bot.render.player.reminders import fighter_warnings
from bot.render.player.scenes import arcs_scene

_MOST_SHOTS = MENU_SIZE - 2  # beside "Fire as planned" and "Hold fire"


def fire(picture: Picture, ship: str | None, start: int) -> Message:
    picture.board.require_running()
    ships, title = picture.several(ship), heading(picture.board, picture.side_name, "fire")
    if not picture.board.rolled:
        return replace(_for_the_referee(picture, ship, start), title=title)
    filed = [firing for own in ships for firing in ordered(picture, own)]
    planned = [] if picture.board.closed else fire_plan.plan(picture, ships)
    shots = [] if picture.board.closed else list(islice(_shots(picture, ship, ships), _MOST_SHOTS))
    first = [choice("fire", ship, "Fire as planned", expected(planned))] if planned and ship else []
    text = lines(
        ["__Ordered__", *fire_lines(filed), ""] if filed else None,
        ["__Plan__", *fire_lines(planned)]
        if planned
        else [_why_no_plan(picture, ships, bool(filed)), *_advice(picture)],
        "The menu also has missiles, or other weapons that a plan leaves out."
        if any(" with " in option.value.partition("|")[0] for option in shots)
        else None,
        _if_full(shots),
        "Some of these orders are too long for a menu. `/squadron form` gives the ships one short name."
        if not all(map(fits, [*first, *shots]))
        else None,
    )
    last = (
        [choice("hold fire", ship, "Hold fire", "Withdraws what is ordered")]
        if any(own.orders.fire for own in ships)
        else []
    )
    armed = [own for own in picture.several(None) if guns(own)] if shots or last or ship else []
    menus = [
        Menu("target", f"Fire with {ship or 'the fleet'} at…", [*first, *shots, *last]),
        ship_menu("gunner", picture, armed, start),
    ]
    offers: list[Action] = ["plan", "volley"] if planned and ship is None else []
    arcs = arcs_scene(picture, ships[0]) if ship and len(ships) == 1 else None
    return Message(text, title, arcs, panel_controls(picture, menus, offers))


def _why_no_plan(picture: Picture, ships: Sequence[Ship], has_orders: bool) -> str:
    contacts = live_contacts(picture)
    if not (contacts or has_orders):
        return "There is no contact to fire at."
    if not (has_orders or any(contact.lock_of(ship) for contact in contacts for ship in ships)):
        lock = "a lock" if picture.rules.has_pools else "its own firing solution"
        return f"To fire its guns a ship needs {lock}, and {'none has one' if ships[1:] else 'this one has none'}."
    reusable = "" if all(gun.type.is_reusable for ship in ships for gun in guns(ship)) else "reusable "
    return f"No {'other ' * has_orders}{reusable}weapon has a clear shot at a target in its range and arcs."


def _if_full(shots: Sequence[Option]) -> str | None:
    return "The menu has the nearest targets. `/fire target:` takes any." if len(shots) == _MOST_SHOTS else None


def _advice(picture: Picture) -> list[str]:
    can_scan = picture.rules.has_pools and not picture.board.sealed and any(budgets(picture).values())
    return ["You have sensor points left: **Scan** may earn a lock."] if can_scan and not picture.board.closed else []


def _shots(picture: Picture, ship: str | None, ships: Sequence[Ship]) -> Iterator[Option]:
    """At each near contact: every reusable weapon that bears, and each type that a plan leaves out."""
    for contact in nearest_contacts(picture, ships, MENU_SIZE):
        if not contact.is_live or distance(ships, contact) > LONGEST_REACH:
            continue
        spare = (
            firing.system.type.name
            for own in ships
            for firing in LineOfFire(picture, own, contact).firings(
                one for one in guns(own) if not one.type.is_reusable
            )
            if firing.system.id not in own.orders.fire
        )
        for weapon in (None, *dict.fromkeys(spare)):
            with suppress(Illegal):
                firings = fire_orders.check(picture, Fire(ship=ship, target=contact.label, weapon=weapon))
                words = f"{contact.label} with {weapon}" if weapon else contact.label
                if not any(fire_plan.endangered(picture, firing) for firing in firings):
                    who = counted(len({firing.ship.id for firing in firings}), "ship")
                    note = " · ".join(filter(None, [known_as(contact), f"{who}: {expected(firings)}"]))
                    yield choice(f"fire {words}", ship, words, note)


def _declarations(picture: Picture, ship: str | None) -> Iterator[Option]:
    ships = picture.several(ship)
    carried = {system.type.kind for own in ships for system in guns(own)}
    for contact in nearest_contacts(picture, ships, MENU_SIZE):
        for kind in (kind for kind in get_args(WeaponKind) if kind in carried or not carried):
            if able := legal.able(picture, Fire(target=contact.label, weapon=kind), ships):
                words, who = f"{contact.label} with {kind}", unesc(name_list((own.name for own in able), 2))
                yield choice(f"fire {words}", ship, words, f"{about(able, contact)} · {who}")


def _for_the_referee(picture: Picture, ship: str | None, start: int) -> Message:
    options = list(islice(_declarations(picture, ship), _MOST_SHOTS))
    when = (
        "It is filed until the turn closes."
        if picture.board.sealed
        else "It reaches them at once, and cannot be taken back."
    )
    text = (
        lines(f"The referee settles fire in this battle. {when}", _if_full(options))
        if options
        else lines("There is nothing to fire at now.", _advice(picture))
    )
    shooters = picture.several(None) if options or ship else []
    menus = [
        Menu("target", f"Fire with {ship or 'every ship that can'} at…", options),
        ship_menu("gunner", picture, shooters, start, squadrons=False),
    ]
    return Message(text, controls=panel_controls(picture, menus))


def before_ready(picture: Picture) -> Message | None:
    """The question for a side that has weapons which could fire and have no order."""
    if picture.side in picture.board.ready or not (idle := legal.yet_to_fire(picture)):
        return None
    plan = fire_plan.plan(picture, picture.several(None))
    advice = "The plan:" if plan else "Only a ship's captain can order its fire."
    text = lines(f"Not ready yet: {unordered(idle)} {advice}", by_target(plan), fighter_warnings(picture))
    return Message(text, controls=panel_controls(picture, offers=["volley", "anyway"] if plan else ["anyway"]))


def with_plan(message: Message, picture: Picture) -> Message:
    """Adds the fire plan to the reply to a move, so that one more press finishes the turn."""
    if not picture.board.rolled or not (planned := fire_plan.plan(picture, picture.several(None))):
        return message
    controls = panel_controls(picture, offers=["plan", "volley"])
    return replace(message, text=lines(message.text, "", "__Plan for fire__", by_target(planned)), controls=controls)
