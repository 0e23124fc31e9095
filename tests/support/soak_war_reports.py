"""Checks what one side is told of a war. Its report has the public news too, which is checked as anyone's is."""

import re
from collections import Counter
from itertools import pairwise

from bot.render.player.war.guidance import LESSONS
from bot.rules.war import sensors
from bot.rules.war.meetings import COUNTED_TURNS
from bot.rules.war.numbers import SHARE_FOR_A_BATTLE, SHARE_FOR_A_COMMANDER
from bot.rules.war.reach import reach
from tests.support.soak_reading import tally_in
from tests.support.soak_war_news import NEWS, news_due, seconds, takes_orders, was_silent
from tests.support.soak_war_reading import check_names, sides_in, stars_in
from tests.support.soak_war_truth import points

REPORTS = NEWS.copy()
FORCE_LINE = (
    r"(FORCE) (fighting )?at (STAR(?: → STAR)*) · (\d+) ships?, (\d+) points?(?: · (\d+) damaged)?"
    r"(?: · `(hold|avoid)`)?( · active sensors)?(?: · (PEOPLE) aboard)?"
)


def _closing_and_opening(truth):
    return truth.turns[-2].closing, truth.turns[-1].opened


def _damaged(fight, side):
    return [hull for hull in fight.survivors(side) if fight.after.hulls[hull.id].harm > hull.harm]


def _repairs(truth, side):
    """The ships that were repaired at the last close, and the points that were paid for repairs that were not made."""
    before, after = _closing_and_opening(truth)
    paid = [hull for hull in before.fleet(side) if hull.id in before.repairs]
    done = [hull for hull in paid if after.hulls[hull.id] != hull]
    income = sum(truth.systems[name].income for name, owner in truth.turns[-1].owners_at_first.items() if owner == side)
    return done, after.funds[side] - before.funds[side] - income * (truth.turn > 1)


def _sight(truth, side, system):
    turn = truth.turns[-1]
    is_counted = turn.owners_at_first.get(system) == side and any(one.side != side for one in turn.opened.at(system))
    return sensors.better(turn.heard.get((side, system), "nothing"), "count" if is_counted else "nothing")


def battle_due(fight, side):
    facts = {"battle": True, "had": side in fight.surprises, "suffered": side in fight.surprises.values()}
    if fight.ending:
        facts |= {"holder": True, "lost": True, "damaged": _damaged(fight, side), "fell back": fight.fell_back(side)}
    return {(fact, fight.name) for fact, is_so in facts.items() if is_so}


def state_due(now, side):
    return {
        ("funds",),
        *(("force", unit.name) for unit in now.units if unit.side == side),
        *([("yard",)] if now.yard(side) else []),
        *([("repairs paid",)] if any(hull.id in now.repairs for hull in now.fleet(side)) else []),
    }


def _moves_due(truth, side):
    """An arrival where there is a battle is told by that battle."""
    before, after = _closing_and_opening(truth)
    fought = [fight.system for fight in truth.turns[-1].fights]
    for unit in (unit for unit in before.units if unit.side == side and unit.destination):
        system = after.unit(side, unit.name).system
        if system == unit.system:
            yield "held", unit.name, system
        elif system == unit.destination and system not in fought:
            yield "arrived", unit.name, system


def turn_due(truth, side):
    """All that the side is to be told of the close that opened this turn."""
    turn, (done, refund) = truth.turns[-1], _repairs(truth, side)
    own = [fight for fight in turn.fights if side in fight.fleets]
    heard = [name for name in truth.systems if _sight(truth, side, name) != "nothing" or (side, name) in turn.false]
    yards = {"launched": truth.turn > 1 and truth.turns[-2].closing.yard(side), "repaired": done, "refunded": refund}
    return {
        *news_due(truth, own),
        *(fact for fight in own for fact in battle_due(fight, side)),
        *_moves_due(truth, side),
        *(("sighting", name) for name in heard if all(fight.system != name for fight in own)),
        *((fact,) for fact, is_so in yards.items() if is_so),
    }


@REPORTS.line(r"You are (SIDE), at (STAR), against (SIDES)\.")
def you_are(reading, side, home, others):
    assert side == reading.side == reading.truth.systems[home].home
    assert sorted([side, *sides_in(others)]) == sorted(reading.truth.sides)


@REPORTS.line(
    r"Move hidden fleets between the stars, and own the key systems when they are counted\.|"
    r"What you do not spend is kept\."
)
def briefing(reading):
    assert reading.truth.turn == 0


