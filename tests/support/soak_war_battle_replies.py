"""Checks the reply to each order that a commander gives in a war's battle.

The soak of battles passes over the words that it does not know. Here every word must be known, so where one of its
patterns is loose, its check is called from a pattern that is exact.
"""

import math
import re
from collections import Counter

from bot.model import orders
from bot.picture import fire_plan, nets
from bot.picture.gunnery import known_screens
from bot.picture.places import expected_at
from bot.picture.pools import will_be_active
from bot.rules.combat.damage import jobs, parties
from bot.rules.combat.flight import BLAST
from bot.rules.war.meetings import FIRST_JUMP, PLANET
from tests.support import soak_contacts, soak_replies
from tests.support.soak_contacts import is_rounded
from tests.support.soak_reading import WORDS, Lines, labels_in, tally_in
from tests.support.soak_replies import MOTION
from tests.support.soak_war_reading import SIDE

_NAME = r"[A-Z][\w'-]*(?: [A-Z][\w'-]*)*(?: \d+)?(?: flight \d+)?"
_NAMES = rf"{_NAME}(?:(?:, | and ){_NAME})*(?: and \d+ more)?"
BATTLE_REPLIES = Lines(knows_every_line=True, words=WORDS | {"SIDE": SIDE, "NAMES": _NAMES, "NAME": _NAME})
BATTLE_REPLIES.borrow(soak_replies.LINES, soak_replies.launched_at, soak_replies.readied, soak_replies.mission_given)
line = BATTLE_REPLIES.line
_SWITCHES = {
    "active sensors": "active",
    "ECM": "ecm_on",
    "screens": "screens_on",
    "cloak": "cloak_on",
    "shroud": "shroud",
}


def _ordered(reply, name):
    """The ship of that name, which must be the one that the order was for."""
    [ship] = reply.ships = reply.own(name)
    assert name == reply.order.ship
    return ship


def _check_list(reply, names, ids):
    told, more = {ship.id for ship in reply.own(names)}, re.search(r"(\d+) more$", names)
    assert told <= set(ids) and len(told) + int(more[1] if more else 0) == len(set(ids))


@line(rf"(NAME), (?:`(\S+)`|holding course and velocity): next turn it will be at {MOTION}\.")
def moved(reply, name, move, *said):
    assert (move or "") == (_ordered(reply, name).orders.move or "")
    soak_replies.forecast(reply, name, *said)


@line(r"A ship that uses thrust is not running quiet that turn\.")
def thrust_is_loud(reply):
    [ship] = reply.ships
    assert ship.orders.move and reply.board.rules == "signature"


@line(r"(NAME) now: ([\w ,]+)\.")
def giving_off(reply, name, states):
    ship, is_heard = _ordered(reply, name), reply.board.rules == "signature"
    true = {
        "active sensors on": ship.is_active,
        "ECM on": ship.working_ecm != "none",
        "screens up": ship.screens_up,
        "cloaked": ship.is_cloaked,
        "shrouded": ship.shrouded,
        "charging its FTL drive": ship.jumping,
        "running quiet": is_heard and ship.is_quiet,
    }
    plain = ["passive", *["not running quiet"] * is_heard]
    assert states.split(", ") == ([state for state, holds in true.items() if holds] or plain)


@line(r"From the next turn's opening: ([\w ,]+)\.|No change is ordered\.")
def switched(reply, changes):
    [ship], pairs = reply.ships, (one.rpartition(" ") for one in (changes.split(", ") if changes else ()))
    told = {_SWITCHES[what]: {"on": True, "off": False}[state] for what, _, state in pairs}
    assert told.get("active", ship.is_active) == will_be_active(reply.force, ship)
    assert told | {"active": None} == ship.orders.emissions | {"active": None}


@line(r"It moves as the turn opens\. Until then `/launch ship:(NAME) kind:(\w+) cancel:True` takes that back\.")
def launch_stands(reply, name, kind):
    assert _ordered(reply, name).launches and kind == reply.order.kind


