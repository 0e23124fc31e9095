"""Results that a referee gives or takes away. They go the way of any other, so a player cannot tell them apart."""

from bot.engine.battle.sensors import rules_of
from bot.engine.battle.sensors.protocol import Results
from bot.model.battle import Battle, Grant, Tracks


def apply_to_hidden(tracks: Tracks, grant: Grant, turn: int) -> None:
    """A hide starts or lengthens one that is running, or a granted result lifts one."""
    if grant.result == "nothing":
        _, last = tracks.hidden.get(grant.target, (turn, turn))
        tracks.hidden[grant.target] = turn, max(last, turn + grant.turns - 1)
    else:
        tracks.hidden.pop(grant.target, None)


def add_result(battle: Battle, side: str, grant: Grant, results: Results) -> None:
    """Puts the granted result among those that were rolled."""
    ship = battle.by_id().get(grant.target)
    place = ship if ship and not ship.destroyed else battle.tracks[side].false_contacts.get(grant.target)
    if place is not None and grant.result != "nothing":
        rules_of(battle.board).note_grant(battle, side, grant)
        results.add(grant.target, place, grant.result, grant.holders).granted = True
