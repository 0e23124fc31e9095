"""What happened in a finished war, turn by turn, as facts for its history. Sides go by id."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.engine.campaign.war.seats import theatre_of
from bot.engine.war import phases
from bot.engine.war.meetings import result_of
from bot.engine.war.theatre import Theatre
from bot.formats.war_record import WarPast
from bot.formats.war_states import world_of
from bot.model.board import Board
from bot.model.ship import Ship
from bot.model.war.board import WarBoard
from bot.model.war.star_map import StarSystem
from bot.model.war.truth import Meeting
from bot.picture.deployment import worth
from bot.rules.war.numbers import CAPTURE_POINTS

Ending = Literal["last_side", "zone", "stopped"]  # the last, by the end of the war


class Hull(NamedTuple):
    points: int
    name: str
    ship_class: str


def points_of(ships: list[Hull]) -> int:
    return sum(ship.points for ship in ships)


@dataclass(slots=True)
class Contingent:
    """One side in one battle."""

    side: str
    ships: list[Hull]
    lost: list[Hull]
    came: Literal["waited", "arrived", "held"]  # the last, if those that were there already had tried to leave
    ambushed: str | None  # the side that it started astern of
    fell_back: int  # ships
    refuge: str | None
    has_conceded: bool


@dataclass(slots=True)
class Engagement:
    name: str
    system: StarSystem
    turn: int
    owner: str | None
    parties: list[Contingent]  # the strongest first
    holder: str | None
    ending: Ending
    is_secured: bool  # the holder had enough left there to take the system

    def party(self, side: str) -> Contingent:
        return next(party for party in self.parties if party.side == side)

    @property
    def points(self) -> int:
        return sum(points_of(party.ships) for party in self.parties)

    @property
    def lost(self) -> list[Hull]:
        return [ship for party in self.parties for ship in party.lost]


class Chase(NamedTuple):
    """A side has ordered ships into a system in which its sensors showed an enemy, and none was there."""

    side: str
    system: str
    seen: int | None  # ships; None for a bogey
    sent: int  # ships


class Transfer(NamedTuple):
    system: StarSystem
    side: str | None
    former: str | None


class Count(NamedTuple):
    gains: dict[str, int]
    scores: dict[str, int]

    @property
    def leaders(self) -> list[str]:
        """No one leads before a point has been scored."""
        return [side for side, score in self.scores.items() if score and score == max(self.scores.values())]


@dataclass(slots=True)
class Chapter:
    """A turn, from the battles that opened it to the captures and the count that closed it."""

    turn: int
    battles: list[Engagement]
    chases: list[Chase]
    gifts: list[Transfer]  # the referee's
    has_moves: bool
    captures: list[Transfer] = field(default_factory=list)
    count: Count | None = None


@dataclass(slots=True)
class Chronicle:
    board: WarBoard  # at the end
    fleets: dict[str, list[Hull]]  # as the sides first had them
    survivors: dict[str, list[Hull]]
    computers: list[str]  # the sides that the computer played on every turn
    chapters: list[Chapter]

    @property
    def battles(self) -> list[Engagement]:
        return [battle for chapter in self.chapters for battle in chapter.battles]


def _hull(ship: Ship) -> Hull:
    return Hull(ship.design.value, ship.name, ship.design.ship_class or "")


def _fleets(theatre: Theatre) -> dict[str, list[Hull]]:
    return {picture.side: list(map(_hull, picture.ships.values())) for picture in theatre.pictures()}


def chronicle(past: WarPast) -> Chronicle:
    """Only two turns' states are in memory at once."""
    end, now = past.war.board, theatre_of(world_of(past.stored(0)))
    fleets, computers, chapters = _fleets(now), now.board.computers, list[Chapter]()
    for turn in range(1, end.turn + 1):
        before, now = now, theatre_of(world_of(past.stored(turn)))
        computers = [side for side in computers if side in now.board.computers]
        is_final = turn == end.turn and end.decided_by != "agreement"
        counted = None if now.board.counted is None else Count(now.board.counted, now.board.scores)
        if chapters:
            # A state keeps its captures only until the referee or the last capture changes those systems again.
            owners = dict(before.board.owners)
            phases.capture(before)
            chapters[-1].captures = _transfers(end, owners, before.board.owners)
            chapters[-1].count = None if is_final else counted
        # The last state is from after the last capture, which may have taken what the referee had just given.
        as_given = {**now.board.owners, **end.taken} if is_final else now.board.owners
        gifts, taken = _transfers(end, before.board.owners, as_given), _transfers(end, as_given, now.board.owners)
        battles = [_engagement(past, one, before) for one in past.war.meetings if one.turn == turn]
        has_closed = turn < end.turn
        moves = (picture.route(force) for picture in now.pictures() for force in picture.forces)
        chases = list(_chases(now)) if has_closed else []
        chapters.append(Chapter(turn, battles, chases, gifts, has_closed and any(moves), taken))
        chapters[-1].count = counted if is_final else None
    return Chronicle(end, fleets, _fleets(now), computers, chapters)


def _transfers(board: WarBoard, old: Mapping[str, str | None], new: Mapping[str, str | None]) -> list[Transfer]:
    changed = (name for name in sorted(board.systems) if old.get(name) != new.get(name))
    return [Transfer(board.systems[name], new.get(name), old.get(name)) for name in changed]


def _chases(theatre: Theatre) -> Iterator[Chase]:
    """A false contact can also fall on a system with an enemy that was not heard, and then it has fooled no one."""
    pictures = list(theatre.pictures())
    for picture in pictures:
        for system in theatre.war.fooled.get(picture.side, ()):
            is_empty = system not in theatre.board.battles and not any(one.forces_in(system) for one in pictures)
            sent = sum(len(picture.ships_of(force)) for force in picture.forces if picture.route(force)[:1] == [system])
            if is_empty and sent:
                yield Chase(picture.side, system, picture.staff.sightings[system].ships, sent)


def _engagement(past: WarPast, meeting: Meeting, before: Theatre) -> Engagement:
    """`before` has the orders that led to it, and the owners after that turn's captures."""
    fought, parties = past.battle(meeting.number), []
    start, end = fought.earlier(0), fought.battle
    assert start is not None
    for side in sorted(meeting.points, key=lambda side: -meeting.points[side]):
        picture, result = before.picture(side), result_of(past.war, side, meeting.number)
        there = [one for one in picture.forces_in(meeting.system) if start.forces[side].by_id().keys() & {*one.ships}]
        lost = [_hull(ship) for ship in end.forces[side].ships if ship.destroyed and not ship.expendable]
        # A side that has surprise is given its locks only if it uses that to attack.
        victim = meeting.surprises.get(side) if start.tracks[side].queued_grants else None
        parties.append(
            Contingent(
                side=side,
                ships=list(map(_hull, start.forces[side].ships)),
                lost=lost,
                came="arrived" if not there else "held" if all(map(picture.route, there)) else "waited",
                ambushed=victim,
                fell_back=len(result.fell_back),
                refuge=result.refuge,
                has_conceded=end.forces[side].has_yielded,
            )
        )
    system, owner = before.board.systems[meeting.system], before.board.owners.get(meeting.system)
    left = (ship for ship in end.ships if ship.side == meeting.holder and not ship.destroyed and not ship.expendable)
    is_secured = worth(left) >= CAPTURE_POINTS
    return Engagement(
        meeting.name, system, meeting.turn, owner, parties, meeting.holder, _ending(end.board), is_secured
    )


def _ending(board: Board) -> Ending:
    if not board.decided or board.outcome is None:
        return "stopped"
    return "zone" if board.outcome.by == "zone" else "last_side"
