"""The price list, a design's breakdown and its faults, worded from the table that prices are worked out from."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.basics.text import counted, grouped, listing, number
from bot.model.design import Design
from bot.render.columns import columns
from bot.rules.shipbuilding import table
from bot.rules.shipbuilding.legality import Fault, Reason
from bot.rules.shipbuilding.pool_caps import Lowering
from bot.rules.shipbuilding.prices import Part, mass_used, parts, price

_NAME_WIDTH = 20  # of a breakdown's first column, so that its rows fit a phone


def price_list() -> list[str]:
    """The hull and the systems. It is apart from `weapon_prices` so that each fits in one message."""
    stealth = listing([f"{points} at level {level}" for level, points in table.STEALTH_BOX_POINTS.items()], last="or")
    return [
        "A ship costs 1 point for each of its mass, plus the points of its parts. Damage changes no price.",
        "",
        "__Hull and armour__",
        "Each box weighs 1. A hull box's points depend on the rows:",
        *columns([["rows", *table.HULL_BOX_POINTS], ["points", *table.HULL_BOX_POINTS.values()]]),
        f"- An armour box costs {table.ARMOUR_BOX_POINTS} in the innermost layer, and {table.ARMOUR_BOX_POINTS} more "
        "in each layer further out.",
        f"- Stealth weighs nothing. For each hull and armour box it costs {stealth}.",
        "",
        "__Parts that grow with the ship__",
        "Each weighs a share of the ship's mass, and costs so many points for each of its own mass (×).",
        *columns(
            [["", "mass", "×"], *([name, f"{r.percent}%", r.points_per_mass] for name, r in table.SHARES.items())]
        ),
        "- A drive takes its share for each point of thrust.",
        "- A share is rounded, halves up, and is at least 1.",
        *(f"- Each {name} weighs at least {r.least_mass}." for name, r in table.SHARES.items() if r.least_mass > 1),
        "",
        "__Other systems__",
        *columns([["", "mass", "pts"], *([name, *row] for name, row in table.FIXED.items())]),
        "- Basic sensors are free. `fighters` is a hangar and its group, even if it starts empty.",
        f"- A small weasel shows an `apparent_mass` of up to {table.SMALL_WEASEL}, and a large one any.",
        f"- A cloak weighs {table.CLOAK_MASS}, and its points are {table.CLOAK_PERCENT}% of the ship's mass.",
        f"- A crack crew adds {table.CRACK_CREW_PERCENT}% to the whole price, rounded up.",
    ]


def weapon_prices() -> list[str]:
    text = ["Each table gives a weapon's mass, by its number of arcs. It is sold with no more arcs than are shown."]
    by_rate = grouped(table.MOUNTINGS, lambda name: table.MOUNTINGS[name].points_per_mass)
    for rate, names in by_rate.items():
        text += ["", f"__{rate} points for each mass__"]
        for alike in grouped(names, lambda name: table.MOUNTINGS[name].most_arcs).values():
            text += _masses_by_arcs({name: table.MOUNTINGS[name] for name in alike})
    broadsides = listing(["/".join(arcs) for arcs in table.BROADSIDES], last="or")
    lighter = [f"`{name}` weighs {row.broadside_mass}" for name, row in table.MOUNTINGS.items() if row.broadside_mass]
    return [
        *text,
        "- A number of arcs that has no column weighs as the next that has one.",
        f"- With exactly {broadsides}, {listing(lighter)}.",
        f"- Each salvo in a magazine weighs {table.SALVO_MASS}, or {table.EXTENDED_SALVO_MASS} if the ship has a "
        f"`salvo-launcher-er`, at {table.SALVO_POINTS_PER_MASS} points for each mass.",
    ]


def _masses_by_arcs(rows: Mapping[str, table.Mounting]) -> list[str]:
    sold = sorted({arcs for row in rows.values() for arcs in row.masses})
    return columns([["arcs", *sold], *([name, *map(row.mass_with, sold)] for name, row in rows.items())])


def design_rules() -> list[str]:
    return [
        "__A legal design__",
        f"- Its mass is {table.LEAST_MASS} to {table.MOST_MASS}, and its parts weigh no more. Spare mass is allowed.",
        f"- It has a hull box for each {table.MASS_PER_HULL_BOX} mass or part, in {min(table.HULL_BOX_POINTS)} to "
        f"{max(table.HULL_BOX_POINTS)} rows.",
        "- Each weapon is on the price list, and its arcs are side by side. A weapon with no arcs written has all six.",
        f"- It has at most one plasma bolt launcher for each {table.MASS_PER_BOLT_LAUNCHER} mass or part.",
        f"- Its `kind` is `ship`, its `stealth` is {max(table.STEALTH_BOX_POINTS)} at most, and any `apparent_mass` "
        "is more than its mass.",
        "",
        "__The pool rules' fields__",
        "These have no price, so they are capped.",
        f"- `tech_level` is {table.MOST_TECH_LEVEL} at most.",
        f"- `complexity` and `pool` are at most {table.BASE_POOL} + {table.POOL_PER_FIRE_CONTROL} for each fire "
        "control. A ship with none counts as having one.",
        f"- They are also at most 1 for each full {table.MASS_PER_POOL_POINT} mass, though any ship may have 1, "
        f"or {table.SMALL_SHIP_POOL} with {table.SMALL_SHIP_POOL} fire controls.",
        "- A datalink's points are capped too. `/rules topic:datalinks` says how.",
    ]


def breakdown(design: Design) -> list[str]:
    used = mass_used(design)
    rows = [row for part in parts(design) for row in _rows_of(part)]
    room = f"{number(abs(design.mass - used))} {'over' if used > design.mass else 'spare'}"
    return [
        f"**{counted(price(design), 'point')}** · mass {number(used)} of {design.mass} used, {room}",
        *columns([["", "mass", "pts"], *rows, ["total", number(used), price(design)]]),
    ]


def _rows_of(part: Part) -> list[Sequence[object]]:
    """A name that is too long for a phone puts its last word, such as a weapon's arcs, on a row of its own."""
    name = part.name if part.number == 1 else f"{part.number}× {part.name}"
    figures = [number(part.mass), part.points]
    if len(name) <= _NAME_WIDTH:
        return [[name, *figures]]
    start, _, end = name.rpartition(" ")
    return [[start, *figures], [f"  {end}", "", ""]]


