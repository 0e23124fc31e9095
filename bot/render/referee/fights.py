"""The truth about a turn's fight, in a few lines."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.model.events import Note
from bot.model.fight import Checked, OwnFate, Repaired
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.model.values import NameOf
from bot.render.terms import full_name

_MOST = 6  # lines of one kind, or names in one line; the rest is in combat.csv
_FATES = {
    "destroyed": "💥 Destroyed",
    "jumped": "Withdrawn",
    "fell_back": "Withdrawn",
    "left": "Left with a side that conceded",
    "charging": "Charging to withdraw",
    "stranded": "No longer able to withdraw",
}


def summary(rolls: Sequence[Roll], notes: Sequence[Note], name_of: NameOf) -> list[str]:
    """`rolls` are those of the last close. Any attack stops a run of turns, so no earlier one has an attack."""
    attacks = [roll for roll in rolls if roll.kind in ("fire", "strike", "dogfight", "defence")]
    turns = {roll.fight.turn for roll in attacks if roll.fight}
    title = [f"**The fight on turn {turn}**" for turn in turns]
    return [
        *title,
        *_sides(attacks, name_of),
        *_fates(notes, name_of),
        *_thresholds(notes, name_of),
        *_repairs(notes, name_of),
    ]


def _cut(text: list[str], noun: str) -> list[str]:
    return text if len(text) <= _MOST else [*text[:_MOST], f"- and {counted(len(text) - _MOST, f'more {noun}')}"]


def _sides(attacks: Sequence[Roll], name_of: NameOf) -> list[str]:
    text = []
    for side in sorted({roll.side for roll in attacks}):
        shots = [roll for roll in attacks if roll.side == side and roll.kind != "defence"]
        kills = [roll.total for roll in attacks if roll.side == side and roll.kind == "defence" and roll.target]
        damage = sum(roll.total for roll in shots if roll.target and not roll.target.flight)
        did = [f"does {damage} damage in {counted(len(shots), 'attack')}"] if shots else []
        did += [f"scores {counted(sum(kills), 'hit')} in defence"] if kills else []
        text += [f"{bold(name_of(side))} {listing(did)}.", *_cut(_hits(shots, name_of), "pair")] if did else []
    return text


def _hits(shots: Iterable[Roll], name_of: NameOf) -> list[str]:
    """Who hit whom, hardest first."""
    totals = Counter[tuple[str, str, bool]]()
    for roll in shots:
        if roll.source and roll.target and roll.total:
            totals[esc(roll.source.name), full_name(roll.target, name_of), bool(roll.target.flight)] += roll.total
    return [
        f"- {source} → **{target}**: {counted(total, 'hit') if is_group else f'{total} damage'}"
        for (source, target, is_group), total in totals.most_common()
    ]


def _fates(notes: Sequence[Note], name_of: NameOf) -> list[str]:
    text = []
    for fate, words in _FATES.items():
        if ships := [note.ship for note in notes if isinstance(note, OwnFate) and note.fate == fate]:
            text.append(f"{words}: {listing([f'**{full_name(ship, name_of)}**' for ship in ships], 2 * _MOST)}.")
    return text


def _state(ship: Ship, name_of: NameOf) -> str:
    return f"**{full_name(ship, name_of)}** ({ship.hull_left} of {ship.design.hull} hull left)"


def _thresholds(notes: Sequence[Note], name_of: NameOf) -> list[str]:
    checks = [note for note in notes if isinstance(note, Checked) and not note.ship.destroyed]
    text = []
    for check in sorted(checks, key=lambda check: -len(check.lost + check.weakened)):
        taken = [*check.lost, *(f"{system} (in part)" for system in check.weakened)]
        text.append(f"- {_state(check.ship, name_of)}, on {check.needs}+, loses {name_list(taken, _MOST) or 'nothing'}")
    return ["Thresholds:", *_cut(text, "check")] if text else []


def _repairs(notes: Sequence[Note], name_of: NameOf) -> list[str]:
    repaired = [note for note in notes if isinstance(note, Repaired) and note.repaired]
    text = [f"- **{full_name(note.ship, name_of)}** repairs {name_list(note.repaired, _MOST)}" for note in repaired]
    return ["Damage control:", *_cut(text, "ship")] if text else []
