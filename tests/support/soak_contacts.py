"""What a report may say of contacts, of orders and of what to do next, and when each is true."""

import math
import re
from itertools import combinations
from statistics import fmean
from types import SimpleNamespace

from bot.model.results import FIRM, RANK
from bot.rules import movement
from tests.support.soak_plans import CLASSES
from tests.support.soak_reading import clause, labels_in
from tests.support.soak_truth import bears, distance, passed_within

BOGEY_RADIUS = 6
ARRIVED = 6.02  # MU
_SOME = r"(NAMES|NAME(?:, NAME)* and \d+ more)"
_PLACE = r"(LABEL|NAME|Gate|Belt|a ship that has gone|NUMBER, ?NUMBER)"
_ON_TURN = r"(?: on turn (\d+))?"
_LOCKS = {"soft lock": "soft_lock", "hard lock": "hard_lock", "compensated lock": "compensated"}
_KINDS = {"A ship": "ship", "A decoy": "decoy", "A missile salvo": "missile", "A group of fighters": "fighters"}


def is_rounded(said, value, places=1):
    return abs(float(said) - value) <= 0.5 * 10**-places + 0.006


def _each(report, turn=None):
    assert report.labels
    return [report.behind(label, turn) for label in report.labels]


def _results(report, turn=None):
    assert report.labels
    return [report.truth.best_result(report.side, report.id_behind(one), turn or report.turn) for one in report.labels]


@clause("(New|Found again|Damaged|Better|Another ship holds it|Changed|Weaker|Lost)(?= ·)")
def lead(report, word):
    report.lead = word


@clause(r"(LABELS)(?: \((NAME|decoy|missile|fighters)\))?")
def contacts(report, labels, name):
    report.ships, report.labels, word, report.lead = [], labels_in(labels), report.lead, None
    report.seen, report.slack = report.turn, 0
    for label in report.labels:
        old, new = report.known.get(label), report.force.contacts.get(label)
        assert old or new
        assert name is None or name in (report.behind(label).name, report.behind(label).kind)
        assert (word == "New") == (old is None) or (word is None and new.part_of)
        assert word != "Lost" or (old.fresh and not new.fresh)
        assert word != "Found again" or (new.fresh and not old.fresh)
        assert word != "Weaker" or RANK[new.result] < RANK[old.result]
        assert word != "Better" or min(RANK[old.result], FIRM) <= RANK[new.result]
        assert word != "Another ship holds it" or new.locks.items() - old.locks.items()
        assert word != "Changed" or old != new
        assert word != "Damaged" or report.behind(label).condition.rows_lost > old.facts.get("rows_lost", 0)


@clause("(?<=[·>] )(NAME)(?: ·|$)")
def contact_name(report, name):
    assert [one.name for one in _each(report, report.seen)] == [name]


@clause(r"(\d+) more(?=:)")
def unlisted(report, count):
    assert 0 < int(count) <= len(report.force.contacts.keys() - set(report.labels))


@clause("blip")
def blip(report):
    assert report.board.settings.blips and all(RANK[result] <= RANK["blip"] for result in _results(report))


@clause(r"bogey(?: of (\d+) objects?)?")
def bogey(report, count):
    for label, one, result in zip(report.labels, _each(report), _results(report), strict=True):
        is_false = not one.side
        sighted = any(ship.flight and ship.side == report.side for ship in report.objects.values())
        assert is_false or sighted or RANK[result] >= RANK["bogey"]
        assert is_false or RANK[result] < FIRM, label
        if count and not is_false:
            near = [
                o for o in report.objects.values() if o.side == one.side and distance(o, one) <= BOGEY_RADIUS + 0.01
            ]
            assert 1 <= int(count) <= len(near)


@clause("(soft lock|hard lock|compensated lock)")
def lock(report, level):
    assert set(_results(report)) == {_LOCKS[level]}


@clause("firing solution")
def solution(report):
    assert all(RANK[result] >= FIRM for result in _results(report)) and all(one.side for one in _each(report))


@clause(r"stale(?:, last seen on turn (\d+))?")
def stale(report, turn):
    assert all(RANK[result] < RANK["blip"] for result in _results(report))
    if turn:
        # It may last have been seen as a part of another's bogey.
        report.seen, report.slack = int(turn), BOGEY_RADIUS * (report.board.rules == "signature")
        since = [_results(report, later)[0] for later in range(report.seen + 1, report.turn)]
        assert report.seen < report.turn and all(RANK[result] < RANK["blip"] for result in since)


@clause("now part of (LABEL)")
def merged(report, label):
    assert all(distance(one, report.behind(label)) <= BOGEY_RADIUS + 0.01 for one in _each(report))
    report.slack = BOGEY_RADIUS


@clause("destroyed")
def wreck(report):
    assert all(one.destroyed for one in _each(report))