@REPORTS.line(r"The highest score after turn (\d+) wins\.")
def length(reading, turns):
    assert int(turns) == reading.truth.terms.turns


@REPORTS.line(r"First choose a fleet in secret, for up to (\d+) points\.")
def budget(reading, funds):
    reading.tell("funds")
    assert int(funds) == reading.now.funds[reading.side] and not reading.now.fleet(reading.side)


@REPORTS.line(r"⚔️ (BATTLE), against (SIDES)\.")
def battle(reading, name, enemies):
    reading.tell("battle", name)
    [reading.fight] = [fight for fight in reading.truth.fights if fight.name == name]
    assert stars_in(name) == [reading.fight.system]
    assert sorted([reading.side, *sides_in(enemies)]) == sorted(reading.fight.fleets)


@REPORTS.line(r"You (had surprise|were surprised)\.")
def surprise(reading, which):
    reading.tell("had" if which == "had surprise" else "suffered", reading.fight.name)


@REPORTS.line(r"You surprised one enemy, and were surprised by another\.")
def surprise_both_ways(reading):
    reading.tell("had", reading.fight.name)
    reading.tell("suffered", reading.fight.name)


@REPORTS.line(r"(?:(You) hold|(SIDE) holds|No side stayed at) (STAR)\.")
def holder(reading, you, side, system):
    reading.tell("holder", reading.fight.name)
    assert (reading.side if you else side, system) == (reading.fight.holder, reading.fight.system)


@REPORTS.line(r"(?:Lost: (.+)|You lost no ship)\.")
def lost(reading, names):
    reading.tell("lost", reading.fight.name)
    if hulls := reading.fight.lost(reading.side):
        check_names(names or "", hulls)
    else:
        assert names is None


@REPORTS.line(r"Damaged: (.+)\.")
def damaged(reading, names):
    reading.tell("damaged", reading.fight.name)
    check_names(names, _damaged(reading.fight, reading.side))


@REPORTS.line(r"(\d+) ships? fell back to (STAR)\.")
def fell_back(reading, count, refuge):
    fight, side = reading.fight, reading.side
    reading.tell("fell back", fight.name)
    assert (int(count), refuge) == (len(fight.fell_back(side)), fight.refuge(side))
    assert reading.truth.turns[-1].owners_at_first[refuge] == side


def _enemies(reading, hulls):
    return [hull for hull in hulls if hull.side != reading.side]


@REPORTS.line(
    r"Seen destroyed: (?:(\d+) ships? or decoys?|"
    r"(\d+) ships?(?: \((.+?)(?:, and (\d+) of unknown class)?\))?"
    r"(?:, and (\d+) more that may have been (?:a decoy|decoys))?)\."
)
def seen_destroyed(reading, all_unsure, ships, classes, unknown, more):
    fight, sure, unsure = reading.fight, int(ships or 0), int(all_unsure or more or 0)
    lost, decoys = _enemies(reading, fight.lost()), [side for side in fight.decoys_lost if side != reading.side]
    assert not classes or tally_in(classes).total() + int(unknown or 0) == sure
    assert sure <= len(lost) and 0 < sure + unsure <= len(lost) + len(decoys)
    assert tally_in(classes) <= Counter(hull.ship_class for hull in lost)


@REPORTS.line(r"Classes seen: (.+)\.")
def classes_seen(reading, classes):
    assert set(re.split(", | and ", classes)) <= {hull.ship_class for hull in _enemies(reading, reading.fight.hulls)}


def _commanders(reading):
    return reading.world.campaign.entry(reading.fight.number).commanders.get(reading.side, [])


@REPORTS.line(r"It is still being fought, by the computer for your side\.|I will tell you how it ends\.")
def still_fought(reading):
    assert not reading.fight.ending and not _commanders(reading)


@REPORTS.line(r"(PEOPLE) commands? this battle, which has its own reports\.")
def commanded(reading, people):
    assert not reading.fight.ending and list(map(int, re.findall(r"\d+", people))) == _commanders(reading)


@REPORTS.line(r"Be the last side there, or keep the most points of ships near the planet for its last (\d+) turns\.")
def how_to_win(reading, turns):
    assert int(turns) == COUNTED_TURNS


@REPORTS.line(r"The computer takes over once it has waited (\d+) (minute|hour|day)s? in all for you, or <t:(\d+):R>\.")
def allowance(reading, count, unit, at):
    start = reading.world.war.clocks.started_at
    interval = reading.board.due_at - start
    assert abs(interval * SHARE_FOR_A_COMMANDER - seconds(count, unit)) <= 30
    assert abs(start + interval * SHARE_FOR_A_BATTLE - int(at)) <= 1


