"""What a side can look at in a war, with the menus that go with it. Each takes the side's picture last."""

from collections import Counter
from collections.abc import Iterator

from bot.basics.text import bold, counted, esc
from bot.computer.war import mark_of, plan
from bot.model.actions import Action
from bot.model.fleet_orders import BuyRepairs, BuyShips
from bot.model.war.actions import FormForce, MoveForce, SetForce
from bot.model.war.staff import WarForce
from bot.picture.war.news import WarReport
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, Option, lines
from bot.render.player import shelves
from bot.render.player.war import forces, public, reports, scenes
from bot.render.player.war.choices import Choice
from bot.render.player.war.controls import controls, destinations, menu, with_controls


def _titled(text: str, picture: WarPicture, *more: str) -> Message:
    return Message(text, public.heading(picture.board, picture.side_name, *more))


def report_again(picture: WarPicture) -> Message:
    return reports.report(WarReport(picture, "again"))


def orders(done: str | None, picture: WarPicture) -> Message:
    """`done` says what the last order did."""
    text = lines([done, ""] if done else None, reports.state(picture), "", reports.next_step(picture))
    return with_controls(_titled(text, picture), picture)


def star_map(centre: str | None, picture: WarPicture) -> Message:
    message, system = orders(None, picture), centre and picture.find_force(centre)
    message.star_map = scenes.side_scene(picture)
    message.star_map.centre = system.system if system else centre and picture.board.system(centre).name
    return message


def contacts(picture: WarPicture) -> Message:
    return with_controls(forces.contacts(picture), picture)


def fleet(picture: WarPicture) -> Message:
    return with_controls(forces.fleet(picture), picture)


def _settings(picture: WarPicture, force: WarForce) -> Iterator[Option]:
    name = force.name
    if picture.player and picture.aboard.get(picture.player) == name:
        yield Choice("command", name, "off").option(f"Leave {name}", "The computer then fights its battles")
    elif picture.player:
        yield Choice("command", name, "on").option(f"Go aboard {name}", "You then command any battle that it meets")
    for stance, meaning in forces.STANCES.items():
        yield from (
            [Choice("stance", name, stance).option(f"Stance: {stance}", meaning)] if stance != force.stance else ()
        )
    if force.active:
        yield Choice("active", name, "off").option("Active sensors off", "It hears less, and is harder to hear")
    else:
        yield Choice("active", name, "on").option("Active sensors on", "+3 to hear the enemy, and +3 to be heard")


def _regroupings(picture: WarPicture, force: WarForce) -> Iterator[Option]:
    ships, name = picture.ships_of(force), force.name
    others = [other for other in picture.forces_in(force.system) if other is not force]
    yield from [Choice("halve", name).option(f"Split {name} in two")] if ships[1:] else ()
    yield from (Choice("merge", name, other.name).option(f"Merge {name} into {other.name}") for other in others)
    for ship in ships if ships[1:] else ():
        yield Choice("split", name, ship.name).option(f"Split off {ship.name}", counted(ship.design.value, "point"))
    for other in others:
        for ship in picture.ships_of(other):
            about = f"From {other.name} · {counted(ship.design.value, 'point')}"
            yield Choice("take", name, ship.name).option(f"Bring in {ship.name}", about)


def one_force(name: str | None, done: str | None, picture: WarPicture) -> Message:
    """With no name, a side that has several forces is asked which."""
    picture.board.require_orders()
    if name is None and picture.forces[1:]:
        options = [
            Choice("open", one.name).option(
                one.name, f"At {one.system} · {counted(len(picture.ships_of(one)), 'ship')}"
            )
            for one in picture.forces
        ]
        message = _titled(lines(reports.state(picture), "", "Next: choose a force."), picture, "forces")
        message.controls = controls(picture, [menu("Choose a force…", options)], ["warturn"])
        return message
    force = picture.force(name or next((one.name for one in picture.forces), ""))
    text = lines(
        [done, ""] if done else None,
        forces.line(picture, force).removeprefix("- "),
        [forces.ship_line(picture, ship) for ship in picture.ships_of(force)],
        f"Stance `{force.stance}`: {forces.STANCES[force.stance].lower()}.",
        forces.too_small(picture, force),
    )
    menus = [
        menu(f"Move {force.name}…", destinations(picture, force)),
        menu("Command, stance and sensors…", list(_settings(picture, force))),
        menu("Split or merge…", [] if picture.is_fighting(force) else list(_regroupings(picture, force))),
    ]
    message = _titled(text, picture, force.name)
    message.controls = controls(picture, menus, ["warturn"])
    return message


