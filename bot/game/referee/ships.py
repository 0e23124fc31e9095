"""Adding, changing, damaging and removing ships."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.errors import Faults, Refusal
from bot.formats.entries import FleetFile, ShipEntry
from bot.game import placing
from bot.game.battle import Battle
from bot.game.opening import stop_waiting_for_the_lost
from bot.game.referee.lookup import Located, find_ship, open_battle
from bot.game.reporting import Watcher, tell_side
from bot.game.sensing.contacts import witness_loss
from bot.game.table import Table
from bot.picture import fleet, nets, notices, pools
from bot.rules.ship import ShipPatch, given
from bot.rules.unit import SENSOR_SYSTEMS, Ship, system_named
from bot.text import bold, fold, name_list, nearest, quote, tidy
from bot.validation import checked


def _patch(options: Mapping[str, Any]) -> dict[str, Any]:
    """Checked fields from a command's options, where a list is text with semicolons."""
    systems = options.get("systems")
    if systems is not None:
        options = {**options, "systems": [tidy(part) for part in systems.split(";") if tidy(part)]}
    return given(checked(ShipPatch, options))


def _apply(ship: Ship, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        setattr(ship, name, value)
    if fault := fleet.hull_fault(ship):
        raise Refusal(f"{bold(ship.name)}: {fault}")


def add(table: Table, options: Mapping[str, Any]) -> Located:
    """With a position it goes into the only battle, or the only one being set up; else into the reserve."""
    fields = _patch(options)
    side = table.campaign.side(fields["side"]).name
    entry = ShipEntry(bold(fields["name"]), fields)
    [ship] = fleet.commission(table.holdings(side), table.reserve(side), [entry], "Nothing was added.")
    battles = [battle for battle in table.unfinished if battle.board.status == "setup"] or table.unfinished
    if len(battles) != 1 or not fields.keys() & {"x", "y"}:
        return Located(ship, None)
    battles[0].board.require_course(ship.course)
    placing.place(table, battles[0], [ship])
    return Located(ship, battles[0])


def import_fleets(table: Table, file: FleetFile, default_side: str | None) -> dict[str, list[Ship]]:
    """A referee's file, whose rows may name their sides."""
    by_side: dict[str, list[ShipEntry]] = {}
    faults, added = [], {}
    for entry in file.ships:
        name = entry.fields.get("side", default_side)
        if name is None:
            raise Refusal("Whose ships are these? Add the option `side`, or give the file a `side` column.")
        try:
            by_side.setdefault(table.campaign.side(name).name, []).append(entry)
        except Refusal as refusal:
            faults.append(f"{entry.where}: {refusal}")
    for side, entries in by_side.items():
        try:
            added[side] = fleet.commission(table.holdings(side), table.reserve(side), entries, "")
        except Faults as more:
            faults += more.faults
    if faults:
        raise Faults(fleet.NOTHING_IMPORTED, faults)
    return added


def change(table: Table, name: str, options: Mapping[str, Any]) -> Located:
    ship, battle = find_ship(table, name)
    fields = _patch(options)
    if not fields:
        raise Refusal("Give at least one field to change, such as `mass` or `sensors`.")
    others = (other for other in table.holdings(ship.side).ships if other is not ship)
    if "name" in fields and any(fold(other.name) == fold(fields["name"]) for other in others):
        raise Refusal(f"{bold(ship.side)} already has a ship called {quote(fields['name'])}. Choose another name.")
    _apply(ship, fields)
    if battle and battle.board.status == "setup":
        nets.refill(battle.forces[ship.side])
    if battle and battle.board.status == "running":
        tell_side(table, battle, ship.side, [f"The referee has changed {bold(ship.name)}: see `/fleet show`."])
    return Located(ship, battle)


def place(table: Table, name: str, options: Mapping[str, Any], battle_name: str | None) -> Located:
    ship, present = find_ship(table, name)
    battle = present if present and battle_name is None else open_battle(table, battle_name, "setup")
    if ship.destroyed:
        raise Refusal(f"{bold(ship.name)} is destroyed. `/ship repair` brings it back.")
    if present and present is not battle:
        raise Refusal(
            f"{bold(ship.name)} is in {bold(present.board.name)}, and a ship is in one battle at most. "
            "Take it out first with `/ship remove to_reserve:True`."
        )
    fields = _patch(options)
    _apply(ship, {"facing": None, **fields} if "course" in fields else fields)
    battle.board.require_course(ship.course)
    placing.place(table, battle, [ship])
    return Located(ship, battle)


def _systems_named(ship: Ship, text: str) -> list[str]:
    known = {fold(name): name for name in (*ship.systems, *SENSOR_SYSTEMS, "drive")}
    parts = [text] if fold(text) in known else text.replace(",", ";").split(";")
    names = []
    for part in (tidy(part) for part in parts if fold(part) not in ("", "none")):
        spelled = system_named(part)
        if spelled not in known and (hint := nearest(part, SENSOR_SYSTEMS)):
            raise Refusal(f"{quote(part)} is not a system of {bold(ship.name)}.{hint}")
        names.append(known.get(spelled, part))
    return names


def damage(table: Table, name: str, rows_lost: int, thrust: int | None, disabled: str | None) -> Ship:
    """`rows_lost` is the total so far. What is disabled stays so until it is repaired."""
    ship, battle = find_ship(table, name)
    if ship.destroyed:
        raise Refusal(f"{bold(ship.name)} is destroyed already. `/ship repair` brings it back.")
    out = list(dict.fromkeys([*ship.disabled, *_systems_named(ship, disabled or "")]))
    if thrust is None and "drive" in out:
        thrust = 0 if "drive" not in ship.disabled else None
    if thrust is not None and not 0 <= thrust <= ship.thrust:
        raise Refusal(f"`thrust` is what the drive has left, from 0 to its undamaged {ship.thrust}.")
    before = ship.model_copy()
    _apply(ship, _patch({"rows_lost": rows_lost, "thrust_left": thrust, "disabled": out}))
    if notices.condition_of(ship) != notices.condition_of(before):
        is_hit = rows_lost > before.rows_lost or ship.usable_thrust < before.usable_thrust or out != before.disabled
        tell_side(table, battle, ship.side, [(notices.damaged if is_hit else notices.corrected)(ship)])
    return ship


def repair(table: Table, name: str, rows_lost: int | None, systems: str | None) -> Ship:
    """Everything, unless an option narrows it. A destroyed ship comes back as it was, but for what the options mend."""
    ship, battle = find_ship(table, name)
    whole, revived = rows_lost is None and systems is None and not ship.destroyed, ship.destroyed
    if revived:
        table.holdings(ship.side).require_room(1)
        ship.destroyed = False
    if revived and battle:
        nets.take_back_loss(battle.forces[ship.side], ship)
        battle.note_who_is_out()
        _show_fate(table, battle, ship)
    before = notices.condition_of(ship)
    mended = [*ship.disabled, "drive"] if whole else _systems_named(ship, systems or "")
    unknown = [system for system in mended if ship.works(system_named(system)) and system != "drive"]
    if unknown:
        raise Refusal(f"{name_list(unknown)}: not disabled. {bold(ship.name)} is: {before}.")
    worse = (rows_lost or 0) > ship.rows_lost
    _apply(ship, _patch({"rows_lost": 0 if whole else rows_lost}))
    ship.disabled = [system for system in ship.disabled if system_named(system) not in map(system_named, mended)]
    ship.thrust_left = None if "drive" in mended else ship.thrust_left
    if revived or notices.condition_of(ship) != before:
        notice = notices.revived if revived else notices.corrected if worse else notices.repaired
        tell_side(table, battle, ship.side, [notice(ship)])
    return ship


def destroy(table: Table, name: str) -> tuple[Ship, Sequence[str]]:
    """The ship, and the sides that saw it die. It keeps its orders until the next opening, for `repair`."""
    ship, battle = find_ship(table, name)
    if ship.destroyed:
        raise Refusal(f"{bold(ship.name)} is destroyed already.")
    ship.destroyed = True
    if battle is None:
        tell_side(table, None, ship.side, [notices.destroyed(ship)])
        return ship, []
    force = battle.forces[ship.side]
    notes = [notices.destroyed(ship), *nets.lose(force, ship), *pools.shortfalls(force, nets.next_points(force))]
    tell_side(table, battle, ship.side, notes)
    witnesses = _show_fate(table, battle, ship)
    stop_waiting_for_the_lost(table, battle)
    return ship, witnesses


def _show_fate(table: Table, battle: Battle, ship: Ship) -> list[str]:
    """The sides that see a ship destroyed, or brought back."""
    watcher = Watcher(battle)
    for enemy in battle.enemies_of(ship.side):
        witness_loss(battle, enemy.side, ship)
    updates = watcher.updates()
    table.events += updates
    return [update.picture.side for update in updates]


def remove(table: Table, name: str, to_reserve: bool) -> Ship:
    ship, battle = find_ship(table, name)
    reserve = table.reserve(ship.side)
    if battle:
        tell_side(table, battle, ship.side, [notices.removed(ship), *placing.take_off(battle, ship)])
        if to_reserve:
            reserve.ships.append(ship.out_of_battle())
        stop_waiting_for_the_lost(table, battle)
    elif to_reserve:
        raise Refusal(f"{bold(ship.name)} is in the reserve already.")
    else:
        reserve.ships.remove(ship)
    return ship
