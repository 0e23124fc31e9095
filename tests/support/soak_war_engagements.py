"""Checks the sentences of a war's history that tell of one battle."""

import re

from bot.rules.war.numbers import CAPTURE_POINTS
from tests.support.soak_war_reading import COUNT, FLEET, SIDE, number, sentence_checks, sides_in
from tests.support.soak_war_truth import points

ENGAGEMENTS = sentence_checks()
_BRIEFLY = r"(?:Meanwhile, at|At) (STAR), "
# What a battle that is told in a sentence cost its two sides.
_TOLL = r"(, (?:which|and each|but) lost COUNT ships?|, losing COUNT ships? to SIDE's COUNT)?"


def engagement_due(fight):
    return {("battle", fight.name), *(("losses", fight.name, side) for side in fight.fleets if fight.lost(side))}


def check_ships(text, hulls):
    """It counts them, or names them all, or counts them and names one. Returns those that it names."""
    named = []
    for kind, name in re.findall(r"(?:(?:^|the )([\w -]+?) )??\*([^*]+)\*", re.sub(r"\* and ", "*, ", text)):
        [hull] = [one for one in hulls if one.name == name]
        assert kind.removeprefix("the ").lower() in hull.ship_class.lower()
        named.append(hull)
    count = re.match(rf"({COUNT}) ships?\b", text)
    assert len(hulls) == (number(count[1]) if count else len(set(named)))
    return named


def check_fleet(text, hulls):
    ships, worth = re.fullmatch(r"(.+) \((.+) points?\)", text).groups()
    check_ships(ships, hulls)
    assert number(worth) == points(hulls)


def _check_losses(reading, side, text):
    """With no words, the side has lost nothing."""
    if text:
        reading.tell("losses", reading.fight.name, side)
    check_ships(text or "no ships", reading.fight.lost(side))


def _check_meeting(reading, system, fleets):
    assert system == reading.fight.system and fleets.keys() == reading.fight.fleets.keys()
    for side, text in fleets.items():
        check_fleet(text, reading.fight.fleets[side])


def _there_before(reading, side):
    """The side's forces that were in the system a turn before, and still are."""
    fight = reading.fight
    before, ids = reading.truth.turns[fight.turn - 1].closing, {hull.id for hull in fight.fleets[side]}
    return [unit for unit in before.units if unit.system == fight.system and unit.ships[0].id in ids]


@ENGAGEMENTS.line(r"(BATTLE)\.")
def battle_in_full(reading, name):
    reading.tell("battle", name)
    [reading.fight] = [fight for fight in reading.turn.fights if fight.name == name]


@ENGAGEMENTS.line(r"(COUNT) sides met at (STAR): (SIDE with FLEET(?:(?:, | and )SIDE with FLEET)+)\.")
def many_met(reading, count, system, fleets):
    _check_meeting(reading, system, dict(re.findall(rf"({SIDE}) with ({FLEET})", fleets)))
    assert number(count) == len(reading.fight.fleets)


@ENGAGEMENTS.line(
    r"(SIDE) and (SIDE) (?:reached (STAR) together|clashed at (STAR)), \1 with (FLEET) and \2 with (FLEET)\."
)
def met(reading, one, other, reached, clashed, own, theirs):
    _check_meeting(reading, reached or clashed, {one: own, other: theirs})
    assert clashed or not (_there_before(reading, one) or _there_before(reading, other))


@ENGAGEMENTS.line(
    r"(SIDE) came (back )?to (STAR) with (FLEET), and (?:caught|found) (SIDE) (trying to leave|waiting|already there) "
    r"with (FLEET)\."
)
def came(reading, one, back, system, own, other, doing, theirs):
    _check_meeting(reading, system, {one: own, other: theirs})
    there = _there_before(reading, other)
    assert there and not _there_before(reading, one)
    assert (doing == "trying to leave") == all(unit.destination for unit in there)
    earlier = (fight for fight in reading.truth.fights if fight.system == system and fight.turn < reading.fight.turn)
    assert not back or any(one in fight.fleets for fight in earlier)


@ENGAGEMENTS.line(r"(SIDE) sent (FLEET) against (STAR), which (SIDE) was guarding with (FLEET)\.")
def sent(reading, one, own, system, other, theirs):
    came(reading, one, None, system, own, other, "waiting", theirs)
    assert reading.fight.owner == other


@ENGAGEMENTS.line(r"(SIDE) had heard (SIDE) coming, and struck from astern\.")
def heard_coming(reading, side, prey):
    assert reading.fight.astern[side] == prey and _there_before(reading, side) and not _there_before(reading, prey)


@ENGAGEMENTS.line(r"(SIDE) flew into an ambush\.")
def flew_in(reading, prey):
    [side] = reading.fight.fleets.keys() - {prey}
    heard_coming(reading, side, prey)


@ENGAGEMENTS.line(
    r"(SIDE) (?:had the better contact, and took (SIDE) by surprise|"
    r"got in astern of (SIDE), with guns already trained)\."
)
def ambushed(reading, side, surprised, followed):
    assert reading.fight.astern[side] == (surprised or followed)


@ENGAGEMENTS.line(r"(SIDE) conceded\.")
def conceded(reading, side):
    assert side in reading.fight.conceded


@ENGAGEMENTS.line(r"(SIDE)(?:'s ship was destroyed| lost (both|all COUNT) ships)\.")
def wiped_out(reading, side, count):
    _check_losses(reading, side, {None: "one", "both": "two"}.get(count, count).removeprefix("all ") + " ships")
    assert not reading.fight.survivors(side)


