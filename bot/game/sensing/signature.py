"""Signature rolls for a side's ships, and what they earn."""

import zlib
from collections.abc import Mapping, Sequence

from bot.game.battle import Battle, Ghost
from bot.game.events import Highlight, Rolls
from bot.game.sensing import ghosts
from bot.game.sensing.contacts import Findings
from bot.rules import signature
from bot.rules.dice import Dice
from bot.rules.results import FIRM, RANK, Mode
from bot.rules.signature import LOCATED_TOTAL, Echo, Watch
from bot.rules.unit import Ship


def watch_of(battle: Battle, side: str, located: set[str]) -> Watch:
    board = battle.board
    return Watch(Dice(battle.seed), board.turn, board.zones, located, battle.ledgers[side].fixes, battle.adjust)


class Scan:
    """One side's rolls in one command."""

    def __init__(self, battle: Battle, side: str, rolls: Rolls, findings: Findings) -> None:
        self._battle, self._side, self._rolls = battle, side, rolls
        self.findings = findings
        self.misreads = 0  # totals of 0 or less that had not been rolled before
        self.checksums: dict[str, int] = {}  # of the totals, by mode and observer

    def enemy_echoes(self, mode: Mode) -> list[Echo]:
        settings = self._battle.board.settings
        enemies = self._battle.enemies_of(self._side)
        real = [echo for enemy in enemies for echo in signature.echoes(enemy.ships, enemy.ships, mode, settings)]
        return real + self._ghost_echoes(self._battle.ledgers[self._side].ghosts, mode)

    def _ghost_echoes(self, ghosts: Mapping[str, Ghost], mode: Mode) -> list[Echo]:
        board = self._battle.board
        ships = (ship for id_, ghost in ghosts.items() if ghost.appears <= board.turn for ship in ghost.ships(id_))
        return signature.echoes(ships, [], mode, board.settings)

    def raise_ghosts(self, wanted: int) -> None:
        """Adds false contacts, each of which is at least a bogey as it appears."""
        ledger, checksums = self._battle.ledgers[self._side], dict(self.checksums)
        if raised := ghosts.raise_ghosts(self._battle, self._side, wanted):
            self.roll(self._battle.forces[self._side].observers, "passive", self._ghost_echoes(raised, "passive"))
            self.checksums = checksums
        for id_, ghost in raised.items():
            if not any(ship.id in self.findings.found for ship in ghost.ships(id_)):
                self.findings.add(id_, ghost.x, ghost.y, "bogey")
                ledger.located.append(id_)

    def roll(self, observers: Sequence[Ship], mode: Mode, targets: Sequence[Echo] | None = None) -> None:
        if not observers:
            return
        battle, side, sheet = self._battle, self._side, self._rolls.sheet
        ledger, turn = battle.ledgers[side], battle.board.turn
        targets = self.enemy_echoes(mode) if targets is None else targets
        located = set(ledger.located)
        watch = watch_of(battle, side, located)
        write, cells, best, add = sheet.write, sheet.cells, self._rolls.best, self.findings.add
        for observer in observers:
            start, bit, totals = (turn, *cells(observer)), observer.bit, []
            for target, distance, die, modifier, total, result, working in signature.rolls(
                observer, mode, targets, watch
            ):
                id_, rank = target.id, RANK[result]
                write((*start, *cells(target), mode, distance, die, modifier, total, result, working))
                totals.append((id_, total))
                if rank:
                    add(id_, target.x, target.y, result, "solution" if rank >= FIRM else None, bit)
                    if mode == "passive" and total >= LOCATED_TOTAL and not ledger.is_hidden(id_, turn):
                        located.add(id_)
                elif result == "false_contact" and target.side:
                    self._misread(f"{mode} {id_}", bit)
                held = best.get((side, id_))
                if held is None or (rank, total) > held.merit:
                    dice = f"{mode} {die}{modifier:+d} = {total}"
                    best[side, id_] = Highlight((rank, total), observer, target, result, distance, dice, working)
            self._rolls.count += len(totals)
            self.checksums[f"{mode} {observer.id}"] = zlib.crc32(repr(totals).encode())
        ledger.located = sorted(located)

    def _misread(self, roll: str, bit: int) -> None:
        misreads = self._battle.ledgers[self._side].misreads
        if not misreads.get(roll, 0) & bit:
            misreads[roll] = misreads.get(roll, 0) | bit
            self.misreads += 1


def open_turn(battle: Battle, side: str, rolls: Rolls, findings: Findings) -> None:
    observers = battle.forces[side].observers
    scan = Scan(battle, side, rolls, findings)
    scan.roll(observers, "passive")
    scan.roll([ship for ship in observers if ship.is_active], "active")
    battle.ledgers[side].stored = dict(scan.checksums)
    scan.raise_ghosts(ghosts.due_at_opening(battle, side, scan.misreads, rolls))
