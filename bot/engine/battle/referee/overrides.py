"""The referee's hand on the results: grant, hide, plant, withdraw and adjust."""

from typing import Literal, NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, free_id
from bot.engine.battle import grants
from bot.engine.battle.contacts import absorb, no_results
from bot.engine.battle.reporting import reporting_changes
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.sensors.protocol import Results
from bot.engine.battle.sensors.signature.false_contacts import believable_mass
from bot.engine.campaign.lookup import running_battle, ship_in
from bot.engine.campaign.world import World
from bot.model.battle import Adjustment, Battle, FalseContact, Grant, Tracks
from bot.model.contact import STALE_TURNS, label_in
from bot.model.orders import Placement
from bot.model.ship import Ship
from bot.picture.nets import next_members
from bot.rules.space import range_between

When = Literal["now", "next_turn"]


class Occasion(NamedTuple):
    battle: Battle
    side: str
    now: bool  # else it waits for the next opening


class Override(NamedTuple):
    side: str
    target: Ship | FalseContact | None  # None for a removed object
    grant: Grant
    first_turn: int
    waiting: bool  # for the next opening


def occasion(world: World, side_name: str, battle_name: str | None, when: When | None) -> Occasion:
    """In sealed pace an override waits by default, as news during a turn would stand out."""
    side = world.campaign.side(side_name).name
    battle = running_battle(world, battle_name, side)
    if side not in battle.board.sides:
        raise Illegal("side_not_in_battle", side=side, battle=battle.board.name)
    return Occasion(battle, side, when == "now" or (when is None and not battle.board.sealed))


def _override(battle: Battle, side: str, grant: Grant, first_turn: int, waiting: bool) -> Override:
    tracks = battle.tracks[side]
    false_contact = tracks.false_contacts.get(tracks.false_contact_of(grant.target) or "")
    return Override(side, false_contact or battle.by_id().get(grant.target), grant, first_turn, waiting)


def _give(world: World, at: Occasion, given: list[Grant]) -> Override:
    battle, side, now = at
    tracks, turn = battle.tracks[side], battle.board.turn
    override = _override(battle, side, given[0], turn + (not now), not now)
    if not now:
        tracks.queued_grants += given
        return override
    with reporting_changes(world, battle):
        results = no_results(battle)
        for grant in given:
            grants.apply_to_hidden(tracks, grant, turn)
            _move_results(tracks, grant.target, results, hide=grant.result == "nothing")
            grants.add_result(battle, side, grant, results)
        absorb(battle, side, results)
    return override


def _move_results(tracks: Tracks, target: str, results: Results, *, hide: bool) -> None:
    """Sets aside this turn's results on a target that is hidden, or gives them back."""
    if hide and target in tracks.detections:
        tracks.hidden_detections[target] = tracks.detections.pop(target)
        tracks.located = [id_ for id_ in tracks.located if id_ != target]
    elif not hide and target in tracks.hidden_detections:
        detection = results.found[target] = tracks.hidden_detections.pop(target)
        if detection.result == "count":
            results.counted.add(target)
        if detection.result in ("bogey", "count"):
            tracks.located.append(target)


def grant(world: World, at: Occasion, target: str, typed_result: str, ship: str | None) -> Override:
    battle, side, _ = at
    table = rules_of(battle.board).TABLE
    # As Bogey shows them too: "firing solution", "solution + thrust", "compensated lock".
    wanted = fold(typed_result).replace(" ", "_").rpartition("+_")[2].removeprefix("firing_")
    result = next((name for name in table.ladder if wanted in (name, f"{name}_lock")), None)
    if result is None:
        raise Illegal("no_such_result", rules=table.name, results=table.ladder)
    seen = ship_in(battle, target, side, enemy=True)
    if seen.destroyed:
        raise Illegal("wreck_is_not_seen", ship=seen.name)
    holders = [ship_in(battle, ship, side)] if ship else battle.forces[side].observers
    return _give(world, at, [Grant(seen.id, result, [holder.id for holder in holders], tracked=bool(ship))])


def hide(world: World, at: Occasion, target: str, turns: int) -> Override:
    """Takes away a side's results on an object, or on what lies behind one of its labels."""
    tracks = at.battle.tracks[at.side]
    starter = tracks.objects.get(label_in(target))
    if starter is None:
        targets = [ship_in(at.battle, target, at.side, enemy=True).id]
    elif false_id := tracks.false_contact_of(starter):
        targets = [ship.id for ship in tracks.false_contacts[false_id].ships(false_id)]
        turns = max(turns, STALE_TURNS + 2)  # long enough that it drops off the picture, and so never comes back
    else:
        targets = [starter, *tracks.bogey_members.get(starter, ())]
    return _give(world, at, [Grant(id_, "nothing", [], turns) for id_ in targets])


def plant(world: World, at: Occasion, where: Placement) -> Override:
    battle, side, now = at
    force, planted, turn = battle.forces[side], battle.tracks[side].false_contacts, battle.board.turn
    if len(planted) >= limits.FALSE_CONTACTS:
        raise Illegal("too_many_false_contacts")
    # Named by its place too, so that another planted after an undo gets a label of its own.
    id_ = free_id(f"planted {turn}.{len(planted)} {where.x},{where.y}", planted)
    one = planted[id_] = FalseContact(where.x, where.y, where.course or 12.0, where.velocity or 0.0, turn + (not now))
    one.formation = [(0, 0, believable_mass(battle, side, one))]
    # A real find would be the closest ship's, or its net's.
    closest = [ship.id for ship in sorted(force.observers, key=lambda ship: range_between(ship, one))[:1]]
    nets = [net.id for net in force.live_nets if set(closest) & set(net.members if now else next_members(net))]
    return _give(world, at, [Grant(id_, "bogey", nets or closest, tracked=True)])


def standing(battle: Battle) -> list[Override]:
    """The hides that are running, and all that waits for the next opening."""
    found = []
    for side, tracks in battle.tracks.items():
        for target, (first, last) in tracks.hidden.items():
            found.append(_override(battle, side, Grant(target, "nothing", [], last - first + 1), first, False))
        found += [_override(battle, side, grant, battle.board.turn + 1, True) for grant in tracks.queued_grants]
    return found


def withdraw(world: World, battle: Battle, number: int) -> Override:
    """Takes back an override, by its number in `standing`."""
    listed = standing(battle)
    if not 1 <= number <= len(listed):
        raise Illegal("no_such_override", typed=number)
    override = listed[number - 1]
    tracks, target = battle.tracks[override.side], override.grant.target
    if override.waiting:
        tracks.queued_grants.remove(override.grant)
        if override.grant.result != "nothing":
            tracks.false_contacts.pop(target, None)
        return override
    with reporting_changes(world, battle):
        results = no_results(battle)
        del tracks.hidden[target]
        _move_results(tracks, target, results, hide=False)
        absorb(battle, override.side, results)
    return override


def adjust(battle: Battle, adjustment: Adjustment) -> None:
    """Adds a modifier. One with the same reason is replaced, and an amount of 0 removes it."""
    if adjustment.mode and rules_of(battle.board).TABLE.has_pools:
        raise Illegal("mode_needs_signature")
    others = [old for old in battle.adjustments if fold(old.reason) != fold(adjustment.reason)]
    if not adjustment.amount and len(others) == len(battle.adjustments):
        raise Illegal("no_such_adjustment")
    if len(others) >= limits.ADJUSTMENTS:
        raise Illegal("too_many_adjustments")
    battle.adjustments = [*others, adjustment] if adjustment.amount else others
