"""A side's own ships in words."""

from collections.abc import Sequence

from bot.formats.entries import FleetFile
from bot.picture.helm import coming_move
from bot.picture.holdings import Holdings
from bot.picture.notices import condition_of
from bot.picture.picture import Picture
from bot.picture.pools import will_be_active
from bot.render.message import Message, heading, lines
from bot.rules.unit import Emission, Ship, WrittenOrders
from bot.text import bold, counted, esc, name_list, number, point

EMISSIONS: dict[Emission, str] = {
    "active": "active sensors",
    "ecm_on": "ECM",
    "screens_on": "screens",
    "cloak_on": "cloak",
}


def motion(x: float, y: float, course: float, velocity: float, facing: int | None = None) -> str:
    bow = f", facing {facing}" if facing else ""
    return f"{point(x, y)}, course {number(course, 2)}, velocity {number(velocity)}{bow}"


def position(ship: Ship, picture: Picture | None = None) -> str:
    vector = picture is not None and picture.board.settings.movement == "vector"
    return motion(ship.x, ship.y, ship.course, ship.velocity, ship.bow if vector else None)


def emissions(ship: Ship, picture: Picture) -> str:
    signature = picture.board.rules == "signature"  # only these rules know of running quiet
    states = {
        "active sensors on": ship.is_active,
        "ECM on": ship.working_ecm != "none",
        "screens up": ship.screens_up,
        "cloaked": ship.is_cloaked,
        "running quiet": signature and ship.is_quiet,
    }
    plain = "passive, not running quiet" if signature else "passive"
    return ", ".join(state for state, holds in states.items() if holds) or plain


def coming_emissions(ship: Ship, picture: Picture) -> str:
    active = will_be_active(picture.force, ship)
    switches: dict[Emission, bool] = {"active": active} if active != ship.is_active else {}
    return ", ".join(
        f"{EMISSIONS[key]} {'on' if on else 'off'}" for key, on in (switches | ship.next_emissions).items()
    )


def written(orders: WrittenOrders) -> str:
    triggers = ["a contact"]
    if orders.goal:
        triggers.append("arrival" if orders.until_within is None else f"within {number(orders.until_within)} MU")
    triggers += [f"turn {orders.until_turn}"] if orders.until_turn else []
    return (
        f"toward {esc(orders.toward)} at velocity {number(orders.velocity)}, {orders.sensors} sensors, "
        f"until {' or '.join(triggers)}"
    )


def _title(ship: Ship) -> str:
    kind = ship.ship_class or ("" if ship.kind == "ship" else ship.kind)
    return f"{bold(ship.name)}{f', {esc(kind)}' if kind else ''}, mass {ship.mass}"


def summary(ship: Ship, picture: Picture | None, joiner: str = "\n> ") -> str:
    if ship.destroyed:
        return f"{_title(ship)}: destroyed"
    text = [_title(ship)]
    if picture:
        giving_off = emissions(ship, picture)
        text += [position(ship, picture), giving_off[0].upper() + giving_off[1:]]
        plans = [f"move `{ship.next_move or 'hold'}`"] if ship.next_move is not None else []
        plans += filter(None, [coming_emissions(ship, picture), "active scan" if ship.ping_next_turn else ""])
        text += [f"Next turn: {', '.join(plans)}"] if plans else []
        text += [f"Orders: {written(ship.orders)}"] if ship.orders else []
        text += [f"Captain: <@{picture.captains[ship.id]}>"] if ship.id in picture.captains else []
    if (state := condition_of(ship)) != "undamaged":
        text.append(f"Damage: {state}")
    return joiner.join(text)


def card(ship: Ship, picture: Picture | None) -> Message:
    design = [
        f"thrust {ship.thrust}{' (advanced drive)' if ship.advanced_drive else ''}",
        counted(ship.hull_rows, "hull row"),
        f"screens {ship.screens}",
        *([f"apparent mass {ship.apparent_mass}"] if ship.apparent_mass is not None else []),
        *(["crack crew"] if ship.crack_crew else []),
        f"tech level {ship.tech_level}",
        f"complexity {ship.complexity}",
        f"pool {ship.complexity if ship.pool is None else ship.pool}",
    ]
    ahead = None
    if picture and picture.board.status == "running" and not ship.destroyed:
        ahead = f"Next turn it will be at {motion(*coming_move(picture, ship)[0][1:])}."
    return Message(
        lines(
            summary(ship, picture),
            "",
            f"Design: {' · '.join(design)}",
            f"Systems: {name_list(ship.fittings, 200) or 'none'}",
            ahead,
        ),
        heading(picture.board, ship.side) if picture else f"{esc(ship.side)} · reserve",
    )


def roll_call(holdings: Holdings) -> list[str]:
    text = []
    for picture in holdings.unfinished:
        if picture.force.ships:
            text += [
                "",
                f"__{heading(picture.board)}__",
                *(summary(ship, picture) for ship in picture.force.ships),
            ]
    reserve = holdings.load_reserve()
    for title, lost in (("Reserve", False), ("Lost", True)):
        if ships := [summary(ship, None) for ship in reserve if ship.destroyed == lost]:
            text += ["", f"__{title}__", *ships]
    return text


def fleet(holdings: Holdings) -> Message:
    text = lines(roll_call(holdings)) or "No ships yet. Add some with `/fleet import`, or ask the referee."
    return Message(text, f"Fleet of {esc(holdings.side)}")


def added(side: str, ships: Sequence[Ship]) -> str:
    names = name_list((ship.name for ship in ships), 30)
    return f"Added {counted(len(ships), 'ship')} to the reserve of {bold(side)}: {names}."


def imported(file: FleetFile, by_side: dict[str, list[Ship]]) -> Message:
    return Message(
        lines(
            [added(side, ships) for side, ships in by_side.items()],
            "",
            file.notes,
            "",
            "Next: `/fleet deploy` puts them in a battle, and `/fleet copy` adds more of a design.",
        ),
        f"Imported from {file.format}",
    )


def deployed(picture: Picture, ships: Sequence[Ship]) -> Message:
    secret = "No other side can see this." if picture.board.status == "setup" else None
    placed = [f"- {bold(ship.name)}: {position(ship)}" for ship in ships]
    return Message(lines(placed, "", secret), heading(picture.board, picture.side, "deployed"))
