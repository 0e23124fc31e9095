"""Checks `history.md`: its opening, each turn's chapter, its turning points and its result."""

import re
from collections import Counter

from tests.support.soak_war_engagements import ENGAGEMENTS, check_fleet, check_ships, engagement_due
from tests.support.soak_war_reading import COUNT, SIDE, WarReading, number, sides_in, stars_in
from tests.support.soak_war_truth import points

HISTORY = ENGAGEMENTS.copy()
_ORDINALS = {"first": 0, "second": 1, "third": 2, "last": 2}
_DEEDS = r"SIDE (?:took|claimed) (?:STAR|SIDE|took|claimed|from|the key systems?|and|[,; ])+"
_WHEN = "(As the turn closed|When the shooting stopped|At the very end)"
_DATED = r"the (BATTLE), (after the last turn|on turn \d+)"
_TIMES = r"(?:once|twice|COUNT times)"


def _times(words):
    return {"once": 1, "twice": 2}.get(words) or number(words.split()[0])


def _chases(truth, turn):
    """By side and system, the ships that were ordered toward a false contact with no one behind it."""
    sent, fought = Counter(), [fight.system for fight in turn.fights]
    for unit in turn.closing.units if turn is not truth.turns[-1] else ():
        system = truth.heading_of(unit)
        if (unit.side, system) in turn.false and system not in fought and not turn.closing.at(system):
            sent[unit.side, system] += len(unit.ships)
    return sent


def _gifts(turn):
    return [name for name in turn.given if turn.owners_at_first.get(name) != turn.owners.get(name)]


class HistoryReading(WarReading):
    def __init__(self, truth, world, now):
        super().__init__(truth, world, now)
        self.numbers = range(0)  # the turns of the chapter that is being read
        self.counts = [number for number, turn in enumerate(truth.turns) if turn.gains]
        self.due = {("verdict",), *(("side", side) for side in truth.sides)}
        self.due |= {("row", side) for side in truth.sides if truth.turn}
        self.due |= {(topic,) for topic, count in (("undos", truth.undos), ("rulings", truth.rulings)) if count}
        for at, turn in list(enumerate(truth.turns))[1:]:
            self.due |= {fact for fight in turn.fights for fact in engagement_due(fight)}
            self.due |= {("capture", at, *capture) for capture in turn.captures}
            self.due |= {("gift", at, name) for name in _gifts(turn)}
            self.due |= {("chase", at, side) for side, _ in _chases(truth, turn)}
            self.due |= {("count", at)} if turn.gains else set()

    @property
    def number(self):
        [number] = self.numbers
        return number

    @property
    def turn(self):
        return self.truth.turns[self.number]

    def leaders(self, turn):
        scores = self.truth.scores(turn)
        return sorted(side for side, score in scores.items() if score == max(scores.values()) > 0)

    def takes_the_lead(self, side, turn):
        return self.leaders(turn) == [side] != self.leaders(turn - 1)


@HISTORY.line(
    r"# The Soak War|## The sides|## Turning points|## The result|\|---\|(?:--:\|){5}|"
    r"\| Side \| Score \| Systems \| Battles won \| Ships lost in battle \| Ships left \||"
    r"The fleets moved in secret, and this is what really happened\.|Nothing else scored, and only at three counts\."
)
def frame(reading):
    """These state no fact of this war, and none of them is in a chapter."""
    reading.numbers, reading.fight = range(0), None


@HISTORY.line(r"A Full Thrust campaign for (COUNT) sides, set for (COUNT) turns among (COUNT) star systems\.")
def setting(reading, *figures):
    truth = reading.truth
    assert list(map(number, figures)) == [len(truth.sides), truth.terms.turns, len(truth.systems)]


@HISTORY.line(r"The prize was the key systems?: (STARS)\.")
def prize(reading, keys):
    assert stars_in(keys) == sorted(name for name, system in reading.truth.systems.items() if system.key)


@HISTORY.line(
    r"- (SIDE)(, played by the computer,)? had its home at (STAR), "
    r"and (?:no fleet on the map|began with (FLEET)(?:, led by (SHIP))?)\."
)
def side_began(reading, side, computer, home, fleet, flagship):
    truth, hulls = reading.truth, reading.truth.turns[0].closing.fleet(side)
    reading.tell("side", side)
    assert truth.systems[home].home == side
    assert bool(computer) == all(side in turn.closing.computers for turn in truth.turns)
    check_fleet(fleet or "no ships (0 points)", hulls)
    if flagship:
        assert check_ships(f"{len(hulls)} ships, {flagship}", hulls)[0].points == max(hull.points for hull in hulls)


