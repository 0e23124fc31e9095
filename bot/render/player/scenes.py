"""A side's map, from its picture alone."""

from bot.errors import Refusal
from bot.model.contact import Contact, label_in
from bot.model.results import Result
from bot.model.ship import Ship
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.render.maps.scene import Marker, Scene, Shape
from bot.render.message import Message, heading
from bot.rules.space import Placed, range_between
from bot.text import quote

_SHAPES: dict[Result, Shape] = {
    "blip": "blip",
    "bogey": "bogey",
    "count": "count",
    "systems": "identified",
    "everything": "identified",
    "soft_lock": "soft_lock",
    "hard_lock": "hard_lock",
    "compensated": "compensated",
}


def ship_marker(picture: Picture, ship: Ship, teams: list[str]) -> Marker:
    marker = Marker(ship.x, ship.y, ship.name, ship.kind, teams.index(ship.side), trail=ship.trail)
    marker.destroyed, marker.active = ship.destroyed, ship.is_active
    if not ship.destroyed:
        marker.course, marker.velocity = ship.motion.course, ship.motion.velocity
        plot, _ = coming_move(picture, ship)
        marker.ahead = (plot.end.x, plot.end.y) if plot.order else None
    return marker


def _contact_marker(contact: Contact) -> Marker:
    facts = contact.facts
    label = [contact.label, f"×{contact.count}" if contact.count else facts.get("name")]
    label += [] if contact.fresh else [f"(turn {contact.seen})"]
    shape = _SHAPES.get(contact.result, "solution")
    marker = Marker(contact.x, contact.y, " ".join(filter(None, label)), shape, trail=contact.trail)
    marker.stale, marker.destroyed = not contact.fresh, contact.destroyed
    if facts.get("course_turn") == contact.seen and not contact.destroyed:
        marker.course, marker.velocity = facts["course"], facts["velocity"]
    return marker


def teams_of(picture: Picture) -> list[str]:
    return list(dict.fromkeys([*picture.board.sides, picture.side]))


def side_scene(picture: Picture) -> Scene:
    force, board, teams = picture.force, picture.board, teams_of(picture)
    markers = [
        *(_contact_marker(contact) for contact in force.contacts.values() if not contact.part_of),
        *(ship_marker(picture, ship, teams) for ship in force.ships),
    ]
    scene = Scene(f"{picture.side} · turn {board.turn} · {board.name}", teams, markers, board.zones)
    if lookouts := force.observers or force.afloat:
        # Around the ship nearest to a fresh contact, as that is the range that matters.
        fresh = [contact for contact in force.contacts.values() if contact.fresh][:50]
        picket = min(lookouts, key=lambda ship: min((range_between(ship, c) for c in fresh), default=0))
        scene.rings = picket.x, picket.y
    return scene


def frame(scene: Scene, centre: Placed | None, radius: float | None) -> Scene:
    if radius is not None and not 1 <= radius <= 1_000_000:
        raise Refusal("`radius` must be from 1 to 1,000,000 MU.")
    if centre is not None:
        scene.rings = scene.centre = centre.x, centre.y
    elif radius is not None:
        scene.centre = scene.rings
    scene.radius = radius
    return scene


def side_map(picture: Picture, centre: str | None = None, radius: float | None = None) -> Message:
    place: Placed | None = None
    if centre is not None:
        zone = picture.board.zone_meant(centre)
        place = picture.force.contacts.get(label_in(centre)) or picture.find_ship(centre) or zone
        if place is None:
            raise Refusal(f"Your picture has no ship, contact or zone called {quote(centre)}. See `/contacts`.")
    advice = "`/map centre:` looks closer at a ship, contact or zone."
    return Message(advice, heading(picture.board, picture.side), frame(side_scene(picture), place, radius))