@ENGAGEMENTS.line(r"No ship of (SIDE's(?:(?:, | or )SIDE's)+) survived\.")
def all_wiped_out(reading, sides):
    for side in sides_in(sides):
        reading.tell("losses", reading.fight.name, side)
        assert not reading.fight.survivors(side)


@ENGAGEMENTS.line(r"(SIDE) (had )?lost (LOSSES)(?:,? and fell back to (STAR))?\.")
def losses(reading, side, so_far, ships, refuge):
    _check_losses(reading, side, ships)
    assert bool(so_far) == (reading.fight.ending == "stopped") and (not refuge or refuge == reading.fight.refuge(side))


@ENGAGEMENTS.line(r"(SIDE lost COUNT ships?(?:(?:, | and )SIDE COUNT)+)\.")
def losses_of_several(reading, tolls):
    for side, count in re.findall(rf"({SIDE}) (?:lost )?({COUNT})", tolls):
        _check_losses(reading, side, f"{count} ships")


@ENGAGEMENTS.line(r"(SIDES) (got away|pulled out)(?: to (STAR))?\.")
def got_away(reading, sides, deed, refuge):
    fight = reading.fight
    assert (deed == "got away") == bool(fight.holder)
    for side in sides_in(sides):
        assert fight.fell_back(side) == fight.fleets[side] and refuge in (None, fight.refuge(side))


@ENGAGEMENTS.line(
    r"The fight went the full distance, and (SIDE) held the planet"
    r"(?:, at the cost of (LOSSES)| without losing a ship)\."
)
def held_the_planet(reading, side, cost):
    assert (reading.fight.holder, reading.fight.ending) == (side, "zone")
    _check_losses(reading, side, cost)


@ENGAGEMENTS.line(r"That left the field to (SIDE)\.")
def left_the_field(reading, side):
    assert (reading.fight.holder, reading.fight.ending) == (side, "last_side")


@ENGAGEMENTS.line(
    r"(Against the odds, )?(SIDE) (kept the system|won)(?:, at the cost of (LOSSES)| without losing a ship)\."
)
def won_the_battle(reading, upset, side, deed, cost):
    fight = reading.fight
    left_the_field(reading, side)
    _check_losses(reading, side, cost)
    assert (deed != "won") == (fight.owner == side)
    assert not upset or points(fight.fleets[side]) < max(map(points, fight.fleets.values()))


@ENGAGEMENTS.line(r"But it had too little left there to take the system\.")
def too_little(reading):
    fight = reading.fight
    assert fight.owner != fight.holder and points(fight.after.at(fight.system, fight.holder)) < CAPTURE_POINTS


@ENGAGEMENTS.line(r"No one was left to hold the system\.")
def no_holder(reading):
    assert (reading.fight.holder, reading.fight.ending) == (None, "last_side")


@ENGAGEMENTS.line(r"They were still fighting when the war was called off\.")
def stopped(reading):
    assert reading.fight.ending == "stopped"


def _in_brief(reading, system, *sides):
    [fight] = [one for one in reading.turn.fights if one.system == system]
    battle_in_full(reading, fight.name)
    assert sides_in(" ".join(sides)) == sorted(fight.fleets)
    return fight


@ENGAGEMENTS.line(_BRIEFLY + r"(SIDES) were still fighting when the war was called off\.")
def stopped_in_brief(reading, system, sides):
    fight = _in_brief(reading, system, sides)
    stopped(reading)
    reading.due -= engagement_due(fight)  # This one sentence leaves out the losses so far.


@ENGAGEMENTS.line(_BRIEFLY + r"(SIDES) met, and (none|neither) stayed\.")
def no_holder_in_brief(reading, system, sides, word):
    assert (word == "neither") == (len(_in_brief(reading, system, sides).fleets) == 2)
    no_holder(reading)


@ENGAGEMENTS.line(
    _BRIEFLY
    + r"(SIDE) (ambushed and )?destroyed (SIDE)'s (COUNT ships|(?:[\w -]+ )?\*[^*]+\*)(?:, for (COUNT) of its own)?\."
)
def destroyed_in_brief(reading, system, side, ambush, prey, ships, cost):
    fight = _in_brief(reading, system, side, prey)
    assert fight.holder == side and not fight.survivors(prey) and bool(ambush) == (side in fight.astern)
    _check_losses(reading, prey, ships)
    _check_losses(reading, side, cost and f"{cost} ships")


@ENGAGEMENTS.line(_BRIEFLY + r"(SIDES) slipped away from (SIDE)\.")
def slipped_away(reading, system, sides, side):
    assert not _in_brief(reading, system, sides, side).lost()
    left_the_field(reading, side)


@ENGAGEMENTS.line(_BRIEFLY + rf"(SIDE) (held the planet against|beat off|drove off) (SIDES){_TOLL}\.")
def won_in_brief(reading, system, side, deed, beaten, toll):
    fight = _in_brief(reading, system, side, beaten)
    assert (fight.holder, fight.ending) == (side, "zone" if "planet" in deed else "last_side")
    assert "planet" in deed or (deed == "beat off") == (fight.owner == side)
    if toll:
        first, *second = (f"{count} ships" for count in re.findall(rf"\b{COUNT}", toll))
        assert sides_in(toll) in ([], [beaten])
        _check_losses(reading, side, None if "which" in toll else first)
        _check_losses(reading, beaten, None if "but" in toll else next(iter(second), first))
