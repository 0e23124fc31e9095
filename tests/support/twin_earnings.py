"""What a fight earns Red, worked out from the truth and the dice. It never reads what the bot tells a side."""

import math
from collections import Counter, defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from bot.engine.battle import turn

_LADDERS = {
    "signature": [
        *("bogey", "count", "solution", "apparent_mass", "thrust"),
        *("true_mass", "design", "systems", "everything"),
    ],
    "pool": ["bogey", "soft_lock", "hard_lock", "compensated"],
}
FIRM = {"signature": "solution", "pool": "hard_lock"}
_SHOWN = {
    "signature": {
        "solution": ["looks", "course", "velocity"],
        "thrust": ["thrust"],
        "true_mass": ["mass", "kind"],
        "design": ["screens"],
        "systems": ["weapons", "ship_class"],
        "everything": ["name", "rows_lost", "disabled", "damaged"],
    },
    "pool": {
        "soft_lock": ["looks"],
        "hard_lock": ["course", "velocity", "ship_class"],
        "compensated": ["screens", "rows_lost"],
    },
}
_KINDS = dict.fromkeys(("beam", "graser", "pulser"), "energy")
_KINDS |= dict.fromkeys(("kgun", "torpedo", "mkp", "submunition"), "kinetic")


def reaches(rules, result, least):
    return result in _LADDERS[rules][_LADDERS[rules].index(least) :]


def sensed(rules, battle):
    """What Red's results show of the real objects as they are now."""
    tracks, ships, facts = battle.tracks["Red"], battle.by_id() | battle.departed, {}
    for id_, found in tracks.detections.items():
        if id_ in ships:
            truth = ships[id_].to_fields() | {"looks": ships[id_].kind.replace("decoy", "ship")}
            shown = [
                one for least, some in _SHOWN[rules].items() if reaches(rules, found.result, least) for one in some
            ]
            facts[id_] = found.result, found.x, found.y, found.locks, [truth[one] for one in shown]
    return {
        "sensors showed something else": facts,
        "another count": _counts(tracks),
        "who is out": battle.board.out,
        "the final score": battle.board.outcome,
        "the game ended, and was revealed": battle.board.revealed and object(),
    }


def _counts(tracks):
    """How many objects each counted bogey holds."""
    return {
        id_: sum(math.dist(place, other) <= 6.005 for other in tracks.counted.values())
        for id_, place in tracks.counted.items()
        if id_ in tracks.detections
    }


def _bearing(here, there):
    """The nearest point of the clock. Halfway between two, it is the later."""
    points = math.degrees(math.atan2(there[0] - here[0], there[1] - here[1])) / 30
    return math.floor(round(points, 9) + 0.5) % 12