@clause("at POINT")
def position(report, x, y):
    [one] = _each(report, report.seen)
    assert abs(complex(float(x) - one.x, float(y) - one.y)) <= report.slack + 0.08


def _where(report):
    """The place that the report has given for it, without the rounding."""
    [label] = report.labels
    return report.force.contacts[label] if report.slack else report.behind(label, report.seen)


@clause(r"(NUMBER) MU, bearing (\d+) from (NAME)")
def range_and_bearing(report, away, clock, name):
    [ship], there = report.own(name), _where(report)
    assert is_rounded(away, distance(ship, there), 2) and bears(ship, there, int(clock))


@clause(r"(\d+) MU")
def range_from_the_nearest(report, away):
    assert is_rounded(away, min(distance(s, _where(report)) for s in report.force.observers or report.force.afloat), 0)


@clause(f"({'|'.join(_KINDS)})")
def kind(report, words):
    """A decoy passes for a ship, by the rules."""
    assert all(_KINDS[words] in (one.kind, one.kind.replace("decoy", "ship")) for one in _each(report, report.seen))


@clause(rf"(SIDE)(?: ({'|'.join(CLASSES)}))?(?: (ship|decoy|fighters))?(?![\w-])")
def identity(report, side, ship_class, what):
    [one] = _each(report, report.seen)
    assert one.side == side and ship_class in (None, one.design.ship_class)
    assert what in (None, one.kind, one.kind.replace("decoy", "ship"))


@clause("course (NUMBER), velocity (NUMBER)" + _ON_TURN)
def motion(report, course, velocity, turn):
    [one] = _each(report, turn)
    assert is_rounded(course, one.motion.course, 2) and is_rounded(velocity, one.motion.velocity)


@clause(r"(mass|thrust|screens) (\d+)")
def rating(report, field, value):
    assert all(getattr(one.design, field) == int(value) for one in _each(report, report.seen))


@clause(r"apparent mass (\d+)")
def apparent_mass(report, value):
    [design] = [one.design for one in _each(report, report.seen)]
    halvings = design.stealth * (report.board.settings.stealth_form == "mass")
    assert int(value) == (design.apparent_mass or design.mass) // 2**halvings


@clause("(advanced|standard) drive")
def drive(report, word):
    assert all(one.design.advanced_drive == (word == "advanced") for one in _each(report, report.seen))


@clause(
    r"(?=\d+ of|undamaged|no row lost|thrust down|disabled:)(?:(\d+) of (\d+) hull rows lost|(undamaged)|no row lost)?"
    r"(?:(?:, )?thrust down to (\d+))?(?:(?:, )?disabled: (.+?)(?= on turn|$))?" + _ON_TURN
)
def condition(report, lost, rows, undamaged, thrust, disabled, turn):
    for one in _each(report, turn):
        assert one.condition.rows_lost == int(lost or 0) and rows in (None, str(one.design.hull_rows))
        assert thrust is None or one.usable_thrust == int(thrust)
        assert disabled is None or sorted(disabled.replace(" and ", ", ").split(", ")) == sorted(one.disabled)
        assert not undamaged or not (one.condition.hull_lost or one.condition.systems)


@clause("Systems: (.+)")
def systems(report, listed):
    [one] = _each(report, report.seen)
    assert listed.replace(" and ", ", ") == ", ".join(one.design.listed).replace(" and ", ", ")


@clause("(May fire|At extreme range): (.+)")
def may_fire(report, words, names):
    [target], [result] = _each(report), _results(report)
    for ship in report.own(names):
        assert not ship.destroyed
        guns = [one.type for one in ship.design.mounts if one.type.kind and ship.works(one.id)]
        if not report.board.rolled:
            assert RANK[result] >= RANK["bogey"]
        elif not any(gun.is_aimed_at_a_point for gun in guns):
            reach = max(gun.reach for gun in guns) if guns else -1
            assert (
                RANK[result] >= RANK["bogey"]
                and distance(ship, target) <= reach + 12 * (result == "compensated") + 0.01
            )
        assert words == "May fire" or distance(ship, target) > 0


@clause("was a false contact: nothing is there")
def unmasked(report):
    assert not any(label in report.force.contacts for label in report.labels)
    assert not any(report.before.tracks[report.side].objects.get(label) in report.objects for label in report.labels)


@clause("No (new )?contacts")
def no_contacts(report, new):
    live = {label for label, contact in report.force.contacts.items() if not contact.destroyed}
    assert not (live - report.known.keys() if new else live)


@clause("Still on the picture|Contacts has each one in full")
def more_contacts(report):
    assert report.force.contacts


@clause(r"(\d+) other contacts? changed too: see `/contacts`")
def other_contacts(report, count):
    assert 0 < int(count) <= sum(report.known.get(label) != one for label, one in report.force.contacts.items())


