"""Orders for a fight, in words."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.model.ship import Mission, Ship
from bot.picture import fire_orders, gunnery
from bot.picture.gunnery import Firing
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.picture.receipts import Aimed, Tasked
from bot.render.message import Controls, Message, heading, lines
from bot.render.player.fight import grouped, tally
from bot.rules.combat.damage import jobs, parties
from bot.rules.space import range_between
from bot.text import bold, counted, esc, listing, name_list, number, point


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
    unknown = any(f.system.type.screened and gunnery.known_screens(f.contact) is None for f in firings)
    unless = ["unscreened"] * unknown + ["nothing is shot down or misses"] * any(f.point for f in firings)
    return f"about {number(sum(firing.expected for firing in firings))} damage" + (
        f" if {' and '.join(unless)}" if unless else ""
    )


def fire_lines(firings: Sequence[Firing]) -> list[str]:
    """By target, with a line for each ship."""
    text = []
    for label, at_it in grouped(firings, lambda firing: firing.contact.label).items():
        text.append(f"🎯 {bold(label)}: {expected(at_it)}")
        text += [
            f"> {esc(name)}, {number(range_between(own[0].ship, own[0].contact))} MU: {tally(map(_dice, own))}"
            for name, own in grouped(at_it, lambda firing: firing.ship.name).items()
        ]
    return text


def _at_risk(picture: Picture, firings: Sequence[Firing]) -> str | None:
    names = dict.fromkeys(ship.name for firing in firings for ship in fire_orders.endangered(picture, firing))
    return f"⚠️ On present orders a bolt will also hit {name_list(names)}." if names else None


def aimed(receipt: Aimed) -> Message:
    if receipt.withdrawn:
        ships = grouped(receipt.withdrawn, lambda pair: pair[0].name)
        held = [f"{bold(name)} holds {tally(system.type.name for _, system in own)}" for name, own in ships.items()]
        return Message(f"Withdrawn: {listing(held, 30)}.")
    return Message(
        lines(
            fire_lines(receipt.firings),
            _at_risk(receipt.picture, receipt.firings),
            f"Filed for the close of turn {receipt.picture.board.turn}. `/fire withdraw:True` takes it back.",
        )
    )


def offer(picture: Picture, ship: str | None) -> Message:
    """What is ordered already, and a plan for the rest."""
    picture.board.require_running()
    if not picture.board.rolled:
        raise Illegal("declare_fire_in_full")
    board, ships = picture.board, picture.several(ship)
    ordered = [firing for own in ships for firing in gunnery.ordered(picture, own)]
    planned = [] if board.closed else fire_orders.plan(picture, ships)
    spare = [
        firing
        for own in ships
        if (held := [one for one in gunnery.guns(own) if not one.type.is_reusable and one.id not in own.orders.fire])
        for contact in picture.force.contacts.values()
        if contact.is_live and range_between(own, contact) <= gunnery.LONGEST_REACH
        for firing in gunnery.Sight(picture, own, contact).firings(held)
    ]
    kept = {firing.ship.name: firing for firing in spare}
    hint = None
    if first := next(iter(kept.values()), None):
        example = f"`/fire target:{first.contact.label} weapon:{first.system.type.name}`"
        hint = f"{name_list(kept)} can also fire missiles or other weapons that a plan leaves out, as in {example}."
    nothing = "No other reusable weapon bears." if ordered else "No reusable weapon bears on a target now."
    text = lines(
        ["__Ordered__", *fire_lines(ordered), ""] if ordered else None,
        ["__Plan__", *fire_lines(planned), "Accept it, or choose with `/fire target:`."] if planned else nothing,
        hint,
    )
    accept = Controls(["plan"], picture.side, board.number, board.turn) if planned and ship is None else None
    return Message(text, heading(board, picture.side, "fire"), controls=accept)


def mission(picture: Picture, one: Mission) -> str:
    if one.kind == "escort":
        ship = picture.force.by_id().get(one.target)
        return f"escort {esc(ship.name) if ship else 'a ship that has gone'}"
    return f"go to {point(*one.point)}" if one.point else f"{one.kind} {one.target}".strip()


def _move_void(picture: Picture, ship: Ship) -> str | None:
    _, void = coming_move(picture, ship)
    return f"{bold(ship.name)} will hold its course instead of `{void.order}`." if void else None


def tasked(receipt: Tasked) -> Message:
    picture, (given, groups, hangars) = receipt.picture, receipt.tasking
    task, text = mission(picture, given), list[str | None]()
    text += [f"{name_list(group.name for group in groups)} will {task}."] if groups else []
    if groups and given.kind == "land":
        text.append("A carrier must use no thrust in the move in which they land.")
    for name, own in grouped(hangars, lambda pair: pair[0].name).items():
        how_many = counted(len(own), "group")
        if given.kind == "land":
            text.append(f"{bold(name)} keeps {how_many} in the hangars.")
        else:
            text.append(f"{bold(name)} launches {how_many} to {task}, and uses no thrust in that move.")
            text.append(_move_void(picture, own[0][0]))
    return Message(lines(*text))


def repairs(ship: Ship) -> Message:
    work = [f"- `{system.id}`: mended on {number_} or less" for system, number_ in jobs(ship)]
    lead = f"{bold(ship.name)} has {counted(parties(ship), 'damage control party', 'damage control parties')}."
    return Message(lines(lead, ["As this turn closes:", *work] if work else "They have no job that they can do."))


def withdrawal(picture: Picture, ship: Ship) -> Message:
    name = bold(ship.name)
    if not ship.orders.withdraw:
        return Message(f"{name} stays in the battle.")
    if ship.jumping:
        return Message(f"{name} jumps as this turn closes.")
    flying = any(own.flight and own.flight.carrier == ship.id for own in picture.force.afloat)
    return Message(
        lines(
            f"{name} will withdraw. It holds its course, and next turn it is loud and fires only in defence. It jumps "
            f"as turn {picture.board.turn + 1} closes, and the enemy scores all its points.",
            "Fighters that have not landed by then stay behind." if flying else None,
            "`/withdraw cancel:True` takes that back.",
        )
    )


def fight_orders(picture: Picture, ship: Ship) -> list[str]:
    """For a list of ships."""
    targets = dict.fromkeys(aim.label for aim in ship.orders.fire.values())
    text = [f"fire at {listing(list(targets))}"] if targets else []
    text += [f"launch {counted(len(ship.orders.launches), 'group')}"] if ship.orders.launches else []
    text += [mission(picture, ship.flight.mission)] if ship.flight and ship.flight.mission else []
    return [*text, "withdraw"] if ship.orders.withdraw else text
