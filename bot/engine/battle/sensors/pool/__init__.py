"""Adams's pool rules in play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.battle.sensors.pool import attempts, nets
from bot.engine.battle.sensors.protocol import Results, ScanOutcome, SensorRules
from bot.model.battle import Battle, Grant
from bot.model.events import Note, TargetLost
from bot.model.force import Attempt, Force
from bot.model.orders import Allocate, Scan
from bot.model.rolls import Roll
from bot.model.ship import Ship
from bot.picture import pools
from bot.picture.nets import next_points
from bot.picture.picture import Picture
from bot.picture.receipts import Scanned
from bot.rules.sensors import pool as rules


class PoolRules(SensorRules):
    TABLE = rules.TABLE

    def prepare(self, battle: Battle, side: str) -> list[Note]:
        force = battle.forces[side]
        nets.refill(battle.board, force)
        force.attempted, by_id = [], {pool.id: pool for pool in pools.pools(force)}
        for contact in force.contacts.values():  # a new net under the same flagship starts its own runs
            contact.runs = {pool: run for pool, run in contact.runs.items() if pool in by_id}
        lost = sorted({a.target for a in force.filed if a.target and a.target not in force.contacts})
        force.filed = [attempt for attempt in force.filed if attempt.target not in lost]
        for attempt in force.filed:
            if attempt.active and attempt.pool in by_id:
                _go_active(battle, by_id[attempt.pool].ship)
        points = {id_: pool.account.points for id_, pool in by_id.items()}
        return [*map(TargetLost, lost), *pools.shortfalls(force, points)]

    def open_turn(self, battle: Battle, side: str, results: Results) -> list[Roll]:
        force, board, rolls = battle.forces[side], battle.board, []
        if board.settings.blips and side in board.sides:
            for ship in attempts.every_target(battle, side):
                results.add(ship.id, ship, "blip")
        filed: dict[str, list[Attempt]] = {}
        for attempt in sorted(force.filed, key=lambda attempt: attempt.target is None):
            filed.setdefault(attempt.pool, []).append(attempt)
        for pool in pools.pools(force):
            due = filed.get(pool.id, [])
            if board.sealed or pool.ship.orders.written:  # the points that are left over join its sweep
                due = [*(attempt for attempt in due if attempt.target), Attempt(pool.id, pool.account.points)]
            for attempt in due:
                if points := min(attempt.points, pool.account.points):
                    rolls += attempts.resolve(battle, pool, replace(attempt, points=points), results)
        force.filed = [attempt for attempt in force.filed if attempt.repeat]
        return rolls

    def scan(self, battle: Battle, picture: Picture, order: Scan | Allocate) -> ScanOutcome:
        picture.board.require_orders()
        spent = pools.check_scan(picture, order) if isinstance(order, Scan) else pools.check_allocation(picture, order)
        force, sealed = picture.force, picture.board.sealed
        for pool, attempt, _ in spent:
            if sealed or attempt.repeat:  # in the place of the one that it replaces
                force.filed = list(({filed.key: filed for filed in force.filed} | {attempt.key: attempt}).values())
            if attempt.active and not sealed:
                _go_active(battle, pool.ship)
        receipt = Scanned(picture, "active" if spent[0].attempt.active else "passive", spent=spent)
        if sealed:
            return ScanOutcome(receipt, filed=True)
        results = Results(self.TABLE)
        rolls = [roll for pool, attempt, _ in spent for roll in attempts.resolve(battle, pool, attempt, results)]
        return ScanOutcome(
            receipt, False, rolls, {picture.side: results}, is_first=True, for_referees=True, for_record=True
        )

    def note_grant(self, battle: Battle, side: str, grant: Grant) -> None:
        for pool in grant.holders if grant.tracked else ():
            attempts.note_hit(battle.tracks[side], pool, grant.target)

    def public_costs(self, battle: Battle, side: str) -> Callable[[Attempt], int | None] | None:
        return partial(attempts.quote, battle, side) if battle.board.settings.blips else None

    def dice_to_spot_attackers(self, battle: Battle, force: Force) -> Mapping[str, int] | None:
        return next_points(battle.board, force)

    def explain(self, battle: Battle, observer: Ship, target: Ship) -> list[Roll]:
        force = battle.forces[observer.side]
        usable = [pool for pool in pools.pools(force) if observer in pool.observers(force)]
        return [roll._replace(points=p.account.points) for p in usable for roll in attempts.price(battle, p, [target])]

    def could_detect(self, battle: Battle, side: str, targets: Sequence[Ship]) -> list[Ship]:
        force, settings = battle.forces[side], battle.board.settings
        coming, kinds = next_points(battle.board, force), {}
        for ship in force.observers:
            net = force.net_of(ship)
            kinds[ship.design.tech_level, max(ship.full_pool, coming[net.id] if net else 0)] = ship
        return [
            target
            for target in targets
            if any(
                rules.cost(rules.CostFactors(ship, target, 1, 0, settings, active=True))[0] <= points
                for (_, points), ship in kinds.items()
            )
        ]


def _go_active(battle: Battle, ship: Ship) -> None:
    """In live pace it lasts the next turn too, or typing last would dodge the price."""
    ship.pinging, ship.orders.ping = True, not battle.board.sealed
