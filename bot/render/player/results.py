"""How a battle can be won, and who won it and why."""

from bot.basics.text import bold, esc, listing, number
from bot.model.board import Board, Objective, Outcome
from bot.render.player import meetings


def aim(board: Board, one: Objective) -> str:
    ship = one.ship and bold(board.ship_called(one.ship))
    if one.goal == "reach":
        near = "into" if one.within is None else f"within {number(one.within)} MU of the centre of"
        return f"bringing {ship or 'any ship'} {near} {bold(one.zone or '')}"
    if one.goal == "hold" and one.zone:
        return f"being the only side with a ship in {bold(one.zone)} when the last turn closes"
    return f"destroying {ship}" if one.goal == "destroy" else "holding out to the last turn"


def result(outcome: Outcome | None, board: Board) -> str | None:
    if outcome is None:
        return None
    if board.system:
        return meetings.result(outcome, board)
    verdict = f"🏆 {bold(board.name_of(outcome.winner))} wins" if outcome.winner else "It is a draw"
    scores = ", ".join(f"{esc(board.name_of(side))} {points}" for side, points in outcome.scores.items())
    is_outscored = outcome.winner and outcome.scores[outcome.winner] < max(outcome.scores.values())
    needs_a_note = is_outscored and outcome.by != "score"
    note = " The score decides only a battle that nothing else has decided." if needs_a_note else ""
    return f"{verdict}, {_why(outcome, board)} Score: {scores}.{note}"


def _why(outcome: Outcome, board: Board) -> str:
    match outcome.by:
        case "agreement":
            return "by agreement."
        case "objective":
            return _by_objective(outcome, board)
        case "last_side":
            fates = [
                f"{esc(board.name_of(side))} {'conceded' if side in board.conceded else 'has no ships left'}"
                for side in board.sides
                if side != outcome.winner
            ]
            return f"as {listing(fates)}."
    unmet = ", and no side met an objective" if board.objectives else ""
    among = " of the sides that are left" if board.out else ""  # one that is out cannot win, whatever it scored
    if outcome.winner:
        return f"on points: it has the best score{among}{unmet}."
    return f"as the best scores{among} are equal{unmet}."


def _by_objective(outcome: Outcome, board: Board) -> str:
    if not outcome.winner:
        return "as more than one side met an objective on the same turn."
    if not outcome.objectives:  # an earlier release did not record which one was met
        return "by its objective."
    missed = [
        f" {esc(board.name_of(one.side))} could have won by {aim(board, one)}."
        for one in board.objectives
        if one.side != outcome.winner and one.goal != "hold"
    ]
    return f"by {aim(board, board.objectives[outcome.objectives[0]])}.{''.join(missed[:3])}"
