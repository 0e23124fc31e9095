"""What a side is told of a fight."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from bot.model.contact import Contact
from bot.model.fight import (
    Attacked,
    Checked,
    Defended,
    EnemyFate,
    FightNote,
    Fired,
    Flew,
    Held,
    Mended,
    OwnFate,
    Passed,
    Sortie,
)
from bot.model.ship import Ship
from bot.picture.gunnery import known_screens
from bot.render import refusals
from bot.render.player.sheets import wear
from bot.text import bold, counted, esc, listing, name_list, point

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
_FATES = {
    "destroyed": "☠️ {} is destroyed.",
    "charging": "🌀 {} is charging its FTL drive, and jumps as this turn closes.",
    "jumped": "🌀 {} has jumped out, to your reserve.",
    "aborted": "{} does not jump, and stays in the battle.",
    "left": "{} has left the battle.",
}
_SORTIES = {
    "launched": "launched from {about}",
    "nothing": "found nothing at {about}",
    "found": "found {about}",
    "dogfight": "fought a dogfight, {faces}, for up to {kills}",
    "losses": "lost {count} craft",
    "exhausted": "has no endurance left, and turns for home",
    "idle": "has lost its target, and waits for a mission",
    "landed": "landed on {about}",
    "waiting": "waits to land on {about}, which must use no thrust and takes half its groups a turn",
}


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def tally(names: Iterable[str]) -> str:
    return ", ".join(name if count == 1 else f"{count}× {name}" for name, count in Counter(names).items())


def _dice(faces: Sequence[int]) -> str:
    return f"`{' '.join(map(str, faces))}`" if faces else "no dice"


def _target(contact: Contact) -> str:
    name = contact.facts.get("name")
    return bold(contact.label) + (f" ({esc(name)})" if name else "")


def _effect(shots: Sequence[Fired]) -> str:
    """By what the side knows, which may be out of date."""
    contact, damage = shots[0].contact, sum(shot.damage for shot in shots)
    screens, screened = known_screens(contact), any(shot.screened for shot in shots)
    if contact.facts.get("kind") == "fighters":
        return f"up to {counted(damage, 'kill')}" if damage else "no kills"
    if not damage and not (screened and screens):
        return "no damage"
    if "kind" not in contact.facts or (screened and screens is None):
        return f"up to **{damage}**"
    return f"**{damage}** damage" + (f" against screens {screens}" if screened else "")


def _fired(shots: Sequence[Fired]) -> str:
    weapons = grouped(shots, lambda shot: shot.weapon)
    dice = [f"{weapon} {_dice([face for shot in same for face in shot.faces])}" for weapon, same in weapons.items()]
    return f"🔥 {esc(shots[0].ship.name)} → {_target(shots[0].contact)}: {_effect(shots)} ({', '.join(dice)})"


def _attacks(attacks: Sequence[Attacked]) -> list[str]:
    """In an order that the side can see: that of the enemy's ships and weapons is a secret."""
    ordered = sorted(attacks, key=lambda attack: (attack.by or "", attack.bearing, attack.weapon))
    return [
        f"{tally(one.weapon for one in same)} from {bold(by) if by else 'an unseen enemy'}, bearing {bearing}: "
        f"{sum(one.damage for one in same) or 'no'} {'craft lost' if same[0].ship.flight else 'damage'}"
        for (by, bearing), same in grouped(ordered, lambda attack: (attack.by, attack.bearing)).items()
    ]


def _harm(ship: Ship, notes: Sequence[Attacked | Defended | Checked | Mended]) -> str:
    attacks = [note for note in notes if isinstance(note, Attacked)]
    details = _attacks(attacks)
    for note in notes:
        match note:
            case Defended(_, faces, kills, missed):
                details += [f"Point defence {_dice(faces)} scored {kills}"] if faces else []
                details += [f"It did not detect {counted(missed, 'attacker')}"] if missed else []
            case Checked(_, needs, lost):
                details.append(f"Threshold at {needs}+: {f'lost {name_list(lost, 100)}' if lost else 'nothing lost'}")
            case Mended(_, mended, failed):
                jobs = [f"mended {name_list(mended, 100)}"] if mended else []
                jobs += [f"is still at work on {name_list(failed, 100)}"] if failed else []
                details.append(f"Damage control {', and '.join(jobs)}")
    state = f"{ship.flight.craft} craft" if ship.flight else wear(ship) or "unhurt"
    icon = "💥" if any(one.damage for one in attacks) else "🔧" if isinstance(notes[0], Mended) else "🛡️"
    return "\n> ".join([f"{icon} {bold(ship.name)}{'' if ship.destroyed else f': {state}'}", *details])


def _sorties(news: Sequence[Sortie]) -> str:
    group = news[0].ship
    deeds = [
        _SORTIES[one.kind].format(
            about=esc(one.about), faces=_dice(one.faces), count=one.count, kills=counted(one.count, "kill")
        )
        for one in news
    ]
    flying = group.flight and not group.destroyed and news[-1].kind != "landed"
    left = f" {group.flight.craft} craft, endurance {group.flight.endurance}." if flying and group.flight else ""
    return f"✈️ {bold(group.name)} {listing(deeds)}.{left}"


def _other(note: FightNote) -> str | None:
    match note:
        case Flew(ship, weapon, where):
            return f"🚀 {esc(ship.name)}: {weapon} flew to {point(*where)}. You could not see what came of it."
        case Passed(ship, weapon, label):
            return f"🔥 {esc(ship.name)} → {bold(label)}: {weapon}, which the referee settles."
        case Held(_, weapon, why):
            return f"The order for `{weapon}` was not carried out. {refusals.worded(why)}"
    return None


def worded(notes: Sequence[FightNote]) -> list[str]:
    fired = grouped((n for n in notes if isinstance(n, Fired)), lambda note: (note.ship.name, note.contact.label))
    harm = grouped((n for n in notes if isinstance(n, Attacked | Defended | Checked | Mended)), lambda n: n.ship.name)
    sorties = grouped((n for n in notes if isinstance(n, Sortie)), lambda note: note.ship.name)
    seen = sorted((n for n in notes if isinstance(n, EnemyFate)), key=lambda note: note.contact.label)
    own = sorted((n for n in notes if isinstance(n, OwnFate)), key=lambda note: note.ship.name)
    others = Counter(filter(None, map(_other, notes)))
    return [
        *map(_fired, fired.values()),
        *(line if count == 1 else f"{line} (×{count})" for line, count in others.items()),
        *(_sorties(sorties[name]) for name in sorted(sorties)),
        *(f"🎯 {_target(n.contact)} {'is destroyed' if n.fate == 'destroyed' else 'has jumped out'}." for n in seen),
        *(_harm(harm[name][0].ship, harm[name]) for name in sorted(harm)),
        *(_FATES[note.fate].format(bold(note.ship.name)) for note in own),
    ]