def _open_chapter(reading, first, last=None):
    """The chapters leave no turn out."""
    assert int(first) == max(reading.numbers.stop, 1) and int(last or first) <= reading.truth.turn
    reading.numbers, reading.fight = range(int(first), int(last or first) + 1), None


@HISTORY.line(r"## Turns? (\d+)(?: (?:to|and) (\d+))?")
def chapter(reading, first, last):
    _open_chapter(reading, first, last)


@HISTORY.line(r"## The (last battles|end)")
def last_chapter(reading, title):
    _open_chapter(reading, reading.truth.terms.turns + 1)
    assert (title == "last battles") == bool(reading.turn.fights)


@HISTORY.line(r"## Turn (\d+): (SIDE) takes the lead")
def chapter_of_a_lead(reading, turn, side):
    _open_chapter(reading, turn)
    assert reading.takes_the_lead(side, int(turn))


@HISTORY.line(r"## Turn (\d+): The (first|second|third) count")
def chapter_of_a_count(reading, turn, ordinal):
    _open_chapter(reading, turn)
    assert reading.counts[_ORDINALS[ordinal]] == int(turn)


@HISTORY.line(r"## Turn (\d+): (?:(Fighting at|Ambush at)|(SIDE) (storms|wins|holds)) (STAR)")
def chapter_of_a_battle(reading, turn, kind, side, deed, system):
    _open_chapter(reading, turn)
    [fight] = [one for one in reading.turn.fights if one.system == system]
    assert (kind != "Ambush at" or fight.astern) and side in (None, fight.holder)
    if deed == "holds":
        assert fight.owner == side
    elif deed:
        assert any(capture[:2] == (system, side) for capture in reading.turn.captures)
        assert (deed == "storms") == bool(fight.owner)


@HISTORY.line(r"(Fleets were under way, but no battle was fought and no system changed hands|No fleet moved)\.")
def lull(reading, words):
    turns = [reading.truth.turns[at] for at in reading.numbers]
    assert turns and not any(turn.fights or turn.captures for turn in turns)
    assert ("under way" in words) == any(unit.destination for turn in turns for unit in turn.closing.units)


def _check_foremost(reading, fight, measure):
    assert all(measure(other) < measure(fight) for other in reading.truth.fights if other is not fight)


@HISTORY.line(r"It was the largest battle of the war\.")
def was_largest(reading):
    _check_foremost(reading, reading.fight, lambda fight: points(fight.hulls))


@HISTORY.line(r"A false alarm\.|Nothing was there\.")
def false_alarm(reading):
    assert _chases(reading.truth, reading.turn)


@HISTORY.line(r"(SIDE) ordered (COUNT) ships? to (STAR), where its sensors showed (?:a bogey|(COUNT) ships?)\.")
def chased(reading, side, sent, system, seen):
    reading.tell("chase", reading.number, side)
    assert number(sent) == _chases(reading.truth, reading.turn)[side, system]
    assert (seen and number(seen)) == reading.turn.false[side, system]


@HISTORY.line(r"(SIDES) flew at false contacts too\.")
def chased_too(reading, sides):
    for side in sides_in(sides):
        reading.tell("chase", reading.number, side)


@HISTORY.line(r"The referee (?:gave|took) (the key system )?(STAR) (to|from) (SIDE)\.")
def gift(reading, key, system, way, side):
    reading.tell("gift", reading.number, system)
    assert bool(key) == reading.truth.systems[system].key
    before, after = reading.turn.owners_at_first.get(system), reading.turn.owners.get(system)
    assert after == side if way == "to" else (before, after) == (side, None)


def _check_deeds(reading, deeds, *, are_keys=False):
    """Returns how many systems they name."""
    named = 0
    for side, own in re.findall(rf"({SIDE}) ((?:took|claimed) .+?)(?=[,;] (?:and )?{SIDE} (?:took|claimed) |$)", deeds):
        for prizes, loser in re.findall(rf"(.+?)(?: from ({SIDE})|$)", own):
            assert ("claimed" in prizes) != bool(loser)
            keys = stars_in(prizes if are_keys else prizes.partition("the key system")[2])
            for system in stars_in(prizes):
                reading.tell("capture", reading.number, system, side, loser or None)
                assert (system in keys) == reading.truth.systems[system].key
                named += 1
    return named


