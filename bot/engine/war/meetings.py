"""From the star map to a battle, and back."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.engine.war.sensors import Present, by_system
from bot.engine.war.theatre import Theatre, disband_empty
from bot.model.battle import Battle
from bot.model.fight import EnemyFate
from bot.model.meeting import Group, Party
from bot.model.ship import Ship
from bot.model.war.staff import BattleResult, Learned, Sight, Sighting, WarNote
from bot.model.war.truth import Meeting, War
from bot.picture.deployment import worth
from bot.picture.news import Report
from bot.picture.war.picture import WarPicture
from bot.rules.dice import Dice
from bot.rules.space import bearing
from bot.rules.war.sensors import edge

Held = Mapping[str, Mapping[str, Sight]]


class Encounter(NamedTuple):
    """A system that holds ships of more than one side."""

    system: str
    parties: list[Party]  # in the order that wins a tie for the system
    refuges: dict[str, str]
    seed: str


def encounters(theatre: Theatre, held: Held) -> Iterator[Encounter]:
    """`held` are the contacts that the sides had when they gave their orders."""
    war, everyone = theatre.war, by_system(theatre)
    for system, there in everyone.items():
        sides = sorted({one.side for one in there}, key=lambda side: _claim(war, system, side, there), reverse=True)
        if len(sides) > 1:
            parties = [_party(war, side, there) for side in sides]
            for party in parties:
                party.surprises = _surprised_by(party, parties, held)
            seed = battle_seed(war.seed, war.board.turn, system)
            yield Encounter(system, parties, {side: _refuge(theatre, side, system, everyone) for side in sides}, seed)


def battle_seed(war_seed: str, turn: int, system: str) -> str:
    return hashlib.sha256(f"{war_seed} {turn} {system}".encode()).hexdigest()


def _claim(war: War, system: str, side: str, there: list[Present]) -> tuple[bool, bool, int]:
    was_first = any(one.side == side and one.force.came_from is None for one in there)
    return was_first, war.board.owners.get(system) == side, Dice(war.seed).below(2**32, war.board.turn, system, side)


def _party(war: War, side: str, there: list[Present]) -> Party:
    systems = war.board.systems
    groups = [
        Group(
            ships, force.stance, bearing(systems[force.system], systems[force.came_from]) if force.came_from else None
        )
        for owner, force, ships in there
        if owner == side
    ]
    return Party(side, sorted(groups, key=lambda group: -worth(group.ships)))


def points_of(party: Party) -> int:
    return sum(worth(group.ships) for group in party.groups)


def _surprised_by(party: Party, parties: list[Party], held: Held) -> str | None:
    def contact(seer: Party, seen: Party) -> int:
        sights = held.get(seer.side, {})
        return max(edge(sights.get(ship.id, "nothing")) for group in seen.main_body for ship in group.ships)

    enemy = max((other for other in parties if other is not party), key=points_of)
    return enemy.side if contact(party, enemy) > contact(enemy, party) else None


def _refuge(theatre: Theatre, side: str, system: str, everyone: dict[str, list[Present]]) -> str:
    picture = theatre.picture(side)
    own = filter(picture.owns, picture.ways_from(system))
    return next((name for name in own if all(one.side == side for one in everyone.get(name, ()))), picture.home)


def begin(war: War, encounter: Encounter, number: int, name: str) -> None:
    board, system, parties = war.board, encounter.system, encounter.parties
    surprises = {party.side: party.surprises for party in parties if party.surprises}
    points = {party.side: points_of(party) for party in parties}
    war.meetings.append(Meeting(number, name, system, board.turn, points, encounter.refuges, surprises))
    board.battles.append(system)
    board.running.append(system)
    for side in points:
        result = BattleResult(
            number, name, system, board.turn, [one for one in board.sides if one in points and one != side]
        )
        if side in surprises:
            result.surprise = "both" if side in surprises.values() else "had"
        elif side in surprises.values():
            result.surprise = "suffered"
        war.staffs[side].results.append(result)


def result_of(war: War, side: str, number: int) -> BattleResult:
    return next(result for result in reversed(war.staffs[side].results) if result.number == number)


def note_report(war: War, report: Report) -> None:
    """A battle forgets a contact soon after it is lost or destroyed, so a side's are copied from each report."""
    picture = report.picture
    learned = result_of(war, picture.side, picture.board.number).learned
    dead = [note.contact for note in report.notes if isinstance(note, EnemyFate) and note.fate == "destroyed"]
    for contacts, destroyed in ((picture.force.contacts.values(), False), (dead, True)):
        ships = (contact for contact in contacts if contact.facts.get("kind") == "ship")
        learned |= {contact.label: Learned(contact.facts.copy(), destroyed) for contact in ships}


def settle(theatre: Theatre, battle: Battle) -> None:
    """The battle's ships are back in their reserves."""
    war, meeting = theatre.war, theatre.war.meeting(battle.board.number)
    meeting.is_over, meeting.holder = True, battle.board.outcome.winner if battle.board.outcome else None
    war.board.running.remove(meeting.system)
    for side in meeting.points:
        picture, result = theatre.picture(side), result_of(war, side, meeting.number)
        on_the_table = [ship for ship in battle.forces[side].ships if not ship.expendable]
        lost = [ship for ship in on_the_table if ship.destroyed]
        meeting.lost[side] = sum(ship.design.value for ship in lost)
        result.is_over, result.holder, result.lost = True, meeting.holder, [ship.name for ship in lost]
        survivors = [ship for force in picture.forces_in(meeting.system) for ship in picture.ships_of(force)]
        result.damaged = [ship.name for ship in survivors if any(battle.damage_by.get(ship.id, {}).values())]
        staying = {ship.id for ship in on_the_table} if side == meeting.holder else set()
        if leaving := [ship for ship in survivors if ship.id not in staying]:
            result.fell_back, result.refuge = [ship.name for ship in leaving], meeting.refuges[side]
            _fall_back(picture, meeting.system, leaving, meeting.refuges[side])
        picture.staff.notes += [WarNote("ashore", name) for name in disband_empty(picture)]
        _remember_holder(picture, meeting)


def _fall_back(picture: WarPicture, system: str, ships: list[Ship], refuge: str) -> None:
    leaving = {ship.id for ship in ships}
    for force in picture.forces_in(system):
        going = [ship.id for ship in picture.ships_of(force) if ship.id in leaving]
        if len(going) == len(picture.ships_of(force)):
            force.system, force.destination = refuge, None
        elif going:
            force.ships, name = [id_ for id_ in force.ships if id_ not in leaving], next(picture.free_force_names())
            picture.staff.forces.append(replace(force, name=name, system=refuge, ships=going, destination=None))


def _remember_holder(picture: WarPicture, meeting: Meeting) -> None:
    """What was heard there before the battle is out of date. A side that did not hold the system knows who did."""
    picture.staff.sightings.pop(meeting.system, None)
    if meeting.holder and meeting.holder != picture.side:
        picture.staff.sightings[meeting.system] = Sighting(meeting.turn, "bogey", sides=[meeting.holder])
