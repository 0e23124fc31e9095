"""The limits and checks of play, for documents that come from an archive. What play can reach must pass them."""

import math
import re
from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.text import quote
from bot.engine.campaign.world import World
from bot.formats.archive import damaged
from bot.formats.archive_limits import at_most, check_force
from bot.formats.deadline import FURTHEST, SHORTEST_REPEAT
from bot.formats.time_zones import timezones
from bot.model.battle import Battle, Tracks
from bot.model.board import FIRST_PRIVATE_NUMBER
from bot.model.campaign import Campaign, Seat
from bot.model.force import Force
from bot.model.history import AuditRow
from bot.model.ship import Ship
from bot.model.ship_parts import ENDURANCE
from bot.model.weapon_text import standard_weapons
from bot.model.weapons import CRAFT, MOST_SALVOS

Document = TypeVar("Document")

_LARGEST_FLOAT = 1e12  # far enough from infinity that no sum or square reaches it
_DISCORD_ID, _TIME, _COUNT = (0, 2**63 - 1), (0, 2**35), (0, 10**6)
# By the name of the field, wherever it is: the range of a number, or of the length of a text.
_RANGES: dict[str, tuple[float, float]] = {
    "name": (1, limits.NAME),
    "side": (1, limits.SIDE_NAME),
    "every": (SHORTEST_REPEAT, FURTHEST),
    "velocity": (0, _LARGEST_FLOAT),
    "formation": (-100, 100_000),  # offsets and masses
    "course": (0, 12),
    "facing": (1, 12),
    **dict.fromkeys(["stealth", "screens"], (0, 10)),
    **dict.fromkeys(["fire_controls", "rows_lost"], (0, 20)),
    "battle": (0, 10**7),
    "hull_rows": (1, 20),
    "hull": (1, limits.HULL),
    **dict.fromkeys(["hull_lost", "armour", "armour_lost"], (0, limits.HULL)),
    "spent": (0, MOST_SALVOS),
    "craft": (1, CRAFT),
    "endurance": (0, ENDURANCE),
    **dict.fromkeys(["scores", "damage_by", "tally"], (0, _LARGEST_FLOAT)),
    **dict.fromkeys(["met", "ready_on"], _COUNT),
    **dict.fromkeys(["thrust", "thrust_left", "tech_level", "complexity"], (0, 100)),
    **dict.fromkeys(["players", "former_players", "user_id"], _DISCORD_ID),
    **dict.fromkeys(["at", "anchor", "remind_at"], _TIME),
    **dict.fromkeys(["turn", "seen", "count", "points", "labels_dealt", "apparent_mass", "mass"], _COUNT),
}
# The keys of these are not the names of fields: a side may be called "thrust".
_MAPPINGS = {"scores", "tally", "damage_by", "met", "spent", "ready_on", "notes", "squadrons", "names", "deployed"}
_MAPPINGS |= {"owners", "taken", "counted", "points", "refuges", "surprises", "lost", "missed", "held"}  # in a war
_MAPPINGS |= {"fooled", "commanders"}
_LONGEST_TEXT = 40_000
_LARGEST_FORMATION = 10


def _failing_fast(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_failing_fast(inner) for inner in schema]
    if not isinstance(schema, dict):
        return schema
    is_collection = schema.get("type") in ("list", "tuple", "dict")
    return {key: _failing_fast(inner) for key, inner in schema.items()} | ({"fail_fast": True} if is_collection else {})


@cache
def _reader(adapter: TypeAdapter[Any]) -> SchemaValidator:
    """Stops at a list's first wrong value. An error for each of a million would take 500 MB."""
    return SchemaValidator(_failing_fast(adapter.core_schema))


def parsed(adapter: TypeAdapter[Document], data: bytes) -> Document:
    try:
        document: Document = _reader(adapter).validate_json(data)
    except ValidationError:
        raise damaged("a document in it is not valid") from None
    _check_values(adapter.dump_python(document, exclude_defaults=True))
    return document


def _check_values(value: object, field: str = "") -> None:
    if isinstance(value, dict):
        for key, inner in value.items():
            _check_values(inner, field if field in _MAPPINGS else key)
    elif isinstance(value, (list, tuple)):
        for inner in value:
            _check_values(inner, field)
    elif isinstance(value, str):
        least, most = _RANGES.get(field, (0, _LONGEST_TEXT))
        if not least <= len(value) <= most or (field == "timezone" and value not in timezones()):
            raise damaged(f"{quote(value)} is not a possible {quote(field)}")
    elif isinstance(value, (int, float)):
        largest = _LARGEST_FLOAT if isinstance(value, float) else math.inf
        least, most = _RANGES.get(field, (-largest, largest))
        if not least <= value <= most:  # which NaN never is
            raise damaged(f"{quote(value)} is not a possible {quote(field)}")


def _distinct(what: str, items: Sequence[object]) -> None:
    if len(set(items)) < len(items):
        raise damaged(f"it has the same {what} twice")


def _known(what: str, names: Iterable[str | None], known: Container[str]) -> None:
    for name in names:
        if name is not None and name not in known:
            raise damaged(f"it refers to the {what} {quote(name)}, which is not there")


