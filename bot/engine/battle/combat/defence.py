"""Point defence, which needs no orders."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.battle.closing import DEFENCE_PHASE, Attacker, Closing, Throw
from bot.engine.battle.combat.damage import lose_craft
from bot.engine.battle.sensors import rules_of
from bot.model.design import System
from bot.model.fight import Defended, Sortie
from bot.model.ship import Ship
from bot.model.weapons import Defence
from bot.rules.combat import defence as rules
from bot.rules.combat.flight import ESCORT_RANGE
from bot.rules.sensors.pool import HITS
from bot.rules.space import bearing, range_between


def defend(close: Closing) -> None:
    incoming: dict[str, list[Attacker]] = {}
    for attacker in close.attackers:
        for target in attacker.targets:
            if target.side != attacker.source.side:
                incoming.setdefault(target.id, []).append(attacker)
    for force in close.battle.forces.values() if incoming else ():
        dice = rules_of(close.battle.board).dice_to_spot_attackers(close.battle, force)
        attacked = [ship for ship in force.afloat if ship.id in incoming]
        for ship in force.afloat if attacked else ():
            weapons = _weapons(ship)
            attackers, covered = incoming.get(ship.id, []), []
            if not attackers:
                weapons = [weapon for weapon in weapons if weapon[1] in ("pds", "pulser")]
                covered = _covered(ship, attacked)
                attackers = list(dict.fromkeys(one for friend in covered for one in incoming[friend.id]))
            if weapons and attackers:
                note = _engage(close, ship, weapons, attackers, dice)
                if note.faces or note.missed:
                    close.tell(ship.side, replace(note, covered=covered))
    for attacker in close.attackers:
        if attacker.threat == "fighters" and (lost := lose_craft(close, attacker.source, attacker.kills)):
            close.tell(attacker.source.side, Sortie(attacker.source, "losses", count=lost))


def _weapons(ship: Ship) -> list[tuple[System, Defence]]:
    mounts = () if ship.shrouded else ship.design.mounts
    return [(system, system.type.defence) for system in mounts if system.type.defence and ship.left_in(system)]


def _covered(ship: Ship, attacked: list[Ship]) -> list[Ship]:
    """The friends that it lends its point defence to: one for each ADFC."""
    controls = sum(system.kind == "adfc" and ship.works(system.id) for system in ship.design.mounts)
    near = [one for one in attacked if controls and not one.flight and range_between(ship, one) <= ESCORT_RANGE]
    return sorted(near, key=lambda friend: range_between(ship, friend))[:controls]


def _spotted(close: Closing, ship: Ship, attackers: list[Attacker], dice: int) -> list[Attacker]:
    throw, found = Throw(DEFENCE_PHASE, "defence", ship, "sensors"), []
    stream, (each, spare) = close.faces(throw), divmod(dice, len(attackers))
    thrown: list[int] = []
    for index, attacker in enumerate(attackers):
        faces = [next(stream) for _ in range(min(rules.MOST_EACH, each + (index < spare)))]
        thrown += faces
        found += [attacker] if any(HITS[face] for face in faces) else []
    if thrown:
        close.record(throw, thrown, f"detects {len(found)} of {len(attackers)}", needs=4)
    return found


def _engage(
    close: Closing,
    ship: Ship,
    weapons: list[tuple[System, Defence]],
    attackers: list[Attacker],
    dice: Mapping[str, int] | None,
) -> Defended:
    # Attackers are sorted by what the ship can see, so that its dice do not depend on the enemy's secrets.
    attackers = sorted(attackers, key=lambda attacker: (attacker.threat, bearing(ship, attacker.origin)))
    seen = attackers if dice is None else _spotted(close, ship, attackers, dice[ship.id])
    note = Defended(ship, [], 0, len(attackers) - len(seen))
    hands = rules.deal(weapons, [attacker.threat for attacker in seen]) if seen else []
    for attacker, hand in zip(seen, hands, strict=True):
        for system, defence in hand:
            table, throw = rules.against(defence, attacker.threat), Throw(DEFENCE_PHASE, "defence", ship, system.id)
            assert table is not None
            faces, kills = rules.throw(table, close.faces(throw))
            attacker.kills, note.kills, note.faces = attacker.kills + kills, note.kills + kills, note.faces + faces
            if system.type.one_shot:
                ship.use_up(system)
            elif system.type.kind:
                ship.ready_on[system.id] = close.battle.board.turn + 2
            working = f"against {attacker.system.text if attacker.system else 'fighters'}"
            close.record(throw, faces, "hit" if kills else "miss", total=kills, target=attacker.source, working=working)
    return note
