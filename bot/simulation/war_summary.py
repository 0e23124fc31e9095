"""What a run of wars adds up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypedDict

from bot.basics.text import counted
from bot.model.values import WarLevel
from bot.simulation import summary
from bot.simulation.war_game import Waged


class Totals(TypedDict):
    games: int
    wins: dict[str, int]
    draws: int
    refused: int
    seed: int
    levels: dict[str, WarLevel]
    margins: dict[str, float]  # of each side's share of the wins
    decided_by: dict[str, int]  # the wars that were won
    # The next three are the means for a war.
    battles: float
    surprises: float  # battles in which a side had surprise
    ships_lost: float
    first_battle: float | None  # its mean turn, in the wars that had one
    destroyed: float  # the share of all the ships' points


def add_up(wars: Iterable[Waged], levels: Mapping[str, WarLevel], seed: int) -> Totals:
    """No war is kept, so a long run needs no more memory than a short one."""
    sums, wins, ways = Counter[str](), Counter[str | None](), Counter[str]()
    for war in wars:
        wins[war.winner] += 1
        ways.update([war.decided_by] if war.winner and war.decided_by else [])
        sums.update(refused=war.refused, battles=war.battles, surprises=war.surprises, ships_lost=war.ships_lost)
        sums.update(fought=war.battles > 0, first=war.first_battle or 0)
        sums.update(fielded=war.points_fielded, lost=war.points_lost)
    games = wins.total()
    return Totals(
        games=games,
        wins={side: wins[side] for side in levels},
        draws=wins[None],
        refused=sums["refused"],
        seed=seed,
        levels=dict(levels),
        margins={side: round(summary.margin(wins[side], games), 3) for side in levels},
        decided_by=dict(sorted(ways.items())),
        battles=round(sums["battles"] / games, 1),
        surprises=round(sums["surprises"] / games, 1),
        ships_lost=round(sums["ships_lost"] / games, 1),
        first_battle=round(sums["first"] / sums["fought"], 1) if sums["fought"] else None,
        destroyed=round(sums["lost"] / max(1, sums["fielded"]), 3),
    )


def worded(totals: Totals) -> str:
    games = totals["games"]
    lines = [summary.heading(games, totals["seed"])]
    for side, wins in totals["wins"].items():
        lines.append(f"{side} ({totals['levels'][side]}): {summary.share_won(wins, games)}")
    lines += [f"Draws: {totals['draws']}", *summary.ways_won(totals["decided_by"])]
    if totals["first_battle"]:
        lines.append(f"Battles: {totals['battles']} a war, {totals['surprises']} of them with surprise")
        lines.append(f"First battle: turn {totals['first_battle']} on average")
        lines.append(f"Ships lost: {totals['ships_lost']} a war, {totals['destroyed']:.0%} of all points")
    else:
        lines.append(f"No battle was fought in {counted(games, 'war')}.")
    return "\n".join([*lines, *summary.faults(totals["refused"])])
