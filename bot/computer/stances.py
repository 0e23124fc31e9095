"""Which of the captain's ships run from a war's battle, and when they jump."""

from collections.abc import Iterable, Iterator, Sequence

from bot.computer.foes import Foe
from bot.computer.legal import free_ships, if_legal, ships
from bot.computer.notes import Notes
from bot.model.orders import Repair, Withdraw
from bot.model.ship import Ship
from bot.picture import survival
from bot.picture.picture import Picture
from bot.rules.combat.damage import is_repairable

USUAL_MASS = 30  # of a contact whose size no scan has shown
HOPELESS = 2.5  # A side breaks off when the enemy that it can see is this many times as strong as it is,
WORN = 1.5  # and the odds that it will stand fall by this much as it loses the whole of its strength.


def runs(picture: Picture, notes: Notes, ship: Ship) -> bool:
    stance = picture.force.stances.get(ship.id)
    return stance == "avoid" or (stance == "fight" and notes.is_beaten)


def review(picture: Picture, notes: Notes, foes: Sequence[Foe]) -> None:
    """A side that has broken off stays so, as the contacts that it loses by running would make it turn back."""
    stances = picture.force.stances
    fighting = [ship for ship in picture.force.ships if stances.get(ship.id) in ("fight", "hold")]
    if notes.is_beaten or not (whole := sum(ship.design.mass for ship in fighting)):
        return
    left = _strength(fighting)
    notes.is_beaten = _seen(picture, foes) > left * (HOPELESS - WORN * (1 - left / whole))


def _strength(own: Iterable[Ship]) -> float:
    """Their mass, less the share of each hull that is lost."""
    return sum(ship.design.mass * ship.hull_left / (ship.design.hull or 1) for ship in own if not ship.destroyed)


def _seen(picture: Picture, foes: Sequence[Foe]) -> float:
    """The enemy's strength, in the same measure. Under the signature rules a mere bogey may be false."""
    known = (foe.contact.facts for foe in foes if foe.contact.facts or picture.rules.has_pools)
    return sum(
        facts.get("mass", facts.get("apparent_mass", USUAL_MASS))
        * (1 - facts.get("rows_lost", 0) / facts.get("hull_rows", 4))
        for facts in known
    )


def jumps(picture: Picture, notes: Notes) -> Iterator[Withdraw | Repair]:
    """Each ship that runs jumps as soon as it may. One that has lost its FTL drive repairs that first."""
    for ship in (ship for ship in free_ships(picture) if runs(picture, notes, ship)):
        drive = next((system for system in ship.systems_named("ftl") if is_repairable(ship, system)), None)
        if drive and ship.orders.repair_first != drive.id:
            yield Repair(ship=ship.name, first=drive.id)
        if not ship.orders.withdraw:
            yield from if_legal(survival.check_withdraw, picture, Withdraw(ship=ship.name))


def staying(picture: Picture, notes: Notes) -> list[Ship]:
    return [ship for ship in ships(picture) if not runs(picture, notes, ship)]
