"""The panel of `/fleet buy`: the side's fleet so far, what it has left to spend, and the designs on sale."""

from typing import NamedTuple

from bot.basics.errors import Illegal, Refusal
from bot.basics.text import bold, counted, esc, name_list, point, tally
from bot.model.fleet_orders import BuyFleet, BuyShips, RemoveShips
from bot.model.orders import Deploy, Order
from bot.picture.deployment import worth
from bot.picture.fleet import Fleet
from bot.picture.shipyard import Bill, Deployed
from bot.picture.shopping import USUAL_POINTS, Basket
from bot.render.message import Action, Controls, Menu, Message, Option, lines
from bot.render.player import appraisals, shelves, ships
from bot.render.player.buttons import MENU_SIZE, fits
from bot.render.player.sheets import sheet_of
from bot.render.player.shelves import Listing, Shelf
from bot.render.player.shipyard import repricing

EVERY_SHIP = "/"  # in the menu of ships to remove; the other values start with "ship:"


class Visit(NamedTuple):
    """What a panel needs to know besides the fleet."""

    budget: int | None
    battle: str | None
    mark: str = ""  # of the shelf or the design that is open

    def basket(self, fleet: Fleet) -> Basket:
        return Basket.of(fleet, self.budget, self.battle)


def panel(visit: Visit, done: str | None, fleet: Fleet) -> Message:
    """`done` says what the last press did."""
    if fleet.war and not fleet.war.is_under_way:
        raise Illegal("war_is_over")
    basket, (shelf, listing) = visit.basket(fleet), shelves.marked(visit.mark, fleet)
    buttons = _buttons(basket, shelf, listing)
    is_browsing = done is None or not basket.ships
    text = lines(
        [done, ""] if done else None,
        _fleet(basket),
        "",
        _design(listing) if listing else _shelf(shelf) if is_browsing else None,
        _next_step(basket, buttons),
    )
    controls = Controls(buttons, fleet.side, basket.draft.board.number if basket.draft else 0, is_panel=True)
    if fleet.war:
        controls.battle, controls.turn = fleet.war.number, fleet.war.turn
    controls.mark, controls.menus = (listing or shelf).mark, _menus(basket, shelf)
    sheet = sheet_of(listing.sample) if listing else None
    return Message(text, f"Shipyard · {esc(fleet.side_name)}", controls=controls, sheet=sheet)


def news(order: Order, receipt: Bill | Deployed) -> Message:
    """What a press did, in brief, as the panel under it shows the fleet and the funds."""
    names = name_list(ship.name for ship in receipt.ships)
    match order:
        case Deploy(where=where):
            done = (
                f"Deployed around {point(where.x, where.y)}, on course {where.course:g} at velocity {where.velocity:g}."
            )
        case RemoveShips():
            done = f"Removed: {names}."
        case BuyFleet(navy=navy):
            done = f"Bought a fleet of the {bold(navy.name)}. {navy.doctrine}"
        case _:
            done = f"Bought {names}."
    notes = repricing(receipt) if isinstance(receipt, Deployed) else appraisals.notes(receipt.findings)
    return Message(lines(done, notes))


def _fleet(basket: Basket) -> list[str]:
    total, limit = worth(basket.ships), basket.limit
    value = f"{total} of {limit} points" if limit else counted(total, "point")
    text = [f"**Your fleet**: {counted(len(basket.ships), 'ship')}, {value}."]
    if (war := basket.fleet.war) and (war.turn or any(ship.last_battle for ship in basket.fleet.ships)):
        text = [f"**Bought {'this turn' if war.turn else 'so far'}**: {counted(len(basket.ships), 'ship')}, {value}."]
    waiting = "In the yard" if basket.fleet.war else "In the reserve"
    for title, listed in (("Deployed", basket.deployed), (waiting, basket.waiting)):
        classes = tally(esc(ship.design.ship_class or ship.name) for ship in listed)
        text += [f"{title}: {classes}."] if listed else []
    if limit and total > limit:
        text.append(f"⚠️ That is {counted(total - limit, 'point')} more than you may deploy.")
    if limit and basket.funds is not None:
        text.append(f"Funds: {counted(basket.funds, 'point')}.")
    if limit or basket.funds is not None:
        text.append(f"Left to spend: {counted(max(0, basket.to_spend), 'point')}.")
    else:
        text.append(f"Ships are free here. A suggested fleet brings yours up to {USUAL_POINTS} points.")
    return text


