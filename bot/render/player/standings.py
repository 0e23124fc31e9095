"""The campaign's table of results, which anyone may read."""

from bot.basics.text import bold, counted, esc
from bot.model.campaign import BattleEntry, Campaign
from bot.render.message import Message, lines

MOST_LISTED = 20


def standings(campaign: Campaign) -> Message:
    title = f"{esc(campaign.name)} · standings"
    results = [(entry, entry.outcome) for entry in campaign.battles if entry.outcome and not entry.private]
    if not results:
        return Message("No battle has ended with a result yet.", title)
    rows = []
    for side in (side.id for side in campaign.sides):
        own = [(entry, outcome) for entry, outcome in results if side in outcome.scores]
        wins = sum(outcome.winner == side for _, outcome in own)
        draws = sum(outcome.winner is None and not _has_lost(entry, side) for entry, outcome in own)
        points = sum(outcome.scores[side] for _, outcome in own)
        drawn = f", {counted(draws, 'draw')}" if draws else ""
        name = bold(campaign.name_of(side))
        text = f"{name}: {counted(len(own), 'battle')}, {counted(wins, 'win')}{drawn}, {counted(points, 'point')}"
        rows.append(((-wins, -draws, -points), text))
    battles = [
        f"- {esc(entry.name)}: {f'won by {esc(campaign.name_of(outcome.winner))}' if outcome.winner else 'drawn'}"
        for entry, outcome in results[-MOST_LISTED:]
    ]
    latest = "The latest battles:" if len(results) > MOST_LISTED else None
    return Message(lines([text for _, text in sorted(rows)], "", latest, battles), title)


def _has_lost(entry: BattleEntry, side: str) -> bool:
    """Whether the side was out of a battle that others went on with."""
    return side in entry.out and len(entry.out) < len(entry.sides) - 1
