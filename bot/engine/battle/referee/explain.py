"""Why one ship does or does not see another."""

from typing import NamedTuple

from bot.basics.errors import Illegal
from bot.engine.battle.referee.lookup import ship_in
from bot.engine.battle.sensors import rules_of
from bot.model.battle import Battle
from bot.model.contact import Contact
from bot.model.rolls import Roll
from bot.model.ship import Ship


class Explanation(NamedTuple):
    observer: Ship
    target: Ship
    rolls: list[Roll]
    contact: Contact | None  # the one that stands for the target, or covers it
    hidden: bool


def explain(observer: Ship, battle: Battle | None, target_name: str) -> Explanation:
    if battle is None:
        raise Illegal("ship_in_reserve", ship=observer.name)
    battle.board.require_running()
    target, tracks = ship_in(battle, target_name, observer.side, enemy=True), battle.tracks[observer.side]
    for ship in (observer, target):
        if ship.destroyed:
            raise Illegal("wreck_is_not_seen", ship=ship.name)
    rolls = rules_of(battle.board).explain(battle, observer, target) if observer.can_look else []
    starter = next((id_ for id_, others in tracks.bogey_members.items() if target.id in others), target.id)
    contact = battle.forces[observer.side].contacts.get(tracks.label_of(starter) or "")
    return Explanation(observer, target, rolls, contact, tracks.is_hidden(target.id, battle.board.turn))
