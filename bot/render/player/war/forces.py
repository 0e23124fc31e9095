"""A side's own forces, and what it has found of the enemy's, in words."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, esc, listing, name_list, tally
from bot.model.meeting import Stance
from bot.model.ship import Ship
from bot.model.war.staff import BattleResult, Learned, Sighting, WarForce
from bot.model.war.star_map import StarSystem
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, lines
from bot.render.player.sheets import wear
from bot.render.player.war import public
from bot.rules.war.numbers import CAPTURE_POINTS

STANCES: dict[Stance, str] = {
    "fight": "Fights, and breaks off if it is losing",
    "hold": "Fights to the end, and never leaves",
    "avoid": "Runs at once, and jumps as soon as it can",
}


def about(picture: WarPicture, system: StarSystem) -> str:
    """Plain text, for a menu."""
    owner = picture.board.owners.get(system.name)
    whose = "yours" if owner == picture.side else f"{picture.board.name_of(owner)}'s" if owner else "unclaimed"
    kinds = {"home": system.home, "key": system.key, f"pays {system.income}": system.income, "nebula": system.nebula}
    seen = picture.staff.sightings.get(system.name)
    heard = [counted(seen.ships, "ship") + " seen" if seen.ships else "a bogey"] if seen else []
    return " · ".join([*(kind for kind, holds in kinds.items() if holds), whose, *heard])


def whereabouts(picture: WarPicture, force: WarForce) -> str:
    here = f"{'fighting at' if picture.is_fighting(force) else 'at'} {esc(force.system)}"
    return " → ".join([here, *map(esc, picture.route(force))])


def line(picture: WarPicture, force: WarForce) -> str:
    ships, points = picture.ships_of(force), picture.worth_of(force)
    aboard = [f"<@{player}>" for player, name in picture.aboard.items() if name == force.name]
    marks = {
        f"{counted(len(ships), 'ship')}, {points} points": True,
        f"{sum(bool(wear(ship)) for ship in ships)} damaged": any(map(wear, ships)),
        f"`{force.stance}`": force.stance != "fight",
        "active sensors": force.active,
        "you are aboard" if aboard == [f"<@{picture.player}>"] else f"{listing(aboard)} aboard": aboard,
    }
    return f"- {bold(force.name)} {whereabouts(picture, force)} · " + " · ".join(m for m, on in marks.items() if on)


def too_small(picture: WarPicture, force: WarForce) -> str | None:
    if picture.worth_of(force) >= CAPTURE_POINTS:
        return None
    return f"It has under {CAPTURE_POINTS} points, so it can scout, but cannot take a system by itself."


def ship_line(picture: WarPicture, ship: Ship) -> str:
    paid = "repairs paid" if ship.id in picture.staff.repairs else ""
    return f"> {esc(ship.name)}, " + " · ".join(filter(None, [counted(ship.design.value, "point"), wear(ship), paid]))


def pending(picture: WarPicture) -> list[str]:
    yard, repairs = picture.in_the_yard, [picture.ships[id_] for id_ in picture.staff.repairs if id_ in picture.ships]
    return [
        f"{title}: {name_list((ship.name for ship in ships), 8)}."
        for title, ships in (("In the yard", yard), ("Repairs paid", repairs))
        if ships
    ]


def funds(picture: WarPicture) -> str:
    income = sum(system.income for system in picture.board.owned_by(picture.side))
    return f"Funds: {counted(picture.funds, 'point')}, +{income} a turn."


def fleet(picture: WarPicture) -> Message:
    text = [
        row
        for force in picture.forces
        for row in (line(picture, force), *(ship_line(picture, ship) for ship in picture.ships_of(force)))
    ]
    if yard := picture.in_the_yard:
        text += [f"- In the yard, to appear at {esc(picture.home)} as the turn closes"]
        text += [ship_line(picture, ship) for ship in yard]
    lost = [ship.name for ship in picture.fleet.ships if ship.destroyed and not ship.expendable]
    text = text or ["Your side has no ships." + " `/fleet buy` adds some." * picture.board.takes_orders]
    return Message(
        lines(text, f"Lost: {name_list(lost, 30)}." if lost else None, "", funds(picture)),
        public.heading(picture.board, picture.side_name, "fleet"),
    )


def sighting(picture: WarPicture, system: str, seen: Sighting) -> str:
    sizes = zip(seen.sizes or (), ("escort", "cruiser", "capital"), strict=False)
    what = listing([counted(*size) for size in sizes if size[0]])
    what = what or (counted(seen.ships, "ship") if seen.ships else "ships" if seen.sides else "a bogey")
    whose = f" of {public.sides(picture.board, seen.sides)}" if seen.sides else ""
    mass = f", mass {sum(mass for mass, _ in seen.classes)} in all" if seen.classes else ""
    is_overtaken = system in picture.board.battles and all(one.system != system for one in picture.battles_now)
    dated = f", on turn {seen.turn}" if seen.turn < picture.board.turn else ", before the fighting" * is_overtaken
    return f"📡 {bold(system)}{' (yours)' * picture.owns(system)}: {what}{whose}{mass}{dated}"


def _sighting_in_full(picture: WarPicture, system: str, seen: Sighting) -> str:
    classes = tally(f"{esc(name) or 'a ship'} (mass {mass})" for mass, name in seen.classes)
    return lines(sighting(picture, system, seen), f"> {classes}" if classes else None)


def kills(contacts: Sequence[Learned]) -> str:
    """A decoy passes for a ship until its true mass is known, but it has no class."""
    sure = [one for one in contacts if "mass" in one.facts or one.facts.get("ship_class")]
    known = [esc(name) for one in sure if (name := one.facts.get("ship_class"))]
    classes = tally(known) + f", and {len(sure) - len(known)} of unknown class" * (len(known) < len(sure))
    ships, unsure = counted(len(sure), "ship") + f" ({classes})" * bool(known), len(contacts) - len(sure)
    if not sure:
        return counted(unsure, "ship or decoy", "ships or decoys")
    return ships + f", and {unsure} more that may have been {'decoys' if unsure > 1 else 'a decoy'}" * bool(unsure)


def _known(one: Learned) -> str:
    facts = one.facts
    known = [
        *filter(None, [facts.get("name"), facts.get("ship_class")]),
        *(f"{key.replace('_', ' ')} {facts.get(key)}" for key in ("apparent_mass", "mass", "thrust") if key in facts),
        *facts.get("systems", ()),
    ]
    return ", ".join(map(esc, known))


def _learned(picture: WarPicture, result: BattleResult) -> list[str]:
    """A ship that was lost from the sensors and found again has two labels, so the count is of contacts."""
    enemies, found = public.sides(picture.board, result.enemies), sorted(result.learned.items())
    lead = f"{bold(result.name)}, against {enemies}: {counted(len(found), 'firm contact')}"
    return [lead, *(f"> {label}{' (destroyed)' * one.destroyed}: {_known(one)}" for label, one in found if _known(one))]


def contacts(picture: WarPicture) -> Message:
    seen = sorted(picture.staff.sightings.items(), key=lambda pair: -pair[1].turn)
    battles = [result for result in reversed(picture.staff.results) if result.learned and result.is_over]
    text = lines(
        [_sighting_in_full(picture, *one) for one in seen] or "Your side has no sighting on the star map.",
        "-# Each force listens one lane out. Outside your own systems, a bogey or a bare count may be false.",
        ["", "__What your sensors learned in battle__"] if battles else None,
        (row for result in battles for row in _learned(picture, result)),
    )
    return Message(text, public.heading(picture.board, picture.side_name, "contacts"))