def _shelf(shelf: Shelf) -> list[str]:
    rows = [f"- {bold(one.name)}, {counted(one.design.value, 'point')}. {one.role}".rstrip() for one in shelf.listings]
    about = shelf.navy.doctrine if shelf.navy else "No other side can see these." if rows else "There are none yet."
    return [f"__{shelf.name}__", about, *rows, ""]


def _design(listing: Listing) -> list[str]:
    lead = f"__{esc(listing.name)}, {counted(listing.design.value, 'point')}__"
    return [lead, *filter(None, [listing.role]), *ships.specification(listing.sample), ""]


def _buttons(basket: Basket, shelf: Shelf, listing: Listing | None) -> list[Action]:
    can_start = basket.draft is not None and not basket.draft.board.policy.has_referee
    fits_the_limit = basket.limit is None or worth(basket.ships) <= basket.limit
    war = basket.fleet.war
    shown: dict[Action, object] = {
        "warready": war and not war.turn and basket.fleet.afloat,
        "warturn": war and war.turn,
        "deploy": basket.base and basket.waiting and fits_the_limit,
        "start": can_start and basket.deployed and not basket.waiting,
        "buy": listing,
        "suggest": shelf.navy and not listing,
        "edit": listing,
        "draw": not listing,
        "shop": listing,
    }
    return [action for action, is_shown in shown.items() if is_shown]


def _next_step(basket: Basket, buttons: list[Action]) -> str:
    if "warready" in buttons:
        return "Next: **Ready**, when your fleet is complete. What you do not spend is kept."
    if "warturn" in buttons:
        return "Ships appear at your home as the turn closes. **Orders** goes back to your turn."
    if "deploy" in buttons and basket.draft:
        battle = bold(basket.draft.board.name)
        return f"Next: when your fleet is complete, **Deploy** puts it at your base in {battle}, in secret."
    if "start" in buttons:
        return "Next: **Start**. The battle begins once every side has agreed."
    if basket.limit and worth(basket.ships) > basket.limit:
        return "Next: remove a ship, or name the `ships` that are to fight in `/fleet deploy`."
    if basket.waiting:
        return f"Next: `/fleet deploy`{'' if basket.draft else ', once a battle is being set up'}."
    if basket.deployed:
        return "Your fleet is deployed, and the referee starts the battle."
    if "buy" in buttons:
        return "Next: **Buy one**, or look at another design."
    if "suggest" in buttons:
        return "Next: **Suggest a fleet** buys a whole fleet of this navy. Or look at a design, and buy it."
    return "Next: look at a design and buy it, or draw one up with **New design**."


def _menus(basket: Basket, shelf: Shelf) -> list[Menu]:
    navies = [
        Option(one.mark, one.name, one.navy.doctrine if one.navy else counted(len(one.listings), "design"))
        for one in shelves.shelves(basket.fleet)
    ]
    designs = [
        Option(one.mark, f"{one.name}, {counted(one.design.value, 'point')}", one.role) for one in shelf.listings
    ]
    singly = [Option(f"ship:{ship.name}", ship.name, counted(ship.design.value, "point")) for ship in basket.returnable]
    every = [Option(EVERY_SHIP, f"All {len(singly)} ships")] if singly[1:] else []
    menus = [
        Menu("navy", f"{shelf.name}. See another navy…", navies),
        Menu("class", "Look at a design…", designs),
        Menu("scrap", "Remove a ship…", [*every, *filter(fits, reversed(singly))][:MENU_SIZE]),
    ]
    return [menu for menu in menus if menu.options]


def purchase(visit: Visit, fleet: Fleet) -> BuyShips:
    _, listing = shelves.marked(visit.mark, fleet)
    if listing is None:
        raise Refusal("Look at a design first, and then press **Buy one**.")
    return listing.order()


def suggestion(visit: Visit, fleet: Fleet) -> BuyFleet:
    shelf, _ = shelves.marked(visit.mark, fleet)
    if shelf.navy is None:
        raise Refusal("Choose a navy first, and then press **Suggest a fleet**.")
    return BuyFleet(navy=shelf.navy)


def removal(visit: Visit, chosen: str, fleet: Fleet) -> RemoveShips:
    if chosen != EVERY_SHIP:
        return RemoveShips(ship=chosen.removeprefix("ship:"))
    if not (names := [ship.name for ship in visit.basket(fleet).returnable]):
        raise Refusal("Those ships have been removed already, or have gone into battle.")
    return RemoveShips(ship=", ".join(names))


def deployment(visit: Visit, fleet: Fleet) -> Deploy:
    return visit.basket(fleet).deployment()
