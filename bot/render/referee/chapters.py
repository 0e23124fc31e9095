"""What happened in a finished battle, gathered turn by turn from its stored states and its rows of combat."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

from bot.basics.text import grouped, uncell
from bot.formats.rolls import AT_FIGHTERS, FIGHT_COLUMNS, FightRow
from bot.model.battle import Battle
from bot.model.ship import Ship
from bot.rules.space import range_between

MOST_CHAPTERS = 30
_MOST_ATTACKERS = 8  # remembered for one ship in one chapter
FIGHTERS = ""  # stands in for the name of any fighter group, as no ship can have it
Fate = Literal["arrived", "destroyed", "withdrew"]
Row = dict[str, str]  # of `combat.csv`, by column


class Named(NamedTuple):
    side: str  # its id
    name: str


class Sighting(NamedTuple):
    """The first time that one side found a ship of another."""

    side: str
    ship: Named
    range: float  # from the side's nearest ship


@dataclass(slots=True)
class Harm:
    """What one ship suffered."""

    damage: int = 0
    attackers: Counter[Named] = field(default_factory=Counter)  # with the damage that each did
    systems_lost: int = 0  # or damaged, by a failed threshold roll
    hull: tuple[int, int] | None = None  # the boxes left afterwards, and when new; None if it is gone
    rows_lost: int = 0  # where the referee settles fire, and there are no dice to count

    def add(self, later: "Harm") -> None:
        self.damage += later.damage
        self.attackers = Counter(dict((self.attackers + later.attackers).most_common(_MOST_ATTACKERS)))
        self.systems_lost += later.systems_lost
        self.rows_lost += later.rows_lost
        self.hull = later.hull


@dataclass(slots=True)
class Chapter:
    """One turn, or several in a row. Sides are given by id."""

    first: int
    last: int
    sightings: list[Sighting] = field(default_factory=list)
    attacks: Counter[str] = field(default_factory=Counter)  # by the side that made them
    damage: Counter[str] = field(default_factory=Counter)  # to ships, by the side that did it
    declared: Counter[str] = field(default_factory=Counter)  # shots for the referee to settle, by side
    fighter_hits: Counter[str] = field(default_factory=Counter)  # by the side that took them
    harm: dict[Named, Harm] = field(default_factory=dict)
    fates: dict[Named, Fate] = field(default_factory=dict)
    conceded: list[str] = field(default_factory=list)

    @property
    def is_quiet(self) -> bool:
        return self == Chapter(self.first, self.last)

    def add(self, later: "Chapter") -> None:
        self.last = later.last
        self.sightings += later.sightings
        self.attacks.update(later.attacks)
        self.damage.update(later.damage)
        self.declared.update(later.declared)
        self.fighter_hits.update(later.fighter_hits)
        for ship, harm in later.harm.items():
            self.harm.setdefault(ship, Harm()).add(harm)
        self.fates |= later.fates
        self.conceded += later.conceded


class Chronicle(NamedTuple):
    start: Battle
    chapters: list[Chapter]
    end: Battle


def named(ship: Ship) -> Named:
    return Named(ship.side, ship.name)


def _afloat(battle: Battle) -> dict[str, Ship]:
    return {ship.id: ship for ship in battle.ships if ship.kind == "ship" and not ship.destroyed}


def _first_sightings(battle: Battle, met: set[tuple[str, str]]) -> Iterator[Sighting]:
    """`met` has each pair of sides of which the first has found the second already."""
    ships = _afloat(battle)
    for side, tracks in battle.tracks.items():
        found = (ships[id_] for id_, seen in tracks.detections.items() if id_ in ships and seen.result != "blip")
        own = battle.forces[side].afloat
        for enemy, fleet in grouped(found, lambda ship: ship.side).items():
            if own and (side, enemy) not in met:
                distance, nearest = min((range_between(one, ship), named(ship)) for one in own for ship in fleet)
                yield Sighting(side, nearest, distance)


def _note_row(chapter: Chapter, row: Row) -> None:
    side, phase = row["side"], row["phase"]
    if phase == "threshold" and row["result"] == "lost":
        chapter.harm.setdefault(Named(side, row["source"]), Harm()).systems_lost += 1
    if phase in ("fire", "strike", "dogfight"):
        chapter.attacks[side] += 1
    if not (amount := int(row["damage"] or 0)):
        return
    if AT_FIGHTERS in row["working"]:
        chapter.fighter_hits[row["target_side"]] += amount
    elif phase != "defence":  # the target of a defence against missiles is their launcher, which it does not harm
        attacker = Named(side, FIGHTERS if row["system"] == "fighters" else row["source"])
        hit = Harm(amount, Counter({attacker: amount}))
        chapter.harm.setdefault(Named(row["target_side"], row["target"]), Harm()).add(hit)
        chapter.damage[side] += amount


def _note_close(chapter: Chapter, before: Battle, rows: Iterable[Row], after: Battle) -> None:
    """What happened as the turn closed: the fighting that Bogey rolled, and the ships that jumped."""
    for row in rows:
        _note_row(chapter, row)
    on_the_table = after.by_id()
    for id_, ship in _afloat(before).items():
        harm, later = chapter.harm.get(named(ship)), on_the_table.get(id_)
        if later is None and id_ in after.withdrawn and ship.side not in before.board.conceded:
            chapter.fates[named(ship)] = "withdrew"
        elif later and harm and later.destroyed:
            chapter.fates[named(ship)] = "destroyed"
        elif later and harm:
            harm.hull = later.hull_left, later.design.hull or 0


def _note_turn(chapter: Chapter, earlier: Chapter, before: Battle, now: Battle) -> None:
    """What people did while the turn was open: reinforcements, and the fire that the referee settled."""
    was, afloat = _afloat(before), _afloat(now)
    chapter.fates |= {named(ship): "arrived" for id_, ship in afloat.items() if id_ not in was}
    for ship in (ship for ship in now.ships if ship.id in was):
        old = was[ship.id]
        if ship.destroyed and earlier.fates.get(named(old)) != "destroyed":
            chapter.fates[named(ship)] = "destroyed"
        elif not now.board.rolled and (rows := ship.condition.rows_lost - old.condition.rows_lost) > 0:
            chapter.harm[named(ship)] = Harm(rows_lost=rows)
    chapter.declared.update(force.side for force in now.forces.values() for _ in force.shots)


class _Rows:
    """Hands out the rows of combat a turn at a time, so that they are never all in memory."""

    def __init__(self, rows: Iterable[FightRow]) -> None:
        self._rows = (dict(zip(FIGHT_COLUMNS, map(uncell, cells), strict=True)) for cells, *_ in rows)
        self._next = next(self._rows, None)

    def of_turn(self, turn: int) -> Iterator[Row]:
        while (row := self._next) and int(row["turn"]) <= turn:
            self._next = next(self._rows, None)
            if int(row["turn"]) == turn:
                yield row


def _append(chapters: list[Chapter], chapter: Chapter) -> None:
    """Quiet turns share a chapter. Once there are too many chapters, so do the two neighbours with the fewest turns."""
    if chapters and chapters[-1].is_quiet and chapter.is_quiet:
        chapters[-1].add(chapter)
        return
    chapters.append(chapter)
    if len(chapters) > MOST_CHAPTERS:
        index = min(range(MOST_CHAPTERS), key=lambda n: chapters[n + 1].last - chapters[n].first)
        chapters[index].add(chapters.pop(index + 1))


def chronicle(states: Iterable[Battle], rows: Iterable[FightRow]) -> Chronicle:
    """Both are read once, in the order of their turns. There must be a state of turn 1 or later."""
    played = (state for state in states if state.board.turn)
    start = before = next(played)
    fight, chapters, met = _Rows(rows), list[Chapter](), set[tuple[str, str]]()
    chapter, conceded = Chapter(start.board.turn, start.board.turn), set[str]()
    for now in chain([start], played):
        earlier = chapter
        if now.board.turn > before.board.turn:
            _note_close(earlier, before, fight.of_turn(before.board.turn), now)
            chapter = Chapter(now.board.turn, now.board.turn)
        _note_turn(chapter, earlier, before, now)
        chapter.sightings += _first_sightings(now, met)
        met.update((one.side, one.ship.side) for one in chapter.sightings)
        chapter.conceded += [side for side in now.board.conceded if side not in conceded]
        conceded.update(chapter.conceded)
        if earlier is not chapter:
            _append(chapters, earlier)
        before = now
    # The final turn never closed, so it is told only if something happened in it.
    if not chapter.is_quiet and not before.board.out_of_time:
        _append(chapters, chapter)
    return Chronicle(start, chapters, before)
