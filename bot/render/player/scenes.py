"""A side's map, from its picture alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.basics.errors import Illegal, Refusal
from bot.basics.text import bold, esc, listing, quote
from bot.model.board import Board
from bot.model.contact import Contact, label_in
from bot.model.design import System
from bot.model.results import Result
from bot.model.ship import Ship
from bot.model.weapons import ARCS
from bot.picture import flights, gunnery
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.render.maps.framing import extent_of
from bot.render.maps.scene import Arcs, Area, FireKind, FireLine, Marker, Scene, Shape
from bot.render.message import Message, heading, lines, turn_title
from bot.render.player.rules import clutter
from bot.rules.combat.flight import SPEED
from bot.rules.space import Placed, nearest_point, range_between, toward

_TARGETS_TRIED = 6  # how many of the nearest contacts are checked for a ship's line of possible fire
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
_NAMED: dict[Shape, Shape] = {"blip": "named", "bogey": "named", "count": "named", "solution": "identified"}


def _ship_marker(picture: Picture, ship: Ship, teams: list[str]) -> Marker:
    marker = Marker(ship.x, ship.y, ship.name, ship.kind, teams.index(picture.side_name), trail=ship.trail)
    marker.destroyed, marker.active = ship.destroyed, ship.is_active
    if ship.destroyed:
        return marker
    marker.course, marker.velocity = ship.motion.course, ship.motion.velocity
    if ship.flight and picture.board.rolled:
        goal = ship.flight.mission and flights.goal_of(picture, ship, ship.flight.mission)
        x, y = toward(ship, goal or ship, SPEED)
        marker.label, marker.ahead = f"{ship.name} ×{ship.flight.craft}", (x, y)
    elif (plot := coming_move(picture, ship)[0]).order:
        marker.ahead, marker.bow_ahead = (plot.end.x, plot.end.y), plot.end.facing or nearest_point(plot.end.course)
    design, condition = ship.design, ship.condition
    lost = condition.hull_lost / design.hull if design.hull else condition.rows_lost / design.hull_rows
    marker.bow, marker.hull = ship.bow if ship.kind == "ship" else None, max(0, 1 - lost) if lost else None
    return marker


def ship_markers(picture: Picture, teams: list[str]) -> list[Marker]:
    """Where Bogey rolls the fighting, a wreck is shown only on the turn after its loss."""
    hit = {trace.ship for trace in picture.force.traces}
    shown = (s for s in picture.force.ships if not (s.destroyed and picture.board.rolled) or s.id in hit)
    return [_ship_marker(picture, ship, teams) for ship in shown]


def _contact_marker(contact: Contact, turn: int) -> Marker:
    facts, shape = contact.facts, _SHAPES.get(contact.result, "solution")
    is_one = (contact.count or 1) == 1
    if is_one and facts.get("kind", "ship") != "ship":
        shape, label = facts["kind"], contact.label
    elif is_one and "name" in facts:
        shape, label = _NAMED.get(shape, shape), f"{contact.label} {facts['name']}"
    else:
        label = f"{contact.label} ×{contact.count}" if contact.count else contact.label
    marker = Marker(contact.x, contact.y, label, shape, destroyed=contact.destroyed, trail=contact.trail)
    if not (contact.fresh or contact.destroyed):
        marker.stale, marker.just_lost = True, contact.seen >= turn - 1
        marker.label += "" if marker.just_lost else f" (turn {contact.seen})"
    if facts.get("course_turn") == contact.seen and not contact.destroyed and shape not in ("fighters", "decoy"):
        marker.course, marker.velocity = facts["course"], facts["velocity"]
    return marker


def title_of(board: Board, whose: str) -> str:
    return f"{whose} · {turn_title(board)} · {board.name}"


def _teams_of(picture: Picture) -> list[str]:
    return picture.board.names_of(dict.fromkeys([*picture.board.sides, picture.side]))


def areas(board: Board, wanted: Placed | None = None) -> list[Area]:
    """Objectives, and the zones that still matter."""
    found = []
    for objective in board.objectives:
        if objective.goal == "reach" and (zone := board.zone(objective.zone or "")):
            side, radius = board.name_of(objective.side), zone.radius if objective.within is None else objective.within
            found.append(Area(f"{side}'s goal", zone.x, zone.y, radius, side=side, objective=True))
    goals = {(goal.x, goal.y) for goal in found}
    return found + [
        Area(zone.name, zone.x, zone.y, zone.radius, clutter(board, zone), zone.side and board.name_of(zone.side))
        for zone in board.zones
        if board.turn <= 1 or not zone.side or clutter(board, zone) or zone is wanted or (zone.x, zone.y) in goals
    ]


def _line(kind: FireKind, start: Placed, end: Placed, team: int | None = None) -> FireLine:
    return FireLine(kind, (start.x, start.y), (end.x, end.y), team)


def ordered_fire(picture: Picture, ship: Ship, team: int | None = None) -> list[FireLine]:
    if picture.board.status == "ended":
        return []
    aims: list[Placed | None] = [firing.point or firing.contact for firing in gunnery.ordered(picture, ship)]
    aims += [picture.force.contacts.get(shot.target) for shot in picture.force.shots if shot.ship == ship.id]
    return list(dict.fromkeys(_line("ordered", ship, aim, team) for aim in aims if aim))


def past_fire(picture: Picture, team: int | None = None) -> list[FireLine]:
    traces = picture.force.traces
    return [FireLine(kind, start, end, team) for kind, start, end, _ in traces if kind == "fire" or kind == "missile"]


def _attacks(picture: Picture) -> Iterator[FireLine]:
    """Last turn's attacks are drawn where each ship is now, because another ship may have moved to where it was."""
    ships = picture.force.by_id()
    for _, start, end, id_ in picture.force.traces:
        if ship := ships.get(id_):
            yield FireLine("incoming", (ship.x, ship.y), (ship.x + end[0] - start[0], ship.y + end[1] - start[1]))


