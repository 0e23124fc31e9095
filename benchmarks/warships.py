"""Beam ships of any price, so that two fleets can differ in one thing alone."""

from bisect import bisect_right

from benchmarks.fleets import FRONT
from bot.model.ship import MOST_SCREENS, Ship
from bot.rules.shipbuilding import table
from bot.rules.shipbuilding.pool_caps import most_pool
from bot.rules.shipbuilding.prices import mass_used, price

HULL_SHARE = 0.3
# A ship has one more of each of these for every so much of its mass.
MASS_PER_FIRE_CONTROL = 50
MASS_PER_HEAVY_BEAM = 50
MASS_PER_SCREEN = 40
# By the number of ships, the signature fit that did best against the other sizes. Sensors pay only on large ships.
SIGNATURE_FITS = {2: {"sensors": "superior"}, 1: {"sensors": "superior", "ecm": "individual"}}
SHIPS_PER_AREA_ECM = 8
SMALL_SHIPS_IN_A_NET = 8  # This many fill a capped net, with some to spare for losses.


def _design(fields):
    return Ship.from_fields(side="", name="", **fields).design


def warship(mass, **fitting):
    """Beams fill all the mass that the hull, the drives and the fitting leave."""
    fields = {"mass": mass, "thrust": 4, "hull": round(HULL_SHARE * mass), "weapons": []}
    fields |= {"fire_controls": 1 + mass // MASS_PER_FIRE_CONTROL, **fitting}
    for weapon, most in ((f"beam-3 {FRONT}", mass // MASS_PER_HEAVY_BEAM), (f"beam-2 {FRONT}", mass), ("beam-1", mass)):
        used = mass_used(_design(fields))
        each = mass_used(_design(fields | {"weapons": [*fields["weapons"], weapon]})) - used
        if (count := min(most, int((mass - used) // each))) > 0:
            fields["weapons"].append(f"{count}x {weapon}")
    design = _design(fields)
    return fields | {"points": price(design), "complexity": most_pool(design)}


def fitted_warship(mass, rules, ships, place):
    """One of a line of `ships`, with screens and whatever best helps a line of that size to see and hide."""
    fitting = {"screens": min(MOST_SCREENS, mass // MASS_PER_SCREEN)}
    if rules == "pool":
        wanted = (mass // table.MASS_PER_POOL_POINT - table.BASE_POOL) // table.POOL_PER_FIRE_CONTROL
        if mass < table.SMALL_SHIP_POOL * table.MASS_PER_POOL_POINT and place < SMALL_SHIPS_IN_A_NET:
            wanted = table.SMALL_SHIP_POOL
        return warship(mass, fire_controls=max(1, wanted), cloak=True, **fitting)
    if ships > 1 and place % SHIPS_PER_AREA_ECM == min(ships, SHIPS_PER_AREA_ECM) // 2:
        fitting["ecm"] = "area"
    return warship(mass, **fitting, **SIGNATURE_FITS.get(ships, {}))


def squadron(points, builders):
    """One ship from each function of a mass: the largest that an even share of the points that are left will buy."""
    ships, masses = [], range(table.LEAST_MASS, table.MOST_MASS + 1)
    for number, build in enumerate(builders):
        share = points / (len(builders) - number)
        affordable = bisect_right(masses, share, key=lambda mass, build=build: build(mass)["points"])
        ships.append(build(masses[affordable - 1]))
        points -= ships[-1]["points"]
    return ships
