"""Rolls and notices, for referees."""

from collections.abc import Iterator

from bot import limits
from bot.formats import rolls
from bot.formats.zips import unpack
from bot.game.battle import Ledger
from bot.game.events import Digest, Highlight, RefereeNotice
from bot.game.fire import full_name
from bot.render.message import Message, heading, lines
from bot.render.referee.truth import truth_scene
from bot.rules.results import RANK
from bot.text import bold, counted, esc, number

_MOST_LINES = 20  # the rest is in rolls.csv


def _line(best: Highlight, ledger: Ledger, with_working: bool) -> str:
    text = (
        f"- {esc(best.observer.name)} → **{full_name(best.target)}**, {number(best.range, 2)} MU: "
        f"**{best.result.replace('_', ' ')}** ({best.dice})"
    )
    text += ", but **hidden by you**: the side gets nothing" if best.target.id in ledger.withheld else ""
    return f"{text}\n> {esc(best.working)}" if with_working else text


def _summary(digest: Digest) -> list[str]:
    """What each side has of the enemy this turn, and the best rolls behind it."""
    battle, opening = digest.battle, digest.occasion == "opening"
    by_side: dict[str, list[Highlight]] = {side: [] for side in battle.board.sides if opening}
    for best in digest.highlights:
        by_side.setdefault(best.observer.side, []).append(best)
    text = []
    few = len(digest.highlights) <= 8 and (not opening or battle.board.rules == "pool")
    for side, highlights in by_side.items():
        ledger = battle.ledgers[side]
        enemies = [ship for enemy in battle.enemies_of(side) for ship in enemy.afloat]
        held = [(ship, seen) for ship in enemies if (seen := ledger.sightings.get(ship.id)) and seen.result != "blip"]
        text.append(f"{bold(side)} detects {len(held) or 'none'} of {counted(len(enemies), 'object')}.")
        text += [
            f"- **{full_name(ship)}**: **{seen.result.replace('_', ' ')}**, with what you **granted**"
            for ship, seen in held
            if seen.granted
        ]
        highlights.sort(key=lambda best: best.merit, reverse=True)
        found = [best for best in highlights if RANK[best.result]]
        shown = (highlights if few else found)[: max(3, _MOST_LINES // len(by_side))]
        text += [_line(best, ledger, few) for best in shown]
        text += [f"- and {len(found) - len(shown)} more"] if len(found) > len(shown) else []
    return text


def _attachments(event: Digest) -> Iterator[tuple[str, bytes]]:
    """A few turns at a time, so that a long run of turns needs no more memory than one."""
    sheets: list[bytes] = []
    for packed in event.sheets:
        if sum(map(len, sheets)) > limits.ATTACHMENT_BYTES:
            yield from rolls.attachments(event.battle.board.rules, sheets)
            sheets = []
        sheets.append(unpack(packed))
    yield from rolls.attachments(event.battle.board.rules, sheets)


def digest(event: Digest, label: str | None = None) -> list[Message]:
    battle, board = event.battle, event.battle.board
    ghosts = [
        f"{bold(side)} holds false contacts: {', '.join(labels[:20])}{' and more' if len(labels) > 20 else ''}."
        for side, ledger in battle.ledgers.items()
        if (labels := sorted(name for name, id_ in ledger.tracks.items() if ledger.ghost_of(id_)))
    ]
    tally = f"{counted(event.count, 'roll')}, with the working, in the attached file." if event.count else "No rolls."
    title = heading(board, label or ("truth" if event.occasion == "opening" else "scan · truth"))
    messages = [
        Message("More of the same rolls.", title, filename=name, file=data, secret=True)
        for name, data in _attachments(event)
    ]
    messages[0].text = lines(event.notes, _summary(event), ghosts, tally)
    messages[0].scene = truth_scene(battle) if event.occasion == "opening" else None
    return messages


def notice(event: RefereeNotice, campaign: str) -> Message:
    where = heading(event.battle.board) if event.battle else esc(campaign)
    return Message(lines(event.lines), f"{where} · {event.title}", secret=True)
