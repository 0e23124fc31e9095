"""The campaign's table of results, which anyone may read."""

from bot.basics.text import bold, counted, esc
from bot.model.campaign import Campaign
from bot.render.message import Message, lines

MOST_LISTED = 20


def standings(campaign: Campaign) -> Message:
    title = f"{esc(campaign.name)} · standings"
    results = [(entry, entry.outcome) for entry in campaign.battles if entry.outcome]
    if not results:
        return Message("No battle has ended with a result yet.", title)
    rows = []
    for side in (side.name for side in campaign.sides):
        own = [(entry, outcome) for entry, outcome in results if side in outcome.scores]
        wins, draws = (sum(outcome.winner == winner for _, outcome in own) for winner in (side, None))
        points = sum(outcome.scores[side] for entry, outcome in own if entry.revealed)
        drawn = f", {counted(draws, 'draw')}" if draws else ""
        text = f"{bold(side)}: {counted(len(own), 'battle')}, {counted(wins, 'win')}{drawn}, {counted(points, 'point')}"
        rows.append(((-wins, -draws, -points), text))
    battles = [
        f"- {esc(entry.name)}: {f'won by {esc(outcome.winner)}' if outcome.winner else 'drawn'}"
        + ("" if entry.revealed else ", not revealed")
        for entry, outcome in results[-MOST_LISTED:]
    ]
    hidden = "Points count only once a battle is revealed." if any(not entry.revealed for entry, _ in results) else None
    latest = "The latest battles:" if len(results) > MOST_LISTED else None
    return Message(lines([text for _, text in sorted(rows)], "", latest, battles, hidden), title)
