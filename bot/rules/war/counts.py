"""When the key systems are counted, and for how much."""

from bot.rules.war.numbers import COUNT_WEIGHTS


def counts(turns: int) -> dict[int, int]:
    """What a key scores, by the turn as which it is counted. The last count comes after that turn's battles."""
    parts = len(COUNT_WEIGHTS)
    return {round(turns * part / parts): weight for part, weight in enumerate(COUNT_WEIGHTS, start=1)}


def next_count(turns: int, turn: int) -> tuple[int, int]:
    """The turn and the weight of the first count that is still to come."""
    return next(((at, weight) for at, weight in counts(turns).items() if at >= turn), (turns, COUNT_WEIGHTS[-1]))


def last_move_for(turns: int, count: int) -> int:
    """The last turn on which a move can still take a key for that count, as a capture comes a close after the move."""
    return count if count == turns else count - 1
