"""A side's own ships in words."""

from collections.abc import Sequence
from dataclasses import replace

from bot.basics.text import bold, counted, esc, name_list, number
from bot.model.ship import Ship
from bot.model.ship_parts import Emission, WrittenOrders
from bot.picture import goals, order_sheet
from bot.picture.fleet import Fleet
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.picture.pools import will_be_active
from bot.picture.squadrons import members
from bot.render.message import Message, heading, lines
from bot.render.player.gunnery import fight_orders
from bot.render.player.notes import every_name
from bot.render.player.sheets import sheet_lines, sheet_of, wear
from bot.render.terms import condition_of, goal, motion

EMISSIONS: dict[Emission, str] = {
    "active": "active sensors",
    "ecm_on": "ECM",
    "screens_on": "screens",
    "cloak_on": "cloak",
    "shroud": "shroud",
}


def position(ship: Ship, picture: Picture) -> str:
    return motion(replace(ship.motion, facing=ship.bow if picture.board.settings.movement == "vector" else None))


def emissions(ship: Ship, picture: Picture) -> str:
    quiet_counts = picture.rules.has_running_quiet
    states = {
        "active sensors on": ship.is_active,
        "ECM on": ship.working_ecm != "none",
        "screens up": ship.screens_up,
        "cloaked": ship.is_cloaked,
        "shrouded": ship.shrouded,
        "charging its FTL drive": ship.jumping,
        "running quiet": quiet_counts and ship.is_quiet,
    }
    plain = "passive, not running quiet" if quiet_counts else "passive"
    return ", ".join(state for state, holds in states.items() if holds) or plain


def coming_emissions(ship: Ship, picture: Picture) -> str:
    active = will_be_active(picture.force, ship)
    switches: dict[Emission, bool] = {"active": active} if active != ship.is_active else {}
    return ", ".join(
        f"{EMISSIONS[key]} {'on' if on else 'off'}" for key, on in (switches | ship.orders.emissions).items()
    )


def written(orders: WrittenOrders) -> str:
    triggers = ["a contact"]
    if orders.goal:
        triggers.append("arrival" if orders.until_within is None else f"within {number(orders.until_within)} MU")
    triggers += [f"turn {orders.until_turn}"] if orders.until_turn else []
    return (
        f"toward {esc(goal(orders))} at velocity {number(orders.velocity)}, {orders.sensors} sensors, "
        f"until {' or '.join(triggers)}"
    )


def orders_of(picture: Picture, ship: Ship) -> str:
    """As on the order sheet."""
    return f"{bold(ship.name)}: {esc('; '.join(order_sheet.standing(picture, ship))) or 'no orders'}"


def flying(picture: Picture, ship: Ship) -> str:
    assert ship.orders.written is not None
    plot, _ = coming_move(picture, ship)
    bound = " It is bound by them." if picture.is_bound(ship) else ""
    text = f"{bold(ship.name)}: {written(ship.orders.written)}.{bound}\n> Next move: `{plot.order or 'hold'}`"
    if ship.usable_thrust < (2 if picture.board.settings.movement == "vector" else 1):
        text += "\n> It has too little thrust to steer, and may never arrive."
    return text


def all_written(picture: Picture, name: str | None) -> Message:
    shown = picture.force.afloat
    if name and not picture.means_all(name):
        shown = picture.squadron(name) or [picture.ship(name)]
    without = [ship.name for ship in shown if not ship.orders.written and ship.kind == "ship"]
    text = lines(
        [flying(picture, ship) for ship in shown if ship.orders.written],
        f"No written orders: {name_list(without, 300)}. `/orders write` gives some." if without else None,
    )
    return Message(text or "No written orders.", heading(picture.board, picture.side_name, "written orders"))


def _title(ship: Ship) -> str:
    kind = ship.design.ship_class or ("" if ship.kind == "ship" else ship.kind)
    return f"{bold(ship.name)}{f', {esc(kind)}' if kind else ''}, mass {ship.design.mass}"


