"""The referee's hand on the results: grant, hide, plant, adjust and announce."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot import limits
from bot.errors import Refusal
from bot.game.battle import Adjustment, Battle, Ghost, Grant
from bot.game.referee.lookup import running_battle, ship_in
from bot.game.reporting import reporting_changes
from bot.game.sensing import overrides
from bot.game.sensing.contacts import Findings, absorb
from bot.game.table import Table
from bot.picture.contact import STALE_TURNS
from bot.picture.fleet import Deployment
from bot.picture.public import Announcement
from bot.rules.results import LADDERS, Mode
from bot.rules.space import range_between
from bot.text import bold, fold, listing
from bot.validation import checked

When = Literal["now", "next_turn"]
Turns = Annotated[int, Field(ge=1, le=10_000)]
MOST_ADJUSTMENTS = 25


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


def _give(table: Table, battle: Battle, side: str, grant: Grant, now: bool) -> None:
    if not now:
        battle.ledgers[side].promised.append(grant)
        return
    with reporting_changes(table, battle):
        findings = Findings()
        overrides.honour(battle, side, grant, findings)
        absorb(battle, side, findings)


def grant(
    table: Table,
    side_name: str,
    target: str,
    typed_result: str,
    ship: str | None,
    when: When | None,
    battle_name: str | None,
) -> bool:
    """Whether it took effect at once."""
    battle, side, now = _occasion(table, side_name, battle_name, when)
    ladder = LADDERS[battle.board.rules]
    result = next((name for name in ladder if name == fold(typed_result).replace(" ", "_")), None)
    if result is None:
        raise Refusal(f"The {battle.board.rules} rules give {listing([f'`{r}`' for r in ladder], last='or')}.")
    seen = ship_in(table, battle, target, side, enemy=True)
    if seen.destroyed:
        raise Refusal(f"{bold(seen.name)} is destroyed, and cannot be seen.")
    holders = [ship_in(table, battle, ship, side)] if ship else battle.forces[side].observers
    battle.ledgers[side].hidden.pop(seen.id, None)
    _give(table, battle, side, Grant(seen.id, result, [holder.id for holder in holders]), now)
    return now


def hide(
    table: Table, side_name: str, target: str, turns: int | None, when: When | None, battle_name: str | None
) -> bool:
    """Takes away a side's results on an object, or on what lies behind one of its labels."""
    battle, side, now = _occasion(table, side_name, battle_name, when)
    ledger = battle.ledgers[side]
    if starter := ledger.tracks.get(fold(target).upper()):
        targets = [starter, *ledger.covers.get(starter, ())]
    else:
        targets = [ship_in(table, battle, target, side, enemy=True).id]
    first = battle.board.turn + (not now)
    last = first + checked(Lasting, {"turns": turns}).turns - 1
    for id_ in targets:
        # A false contact that is hidden never comes back.
        ledger.hidden[id_] = first, max(last, first + STALE_TURNS + 1) if id_ in ledger.ghosts else last
    if now:
        with reporting_changes(table, battle):
            ledger.sightings = {id_: seen for id_, seen in ledger.sightings.items() if id_ not in targets}
            ledger.located = [id_ for id_ in ledger.located if id_ not in targets]
            absorb(battle, side, Findings())
    return now


def plant(table: Table, side_name: str, where: Deployment, when: When | None, battle_name: str | None) -> bool:
    battle, side, now = _occasion(table, side_name, battle_name, when)
    ledger, turn = battle.ledgers[side], battle.board.turn
    if len(ledger.ghosts) >= limits.FALSE_CONTACTS:
        raise Refusal(f"A side may have {limits.FALSE_CONTACTS} false contacts at most.")
    # Named by its place too, so that another planted after an undo gets a label of its own.
    id_ = f"planted {turn}.{len(ledger.ghosts)} {where.x},{where.y}"
    ghost = ledger.ghosts[id_] = Ghost(where.x, where.y, where.course, where.velocity, turn + (not now))
    closest = sorted(battle.forces[side].observers, key=lambda ship: range_between(ship, ghost))[:1]
    _give(table, battle, side, Grant(id_, "bogey", [ship.id for ship in closest]), now)
    return now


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
