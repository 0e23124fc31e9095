"""What a referee's digest may say, line by line, and when each line is true. A line that no one knows is a failure."""

import re
from collections import Counter

from bot.model.results import RANK
from tests.support import soak_results
from tests.support.soak_fights import has_died
from tests.support.soak_reading import Lines, Reading, labels_in, names_in
from tests.support.soak_truth import distance

LINES = Lines(knows_every_line=True)
line = LINES.line


class DigestReading:
    def __init__(self, truth, known, *, is_opening):
        self.truth, self.known, self.is_opening = truth, known, is_opening
        self.battle, self.objects, self.rolls = truth.battle, truth.objects(truth.turn), truth.latest
        self.attacks = [roll for roll in self.rolls if roll.kind in ("fire", "strike", "dogfight")]
        self.side = self.roll = None  # those of the lines above

    def report_of(self, side):
        return Reading(self.truth, side, self.known[side], is_opening=self.is_opening)

    def named(self, full_name):
        side, _, name = full_name.partition("/")
        [ship] = self.report_of(side).own(name)
        return ship


@line(r"(SIDE) detects (none|\d+) of (\d+) objects?\.")
def detects(digest, side, held, count):
    digest.side, truth = side, digest.truth
    enemies = [ship for ship in digest.battle.ships if ship.side != side and not ship.destroyed]
    rolled = sum(RANK[truth.best_result(side, ship.id, truth.turn)] > RANK["blip"] for ship in enemies)
    held = 0 if held == "none" else int(held)
    # Fighters that find their target earn a bogey with no roll.
    groups = sum(bool(ship.flight) and ship.side == side for ship in digest.objects.values())
    assert int(count) == len(enemies) and rolled <= held <= min(rolled + groups, len(enemies))


@line(
    r"- (NAME) → (?:(SIDE/NAME)|false contact (\S+)), (NUMBER) MU: ([a-z ]+) \((passive|active|sweep|aimed)"
    r"(?: (\d)([+-]\d+) = (-?\d+)|, cost (\d+), points (\d+), dice (\d+)(?: \(([1-6 ]+)\))?, hits (\d+))\)"
)
def sensor_roll(digest, source, target, false, away, result, kind, die, modifier, total, *pool):
    cost, points, dice, faces, hits = pool
    said = (digest.side, source, kind, result, [*map(int, (die or faces or "").split())], int(total or hits))
    [digest.roll, *_] = [
        roll
        for roll in digest.rolls
        if roll.source
        and roll.target
        and (roll.side, roll.source.name, roll.kind, roll.result.replace("_", " "), [*roll.faces], roll.total) == said
        and (f"{roll.target.side}/{roll.target.name}" == target if target else not roll.target.side)
        and abs(distance(roll.source, roll.target) - float(away)) <= 0.011
        and (die or (roll.cost, roll.points, roll.dice) == (int(cost), int(points), int(dice)))
    ]
    assert not die or int(die) + int(modifier) == int(total)
    assert not false or false[0].isdigit() or digest.battle.tracks[digest.side].objects[false] == digest.roll.target.id


@line("> (.*)")
def working(digest, terms):
    roll, amount = digest.roll, sum(map(int, re.findall(r" ([+-]\d+)(?:;|$)", terms)))
    assert roll.cost == max(1, amount) if roll.cost else roll.total - roll.faces[0] == amount


@line(r"- and (\d+) more(?: (?:pair|check|ship)s?)?")
def left_out(digest, count):
    assert 0 < int(count) < len(digest.rolls)


@line(r"(SIDE) holds false contacts: (LABELS)(?: and (\d+) more)?\.")
def false_contacts(digest, side, labels, more):
    false = {label for label, id_ in digest.battle.tracks[side].objects.items() if id_.startswith("ghost")}
    assert set(labels_in(labels)) <= false and len(labels_in(labels)) + int(more or 0) == len(false)


@line(
    r"(?=.)(?:(No rolls\.)|(\d+) (?:sensor )?rolls?, with the working, in (?:the attached file|`rolls.csv`)\. ?)?"
    r"(The dice of the fight are in `combat.csv`\.)?"
)
def roll_count(digest, _none, count, fight):
    assert int(count or 0) == sum(roll.source is not None and not roll.fight for roll in digest.rolls)
    assert bool(fight) == any(roll.fight for roll in digest.rolls)


@line(r"(SIDE) scans, (passive|active), with (.+)\.")
def scans(digest, side, mode, names):
    scanners = {roll.source.name for roll in digest.rolls if roll.source and (roll.side, roll.kind) == (side, mode)}
    assert scanners <= set(names_in(names)) or names.endswith("more")
    assert not any(ship.destroyed for ship in digest.report_of(side).own(names))


