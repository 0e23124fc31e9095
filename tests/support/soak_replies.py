"""What the reply to an order may state of the battle, and when each is true. Its advice is not read."""

import re
from collections import Counter
from copy import deepcopy

from tests.support.soak_contacts import is_about, is_rounded
from tests.support.soak_reading import Lines, Untrue, tally_in
from tests.support.soak_truth import distance

LINES = Lines(knows_every_line=False)
line = LINES.line
MOTION = "POINT, course (NUMBER), velocity (NUMBER)(?:, facing \\d+)?"


def _is_at(ship, *said):
    true = ship.x, ship.y, ship.motion.course, ship.motion.velocity
    return all(map(is_rounded, said, true, (1, 1, 2, 1)))


def _steering(ship):
    return deepcopy((ship.orders.move, ship.orders.launches, ship.orders.withdraw, ship.orders.written))


@line(rf"(NAME)(?:, .+: next turn it will be at| `.+`:) {MOTION}\.?")
def forecast(reply, name, *said):
    [ship] = reply.ships = reply.own(name)
    reply.truth.forecasts[ship.id] = _steering(ship), said


def check_forecasts(truth):
    """Each ship is where a reply said that it would be, unless it was given other orders or lost thrust."""
    forecasts, truth.forecasts, met = truth.forecasts, {}, []
    before, now = truth.closed[truth.turn - 1].by_id(), truth.battle.by_id()
    for id_, (steering, said) in forecasts.items():
        ship, earlier = now.get(id_), before.get(id_)
        is_whole = ship and not ship.destroyed and ship.usable_thrust == earlier.usable_thrust
        if is_whole and _steering(earlier) == steering:
            if not _is_at(ship, *said):
                raise Untrue(f"Untrue (forecast): {ship.name} was to be at {said}, and is at {ship.motion}")
            met.append("forecast_kept")
    return met


@line(r"🧭 The goal “(toward|away|course|stop)(?: from)? ?(.*)” stands until it is reached, lost or replaced\.")
def goal_given(reply, kind, place):
    [goal] = {ship.orders.goal for ship in reply.ships}
    assert goal.kind == kind
    assert is_about(reply, goal, place) if kind in ("toward", "away") else place in ("", str(goal.course))


@line(rf"Launched (NAME) \((\w+)\) at {MOTION}\.")
def launched_at(reply, name, kind, *said):
    [new] = [ship for ship in reply.force.afloat if ship.name == name]
    assert new.kind == kind and new.id not in reply.before.by_id() and _is_at(new, *said)


def _awaited(reading):
    board = reading.board
    return reading.truth.standing() - {*board.ready, *board.computers} if board.rolled else set(board.not_ready)


@line(r"✅ (SIDE) is ready, on turn (\d+)\. (?:Waiting for (.+)|Every side is ready)\.")
def readied(reply, side, turn, awaited):
    assert (side, int(turn)) == (reply.side, reply.turn) and side in reply.board.ready
    assert set(re.split(", | and ", awaited) if awaited else ()) == _awaited(reply)


@line(r"⏳ Every other side is ready, so turn (\d+) waits for (SIDE)\.")
def waited_for(post, turn, side):
    assert (side, int(turn)) == (post.side, post.turn) and _awaited(post) == {side}


@line(r"🎯 (LABEL)(?: \((.+)\))?: .+")
def aimed_at(reply, label, name):
    reply.labels = [label]
    assert name is None or name in (reply.behind(label).name, reply.behind(label).kind)


@line(r"> (NAME), (NUMBER) MU: (.+)")
def fire_filed(reply, name, away, weapons):
    [ship], [label] = reply.own(name), reply.labels
    filed = Counter(id_.split()[0] for id_, aim in ship.orders.fire.items() if aim.label == label)
    assert tally_in(re.sub(r"( at)? \(.+?\)", "", weapons)) <= filed
    assert is_rounded(away, distance(ship, reply.force.contacts[label]))


@line(r"🔥 (NAME) fires (\S+) at (LABEL): range (NUMBER) MU, fire at band (\d+)\.")
def fire_declared(reply, name, weapon, label, away, band):
    [ship] = reply.own(name)
    assert (ship.id, weapon, label, int(band)) in [(s.ship, s.weapon, s.target, s.band) for s in reply.force.shots]
    assert is_rounded(away, distance(ship, reply.force.contacts[label]), 2)


@line(r"Filed for the close of turn (\d+)\..*")
def filed_for(reply, turn):
    assert int(turn) == reply.turn


@line(r"(NAME) will withdraw\. .* It jumps as turn (\d+) closes.*")
def will_withdraw(reply, name, turn):
    [ship] = reply.own(name)
    assert ship.orders.withdraw and int(turn) == reply.turn + (not ship.jumping)


@line(r"(NAME) will (attack|escort) (LABEL|NAME)\.")
def mission_given(reply, name, kind, target):
    [group] = reply.own(name)
    meant = target if kind == "attack" else reply.own(target)[0].id
    assert (group.flight.mission.kind, group.flight.mission.target) == (kind, meant)


@line(r"(NAME) launches (\d+) groups? to .+")
def groups_ordered(reply, name, count):
    [carrier] = reply.own(name)
    assert 0 < int(count) <= len(carrier.orders.launches)


@line(r"(SIDE) has conceded .+")
def conceded(reply, side):
    assert side == reply.side and side in reply.board.conceded
