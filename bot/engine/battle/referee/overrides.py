"""The referee's hand on the results: grant, hide, plant, withdraw and adjust."""

from typing import NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold, free_id
from bot.engine.battle import grants
from bot.engine.battle.contacts import absorb, no_results
from bot.engine.battle.referee.lookup import ship_in
from bot.engine.battle.reporting import reporting_changes
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.sensors.protocol import Results
from bot.engine.battle.sensors.signature.false_contacts import believable_mass
from bot.engine.battle.table import Table
from bot.model.actions.battles import AdjustRolls, GrantResult, HideTarget, Overruling, PlantContact, WithdrawOverride
from bot.model.battle import Adjustment, Battle, FalseContact, Grant, Tracks
from bot.model.contact import STALE_TURNS, label_in
from bot.model.ship import Ship
from bot.picture.nets import next_members
from bot.rules.space import range_between


class Occasion(NamedTuple):
    battle: Battle
    side: str
    now: bool  # else it waits for the next opening


class Override(NamedTuple):
    battle: Battle
    side: str
    target: Ship | FalseContact | None  # None for a removed object
    grant: Grant
    first_turn: int
    waiting: bool  # for the next opening


def _occasion(battle: Battle, action: Overruling) -> Occasion:
    """In sealed pace an override waits by default, as news during a turn would stand out."""
    board = battle.board
    if (side := board.side_called(action.side)) not in board.sides:
        raise Illegal("side_not_in_battle", side=board.name_of(side), battle=board.name)
    return Occasion(battle, side, action.when == "now" or (action.when is None and not board.sealed))


def _override(battle: Battle, side: str, grant: Grant, first_turn: int, waiting: bool) -> Override:
    tracks = battle.tracks[side]
    false_contact = tracks.false_contacts.get(tracks.false_contact_of(grant.target) or "")
    return Override(battle, side, false_contact or battle.by_id().get(grant.target), grant, first_turn, waiting)


def _give(table: Table, at: Occasion, given: list[Grant]) -> Override:
    battle, side, now = at
    tracks, turn = battle.tracks[side], battle.board.turn
    override = _override(battle, side, given[0], turn + (not now), not now)
    if not now:
        tracks.queued_grants += given
        return override
    with reporting_changes(table):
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


def grant(table: Table, action: GrantResult) -> Override:
    battle, side, _ = at = _occasion(table.battle, action)
    rules, ship = rules_of(battle.board).TABLE, action.ship
    # As Bogey shows them too: "firing solution", "solution + thrust", "compensated lock".
    wanted = fold(action.result).replace(" ", "_").rpartition("+_")[2].removeprefix("firing_")
    result = next((name for name in rules.ladder if wanted in (name, f"{name}_lock")), None)
    if result is None:
        raise Illegal("no_such_result", rules=rules.name, results=rules.ladder)
    seen = ship_in(battle, action.target, side, enemy=True)
    if seen.destroyed:
        raise Illegal("wreck_is_not_seen", ship=seen.name)
    holders = [ship_in(battle, ship, side)] if ship else battle.forces[side].observers
    return _give(table, at, [Grant(seen.id, result, [holder.id for holder in holders], tracked=bool(ship))])


def hide(table: Table, action: HideTarget) -> Override:
    """Takes away a side's results on an object, or on what lies behind one of its labels."""
    at, target, turns = _occasion(table.battle, action), action.target, action.turns
    tracks = at.battle.tracks[at.side]
    starter = tracks.objects.get(label_in(target))
    if starter is None:
        targets = [ship_in(at.battle, target, at.side, enemy=True).id]
    elif false_id := tracks.false_contact_of(starter):
        targets = [ship.id for ship in tracks.false_contacts[false_id].ships(false_id)]
        turns = max(turns, STALE_TURNS + 2)  # long enough that it drops off the picture, and so never comes back
    else:
        targets = [starter, *tracks.bogey_members.get(starter, ())]
    return _give(table, at, [Grant(id_, "nothing", [], turns) for id_ in targets])


def plant(table: Table, action: PlantContact) -> Override:
    battle, side, now = at = _occasion(table.battle, action)
    where = action.where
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
    return _give(table, at, [Grant(id_, "bogey", nets or closest, tracked=True)])


def standing(battle: Battle) -> list[Override]:
    """The hides that are running, and all that waits for the next opening."""
    found = []
    for side, tracks in battle.tracks.items():
        for target, (first, last) in tracks.hidden.items():
            found.append(_override(battle, side, Grant(target, "nothing", [], last - first + 1), first, False))
        found += [_override(battle, side, grant, battle.board.turn + 1, True) for grant in tracks.queued_grants]
    return found


def withdraw(table: Table, action: WithdrawOverride) -> Override:
    """Takes back an override, by its number in `standing`."""
    battle, number, listed = table.battle, action.number, standing(table.battle)
    if not 1 <= number <= len(listed):
        raise Illegal("no_such_override", typed=number)
    override = listed[number - 1]
    tracks, target = battle.tracks[override.side], override.grant.target
    if override.waiting:
        tracks.queued_grants.remove(override.grant)
        if override.grant.result != "nothing":
            tracks.false_contacts.pop(target, None)
        return override
    with reporting_changes(table):
        results = no_results(battle)
        del tracks.hidden[target]
        _move_results(tracks, target, results, hide=False)
        absorb(battle, override.side, results)
    return override


def adjust(table: Table, action: AdjustRolls) -> Battle:
    """Adds a modifier. One with the same reason is replaced, and an amount of 0 removes it."""
    battle = table.battle
    side = battle.board.side_called(action.side) if action.side else None
    observer = ship_in(battle, action.ship, side).id if action.ship else None
    seen = ship_in(battle, action.target, side, enemy=True).id if action.target else None
    last_turn = battle.board.turn + action.turns if action.turns else None
    adjustment = Adjustment(action.modifier, action.reason, side, observer, seen, action.mode, last_turn)
    if adjustment.mode and rules_of(battle.board).TABLE.has_pools:
        raise Illegal("mode_needs_signature")
    others = [old for old in battle.adjustments if fold(old.reason) != fold(adjustment.reason)]
    if not adjustment.amount and len(others) == len(battle.adjustments):
        raise Illegal("no_such_adjustment")
    if len(others) >= limits.ADJUSTMENTS:
        raise Illegal("too_many_adjustments")
    battle.adjustments = [*others, adjustment] if adjustment.amount else others
    return battle
