"""The form for a design, and the replies about a side's own designs."""

from bot.basics import limits
from bot.basics.names import fold, free_names
from bot.basics.text import bold, counted, esc, name_list
from bot.formats.design_form import STARTER, Boxes, boxes_of
from bot.formats.scenarios import write_scenario
from bot.model.fleet_orders import SaveDesigns
from bot.model.orders import Order
from bot.model.scenario import Scenario, ShipEntry
from bot.picture.fleet import Fleet, built
from bot.picture.shipyard import Filed
from bot.render.message import Box, Controls, Form, Message, lines
from bot.render.player import appraisals, prices, shelves
from bot.render.player.sheets import sheet_of
from bot.render.player.shelves import Listing
from bot.rules.shipbuilding.prices import price

FILE = "design.txt"
_LABELS = Boxes("Name", "Hull and drive", "Weapons, one on each line", "Sensors and other systems")
_HINTS = Boxes(
    "A new name keeps the design that you started from.",
    "The parts may weigh up to the mass. hull is its boxes: at least a tenth of the mass.",
    "Such as 2x beam-2 FP/F/FS, torpedo F, pds or fighters. Arcs: F, FS, AS, A, AP, FP; else all six.",
    "sensors: basic, enhanced, superior. ecm: none, individual, area. stealth: 0 to 2.",
)


def form(boxes: Boxes, side: str) -> Message:
    fields = [Box(*parts) for parts in zip(_LABELS, boxes, _HINTS, strict=True)]
    return Message("", form=Form("design", "Design a ship", Controls([], side), fields))


def _free_name(stem: str, fleet: Fleet) -> str:
    taken = set(map(fold, fleet.reserve.designs))
    return next(free_names(stem, taken)) if fold(stem) in taken else stem


def _form_from(listing: Listing | None, fleet: Fleet) -> Message:
    """A variant of a catalogue design gets a name of its own, so that the two can be told apart."""
    if listing is None:
        return form(boxes_of(_free_name("Cruiser", fleet), STARTER), fleet.side)
    name = listing.name if listing.shelf == shelves.OWN else _free_name(f"{listing.name} variant", fleet)
    return form(boxes_of(name, listing.design), fleet.side)


def form_named(typed: str | None, fleet: Fleet) -> Message:
    return _form_from(None if typed is None else shelves.named(typed, fleet), fleet)


def form_marked(mark: str, fleet: Fleet) -> Message:
    return _form_from(shelves.marked(mark, fleet)[1], fleet)


def refused(why: str, boxes: Boxes, entry: ShipEntry | None, side: str) -> Message:
    """`entry` is the design, if it could be read. The file keeps what was typed, even through a restart."""
    message = Message(f"⚠️ {why}", controls=Controls(["rework"], side), filename=FILE, file=boxes.as_text().encode())
    if entry:
        ship = built(entry, side)
        ship.design.points = price(ship.design)
        message.text, message.sheet = lines(message.text, "", prices.breakdown(ship.design)), sheet_of(ship)
    message.text = lines(message.text, "Next: **Fix the design** opens the form again, with what you typed.")
    return message


def drawn_up(side: str, _order: Order, filed: Filed) -> Message:
    [ship] = filed.ships
    text = lines(
        f"{bold(ship.name)} is saved, and no other side can see it.",
        appraisals.notes(filed.findings),
        prices.breakdown(ship.design),
        "Next: **Buy one** adds a ship of this design to your reserve.",
    )
    controls = Controls(["buy", "edit", "shop"], side, mark=Listing(shelves.OWN, ship.name, ship.design).mark)
    return Message(text, f"Design · {esc(ship.name)}", controls=controls, sheet=sheet_of(ship))


def reply(order: Order, filed: Filed) -> Message:
    if not isinstance(order, SaveDesigns):
        return Message(f"The design {name_list(filed.lost)} is removed.")
    text = lines(
        f"Saved {counted(len(filed.ships), 'design')} for {bold(filed.side)}. No ship was bought.",
        [f"- {bold(ship.name)}, {counted(ship.design.value, 'point')}" for ship in filed.ships],
        appraisals.notes(filed.findings),
        "",
        order.file.notes,
        "Next: `/fleet buy` adds ships of a design.",
    )
    return Message(text, f"Designs from {order.file.format}")


def question(order: Order, filed: Filed) -> str:
    verb = "Replace" if isinstance(order, SaveDesigns) else "Remove"
    return (
        f"{verb} your side's {'designs' if filed.lost[1:] else 'design'} {name_list(filed.lost, limits.DESIGNS)}? "
        "Ships that you have bought already stay as they are."
    )


def listing_of(fleet: Fleet) -> Message:
    designs = fleet.reserve.designs
    if not designs:
        text = "Your side has no designs of its own yet. `/design edit` draws one up, and `/fleet buy` has ready ones."
        return Message(text, controls=Controls(["draw", "shop"], fleet.side))
    entries = [ShipEntry(name, design.to_fields() | {"name": name}) for name, design in designs.items()]
    text = lines(
        [f"- {bold(name)}, mass {one.mass}, {counted(one.value, 'point')}" for name, one in designs.items()],
        f"That is {len(designs)} of the {limits.DESIGNS} that a side may keep. No other side can see them.",
        "Keep the file: `/design import` loads it in another game.",
    )
    message = Message(text, f"Designs of {esc(fleet.side_name)}", filename="designs.toml")
    message.file = write_scenario(Scenario(ships=entries))
    message.controls = Controls(["draw", "shop"], fleet.side, mark=shelves.own_shelf(fleet).mark)
    return message