def _check_when(reading, when):
    assert (when != "As the turn closed") == (reading.number > reading.truth.terms.turns)
    assert when != "When the shooting stopped" or reading.turn.fights


@HISTORY.line(rf"{_WHEN}, (?:(COUNT) key systems fell: )?({_DEEDS})\.")
def captures(reading, when, keys, deeds):
    _check_when(reading, when)
    named = _check_deeds(reading, deeds, are_keys=bool(keys))
    assert not keys or named == number(keys)


@HISTORY.line(rf"({_DEEDS})\.")
def more_captures(reading, deeds):
    assert _check_deeds(reading, deeds)


@HISTORY.line(rf"(?:{_WHEN}, )?(COUNT) (?:other )?unowned systems were claimed\.")
def land_rush(reading, when, count):
    if when:
        _check_when(reading, when)
    untold = {fact for fact in reading.due if fact[:2] == ("capture", reading.number) and fact[-1] is None}
    assert number(count) == len(untold)
    reading.due -= untold


@HISTORY.line(r"The (first|second|third|last) count\.")
def count_made(reading, ordinal):
    assert reading.counts[_ORDINALS[ordinal]] == reading.number


@HISTORY.line(r"(No side owned a key system|SIDES scored \d+(?: each)?(?:[,;] (?:and )?SIDES \d+(?: each)?)*)\.")
def scored(reading, gains):
    reading.tell("count", reading.number)
    told = {side: int(gain) for sides, gain in re.findall(r"(\D+)(\d+)", gains) for side in sides_in(sides)}
    assert told == {side: gain for side, gain in reading.turn.gains.items() if gain}


@HISTORY.line(r"The war was all square\.")
def all_square(reading):
    assert len(set(reading.truth.scores(reading.number).values())) == 1


@HISTORY.line(r"So (SIDES) shared the lead\.|That put (SIDE) ahead\.|That left (SIDES) level at the top, on (\d+)\.")
def leaders(reading, sharing, ahead, level, score):
    sides = sides_in(sharing or ahead or level)
    assert sides == reading.leaders(reading.number) and bool(ahead) == (len(sides) == 1)
    assert not score or int(score) == reading.truth.scores(reading.number)[sides[0]]


@HISTORY.line(r"(SIDE) (now|still) led, by (\d+) to (\d+)\.")
def led(reading, side, word, best, second):
    assert reading.leaders(reading.number) == [side] and (word == "now") == reading.takes_the_lead(side, reading.number)
    assert [int(second), int(best)] == sorted(reading.truth.scores(reading.number).values())[-2:]


@HISTORY.line(r"- The lead\.")
def turning_point(reading):
    assert not reading.numbers


@HISTORY.line(r"(No side led alone until )?(SIDE (?:went ahead|overtook) .+?)(, and was never caught)?\.")
def leads(reading, was_close, changes, unbroken):
    truth, told = reading.truth, []
    change = rf"({SIDE}) (?:went ahead|overtook (.+?)) (?:on turn (\d+)|at the last count)"
    assert not re.sub(rf"{change}|[,;] (?:and )?", "", changes)
    for side, passed, turn in re.findall(change, changes):
        told.append((side, at := int(turn or truth.terms.turns + 1)))
        assert sides_in(passed) in ([], reading.leaders(at - 1)) and side not in sides_in(passed)
    assert told == [(side, at) for at in reading.counts for side in truth.sides if reading.takes_the_lead(side, at)]
    assert not was_close or told[0][1] > reading.counts[0]
    assert not unbroken or all(reading.leaders(at) == [told[0][0]] for at in reading.counts if at >= told[0][1])


def _dated(reading, name, when):
    [fight] = [one for one in reading.truth.fights if one.name == name]
    assert when == ("after the last turn" if fight.turn > reading.truth.terms.turns else f"on turn {fight.turn}")
    reading.fight = fight
    return fight


@HISTORY.line(rf"- The largest battle was {_DATED}, with (COUNT) ships worth (COUNT) points\.")
def largest(reading, name, when, ships, worth):
    hulls = _dated(reading, name, when).hulls
    was_largest(reading)
    assert (number(ships), number(worth)) == (len(hulls), points(hulls))


@HISTORY.line(r"(?:It cost (COUNT) ships? worth (COUNT) points?|Not one was lost)\.")
def toll(reading, ships, worth):
    lost = reading.fight.lost()
    assert (number(ships or "no"), number(worth or "no")) == (len(lost), points(lost))