def _targets(picture: Picture, ship: Ship, most: int | None = None) -> Iterator[Contact]:
    """The contacts that it can fire at, nearest first. `most` limits how many are tried."""
    if picture.board.rolled and picture.board.status != "ended" and gunnery.guns(ship):
        live = (contact for contact in picture.force.contacts.values() if contact.is_live and not contact.part_of)
        nearest = sorted(live, key=lambda contact: range_between(ship, contact))[:most]
        yield from (contact for contact in nearest if gunnery.shots_at(picture, ship, contact))


def _fire_this_turn(picture: Picture, ship: Ship) -> list[FireLine]:
    """Its orders, or else the nearest contact that it could be ordered to fire at."""
    possible = (_line("possible", ship, contact) for contact in _targets(picture, ship, _TARGETS_TRIED))
    return ordered_fire(picture, ship) or list(islice(possible, 1))


def side_scene(picture: Picture) -> Scene:
    force, board, teams = picture.force, picture.board, _teams_of(picture)
    markers = [_contact_marker(contact, board.turn) for contact in force.contacts.values() if not contact.part_of]
    markers += ship_markers(picture, teams)
    scene = Scene(title_of(board, picture.side_name), teams, markers, areas(board))
    wrecks = {trace.start for trace in force.traces if trace.kind == "wreck"} - {m.at for m in markers if m.destroyed}
    markers += [Marker(x, y, "wreck", "bogey", destroyed=True) for x, y in sorted(wrecks)]
    scene.fire = [line for ship in force.afloat for line in _fire_this_turn(picture, ship)]
    # Two sets of lines between the same ships cannot be told apart, so orders replace last turn's fire.
    if not any(line.kind == "ordered" for line in scene.fire):
        scene.fire += past_fire(picture)
    scene.fire += dict.fromkeys(_attacks(picture))
    if not scene.fire and (lookouts := force.observers or force.afloat):
        # The range rings go round the ship that is nearest to a fresh contact, as its range matters most.
        fresh = [contact for contact in force.contacts.values() if contact.fresh][:50]
        picket = min(lookouts, key=lambda ship: min((range_between(ship, c) for c in fresh), default=0))
        scene.rings = picket.x, picket.y
    return scene


