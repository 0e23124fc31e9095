"""What a side is told of a fight."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

from bot.basics.text import bold, counted, esc, grouped, listing, point, tally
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
from bot.model.weapons import WEAPONS
from bot.picture.gunnery import known_screens
from bot.render import refusals
from bot.render.player.contacts import title
from bot.render.player.sheets import wear

_FATES = {
    "destroyed": "is destroyed",
    "charging": "is charging its FTL drive, and jumps as this turn closes",
    "jumped": "has jumped out, to your reserve",
    "stranded": "has lost its FTL drive, and stays",
    "left": "has left the battle",
}
# One wording for a jump and a concession, or it would tell whose ship that was.
_ENEMY_FATES = {"destroyed": " is destroyed", "jumped": " has left the battle"}
_SORTIES = {
    "launched": "launched",
    "nothing": "found nothing at {about}",
    "found": "found {about}",
    "dogfight": "fought a dogfight",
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


class Depth(IntEnum):
    """How much is told under each ship and contact. Each adds to the one before."""

    HEADLINES = auto()
    HARM = auto()
    ATTACKS = auto()
    DICE = auto()


def _dice(faces: Sequence[int]) -> str:
    return f"`{' '.join(map(str, faces))}`" if faces else "shot down"


def _systems(ids: Iterable[str]) -> str:
    """Without the numbers that tell twins apart."""
    return tally(re.sub(r" #?[0-9]+$", "", id_).replace("fighters", "hangar") for id_ in ids)


def _effect(shots: Sequence[Fired]) -> str:
    """By the screens that the side knows of, which it names: they may since be down, mended or under a shroud."""
    contact, damage = shots[0].contact, sum(shot.damage for shot in shots)
    screened = any(shot.screened for shot in shots)
    screens = known_screens(contact) if screened else 0
    if contact.facts.get("kind") == "fighters":
        return f"up to {counted(damage, 'kill')}" if damage else "no kills"
    if damage and (screens is None or "kind" not in contact.facts):
        return f"up to **{damage}** damage"
    against = f" against screens {screens}" if screens or (screened and damage) else ""
    return f"{f'**{damage}**' if damage else 'no'} damage{against}"


def _names(ships: Iterable[Ship]) -> str:
    """The groups of one carrier share their name: Ark flight 1/2/4."""
    split = [ship.name.rpartition(" ") if ship.flight else ("", "", ship.name) for ship in ships]
    stems = grouped(dict.fromkeys(split), lambda parts: parts[0] or parts[2])
    return ", ".join(esc("".join(same[0][:2]) + "/".join(last for *_, last in same)) for same in stems.values())


def _volley(shots: Sequence[Fired]) -> str:
    weapons = grouped(shots, lambda shot: shot.weapon)
    dice = [f"{weapon} {_dice([face for shot in same for face in shot.faces])}" for weapon, same in weapons.items()]
    return f"{_names(shot.ship for shot in shots)}: {', '.join(dice)}"


def _enemies(notes: Sequence[Fired | EnemyFate], depth: Depth) -> list[str]:
    """All that befell each contact. A bolt rolls once for all that it hits, so its dice are not repeated."""
    text, shown = [], set[str]()
    for _, news in sorted(grouped(notes, lambda note: note.contact.label).items()):
        name, shots = title(news[0].contact), [note for note in news if isinstance(note, Fired)]
        fate = "".join(_ENEMY_FATES[note.fate] for note in news if isinstance(note, EnemyFate))
        head = f"{'🎯' if fate else '🔥'} {name}{fate}{f': {_effect(shots)}' if shots else '.'}"
        shots = shots if depth == Depth.DICE else []
        bolts = [shot for shot in shots if WEAPONS[shot.weapon].method == "bolt"]
        dice = _volleys([shot for shot in shots if shot not in bolts])
        blasts = _volleys(bolts)
        dice += ["The same bolts"] if blasts and shown == set(blasts) else blasts
        shown = set(blasts) or shown
        text.append("\n> ".join([head, *dice]))
    return text


def _volleys(shots: Sequence[Fired]) -> list[str]:
    """A line for each ship, and one for each carrier's groups."""
    firers = grouped(
        shots, lambda shot: (bool(flight := shot.ship.flight), (flight and flight.carrier) or shot.ship.id)
    )
    return [_volley(own) for own in firers.values()]


def _attacks(ship: Ship, attacks: Sequence[Attacked]) -> list[str]:
    """In an order that the side can see: that of the enemy's ships and weapons is a secret."""
    ordered = sorted(attacks, key=lambda attack: (attack.bearing, attack.by or "", attack.weapon))
    sources = grouped(ordered, lambda attack: (attack.bearing, attack.by)).values()
    text = []
    for (bearing, weapons), alike in grouped(sources, lambda by: (by[0].bearing, tally(a.weapon for a in by))).items():
        names = ", ".join(esc(by[0].by or "an unseen enemy") for by in alike)
        each = [sum(attack.damage for attack in by) for by in alike]
        unit = "damage" if not ship.flight else "hit" if each == [1] else "hits"
        text.append(
            f"{weapons} from {names}, bearing {bearing}: {'+'.join(map(str, each)) if any(each) else 'no'} {unit}"
        )
    return text


