"""The truth about a turn's or a scan's rolls, for referees."""

from collections.abc import Sequence
from itertools import chain

from bot.basics import limits
from bot.basics.text import bold, counted, esc, listing, name_list, number
from bot.engine.battle.events import Digest
from bot.formats.rolls import attachments, fight_attachments, working_text
from bot.model.battle import Tracks
from bot.model.fight import FightNote
from bot.model.results import RANK
from bot.model.rolls import Roll
from bot.model.values import NameOf
from bot.picture.receipts import Scanned
from bot.render.message import Message, heading, lines
from bot.render.player import notes, public
from bot.render.referee import fights, notices
from bot.render.referee.truth import truth_scene
from bot.render.terms import full_name

_MOST_LINES = 20  # the rest is in rolls.csv
_SMALL_FILE = limits.MIB
_STOPS = {
    "contact": "{} has gained a contact",
    "orders": "written orders of {} have ended",
    "fight": "{} is in a fight",
    "decided": "the battle is decided",
}


def _merit(roll: Roll) -> tuple[int, int]:
    return RANK[roll.result], roll.total


def _best_rolls(rolls: Sequence[Roll]) -> dict[str, list[Roll]]:
    """For each side, its best roll on each object, best first."""
    best: dict[tuple[str, str], Roll] = {}
    for roll in rolls:
        held = best.get((roll.side, roll.key[1]))
        if roll.target and not roll.fight and (held is None or _merit(roll) > _merit(held)):
            best[roll.side, roll.key[1]] = roll
    by_side: dict[str, list[Roll]] = {side: [] for side, _ in best}
    for roll in sorted(best.values(), key=_merit, reverse=True):
        by_side[roll.side].append(roll)
    return by_side


def _line(roll: Roll, tracks: Tracks, name_of: NameOf, with_working: bool) -> str:
    assert roll.source and roll.target
    if roll.cost:
        faces = f" ({' '.join(map(str, roll.faces))})" if roll.dice else ""
        dice = f"{roll.kind}, cost {roll.cost}, points {roll.points}, dice {roll.dice}{faces}, hits {roll.total}"
    else:
        dice = f"{roll.kind} {roll.faces[0]}{roll.total - roll.faces[0]:+d} = {roll.total}"
    label = None if roll.target.side else tracks.label_of(roll.target.id)
    target = f"false contact {label}" if label else full_name(roll.target, name_of)
    text = (
        f"- {esc(roll.source.name)} → **{target}**, {number(roll.range, 2)} MU: "
        f"**{roll.result.replace('_', ' ')}** ({dice})"
    )
    text += ", but **hidden by you**: the side gets nothing" if roll.target.id in tracks.hidden_detections else ""
    return f"{text}\n> {esc(working_text(roll))}" if with_working else text


def _summary(event: Digest) -> list[str]:
    """What each side has of the enemy this turn, and the best rolls behind it."""
    battle, name_of, text = event.battle, event.battle.board.name_of, []
    by_side = {side: list[Roll]() for side in battle.board.sides if event.scan is None} | _best_rolls(event.rolls)
    every = [roll for rolls in by_side.values() for roll in rolls]
    few = len(every) <= 8 and (event.scan is not None or any(roll.cost for roll in every))
    for side, rolls in by_side.items():
        tracks = battle.tracks[side]
        enemies = [ship for enemy in battle.enemies_of(side) for ship in enemy.afloat]
        held = [(ship, seen) for ship in enemies if (seen := tracks.detections.get(ship.id)) and seen.result != "blip"]
        text.append(f"{bold(name_of(side))} detects {len(held) or 'none'} of {counted(len(enemies), 'object')}.")
        text += [
            f"- **{full_name(ship, name_of)}**: **{seen.result.replace('_', ' ')}**, with what you **granted**"
            for ship, seen in held
            if seen.granted
        ]
        found = [roll for roll in rolls if RANK[roll.result]]
        shown = (rolls if few else found)[: max(3, _MOST_LINES // len(by_side))]
        text += [_line(roll, tracks, name_of, few) for roll in shown]
        text += [f"- and {len(found) - len(shown)} more"] if len(found) > len(shown) else []
    return text


def _scan(scan: Scanned) -> str:
    side = bold(scan.picture.side_name)
    if not scan.spent:
        return f"{side} scans, {scan.mode}, with {name_list(ship.name for ship in scan.ships)}."
    label, points = scan.spent[0].attempt.target, sum(spent.attempt.points for spent in scan.spent)
    return f"{side} spends {points} of its points {f'at {bold(label)}' if label else 'on a sweep'}."


def _opening(event: Digest) -> list[str]:
    text, name_of = [], event.battle.board.name_of
    if event.unsettled:
        fired_on = event.battle.board.turn - event.turns
        text += [f"Fire declared on turn {fired_on}, for you to settle:", *notices.fire(event.unsettled, name_of)]
    if event.stops is not None:
        why = listing([_STOPS[cause].format(bold(name_of(side))) for side, cause in event.stops])
        stop = f"It stopped here as {why or 'that is the most at one time'}."
        text.append(f"{public.played_on(event.turns) or ''} {stop}".strip())
    text += fights.summary(event.rolls, [note for own in event.notes.values() for note in own], name_of)
    news = {side: [note for note in own if not isinstance(note, FightNote)] for side, own in event.notes.items()}
    text += [f"{bold(name_of(side))}: {line}" for side, own in news.items() for line in notes.worded(own)]
    return [*text, notices.decided(event.battle)] if event.battle.board.decided else text


def digest(event: Digest, label: str | None = None) -> list[Message]:
    battle, board, batches = event.battle, event.battle.board, event.batches
    false = [
        f"{bold(board.name_of(side))} holds false contacts: {name_list(labels, 20)}."
        for side, tracks in battle.tracks.items()
        if (labels := sorted(name for name, id_ in tracks.objects.items() if tracks.false_contact_of(id_)))
    ]
    fight = fight_attachments(batches)
    tally = f"{counted(event.count, 'roll')}, with the working, in the attached file." if event.count else "No rolls."
    if fight:
        sensors = f"{counted(event.count, 'sensor roll')}, with the working, in `rolls.csv`. " if event.count else ""
        tally = f"{sensors}The dice of the fight are in `combat.csv`."
    title = heading(board, label or ("scan · truth" if event.scan else "truth"))
    small = {name: data.decode() for name, data in fight if name.endswith(".csv") and len(data) <= _SMALL_FILE}
    messages = [
        Message("More of the same rolls.", title, filename=name, file=data, secret=True)
        for name, data in chain(attachments(board.rules, batches), (file for file in fight if file[0] not in small))
    ]
    messages[0].text_files = small
    messages[0].text = lines(_scan(event.scan) if event.scan else _opening(event), _summary(event), false, tally)
    messages[0].scene = None if event.scan else truth_scene(battle)
    return messages