def check_campaign(campaign: Campaign, battles: Iterable[int], audit: Iterable[AuditRow]) -> None:
    players = [player for side in campaign.sides for player in side.players]
    _check_values([text for side in campaign.sides for text in (side.id, side.name)], "side")
    at_most(limits.SIDES, "sides", campaign.sides)
    at_most(limits.PLAYERS, "players", players)
    at_most(
        limits.OPEN_BATTLES + limits.DRAFTS * (limits.SIDES + 1),
        "unfinished battles",
        [b for b in campaign.battles if b.status != "ended" and not b.system],
    )
    _distinct("side", [side.name.casefold() for side in campaign.sides])
    _distinct("side", [side.id for side in campaign.sides])
    for of_a_war in (False, True):  # A war's battle may have the name of an old private one.
        _distinct("battle", [entry.name.casefold() for entry in campaign.battles if bool(entry.system) == of_a_war])
    _distinct("player", players)
    numbers = [entry.number for entry in campaign.battles]
    counted = [number for number in numbers if number < FIRST_PRIVATE_NUMBER]
    if numbers != sorted(battles) or counted != list(range(1, len(counted) + 1)):
        raise damaged("a battle is missing")
    for row in audit:
        _check_values(row._asdict())


def check_fleets(world: World) -> None:
    _known("side", world.reserves, [side.id for side in world.campaign.sides])
    for side, reserve in world.reserves.items():
        at_most(limits.OBJECTS_PER_SIDE, "objects of one side", [ship for ship in reserve.ships if not ship.destroyed])
        _check_ships(side, reserve.ships)
        at_most(limits.DESIGNS, "designs of one side", reserve.designs)
        _check_sheets([Ship("", side, name, "ship", design) for name, design in reserve.designs.items()])
    for side in (side.id for side in world.campaign.sides):
        ships = world.fleet(Seat(side)).ships
        _distinct("ship", [ship.id for ship in ships if not ship.expendable])
        # An undo can bring back ships whose room has been taken since.
        at_most(
            2 * limits.OBJECTS_PER_SIDE,
            "objects of one side in all",
            [s for s in ships if not (s.destroyed or s.expendable)],
        )


def _check_ships(side: str, ships: Sequence[Ship]) -> None:
    _known("side", (ship.side for ship in ships), [side])
    _distinct("ship", [ship.id for ship in ships])
    _check_sheets(ships)


def _check_sheets(ships: Sequence[Ship]) -> None:
    for weapons in {tuple(ship.design.weapons) for ship in ships}:
        if not _are_standard(weapons):
            raise damaged(f"{quote('; '.join(weapons))} is not a possible list of weapons")
    for ship in ships:
        at_most(limits.ARMOUR_LAYERS, "layers of armour on a ship", ship.design.armour)
        missions = [*ship.orders.launches.values(), ship.flight.mission if ship.flight else None]
        if (ship.kind == "fighters") != bool(ship.flight) or any(
            m and m.kind == "go" and not m.point for m in missions
        ):
            raise damaged(f"{quote(ship.name)} has impossible fighters")


def _are_standard(weapons: Sequence[str]) -> bool:
    try:
        return standard_weapons(weapons) == list(weapons)
    except Illegal:
        return False


def check_battle(battle: Battle, number: int, campaign: Campaign) -> None:
    board, sides = battle.board, [*(side.id for side in campaign.sides), *battle.board.names]
    sound = (
        board.number == number
        and (re.fullmatch("[0-9a-f]{64}", battle.seed) or not (battle.seed or board.turn))
        and (board.status == "ended" or (board.status == "running") == (board.turn > 0))
        and list(battle.forces) == [force.side for force in battle.forces.values()]
        and battle.forces.keys() == battle.tracks.keys()
        and all(0 <= index < len(board.objectives) for index in battle.met)
    )
    if not sound:
        raise damaged(f"battle {number} contradicts itself")
    at_most(limits.ZONES + limits.SIDES, "zones in a battle", board.zones)
    at_most(limits.OBJECTIVES, "objectives in a battle", board.objectives)
    at_most(limits.ADJUSTMENTS, "modifiers in a battle", battle.adjustments)
    _distinct("side", board.sides)
    _known("side", [*battle.forces, *(zone.side for zone in board.zones)], sides)
    elsewhere = [*battle.reinforcements, *battle.withdrawn.values(), *battle.departed.values()]
    _check_sheets(elsewhere)
    _known("side", [*(ship.side for ship in elsewhere), *(one.side for one in board.objectives)], sides)
    _known("side", [*board.sides, *board.ready, *board.out, *board.conceded], battle.forces)
    for side, force in battle.forces.items():
        _check_force(force, battle.tracks[side])


def _check_force(force: Force, tracks: Tracks) -> None:
    check_force(force.afloat, force.contacts, tracks.false_contacts)
    _check_ships(force.side, force.ships)
    ships = force.by_id()
    _known("ship", [*(shot.ship for shot in force.shots), *(loss.ship for loss in force.losses)], ships)
    _known("pool", (attempt.pool for attempt in force.filed), {*ships, *(net.id for net in force.live_nets)})
    for net in force.live_nets:
        _known("ship", [net.flagship, net.alternate, *net.members, *net.joining], ships)
    _known("contact", tracks.objects, force.contacts)
    _known("contact", [*force.contacts, *(target for _, target in force.attempted)], tracks.objects)
    _known("contact", (contact.part_of for contact in force.contacts.values()), force.contacts)
    for one in tracks.false_contacts.values():
        if not 0 < len(one.formation) <= _LARGEST_FORMATION or any(mass < 0 for *_, mass in one.formation):
            raise damaged("a false contact has an impossible formation")
    _known("object", tracks.bogey_members, tracks.detections)
    for label, contact in force.contacts.items():
        _known("contact", [contact.label], [label])
        if not re.fullmatch("[A-Z][0-9]{1,6}", label):
            raise damaged(f"{quote(label)} is not a contact's label")
    if not all(re.match("[0-9]{1,9} ", occasion) for occasion in tracks.recent_labels):
        raise damaged("a label was dealt on no turn")