@clause("has left the picture, so the attempts filed at it are withdrawn")
def target_lost(report):
    assert not {*report.force.contacts, *(attempt.target for attempt in report.force.filed)} & set(report.labels)


@clause(
    r"Written orders have ended for (NAMES): "
    r"(?:(your side has a contact)|within (NUMBER) MU of (.+?)\. |it is turn (\d+)).*"
)
def orders_ended(report, names, contact, within, goal, turn):
    for ship in report.own(names):
        earlier = report.before.by_id()[ship.id]
        assert earlier.orders.written and not ship.orders.written
        assert not contact or report.force.contacts
        assert not goal or passed_within(ship, earlier, *earlier.orders.written.goal) <= float(within) + 0.02
        assert turn in (None, str(report.turn))


@clause(r"could not carry out `(.+?)`(?:, and held its course)?\. (.*?)(?: It flew `(.+?)` instead\.)?$")
def move_void(report, order, why, flown):
    [ship] = report.ships
    earlier = report.before.by_id()[ship.id]
    if "withdrawing" in why or "launches" in why:
        assert earlier.orders.withdraw if "withdrawing" in why else earlier.orders.launches
    else:
        assert order and ship.usable_thrust < earlier.usable_thrust
    if flown:
        assert ship.motion == movement.plot(earlier, flown, report.board.settings.movement).end
    else:
        assert (ship.motion.course, ship.motion.velocity) == (earlier.motion.course, earlier.motion.velocity)


def _named(report, names):
    """The ships that a list names, and how many it is about."""
    ships = report.own(names)
    return ships, len(ships) + sum(map(int, re.findall(r"(\d+) more$", names)))


def is_about(report, goal, place):
    """Whether the goal is about the contact, the ship, the zone or the point that has this name."""
    if goal.label or goal.ship:
        friend = report.force.by_id().get(goal.ship)
        return place == (goal.label or (friend.name if friend else "a ship that has gone"))
    zone = report.board.zone(place)
    x, y = (zone.x, zone.y) if zone else map(float, re.findall(r"-?[\d.]+", place))
    return goal.point is not None and math.dist(goal.point, (x, y)) < 0.1


@clause(f"Goal of {_SOME}: (?:(toward|away) (?:from )?{_PLACE}|course (\\d+)|(stop|faster|slower))")
def standing_goal(report, names, way, place, course, speed):
    ships, count = _named(report, names)
    [goal] = {ship.orders.goal for ship in ships}
    assert goal and goal.kind == (way or speed or "course") and course in (None, str(goal.course))
    assert not way or is_about(report, goal, place)
    assert not any(ship.destroyed or ship.orders.withdraw for ship in ships)
    assert count <= sum(ship.orders.goal == goal for ship in report.force.afloat)


def _had_goal(report, names, place=None):
    """Each ship with the goal that it had as the last turn closed. In mid-turn, it may have been given one since."""
    ships, _ = _named(report, names)
    earlier = report.before.by_id()
    pairs = [(ship, ship.orders.ended_goal and ship.orders.ended_goal.goal) for ship in ships]
    assert all(goal and goal != ship.orders.goal for ship, goal in pairs)
    assert not report.is_opening or all(goal == earlier[ship.id].orders.goal for ship, goal in pairs)
    assert place is None or all(is_about(report, goal, place) for _, goal in pairs)
    return pairs


def _centre(ships):
    return SimpleNamespace(x=fmean(ship.x for ship in ships), y=fmean(ship.y for ship in ships))


@clause(f"{_SOME} reached {_PLACE}")
def goal_reached(report, names, place):
    [goal], earlier = {goal for _, goal in _had_goal(report, names, place)}, report.before.by_id()
    assert goal.kind == "toward"
    # A formation arrives as its centre does. The list may leave ships out, or have several formations in it.
    together = [ship for ship in report.objects.values() if ship.side == report.side and ship.id in earlier]
    together = [ship for ship in together if earlier[ship.id].orders.goal == goal]
    formations = (some for size in range(len(together)) for some in combinations(together, size + 1))
    moves = ((_centre(some), _centre([earlier[ship.id] for ship in some])) for some in formations)
    assert any(passed_within(*move, *goal.point) <= ARRIVED for move in moves)


@clause(rf"{_SOME} got (\d+) MU clear of {_PLACE}")
def goal_cleared(report, names, away, place):
    """From a contact or a ship, the range is to where the side expects it to be after another move."""
    for ship, goal in _had_goal(report, names, place):
        assert goal.kind == "away"
        assert not goal.point or math.dist((ship.x, ship.y), goal.point) >= int(away) - 0.01