def fault_list(faults: Iterable[Fault]) -> list[str]:
    return [f"- {fault_text(fault)}" for fault in faults]


def fault_text(fault: Fault) -> str:
    """What is wrong, by how much, and how to fix it."""
    return _FAULTS[fault.reason](fault)


def lowering_note(lowerings: Sequence[Lowering]) -> str | None:
    changes = [f"`{one.field}` from {one.was} to {one.now}" for one in lowerings]
    return f"Lowered to what the design allows: {listing(changes)}." if changes else None


def _or_more_mass(fault: Fault) -> str:
    return f", or raise `mass` to {fault.mass_needed}." if fault.mass_needed else "."


_FAULTS: dict[Reason, Callable[[Fault], str]] = {
    "not_a_ship": lambda f: f"Its `kind` is `{f.part}`, and only ships can be built. Set `kind` to `ship`.",
    "too_light": lambda f: f"Its mass is {f.has}, which is {f.by} too little. Raise `mass` to at least {f.limit}.",
    "too_heavy": lambda f: f"Its mass is {f.has}, which is {f.by} too much. Lower `mass` to {f.limit} or less.",
    "over_mass": lambda f: (
        f"Its parts weigh {number(f.has)}, which is {number(f.by)} more than its mass of {f.limit}. "
        f"Remove parts that weigh {number(f.by)}{_or_more_mass(f)}"
    ),
    "low_hull": lambda f: (
        f"It has {counted(int(f.has), 'hull box', 'hull boxes')}, which is {f.by} too few for its mass. "
        f"Raise `hull` to at least {f.limit}."
    ),
    "too_few_rows": lambda f: f"`hull_rows` is {f.has}, which is {f.by} too few. Raise it to at least {f.limit}.",
    "too_many_rows": lambda f: f"`hull_rows` is {f.has}, which is {f.by} too many. Lower it to {f.limit} or less.",
    "too_much_stealth": lambda f: f"`stealth` is {f.has}, which is {f.by} too much. Lower it to {f.limit} or less.",
    "weasel_too_small": lambda f: (
        f"`apparent_mass` is {f.has}, but a weasel can only look larger than it is. "
        f"Raise it to at least {f.limit}, or remove it."
    ),
    "not_rolled": lambda f: f"I do not roll `{f.part}`, so it has no price. Remove it, or choose another weapon.",
    "class_not_sold": lambda f: (
        f"`{f.part}` is class {f.has}, which is {f.by} above the largest sold. Write `{f.instead}`, or remove it."
    ),
    "too_many_arcs": lambda f: (
        f"`{f.part}` has {f.has} arcs, which is {f.by} more than it is sold with. "
        f"Give it {counted(f.limit, 'arc')}, as in `{f.instead}`."
    ),
    "split_arcs": lambda f: f"The arcs of `{f.part}` have a gap. Put them side by side, as in `{f.instead}`.",
    "too_many_bolts": lambda f: (
        f"It has {counted(int(f.has), 'plasma bolt launcher')}, and its mass allows {f.limit}. "
        f"Remove {f.by}{_or_more_mass(f)}"
    ),
}
