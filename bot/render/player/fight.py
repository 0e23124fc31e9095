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
    OwnFate,
    Passed,
    Repaired,
    Sortie,
)
from bot.model.ship import Ship
from bot.model.weapons import WEAPONS
from bot.picture.gunnery import known_screens
from bot.render import refusals
from bot.render.player.contacts import title
from bot.render.player.priority import Line, Priority, texts, under
from bot.render.player.sheets import wear
from bot.render.player.volleys import dice, names, volleys

_FATES = {
    "destroyed": "is destroyed",
    "charging": "is charging its FTL drive, and jumps as this turn closes",
    "jumped": "has jumped out, to your reserve",
    "fell_back": "has jumped out, and falls back",
    "stranded": "has lost its FTL drive, and stays",
    "left": "has left the battle",
}
# A ship that leaves with a conceding side reads like one that jumped, or the report would give away its side.
_ENEMY_FATES = {"destroyed": " is destroyed", "jumped": " has left the battle"}
_SORTIES = {
    "launched": "launched",
    "on_its_way": "is on its way to {about}",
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
_OwnNews = Attacked | Defended | Checked | Repaired | OwnFate | Sortie


class Depth(IntEnum):
    """How much is told under each ship and contact: the total damage, each attack, or also the dice."""

    TOTALS = auto()
    ATTACKS = auto()
    DICE = auto()


def _systems(ids: Iterable[str]) -> str:
    """Counts systems of one type together, so "beam-2 #1" and "beam-2 #2" are "2× beam-2"."""
    return tally(re.sub(r" #?[0-9]+$", "", id_).replace("fighters", "hangar") for id_ in ids)


def _effect(shots: Sequence[Fired]) -> str:
    """The damage against the screens that the side last saw. It names them, because they may have changed since."""
    contact, damage = shots[0].contact, sum(shot.damage for shot in shots)
    screened = any(shot.screened for shot in shots)
    screens = known_screens(contact) if screened else 0
    if contact.facts.get("kind") == "fighters":
        return f"up to {counted(damage, 'kill')}" if damage else "no kills"
    if damage and (screens is None or "kind" not in contact.facts):
        return f"up to **{damage}** damage"
    against = f" against screens {screens}" if screens or (screened and damage) else ""
    return f"{f'**{damage}**' if damage else 'no'} damage{against}"


def _enemy(news: Sequence[Fired | EnemyFate], rolls: Sequence[str], depth: Depth) -> list[Line]:
    name, shots = title(news[0].contact), [note for note in news if isinstance(note, Fired)]
    has_hit = any(shot.damage for shot in shots)
    priority = Priority.DAMAGE_DONE if has_hit else Priority.ROUTINE
    details = [Line(text, Priority.ROUTINE) for text in rolls]
    if not (fate := "".join(_ENEMY_FATES[note.fate] for note in news if isinstance(note, EnemyFate))):
        return under(Line(f"🔥 {name}: {_effect(shots)}", priority), details)
    # Something else may have destroyed it, so shots that did nothing are told only beside their dice.
    effect = [Line(f"Your fire: {_effect(shots)}", priority)] if has_hit or (shots and depth == Depth.DICE) else []
    is_ship = news[0].contact.facts.get("kind", "ship") == "ship"
    return under(Line(f"❌ {name}{fate}.", Priority.ENEMY_GONE if is_ship else Priority.DAMAGE_DONE), effect + details)


def _enemies(notes: Sequence[Fired | EnemyFate], depth: Depth) -> list[Line]:
    """All that befell each contact. A bolt rolls once for all that it hits, so its dice are not repeated."""
    text, shown = [], set[str]()
    for _, news in sorted(grouped(notes, lambda note: note.contact.label).items()):
        shots = [note for note in news if isinstance(note, Fired) and depth == Depth.DICE]
        bolts = [shot for shot in shots if WEAPONS[shot.weapon].method == "bolt"]
        rolls, blasts = volleys([shot for shot in shots if shot not in bolts]), volleys(bolts)
        rolls += ["The same bolts"] if blasts and shown == set(blasts) else blasts
        shown = set(blasts) or shown
        text += _enemy(news, rolls, depth)
    return text


def _attacks(ship: Ship, attacks: Sequence[Attacked]) -> list[str]:
    """Sorted by bearing, because the order of the enemy's ships and weapons is a secret."""
    ordered = sorted(attacks, key=lambda attack: (attack.bearing, attack.by or "", attack.weapon))
    sources = grouped(ordered, lambda attack: (attack.bearing, attack.by)).values()
    text = []
    for (bearing, weapons), alike in grouped(sources, lambda by: (by[0].bearing, tally(a.weapon for a in by))).items():
        firers = ", ".join(esc(by[0].by or "an unseen enemy") for by in alike)
        each = [sum(attack.damage for attack in by) for by in alike]
        unit = "damage" if not ship.flight else "hit" if each == [1] else "hits"
        text.append(
            f"{weapons} from {firers}, bearing {bearing}: {'+'.join(map(str, each)) if any(each) else 'no'} {unit}"
        )
    return text


def _total(ship: Ship, attacks: Sequence[Attacked]) -> list[str]:
    clocks = [str(clock) for clock in sorted({attack.bearing for attack in attacks if attack.damage})]
    source = f"{'bearings' if clocks[1:] else 'bearing'} {listing(clocks)}"
    return [f"{sum(attack.damage for attack in attacks)} damage from {source}"] if clocks and not ship.flight else []


def _detail(note: _OwnNews, depth: Depth) -> Line | None:
    match note:
        case Defended(_, faces, kills, missed, covered) if depth == Depth.DICE:
            done = [f"{dice(faces)}, {counted(kills, 'hit')}"] if faces else []
            done += [f"{counted(missed, 'attacker')} not detected"] if missed else []
            whom = f" for {names(covered)}" if covered else ""
            return Line(f"Point defence{whom}: {'; '.join(done)}", Priority.ROUTINE)
        case Sortie(_, "dogfight", _, faces, kills) if depth == Depth.DICE:
            return Line(f"Dogfight: {dice(faces)}, {counted(kills, 'hit')}", Priority.ROUTINE)
        case Checked(ship, needs, lost, weakened) if not ship.destroyed and (lost or weakened or depth > Depth.TOTALS):
            harm = [*(_WEAKENED[id_] for id_ in weakened), *([f"lost {_systems(lost)}"] if lost else [])]
            return Line(f"Threshold {needs}+: {'; '.join(harm) or 'all held'}", Priority.SYSTEMS_LOST)
        case Repaired(ship, repaired, failed) if not ship.destroyed and (repaired or depth > Depth.TOTALS):
            jobs = [f"{verb} {_systems(ids)}" for verb, ids in (("repaired", repaired), ("failed on", failed)) if ids]
            # A system that is reported lost must not seem to stay lost, so its repair ranks with the loss.
            return Line(f"Damage control {'; '.join(jobs)}", Priority.SYSTEMS_LOST)
    return None


def _details(news: Sequence[_OwnNews], depth: Depth) -> tuple[Line, ...]:
    attacks = [note for note in news if isinstance(note, Attacked)]
    taken = (_total if depth == Depth.TOTALS else _attacks)(news[0].ship, attacks)
    details = [*(Line(text, Priority.DAMAGE_TAKEN) for text in taken), *(_detail(note, depth) for note in news)]
    return tuple(filter(None, dict.fromkeys(details)))


def _deed(news: Sortie) -> str:
    cover = f" to cover {esc(news.about)}" if news.kind == "dogfight" and news.about else ""
    return _SORTIES[news.kind].format(about=esc(news.about), count=news.count) + cover


def _deeds(news: Sequence[_OwnNews]) -> list[str]:
    """A report may cover several turns, so a ship's fate and a group's journey are told only if they still hold."""
    sorties = [note for note in news if isinstance(note, Sortie)]
    latest = sorties[-1] if sorties and not news[0].ship.destroyed else None
    told = (sortie for sortie in sorties if sortie.kind != "on_its_way" or sortie is latest)
    return [*dict.fromkeys(map(_deed, told)), *[_FATES[n.fate] for n in news if isinstance(n, OwnFate)][-1:]]


def _is_a_loss(news: Sequence[_OwnNews]) -> bool:
    return news[0].ship.destroyed or any(isinstance(n, Checked) or (isinstance(n, Attacked) and n.damage) for n in news)


def _icon(news: Sequence[_OwnNews]) -> str:
    ship, kinds = news[0].ship, set(map(type, news))
    if _is_a_loss(news):
        return "☠️" if ship.destroyed else "💥"
    return "✈️" if ship.flight else "🌀" if OwnFate in kinds else "🔧" if kinds == {Repaired} else "🛡️"


def _priority(news: Sequence[_OwnNews]) -> Priority:
    ship, sorties = news[0].ship, {note.kind for note in news if isinstance(note, Sortie)}
    if ship.kind == "ship":
        is_hurt = _is_a_loss(news) or any(isinstance(note, OwnFate) for note in news)
        return Priority.SHIP_LOST if ship.destroyed else Priority.SHIP_HURT if is_hurt else Priority.ROUTINE
    if sorties & {"idle", "thrusting", "homeless"} and not ship.destroyed:
        return Priority.NEEDS_ORDERS
    return Priority.CRAFT_LOST if _is_a_loss(news) or "losses" in sorties else Priority.ROUTINE


def _story(news: Sequence[_OwnNews], depth: Depth) -> tuple[Line, ...]:
    """What follows the name of one of the side's ships, and the lines under it. It is empty if there is no news."""
    ship, deeds, details = news[0].ship, _deeds(news), _details(news, depth)
    state = f"{ship.flight.craft} craft, endurance {ship.flight.endurance}" if ship.flight else wear(ship)
    if ship.destroyed or any(isinstance(note, Sortie) and note.kind == "landed" for note in news):
        state = ""
    head = (f" {listing(deeds, len(deeds))}" if deeds else "") + (f": {state}" if state else "." if deeds else "")
    story = under(Line(head, _priority(news)), details)
    if deeds or _is_a_loss(news):
        return tuple(story)
    # The name of a ship that is unhurt and has done nothing means nothing without its details, so they are one line.
    return (Line("\n".join(texts(story)), story[0].priority),) if details else ()


def _own(ships: Iterable[Sequence[_OwnNews]], depth: Depth) -> list[Line]:
    """Ships with the same story share it."""
    text = []
    for (icon, story), same in grouped(ships, lambda news: (_icon(news), _story(news, depth))).items():
        if story:
            who = f"{icon} {'Each of ' * (len(same) > 1)}**{names(news[0].ship for news in same)}**"
            text += [Line(who + story[0].text, story[0].priority), *story[1:]]
    return text


def _held(notes: Sequence[FightNote], depth: Depth) -> list[Line]:
    """Orders that could not be carried out. Those of a ship that has since been destroyed matter only to the record."""
    told = (note for note in notes if isinstance(note, Held) and (depth == Depth.DICE or not note.ship.destroyed))
    held = grouped(told, lambda note: (note.ship.id, refusals.worded(note.why)))
    alike = grouped(held.values(), lambda own: (_systems(one.weapon for one in own), refusals.worded(own[0].why)))
    return [
        Line(
            f"✋ {'Each of ' * (len(same) > 1)}{names(own[0].ship for own in same)} could not use its {weapons}. {why}",
            Priority.NOT_FIRED,
        )
        for (weapons, why), same in alike.items()
    ]


def _unseen(notes: Sequence[FightNote]) -> list[Line]:
    """Fire whose effect the side is not told."""
    flown = grouped((note for note in notes if isinstance(note, Flew)), lambda note: note.point)
    passed = grouped((note for note in notes if isinstance(note, Passed)), lambda note: (note.ship.name, note.label))
    text = [
        f"🚀 {names(one.ship for one in same)}: {tally(one.weapon for one in same)} flew to {point(*where)}. "
        "You could not see what came of it."
        for where, same in flown.items()
    ]
    text += [
        f"🔥 {esc(name)} fired {tally(one.weapon for one in same)} at {bold(label)}. The referee settles it."
        for (name, label), same in passed.items()
    ]
    return [Line(one, Priority.ROUTINE) for one in text]


def worded(notes: Sequence[FightNote], depth: Depth) -> tuple[list[Line], list[Line]]:
    """Two sections: the losses and hits, which lead a report, and the rest."""
    ships = grouped((note for note in notes if isinstance(note, _OwnNews)), lambda note: note.ship.id)
    own = sorted(ships.values(), key=lambda news: (bool((ship := news[0].ship).flight), not ship.destroyed, ship.name))
    hits = _enemies([note for note in notes if isinstance(note, Fired | EnemyFate)], depth)
    unhurt = _own((news for news in own if not _is_a_loss(news)), depth)
    return [*_own(filter(_is_a_loss, own), depth), *hits], [*_unseen(notes), *_held(notes, depth), *unhurt]
