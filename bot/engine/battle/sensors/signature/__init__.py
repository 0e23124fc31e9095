"""Blair's signature rules in play."""

from collections.abc import Sequence, Set

from bot.engine.battle.sensors.protocol import Results, ScanOutcome, SensorRules
from bot.engine.battle.sensors.signature import bogeys, false_contacts
from bot.engine.battle.sensors.signature.rolling import Roller, conditions_of
from bot.model.battle import Battle, Grant
from bot.model.orders import Allocate, Scan
from bot.model.results import Mode
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.picture.picture import Picture
from bot.picture.receipts import Scanned
from bot.rules.sensors import signature
from bot.rules.sensors.tables import total_of


class SignatureRules(SensorRules):
    TABLE = signature.TABLE

    def open_turn(self, battle: Battle, side: str, results: Results) -> list[Roll]:
        roller, observers = Roller(battle, side, results), battle.forces[side].observers
        roller.roll(observers, "passive")
        roller.roll([ship for ship in observers if ship.is_active], "active")
        battle.tracks[side].totals_stored = dict(roller.checksums)
        roller.add_false_contacts(false_contacts.due_at_opening(battle, side, roller.misreads, roller.rolls))
        return roller.rolls

    def scan(self, battle: Battle, picture: Picture, order: Scan | Allocate) -> ScanOutcome:
        if isinstance(order, Allocate):
            picture.require_pools()
        mode: Mode = order.mode if isinstance(order, Scan) else "passive"
        if mode == "active" or not picture.board.sealed:
            picture.board.require_orders()
        ships = picture.scanners(order.ship, must_be_free=mode == "active")
        if order.target is not None:
            picture.contact(order.target)
        if not picture.board.sealed:
            return self._roll_now(battle, Scanned(picture, mode, ships))
        if mode == "passive":  # in sealed pace ships listen only as a turn opens
            return ScanOutcome(Scanned(picture, mode))
        for ship in ships:
            ship.orders.ping = True
        return ScanOutcome(Scanned(picture, mode, ships), filed=True)

    def _roll_now(self, battle: Battle, receipt: Scanned) -> ScanOutcome:
        side, mode, tracks = receipt.picture.side, receipt.mode, battle.tracks[receipt.picture.side]
        louder = [ship for ship in receipt.ships if mode == "active" and not ship.is_active]
        for ship in louder:
            ship.pinging = True
        own = Roller(battle, side, Results(self.TABLE))
        own.roll(receipt.ships, mode)
        outcome = ScanOutcome(receipt, rolls=own.rolls, results={side: own.results})
        outcome.is_first = bool(own.checksums.keys() - tracks.totals_sent.keys())
        outcome.for_referees = bool(louder or own.checksums.items() - tracks.totals_sent.items())
        outcome.for_record = bool(louder or own.checksums.items() - tracks.totals_stored.items())
        tracks.totals_sent |= own.checksums
        tracks.totals_stored |= own.checksums
        own.add_false_contacts(false_contacts.due_after_scan(battle, side, own.misreads))
        # The enemy's passive rolls on a ship that goes active are worked out again, with the same dice.
        heard = list(signature.signatures(louder, battle.forces[side].ships, "passive", battle.board.settings))
        for enemy in battle.enemies_of(side) if louder else ():
            listener = Roller(battle, enemy.side, Results(self.TABLE))
            listener.roll(enemy.observers, "passive", heard)
            outcome.rolls += listener.rolls
            outcome.results[enemy.side] = listener.results
        return outcome

    def interpret(self, battle: Battle, side: str, counted: Set[str]) -> None:
        false_contacts.unmask(battle, side)
        bogeys.group(battle, side, counted)

    def note_grant(self, battle: Battle, side: str, grant: Grant) -> None:
        tracks = battle.tracks[side]
        if grant.result not in self.TABLE.locks and not tracks.is_hidden(grant.target, battle.board.turn):
            tracks.located = sorted({*tracks.located, grant.target})

    def explain(self, battle: Battle, observer: Ship, target: Ship) -> list[Roll]:
        fleet, settings = battle.forces[target.side].ships, battle.board.settings
        conditions = conditions_of(battle, observer.side, battle.tracks[observer.side].located)
        return [
            roll
            for mode in signature.RESULTS
            for roll in signature.rolls(
                observer, mode, signature.signatures([target], fleet, mode, settings), conditions
            )
        ]

    def could_detect(self, battle: Battle, side: str, targets: Sequence[Ship]) -> list[Ship]:
        kinds = {(ship.design.sensors, ship.design.crack_crew): ship for ship in battle.forces[side].observers}

        def best_total(observer: Ship, ship: Ship) -> int:
            target, line = signature.Target(ship, battle.board.settings), signature.SightLine(band=1)
            return 6 + max(total_of(signature.working_of(observer, target, line, mode)) for mode in signature.RESULTS)

        return [t for t in targets if any(best_total(ship, t) >= signature.LOCATED_TOTAL for ship in kinds.values())]
