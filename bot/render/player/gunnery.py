"""Orders for a fight, in words."""

from collections.abc import Mapping, Sequence

from bot.basics.text import bold, counted, esc, grouped, listing, name_list, number, point, tally
from bot.model.ship import Ship
from bot.model.ship_parts import Mission
from bot.picture import fire_plan, gunnery
from bot.picture.gunnery import Firing
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.picture.places import expected_at
from bot.picture.receipts import Aimed, Tasked
from bot.render.commands import suggested
from bot.render.message import Message, lines
from bot.render.player.contacts import title
from bot.render.player.reminders import blocked_landings
from bot.render.terms import bold_names
from bot.rules.combat.damage import jobs, parties
from bot.rules.combat.flight import BLAST
from bot.rules.space import range_between

_WHY_NOT_FLOWN = {
    "no_thrust_to_launch": "A carrier uses no thrust as it launches.",
    "no_thrust_to_jump": "A ship that is withdrawing uses no thrust.",
}


def _dice(firing: Firing) -> str:
    weapon = firing.system.type
    value = weapon.at_range(firing.range)
    if firing.point:
        return f"{weapon.name} at {point(*firing.point)}"
    if value is None:
        return f"{weapon.name} (for the referee)"
    return f"{weapon.name} ({counted(value, 'die', 'dice') if weapon.method in ('beam', 'graser') else f'{value}+'})"


def expected(firings: Sequence[Firing]) -> str:
    """The average damage, and what it takes for granted."""
    if all(firing.contact.facts.get("kind") == "fighters" for firing in firings):
        return f"about {number(sum(not firing.point for firing in firings) / 6)} kills"
    if all(firing.system.type.method == "referee" for firing in firings):
        return "damage for the referee to settle"
    more = ", and what the referee settles" if any(f.system.type.method == "referee" for f in firings) else ""
    unknown = any(f.system.type.screened and gunnery.known_screens(f.contact) is None for f in firings)
    unless = ["unscreened"] * unknown + ["nothing is shot down or misses"] * any(f.point for f in firings)
    return (
        f"about {number(sum(firing.expected for firing in firings))} damage"
        + (f" if {' and '.join(unless)}" if unless else "")
        + more
    )


def by_target(firings: Sequence[Firing]) -> list[str]:
    """A line for each target."""
    return [
        f"🎯 {title(at_it[0].contact)}, by {counted(len({one.ship.id for one in at_it}), 'ship')}: {expected(at_it)}"
        for at_it in grouped(firings, lambda firing: firing.contact.label).values()
    ]


def fire_lines(firings: Sequence[Firing]) -> list[str]:
    """By target, with a line for each ship."""
    text = []
    for at_it in grouped(firings, lambda firing: firing.contact.label).values():
        text.append(f"🎯 {title(at_it[0].contact)}: {expected(at_it)}")
        text += [
            f"> {esc(name)}, {number(range_between(own[0].ship, own[0].contact))} MU: {tally(map(_dice, own))}"
            for name, own in grouped(at_it, lambda firing: firing.ship.name).items()
        ]
    return text


def unordered(weapons: Mapping[str, int]) -> str:
    """`weapons` has, by ship, how many could fire and have no order."""
    return f"{name_list(weapons)} could fire {counted(sum(weapons.values()), 'weapon')} that got no order."


def at_risk(picture: Picture, firings: Sequence[Firing]) -> str | None:
    names = dict.fromkeys(ship.name for firing in firings for ship in fire_plan.endangered(picture, firing))
    return f"⚠️ On present orders a bolt will also hit {name_list(names)}." if names else None


def _wide(picture: Picture, firings: Sequence[Firing]) -> list[str]:
    gaps = {
        one.contact.label: range_between(one.point, expected_at(picture, one.contact)) for one in firings if one.point
    }
    return [
        f"⚠️ That point is {number(gap, 2)} MU from where {bold(label)} is expected. It hits only within {BLAST} MU."
        for label, gap in gaps.items()
        if gap > BLAST
    ]


def _alike(deeds: Mapping[str, str]) -> list[str]:
    """A sentence for the ships, by name, that do the same."""
    return [
        f"{'Each of ' * (len(names) > 1)}{bold_names(names)} {deed}."
        for deed, names in grouped(deeds, deeds.__getitem__).items()
    ]


