"""The fewest orders that turn a side's forces into the detachments that a strategy wants."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.computer.war.detachments import Detachment
from bot.computer.war.naming import typed
from bot.model.actions import Action
from bot.model.ship import Ship
from bot.model.war.actions import FormForce, MoveForce, SetForce
from bot.model.war.staff import WarForce
from bot.picture.deployment import worth
from bot.picture.war.picture import WarPicture
from bot.rules.war.numbers import MOST_FORCES


@dataclass(slots=True)
class _Match:
    wanted: Detachment
    force: WarForce  # with the orders that it will have once it is formed
    forming: FormForce | None = None
    is_new: bool = False


def signals(picture: WarPicture, detachments: Sequence[Detachment]) -> tuple[list[Action], list[Ship]]:
    """The orders, and the ships that they leave where they are."""
    names, by_system = picture.free_force_names(), dict[str, list[Detachment]]()
    for one in detachments:
        by_system.setdefault(one.system, []).append(one)
    matches, forces = list[_Match](), len(picture.forces)
    # Merges come first, as they make room for the forces that are split off.
    for system, wanted in sorted(by_system.items(), key=lambda pair: len(pair[1]) - len(picture.forces_in(pair[0]))):
        present = picture.forces_in(system)
        found, more = _regrouped(picture, present, wanted, names), len(wanted) - len(present)
        if found is None or (any(match.is_new for match in found) and forces + more > MOST_FORCES):
            found, more = _as_they_are(picture, present, wanted), 0
        matches += sorted(found, key=lambda match: match.is_new)
        forces += more
    orders: list[Action] = [match.forming for match in matches if match.forming]
    orders += [order for match in matches for order in _changes(match.force, match.wanted)]
    staying = [match.wanted for match in matches if match.wanted.destination == match.wanted.system]
    return orders, [ship for one in staying for ship in one.ships]


def _shared(force: WarForce, detachment: Detachment) -> list[Ship]:
    return [ship for ship in detachment.ships if ship.id in force.ships]


def _regrouped(
    picture: WarPicture, present: Sequence[WarForce], wanted: Sequence[Detachment], names: Iterator[str]
) -> list[_Match] | None:
    """Each force keeps its name for the detachment that has most of it. None if some ships cannot be named."""
    pairs = [(force, one) for force in present for one in wanted if _shared(force, one)]
    matches: list[_Match] = []
    for force, one in sorted(pairs, key=lambda pair: -worth(_shared(*pair))):
        if all(match.force is not force and match.wanted is not one for match in matches):
            matches.append(_Match(one, force))
    absorbed = [force for force in present if all(match.force is not force for match in matches)]
    for one in wanted:
        if all(match.wanted is not one for match in matches):
            parent = next(force for force in present if one.ships[0].id in force.ships)
            matches.append(_Match(one, replace(parent, name=next(names), ships=[]), is_new=True))
    for match in matches:
        if joining := [ship for ship in match.wanted.ships if ship.id not in match.force.ships]:
            whole = [force for force in absorbed if len(_shared(force, match.wanted)) == len(picture.ships_of(force))]
            if (ships := typed(picture, joining, whole)) is None:
                return None
            match.forming = FormForce(name=match.force.name, ships=ships)
    return matches


def _as_they_are(picture: WarPicture, present: Sequence[WarForce], wanted: Sequence[Detachment]) -> list[_Match]:
    """Each force takes the orders that were meant for most of it."""

    def orders_for(force: WarForce) -> Detachment:
        return replace(max(wanted, key=lambda one: worth(_shared(force, one))), ships=picture.ships_of(force))

    return [_Match(orders_for(force), force) for force in present]


def _changes(force: WarForce, wanted: Detachment) -> Iterator[Action]:
    if wanted.destination != (force.destination or force.system):
        yield MoveForce(force=force.name, to=wanted.destination)
    stance = None if wanted.stance == force.stance else wanted.stance
    active = None if wanted.active == force.active else wanted.active
    if stance or active is not None:
        yield SetForce(force=force.name, stance=stance, active=active)
