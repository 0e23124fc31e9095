"""Lays out the battle for a meeting of forces in a star system."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.engine.battle.play import RULES_VERSION
from bot.engine.battle.sensors import rules_of
from bot.model.battle import Battle, Grant
from bot.model.board import Board
from bot.model.meeting import Party, Stance
from bot.model.results import FIRM, RANK
from bot.model.settings import Settings
from bot.model.ship import Ship
from bot.model.ship_parts import Motion
from bot.model.values import Point
from bot.picture.deployment import SPACING
from bot.rules.dice import seed_hash
from bot.rules.space import advance, clock, heading, nearest_point
from bot.rules.war import meetings
from bot.rules.war.numbers import CAPTURE_POINTS

_ABREAST = 8  # ships in a rank, unless the formation would then be deeper than it is wide
_ASIDE = 0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6  # points by which a side gives way to those that took its bearing


@dataclass(slots=True, eq=False)
class _Body:
    """One of a party's groups, with the battle's own copies of its ships."""

    side: str
    ships: list[Ship]
    stance: Stance
    lane: float | None


def lay_out(board: Board, seed: str, parties: Sequence[Party], *, nebula: bool) -> Battle:
    """The battle, ready for its first turn to be opened. `parties` are in the order that wins a tie."""
    battle = Battle(board, seed, rules_version=RULES_VERSION, precedence=[party.side for party in parties])
    board.sides = sorted(battle.precedence)  # The order of the parties tells which was there first.
    board.seed_hash = seed_hash(seed)
    board.settings = Settings(combat="rolled", pace="sealed", advance="ready", last_turn=meetings.LAST_TURN)
    board.zones = [zone.model_copy() for zone in [meetings.NEBULA] * nebula + [meetings.PLANET]]
    board.briefing = (
        f"The last side with ships here holds {board.system}. If several are left after turn {meetings.LAST_TURN}, it "
        f"goes to the one that had the most points in {meetings.PLANET.name} over the last {meetings.COUNTED_TURNS} "
        f"turns. No ship can jump out before turn {meetings.FIRST_JUMP} closes."
    )
    bodies = {party.side: list(_take_in(battle, party)) for party in parties}
    bodies = {side: own for side, own in bodies.items() if own}
    victims = {
        party.side: party.surprises
        for party in parties
        if party.side in bodies and party.surprises and party.surprises in bodies
    }
    small = {side for side, own in bodies.items() if _points(own) < CAPTURE_POINTS}
    every = [body for own in bodies.values() for body in own]
    wary = [body for body in every if body.side in small or (body.side in victims and body.stance == "avoid")]

    _arrive(board, every)
    lanes = {party.side: party.main_body[0].bearing for party in parties if party.side in bodies}
    taken: dict[str, list[float]] = {}
    for side in _victims_first(victims):
        if hunters := [ship for body in bodies[side] if body not in wary for ship in body.ships]:
            main = [body for body in bodies[victims[side]] if body.lane == lanes[body.side]]
            # If the victim lies in wait for a third side, those of its ships that are on `avoid` are not with the rest.
            prey = [ship for body in main if (body in wary) == (main[0] in wary) for ship in body.ships]
            _ambush(battle, hunters, prey, taken.setdefault(victims[side], []))
    for body in (body for body in wary if body.side not in victims.values()):
        _stand_off(body.ships, [ship for ship in battle.ships if ship.side != body.side])
    return battle


def _take_in(battle: Battle, party: Party) -> Iterator[_Body]:
    force = battle.force(party.side)
    for group in party.groups:
        ships = [ship.out_of_battle() for ship in group.ships if not ship.destroyed]
        for ship in ships:
            ship.last_battle, ship.pool.points = battle.board.number, ship.full_pool
            force.ships.append(ship)
            force.stances[ship.id] = group.stance
        if ships:
            yield _Body(party.side, ships, group.stance, group.bearing)


def _points(bodies: Sequence[_Body]) -> int:
    return sum(ship.design.value for body in bodies for ship in body.ships)


def _form_up(ships: Sequence[Ship], centre: Point, course: int) -> None:
    width = max(_ABREAST, math.isqrt(len(ships)))
    ranks = [ships[start : start + width] for start in range(0, len(ships), width)]
    for depth, rank in enumerate(ranks):
        middle = advance(centre, course, SPACING * ((len(ranks) - 1) / 2 - depth))
        for file, ship in enumerate(rank):
            x, y = advance(middle, course + 3, SPACING * (file - (len(rank) - 1) / 2))
            ship.motion = Motion(x, y, float(course), meetings.VELOCITY)


def _free_bearing(wanted: float, taken: Sequence[float]) -> float:
    """The nearest that is a point or more from each of those that enemies have taken, so that no fleets start mixed."""
    free = (wanted + aside for aside in _ASIDE if all(abs((wanted + aside - one + 6) % 12 - 6) >= 1 for one in taken))
    return clock(next(free, wanted))


def _arrive(board: Board, bodies: Sequence[_Body]) -> None:
    """Only the first side that was there already starts at the planet. Any other comes in as if by a lane."""
    planet = meetings.PLANET.x, meetings.PLANET.y
    resident = next((body.side for body in bodies if body.lane is None), None)
    columns: dict[tuple[str, float], list[_Body]] = {}
    at_planet = [body for body in bodies if body.side == resident and body.lane is None]
    for body in (body for body in bodies if body not in at_planet):
        columns.setdefault((body.side, 12 if body.lane is None else body.lane), []).append(body)
    arrivals: list[tuple[str, float]] = []
    for (side, lane), column in sorted(columns.items(), key=lambda pair: -_points(pair[1])):
        bearing = _free_bearing(lane, [taken for other, taken in arrivals if other != side])
        arrivals.append((side, bearing))
        place = advance(planet, bearing, meetings.ARRIVAL_RANGE[board.rules])
        _form_up([ship for body in column for ship in body.ships], place, nearest_point(bearing + 6))
    threat = next((bearing for side, bearing in arrivals if side != resident), 12)
    _form_up([ship for body in at_planet for ship in body.ships], planet, nearest_point(threat))


def _victims_first(victims: dict[str, str]) -> list[str]:
    """A side that both surprises and is surprised must have its own place before another is put astern of it."""

    def depth(side: str) -> int:
        chain = [side]
        while chain[-1] in victims and victims[chain[-1]] not in chain:
            chain.append(victims[chain[-1]])
        return len(chain)

    return sorted(victims, key=depth)


def _ambush(battle: Battle, hunters: Sequence[Ship], prey: Sequence[Ship], taken: list[float]) -> None:
    """`taken` are the bearings from the prey on which other sides lie in wait for it."""
    course, centre = prey[0].bow, (fmean(ship.x for ship in prey), fmean(ship.y for ship in prey))
    taken.append(_free_bearing(course + 6, taken))
    _form_up(hunters, advance(centre, taken[-1], meetings.AMBUSH_RANGE[battle.board.rules]), course)
    lock = next(result for result in rules_of(battle.board).TABLE.ladder if RANK[result] == FIRM)
    holders = [ship.id for ship in hunters if ship.can_look]
    battle.tracks[hunters[0].side].queued_grants += [Grant(ship.id, lock, list(holders)) for ship in prey]


def _stand_off(ships: Sequence[Ship], enemies: Sequence[Ship]) -> None:
    """Draws the ships back along their course, until the nearest enemy is just far enough away."""
    dx, dy = heading(ships[0].bow + 6)
    back = 0.0
    for x, y in ((enemy.x - ship.x, enemy.y - ship.y) for ship in ships for enemy in enemies):
        along, across = x * dx + y * dy, x * dy - y * dx
        if abs(across) < meetings.WARY_RANGE:
            back = max(back, along + math.sqrt(meetings.WARY_RANGE**2 - across**2))
    for ship in ships:
        ship.motion.x, ship.motion.y = ship.x + back * dx, ship.y + back * dy
