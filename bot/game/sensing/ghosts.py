"""False contacts. Where one is and how it moves depends on the seed and the side's own ships alone."""

import math

from bot import limits
from bot.game.battle import Battle, Ghost
from bot.game.events import Rolls
from bot.game.sensing.contacts import Findings
from bot.rules.dice import Dice
from bot.rules.movement import advance
from bot.rules.signature import MAX_RANGE
from bot.rules.space import range_between

START_WITHIN = 60
MOST_WHEN_CAPPED = 3
FOUND_AGAIN_ON = 4
_ANGLES_A_POINT = 300


def drift(battle: Battle, side: str) -> None:
    for ghost in battle.ledgers[side].ghosts.values():
        if ghost.appears < battle.board.turn:
            ghost.x, ghost.y = advance((ghost.x, ghost.y), ghost.course, ghost.velocity)


def _die(battle: Battle, rolls: Rolls, kind: str, side: str, subject: str) -> int:
    face = next(Dice(battle.seed).faces(battle.board.turn, kind, side, subject))
    rolls.sheet.chances.append((battle.board.turn, kind, side, subject, face))
    return face


def open_turn(battle: Battle, side: str, misreads: int, findings: Findings, rolls: Rolls) -> None:
    observers = battle.forces[side].observers
    for id_, ghost in battle.ledgers[side].ghosts.items():
        # One found where no real object could be would give itself away.
        in_range = any(range_between(ship, ghost) <= MAX_RANGE for ship in observers)
        if ghost.appears < battle.board.turn and in_range and _die(battle, rolls, "again", side, id_) >= FOUND_AGAIN_ON:
            findings.add(id_, ghost.x, ghost.y, "bogey")
    setting = battle.board.settings.false_contacts
    noise = setting in ("capped", "noise") and _die(battle, rolls, "empty space", side, "") == 1
    ledger = battle.ledgers[side]
    _raise_for(battle, side, misreads + ledger.misread_in_a_scan, findings, noise=noise)
    ledger.misread_in_a_scan = False


def after_scan(battle: Battle, side: str, misreads: int, findings: Findings) -> None:
    """A real find during a turn is hardly ever a mere bogey, so a false one waits for the opening."""
    if battle.board.settings.false_contacts == "every":
        _raise_for(battle, side, misreads, findings)
    elif misreads:
        battle.ledgers[side].misread_in_a_scan = True


def _raise_for(battle: Battle, side: str, misreads: int, findings: Findings, *, noise: bool = False) -> None:
    """Adds the false contacts that are due for `misreads` new totals of 0 or less."""
    force, ledger, setting = battle.forces[side], battle.ledgers[side], battle.board.settings.false_contacts
    observers = force.observers
    if not observers or (setting != "every" and all(ship.orders for ship in force.afloat if ship.kind == "ship")):
        return
    room = len(ledger.ghosts) < MOST_WHEN_CAPPED
    due = {"capped": int(room and (noise or misreads > 0)), "noise": int(noise), "every": misreads, "off": 0}
    dice, turn = Dice(battle.seed), battle.board.turn
    for _ in range(min(due[setting], limits.FALSE_CONTACTS - len(ledger.ghosts))):
        ledger.ghosts_raised += 1
        id_ = f"ghost {turn}.{ledger.ghosts_raised}"
        near, angle, area, course, velocity = (
            dice.below(bound, "ghost", side, id_, index)
            for index, bound in enumerate((len(observers), 12 * _ANGLES_A_POINT, 1000, 12, 13))
        )
        origin = observers[near].x, observers[near].y
        x, y = advance(origin, angle / _ANGLES_A_POINT, (START_WITHIN - 1) * math.sqrt((area + 1) / 1000))
        # Real ships mostly start on whole numbers, so this one is put where such a ship would be by now.
        dx, dy = advance((0, 0), course + 1, velocity * (turn - 1))
        ghost = ledger.ghosts[id_] = Ghost(round(x - dx) + dx, round(y - dy) + dy, course + 1.0, float(velocity), turn)
        findings.add(id_, ghost.x, ghost.y, "bogey")
