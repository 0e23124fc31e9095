"""Checks what everyone is told of a war: its start, each turn's news, its notices and its result."""

import re

from bot.model.policy import DAY
from bot.rules import dice
from bot.rules.war.counts import counts
from tests.support.soak_war_reading import SIDE, STAR, sentence_checks, sides_in, stars_in

NEWS = sentence_checks()
_SECONDS = {"minute": 60, "hour": 3600, "day": DAY}


def seconds(count, unit):
    return int(count) * _SECONDS[unit]


def news_due(truth, but=()):
    """Of the close that opened this turn. `but` are the battles that the reader is told of in full."""
    last, turn = truth.turns[-2:]
    return {
        *(("capture", *capture) for capture in last.captures if capture[0] not in turn.given),
        *([("count", truth.turn - 1)] if last.gains else []),
        *(("fighting", fight.system) for fight in turn.fights if fight not in but),
    }


def ending_due(truth):
    last = truth.turns[-1]
    return {
        ("verdict",),
        *(("capture", *capture) for capture in last.captures),
        *([("count", truth.turn)] if last.gains else []),
        *(("standing", side) for side in truth.sides),
    }


def takes_orders(truth):
    return truth.turn <= truth.terms.turns


def was_silent(truth, side, *turns):
    return all(turn >= 0 and side not in truth.turns[turn].present for turn in turns)


@NEWS.line(r"🚩 (You|SIDE) took (.+)\.")
def took(reading, taker, prizes):
    for part in prizes.split(", and "):
        listed, loser = re.fullmatch(rf"(.+?)(?: from (you|{SIDE}))?", part).groups()
        for prize in re.split(", | and ", listed):
            system, key = re.fullmatch(rf"({STAR})( \(key\))?", prize).groups()
            assert bool(key) == reading.truth.systems[system].key
            sides = (reading.side if side in ("You", "you") else side for side in (taker, loser))
            reading.tell("capture", system, *sides)


@NEWS.line(r"🏁 The key systems were counted: (no side owned one|SIDE \+\d+(?:, SIDE \+\d+)*)\.")
def counted(reading, gains):
    turn = reading.truth.turn - (not reading.truth.is_over)
    reading.tell("count", turn)
    told = {side: int(gain) for side, gain in re.findall(rf"({SIDE}) \+(\d+)", gains)}
    assert told == {side: gain for side, gain in reading.truth.turns[turn].gains.items() if gain}


@NEWS.line(r"💥 (Fighting|Other fighting) at (.+)\.")
def fighting(reading, words, places):
    fights = reading.truth.turns[-1].fights
    assert (words != "Fighting") == any(reading.side in fight.fleets for fight in fights)
    for place in re.split(", | and ", places):
        system, still = re.fullmatch(rf"({STAR})( \(still being fought\))?", place).groups()
        reading.tell("fighting", system)
        assert bool(still) == any(fight.system == system for fight in reading.truth.running)


@NEWS.line(r"No system changed hands, and no battle was heard\.")
def quiet(reading):
    last, turn = reading.truth.turns[-2:]
    assert not last.captures and not turn.fights


@NEWS.line(r"The fleets are on the map\.")
def on_the_map(reading):
    assert reading.truth.turn == 1 and reading.now.places.keys() == reading.now.hulls.keys()


@NEWS.line(r"Score( before the last count)?: (SIDE \d+(?: · SIDE \d+)+)")
def score(reading, is_last, scores):
    reading.tell("score")
    assert not is_last or reading.truth.turn > reading.truth.terms.turns
    told = {side: int(score) for side, score in map(str.split, scores.split(" · "))}
    assert told == reading.truth.scores() and list(told.values()) == sorted(told.values(), reverse=True)


def _next_count(truth):
    return min((turn, weight) for turn, weight in counts(truth.terms.turns).items() if turn >= truth.turn)


@NEWS.line(r"Each key system scores (\d+) (after the last battles|as this turn closes|as turn (\d+) closes)\.")
def coming_count(reading, weight, when, turn):
    truth = reading.truth
    is_last = when == "after the last battles"
    told = truth.terms.turns if is_last else int(turn or truth.turn)
    if takes_orders(truth):
        assert (told, int(weight)) == _next_count(truth) and is_last == (told == truth.terms.turns)
    else:
        assert is_last and int(weight) == counts(truth.terms.turns)[told]


@NEWS.line(r"Only a force that reaches one with this turn's move can take it in time\.")
def last_chance(reading):
    truth = reading.truth
    turn, _ = _next_count(truth)
    assert truth.turn == (turn if turn == truth.terms.turns else turn - 1)


@NEWS.line(r"Deadline: MOMENT\.")
def deadline(reading, at):
    assert int(at) == reading.board.due_at > reading.world.now
    assert takes_orders(reading.truth) or reading.truth.running, "Nothing is left to be done by then"


@NEWS.line(r"The deadline is paused until (the referee opens a turn or sets another|a player is back)\.")
def paused_deadline(reading, until):
    assert reading.board.deadline.paused and ("referee" in until) == bool(reading.world.campaign.referees)


@NEWS.line(r"The war has begun, and each side is choosing its fleet in secret\.")
def begun(reading):
    assert reading.truth.turn == 0


def _check_players(reading, side, players):
    own = reading.world.campaign.side_by_id(side)
    assert [int(id_) for id_ in re.findall(r"\d+", players)] == own.players
    assert ("the computer" in players) == bool(own.computer or not own.players or side in reading.board.absent)