def aimed(receipt: Aimed) -> Message:
    if receipt.withdrawn:
        ships = grouped(receipt.withdrawn, lambda pair: pair[0].name)
        held = {name: f"holds {tally(system.type.name for _, system in own)}" for name, own in ships.items()}
        return Message(f"Withdrawn. {lines(_alike(held))}")
    return Message(
        lines(
            fire_lines(receipt.firings),
            _wide(receipt.picture, receipt.firings),
            at_risk(receipt.picture, receipt.firings),
            f"Filed for the close of turn {receipt.picture.board.turn}. "
            "`/fire withdraw:True` takes back all your fire.",
        )
    )


def mission(picture: Picture, one: Mission) -> str:
    if one.kind == "escort":
        ship = picture.force.by_id().get(one.target)
        return f"escort {esc(ship.name) if ship else 'a ship that has gone'}"
    return f"go to {point(*one.point)}" if one.point else f"{one.kind} {one.target}".strip()


def move_void(picture: Picture, ship: Ship) -> str | None:
    _, void = coming_move(picture, ship)
    if void is None:
        return None
    instead = f"fly `{void.flown}`" if void.flown else "hold its course"
    why = _WHY_NOT_FLOWN.get(void.why.reason, "It can no longer make that move in full.")
    return f"{bold(ship.name)} will {instead} instead of `{void.order}`. {why}"


def tasked(receipt: Tasked) -> Message:
    picture, (given, groups, hangars) = receipt.picture, receipt.tasking
    task, text = mission(picture, given), list[str | None]()
    text += [f"{name_list(group.name for group in groups)} will {task}."] if groups else []
    if groups and given.kind == "land":
        text.append("A carrier must use no thrust in the move in which they land.")
    carriers = grouped((ship for ship, _ in hangars), lambda ship: ship.name)
    counts = {name: counted(len(own), "group") for name, own in carriers.items()}
    if given.kind == "land":
        text += _alike({name: f"keeps {count} in the hangars" for name, count in counts.items()})
    else:
        text += _alike(
            {name: f"launches {count} to {task}, and uses no thrust in that move" for name, count in counts.items()}
        )
        text += [move_void(picture, own[0]) for own in carriers.values()]
    bolts = [firing for ship in picture.force.afloat for firing in gunnery.ordered(picture, ship)]
    return Message(lines(*text, blocked_landings(picture), at_risk(picture, bolts)))


def repairs(ships: Sequence[Ship]) -> Message:
    text = []
    for ship in ships:
        work = [f"- `{system.id}`: repaired on {needs} or less" for system, needs in jobs(ship)]
        crew = counted(parties(ship), "damage control party", "damage control parties")
        text.append(f"{bold(ship.name)} has {crew}.")
        text += ["As this turn closes:", *work] if work else ["They have no job that they can do."]
    return Message(lines(text))


def withdrawal(picture: Picture, ships: Sequence[Ship], typed: str) -> Message:
    """`typed` is how the order named the ships."""
    ids = {ship.id for ship in ships if ship.orders.withdraw and not ship.jumping}
    flying = any(own.flight and own.flight.carrier in ids for own in picture.force.afloat)
    then = "falls back" if picture.board.system else "the enemy scores all its points"
    return Message(
        lines(
            _alike({ship.name: "stays in the battle" for ship in ships if not ship.orders.withdraw}),
            _alike({ship.name: "jumps as this turn closes" for ship in ships if ship.orders.withdraw and ship.jumping}),
            f"{bold_names(ship.name for ship in ships if ship.id in ids)} will withdraw. "
            f"{'It' if len(ids) == 1 else 'Each'} holds its course, and next turn it is loud and fires only in "
            "defence. "
            f"It jumps as turn {picture.board.turn + 1} closes, and {then}."
            if ids
            else None,
            "Fighters that have not landed by then stay behind." if flying else None,
            f"{suggested('withdraw', ship=typed, cancel=True)} takes that back." if ids else None,
        )
    )


def fight_orders(picture: Picture, ship: Ship) -> list[str]:
    """A ship's fire, launches, mission and withdrawal, each in a few words, for its entry in a list of ships."""
    targets = dict.fromkeys(aim.label for aim in ship.orders.fire.values())
    text = [f"fire at {listing(list(targets))}"] if targets else []
    text += [f"launch {counted(len(ship.orders.launches), 'group')}"] if ship.orders.launches else []
    text += [mission(picture, ship.flight.mission)] if ship.flight and ship.flight.mission else []
    return [*text, "withdraw"] if ship.orders.withdraw else text
