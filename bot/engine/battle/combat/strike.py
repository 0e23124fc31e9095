"""Salvos, bolts and fighters reach their targets."""

from bot.engine.battle.closing import STRIKE_PHASE, Attacker, Closing, Throw
from bot.engine.battle.combat.damage import apply_hits, take_hits
from bot.model.contact import Contact
from bot.model.fight import Fired, Flew
from bot.model.ship import Ship
from bot.picture.gunnery import known_screens
from bot.rules.combat import attacks
from bot.rules.combat.attacks import Attack, Hit
from bot.rules.combat.flight import BLAST
from bot.rules.space import range_between

_SCREENED = ("bolt", "fighters")  # the threats that screens count against


def take_targets(close: Closing) -> None:
    afloat = [ship for ship in close.battle.ships if not ship.destroyed] if close.attackers else []
    for attacker in (attacker for attacker in close.attackers if attacker.system):
        x, y = attacker.point
        near = (ship for ship in afloat if abs(ship.x - x) <= BLAST + 1 and abs(ship.y - y) <= BLAST + 1)
        ranked = sorted((range_between(ship, attacker.point), ship.x, ship.y, ship.id, ship) for ship in near)
        caught = [ship for distance, *_, ship in ranked if distance <= BLAST]
        enemies = [ship for ship in caught if ship.side != attacker.source.side and ship.kind in ("ship", "decoy")]
        attacker.targets = caught if attacker.threat == "bolt" else enemies[:1]


def strike(close: Closing) -> None:
    for attacker in close.attackers:
        source, system = attacker.source, attacker.system
        if system is None and source.destroyed:  # the defence stopped it
            take_hits(close, attacker.targets[0], [], source, "fighters", attacker.origin)
            continue
        seen = []
        for target in [target for target in attacker.targets if not target.destroyed]:
            _hit(close, attacker, target)
            contact = close.contact_on(source.side, target)
            seen += [contact] if contact and (contact.is_firm or system is None) else []
        for contact in sorted(seen, key=lambda contact: contact.label):
            _report(close, attacker, contact)
        if system and not seen:
            close.tell(source.side, Flew(source, system.type.name, attacker.point))
        if source.flight and not system:
            source.flight.endurance -= 1
    apply_hits(close, STRIKE_PHASE)


def _throw(attacker: Attacker) -> Throw:
    return Throw(STRIKE_PHASE, "strike", attacker.source, attacker.system.id if attacker.system else "fighters")


def _attack(close: Closing, attacker: Attacker, screens: int) -> Attack:
    faces = close.faces(_throw(attacker))
    if attacker.system is None:
        assert attacker.source.flight is not None
        return attacks.beam_dice(faces, attacker.source.flight.craft, screens)
    if attacker.threat == "salvo":
        return attacks.salvo(faces, attacker.kills)
    if attacker.threat == "heavy":
        return attacks.heavy_missile(attacker.system.type, faces, attacker.kills)
    return attacks.bolt(attacker.system.type, faces, attacker.kills, screens)


def _hit(close: Closing, attacker: Attacker, target: Ship) -> None:
    attack, kind = _attack(close, attacker, target.shielding), attacker.system and attacker.system.type.kind
    hits = [Hit(attack.damage)] if target.flight else attack.hits
    take_hits(close, target, hits, attacker.source, kind or "fighters", attacker.origin)
    working = [f"the defence scored {attacker.kills}"] if attacker.kills else []
    working += [f"screens {target.shielding}"] if target.shielding and attacker.threat in _SCREENED else []
    outcome, distance = "hit" if attack.damage else "miss", range_between(attacker.point, target)
    close.record(
        _throw(attacker),
        attack.faces,
        outcome,
        total=attack.damage,
        target=target,
        distance=distance,
        working="; ".join(working),
    )


def _report(close: Closing, attacker: Attacker, contact: Contact) -> None:
    told = _attack(close, attacker, known_screens(contact) or 0)
    weapon = attacker.system.type.name if attacker.system else "fighters"
    screened = attacker.threat in _SCREENED
    faces, warheads = (told.faces[:1], told.faces[1:]) if attacker.threat == "salvo" else (told.faces, [])
    close.tell(attacker.source.side, Fired(attacker.source, weapon, contact, faces, told.damage, screened, warheads))
    contact.damage_done += told.damage
