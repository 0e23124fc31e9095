"""What surprise is worth in a war's battles, and what it costs to run away.

Run it with `python -m benchmarks.meetings --games 200`. Captains play every side, with the catalogue's fleets.
"""

import argparse
import itertools
import random
import secrets
import statistics
from functools import partial

from benchmarks.harness import Row
from bot.catalogue import navies
from bot.computer import captain
from bot.engine.battle.meeting import lay_out
from bot.engine.battle.play import play
from bot.engine.battle.table import Table, picture_of
from bot.engine.battle.verdict import outcome
from bot.model.actions.battles import OpenTurn
from bot.model.board import Board
from bot.model.campaign import Seat
from bot.model.meeting import Group, Party
from bot.model.ship import Ship
from bot.rules.dice import fixed_seed
from bot.rules.shipbuilding.navies import suggest_fleet
from bot.rules.war.numbers import CAPTURE_POINTS

GAMES = 100  # for each row
RULES = ("signature", "pool")
POINTS = range(300, 1001, 50)  # of a force; each game draws its own
NEBULAE = 0.2  # the share of systems
SURPRISES = 1 / 3  # the share of a scout's meetings in which it is surprised, and also of those in which it surprises
NAVIES = navies()


def party(side, designs, stance="fight", bearing=None, surprises=None):
    """A side with one force. Each design is the fields of a ship."""
    ships = [
        Ship.from_fields(**{**design, "id": f"{side}-{number}", "side": side, "name": f"{side} {number}"})
        for number, design in enumerate(designs)
    ]
    return Party(side, [Group(ships, stance, bearing)], surprises)


def laid_out(parties, rules="signature", seed=0, nebula=False):
    board = Board(1, "The Battle of Vega", rules, names={one.side: one.side for one in parties}, system="Vega")
    return lay_out(board, fixed_seed(seed), parties, nebula=nebula)


def fight(table):
    """Plays a battle that has been laid out until it is decided. An order that is refused raises its `Illegal`."""
    battle, board = table.battle, table.battle.board
    if not board.turn:
        play(table, Seat(), OpenTurn())
    while not board.decided:
        for side in (side for side in board.sides if side not in board.out):
            for order in captain.orders(picture_of(battle, side)):
                play(table, Seat(side), order)
        play(table, Seat(), OpenTurn())
    return battle


def fought(parties, rules="signature", seed=0, nebula=False):
    battle = laid_out(parties, rules, seed, nebula)
    battle.board.settings.capped_nets = True  # as in a war where prices bind
    return fight(Table(battle))


def _fleet(navy, points):
    return [one.fields for one in suggest_fleet(navy, points)]


def _meet(chance, rules, ours, stance, theirs, surprise):
    """Red has `ours`, and Blue fights. Either was there first, or both arrive. `surprise` is the side that has it."""
    lanes = chance.choice([[None, 12 * chance.random()], [12 * chance.random(), 12 * chance.random()]])
    chance.shuffle(lanes)
    red = party("Red", ours, stance, lanes[0], "Blue" if surprise == "Red" else None)
    blue = party("Blue", theirs, "fight", lanes[1], "Red" if surprise == "Blue" else None)
    parties = chance.sample([red, blue], 2)
    parties.sort(key=lambda one: one.groups[0].bearing is not None)
    return fought(parties, rules, chance.getrandbits(63), chance.random() < NEBULAE)


def _any_surprise(chance):
    return chance.choices(["Red", "Blue", None], [SURPRISES, SURPRISES, 1 - 2 * SURPRISES])[0]


def _share_lost(battle, side):
    ships = [ship for ship in (*battle.ships, *battle.withdrawn.values()) if ship.side == side and ship.kind == "ship"]
    return sum(ship.design.value for ship in ships if ship.destroyed) / sum(ship.design.value for ship in ships)


def surprise(chance, rules):
    points = chance.choice(POINTS)
    ours, theirs = (_fleet(chance.choice(NAVIES), points) for _ in range(2))
    return outcome(_meet(chance, rules, ours, "fight", theirs, "Red")).winner == "Red"


def scout(chance, rules):
    """The fast ship with superior sensors that each navy has for the job."""
    classes = [one.fields for navy in NAVIES for one in navy.classes if one.price < CAPTURE_POINTS]
    ours = chance.choice([one for one in classes if one["thrust"] >= 6 and one.get("sensors") == "superior"])
    theirs = _fleet(chance.choice(NAVIES), chance.choice(POINTS))
    return not _share_lost(_meet(chance, rules, [ours], "avoid", theirs, _any_surprise(chance)), "Red")


def squadron(chance, rules, surprise=None):
    """The ships of thrust 4 in a suggested fleet, against a fleet of up to twice the points."""
    points, ours = chance.choice(POINTS), []
    while sum(one["points"] for one in ours) < CAPTURE_POINTS:  # A smaller force would start far off, as a scout does.
        suggested = _fleet(chance.choice(NAVIES), points * chance.randint(50, 100) // 100)
        ours = [one for one in suggested if one["thrust"] == 4]
    theirs = _fleet(chance.choice(NAVIES), points)
    return _share_lost(_meet(chance, rules, ours, "avoid", theirs, surprise), "Red")


TRIALS = {
    "surprise": (surprise, "Wins of the side with surprise, at equal points", "75% to 85%"),
    "scout": (scout, "Meetings that a scout on `avoid` survives", "≥ 70%"),
    "squadron": (squadron, "Points that a thrust-4 squadron on `avoid` loses, with no surprise", "25% to 50%"),
    "surprised": (partial(squadron, surprise="Blue"), "The same, when it is surprised", "25% to 50%"),
}


def rows(trials, rule_sets, games, seed):
    for name, rules in itertools.product(trials, rule_sets):
        trial, work, goal = TRIALS[name]
        results = [float(trial(random.Random(f"{seed} {name} {number}"), rules)) for number in range(games)]
        margin = 1.96 * statistics.pstdev(results) / games**0.5
        yield Row(f"{work}, {rules}, {games} games", 100 * statistics.fmean(results), unit=f"± {margin:.0%}", goal=goal)


async def measure(seed):
    for row in rows(TRIALS, RULES, GAMES, seed):
        yield row


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.meetings", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help=f"for each row; default {GAMES}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a fresh one")
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=TRIALS, help="default all")
    parser.add_argument("--rules", nargs="+", choices=RULES, default=RULES, help="default both")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    print(f"Seed {arguments.seed}. Margins are at 95% confidence.\n\n| work | result | goal |\n|---|---|---|")
    for row in rows(arguments.trials, arguments.rules, arguments.games, arguments.seed):
        print(f"| {row.work} | {row.ours:.0f}% {row.unit} | {row.goal} |", flush=True)


if __name__ == "__main__":
    main()
