"""From a side's results to its contacts. This is the only place where the truth enters a picture."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from operator import itemgetter

from bot.game.battle import Battle, Ledger, Sighting
from bot.game.sensing.facts import learn
from bot.picture.contact import STALE_TURNS, Contact, Facts
from bot.rules.dice import Dice
from bot.rules.labels import label
from bot.rules.results import FIRM, RANK, Result
from bot.rules.signature import GROUP_RANGE
from bot.rules.space import range_between
from bot.rules.unit import Ship

TRAIL = 3


@dataclass(slots=True)
class Findings:
    """What one batch of attempts earned a side, by the id of the object or ghost."""

    found: dict[str, Sighting] = field(default_factory=dict)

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


def absorb(battle: Battle, side: str, findings: Findings, *, only_if_better: bool = False) -> None:
    """Adds findings to the turn's best results, and redraws the side's contacts."""
    ledger = battle.ledgers[side]
    earned: dict[str, Result] = {}
    improved = False
    for target, new in findings.found.items():
        if ledger.is_hidden(target, battle.board.turn):
            continue
        earned[target] = new.result
        if old := ledger.sightings.get(target):
            locks = {lock: old.locks.get(lock, 0) | new.locks.get(lock, 0) for lock in old.locks | new.locks}
            new = Sighting(max(old.result, new.result, key=RANK.__getitem__), new.x, new.y, locks)
        improved |= new != old
        ledger.sightings[target] = new
    if improved or not only_if_better:
        _redraw(battle, side, earned)


def _redraw(battle: Battle, side: str, earned: dict[str, Result]) -> None:
    force, ledger, turn = battle.forces[side], battle.ledgers[side], battle.board.turn
    ships = battle.by_id()
    showing = dict(ledger.sightings)
    ledger.covers = _group(battle, side) if battle.board.rules == "signature" else {}
    for starter, others in ledger.covers.items():
        levels = [showing.pop(other).result for other in others if other in showing]
        if "count" in levels:
            showing[starter] = replace(showing[starter], result="count")
    _label_newcomers(battle, side, showing)

    contacts = {}
    for name, target in sorted(ledger.tracks.items()):
        old, sighting = force.contacts.get(name), showing.get(target)
        if sighting is None:
            assert old is not None
            contacts[name] = replace(old, fresh=False, locks={}) if old.fresh else old
            continue
        facts, trail = (old.facts, old.trail) if old else (Facts(), [])
        if old and old.seen < turn:
            trail = [*trail, (round(old.x, 2), round(old.y, 2))][-TRAIL:]
        if target in earned and target in ships:
            facts = learn(facts, ships[target], earned[target], battle.board)
        count = 1 + len(ledger.covers.get(target, ())) if sighting.result == "count" else None
        destroyed = bool(old and old.destroyed)
        locks = dict(sorted(sighting.locks.items()))
        contacts[name] = Contact(
            name, sighting.x, sighting.y, turn, sighting.result, True, count, destroyed, locks, facts, trail
        )
        contacts[name].fixes = old.fixes if old else 0
    force.contacts = contacts


def _group(battle: Battle, side: str) -> dict[str, list[str]]:
    """For each object that starts a bogey of several, the others that the bogey covers."""
    ledger, covers = battle.ledgers[side], {}
    # One that has died unseen is counted for the rest of the turn, or the count would tell of its death.
    counted = {id_ for others in ledger.covers.values() for id_ in others}
    for enemy in battle.enemies_of(side):
        loose: list[tuple[float, float, str, Ship | Sighting]] = []
        for ship in (*enemy.ships, *(gone for gone in battle.departed.values() if gone.side == enemy.side)):
            if sighting := ledger.sightings.get(ship.id):
                if RANK[sighting.result] < FIRM:
                    loose.append((sighting.x, sighting.y, ship.id, sighting))
            elif (not ship.destroyed or ship.id in counted) and not ledger.is_hidden(ship.id, battle.board.turn):
                loose.append((ship.x, ship.y, ship.id, ship))
        loose.sort(key=itemgetter(0, 1, 2))
        covered: set[str] = set()
        for x, _, starter, place in loose:
            if starter in covered or not isinstance(place, Sighting):
                continue
            covered.add(starter)
            first = bisect_left(loose, x - GROUP_RANGE - 1, key=itemgetter(0))
            last = bisect_right(loose, x + GROUP_RANGE + 1, key=itemgetter(0))
            others = [
                other
                for _, _, other, there in loose[first:last]
                if other not in covered and range_between(place, there) <= GROUP_RANGE
            ]
            if others:
                covers[starter] = others
                covered.update(others)
    return covers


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
    force.contacts = {
        name: replace(contact, fixes=contact.locks.get("solution", 0))
        for name, contact in force.contacts.items()
        if turn - contact.seen <= STALE_TURNS and not contact.destroyed
    }
    tracks = {name: old.tracks[name] for name in force.contacts}
    tracked = set(tracks.values())
    battle.ledgers[side] = Ledger(
        tracks=tracks,
        ghosts={id_: ghost for id_, ghost in old.ghosts.items() if id_ in tracked or ghost.appears >= turn},
        labels_dealt=old.labels_dealt,
        recent_labels={key: name for key, name in old.recent_labels.items() if int(key.split(" ")[0]) >= turn},
        hidden={target: span for target, span in old.hidden.items() if span[1] >= turn},
        promised=old.promised,
        misread_in_a_scan=old.misread_in_a_scan,
        fixes={target: s.locks["solution"] for target, s in old.sightings.items() if "solution" in s.locks},
        runs={
            pool: {target: old.runs.get(pool, {}).get(target, 0) + 1 for target in targets}
            for pool, targets in old.hits.items()
        },
    )


def witness_loss(battle: Battle, side: str, ship: Ship) -> None:
    """A side with a solution or a hard lock this turn sees an enemy destroyed, or the referee take that back."""
    force, ledger = battle.forces[side], battle.ledgers[side]
    sighting = ledger.sightings.get(ship.id)
    if sighting and RANK[sighting.result] >= FIRM:
        name = next(name for name, target in ledger.tracks.items() if target == ship.id)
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