@REPORTS.line(r"🛠️ (.+) joined (FORCE) at (STAR)\.")
def launched(reading, names, force, home):
    reading.tell("launched")
    before, after = _closing_and_opening(reading.truth)
    check_names(names, before.yard(reading.side))
    assert set(before.yard(reading.side)) <= set(after.unit(reading.side, force).ships)
    assert reading.truth.systems[home].home == reading.side


@REPORTS.line(r"🛠️ Repaired: (.+)\.")
def repaired(reading, names):
    reading.tell("repaired")
    check_names(names, _repairs(reading.truth, reading.side)[0])


@REPORTS.line(
    r"🛠️ (\d+) points? came back for repairs that could not be made, as a ship must be damaged, and in a system of "
    r"yours with no move ordered\."
)
def refunded(reading, refund):
    reading.tell("refunded")
    assert int(refund) == _repairs(reading.truth, reading.side)[1]


@REPORTS.line(r"(FORCE) reached (STAR)\.")
def arrived(reading, force, system):
    reading.tell("arrived", force, system)


@REPORTS.line(r"(FORCE) was held at (STAR) by an enemy coming the other way along its lane\.")
def held(reading, force, system):
    reading.tell("held", force, system)


@REPORTS.line(r"Your side had no ship in time, so the computer bought its fleet\.")
def bought(reading):
    truth = reading.truth
    assert truth.turn <= 1 and reading.side not in truth.shoppers and truth.turns[-1].opened.fleet(reading.side)


@REPORTS.line(r"⚠️ Your side did nothing last turn, so its orders stood\.")
def warned(reading):
    assert was_silent(reading.truth, reading.side, reading.truth.turn - 1)


@REPORTS.line(r"After another such turn, the computer plays it until you give an order\.")
def threatened(reading):
    assert takes_orders(reading.truth) and reading.side not in reading.now.computers


@REPORTS.line(r"(FORCE) is gone, so no player is aboard it\.")
def ashore(reading, force):
    unit = reading.truth.turns[-1].opened.unit(reading.side, force)
    assert not any(hull.id in reading.now.hulls for hull in unit.ships)
    assert force not in reading.now.aboard[reading.side].values()


@REPORTS.line(r"Forces puts you aboard another\.")
def go_aboard(reading):
    assert takes_orders(reading.truth) and any(unit.side == reading.side for unit in reading.now.units)


@REPORTS.line(
    r"📡 (STAR)( \(yours\))?: (?:(a bogey)|(\d+) ships?|(.+) of (SIDES)(?:, mass (\d+) in all)?)"
    r"(, before the fighting)?"
)
def sighting(reading, system, yours, bogey, count, sizes, sides, mass, overtaken):
    truth, side, turn = reading.truth, reading.side, reading.truth.turns[-1]
    reading.tell("sighting", system)
    assert bool(yours) == (truth.owners.get(system) == side)
    assert bool(overtaken) == any(fight.system == system for fight in turn.fights)
    is_in_earshot = any(unit.side == side and system in truth.systems[unit.system].lanes for unit in turn.opened.units)
    is_own = turn.owners_at_first.get(system) == side
    assert is_in_earshot or is_own
    if (side, system) in turn.false:
        assert not is_own and not sizes and turn.false[side, system] == (count and int(count))
        return
    hulls = _enemies(reading, turn.opened.at(system))
    sight = "bogey" if bogey else "count" if count else "classes" if mass else "sizes"
    assert hulls and sight == _sight(truth, side, system) and int(count or len(hulls)) == len(hulls)
    if sizes:
        told = {size: int(count) for count, size in re.findall(r"(\d+) (escort|cruiser|capital)", sizes)}
        assert told == Counter(map(_size, hulls)) and sides_in(sides) == sorted({hull.side for hull in hulls})
        assert mass is None or int(mass) == sum(hull.mass for hull in hulls)


def _size(hull):
    if hull.mass <= sensors.LARGEST_ESCORT:
        return "escort"
    return "cruiser" if hull.mass <= sensors.LARGEST_CRUISER else "capital"


@REPORTS.line(r"The referee has moved one of your forces\.")
def placed(reading):
    reading.tell("ruling")


