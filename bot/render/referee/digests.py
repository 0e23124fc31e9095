"""Rolls and notices, for referees."""

from bot.formats import rolls
from bot.game.events import Digest, Highlight, RefereeNotice
from bot.game.fire import full_name
from bot.render.message import Message, heading, lines
from bot.render.referee.truth import truth_scene
from bot.rules.results import RANK
from bot.text import bold, counted, esc, number

_MOST_LINES = 20  # the rest is in rolls.csv


def _line(best: Highlight, with_working: bool) -> str:
    text = (
        f"- {esc(best.observer.name)} → **{full_name(best.target)}**, {number(best.range)} MU: "
        f"**{best.result.replace('_', ' ')}** ({best.dice})"
    )
    return f"{text}\n> {esc(best.working)}" if with_working else text


def _summary(digest: Digest) -> list[str]:
    by_side: dict[str, list[Highlight]] = {}
    for best in digest.highlights:
        by_side.setdefault(best.observer.side, []).append(best)
    text = []
    few = len(digest.highlights) <= 8 and (digest.occasion == "scan" or digest.battle.board.rules == "pool")
    for side, highlights in by_side.items():
        highlights.sort(key=lambda best: best.merit, reverse=True)
        found = [best for best in highlights if RANK[best.result]]
        shown = (highlights if few else found)[: max(3, _MOST_LINES // len(by_side))]
        text.append(f"{bold(side)} detects {len(found) or 'none'} of {counted(len(highlights), 'object')}.")
        text += [_line(best, few) for best in shown]
        text += [f"- and {len(found) - len(shown)} more"] if len(found) > len(shown) else []
    return text


def digest(event: Digest, label: str | None = None) -> list[Message]:
    battle, board = event.battle, event.battle.board
    ghosts = [
        f"{bold(side)} holds false contacts: {', '.join(labels[:20])}{' and more' if len(labels) > 20 else ''}."
        for side, ledger in battle.ledgers.items()
        if (labels := sorted(name for name, id_ in ledger.tracks.items() if id_ in ledger.ghosts))
    ]
    tally = f"{counted(event.count, 'roll')}, with the working, in the attached file." if event.count else "No rolls."
    title = heading(board, label or ("truth" if event.occasion == "opening" else "scan · truth"))
    messages = [
        Message("More of the same rolls.", title, filename=name, file=data, secret=True)
        for name, data in rolls.attachments(board.rules, event.sheets)
    ]
    messages[0].text = lines(event.notes, _summary(event), ghosts, tally)
    messages[0].scene = truth_scene(battle) if event.occasion == "opening" else None
    return messages


def notice(event: RefereeNotice, campaign: str) -> Message:
    where = heading(event.battle.board) if event.battle else esc(campaign)
    return Message(lines(event.lines), f"{where} · {event.title}", secret=True)