def frame(scene: Scene, centre: Placed | None, radius: float | None) -> Scene:
    if radius is not None and not 1 <= radius <= 1_000_000:
        raise Refusal("`radius` must be from 1 to 1,000,000 MU.")
    if centre is not None:
        scene.centre = centre.x, centre.y
        scene.rings = None if scene.arcs else scene.centre
    elif radius is not None:
        left, bottom, right, top = extent_of(scene)
        scene.centre = scene.rings or ((left + right) / 2, (bottom + top) / 2)
    scene.radius = radius
    return scene


def _working_guns(picture: Picture, ship: Ship) -> list[System]:
    return [gun for gun in gunnery.guns(ship) if gun.type.reach and not gunnery.why_silent(picture, ship, gun)]


def arcs_scene(picture: Picture, ship: Ship) -> Scene:
    """One ship with its arcs and its fire, and the contacts. The rest of the side would hide them."""
    board, teams, guns = picture.board, _teams_of(picture), _working_guns(picture, ship)
    open_arcs = [arc for arc in ARCS if arc != "A" or gunnery.fires_aft(picture, ship)]
    reaches = {arc: sorted({gun.type.reach for gun in guns if arc in gun.arcs and arc in open_arcs}) for arc in ARCS}
    contacts = (contact for contact in picture.force.contacts.values() if not (contact.part_of or contact.destroyed))
    markers = [*(_contact_marker(contact, board.turn) for contact in contacts), _ship_marker(picture, ship, teams)]
    markers = [replace(marker, trail=[]) for marker in markers]
    scene = Scene(title_of(board, f"{ship.name}'s arcs"), teams, markers, areas(board))
    scene.arcs, scene.fire = Arcs((ship.x, ship.y), ship.bow, reaches), ordered_fire(picture, ship)
    aimed = {line.end for line in scene.fire}
    scene.fire += [_line("possible", ship, one) for one in _targets(picture, ship) if (one.x, one.y) not in aimed]
    return scene


def _arcs_text(picture: Picture, ship: Ship) -> str:
    labels = listing([bold(target.label) for target in _targets(picture, ship)]) or "no contact now"
    counts = Counter((gun.text, gun.type.reach) for gun in _working_guns(picture, ship))
    return lines(
        f"{bold(ship.name)} faces {ship.bow}" + (f", and can fire at {labels}." if picture.board.rolled else "."),
        [f"- {f'{count}× ' * (count > 1)}{esc(text)}: {reach} MU" for (text, reach), count in counts.items()],
    )


def side_map(
    picture: Picture, centre: str | None = None, radius: float | None = None, ship: str | None = None
) -> Message:
    place: Placed | None = None
    if centre is not None:
        zone = picture.board.zone_meant(centre)
        place = picture.force.contacts.get(label_in(centre)) or picture.find_ship(centre) or zone
        if place is None:
            raise Refusal(f"Your picture has no ship, contact or zone called {quote(centre)}. See `/contacts`.")
    if ship is None:
        scene = side_scene(picture)
        text = "`/map centre:` looks closer at a ship, contact or zone. `/map ship:` shows a ship's arcs and reach."
    elif (chosen := picture.ship(ship)).destroyed:
        raise Illegal("own_ship_destroyed", ship=chosen.name)
    else:
        scene, text = arcs_scene(picture, chosen), _arcs_text(picture, chosen)
        place = place or (chosen if radius else None)
    scene.zones = areas(picture.board, place)
    if isinstance(place, Ship) and all(marker.at != (place.x, place.y) for marker in scene.markers):
        scene.markers.append(_ship_marker(picture, place, scene.teams))
    return Message(text, heading(picture.board, picture.side_name), frame(scene, place, radius))
