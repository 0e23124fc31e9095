"""The fleet that a navy of the catalogue would field for a number of points."""

from typing import NamedTuple

from bot.model.navy import Navy, ShipClass

MOST_SHIPS = 100  # roughly, so that a suggested fleet leaves room for what it launches within a side's limits
SPARE_SHARE = 0.2  # Unspent points count as a class with this tiny share, so that a good fleet leaves few.
SUPPORT_SHARE = 5  # A class with no more than this, such as a weasel, is not bought twice over just to fill the limit.
MOST_SUPPORT = 0.25  # Nor is it bought at all if one ship would take more than this part of the points.


class _Draft(NamedTuple):
    misfit: float  # how far it is from the navy's shares
    counts: tuple[int, ...]  # of each class so far


def suggest_fleet(navy: Navy, points: int) -> list[ShipClass]:
    """One entry for each ship, dearest first. It is empty if the points buy nothing.

    The fleet comes as near as it can both to the limit and to the navy's shares. Misfit is measured against a
    class's own share, so a small fleet is made of warships, and gains its pickets and weasels as it grows.
    """
    points = min(points, int(MOST_SHIPS / sum(one.share / 100 / one.price for one in navy.classes)))
    if points <= 0:
        return []
    # Of the drafts that cost the same, only the one that fits best can lead to the best fleet.
    drafts = {0: _Draft(0, ())}
    for one in navy.classes:
        drafts = _with_class(drafts, one, points)
    best = min(drafts, key=lambda spent: drafts[spent].misfit + _misfit(points - spent, points * SPARE_SHARE / 100))
    ships = [one for one, count in zip(navy.classes, drafts[best].counts, strict=True) for _ in range(count)]
    return sorted(ships, key=lambda one: -one.price)


def _with_class(drafts: dict[int, _Draft], one: ShipClass, points: int) -> dict[int, _Draft]:
    """The best draft for each sum spent, once the number of ships of one more class is chosen."""
    price, wanted, grown = one.price, points * one.share / 100, dict[int, _Draft]()
    usual = int(wanted // price)
    most = usual + 2
    if one.share <= SUPPORT_SHARE:
        most = usual + 1 if price <= MOST_SUPPORT * points else 0
    for count in range(max(0, usual - 1), most + 1):
        misfit = _misfit(count * price, wanted)
        for spent, draft in drafts.items():
            total = spent + count * price
            if total <= points and (total not in grown or draft.misfit + misfit < grown[total].misfit):
                grown[total] = _Draft(draft.misfit + misfit, (*draft.counts, count))
    return grown


def _misfit(spent: int, wanted: float) -> float:
    return (spent - wanted) ** 2 / wanted
