"""What a report may say of a fight, and when each is true."""

import re
from collections import Counter, defaultdict
from types import SimpleNamespace

from bot.model.results import FIRM, RANK
from bot.model.weapons import WEAPONS
from tests.support.soak_reading import Untrue, clause, faces_in, labels_in, tally_in
from tests.support.soak_truth import bears, distance

SEARCH_RANGE = 18
_SOURCE = "(?:LABEL|NAME|an unseen enemy)"


def _ships(report):
    assert report.ships
    return report.ships


def _earlier(report, ship):
    """A group that has just launched starts from its carrier."""
    earlier = report.before.by_id()
    return earlier.get(ship.id) or earlier[ship.flight.carrier]


def _weapon(roll):
    return roll.fight.system.split()[0]


def _faces(rolls):
    return Counter(face for roll in rolls for face in roll.faces)


def _screens(rolls):
    return {int((re.findall(r"screens (\d)", roll.fight.working) or [0])[0]) for roll in rolls}


def _has_left(report, ship):
    return ship.id in report.before.by_id() and ship.id not in report.battle.by_id()


def has_died(report, ship):
    """One that has left is marked as destroyed too, so the proof is the damage that it took."""
    earlier = report.before.by_id().get(ship.id)
    if not report.is_opening or (earlier and earlier.destroyed):
        return ship.destroyed and not report.is_opening
    rolls = report.harm_to(ship)
    damage = sum(roll.total for roll in rolls)
    least = (earlier.flight.craft if ship.flight else earlier.hull_left) if earlier else 1
    return damage >= least and any(roll.target.destroyed for roll in rolls)


@clause("(?!(?<=[·>] )NAME(?: ·|$))(?:Each of )?(NAMES)")
def ships(report, names):
    """A name that stands alone among a contact's facts is the contact's."""
    report.ships = report.own(names)


@clause("is destroyed")
def destroyed(report):
    for ship in report.ships or [report.behind(label) for label in report.labels]:
        assert has_died(report, ship)
        report.note("destroyed", ship.id)


@clause("has jumped out, to your reserve")
def jumped(report):
    for ship in _ships(report):
        assert _has_left(report, ship) and _earlier(report, ship).jumping and not has_died(report, ship)


@clause("has left the battle")
def left(report):
    for ship in report.ships or [report.behind(label) for label in report.labels]:
        assert _has_left(report, ship) and not has_died(report, ship)
        assert ship.side in report.board.conceded or _earlier(report, ship).jumping


@clause("is charging its FTL drive, and jumps as this turn closes")
def charging(report):
    assert all(ship.orders.withdraw and ship.works("ftl") and not ship.destroyed for ship in _ships(report))


@clause("has lost its FTL drive, and stays")
def stranded(report):
    assert all(not ship.works("ftl") and not _has_left(report, ship) for ship in _ships(report))


@clause(r"hull (\d+)/(\d+)")
def hull(report, boxes, full):
    for ship in _ships(report):
        assert (int(full) - int(boxes), int(full)) == (ship.condition.hull_lost, ship.design.hull)
        earlier = _earlier(report, ship)
        lost = earlier.hull_left + sum(earlier.armour_left) - int(boxes) - sum(ship.armour_left)
        assert lost == sum(roll.total for roll in report.harm_to(ship))


@clause(r"armour (\d+)/(\d+)")
def armour(report, boxes, full):
    for ship in _ships(report):
        assert (int(full) - int(boxes), int(full)) == (sum(ship.condition.armour_lost), sum(ship.design.armour))