@line(
    r"🎯 (LABEL)(?: \((.+)\))?: about (NUMBER) (damage|kills)"
    r"(?: if (unscreened)?(?: and )?(nothing is shot down or misses)?)?"
)
def expected(reply, label, name, amount, unit, unscreened, unstopped):
    soak_replies.aimed_at(reply, label, name)
    firings = [one for one in reply.new_firings if one.contact.label == label]
    assert firings and (unit == "kills") == (reply.force.contacts[label].facts.get("kind") == "fighters")
    if unit == "kills":
        assert is_rounded(amount, sum(not one.point for one in firings) / 6)
        return
    assert is_rounded(amount, sum(one.expected for one in firings))
    assert bool(unscreened) == any(one.system.type.screened and known_screens(one.contact) is None for one in firings)
    assert bool(unstopped) == any(one.point for one in firings)


def _chance(firing):
    weapon = firing.system.type
    if firing.point:
        return "at ({:g}, {:g})".format(*(round(one, 1) + 0.0 for one in firing.point))
    value = weapon.at_range(firing.range)
    return f"({value} {'die' if value == 1 else 'dice'})" if weapon.method in ("beam", "graser") else f"({value}+)"


@line(r"> (NAME), (NUMBER) MU: (.+)")
def weapons_aimed(reply, name, away, weapons):
    soak_replies.fire_filed(reply, name, away, weapons)
    own = [one for one in reply.new_firings if one.ship.name == name and [one.contact.label] == reply.labels]
    true = Counter(f"{one.system.type.name} {_chance(one)}".replace(",", "") for one in own)
    assert tally_in(re.sub(r"(?<=\d),", "", weapons)) == true


@line(r"⚠️ That point is (NUMBER) MU from where (LABEL) is expected\. It hits only within (\d+) MU\.")
def aimed_wide(reply, gap, label, reach):
    [point] = {one.point for one in reply.new_firings if one.point and one.contact.label == label}
    true = math.dist(point, expected_at(reply.picture, reply.force.contacts[label]))
    assert is_rounded(gap, true) and true > int(reach) == BLAST


@line(r"⚠️ On present orders a bolt will also hit (.+)\.")
def bolt_endangers(reply, names):
    at_risk = {ship.name for one in reply.firings for ship in fire_plan.endangered(reply.picture, one)}
    assert set(re.split(", | and ", re.sub(r" and \d+ more$", "", names))) <= at_risk


@line(r"Filed for the close of turn (\d+)\. `/fire withdraw:True` takes back all your fire\.")
def fire_stands(reply, turn):
    soak_replies.filed_for(reply, turn)
    assert reply.new_firings


@line(r"🎯 Fire is ordered at (LABELS)\.")
def plan_fired(reply, labels):
    assert set(labels_in(labels)) == {one.contact.label for one in reply.new_firings}


@line(r"(NAMES) could fire (\d+) weapons? that got no order\.( Fire works until the turn closes\.)?")
def weapons_idle(reply, names, count, has_time):
    idle = fire_plan.plan(reply.picture, reply.force.afloat)
    _check_list(reply, names, [one.ship.id for one in idle])
    assert int(count) == len(idle) and not any(one.system.id in one.ship.orders.fire for one in idle)
    assert bool(has_time) == bool(reply.board.not_ready)


@line(r"(NAME) launches (\d+) groups? to (attack|escort) (LABEL|NAME), and uses no thrust in that move\.")
def groups_launched(reply, name, count, kind, target):
    soak_replies.groups_ordered(reply, name, count)
    meant = target if kind == "attack" else reply.own(target)[0].id
    assert int(count) <= sum(one[:2] == (kind, meant) for one in _ordered(reply, name).orders.launches.values())


@line(r"(NAME) will hold its course instead of `(\S+)`\. A carrier uses no thrust as it launches\.")
def move_given_up(reply, name, move):
    ship = _ordered(reply, name)
    assert ship.orders.launches and ship.orders.move == move


line(r"✈️ No mission for (NAMES)\. Give one with `/fighters`\.")(soak_contacts.idle_groups)
line(r"✈️ (NAMES) cannot land while (NAME) uses thrust\. `/move ship:\2 order:hold` allows it\.")(
    soak_contacts.blocked_landing
)


@line(r"(NAME) has (\d+) damage control part(?:y|ies)\.")
def crew(reply, name, count):
    assert int(count) == parties(_ordered(reply, name))


