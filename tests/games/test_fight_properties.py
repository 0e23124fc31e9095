"""Random fights, on the engine. `Tabletop` also checks that each refused order changes nothing."""

import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from itertools import product

import pytest

from bot.basics.errors import Illegal
from bot.engine.battle.phases import close_turn
from bot.model import orders
from bot.model.documents import BATTLE
from tests.support.tabletop import NAMES, Tabletop, give
from tests.support.twin_fights import warship

KINDS = list(product(("signature", "pool"), ("live", "sealed"), ("cinematic", "vector")))
pytestmark = pytest.mark.parametrize("seed", range(len(KINDS)))
SHIPS = [(side, name) for side in NAMES for name in NAMES[side]]
TURNS = 4


def tabletop(seed):
    rng, (rules, pace, movement) = random.Random(seed), KINDS[seed % len(KINDS)]
    loud = {"active": True, "sensors": "superior", "apparent_mass": 200, "pool": 12}
    fleets = [
        warship(rng, side, name, name, rng.randint(-8, 8), y + rng.randint(-3, 3)) | loud
        for side, y in (("Red", 0), ("Blue", 16))
        for name in NAMES[side]
    ]
    for ship in fleets:
        ship["hull"] *= 3
    top = Tabletop(rules, seed, fleets, pace=pace, movement=movement, aft_fire=True)
    return rng, top


def orders_of(rng, name, labels):
    """One ship's orders for a turn, of which some are refused."""
    label = rng.choice(labels or ["Z9"])
    mission = rng.choice([*[{"mission": "attack", "target": label}] * 3, {"mission": "escort"}, {"mission": "land"}])
    likely = [
        (0.7, orders.Fire(ship=name, target=label, weapon=rng.choice(["missile", "plasma", "kinetic", "missile"]))),
        (0.7, orders.Fire(ship=name, target=label)),
        (0.5, orders.Fighters(ship=name, **mission)),
        (0.2, orders.Move(ship=name, order=rng.choice(["+1", "P1", "MD1", "+9"]))),
        (0.1, orders.Repair(ship=name, first=rng.choice(["drive", "beam-2"]))),
        (0.1, orders.SetEmissions(ship=name, switches={"shroud": True})),
        (0.1, orders.Launch(ship=name, kind="decoy", course=3, velocity=1, name=f"{name} decoy")),
        (0.1, orders.Fire(ship=name, withdraw=True)),
        (0.04, orders.Withdraw(ship=name)),
    ]
    return [order for chance, order in likely if rng.random() < chance]


def a_turn_of_orders(rng, top):
    """By side and ship. Each side scans first, as a scan in live pace changes what the others may order."""
    for side in NAMES:
        top.order(side, orders.Scan())
    held = {side: [c.label for c in force.contacts.values() if c.is_live] for side, force in top.battle.forces.items()}
    return {(side, name): orders_of(rng, name, held[side]) for side, name in SHIPS}


def give_all(top, typed):
    return Counter(top.order(side, order) for (side, _), own in typed.items() for order in own)


def by_id(battle):
    """A side's launches are listed as they were typed, and so are the rolls in the referee's checksums."""
    for tracks in battle.tracks.values():
        tracks.totals_stored, tracks.totals_sent = {}, {}
    for force in battle.forces.values():
        force.ships.sort(key=lambda ship: ship.id)
    return battle


def test_the_order_in_which_sides_and_ships_type_changes_nothing(seed):
    (rng, top), accepted = tabletop(seed), Counter()
    for _ in range(TURNS):
        typed = a_turn_of_orders(rng, top)
        other, waiting = deepcopy(top), {ship: list(own) for ship, own in typed.items()}
        accepted += give_all(top, typed)
        mixed = [ship for ship, own in typed.items() for _ in own]
        for side, name in rng.sample(mixed, len(mixed)):
            other.order(side, waiting[side, name].pop(0))
        top.next(), other.next()
        assert by_id(top.battle) == by_id(other.battle)
    assert accepted[True] >= 10 and accepted[False] >= 5


def test_undo_and_replay_gives_the_same_fight(seed):
    rng, top = tabletop(seed)
    for _ in range(TURNS):
        give_all(top, a_turn_of_orders(rng, top))
        messages, after = top.next(), top.battle
        give_all(top, a_turn_of_orders(rng, top))
        top.undo()
        assert top.next() == messages
        again = top.battle
        assert (again.forces, again.damage_by, again.withdrawn) == (after.forces, after.damage_by, after.withdrawn)
        assert top.load().world.reserve("Red").ships == [s for s in again.withdrawn.values() if s.side == "Red"]
    assert top.battle.damage_by


