"""Why one ship does or does not see another."""

from dataclasses import dataclass, field

from bot.errors import Refusal
from bot.game.battle import Battle
from bot.game.referee.lookup import running_battle_of, ship_in
from bot.game.sensing import pool as attempts
from bot.game.sensing.signature import watch_of
from bot.game.table import Table
from bot.picture.contact import Contact
from bot.picture.pools import Pool, pools
from bot.rules import signature
from bot.rules.results import SIGNATURE_TABLES, Mode
from bot.rules.unit import Ship
from bot.text import bold


@dataclass(slots=True)
class Explanation:
    observer: Ship
    target: Ship
    contact: Contact | None  # the one that stands for the target, or covers it
    hidden: bool
    rolls: dict[Mode, signature.Roll] = field(default_factory=dict)
    prices: list[tuple[Pool, attempts.Price]] = field(default_factory=list)


def explain(table: Table, ship: str, target: str) -> Explanation:
    battle = running_battle_of(table, ship)
    observer = ship_in(table, battle, ship)
    seen = ship_in(table, battle, target, observer.side, enemy=True)
    for one in (observer, seen):
        if one.destroyed:
            raise Refusal(f"{bold(one.name)} is destroyed: it neither looks nor is seen.")
    force, ledger, board = battle.forces[observer.side], battle.ledgers[observer.side], battle.board
    found = Explanation(observer, seen, _contact_of(battle, observer.side, seen), ledger.is_hidden(seen.id, board.turn))
    if board.rules == "pool":
        usable = [pool for pool in pools(force) if observer in pool.eyes(force)]
        found.prices = [(pool, attempts.price(battle, pool, pool.eyes(force), seen)) for pool in usable]
    elif observer.can_look:
        watch = watch_of(battle, observer.side, set(ledger.located))
        for mode in SIGNATURE_TABLES:
            echoes = signature.echoes([seen], battle.forces[seen.side].ships, mode, board.settings)
            for roll in signature.rolls(observer, mode, echoes, watch):
                found.rolls[mode] = roll
    return found


def _contact_of(battle: Battle, side: str, ship: Ship) -> Contact | None:
    ledger = battle.ledgers[side]
    starter = next((id_ for id_, others in ledger.covers.items() if ship.id in others), ship.id)
    labels = [label for label, id_ in ledger.tracks.items() if id_ == starter]
    return battle.forces[side].contacts[labels[0]] if labels else None
