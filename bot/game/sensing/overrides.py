"""Results that a referee gives. They go the way of any other, so a player cannot tell them apart."""

from bot.game.battle import Battle, Grant
from bot.game.sensing.contacts import Findings
from bot.rules.results import FIRM, RANK, Result


def honour(battle: Battle, side: str, grant: Grant, findings: Findings) -> None:
    ship = battle.by_id().get(grant.target)
    place = ship if ship and not ship.destroyed else battle.ledgers[side].ghosts.get(grant.target)
    if place is None:
        return
    lock: Result | None = grant.result
    if battle.board.rules == "signature":
        lock = "solution" if RANK[grant.result] >= FIRM else None
    holders = sum(own.bit for own in battle.forces[side].ships if own.id in grant.holders)
    findings.add(grant.target, place.x, place.y, grant.result, lock, holders)


def open_turn(battle: Battle, side: str, findings: Findings) -> None:
    ledger = battle.ledgers[side]
    for grant in ledger.promised:
        honour(battle, side, grant, findings)
    ledger.promised = []
