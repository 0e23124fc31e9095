"""What a side is told of a fight."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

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
from bot.text import bold, counted, esc, listing, point

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)
_FATES = {
    "destroyed": "is destroyed",
    "charging": "is charging its FTL drive, and jumps as this turn closes",
    "jumped": "has jumped out, to your reserve",
    "stranded": "has lost its FTL drive, and stays",
    "left": "has left the battle",
}
_SORTIES = {
    "launched": "launched",
    "nothing": "found nothing at {about}",
    "found": "found {about}",
    "dogfight": "fought a dogfight ({faces}, {hits})",
    "losses": "lost {count} to point defence",
    "exhausted": "turns for home",
    "idle": "needs a new mission",
    "landed": "landed on {about}",
    "thrusting": "cannot land while {about} uses thrust",
    "queued": "waits its turn to land on {about}",
    "homeless": "has no hangar to land in",
}
_WEAKENED = {"drive": "thrust halved", "sensors": "sensors down to basic"}
_OwnNews = Attacked | Defended | Checked | Mended | OwnFate | Sortie


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def tally(names: Iterable[str]) -> str:
    return ", ".join(name if count == 1 else f"{count}× {name}" for name, count in Counter(names).items())


def _dice(faces: Sequence[int]) -> str:
    return f"`{' '.join(map(str, faces))}`" if faces else "shot down"


def _systems(ids: Iterable[str]) -> str:
    """Without the numbers that tell twins apart."""
    return tally(re.sub(r" #?[0-9]+$", "", id_).replace("fighters", "hangar") for id_ in ids)


def _effect(shots: Sequence[Fired]) -> str:
    """By what the side knows, which may be out of date."""
    contact, damage = shots[0].contact, sum(shot.damage for shot in shots)
    screens = known_screens(contact) if any(shot.screened for shot in shots) else 0
    if contact.facts.get("kind") == "fighters":
        return f"up to {counted(damage, 'kill')}" if damage else "no kills"
    if damage and (screens is None or "kind" not in contact.facts):
        return f"up to **{damage}** damage"
    return f"{f'**{damage}**' if damage else 'no'} damage" + (f" against screens {screens}" if screens else "")


def _volley(shots: Sequence[Fired]) -> str:
    weapons = grouped(shots, lambda shot: shot.weapon)
    dice = [f"{weapon} {_dice([face for shot in same for face in shot.faces])}" for weapon, same in weapons.items()]
    return f"{esc(shots[0].ship.name)}: {', '.join(dice)}"


def _enemy(news: Sequence[Fired | EnemyFate]) -> str:
    """All that befell one contact."""
    contact, shots = news[0].contact, [note for note in news if isinstance(note, Fired)]
    name = bold(contact.label) + (f" ({esc(contact.facts['name'])})" if "name" in contact.facts else "")
    fates = [" is destroyed" if n.fate == "destroyed" else " has jumped out" for n in news if isinstance(n, EnemyFate)]
    head = f"{'🎯' if fates else '🔥'} {name}{''.join(fates)}{f': {_effect(shots)}' if shots else '.'}"
    return "\n> ".join([head, *map(_volley, grouped(shots, lambda shot: shot.ship.id).values())])


def _attacks(ship: Ship, attacks: Sequence[Attacked]) -> list[str]:
    """In an order that the side can see: that of the enemy's ships and weapons is a secret."""
    ordered = sorted(attacks, key=lambda attack: (attack.by or "", attack.bearing, attack.weapon))
    text = []
    for (by, bearing), same in grouped(ordered, lambda attack: (attack.by, attack.bearing)).items():
        damage = sum(one.damage for one in same)
        harm = counted(damage, "hit") if ship.flight else f"{damage or 'no'} damage"
        source = esc(by) if by else "an unseen enemy"
        text.append(f"{tally(one.weapon for one in same)} from {source}, bearing {bearing}: {harm}")
    return text


