"""One side's signature rolls, and what they earn."""

import zlib
from collections.abc import Container, Sequence

from bot.engine.battle.sensors.protocol import Results
from bot.engine.battle.sensors.signature import false_contacts
from bot.model.battle import Battle
from bot.model.results import RANK, Mode
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.rules.dice import Dice
from bot.rules.sensors import signature
from bot.rules.sensors.signature import Conditions, Signature


def conditions_of(battle: Battle, side: str, located: Container[str]) -> Conditions:
    board, objects = battle.board, battle.tracks[side].objects
    fixes = {objects[label]: set(contact.fixes) for label, contact in battle.forces[side].contacts.items()}
    adjustments = battle.adjustments_for if battle.adjustments else None
    return Conditions(Dice(battle.seed), board.turn, board.zones, located, fixes, adjustments)


class Roller:
    def __init__(self, battle: Battle, side: str, results: Results) -> None:
        self._battle, self._side, self._tracks = battle, side, battle.tracks[side]
        self.results = results
        self.rolls: list[Roll] = []
        self.misreads = 0  # totals of 0 or less on real objects, which had not been rolled before this turn
        self.checksums: dict[str, int] = {}  # of the totals, by mode and observer

    def roll(self, observers: Sequence[Ship], mode: Mode, targets: Sequence[Signature] | None = None) -> None:
        """On `targets`, or else on every enemy object and false contact."""
        if not observers:
            return
        tracks, turn, located = self._tracks, self._battle.board.turn, set(self._tracks.located)
        targets = self._every_target(mode) if targets is None else targets
        conditions = conditions_of(self._battle, self._side, located)
        for observer in observers:
            rolls, attempt = list(signature.rolls(observer, mode, targets, conditions)), f"{mode} {observer.id}"
            for roll in rolls:
                if RANK[roll.result] and (target := roll.target):
                    self.results.add(target.id, target, roll.result, (observer.id,))
                    if mode == "passive" and target.id not in located and not tracks.is_hidden(target.id, turn):
                        located.add(target.id)
            self._count_misreads(attempt, rolls)
            self.checksums[attempt] = zlib.crc32(repr([(roll.key[1], roll.total) for roll in rolls]).encode())
            self.rolls += rolls
        tracks.located = sorted(located)

    def _every_target(self, mode: Mode) -> list[Signature]:
        board = self._battle.board
        fleets = [*(enemy.ships for enemy in self._battle.enemies_of(self._side)), self._tracks.stand_ins(board.turn)]
        return [one for fleet in fleets for one in signature.signatures(fleet, fleet, mode, board.settings)]

    def _count_misreads(self, attempt: str, rolls: Sequence[Roll]) -> None:
        if self._battle.board.settings.false_contacts in ("capped", "every"):
            misread = {
                roll.key[1] for roll in rolls if roll.result == "false_contact" and roll.target and roll.target.side
            }
            if new := misread - set(self._tracks.misreads.get(attempt, ())):
                self._tracks.misreads.setdefault(attempt, []).extend(sorted(new))
                self.misreads += len(new)

    def add_false_contacts(self, wanted: int) -> None:
        """Each is at least a bogey as it appears."""
        battle = self._battle
        raised = {id_: one.ships(id_) for id_, one in false_contacts.add(battle, self._side, wanted).items()}
        ships = [ship for formation in raised.values() for ship in formation]
        if ships:
            targets = list(signature.signatures(ships, [], "passive", battle.board.settings))
            self.roll(battle.forces[self._side].observers, "passive", targets)
        for id_, formation in raised.items():
            if not any(ship.id in self.results.found for ship in formation):
                self.results.add(id_, formation[0], "bogey")
                self._tracks.located.append(id_)