class Watch:
    """Each close of one world: the facts that it earned Red, by their kind, and what happened to whom."""

    def __init__(self, rules):
        self.rules, self._facts = rules, defaultdict(list)
        self.events = Counter()
        self.felt = set()  # the ships whose fate, weapons or defence Red has felt
        self.hurt = set()  # those that rolled for a threshold, or died
        self.first_hit = {}  # the turn, by ship
        self._closed = set()  # the turns that this step has closed

    def take(self):
        facts, self._facts, self._closed = self._facts, defaultdict(list), set()
        return {cause: sorted(some, key=repr) for cause, some in facts.items()}

    @contextmanager
    def watching(self):
        close_turn = turn.close_turn

        def watched(battle):
            # A command that asks first, or is proposed, has closed the same turn once before as a trial.
            if battle.board.number != 1 or battle.board.turn in self._closed:
                return close_turn(battle)
            self._closed.add(battle.board.turn)
            held = {id_: found.result for id_, found in battle.tracks["Red"].detections.items()}
            self._count_orders_at_false_contacts(battle)
            before = {ship.id: (ship.x, ship.y) for ship in battle.ships if not ship.destroyed}
            close = close_turn(battle)
            if battle.board.rolled:
                self._note(close, held, before)
            return close

        with patch.object(turn, "close_turn", watched):
            yield

    def _count_orders_at_false_contacts(self, battle):
        tracks = battle.tracks["Red"]
        false = [repr(label) for label, id_ in tracks.objects.items() if tracks.false_contact_of(id_)]
        for ship in battle.forces["Red"].ships:
            if any(label in repr((ship.orders.fire, ship.orders.launches, ship.flight)) for label in false):
                self.events["own attacks on a false contact"] += 1

    def _note(self, close, held, before):
        battle, facts = close.battle, self._facts
        firm = {id_ for id_, result in held.items() if reaches(self.rules, result, FIRM[self.rules])}
        for roll in (roll for roll in close.rolls if roll.fight):
            self.hurt |= {roll.source.id} if roll.kind == "threshold" else set()
            if roll.side == "Red":
                self._own_roll(roll, firm)
            if roll.kind in ("fire", "strike") and roll.target and roll.target.side == "Red":
                self._attack(roll, firm if self.rules == "signature" else held, before)
        for group in (one for one in close.attackers if one.threat == "fighters" and one.targets[0].side == "Red"):
            [target] = group.targets  # a group that is shot down rolls nothing, but its attack is seen to come
            facts["another attack on it"].append((target.id, _bearing((target.x, target.y), group.origin)))
        for id_ in before.keys() - {ship.id for ship in battle.ships if not ship.destroyed}:
            self.hurt.add(id_)
            fate = "jumps" if id_ in battle.withdrawn else "deaths"
            if id_ in firm:
                facts["another ship was seen to go"].append((id_, fate))
            if "+" not in id_:  # which a launched group has
                self.events[f"{fate}, {'own' if id_.startswith('Red/') else 'seen' if id_ in firm else 'unseen'}"] += 1
        for side, target in close.sighted:
            if side == "Red":
                facts["its fighters found something else"].append((target.id, target.x, target.y))
                self.felt.add(target.id)
        for ship in battle.forces["Red"].ships:
            state = repr((ship.id, ship.condition, ship.flight, ship.x, ship.y))
            facts["its fighters fared otherwise" if ship.flight else "its ships took other damage"].append(state)
        self.felt |= firm

    def _own_roll(self, roll, firm):
        """The dice of direct fire are left out: they must be the same whatever is there."""
        target, dice = roll.target and roll.target.id, (*roll.key, roll.faces)
        if roll.kind in ("fire", "strike") and target:
            self.first_hit.setdefault(target, roll.fight.turn)
        if roll.kind == "fire":
            self.events["own shots" if target else "own shots at nothing"] += 1
        elif roll.kind in ("defence", "dogfight"):
            self._facts[f"another {roll.kind}"].append(dice)
            self.events[f"own {roll.kind} rolls"] += 1
            self.felt.add(target)
        elif roll.kind == "strike" and roll.source.flight:
            self._facts["its fighters rolled other dice"].append(dice)
            self.events["own fighter attacks"] += 1
        elif roll.kind == "strike":
            if target in firm:
                self._facts["a salvo was seen to end otherwise"].append((*dice, target))
            self.events[f"own salvos and bolts, {'seen' if target in firm else 'unseen'}"] += 1

    def _attack(self, roll, named, before):
        source, target, family = roll.source, roll.target, roll.fight.system.replace(" ", "-").split("-")[0]
        here = before[target.id] if roll.kind == "fire" else (target.x, target.y)
        bearing = _bearing(here, before.get(source.id) or source.trail[-1])
        by = source.id if source.id in named else None
        self._facts["another attack on it"].append((target.id, _KINDS.get(family, family), bearing, roll.total, by))
        self.events[f"attacks on it, {'seen' if by else 'unseen'}"] += 1
        self.felt |= {source.id, source.id.partition("+")[0]}
