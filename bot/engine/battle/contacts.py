"""From a side's results to its contacts. This is the only place where the truth enters a picture."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import cast

from bot.engine.battle.sensors import rules_of
from bot.engine.battle.sensors.protocol import Results, better
from bot.model.battle import Battle, Detection, Tracks
from bot.model.board import Board
from bot.model.contact import STALE_TURNS, Contact, Facts
from bot.model.results import FIRM, RANK, Result
from bot.model.ship import Ship
from bot.model.values import Point
from bot.rules.dice import Dice
from bot.rules.labels import label
from bot.rules.sensors.signature import apparent_mass
from bot.rules.space import Placed

TRAIL = 3
_TRUTH: dict[str, Callable[[Ship, Board], object]] = {
    "kind": lambda ship, _: ship.kind,
    "course": lambda ship, _: ship.motion.course,
    "velocity": lambda ship, _: ship.motion.velocity,
    "course_turn": lambda _, board: board.turn,
    "apparent_mass": lambda ship, board: apparent_mass(ship, board.settings),
    "thrust": lambda ship, _: ship.design.thrust,
    "mass": lambda ship, _: ship.design.mass,
    "advanced_drive": lambda ship, _: ship.design.advanced_drive,
    "screens": lambda ship, _: ship.design.screens,
    "systems": lambda ship, _: ship.design.listed,
    "stealth": lambda ship, _: ship.design.stealth,
    "streamlining": lambda ship, _: ship.design.streamlining,
    "side": lambda ship, board: board.name_of(ship.side),
    "ship_class": lambda ship, _: ship.design.ship_class,
    "name": lambda ship, _: ship.name,
    "rows_lost": lambda ship, _: ship.condition.rows_lost,
    "hull_rows": lambda ship, _: ship.design.hull_rows,
    "thrust_left": lambda ship, _: ship.usable_thrust,
    "disabled": lambda ship, _: ship.disabled,
    "damage_turn": lambda _, board: board.turn,
}


def no_results(battle: Battle) -> Results:
    return Results(rules_of(battle.board).TABLE)


def extended(trail: list[Point], last: Placed) -> list[Point]:
    return [*trail, (round(last.x, 2), round(last.y, 2))][-TRAIL:]


def absorb(battle: Battle, side: str, results: Results) -> None:
    """Adds results to the turn's best, and redraws the side's contacts."""
    tracks = battle.tracks[side]
    earned: dict[str, Result] = {}
    for target, new in results.found.items():
        hidden = tracks.is_hidden(target, battle.board.turn)
        detections = tracks.hidden_detections if hidden else tracks.detections
        if not hidden:
            earned[target] = new.result
        if old := detections.get(target):
            locks = old.locks | {id_: better(old.locks.get(id_, lock), lock) for id_, lock in new.locks.items()}
            new = Detection(better(old.result, new.result), new.x, new.y, locks, old.granted or new.granted)
        detections[target] = new
    rules_of(battle.board).interpret(battle, side, results.counted & earned.keys())
    _redraw(battle, side, earned)


def _redraw(battle: Battle, side: str, earned: dict[str, Result]) -> None:
    force, tracks, turn = battle.forces[side], battle.tracks[side], battle.board.turn
    ships, located = battle.by_id(), set(tracks.located)
    starters = {other: starter for starter, others in tracks.bogey_members.items() for other in others}
    _label_newcomers(battle, side, {id_: seen for id_, seen in tracks.detections.items() if id_ not in starters})
    labels = tracks.labels()

    contacts = {}
    for name, target in sorted(tracks.objects.items()):
        old, detection = force.contacts.get(name), tracks.detections.get(target)
        if detection is None:
            assert old is not None
            contacts[name] = replace(old, fresh=False, locks={}, hit_by=[], located=False, part_of=None)
            continue
        place = tracks.detections[starters.get(target, target)]
        contact = contacts[name] = Contact(name, place.x, place.y, turn, detection.result, locks=detection.locks)
        contact.located = target in located
        contact.hit_by = [pool for pool in detection.locks if target in tracks.hits.get(pool, ())]
        if old:
            contact.facts, contact.destroyed, contact.damage_done = old.facts, old.destroyed, old.damage_done
            contact.fixes, contact.runs, contact.trail, contact.track = old.fixes, old.runs, old.trail, old.track
            if turns := turn - old.seen:
                contact.trail = extended(old.trail, old)
                contact.track = (place.x - old.x) / turns, (place.y - old.y) / turns
        if target in earned and target in ships:
            contact.facts = _learn(contact.facts, ships[target], earned[target], battle.board)
        objects = [target, *tracks.bogey_members.get(target, ())]
        results = [tracks.detections[id_].result for id_ in objects if id_ in tracks.detections]
        if target in starters:
            contact.result, contact.part_of = "bogey", labels[starters[target]]
        elif RANK[detection.result] < FIRM and ("count" in results or (old and old.seen == turn and old.count)):
            contact.result, contact.count = "count", sum(id_ in tracks.counted for id_ in objects) or 1
    force.contacts = contacts


def _learn(known: Facts, ship: Ship, result: Result, board: Board) -> Facts:
    """Copies the facts that a result shows."""
    table = rules_of(board).TABLE
    steps = [*table.shows.items(), *(table.shows_in_combat.items() if board.rolled else ())]
    shown = [fact for least, facts in steps if RANK[result] >= RANK[least] for fact in facts]
    if not shown:
        return known
    facts = known | {fact: _TRUTH[fact](ship, board) for fact in shown}
    if ship.kind == "decoy" and "kind" in shown and "mass" not in facts:
        facts["kind"] = "ship"
    # In the order in which they are read back, or merely loading a battle would count as changing it.
    return cast(Facts, {fact: facts[fact] for fact in Facts.__annotations__ if fact in facts})


def _label_newcomers(battle: Battle, side: str, showing: dict[str, Detection]) -> None:
    tracks, dice = battle.tracks[side], Dice(battle.seed)

    def reported_order(target: str) -> tuple[float, float, int]:
        # Objects on one spot are shuffled, or their labels would follow their names.
        return showing[target].x, showing[target].y, dice.below(1 << 32, "order", side, target)

    for target in sorted(showing.keys() - set(tracks.objects.values()), key=reported_order):
        occasion = f"{battle.board.turn} {target}"
        if occasion not in tracks.recent_labels:
            tracks.recent_labels[occasion] = label(dice, side, tracks.labels_dealt)
            tracks.labels_dealt += 1
        tracks.objects[tracks.recent_labels[occasion]] = target


def age(battle: Battle, side: str, sighted: Collection[str]) -> None:
    """Drops the contacts that have been stale too long, unless fighters have just `sighted` their objects.

    Forgets what held for last turn only.
    """
    force, old, turn = battle.forces[side], battle.tracks[side], battle.board.turn

    def aged(contact: Contact) -> Contact:
        fixes = [holder for holder, lock in contact.locks.items() if lock == "solution"]
        runs = {pool: contact.runs.get(pool, 0) + 1 for pool in contact.hit_by}
        return contact if (fixes, runs) == (contact.fixes, contact.runs) else replace(contact, fixes=fixes, runs=runs)

    kept = (c for c in force.contacts.values() if turn - c.seen <= STALE_TURNS or old.objects[c.label] in sighted)
    force.contacts = {contact.label: aged(contact) for contact in kept if not contact.destroyed}
    force.ignored = [name for name in force.ignored if name in force.contacts]
    objects = {name: old.objects[name] for name in force.contacts}
    held = set(map(old.false_contact_of, objects.values()))
    battle.tracks[side] = Tracks(
        objects=objects,
        false_contacts={id_: one for id_, one in old.false_contacts.items() if id_ in held or one.appears >= turn},
        labels_dealt=old.labels_dealt,
        recent_labels={key: name for key, name in old.recent_labels.items() if int(key.split(" ")[0]) >= turn},
        hidden={target: span for target, span in old.hidden.items() if span[1] >= turn},
        queued_grants=old.queued_grants,
        misread_in_a_scan=old.misread_in_a_scan,
    )


def witness_fate(battle: Battle, side: str, target: str, *, gone: bool) -> None:
    """A side with a solution or a hard lock this turn sees an enemy die or jump, or the referee take that back."""
    force, name = battle.forces[side], battle.tracks[side].label_of(target)
    if name and force.contacts[name].is_firm:
        force.contacts = {**force.contacts, name: replace(force.contacts[name], destroyed=gone)}


def objects_behind(battle: Battle, side: str, name: str, ships: dict[str, Ship]) -> list[Ship] | None:
    """What one of a side's labels stands for, or None if it is a false contact."""
    tracks = battle.tracks[side]
    starter = tracks.objects.get(name)
    if starter is None or tracks.false_contact_of(starter):
        return None
    return [ships[id_] for id_ in (starter, *tracks.bogey_members.get(starter, ())) if id_ in ships]