@NEWS.line(r"- (SIDE), at (STAR): (PEOPLE|PEOPLE and the computer|the computer)")
def seat(reading, side, home, players):
    reading.tell("seat", side)
    assert reading.truth.systems[home].home == side
    _check_players(reading, side, players)


@NEWS.line(r"(\d) sides, (\d+) turns, (\d+) points a side, and battles under the (\w+) rules\.")
def terms(reading, sides, turns, points, rules):
    given = reading.truth.terms
    assert (int(sides), int(turns), int(points), rules) == (given.sides, given.turns, given.points, given.rules)


@NEWS.line(r"(Each|With two or more people, each) turn has (\d+) (minute|hour|day)s?\.")
def pace(reading, condition, count, unit):
    people = sum(bool(side.players) for side in reading.world.campaign.sides)
    if condition == "Each" or people > 1:
        assert reading.board.due_at == int(reading.world.now) + seconds(count, unit)
    else:
        assert reading.board.due_at is None


@NEWS.line(r"Reports go to each player by DM\.|If none comes, type `/war status` here\.")
def by_dm(reading):
    assert not reading.world.campaign.policy.has_channels


@NEWS.line(r"-# To prove afterwards that the dice were fair, here is the SHA-256 of the dice seed: `(\w+)`")
def seed_hash(reading, published):
    assert reading.truth.turn == 0 and published == dice.seed_hash(reading.world.war.seed)
    reading.truth.published = published


@NEWS.line(r"Its SHA-256, published at the start: `(\w+)`")
def seed_hash_again(reading, published):
    assert published == reading.truth.published


@NEWS.line(r"Seed: `(\w+)`")
def seed(reading, told):
    assert reading.truth.is_over and told == reading.world.war.seed


@NEWS.line(r"⏸️ No person is playing, so the war has paused\.|It goes on when a player is back\.")
def paused(reading):
    truth = reading.truth
    people = [side for side in truth.sides if side not in reading.now.computers]
    assert reading.board.due_at is None and all(was_silent(truth, side, truth.turn) for side in people)


@NEWS.line(r"▶️ A player is back, so the war goes on\.")
def resumed(reading):
    """The player's first order may have been the Ready that closed the turn."""
    assert any(turn.present for turn in reading.truth.turns[-2:])
    assert not (reading.board.deadline and reading.board.deadline.paused)


@NEWS.line(r"↩️ The referee has taken the war back to (?:turn (\d+)|the choice of fleets), with the orders given then\.")
def undone(reading, turn):
    assert int(turn or 0) == reading.truth.turn


@NEWS.line(r"The referee has given (STAR) to (SIDE|no one)\.")
def given(reading, system, side):
    assert system in reading.truth.turns[-1].given and reading.truth.owners.get(system, "no one") == side


@NEWS.line(r"(SIDE) has been away for two turns, so the computer plays it until it gives an order again\.")
def away(reading, side):
    truth = reading.truth
    assert was_silent(truth, side, truth.turn - 1, truth.turn) and side in reading.now.computers


@NEWS.line(r"(SIDE) is back, and the computer no longer plays it\.")
def back(reading, side):
    assert side in reading.truth.turns[-1].present and side not in reading.now.computers


@NEWS.line(r"Waiting for: (.+)\.")
def waiting(reading, awaited):
    truth, board = reading.truth, reading.board
    late = [side for side in truth.sides if side not in (*board.ready, *board.computers) and takes_orders(truth)]
    assert sides_in(awaited) == sorted(late) and stars_in(awaited) == sorted(one.system for one in truth.running)


@NEWS.line(
    r"🏆 (SIDE) wins the war, (?:with the highest (score)|level on score, and with the most (systems)|"
    r"level on score and systems, and with the most points of (ships))\."
)
def won(reading, side, *deciders):
    reading.tell("verdict")
    assert not reading.truth.is_called_off and reading.truth.result() == ([side], *filter(None, deciders))


@NEWS.line(r"🤝 (SIDES) share the win, level on score, systems and ships\.")
def drawn(reading, sides):
    reading.tell("verdict")
    winners, decider = reading.truth.result()
    assert not reading.truth.is_called_off and (sorted(winners), decider) == (sides_in(sides), "draw")


@NEWS.line(r"The war was ended early, so no one has won\.")
def ended_early(reading):
    reading.tell("verdict")
    assert reading.truth.is_called_off


@NEWS.line(r"(SIDE): score (\d+) · (\d+) systems?, (\d+) keys? · (PEOPLE|PEOPLE and the computer|the computer)")
def standing(reading, side, score, systems, keys, players):
    reading.tell("standing", side)
    owned = reading.truth.owned(side)
    assert int(score) == reading.truth.scores()[side]
    assert (int(systems), int(keys)) == (len(owned), sum(one.key for one in owned))
    _check_players(reading, side, players)


@NEWS.line(
    r"The map shows the truth of each turn, above what each side believed\.|`history.md` tells the story of the war\.|"
    r"The (?:file has|\d+ files have) every order and roll of the war and its battles, for `bogey verify` to check\.|"
    r"On the server, `/war open` starts another war\.|"
    r"`/war status` gives your side's last report, where Replay shows any battle that it fought, as you saw it\.|"
    r"The war's map and history are in <#\d+>\.|`/fleet show` lists the ships that your side has now\."
)
def afterwards(reading):
    assert reading.truth.is_over