def _total(ship: Ship, attacks: Sequence[Attacked]) -> list[str]:
    clocks = [str(clock) for clock in sorted({attack.bearing for attack in attacks if attack.damage})]
    source = f"{'bearings' if clocks[1:] else 'bearing'} {listing(clocks)}"
    return [f"{sum(attack.damage for attack in attacks)} damage from {source}"] if clocks and not ship.flight else []


def _detail(note: _OwnNews, depth: Depth) -> str:
    match note:
        case Defended(_, faces, kills, missed) if depth == Depth.DICE:
            done = [f"{_dice(faces)}, {counted(kills, 'hit')}"] if faces else []
            done += [f"{counted(missed, 'attacker')} not detected"] if missed else []
            return f"Point defence: {'; '.join(done)}"
        case Sortie(_, "dogfight", _, faces, kills) if depth == Depth.DICE:
            return f"Dogfight: {_dice(faces)}, {counted(kills, 'hit')}"
        case Checked(ship, needs, lost, weakened) if not ship.destroyed and (lost or depth > Depth.HARM):
            harm = [*(_WEAKENED[id_] for id_ in weakened), *([f"lost {_systems(lost)}"] if lost else [])]
            return f"Threshold {needs}+: {'; '.join(harm) or 'all held'}"
        case Mended(ship, mended, failed) if not ship.destroyed and (mended or depth > Depth.HARM):
            jobs = [f"{verb} {_systems(ids)}" for verb, ids in (("mended", mended), ("failed on", failed)) if ids]
            return f"Damage control {'; '.join(jobs)}"
    return ""


def _details(news: Sequence[_OwnNews], depth: Depth) -> list[str]:
    if depth == Depth.HEADLINES:
        return []
    attacks = (_total if depth == Depth.HARM else _attacks)(news[0].ship, [n for n in news if isinstance(n, Attacked)])
    return [*filter(None, dict.fromkeys([*attacks, *(_detail(note, depth) for note in news)]))]


def _deed(news: Sortie) -> str:
    return _SORTIES[news.kind].format(about=esc(news.about), count=news.count)


def _is_a_loss(news: Sequence[_OwnNews]) -> bool:
    return news[0].ship.destroyed or any(isinstance(n, Checked) or (isinstance(n, Attacked) and n.damage) for n in news)


def _icon(news: Sequence[_OwnNews]) -> str:
    ship, kinds = news[0].ship, set(map(type, news))
    if _is_a_loss(news):
        return "☠️" if ship.destroyed else "💥"
    return "✈️" if ship.flight else "🌀" if OwnFate in kinds else "🔧" if kinds == {Mended} else "🛡️"


def _story(news: Sequence[_OwnNews], depth: Depth) -> str:
    """What follows the name of one of the side's ships. Over several turns, only its last fate still holds."""
    ship, sorties = news[0].ship, [note for note in news if isinstance(note, Sortie)]
    deeds = [*dict.fromkeys(map(_deed, sorties)), *[_FATES[n.fate] for n in news if isinstance(n, OwnFate)][-1:]]
    state = f"{ship.flight.craft} craft, endurance {ship.flight.endurance}" if ship.flight else wear(ship)
    if ship.destroyed or any(sortie.kind == "landed" for sortie in sorties):
        state = ""
    head = (f" {listing(deeds, len(deeds))}" if deeds else "") + (f": {state}" if state else "." if deeds else "")
    return "\n> ".join([head, *_details(news, depth)])


def _own(ships: Iterable[Sequence[_OwnNews]], depth: Depth) -> list[str]:
    """Ships with the same story share it."""
    return [
        f"{icon} {'Each of ' * (len(same) > 1)}**{_names(news[0].ship for news in same)}**{story}"
        for (icon, story), same in grouped(ships, lambda news: (_icon(news), _story(news, depth))).items()
        if story
    ]


def _others(notes: Sequence[FightNote]) -> list[str]:
    flown = grouped((note for note in notes if isinstance(note, Flew)), lambda note: note.point)
    held = grouped((n for n in notes if isinstance(n, Held)), lambda note: (note.ship.id, refusals.worded(note.why)))
    alike = grouped(held.values(), lambda own: (_systems(one.weapon for one in own), refusals.worded(own[0].why)))
    passed = grouped((note for note in notes if isinstance(note, Passed)), lambda note: (note.ship.name, note.label))
    return [
        *(
            f"🚀 {_names(one.ship for one in same)}: {tally(one.weapon for one in same)} flew to {point(*where)}. "
            "You could not see what came of it."
            for where, same in flown.items()
        ),
        *(
            f"🔥 {esc(name)} fired {tally(one.weapon for one in same)} at {bold(label)}. The referee settles it."
            for (name, label), same in passed.items()
        ),
        *(
            f"✋ {'Each of ' * (len(same) > 1)}{_names(own[0].ship for own in same)} could not use its {weapons}. {why}"
            for (weapons, why), same in alike.items()
        ),
    ]


def worded(notes: Sequence[FightNote], depth: Depth) -> tuple[list[str], list[str]]:
    """Losses and hits; and the rest."""
    ships = grouped((note for note in notes if isinstance(note, _OwnNews)), lambda note: note.ship.id)
    own = sorted(ships.values(), key=lambda news: (bool((ship := news[0].ship).flight), not ship.destroyed, ship.name))
    hits = _enemies([note for note in notes if isinstance(note, Fired | EnemyFate)], depth)
    unhurt = _own((news for news in own if not _is_a_loss(news)), depth)
    return [*_own(filter(_is_a_loss, own), depth), *hits], [*_others(notes), *unhurt]
