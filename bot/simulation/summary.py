"""What a run of games adds up to."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TypedDict

from bot.basics.text import counted
from bot.model.values import Level
from bot.simulation.game import Played

Z = 1.96  # for 95% confidence


class Totals(TypedDict):
    games: int
    wins: dict[str, int]
    draws: int
    refused: int
    seed: int
    levels: dict[str, Level]
    margins: dict[str, float]  # of each side's share of the wins
    decided_by: dict[str, int]  # the games that were won
    turns: float
    first_contact: float | None
    no_contact: int
    losses: dict[str, float]


def margin(wins: int, games: int) -> float:
    """Agresti and Coull's, which unlike the plain one is not zero when a side wins every game."""
    share = (wins + Z * Z / 2) / (games + Z * Z)
    return Z * math.sqrt(share * (1 - share) / (games + Z * Z))


def add_up(played: Sequence[Played], levels: Mapping[str, Level], seed: int) -> Totals:
    wins = {side: sum(game.outcome.winner == side for game in played) for side in levels}
    contacts = [game.first_contact for game in played if game.first_contact]
    ways = [game.outcome.by for game in played if game.outcome.winner]
    return Totals(
        games=len(played),
        wins=wins,
        draws=len(played) - len(ways),
        refused=sum(game.refused for game in played),
        seed=seed,
        levels=dict(levels),
        margins={side: round(margin(count, len(played)), 3) for side, count in wins.items()},
        decided_by={way: ways.count(way) for way in sorted(set(ways))},
        turns=round(fmean(game.turns for game in played), 1),
        first_contact=round(fmean(contacts), 1) if contacts else None,
        no_contact=len(played) - len(contacts),
        losses={side: round(fmean(game.losses[side] for game in played), 1) for side in levels},
    )


def heading(games: int, seed: int) -> str:
    return f"{counted(games, 'game')}, seed {seed}. Margins are at 95% confidence."


def share_won(wins: int, games: int) -> str:
    return f"{counted(wins, 'win')}, {wins / games:.0%} ± {round(margin(wins, games), 3):.0%}"


def ways_won(decided_by: Mapping[str, int]) -> list[str]:
    ways = [f"{way.replace('_', ' ')} {count}" for way, count in decided_by.items()]
    return [f"Won by: {', '.join(ways)}"] if ways else []


def faults(refused: int) -> list[str]:
    return [f"Orders refused: {refused}. This is a fault in Bogey; please report it."] if refused else []


def worded(totals: Totals) -> str:
    games = totals["games"]
    lines = [heading(games, totals["seed"])]
    for side, wins in totals["wins"].items():
        lost = f"loses {totals['losses'][side]} ships a game"
        lines.append(f"{side} ({totals['levels'][side]}): {share_won(wins, games)}; {lost}")
    lines += [f"Draws: {totals['draws']}", *ways_won(totals["decided_by"])]
    lines.append(f"Length: {totals['turns']} turns on average")
    if totals["first_contact"]:
        lines.append(f"First contact: turn {totals['first_contact']} on average")
    if totals["no_contact"]:
        lines.append(f"No contact at all: {counted(totals['no_contact'], 'game')}")
    return "\n".join([*lines, *faults(totals["refused"])])
