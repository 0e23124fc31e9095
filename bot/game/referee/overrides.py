"""The referee's hand on the results: grant, hide, plant, adjust and announce."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from bot import limits
from bot.errors import Refusal
from bot.game.battle import Adjustment, Battle, Ghost, Grant, Ledger
from bot.game.referee.lookup import running_battle, ship_in
from bot.game.reporting import reporting_changes
from bot.game.sensing import overrides
from bot.game.sensing.contacts import Findings, absorb
from bot.game.sensing.ghosts import believable_mass
from bot.game.table import Table
from bot.picture.contact import STALE_TURNS, label_in
from bot.picture.fleet import Deployment
from bot.picture.naming import free_id
from bot.picture.nets import next_members
from bot.picture.public import Announcement
from bot.rules.results import LADDERS, Mode
from bot.rules.space import range_between
from bot.text import bold, fold, listing, point
from bot.validation import checked

When = Literal["now", "next_turn"]
Turns = Annotated[int, Field(ge=1, le=10_000)]
MOST_ADJUSTMENTS = 25


class Override(NamedTuple):
    side: str
    target: str  # its name
    grant: Grant
    first_turn: int
    waiting: bool  # for the next opening


class Lasting(BaseModel):
    turns: Turns = 1


class AdjustmentForm(BaseModel):
    modifier: Annotated[int, Field(ge=-100, le=100)]
    reason: Annotated[str, Field(min_length=1, max_length=100)]
    turns: Turns | None = None


def _occasion(table: Table, side_name: str, battle_name: str | None, when: When | None) -> tuple[Battle, str, bool]:
    """The battle, the side, and whether to act now. In sealed pace, news during a turn would stand out."""
    side = table.campaign.side(side_name).name
    battle = running_battle(table, battle_name, side)
    if side not in battle.board.sides:
        raise Refusal(f"{bold(side)} is not in {bold(battle.board.name)}. Name another side or `battle`.")
    return battle, side, when == "now" or (when is None and not battle.board.sealed)


def _give(table: Table, battle: Battle, side: str, grants: list[Grant], now: bool) -> Override:
    ledger, turn = battle.ledgers[side], battle.board.turn
    override = Override(side, _target_name(battle, side, grants[0].target), grants[0], turn + (not now), not now)
    if not now:
        ledger.promised += grants
        return override
    with reporting_changes(table, battle):
        findings = Findings()
        for grant in grants:
            overrides.apply_to_hidden(ledger, grant, turn)
            _move_results(ledger, grant.target, findings, hide=grant.result == "nothing")
            overrides.honour(battle, side, grant, findings)
        absorb(battle, side, findings)
    return override


def _move_results(ledger: Ledger, target: str, findings: Findings, *, hide: bool) -> None:
    """Sets aside this turn's results on a target that is hidden, or gives them back."""
    if hide and target in ledger.sightings:
        ledger.withheld[target] = ledger.sightings.pop(target)
        ledger.located = [id_ for id_ in ledger.located if id_ != target]
    elif not hide and target in ledger.withheld:
        sighting = findings.found[target] = ledger.withheld.pop(target)
        if sighting.result == "count":
            findings.counted.add(target)
        if sighting.result in ("bogey", "count"):
            ledger.located.append(target)


def _target_name(battle: Battle, side: str, target: str) -> str:
    ledger = battle.ledgers[side]
    if ghost := ledger.ghosts.get(ledger.ghost_of(target) or ""):
        return f"the false contact at {point(ghost.x, ghost.y)}"
    ship = battle.by_id().get(target)
    return f"{ship.side}/{ship.name}" if ship else "a removed object"


def grant(
    table: Table,
    side_name: str,
    target: str,
    typed_result: str,
    ship: str | None,
    when: When | None,
    battle_name: str | None,
) -> Override:
    battle, side, now = _occasion(table, side_name, battle_name, when)
    ladder = LADDERS[battle.board.rules]
    wanted = fold(typed_result).replace(" ", "_").rpartition("+_")[2].removeprefix("firing_")
    result = next((name for name in ladder if wanted in (name, f"{name}_lock")), None)
    if result is None:
        raise Refusal(f"The {battle.board.rules} rules give {listing([f'`{r}`' for r in ladder], last='or')}.")
    seen = ship_in(table, battle, target, side, enemy=True)
    if seen.destroyed:
        raise Refusal(f"{bold(seen.name)} is destroyed, and cannot be seen.")
    holders = [ship_in(table, battle, ship, side)] if ship else battle.forces[side].observers
    return _give(
        table, battle, side, [Grant(seen.id, result, [holder.id for holder in holders], tracked=bool(ship))], now
    )


