"""Direct fire, and the launch of salvos and bolts."""

from bot.basics.errors import Illegal
from bot.engine.battle.closing import FIRE_PHASE, Attacker, Closing, Throw
from bot.engine.battle.combat.damage import take_hits
from bot.engine.battle.contacts import objects_behind
from bot.engine.battle.events import FireSeen
from bot.model.design import System
from bot.model.fight import Checked, Fired, Held, Passed, Trace
from bot.model.force import Shot
from bot.model.ship import Ship
from bot.picture import gunnery
from bot.picture.gunnery import Firing
from bot.rules.combat import attacks
from bot.rules.combat.attacks import Hit
from bot.rules.combat.defence import Threat
from bot.rules.space import band, spot_of

_THREATS: dict[str | None, Threat] = {"salvo": "salvo", "heavy": "heavy", "bolt": "bolt"}


def direct_fire(close: Closing) -> None:
    """All ships fire at once, so their hits are only noted here, and applied in the next phase."""
    ships = close.battle.by_id()
    for picture in close.pictures():
        for ship in picture.force.afloat:
            for system, firing in gunnery.filed(picture, ship):
                if system.type.is_aimed_at_a_point:
                    continue
                del ship.orders.fire[system.id]
                if isinstance(firing, Illegal):
                    close.tell(ship.side, Held(ship, system.id, firing))
                    continue
                shot = _note_shot(close, firing)
                behind = objects_behind(close.battle, ship.side, firing.contact.label, ships)
                if system.type.method == "referee":
                    close.unsettled.append(FireSeen(ship, shot, behind))
                    close.tell(ship.side, Passed(ship, system.text, shot.target))
                else:
                    aimed_at = ships.get(close.battle.tracks[ship.side].objects[shot.target])
                    _roll(close, firing, aimed_at if aimed_at and not aimed_at.destroyed else None)


def _note_shot(close: Closing, firing: Firing) -> Shot:
    ship, system, contact, distance, point = firing
    assert system.type.kind is not None
    if system.type.one_shot:
        ship.use_up(system)
    shot = Shot(ship.id, contact.label, system.type.kind, distance, band(distance), system=system.text)
    close.battle.forces[ship.side].shots.append(shot)
    close.trace(ship.side, Trace("missile" if point else "fire", spot_of(ship), point or spot_of(contact)))
    return shot


def _roll(close: Closing, firing: Firing, target: Ship | None) -> None:
    """The firer's note is worked out from what its side knows, so it gives away neither screens nor a false contact."""
    ship, system, contact, distance, _ = firing
    throw, weapon = Throw(FIRE_PHASE, "fire", ship, system.id), system.type
    assert weapon.kind is not None
    assumed, screens = gunnery.known_screens(contact) or 0, target.shielding if target else 0
    attack = told = attacks.direct_fire(weapon, distance, assumed, close.faces(throw))
    if weapon.screened and screens != assumed:
        attack = attacks.direct_fire(weapon, distance, screens, close.faces(throw))
    damage = attacks.craft_killed(told) if contact.facts.get("kind") == "fighters" else told.damage
    # These weapons end with one more die for each hit.
    split = len(told.faces) - (len(told.hits) if weapon.method in ("graser", "torpedo", "kgun") else 0)
    faces, damage_faces = told.faces[:split], told.faces[split:]
    close.tell(ship.side, Fired(ship, weapon.name, contact, faces, damage, weapon.screened, damage_faces))
    contact.damage_done += damage
    hits = [Hit(attacks.craft_killed(attack))] if target and target.flight else attack.hits
    total = sum(hit.damage for hit in hits) if target else 0
    if target:
        take_hits(close, target, hits, ship, weapon.kind, ship)
    outcome = "nothing is there" if target is None else "hit" if total else "miss"
    working = f"at {contact.label}" + (f"; screens {screens}" if screens and weapon.screened else "")
    close.record(
        throw, attack.faces, outcome, total=total, needs=attack.needs, target=target, distance=distance, working=working
    )


def launch_missiles(close: Closing) -> None:
    """This follows the threshold checks, so a launcher that has just been lost does not fire."""
    for picture in close.pictures():
        for ship in picture.force.afloat:
            for system, firing in gunnery.filed(picture, ship):
                if system.type.uses_a_magazine and not gunnery.salvos_left(ship):
                    firing = _why_no_salvo(close, ship, system)
                elif isinstance(firing, Illegal) and firing.reason == "contact_destroyed":  # destroyed, or jumped
                    firing = Illegal("target_gone", label=ship.orders.fire[system.id].label)
                if isinstance(firing, Illegal):
                    close.tell(ship.side, Held(ship, system.id, firing))
                else:
                    _launch(close, firing)
                del ship.orders.fire[system.id]
            for id_ in ship.orders.fire:  # the referee has taken it off the ship's sheet
                close.tell(ship.side, Held(ship, id_, Illegal("weapon_lost", ship=ship.name, weapon=id_)))
            ship.orders.fire = {}


def _why_no_salvo(close: Closing, ship: Ship, launcher: System) -> Illegal:
    """The launcher had a salvo when it was ordered to fire, so this turn's damage has usually taken the magazine."""
    checks = (note for note in close.notes[ship.side] if isinstance(note, Checked) and note.ship is ship)
    lost = {id_ for check in checks for id_ in check.lost}
    if magazine := next((one for one in ship.design.mounts if one.kind == "magazine" and one.id in lost), None):
        return Illegal("weapon_lost", ship=ship.name, weapon=magazine.id)
    return Illegal("no_salvos", ship=ship.name, weapon=launcher.id)


def _launch(close: Closing, firing: Firing) -> None:
    ship, system, contact, _, point = firing
    assert point is not None
    _note_shot(close, firing)
    ship.launches += 1
    if system.type.uses_a_magazine:
        ship.use_up(next(one for one in ship.design.mounts if one.kind == "magazine" and ship.left_in(one)))
    if system.type.method == "bolt":
        ship.ready_on[system.id] = close.battle.board.turn + 2
    close.attackers.append(Attacker(_THREATS[system.type.method], ship, system, spot_of(ship), point, contact))