@line(r"(As this turn closes:)|They have no job that they can do\.")
def has_jobs(reply, has_any):
    assert bool(has_any) == bool(jobs(*reply.ships))


@line(r"- `(.+)`: repaired on (\d) or less")
def job(reply, system, needs):
    [ship] = reply.ships
    assert system in ship.condition.systems and (system, int(needs)) in [(one.id, at) for one, at in jobs(ship)]


@line(
    r"(NAME) will withdraw\. It holds its course, and next turn it is loud and fires only in defence\. "
    r"It jumps as turn (\d+) closes, and falls back\."
)
def withdrawing(reply, name, turn):
    soak_replies.will_withdraw(reply, name, turn)
    assert not _ordered(reply, name).jumping and int(turn) >= FIRST_JUMP


@line(r"Fighters that have not landed by then stay behind\.")
def fighters_stay(reply):
    [ship] = reply.ships
    assert any(one.flight and one.flight.carrier == ship.id for one in reply.force.afloat)


@line(r"`/withdraw ship:(NAME) cancel:True` takes that back\.")
def withdrawal_stands(reply, name):
    assert _ordered(reply, name).orders.withdraw


@line(
    r"(SIDE) has conceded ([\w ]+)\. The computer runs with its ships, which jump out as soon as they can, but not "
    r"before turn (\d+) closes\. Until then they can be fired on, and they no longer count in ([\w ]+)\."
)
def yielded(reply, side, battle, turn, zone):
    assert (side, battle, int(turn), zone) == (reply.side, reply.board.name, FIRST_JUMP, PLANET.name)
    assert reply.force.has_yielded


def _net_of(reply, flagship):
    [ship] = reply.own(flagship)
    [net] = [net for net in reply.force.live_nets if net.flagship == ship.id]
    return net


@line(r"Filed by (the net of )?(NAME): (\d+) points? at (LABEL)\.")
def attempt_filed(reply, is_net, name, points, label):
    pool = _net_of(reply, name) if is_net else _ordered(reply, name)
    [attempt] = [one for one in reply.force.filed if one.key == (pool.id, label)]
    assert attempt.points == int(points) and not (attempt.active or attempt.repeat)


@line(r"It resolves as turn (\d+) opens\. Filing again replaces it; `/pool clear` withdraws it\.")
def attempt_resolves(reply, turn):
    assert int(turn) == reply.turn + 1 and reply.force.filed


@line(r"The net is formed\.")
def net_formed(reply):
    assert isinstance(reply.order, orders.FormNet) and _net_of(reply, reply.order.ship).joining


@line(r"It joins the net\.")
def net_joined(reply):
    assert _ordered(reply, reply.order.ship).id in _net_of(reply, reply.order.flagship).joining


@line(r"The alternate is named\.")
def alternate_named(reply):
    assert _ordered(reply, reply.order.ship).id in [net.alternate for net in reply.force.live_nets]


@line(r"Net of (NAME): (\d+) points? left, (\d+) next turn")
def net_points(reply, flagship, left, coming):
    net = reply.net = _net_of(reply, flagship)
    assert (int(left), int(coming)) == (net.points, nets.next_points(reply.board, reply.force)[net.id])


@line(r"> (Members|Joining|Leaving)(?: next turn)?: (NAMES)")
def net_ships(reply, which, names):
    _check_list(reply, names, getattr(reply.net, which.lower()))


@line(r"> Alternate: (NAME)|> No alternate")
def net_alternate(reply, name):
    assert reply.net.alternate == (name and reply.own(name)[0].id)


@line(r"> Halved by the loss of its first flagship; it takes no new members")
def net_halved(reply):
    assert reply.net.halved


@line(r"(In no net|Cannot link again in this battle): (NAMES)")
def unlinked(reply, words, names):
    loose = [ship for ship in reply.force.observers if not reply.force.net_of(ship)]
    _check_list(reply, names, [ship.id for ship in loose if ship.pool.lost_flagship == (words != "In no net")])


@line(r"The flagship spends a net's pool with `/pool allocate net:True ship:`\.")
def net_advice(reply):
    assert reply.force.live_nets
