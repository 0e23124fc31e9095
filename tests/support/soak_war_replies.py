"""Checks the reply to each order on the star map. Most replies go on to show the side as its report does."""

import re

from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.war import actions
from bot.rules.war.numbers import CAPTURE_POINTS
from bot.rules.war.routes import route
from tests.support.soak_war_news import takes_orders
from tests.support.soak_war_reading import WarReading, check_names, stars_in
from tests.support.soak_war_reports import FORCE_LINE, REPORTS, force, state_due
from tests.support.soak_war_truth import points

REPLIES = REPORTS.copy()
_ORDERS = (
    *(actions.MoveForce, actions.SetForce, actions.FormForce, actions.FollowPlan, actions.ReadyForWar),
    *(BuyShips, BuyRepairs, actions.CancelRepairs, actions.HandOver),
    *(actions.GiveSystem, actions.PlaceForce, actions.UndoWarTurn, actions.StartWar),
)
_STANCES = {
    "fight": "fights, and breaks off if it is losing",
    "hold": "fights to the end, and never leaves",
    "avoid": "runs at once, and jumps as soon as it can",
}


def is_read(action):
    return isinstance(action, _ORDERS)


class ReplyReading(WarReading):
    """`before` is the moment before the order, if the war had begun, and `turn` the one on which it was given."""

    def __init__(self, truth, world, now, before, turn, person, order):
        super().__init__(truth, world, now)
        self.before, self.turn, self.person, self.order = before, turn, person, order
        self.unit = None  # the force that was named last

    def named(self, name):
        self.unit = self.now.unit(self.side, name)
        return self.unit

    @property
    def paid(self):
        return self.before.funds[self.side] - self.now.funds[self.side]

    @property
    def way(self):
        return route(self.truth.systems, self.side, self.unit.system, self.unit.destination)


def reply_due(reading, side):
    """An order for one force shows that force alone, and a turn that has closed is told in its report."""
    match reading.order:
        case actions.SetForce(force=name) | actions.FormForce(name=name):
            return {("force", name), *(("ship", hull.name) for hull in reading.now.unit(side, name).ships)}
        case BuyShips() | actions.HandOver():
            return set()
    is_same_turn = reading.truth.turn == reading.turn and not reading.truth.is_over
    return state_due(reading.now, side) if side and is_same_turn else set()


@REPLIES.line(FORCE_LINE)
def one_force(reading, name, *facts):
    force(reading, reading.named(name).name, *facts)


@REPLIES.line(r"([\w ]+), (\d+) points?(?: · hull (\d+)/(\d+)(?: · (?!repairs)[\w /]+)*)?( · repairs paid)?")
def ship(reading, name, worth, left, full, is_paid):
    reading.tell("ship", name)
    [hull] = [hull for hull in reading.unit.ships if hull.name == name]
    assert (int(worth), bool(is_paid)) == (hull.points, hull.id in reading.now.repairs)
    assert int(full or 0) - int(left or 0) <= hull.harm and (full or not hull.harm)


@REPLIES.line(r"Stance `(\w+)`: (.+)\.")
def stance(reading, name, meaning):
    assert name == reading.unit.stance and meaning == _STANCES[name]


@REPLIES.line(r"It has under (\d+) points, so it can scout, but cannot take a system by itself\.")
def too_small(reading, least):
    assert points(reading.unit.ships) < int(least) == CAPTURE_POINTS


@REPLIES.line(r"(FORCE) stays at (STAR)\.")
def stays(reading, name, system):
    assert (reading.named(name).system, reading.way) == (system, []) and system == reading.order.to


@REPLIES.line(r"(FORCE) heads for (STAR)(?:, by way of (STARS)(?: and (\d+) more)?)?\.")
def heads_for(reading, name, system, through, more):
    assert reading.named(name).destination == system == reading.order.to
    assert set(stars_in(through)) <= set(reading.way)
    assert len(stars_in(through)) + int(more or 0) == len(reading.way) - 1


@REPLIES.line(r"It is due as (?:this turn|turn (\d+)) closes\.")
def due(reading, turn):
    assert int(turn or reading.turn) == reading.turn + len(reading.way) - 1 <= reading.truth.terms.turns


@REPLIES.line(r"The war ends before it can arrive\.")
def too_late(reading):
    assert reading.turn + len(reading.way) - 1 > reading.truth.terms.turns


@REPLIES.line(r"A force that moves is not repaired, so what you paid would come back\.")
def leaves_repairs(reading):
    assert any(hull.id in reading.now.repairs for hull in reading.unit.ships)


@REPLIES.line(r"(FORCE) now has the stance `(\w+)`\.")
def new_stance(reading, name, told):
    assert reading.named(name).stance == told == reading.order.stance


