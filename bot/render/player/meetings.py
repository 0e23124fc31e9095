"""The words for what sets a war's battle apart: how it is won, and how it is left."""

from bot.basics.text import bold
from bot.model.board import Board, Outcome
from bot.rules.war.meetings import COUNTED_TURNS, FIRST_COUNTED, FIRST_JUMP, FIRST_WITHDRAWAL, LAST_TURN, PLANET

CONCEDING = (
    f"The computer runs with its ships, which jump out as soon as they can, but not before turn {FIRST_JUMP} closes. "
    f"Until then they can be fired on, and they no longer count in {bold(PLANET.name)}."
)
LEAVING = (
    "__Leaving__",
    f"`/withdraw` needs a working FTL drive, and can be ordered from turn {FIRST_WITHDRAWAL}. Next turn the ship uses "
    "no thrust, fires only in defence, and is as loud as if active. As that turn closes it jumps out.",
    "Ships that jump, and the survivors of each side that does not hold the system, fall back.",
    f"`/concede` gives up the battle for your side. {CONCEDING}",
)


def winning(board: Board) -> list[str]:
    """It leads up to the list of the shares for damage."""
    return [
        f"The last side with ships in the battle holds {bold(board.system or '')}. If several are left when "
        f"**turn {LAST_TURN}** closes, the one with the highest tally does. A tie goes against a side that has "
        "conceded; then to the side that was there first, then to the owner, and then to a die.",
        "",
        "__The tally__",
        f"It is secret. As each of turns {FIRST_COUNTED} to {LAST_TURN} closes, a side adds the points of its ships "
        f"that are within {PLANET.radius:g} MU of the centre of {bold(PLANET.name)}. A damaged ship counts for less:",
    ]


def result(outcome: Outcome, board: Board) -> str:
    system = bold(board.system or "")
    if outcome.winner is None:
        return f"No side has a ship left at {system}."
    why = (
        f"with the most points in {bold(PLANET.name)} over the last {COUNTED_TURNS} turns, or by winning the tie"
        if outcome.by == "zone"
        else "as the last side with ships there"
    )
    return f"🏆 {bold(board.name_of(outcome.winner))} holds {system}, {why}."
