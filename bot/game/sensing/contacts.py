"""From a side's results to its contacts. This is the only place where the truth enters a picture."""

from dataclasses import dataclass, field, replace

from bot.game.battle import Battle, Ledger, Sighting
from bot.game.sensing.facts import learn
from bot.game.sensing.grouping import group_bogeys
from bot.picture.contact import STALE_TURNS, Contact, Facts
from bot.rules.dice import Dice
from bot.rules.labels import label
from bot.rules.results import FIRM, RANK, Result
from bot.rules.unit import Ship

TRAIL = 3


@dataclass(slots=True)
class Findings:
    """What one batch of attempts earned a side, by the id of the object or ghost."""

    found: dict[str, Sighting] = field(default_factory=dict)
    counted: set[str] = field(default_factory=set)  # those on which some result was `count`

    def add(
        self, target: str, x: float, y: float, result: Result, lock: Result | None = None, holders: int = 0
    ) -> None:
        sighting = self.found.get(target)
        if sighting is None:
            sighting = self.found[target] = Sighting(result, x, y)
        elif RANK[result] > RANK[sighting.result]:
            sighting.result = result
        if lock:
            sighting.locks[lock] = sighting.locks.get(lock, 0) | holders
        if result == "count":
            self.counted.add(target)


def absorb(battle: Battle, side: str, findings: Findings) -> None:
    """Adds findings to the turn's best results, and redraws the side's contacts."""
    ledger = battle.ledgers[side]
    earned: dict[str, Result] = {}
    for target, new in findings.found.items():
        hidden = ledger.is_hidden(target, battle.board.turn)
        results = ledger.withheld if hidden else ledger.sightings
        if not hidden:
            earned[target] = new.result
        if old := results.get(target):
            locks = {lock: old.locks.get(lock, 0) | new.locks.get(lock, 0) for lock in old.locks | new.locks}
            best = max(old.result, new.result, key=RANK.__getitem__)
            new = Sighting(best, new.x, new.y, locks, old.granted or new.granted)
        results[target] = new
    if battle.board.rules == "signature":
        _unmask(battle, side)
        group_bogeys(battle, side, findings.counted & earned.keys())
    _redraw(battle, side, earned)


def _unmask(battle: Battle, side: str) -> None:
    """Drops each false contact on which the side has a total that would give a solution."""
    force, ledger = battle.forces[side], battle.ledgers[side]
    for target, sighting in list(ledger.sightings.items()):
        if RANK[sighting.result] < FIRM or not (ghost := ledger.ghost_of(target)):
            continue
        labels = [name for name, id_ in ledger.tracks.items() if ledger.ghost_of(id_) == ghost]
        if not labels:  # it is only now appearing, so there is nothing to unmask yet
            sighting.result, sighting.locks = "bogey", {}
            continue
        force.unmasked += labels
        ledger.tracks = {name: id_ for name, id_ in ledger.tracks.items() if name not in labels}
        ledger.sightings = {id_: seen for id_, seen in ledger.sightings.items() if ledger.ghost_of(id_) != ghost}
        del ledger.ghosts[ghost]


def _redraw(battle: Battle, side: str, earned: dict[str, Result]) -> None:
    force, ledger, turn = battle.forces[side], battle.ledgers[side], battle.board.turn
    ships, located = battle.by_id(), set(ledger.located)
    starters = {other: starter for starter, others in ledger.covers.items() for other in others}
    _label_newcomers(battle, side, {id_: seen for id_, seen in ledger.sightings.items() if id_ not in starters})
    labels = {target: name for name, target in ledger.tracks.items()}

    contacts = {}
    for name, target in sorted(ledger.tracks.items()):
        old, sighting = force.contacts.get(name), ledger.sightings.get(target)
        if sighting is None:
            assert old is not None
            contacts[name] = replace(old, fresh=False, locks={}, located=False, part_of=None)
            continue
        facts, trail = (old.facts, old.trail) if old else (Facts(), [])
        if old and old.seen < turn:
            trail = [*trail, (round(old.x, 2), round(old.y, 2))][-TRAIL:]
        if target in earned and target in ships:
            facts = learn(facts, ships[target], earned[target], battle.board)
        place = ledger.sightings[starters.get(target, target)]
        contact = contacts[name] = Contact(name, place.x, place.y, turn, sighting.result, facts=facts, trail=trail)
        contact.locks, contact.located = dict(sorted(sighting.locks.items())), target in located
        if old:
            contact.destroyed, contact.fixes, contact.runs = old.destroyed, old.fixes, old.runs
        if target in starters:
            contact.result, contact.part_of = "bogey", labels[starters[target]]
        elif battle.board.rules == "signature" and RANK[sighting.result] < FIRM:
            objects = [target, *ledger.covers.get(target, ())]
            results = [ledger.sightings[id_].result for id_ in objects if id_ in ledger.sightings]
            if "count" in results or (old and old.seen == turn and old.count):
                contact.result, contact.count = "count", sum(id_ in ledger.counted for id_ in objects) or 1
    force.contacts = contacts