def summary(ship: Ship, picture: Picture | None, joiner: str = "\n> ") -> str:
    if ship.destroyed:
        return f"{_title(ship)}: destroyed"
    text = [_title(ship) + (f", {counted(ship.design.value, 'point')}" if not ship.expendable else "")]
    if picture:
        giving_off = emissions(ship, picture)
        text += [position(ship, picture), giving_off[0].upper() + giving_off[1:]]
        plans = [f"move `{ship.orders.move or 'hold'}`"] if ship.orders.move is not None else []
        plans += [f"goal: {esc(goals.words(picture, ship.orders.goal))}"] if ship.orders.goal else []
        plans += filter(None, [coming_emissions(ship, picture) or ("active scan" if ship.orders.ping else "")])
        plans += fight_orders(picture, ship)
        text += (
            [f"{ship.flight.craft} craft, endurance {ship.flight.endurance}"]
            if ship.flight and picture.board.rolled
            else []
        )
        text += [f"Next turn: {', '.join(plans)}"] if plans else []
        text += [f"Orders: {written(ship.orders.written)}"] if ship.orders.written else []
        text += [f"Captain: <@{picture.captains[ship.id]}>"] if ship.id in picture.captains else []
    if (state := wear(ship) if ship.design.hull else condition_of(ship)) not in ("", "undamaged"):
        text.append(f"Damage: {state}")
    return joiner.join(text)


def specification(ship: Ship) -> list[str]:
    """What a ship's sheet leaves out."""
    design = [
        f"thrust {ship.design.thrust}{' (advanced drive)' if ship.design.advanced_drive else ''}",
        counted(ship.design.hull_rows, "hull row"),
        f"screens {ship.design.screens}",
        *([f"apparent mass {ship.design.apparent_mass}"] if ship.design.apparent_mass is not None else []),
        *(["crack crew"] if ship.design.crack_crew else []),
        f"tech level {ship.design.tech_level}",
        f"complexity {ship.design.complexity}",
        f"pool {ship.design.complexity if ship.design.pool is None else ship.design.pool}",
    ]
    systems = [name for name in ship.design.listed if not (ship.design.hull and name in ship.design.weapons)]
    return [
        f"Design: {' · '.join(design)}",
        f"Systems: {name_list(systems, len(systems)) or 'none'}",
    ]


def card(side: str, ship: Ship, picture: Picture | None) -> Message:
    ahead = None
    if picture and picture.board.status == "running" and not ship.destroyed:
        ahead = f"Next turn it will be at {motion(coming_move(picture, ship)[0].end)}."
    return Message(
        lines(summary(ship, picture), "", sheet_lines(ship), specification(ship), ahead),
        heading(picture.board, side) if picture else f"{esc(side)} · reserve",
        sheet=sheet_of(ship),
    )


def roll_call(fleet: Fleet) -> list[str]:
    text = []
    for picture in fleet.unfinished:
        if picture.force.ships:
            text += [
                "",
                f"__{heading(picture.board)}__",
                *(summary(ship, picture) for ship in picture.force.ships),
            ]
    reserve = fleet.reserve.ships
    for title, lost in (("In no battle" if fleet.war else "Reserve", False), ("Lost", True)):
        if ships := [summary(ship, None) for ship in reserve if ship.destroyed == lost]:
            text += ["", f"__{title}__", *ships]
    return text


def overview(fleet: Fleet) -> Message:
    text = lines(roll_call(fleet)) or "No ships yet. Add some with `/fleet buy`."
    return Message(text, f"Fleet of {esc(fleet.side_name)}")


def added(side: str, ships: Sequence[Ship]) -> str:
    return f"Added {counted(len(ships), 'ship')} to the reserve of {bold(side)}: {every_name(ships)}."


def squadrons(fleet: Fleet) -> Message:
    text = [f"{bold(name)}: {every_name(members(fleet, name)) or 'no ships left'}" for name in fleet.reserve.squadrons]
    return Message(lines(text) or "Your side has no squadron. `/squadron form` makes one.")