@clause(
    f"The goal of {_SOME} has ended: "
    "(?:(LABEL) is destroyed, or your sensors have lost it|the ship that it named is gone)"
)
def goal_lost(report, names, label):
    for _, goal in _had_goal(report, names, label):
        assert bool(goal.label) == bool(label)
        subject = report.force.contacts.get(label) if label else report.force.by_id().get(goal.ship)
        assert subject is None or subject.destroyed


@clause("Order sheet has the other ships' goals")
def more_goals(report):
    assert len({ship.orders.goal for ship in report.force.afloat} - {None}) > 3


@clause("Other ships' goals have ended too")
def more_goals_ended(report):
    assert len({ship.orders.ended_goal for ship in report.force.afloat} - {None}) > 3


@clause(r"No mission for (NAMES|NAME(?:, NAME)* and \d+ more)\. Give one with `/fighters`")
def idle_groups(report, names):
    assert all(group.flight.endurance and not group.flight.mission for group in report.own(names))


@clause(
    r"(NAMES|NAME(?:, NAME)* and \d+ more) cannot land while (NAME) uses thrust\. "
    r"`/move ship:\2 order:hold` allows it"
)
def blocked_landing(report, names, carrier):
    [home] = report.own(carrier)
    assert home.orders.move or home.orders.written
    assert all(group.flight.mission.kind == "land" for group in report.own(names))


@clause(r"The (net|pool) of (NAME) has (\d+) points? for the (\d+) filed, so its attempts are cut short.*")
def pool_short(report, _what, name, points, filed):
    assert (
        report.own(name)
        and int(points) < int(filed)
        and (report.before.forces[report.side] if report.is_opening else report.force).filed
    )


def _gone(report):
    now = {ship.id for ship in report.force.afloat}
    return {id_ for id_, ship in report.objects.items() if ship.side == report.side} - now


@clause(
    r"The net of (NAME) has lost a ship, whose share ends with the turn of the loss"
    r"(?:\. It was the alternate: name another with `/datalink alternate`)?"
)
def net_member_lost(report, flagship):
    assert report.own(flagship) and _gone(report)


@clause(
    r"takes over the net as flagship\. The net's pool is halved for the rest of the battle, "
    r"and fell to (\d+) points? for the turn of the loss"
)
def net_taken_over(report, points):
    [ship] = report.ships
    nets = [net for net in report.force.nets if net.flagship == ship.id and net.halved]
    assert (nets or ship.id in _gone(report)) and (report.is_opening or nets[0].points == int(points))


@clause(
    r"The net has lost its flagship and has collapsed\. Its locks last only the turn of the loss\. After that its "
    r"ships have their full pools, and cannot link again in this battle"
)
def net_collapsed(report):
    assert _gone(report) and not {net.flagship for net in report.force.live_nets} & _gone(report)


@clause(r"The net had (\d+) attempts? filed, which will not be made")
def attempts_lost(report, count):
    assert not report.is_opening or int(count) <= len(report.before.forces[report.side].filed)


@clause(r"The campaign has been restored\. This is how turn (\d+) stands")
def restored(report, turn):
    assert int(turn) == report.turn


@clause("The battle is decided(, and waits for the referee to end it)?")
def decided(report, waits):
    assert report.truth.result() and bool(waits) == report.board.policy.has_referee


@clause("Your side is out of this battle, so no turn waits for it")
def out(report):
    assert report.side not in report.truth.standing()


@clause(r"Deadline: <t:(\d+):F> \(<t:\1:R>\)")
def deadline(report, at):
    assert int(at) == report.board.due_at


@clause("The computer is playing your side")
def computer(report):
    assert report.side in report.board.computers


@clause("Your side is ready; you can still change its orders")
def ready(report):
    assert report.side in report.board.ready and not report.board.closed


@clause(r"Turn (\d+) has closed(?:\. The referee opens the next)?")
def closed(report, turn):
    assert int(turn) == report.turn and report.board.closed


@clause(r"Your ships are flying their written orders\. `/ready` when you have read this")
def bound(report):
    assert all(ship.orders.written for ship in report.force.afloat)


@clause("(?:Next: |then )?`/ready`|Next")
def next_step(report):
    assert report.side in report.truth.standing() and not report.truth.result()


@clause("`/scan` to spend your points|`/scan target:(LABEL)` with the points that are left")
def next_scan(report, label):
    assert any(account.points for account in (*(ship.pool for ship in report.force.afloat), *report.force.nets))
    assert label is None or label in report.force.contacts


@clause("`/fire` if you wish")
def next_fire(report):
    assert any(contact.is_live for contact in report.force.contacts.values())


@clause("`/move`")
def next_move(report):
    assert any(ship.usable_thrust for ship in report.force.afloat)


@clause("`/scan mode:active` (may get a solution|sees more)( next turn)?, but is loud")
def next_active(report, _gain, later):
    assert report.force.observers and bool(later) == report.board.sealed