@HISTORY.line(rf"- The costliest battle was {_DATED}, which claimed (COUNT) ships? worth (COUNT) points?\.")
def costliest(reading, name, when, ships, worth):
    _check_foremost(reading, _dated(reading, name, when), lambda fight: points(fight.lost()))
    toll(reading, ships, worth)


@HISTORY.line(r"- The most disputed system was (STAR), with (COUNT) battles\.")
def most_disputed(reading, system, battles):
    fought = Counter(fight.system for fight in reading.truth.fights)
    assert fought.pop(system) == number(battles) > max(fought.values(), default=0)


def _ambushes(truth):
    """Whether each one worked."""
    return [fight.holder in fight.astern and fight.ending != "stopped" for fight in truth.fights if fight.astern]


@HISTORY.line(
    r"- Ambushes opened (COUNT) battles, and the side that sprang one won (?:(every time|both)|(none|COUNT) of them)\."
)
def ambushes(reading, count, every, won):
    worked = _ambushes(reading.truth)
    assert number(count) == len(worked) and sum(worked) == number(count if every else won.replace("none", "no"))


@HISTORY.line(rf"- The only ambush opened {_DATED}(, and it worked)?\.")
def only_ambush(reading, name, when, worked):
    assert _dated(reading, name, when).astern and _ambushes(reading.truth) == [bool(worked)]


@HISTORY.line(rf"- False contacts drew off (SIDES {_TIMES}.*)\.")
def chases(reading, words):
    truth = reading.truth
    pairs = re.findall(rf"(.+?) (once|twice|{COUNT} times)", words)
    told = {side: _times(times) for sides, times in pairs for side in sides_in(sides)}
    assert told == Counter(side for turn in truth.turns[1:] for side, _ in _chases(truth, turn))


@HISTORY.line(r"\| (SIDE) \| (\d+) \| (\d+) \| (\d+) of (\d+) \| (.+) \| (.+) \|")
def row(reading, side, score, systems, won, fought, lost, left):
    truth = reading.truth
    reading.tell("row", side)
    fights = [fight for fight in truth.fights if side in fight.fleets]
    wins = sum(fight.holder == side and fight.ending != "stopped" for fight in fights)
    told = [int(score), int(systems), int(won), int(fought)]
    assert told == [truth.scores()[side], len(truth.owned(side)), wins, len(fights)]
    losses = [hull for fight in fights for hull in fight.lost(side)]
    for cell, hulls in ((lost, losses), (left, truth.turns[-1].closing.fleet(side))):
        assert cell == (f"{len(hulls)} ({points(hulls):,} points)" if hulls else "0")


@HISTORY.line(
    rf"The referee (?:made (COUNT) rulings? on ships, funds or the map)?(?: and )?(?:took a turn back ({_TIMES}))?\."
)
def refereed(reading, rulings, undos):
    reading.due -= {("rulings",), ("undos",)}
    assert (number(rulings or "no"), _times(undos or "no")) == (reading.truth.rulings, reading.truth.undos)


@HISTORY.line(r"What was undone is not told here\.")
def not_told(reading):
    assert reading.truth.undos


@HISTORY.line(r"The war was called off (during its last battles|on turn \d+|before its first turn), with no winner\.")
def called_off(reading, when):
    truth = reading.truth
    reading.tell("verdict")
    moments = {0: "before its first turn", truth.terms.turns + 1: "during its last battles"}
    assert truth.is_called_off and when == moments.get(truth.turn, f"on turn {truth.turn}")


@HISTORY.line(r"The war ended in a draw\.")
def a_draw(reading):
    assert not reading.truth.is_called_off and reading.truth.result()[1] == "draw"


@HISTORY.line(r"(SIDES) were level on score, on systems and on points of ships\.")
def level(reading, sides):
    reading.tell("verdict")
    assert sides_in(sides) == sorted(reading.truth.result()[0])


@HISTORY.line(
    r"🏆 (SIDE) won the war, (?:by (\d+) to (\d+) over (SIDES)|level with (SIDES) on a score of (\d+), "
    r"(?:but with more (systems)|and ahead on the last tie-break: the points of its (ships)))\."
)
def won_the_war(reading, side, best, second, beaten, level, score, systems, ships):
    truth, scores = reading.truth, reading.truth.scores()
    reading.tell("verdict")
    assert not truth.is_called_off and truth.result() == ([side], systems or ships or "score")
    assert scores.pop(side) == int(best or score) and max(scores.values()) == int(second or score)
    assert sides_in(beaten or level) == sorted(one for one in scores if scores[one] == max(scores.values()))
