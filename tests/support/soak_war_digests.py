"""Checks the referee's digest of a war's turn, which has each side's forces as that side is told of them."""

import re

from tests.support.soak_war_news import news_due
from tests.support.soak_war_reading import SIDE, stars_in
from tests.support.soak_war_reports import REPORTS, state_due
from tests.support.soak_war_truth import points

DIGESTS = REPORTS.copy()


def digest_due(truth):
    fights = truth.turns[-1].fights
    return {
        ("score",),
        *(news_due(truth, fights) if truth.turn else ()),
        *(("meeting", fight.name) for fight in fights),
        *(("side", side) for side in truth.sides),
    }


@DIGESTS.line(r"⚔️ (BATTLE): (.+)\.")
def meeting(reading, name, parties):
    reading.tell("meeting", name)
    [fight] = [fight for fight in reading.truth.fights if fight.name == name]
    told = re.findall(rf"({SIDE}) \((\d+) points(, with surprise)?(?:, lost (\d+))?\)", parties)
    assert sorted(side for side, *_ in told) == sorted(fight.fleets)
    for side, worth, surprise, lost in told:
        assert (int(worth), bool(surprise)) == (points(fight.fleets[side]), side in fight.surprises)
        assert lost == (str(points(fight.lost(side))) if fight.ending else "")
    reading.fight = fight


@DIGESTS.line(r"(?:(SIDE) holds it|No side stayed|(It is running))\.")
def outcome(reading, holder, is_running):
    assert (holder, bool(is_running)) == (reading.fight.holder, not reading.fight.ending)


@DIGESTS.line(r"(SIDE): (\d+) points? to spend(?: · a false contact at (STARS))?")
def heading(reading, side, funds, false):
    reading.tell("side", side)
    assert int(funds) == reading.now.funds[side]
    assert stars_in(false) == sorted(system for own, system in reading.truth.turns[-1].false if own == side)
    assert not any(fact[0] == "force" for fact in reading.due), "The side before this one has a force left out"
    reading.side = side
    reading.due |= state_due(reading.now, side) - {("funds",)}
