"""A war for the soak, from a seed alone: its terms, who plays it, and the orders of those who play at random."""

import hashlib
import random
from dataclasses import dataclass
from typing import get_args

from bot.basics.errors import Illegal
from bot.catalogue import navies
from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.meeting import Stance
from bot.model.settings import RuleSet
from bot.model.war import actions
from bot.model.war.header import WarTerms
from bot.picture.war import checks
from bot.rules.war.numbers import POINTS, SIDE_NAMES, TURNS
from tests.support.soak_acting import HOST
from tests.support.soak_plans import NEW_NAMES

_CLASSES = [one for navy in navies() for one in navy.classes if one.design.ftl]


@dataclass(frozen=True)
class Person:
    style: str  # `plan` follows the computer's, `random` gives any legal orders, and `holiday` has handed over
    commands: bool  # goes aboard a force
    silent: range  # the turns in which they do nothing, unless the war cannot go on without them


@dataclass(frozen=True)
class WarPlan:
    seed: int
    kind: str  # `refereed`, `club` or `game`
    terms: WarTerms
    names: dict[str, str]  # by each side's id
    people: dict[int, Person]  # by user id
    is_served: bool

    @property
    def dice_seed(self):
        return hashlib.sha256(f"war soak {self.seed}".encode()).hexdigest()

    @property
    def kinds(self):
        terms, people = self.terms, self.people.values()
        length = "the usual length" if terms.turns == TURNS else "fewer turns"
        return [
            *(f"wars of {what}" for what in (f"{terms.sides} sides", length, f"the {terms.rules} rules")),
            f"wars of the kind {self.kind}",
            *(f"people of the style {person.style}" for person in people),
            *("people who go silent" for person in people if person.silent),
        ]


def war_plan_of(seed, *, served=False, **terms):
    """`terms` take the place of those that are drawn."""
    rng = random.Random(f"war {seed}")
    kind = rng.choice(["refereed", "refereed", "club", "game"])
    drawn = {
        "sides": rng.choice([2, 2, 3, 3, 4, 4, 5, 6]),
        "turns": rng.choice([3, 4, 5, 6, 7, 9, TURNS, TURNS, TURNS]),
        "points": rng.choice([100, 300, 500, 700, POINTS, POINTS, POINTS, 1500]),
        "rules": rng.choice(get_args(RuleSet)),
        # The simulated server wakes for each hour that passes, so its turns are short.
        "every": rng.choice([600] if served else [None, None, 600, 86_400]),
    }
    terms = WarTerms(**drawn | terms)
    names = {
        side: new if kind != "game" and rng.random() < 0.2 else side
        for side, new in zip(SIDE_NAMES[: terms.sides], NEW_NAMES.values(), strict=False)
    }
    people = {}
    for number in range(rng.randint(1, terms.sides)):
        start = rng.randint(0, terms.turns)
        people[HOST + 1 + number] = Person(
            style=rng.choice(["plan", "plan", "plan", "random", "random", *["holiday"] * bool(number)]),
            commands=rng.random() < 0.3,
            silent=range(start, start + (rng.randint(1, 4) if rng.random() < 0.3 else 0)),
        )
    return WarPlan(seed, kind, terms, names, people, served)


def purchase(rng, picture):
    """Of any class that the side can pay for, or None."""
    if not (classes := [one for one in _CLASSES if one.price <= picture.funds]):
        return None
    one = rng.choice(classes)
    count = rng.randint(1, min(3, picture.funds // one.price))
    return BuyShips(design=one.name, fields={**one.fields, "points": None}, count=count)


def _if_legal(check, picture, order):
    try:
        check(picture, order)
    except Illegal:
        return None
    return order


def whim(rng, picture):
    """A legal order, or None. Moves favour the keys, where the battles are."""
    kind = rng.choice(["move"] * 5 + ["set", "set", "form", "form", "buy", "buy", "repair", "repair", "cancel"])
    if kind == "buy" or not picture.forces:
        return purchase(rng, picture)
    force, systems = rng.choice(picture.forces), picture.board.systems
    if kind == "move":
        ways = list(picture.ways_from(force.system))
        return actions.MoveForce(force=force.name, to=rng.choice(ways + [one for one in ways if systems[one].key] * 4))
    if kind == "set":
        return actions.SetForce(force=force.name, stance=rng.choice(get_args(Stance)), active=rng.random() < 0.4)
    if kind == "form":
        ships = [ship.name for ship in picture.ships_of(force)]
        name = rng.choice(["Van", "Rear", *(one.name for one in picture.forces_in(force.system))])
        order = actions.FormForce(name=name, ships=", ".join(rng.sample(ships, rng.randint(1, len(ships)))))
        return _if_legal(checks.regrouping, picture, order)
    if kind == "repair":
        return _if_legal(checks.repairs, picture, BuyRepairs(ship="all"))
    return actions.CancelRepairs() if picture.staff.repairs.keys() & picture.ships.keys() else None