@clause(r"thrust (\d+)/(\d+)")
def thrust(report, now, full):
    for ship in _ships(report):
        halves = {None: 2, "damaged": 1, "disabled": 0}[ship.condition.systems.get("drive")]
        assert (int(now), int(full)) == (ship.design.thrust * halves // 2, ship.design.thrust)


@clause(r"(fire controls|screens) (\d+)/(\d+)")
def still_working(report, what, now, full):
    for ship in _ships(report):
        fitted = ship.design.screens if what == "screens" else ship.design.fire_controls
        lost = [id_ for id_ in ship.condition.systems if id_.startswith(what.removesuffix("s"))]
        assert (int(now), int(full)) == (fitted - len(lost), fitted)


@clause("no FTL")
def no_ftl(report):
    assert all(ship.condition.systems["ftl"] == "disabled" for ship in _ships(report))


@clause("sensors damaged")
def sensors(report):
    assert all(ship.condition.systems["sensors"] == "damaged" for ship in _ships(report))


@clause(r"(\d+) systems? lost")
def systems_lost(report, count):
    assert all([*ship.condition.systems.values()].count("disabled") == int(count) for ship in _ships(report))


@clause(r"(\d+) craft, endurance (\d+)")
def flight(report, craft, endurance):
    assert all((ship.flight.craft, ship.flight.endurance) == (int(craft), int(endurance)) for ship in _ships(report))


@clause(rf"(WEAPONS) from ({_SOURCE}(?:, {_SOURCE})*), bearing (\d+): (no|[\d+]+) (damage|hits?)")
def attacked(report, weapons, sources, clock, amounts, unit):
    sources = sources.split(", ")
    amounts = [0] * len(sources) if amounts == "no" else map(int, amounts.split("+"))
    for source, amount in zip(sources, amounts, strict=True):
        by = report.id_behind(source) if labels_in(source) else next((s.id for s in report.own(source)), None)
        for ship in _ships(report):
            assert (unit != "damage") == bool(ship.flight)
            line = SimpleNamespace(target=ship.id, by=by, clock=int(clock), weapons=tally_in(weapons), damage=amount)
            report.note("attacked", line)


@clause(r"(\d+) damage from bearings? ((?:\d+(?:, | and )?)+)")
def harmed(report, amount, clocks):
    for ship in _ships(report):
        assert int(amount) == sum(roll.total for roll in report.harm_to(ship))
        report.note("bearings", ship.id, set(map(int, re.findall(r"\d+", clocks))))


@clause("Shortened: the attached file has the whole report, with the dice")
def shortened(report):
    report.note("shortened")


def _systems(rolls):
    return Counter(re.sub(r" \d+$", "", roll.fight.system).replace("fighters", "hangar") for roll in rolls)


@clause(r"Threshold (\d)\+: (.+)")
def threshold(report, needs, harm):
    harm = re.sub("all held|lost ", "", harm.replace("thrust halved", "drive").replace(" down to basic", ""))
    for ship in _ships(report):
        rolls = report.rolled("threshold", ship)
        phases = [[r for r in rolls if r.fight.phase == phase] for phase in {roll.fight.phase for roll in rolls}]
        checks = [(own[0].fight.needs, _systems(r for r in own if r.faces[0] >= r.fight.needs)) for own in phases]
        assert ship.condition.rows_lost > _earlier(report, ship).condition.rows_lost
        assert (int(needs), tally_in(harm.replace(";", ","))) in checks or not (rolls or harm)


@clause("Damage control (?:repaired ([^;]+))?(?:; )?(?:failed on (.+))?")
def damage_control(report, repaired, failed):
    for ship in _ships(report):
        rolls = report.rolled("repair", ship)
        assert tally_in(repaired) == _systems(roll for roll in rolls if roll.faces[0] <= roll.fight.needs)
        assert tally_in(failed) == _systems(roll for roll in rolls if roll.faces[0] > roll.fight.needs)


@clause(r"Point defence(?: for (NAMES))?: (?:(DICE), (\d+) hits?)?(?:; )?(?:(\d+) attackers? not detected)?")
def point_defence(report, covered, dice, hits, missed):
    for ship in _ships(report):
        assert all(distance(ship, friend) <= 6.01 and friend is not ship for friend in report.own(covered or ""))
        assert not covered or any(system.kind == "adfc" for system in ship.design.mounts)
        shots = [roll for roll in report.rolled("defence", ship) if roll.target]
        assert (faces_in(dice), int(hits or 0)) == (_faces(shots), sum(roll.total for roll in shots))
        for roll in (roll for roll in report.rolled("defence", ship) if not roll.target):
            found, attackers = map(int, re.findall(r"\d+", roll.fight.outcome))
            assert int(missed or 0) == attackers - found
        assert not missed or report.board.rules == "pool"


@clause("launched")
def launched(report):
    assert all(ship.flight and ship.id not in report.before.by_id() for ship in _ships(report))


@clause("found (nothing at )?(LABEL)")
def found(report, nothing, label):
    target = report.objects.get(report.id_behind(label))
    for group in _ships(report):
        if not nothing:
            assert target.flight or distance(group, target) <= SEARCH_RANGE + 0.01
        elif target and not (target.destroyed or target.flight):
            assert distance(group, target) > SEARCH_RANGE


@clause("is on its way to (LABEL)")
def on_its_way(report, label):
    found(report, True, label)
    assert all(group.flight.mission.target == label and group.motion.velocity for group in report.ships)


@clause("fought a dogfight(?: to cover (NAME))?")
def fought(report, covered):
    for ship in report.own(covered or ""):
        assert all(distance(group, ship) <= 6.01 for group in report.ships)
    assert all(report.rolled("dogfight", group) for group in _ships(report))


@clause(r"Dogfight: (DICE), (\d+) hits?")
def dogfight(report, dice, hits):
    for group in _ships(report):
        [roll] = report.rolled("dogfight", group)
        assert (faces_in(dice), int(hits)) == (_faces([roll]), roll.total)


@clause(r"lost (\d+) to point defence")
def losses(report, count):
    for group in _ships(report):
        kills = sum(r.total for r in report.fight if r.kind == "defence" and r.target and r.target.id == group.id)
        assert int(count) == kills or (group.destroyed and int(count) == group.flight.craft < kills)


@clause("turns for home")
def exhausted(report):
    assert all(not group.flight.endurance and group.flight.mission.kind == "land" for group in _ships(report))


@clause("needs a new mission|has no hangar to land in")
def idle(report):
    assert all(group.flight.mission is None for group in _ships(report))


@clause("landed on (NAME)")
def landed(report, name):
    [home] = report.own(name)
    assert all(_has_left(report, group) and not has_died(report, group) for group in _ships(report))
    assert not home.signature.spent_thrust and any(id_.startswith("fighters") for id_ in home.ready_on)


@clause("cannot land while (NAME) uses thrust|waits its turn to land on (NAME)")
def waiting(report, thrusting, busy):
    [home] = report.own(thrusting or busy)
    assert home.signature.spent_thrust == bool(thrusting)
    assert all(not _has_left(report, group) and distance(group, home) < 0.01 for group in _ships(report))


@clause(r"(?:Your fire: )?(up to )?(no|\d+) (damage|kills?)(?: against screens (\d))?")
def effect(report, at_most, amount, unit, screens):
    [label] = report.labels
    amount = 0 if amount == "no" else int(amount)
    report.note("fired", label, bool(at_most), amount, screens and int(screens), [])
    assert unit == "damage" or report.behind(label).flight


def _shots_at(report, label):
    id_ = report.id_behind(label)
    own = [roll for roll in report.fight if roll.side == report.side and roll.kind in ("fire", "strike")]
    return [r for r in own if (r.target.id == id_ if r.target else r.fight.working.startswith(f"at {label}"))]


@clause(
    r"([a-z][\w-]*) (DICE)(?: \((?:(\d+) locked on)?(?:, )?(?:(\d+)(?: die| dice)? shot down)?(?:, )?"
    r"(?:(?:damage|damage is half of|to double) (DICE))?\))?"
)
def volley(report, weapon, dice, locked, stopped, damage_dice):
    label, *_, rolls = report.told["fired"][-1]
    firers = {ship.id for ship in _ships(report)}
    own = [roll for roll in _shots_at(report, label) if roll.source.id in firers and _weapon(roll) == weapon]
    true, told = _faces(own), faces_in(dice) + faces_in(damage_dice)
    if weapon.startswith(("salvo", "torpedo", "kgun")):
        assert faces_in(dice) == Counter(roll.faces[0] for roll in own)
    if weapon.startswith("salvo"):
        assert int(locked) == sum(roll.faces[0] for roll in own) == int(stopped or 0) + faces_in(damage_dice).total()
    elif weapon == "heavy-missile" and told:
        assert int(stopped or 0) == sum(not roll.faces for roll in own)
    elif weapon.startswith("plasma-bolt") and told:
        assert int(stopped or 0) + told.total() == WEAPONS[weapon].rating * len(own)
    # A graser has a damage die for each hit, so other screens than the side knows of mean more dice or fewer.
    assert own and (true == told or (weapon.startswith("graser") and (true < told or told < true)))
    rolls += own


@clause("The same bolts")
def same_bolts(report):
    label, *_, rolls = report.told["fired"][-1]
    bolts = [roll for roll in _shots_at(report, label) if _weapon(roll).startswith("plasma-bolt")]
    assert bolts and len(report.told["fired"]) > 1
    rolls += bolts


def _ordered(report):
    return Counter(id_.split()[0] for ship in _ships(report) for id_ in _earlier(report, ship).orders.fire)


@clause(r"(WEAPONS) flew to POINT\. You could not see what came of it")
def flew(report, weapons, x, y):
    point, reach = SimpleNamespace(x=float(x), y=float(y)), max(WEAPONS[name].reach for name in tally_in(weapons))
    assert tally_in(weapons) <= _ordered(report)
    assert all(distance(_earlier(report, ship), point) <= reach + 0.1 for ship in report.ships)


@clause(r"fired (.+) at (LABEL)\. The referee settles it")
def passed(report, weapons, label):
    assert report.board.policy.has_referee and label in report.known
    assert {name.split()[0] for name in tally_in(weapons)} <= _ordered(report).keys()


@clause(
    r"could not use its (.+?)\. (?:NAME (?:has lost its `(.+)`|has no salvo left.*|(has no working fire control))"
    r"|(LABEL) has left the picture)"
)
def held(report, weapons, lost, no_control, label):
    for ship in _ships(report):
        earlier = _earlier(report, ship)
        assert sum(tally_in(weapons).values()) <= len(earlier.orders.fire) + len(earlier.orders.launches)
        failed = [roll.key[1] for roll in report.rolled("threshold", ship) if roll.faces[0] >= roll.fight.needs]
        assert lost is None or lost in failed
        assert not no_control or any(id_.startswith("fire control") for id_ in failed)
    assert label is None or label in report.known.keys() - report.force.contacts.keys()


def _lines_for(report, roll, told):
    """The lines that could be about an attack: several, if its bearing is in doubt."""
    origin, target = _earlier(report, roll.source), roll.target
    target = _earlier(report, target) if roll.kind == "fire" else target
    fitting = [one for one in told if one.target == target.id and bears(target, origin, one.clock)]
    was_seen = RANK[report.truth.best_result(report.side, roll.source.id, report.turn - 1)] >= FIRM
    lines = [one for one in fitting if one.by == roll.source.id or (one.by is None and not was_seen)]
    if not lines:
        raise Untrue(f"Not told: the {_weapon(roll)} of {roll.source.name} at {target.name}")
    return lines


def _add_up(attacks, told, groups_died):
    """Whether the attacks can be dealt to their lines so as to use up every weapon and all the damage."""
    if not attacks:  # fighters that point defence wipes out are told of, and roll no dice
        return all(not one.damage and (+one.weapons).keys() <= ({"fighters"} if groups_died else set()) for one in told)
    (roll, lines), *rest = attacks
    kind = WEAPONS[_weapon(roll)].kind or "fighters"
    for line in (one for one in lines if one.weapons[kind] and one.damage >= roll.total):
        line.weapons[kind], line.damage = line.weapons[kind] - 1, line.damage - roll.total
        if _add_up(rest, told, groups_died):
            return True
        line.weapons[kind], line.damage = line.weapons[kind] + 1, line.damage + roll.total
    return False


def _check_attacks(report):
    """Every attack is told, once, with its source, its weapon, its bearing and its damage."""
    told = [one for (one,) in report.told.get("attacked", [])]
    rolls = [roll for roll in report.truth.attacks(report.turn) if roll.target and roll.target.side == report.side]
    groups_died = any(ship.flight and ship.destroyed for ship in report.objects.values())
    for id_ in {one.target for one in told} | {roll.target.id for roll in rolls}:
        attacks = [(roll, _lines_for(report, roll, told)) for roll in rolls if roll.target.id == id_]
        if not _add_up(attacks, [one for one in told if one.target == id_], groups_died):
            raise Untrue(f"Untrue (attacked): {id_} took {[(_weapon(roll), roll.total) for roll, _ in attacks]}")


def _check_fire(report):
    fired = report.told.get("fired", [])
    for label, at_most, amount, screens, rolls in fired:
        done = sum(roll.total for roll in rolls)
        screened = [roll for roll in rolls if _weapon(roll) == "fighters" or WEAPONS[_weapon(roll)].screened]
        met = _screens(screened)
        if screens is not None and met != {screens}:  # it said what it assumed, and the ship could have been so
            design = report.behind(label).design
            is_true = screens <= design.screens and (design.screens or "shroud" in design.weapons or not met)
        else:
            is_true = done <= amount if at_most else done == amount
        if not rolls or not is_true:
            raise Untrue(f"Untrue (effect): {label} took {done}, against screens {met}")
    told = {roll.key for *_, rolls in fired for roll in rolls}
    if untold := [r.key for r in report.fight if r.side == report.side and r.kind == "fire" and r.key not in told]:
        raise Untrue(f"Not told: the fire of {untold}")


def check_whole(report):
    """What only an opening's whole report shows: that its sums are right, and that no loss is left out."""
    _check_attacks(report)
    _check_fire(report)
    for ship in report.objects.values():
        if ship.side == report.side and has_died(report, ship) and (ship.id,) not in report.told.get("destroyed", []):
            raise Untrue(f"Not told: the loss of {ship.name}")


def check_shortened(short, whole):
    """That it says so, has every ship that was lost, and agrees with the file. `whole` is yet to be checked."""
    told, full = defaultdict(list, short.told), defaultdict(list, whole.told)
    attacks = [one for (one,) in full["attacked"]]
    own = {(ship.id,) for ship in whole.objects.values() if ship.side == whole.side and ship.kind == "ship"}
    checks = {
        "shortened": told["shortened"],
        "destroyed": own & set(full["destroyed"]) <= set(told["destroyed"]),
        "effect": {one[:4] for one in told["fired"]} <= {one[:4] for one in full["fired"]},
        "attacked": all(one in attacks for (one,) in told["attacked"]),
        "harmed": all(
            clocks == {one.clock for one in attacks if one.target == id_ and one.damage}
            for id_, clocks in told["bearings"]
        ),
    }
    if wrong := [name for name, holds in checks.items() if not holds]:
        raise Untrue(f"Untrue ({wrong[0]}): the report and its file disagree")
