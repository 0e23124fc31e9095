"""Replies to a side's orders."""

from collections.abc import Sequence

from bot.picture.force import Shot
from bot.picture.helm import coming_move, has_contact
from bot.picture.picture import Picture
from bot.render.message import Message, heading, lines
from bot.render.player import ships
from bot.rules.movement import Move
from bot.rules.unit import Ship
from bot.text import bold, name_list, number


def emissions(picture: Picture, ship: Ship) -> Message:
    coming = ships.coming_emissions(ship, picture)
    ahead = f"From the next turn's opening: {coming}." if coming else "No change is ordered."
    if ship.ping_next_turn and ship.next_emissions.get("active") is False:
        ahead += " Its active attempt keeps it active for that one turn."
    return Message(f"{bold(ship.name)} now: {ships.emissions(ship, picture)}.\n{ahead}")


def moved(picture: Picture, ship: Ship, move: Move) -> Message:
    loud = move.order and picture.board.rules == "signature" and not ship.screens_up
    did = f"`{move.order}`" if move.order else "holding course and velocity"
    return Message(
        lines(
            f"{bold(ship.name)}, {did}: next turn it will be at {ships.motion(*move[1:])}.",
            "A ship that uses thrust is not running quiet that turn." if loud else None,
            "Its written orders go on after this move; `/orders clear` ends them." if ship.orders else None,
        )
    )


def _written(picture: Picture, ship: Ship) -> str:
    assert ship.orders is not None
    move, _ = coming_move(picture, ship)
    bound = " It is bound by them." if picture.is_bound(ship) else ""
    text = f"{bold(ship.name)}: {ships.written(ship.orders)}.{bound}\n> Next move: `{move.order or 'hold'}`"
    if ship.usable_thrust < (2 if picture.board.settings.movement == "vector" else 1):
        text += "\n> It has too little thrust to steer, and may never arrive."
    return text


def written(picture: Picture, ship: Ship) -> Message:
    brief = "Your side has a contact, so they end at the next opening unless it is lost."
    return Message(lines(_written(picture, ship), brief if has_contact(picture) else None))


def all_written(picture: Picture, name: str | None) -> Message:
    fleet = [picture.ship(name)] if name else picture.force.afloat
    without = [ship.name for ship in fleet if not ship.orders and ship.kind == "ship"]
    return Message(
        lines(
            [_written(picture, ship) for ship in fleet if ship.orders],
            f"No written orders: {name_list(without, 300)}. `/orders write` gives some." if without else None,
        )
        or "No written orders.",
        heading(picture.board, picture.side, "written orders"),
    )


def cleared(fleet: Sequence[Ship]) -> Message:
    return Message(f"Cleared the written orders of {name_list(ship.name for ship in fleet)}. Steer with `/move`.")


def resumed(picture: Picture, fleet: Sequence[Ship]) -> Message:
    ignored = f"{name_list(picture.force.ignored)} will not end them again." if picture.force.ignored else None
    return Message(lines("Written orders are resumed.", [_written(picture, ship) for ship in fleet], ignored))


def fired(picture: Picture, shot: Shot, withdrawn: bool) -> Message:
    ship = bold(picture.force.by_id()[shot.ship].name)
    if withdrawn:
        return Message(f"Withdrawn: {ship} holds its {shot.weapon} fire at {bold(shot.target)}.")
    fate = "The referee has been told, and will settle it."
    if not shot.reported:
        fate = "It is filed until every side is ready or the deadline passes. `withdraw:True` takes it back."
    louder = "be easier to hear, and will " if shot.weapon in ("beam", "nova") else ""
    price = f"\nNext turn it will {louder}not be running quiet." if picture.board.rules == "signature" else ""
    return Message(
        f"🔥 {ship} fires {shot.weapon} at {bold(shot.target)}: range {number(shot.range, 2)} MU, "
        f"**fire at band {shot.band}**.\n{fate}{price}"
    )


def launched(ship: Ship) -> Message:
    return Message(f"Launched {bold(ship.name)} ({ship.kind}) at {ships.position(ship)}. It moves as the turn opens.")


def readiness(side: str, turn: int, ready: bool, awaited: Sequence[str]) -> Message:
    if not ready:
        return Message(f"{bold(side)} is no longer ready. `/ready` when it is.")
    rest = f"Waiting for {name_list(awaited)}." if awaited else "Every side is ready."
    return Message(f"✅ {bold(side)} is ready, on turn {turn}. {rest}")