def _label_newcomers(battle: Battle, side: str, showing: dict[str, Sighting]) -> None:
    ledger, dice = battle.ledgers[side], Dice(battle.seed)

    def reported_order(target: str) -> tuple[float, float, int]:
        # Objects on one spot are shuffled, or their labels would follow their names.
        return showing[target].x, showing[target].y, dice.below(1 << 32, "order", side, target)

    for target in sorted(showing.keys() - set(ledger.tracks.values()), key=reported_order):
        occasion = f"{battle.board.turn} {target}"
        if occasion not in ledger.recent_labels:
            ledger.recent_labels[occasion] = label(dice, side, ledger.labels_dealt)
            ledger.labels_dealt += 1
        ledger.tracks[ledger.recent_labels[occasion]] = target


def begin_turn(battle: Battle, side: str) -> None:
    """Drops what has been stale too long, and turns this turn's notes into last turn's."""
    force, old, turn = battle.forces[side], battle.ledgers[side], battle.board.turn
    runs = {
        pool: {target: old.runs.get(pool, {}).get(target, 0) + 1 for target in targets if target in old.sightings}
        for pool, targets in old.hits.items()
    }
    force.contacts = {
        name: replace(
            contact,
            fixes=contact.locks.get("solution", 0),
            runs={
                pool: by_target[old.tracks[name]] for pool, by_target in runs.items() if old.tracks[name] in by_target
            },
        )
        for name, contact in force.contacts.items()
        if turn - contact.seen <= STALE_TURNS and not contact.destroyed
    }
    force.ignored = [name for name in force.ignored if name in force.contacts]
    tracks = {name: old.tracks[name] for name in force.contacts}
    tracked = set(map(old.ghost_of, tracks.values()))
    battle.ledgers[side] = Ledger(
        tracks=tracks,
        ghosts={id_: ghost for id_, ghost in old.ghosts.items() if id_ in tracked or ghost.appears >= turn},
        labels_dealt=old.labels_dealt,
        recent_labels={key: name for key, name in old.recent_labels.items() if int(key.split(" ")[0]) >= turn},
        hidden={target: span for target, span in old.hidden.items() if span[1] >= turn},
        promised=old.promised,
        misread_in_a_scan=old.misread_in_a_scan,
        fixes={target: s.locks["solution"] for target, s in old.sightings.items() if "solution" in s.locks},
        runs=runs,
    )


def witness_loss(battle: Battle, side: str, ship: Ship) -> None:
    """A side with a solution or a hard lock this turn sees an enemy destroyed, or the referee take that back."""
    force, ledger = battle.forces[side], battle.ledgers[side]
    sighting = ledger.sightings.get(ship.id)
    if sighting and RANK[sighting.result] >= FIRM and (name := ledger.label_of(ship.id)):
        force.contacts = {**force.contacts, name: replace(force.contacts[name], destroyed=ship.destroyed)}


def forget_holder(battle: Battle, ship: Ship) -> None:
    """Clears a departing ship's bit, which the next ship to arrive will use."""
    ledger = battle.ledgers[ship.side]
    locks = [holder.locks for holder in battle.forces[ship.side].contacts.values()]
    locks += [sighting.locks for sighting in ledger.sightings.values()]
    for contact in battle.forces[ship.side].contacts.values():
        contact.fixes &= ~ship.bit
    for masks in locks:
        masks.update({lock: mask & ~ship.bit for lock, mask in masks.items()})
    for masks_by_target in (ledger.fixes, ledger.misreads):
        masks_by_target.update({target: mask & ~ship.bit for target, mask in masks_by_target.items()})