@REPORTS.line(f"- {FORCE_LINE}")
def force(reading, name, fighting, way, ships, worth, hurt, stance, active, people):
    truth, unit, way = reading.truth, reading.now.unit(reading.side, name), way.split(" → ")
    reading.tell("force", name)
    assert bool(fighting) == any(fight.system == unit.system for fight in truth.running)
    assert (int(ships), int(worth)) == (len(unit.ships), points(unit.ships))
    assert (stance or "fight", bool(active)) == (unit.stance, unit.active)
    assert int(hurt or 0) == sum(bool(hull.harm) for hull in unit.ships)
    aboard = [player for player, own in reading.now.aboard[reading.side].items() if own == name]
    assert list(map(int, re.findall(r"\d+", people or ""))) == aboard
    lanes = {name: system.lanes for name, system in truth.systems.items()}
    barred = [name for name, system in truth.systems.items() if system.home not in (None, reading.side)]
    assert (way[0], way[-1]) == (unit.system, unit.destination or unit.system) and not set(way) & set(barred)
    assert all(end in lanes[start] for start, end in pairwise(way))
    assert len(way) - 1 == reach(unit.system, lanes, barred)[way[-1]]


@REPORTS.line(r"In the yard: (.+)\.")
def yard(reading, names):
    reading.tell("yard")
    check_names(names, reading.now.yard(reading.side))


@REPORTS.line(r"Repairs paid: (.+)\.")
def repairs_paid(reading, names):
    reading.tell("repairs paid")
    check_names(names, [hull for hull in reading.now.fleet(reading.side) if hull.id in reading.now.repairs])


@REPORTS.line(r"Funds: (\d+) points?, \+(\d+) a turn\.")
def funds(reading, balance, income):
    reading.tell("funds")
    assert int(balance) == reading.now.funds[reading.side]
    assert int(income) == sum(system.income for system in reading.truth.owned(reading.side))


@REPORTS.line(r"💡 (.+)")
def lesson(reading, words):
    """It states rules, and nothing of this war."""
    assert words in [text.replace("**", "") for text in LESSONS.values()] and takes_orders(reading.truth)


@REPORTS.line(r"(The war ends when its last battles do|That was the last turn)\.")
def out_of_time(reading, words):
    assert not takes_orders(reading.truth) and ("battles" in words) == bool(reading.truth.running)


@REPORTS.line(r"The computer plays your side\.|Give any order to take it back\.")
def absent(reading):
    assert reading.side in reading.board.absent


@REPORTS.line(
    r"The computer plays your side, and gives its orders as the turn closes\.|"
    r"`/side computer side:(SIDE) level:off` takes it back\."
)
def handed_over(reading, side):
    assert reading.world.campaign.side_by_id(reading.side).computer and side in (None, reading.side)


@REPORTS.line(r"No person is playing, so the war waits\.")
def deserted(reading):
    assert reading.now.computers == reading.truth.sides


@REPORTS.line(r"You are ready\.")
def ready(reading):
    assert reading.side in reading.board.ready


@REPORTS.line(r"Next: (Suggest a fleet or Browse designs, then )?Ready\.")
def next_in_the_yard(reading, shopping):
    assert reading.truth.turn == 0 and bool(shopping) != bool(reading.now.fleet(reading.side))


@REPORTS.line(r"Next: the commander fights the battle\.|These orders and Ready can be given before it ends, or after\.")
def next_in_battle(reading):
    assert any(reading.side in entry.commanders for entry in reading.world.campaign.meetings)


@REPORTS.line(r"Next: (Buy ships as your funds allow|move your forces or see the Plan), then Ready\.")
def next_on_the_map(reading, advice):
    assert takes_orders(reading.truth) and reading.side not in (*reading.board.ready, *reading.now.computers)
    assert ("forces" in advice) == any(unit.side == reading.side for unit in reading.now.units)


@REPORTS.line(r"⏰ (SIDE) is not ready\.")
def reminded(reading, side):
    assert side == reading.side and side not in (*reading.board.ready, *reading.now.computers)


@REPORTS.line(r"Then (your orders stand|the computer buys a fleet for a side that has no ship)\.")
def at_the_deadline(reading, outcome):
    assert ("orders" in outcome) == bool(reading.truth.turn)


@REPORTS.line(
    r"⏰ The computer has taken over (BATTLE) for your side, as (?:it has (waited) for you for a third of the turn's "
    r"time in all|three (quarters) of the turn's time has gone|the war's turn is closing)\."
)
def relieved(reading, name, waited, late):
    [fight] = [one for one in reading.truth.turns[-1].fights if one.name == name]
    clocks = reading.world.war.clocks
    assert reading.side in fight.fleets
    if waited or late:
        gone = (reading.world.now - clocks.started_at) / (reading.board.due_at - clocks.started_at)
        assert gone >= (SHARE_FOR_A_COMMANDER if waited else SHARE_FOR_A_BATTLE)
    else:
        assert clocks.is_due