@line(r"(SIDE) spends (\d+) of its points (?:at (LABEL)|on a sweep)\.")
def spends(digest, side, points, label):
    assert {(roll.side, roll.kind) for roll in digest.rolls if roll.source} <= {(side, "aimed" if label else "sweep")}
    assert sum(roll.points for roll in digest.rolls) <= int(points)


@line(r"The fight on turn (\d+)")
def fight_turn(digest, turn):
    assert int(turn) == digest.truth.turn - 1 and any(roll.fight for roll in digest.rolls)


@line(r"(SIDE) (?:does (\d+) damage in (\d+) attacks?)?(?: and )?(?:scores (\d+) hits? in defence)?\.")
def side_total(digest, side, damage, attacks, kills):
    digest.side, own = side, [roll for roll in digest.attacks if roll.side == side]
    assert int(attacks or 0) == len(own)
    assert int(damage or 0) == sum(roll.total for roll in own if roll.target and not roll.target.flight)
    assert int(kills or 0) == sum(r.total for r in digest.rolls if (r.side, r.kind) == (side, "defence") and r.target)


@line(r"- (NAME) → (SIDE/NAME): (\d+) (damage|hits?)")
def pair_total(digest, source, target, amount, unit):
    ship = digest.named(target)
    at_it = [roll for roll in digest.attacks if roll.target and roll.target.id == ship.id]
    assert int(amount) == sum(roll.total for roll in at_it if (roll.side, roll.source.name) == (digest.side, source))
    assert (unit != "damage") == bool(ship.flight)


@line(
    r"(💥 Destroyed|Withdrawn|Left with a side that conceded|Charging to withdraw|No longer able to withdraw): (.+)\."
)
def fates(digest, fate, names):
    ships = [digest.named(name) for name in re.split(", | and ", names) if not name.endswith("more")]
    words = {
        "💥": "is destroyed",
        "Withdrawn": "has jumped out, to your reserve",
        "Left": "has left the battle",
        "Charging": "is charging its FTL drive, and jumps as this turn closes",
        "No": "has lost its FTL drive, and stays",
    }[fate.split()[0]]
    for ship in ships:
        digest.report_of(ship.side).read(f"{ship.name} {words}")
    if fate.endswith("Destroyed") and not names.endswith("more"):
        dead = [one for one in digest.objects.values() if has_died(digest.report_of(one.side), one)]
        assert {one.id for one in dead if one.kind == "ship"} <= {one.id for one in ships}


@line("Thresholds:|Damage control:")
def checks_follow(digest):
    assert any(roll.fight for roll in digest.rolls)


def _kind(system):
    """Without its arcs and its number."""
    return re.sub(r"( [A-Z/]+)?( #?\d+)?$", "", system)


def _systems(text):
    listed = re.split(", | and ", text.replace(" (in part)", ""))
    return Counter(_kind(one) for one in listed if one != "nothing" and not one.endswith(" more"))


def _rolled_for(digest, kind, ship, is_meant):
    rolls = [roll for roll in digest.rolls if roll.kind == kind and roll.source.id == ship.id and is_meant(roll)]
    return Counter(_kind(roll.fight.system) for roll in rolls)


@line(r"- (SIDE/NAME) \((\d+) of (\d+) hull left\), on (\d)\+, loses (.+)")
def threshold_check(digest, name, left, full, needs, lost):
    ship = digest.named(name)
    assert (int(left), int(full)) == (ship.design.hull - ship.condition.hull_lost, ship.design.hull)
    assert _systems(lost) <= _rolled_for(digest, "threshold", ship, lambda r: r.faces[0] >= r.fight.needs == int(needs))


@line(r"- (SIDE/NAME) repairs (.+)")
def repairs_made(digest, name, jobs):
    assert _systems(jobs) <= _rolled_for(digest, "repair", digest.named(name), lambda r: r.faces[0] <= r.fight.needs)


@line("(SIDE): (.+)")
def news_of_a_side(digest, side, news):
    digest.report_of(side).read(news)


@line(r"Fire declared on turn (\d+), for you to settle:")
def unsettled(digest, turn):
    assert int(turn) == digest.truth.turn - 1


@line(r"🔥 (SIDE/NAME) fires .+ at (LABEL), which is (.+): range NUMBER MU, fire at band \d+\.")
def fire_to_settle(digest, firer, label, what):
    side = digest.named(firer).side
    if label in digest.truth.closed[digest.truth.turn - 1].tracks[side].objects:
        one = digest.objects.get(digest.report_of(side).id_behind(label))
        assert what == "a removed object" or (one.name in names_in(what) if one else what == "a false contact")


@line(r"The battle is decided\. (.+) `/battle end` ends it, and tells the sides\.")
def verdict(digest, text):
    soak_results.read(digest.truth, text)