def _detail(note: _OwnNews) -> str:
    match note:
        case Defended(_, faces, kills, missed):
            done = [f"{_dice(faces)}, {counted(kills, 'hit')}"] if faces else []
            done += [f"{counted(missed, 'attacker')} not detected"] if missed else []
            return f"Point defence: {'; '.join(done)}"
        case Checked(ship, needs, lost, weakened) if not ship.destroyed:
            harm = [*(_WEAKENED[id_] for id_ in weakened), *([f"lost {_systems(lost)}"] if lost else [])]
            return f"Threshold {needs}+: {'; '.join(harm) or 'all held'}"
        case Mended(ship, mended, failed) if not ship.destroyed:
            jobs = [f"{verb} {_systems(ids)}" for verb, ids in (("mended", mended), ("failed on", failed)) if ids]
            return f"Damage control {'; '.join(jobs)}"
    return ""


def _deed(news: Sortie) -> str:
    facts = {"about": esc(news.about), "faces": _dice(news.faces), "count": news.count}
    return _SORTIES[news.kind].format(hits=counted(news.count, "hit"), **facts)


def _is_a_loss(news: Sequence[_OwnNews]) -> bool:
    return news[0].ship.destroyed or any(isinstance(n, Checked) or (isinstance(n, Attacked) and n.damage) for n in news)


def _icon(news: Sequence[_OwnNews]) -> str:
    ship, kinds = news[0].ship, set(map(type, news))
    if _is_a_loss(news):
        return "☠️" if ship.destroyed else "💥"
    return "✈️" if ship.flight else "🌀" if OwnFate in kinds else "🔧" if kinds == {Mended} else "🛡️"


def _own(news: Sequence[_OwnNews]) -> str:
    """All that befell one of the side's ships. Over several turns, only its last fate still holds."""
    ship, sorties = news[0].ship, [note for note in news if isinstance(note, Sortie)]
    deeds = [*dict.fromkeys(map(_deed, sorties)), *[_FATES[n.fate] for n in news if isinstance(n, OwnFate)][-1:]]
    state = f"{ship.flight.craft} craft, endurance {ship.flight.endurance}" if ship.flight else wear(ship)
    if ship.destroyed or any(sortie.kind == "landed" for sortie in sorties):
        state = ""
    head = " ".join(filter(None, [_icon(news), bold(ship.name), listing(deeds, len(deeds))]))
    details = [*_attacks(ship, [note for note in news if isinstance(note, Attacked)]), *map(_detail, news)]
    return "\n> ".join(
        [head + (f": {state}" if state else "." if deeds else ""), *filter(None, dict.fromkeys(details))]
    )


def _other(note: FightNote) -> str | None:
    match note:
        case Flew(ship, weapon, where):
            return f"🚀 {esc(ship.name)}: {weapon} flew to {point(*where)}. You could not see what came of it."
        case Passed(ship, weapon, label):
            return f"🔥 {esc(ship.name)} fired {weapon} at {bold(label)}. The referee settles it."
        case Held(ship, weapon, why):
            return f"✋ {esc(ship.name)} could not use its {_systems([weapon])}. {refusals.worded(why)}"
    return None


def worded(notes: Sequence[FightNote]) -> list[str]:
    """Losses, then hits, then the rest."""
    ships = grouped((note for note in notes if isinstance(note, _OwnNews)), lambda note: note.ship.id)
    own = sorted(ships.values(), key=lambda news: (not news[0].ship.destroyed, news[0].ship.name))
    enemies = grouped((note for note in notes if isinstance(note, Fired | EnemyFate)), lambda note: note.contact.label)
    others = Counter(filter(None, map(_other, notes)))
    return [
        *(_own(news) for news in own if _is_a_loss(news)),
        *(_enemy(enemies[label]) for label in sorted(enemies)),
        *(line if count == 1 else f"{line} (×{count})" for line, count in others.items()),
        *(_own(news) for news in own if not _is_a_loss(news)),
    ]