def yard(done: str | None, picture: WarPicture) -> Message:
    """The designs that the side can afford, with those of the navy that it mostly has first."""
    picture.board.require_orders()
    classes = Counter(ship.design.ship_class for ship in picture.ships.values())
    ranked = sorted(
        shelves.shelves(picture.fleet),
        key=lambda shelf: (shelf.navy is not None, -sum(classes[one.design.ship_class] for one in shelf.listings)),
    )
    listings = [one for shelf in ranked for one in shelf.listings]
    on_sale = [
        Choice("buy", one.mark).option(f"{one.name}, {counted(one.design.value, 'point')}", one.role or one.shelf)
        for one in listings
        if one.design.value <= picture.funds
    ]
    undoable = [Choice("unbuy", ship.name).option(f"Take back {ship.name}") for ship in reversed(picture.in_the_yard)]
    undoable += [Choice("unrepair").option("Take back the repairs")] if picture.staff.repairs else []
    cheapest = min(one.design.value for one in listings)
    step = "Next: choose a ship to buy." if on_sale else f"The cheapest ship costs {cheapest}."
    text = lines(
        [done, ""] if done else None,
        forces.pending(picture),
        forces.funds(picture),
        f"A ship is paid for now, and appears at {bold(picture.home)} as the turn closes.",
        "Until then you can take it back.",
        "",
        step,
    )
    message = _titled(text, picture, "yard")
    message.controls = controls(
        picture, [menu("Buy a ship…", on_sale), menu("Take back…", undoable)], ["warturn", "shop"]
    )
    return message


def _step(picture: WarPicture, order: Action) -> str:
    match order:
        case MoveForce(force=name) if (force := picture.find_force(name)) and force.system == order.to:
            return f"Keep {bold(name)} at {bold(order.to)}"
        case MoveForce():
            return f"Send {bold(order.force)} to {bold(order.to)}"
        case FormForce():
            is_new = picture.find_force(order.name) is None
            return f"Put {esc(order.ships)} in {'a new force, ' * is_new}{bold(order.name)}"
        case BuyShips():
            return f"Buy {order.count}× {bold(order.design)}"
        case BuyRepairs():
            return f"Repair {esc(order.ship)}"
    assert isinstance(order, SetForce)
    changes = [f"its stance to `{order.stance}`"] if order.stance else []
    changes += [] if order.active is None else [f"its active sensors {'on' if order.active else 'off'}"]
    return f"For {bold(order.force)}, switch {' and '.join(changes)}"


def advice(picture: WarPicture) -> Message:
    picture.board.require_orders()
    if not (steps := plan(picture)):
        return orders("The computer would change nothing in your orders.", picture)
    text = lines(
        "From what your side knows, the computer would:",
        [f"- {_step(picture, order)}" for order in steps],
        "",
        "Next: **Accept plan** gives these orders, which you can change. **Accept and ready** also ends your turn.",
    )
    message = _titled(text, picture, "a plan")
    message.controls = controls(picture, [], ["warfollow", "warobey", "warturn"])
    message.controls.mark = mark_of(steps)
    return message


def battles_to_replay(picture: WarPicture) -> list[Option]:
    return [
        Choice("replay", str(result.number)).option(
            result.name, f"Turn {result.turn}, against {', '.join(map(picture.board.name_of, result.enemies))}"
        )
        for result in reversed(picture.staff.results)
        if result.is_over
    ]