@REPLIES.line(r"(FORCE) (searches with active sensors|only listens), from the end of this turn\.")
def sensors(reading, name, words):
    assert reading.named(name).active == ("active" in words) == reading.order.active


@REPLIES.line(r"You are aboard (FORCE), and will command your side in the next battle that it meets\.")
def aboard(reading, name):
    assert reading.now.aboard[reading.side][reading.person] == reading.named(name).name


@REPLIES.line(r"That changes nothing in the battle that it is fighting now\.")
def is_fighting(reading):
    assert any(fight.system == reading.unit.system for fight in reading.truth.running)


@REPLIES.line(r"(FORCE) now has (.+)\.")
def regrouped(reading, name, names):
    check_names(names, [hull for hull in reading.named(name).ships if hull.name in reading.order.ships.split(", ")])


@REPLIES.line(r"In the yard of (SIDE) until the turn closes: (.+)\.")
def bought(reading, side, names):
    assert side == reading.side
    check_names(names, [hull for hull in reading.now.yard(side) if hull.id not in reading.before.hulls])


@REPLIES.line(r"(SIDE) has paid (\d+) points?, and has (\d+) left\.")
def account(reading, side, paid, left):
    new = [hull for hull in reading.now.fleet(side) if hull.id not in reading.before.hulls]
    assert int(paid) == reading.paid == points(new) and int(left) == reading.now.funds[side]


def _with_repairs_in(reading, one, but):
    return [hull for hull in one.fleet(reading.side) if hull.id in one.repairs and hull.id not in but.repairs]


@REPLIES.line(r"Paid (\d+) points? to repair (.+) as the turn closes\.")
def repairs(reading, paid, names):
    assert int(paid) == reading.paid
    check_names(names, _with_repairs_in(reading, reading.now, reading.before))


@REPLIES.line(r"Until then, `/fleet repair cancel:True` takes that back\.")
def can_cancel(reading):
    assert _with_repairs_in(reading, reading.now, reading.before)


@REPLIES.line(r"⚠️ (.+) must have no move ordered, or the repairs are refunded\.")
def repairs_at_risk(reading, names):
    assert all(reading.named(name).destination for name in re.split(", | and ", names))


@REPLIES.line(r"The repairs of (.+) are off, which refunds (\d+) points?\.")
def cancelled(reading, names, refund):
    assert int(refund) == -reading.paid
    check_names(names, _with_repairs_in(reading, reading.before, reading.now))


@REPLIES.line(r"-# Your reports come by DM\.|Commands work there and on this server\.")
def started(reading):
    assert isinstance(reading.order, actions.StartWar) and not reading.world.campaign.policy.has_channels


@REPLIES.line(r"The plan's orders are given\.")
def planned(reading):
    assert isinstance(reading.order, actions.FollowPlan)


@REPLIES.line(r"You no longer command (BATTLE)\.")
def handed_over(reading, name):
    assert name in [fight.name for fight in reading.truth.fights if reading.side in fight.fleets]
    assert not any(reading.side in one.commanders for one in reading.world.campaign.meetings if one.name == name)


@REPLIES.line(r"(?:Turn (\d+) has opened|The last turn has closed), and your report is on its way\.")
def closed(reading, turn):
    truth = reading.truth
    assert truth.turn > reading.turn and (int(turn) == truth.turn if turn else not takes_orders(truth))


@REPLIES.line(r"You command a battle, and the buttons here are for that\.")
def commands_a_battle(reading):
    assert reading.world.campaign.is_commanding(reading.person)


@REPLIES.line(r"That was the last turn, and the war is over\.")
def over(reading):
    assert reading.truth.is_over and not reading.truth.is_called_off


@REPLIES.line(r"(STAR) belongs to (SIDE|no one)\.")
def given(reading, system, owner):
    assert reading.truth.owners.get(system, "no one") == owner


@REPLIES.line(r"(FORCE) is at (STAR), with no move ordered\.")
def placed_there(reading, name, system):
    unit = reading.now.unit(reading.world.campaign.side(reading.order.side).id, name)
    assert (unit.system, unit.destination) == (system, None)


@REPLIES.line(r"Everyone is told\.|Its side is told\.|The turn is undone, and everyone is told\.")
def is_told(reading):
    assert reading.person in reading.world.campaign.referees


@REPLIES.line(r"Next: `/turn next`, or the players' `/ready`, opens turn (\d+) again, with the same dice\.")
def again(reading, turn):
    assert int(turn) == reading.turn == reading.truth.turn + 1 <= reading.truth.terms.turns


@REPLIES.line(r"Next: `/turn next`, or the players' `/ready`, closes the last turn again, with the same dice\.")
def last_again(reading):
    assert reading.truth.turn == reading.truth.terms.turns
