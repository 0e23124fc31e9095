"""What the result of a battle may state, and when each sentence is true. Words that no one here knows are a failure."""

import re

from tests.support.soak_reading import Lines

LINES = Lines(knows_every_line=True)
line = LINES.line
_FATE = "SIDE (?:conceded|has no ships left)"
_UNMET = "(, and no side met an objective)?"


def read(truth, text):
    """Returns the names of the checks that it met. A result gives a verdict first, and must give the score."""
    met = LINES.read(truth, re.sub(r"(?<=\.) ", "\n", text.removeprefix("🏆 ")))
    assert met[0].startswith(("won", "drawn")) and "score" in met, f"This is not a whole result: {text}"
    return met


def _meant(truth, side, aim):
    """The side's objectives that these words describe."""

    def words(one):
        if one.goal == "reach":
            return f"bringing {one.ship or 'any ship'} into {one.zone}"
        if one.goal == "destroy":
            return f"destroying {one.ship}"
        alone = f"being the only side with a ship in {one.zone} when the last turn closes"
        return alone if one.zone else "holding out to the last turn"

    return [one for one in truth.battle.board.objectives if one.side == side and words(one) == aim]


@line(r"(SIDE) wins, by (.+)\.")
def won_by_objective(truth, side, aim):
    assert truth.result() == ({side}, "by its objective")
    assert any(one in truth.deciding_objectives() for one in _meant(truth, side, aim))


@line(r"It is a draw, as more than one side met an objective on the same turn\.")
def drawn_by_objectives(truth):
    winners, how = truth.result()
    assert how == "by its objective" and len(winners) > 1


@line(r"(SIDE) could have won by (.+)\.")
def missed_objective(truth, side, aim):
    missed = _meant(truth, side, aim)
    assert side not in truth.result()[0] and missed and not any(one in truth.deciding_objectives() for one in missed)


def _check_fates(truth, left, fates):
    board = truth.battle.board
    assert truth.result() == (left, "as the last side left")
    true = [f"{side} {'conceded' if side in truth.conceded else 'has no ships left'}" for side in {*board.sides} - left]
    assert sorted(re.split(", | and ", fates)) == sorted(true)


@line(rf"(SIDE) wins, as ({_FATE}(?:(?:, | and ){_FATE})*)\.")
def won_as_the_last_side(truth, side, fates):
    _check_fates(truth, {side}, fates)


@line(rf"It is a draw, as ({_FATE}(?:(?:, | and ){_FATE})*)\.")
def drawn_with_no_side_left(truth, fates):
    _check_fates(truth, set(), fates)


def _check_the_best(truth, of_those_left, unmet):
    """Returns the sides that the words say have the best score."""
    winners, how = truth.result()
    assert how == "on points" and bool(unmet) == bool(truth.battle.board.objectives)
    scores = {side: points for side, points in truth.scores().items() if side in truth.standing() or not of_those_left}
    assert winners == {side for side in scores if scores[side] == max(scores.values())}
    return winners


@line(rf"(SIDE) wins, on points: it has the best score( of the sides that are left)?{_UNMET}\.")
def won_on_points(truth, side, of_those_left, unmet):
    assert _check_the_best(truth, of_those_left, unmet) == {side}


@line(rf"It is a draw, as the best scores( of the sides that are left)? are equal{_UNMET}\.")
def drawn_on_points(truth, of_those_left, unmet):
    assert len(_check_the_best(truth, of_those_left, unmet)) > 1


@line(r"Score: (SIDE \d+(?:, SIDE \d+)*)\.")
def score(truth, scores):
    assert {side: int(points) for side, points in re.findall(r"(\w+) (\d+)", scores)} == truth.scores()


@line(r"The score decides only a battle that nothing else has decided\.")
def outscored(truth):
    [winner], how = truth.result()
    assert how != "on points" and truth.scores()[winner] < max(truth.scores().values())