def test_a_saved_and_loaded_battle_fights_the_same(seed):
    rng, top = tabletop(seed)
    world, fought = top.load().world, 0
    kept = world.battle(1)
    for _ in range(TURNS):
        for side, name in SHIPS:
            for order in (orders.Scan(ship=name), *orders_of(rng, name, list(kept.forces[side].contacts))):
                with suppress(Illegal):
                    give(world, side, order)
        loaded = BATTLE.validate_json(BATTLE.dump_json(kept))
        close, other = close_turn(kept), close_turn(loaded)
        assert close.rolls == other.rolls and kept == loaded
        fought += sum(bool(roll.fight) for roll in close.rolls)
    assert fought >= 10


def boxes(ship):
    return ship.hull_left + sum(ship.armour_left)


def stores(ship):
    """Salvos, one-shots and craft on board, by system, whether it works or not."""
    limited = (one for one in ship.design.mounts if one.kind in ("magazine", "hangar") or one.type.one_shot)
    return {one: one.type.rating - ship.condition.spent.get(one.id, 0) for one in limited}


def check_boxes(before, after, rolls):
    hits = [
        roll.total for roll in rolls if roll.kind in ("fire", "strike") and roll.target and roll.target.id == after.id
    ]
    assert after.hull_left >= 0 and min(after.armour_left, default=0) >= 0
    assert after.destroyed == (after.hull_left == 0)
    if after.destroyed:  # what a wreck could not take is lost
        assert before.hull_left <= boxes(before) - boxes(after) <= sum(hits)
    else:
        assert boxes(before) - boxes(after) == sum(hits)
    return bool(sum(hits))


def check_stores(before, after, close):
    own = [roll for roll in close.rolls if roll.fight and roll.source.id == after.id]
    lost = {roll.key[1] for roll in own if roll.fight.outcome == "lost"}
    fired = {roll.key[1] for roll in own if roll.kind in ("fire", "defence")}
    launched = [one.system for one in close.attackers if one.system and one.source.id == after.id]
    had, has = stores(before), stores(after)
    assert all(0 <= has[one] <= one.type.rating for one in has)
    for one in (one for one in had if one.type.one_shot):
        gone = one.id in fired or one in launched or (one.id in lost and one.type.kind == "missile")
        assert had[one] - has[one] == gone, one.id
    for one in (one for one in had if one.kind == "magazine"):  # a ship here has one at most
        used = sum(launcher.type.uses_a_magazine for launcher in launched)
        assert has[one] == (0 if one.id in lost else had[one] - used)


def check_craft(before, after, close):
    """Each craft is in a hangar or in flight, or a roll has killed it, or it was lost with its hangar."""

    def aboard(ship):
        return sum(left for one, left in stores(ship).items() if one.kind == "hangar")

    def craft(ships):
        return sum(ship.flight.craft if ship.flight else aboard(ship) for ship in ships.values())

    kills, groups = Counter(), {}
    for roll in (roll for roll in close.rolls if roll.fight and roll.target and roll.target.flight):
        kills[roll.target.id] += roll.total
        groups[roll.target.id] = before[roll.target.id].flight.craft if roll.target.id in before else None
    killed = sum(
        min(kills[id_], aboard(before[id_.partition("+")[0]]) if had is None else had) for id_, had in groups.items()
    )
    hangars = [r for r in close.rolls if r.fight and r.fight.outcome == "lost" and r.fight.system == "fighters"]
    if hangars:  # which may have been loaded or not, just then
        assert 0 <= craft(before) - killed - craft(after) <= 6 * len(hangars)
    else:
        assert craft(before) - killed == craft(after)


def test_no_box_salvo_shot_or_fighter_is_made_or_lost_unaccounted(seed):
    (rng, top), hurt = tabletop(seed), 0
    for _ in range(TURNS + 2):
        give_all(top, a_turn_of_orders(rng, top))
        before, battle = top.battle.by_id(), top.battle
        close = close_turn(battle)
        after = battle.by_id() | {ship.id: ship for ship in close.left}
        for id_ in (id_ for id_, ship in before.items() if ship.kind == "ship" and not ship.destroyed):
            hurt += check_boxes(before[id_], after[id_], close.rolls)
            check_stores(before[id_], after[id_], close)
        check_craft(before, after, close)
        top.next()
    assert hurt >= 3