def hide(
    table: Table, side_name: str, target: str, turns: int | None, when: When | None, battle_name: str | None
) -> Override:
    """Takes away a side's results on an object, or on what lies behind one of its labels."""
    battle, side, now = _occasion(table, side_name, battle_name, when)
    ledger, turns = battle.ledgers[side], checked(Lasting, {"turns": turns}).turns
    starter = ledger.tracks.get(label_in(target))
    if starter is None:
        targets = [ship_in(table, battle, target, side, enemy=True).id]
    elif ghost := ledger.ghost_of(starter):
        # For long enough that it drops off the picture, and so never comes back.
        targets, turns = [ship.id for ship in ledger.ghosts[ghost].ships(ghost)], max(turns, STALE_TURNS + 2)
    else:
        targets = [starter, *ledger.covers.get(starter, ())]
    return _give(table, battle, side, [Grant(id_, "nothing", [], turns) for id_ in targets], now)


def plant(table: Table, side_name: str, where: Deployment, when: When | None, battle_name: str | None) -> Override:
    battle, side, now = _occasion(table, side_name, battle_name, when)
    force, ledger, turn = battle.forces[side], battle.ledgers[side], battle.board.turn
    if len(ledger.ghosts) >= limits.FALSE_CONTACTS:
        raise Refusal(f"A side may have {limits.FALSE_CONTACTS} false contacts at most.")
    # Named by its place too, so that another planted after an undo gets a label of its own.
    id_ = free_id(f"planted {turn}.{len(ledger.ghosts)} {where.x},{where.y}", ledger.ghosts)
    ghost = ledger.ghosts[id_] = Ghost(where.x, where.y, where.course or 12, where.velocity or 0, turn + (not now))
    ghost.formation = [(0, 0, believable_mass(battle, side, ghost))]
    # A real find would be the closest ship's, or its net's.
    closest = sorted(force.observers, key=lambda ship: range_between(ship, ghost))[:1]
    nets = [
        net for net in force.live_nets for ship in closest if ship.id in (net.members if now else next_members(net))
    ]
    return _give(
        table, battle, side, [Grant(id_, "bogey", [finder.id for finder in nets or closest], tracked=True)], now
    )


def standing(battle: Battle) -> list[Override]:
    """The hides that are running, and all that waits for the next opening."""
    turn, found = battle.board.turn, []
    for side, ledger in battle.ledgers.items():
        for target, (first, last) in ledger.hidden.items():
            hiding = Grant(target, "nothing", [], last - first + 1)
            found.append(Override(side, _target_name(battle, side, target), hiding, first, False))
        found += [Override(side, _target_name(battle, side, g.target), g, turn + 1, True) for g in ledger.promised]
    return found


def withdraw(table: Table, number: int, battle_name: str | None) -> tuple[Battle, Override]:
    """Takes back an override, by its number in `standing`."""
    battle = running_battle(table, battle_name)
    listed = standing(battle)
    if not 1 <= number <= len(listed):
        raise Refusal(f"There is no override {number}. `/referee view` numbers those that wait or are running.")
    override = listed[number - 1]
    ledger, target = battle.ledgers[override.side], override.grant.target
    if override.waiting:
        ledger.promised.remove(override.grant)
        if override.grant.result != "nothing":
            ledger.ghosts.pop(target, None)
        return battle, override
    with reporting_changes(table, battle):
        findings = Findings()
        del ledger.hidden[target]
        _move_results(ledger, target, findings, hide=False)
        absorb(battle, override.side, findings)
    return battle, override


def adjust(
    table: Table,
    form: AdjustmentForm,
    side_name: str | None,
    ship: str | None,
    target: str | None,
    mode: Mode | None,
    battle_name: str | None,
) -> Battle:
    """Adds a modifier. One with the same reason is replaced, and a modifier of 0 removes it."""
    side = table.campaign.side(side_name).name if side_name else None
    battle = running_battle(table, battle_name, side)
    if mode and battle.board.rules == "pool":
        raise Refusal("`mode` belongs to the signature rules. Leave it out.")
    others = [old for old in battle.adjustments if fold(old.reason) != fold(form.reason)]
    if not form.modifier and len(others) == len(battle.adjustments):
        raise Refusal("A modifier of 0 removes the one with that `reason`, and there is none. See `/referee view`.")
    if len(others) >= MOST_ADJUSTMENTS:
        raise Refusal(f"A battle may have {MOST_ADJUSTMENTS} modifiers at most. Remove one with `modifier:0`.")
    observer = ship_in(table, battle, ship, side).id if ship else None
    seen = ship_in(table, battle, target, side, enemy=True).id if target else None
    last_turn = battle.board.turn + form.turns if form.turns else None
    added = Adjustment(form.modifier, form.reason, side, observer, seen, mode, last_turn)
    battle.adjustments = [*others, added] if form.modifier else others
    return battle


def announce(table: Table, text: str, side_name: str | None) -> Announcement:
    if not 0 < len(text.strip()) <= 1500:
        raise Refusal("An announcement may have from 1 to 1,500 characters.")
    announcement = Announcement(text.strip(), table.campaign.side(side_name).name if side_name else None)
    table.events.append(announcement)
    return announcement
