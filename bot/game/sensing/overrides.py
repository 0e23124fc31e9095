"""Results that a referee gives or takes away. They go the way of any other, so a player cannot tell them apart."""

from bot.game.battle import Battle, Grant, Ledger
from bot.game.sensing.contacts import Findings
from bot.picture.pools import pools
from bot.rules.results import FIRM, RANK, Result


def apply_to_hidden(ledger: Ledger, grant: Grant, turn: int) -> None:
    """A hide starts or lengthens one that is running, or a granted result lifts one."""
    if grant.result == "nothing":
        _, last = ledger.hidden.get(grant.target, (turn, turn))
        ledger.hidden[grant.target] = turn, max(last, turn + grant.turns - 1)
    else:
        ledger.hidden.pop(grant.target, None)


def honour(battle: Battle, side: str, grant: Grant, findings: Findings) -> None:
    force, ledger = battle.forces[side], battle.ledgers[side]
    ship = battle.by_id().get(grant.target)
    place = ship if ship and not ship.destroyed else ledger.ghosts.get(grant.target)
    if place is None or grant.result == "nothing":
        return
    holders = [pool for pool in pools(force) if pool.id in grant.holders]
    mask = sum(own.bit for own in force.ships if own.id in grant.holders) | sum(pool.bit for pool in holders)
    lock: Result | None = grant.result
    if battle.board.rules == "signature":
        lock = "solution" if RANK[grant.result] >= FIRM else None
        if not lock and not ledger.is_hidden(grant.target, battle.board.turn):
            ledger.located = sorted({*ledger.located, grant.target})
    elif grant.tracked:
        for pool in holders:
            ledger.hits[pool.id] = sorted({*ledger.hits.get(pool.id, ()), grant.target})
    findings.add(grant.target, place.x, place.y, grant.result, lock, mask)
    findings.found[grant.target].granted = True
