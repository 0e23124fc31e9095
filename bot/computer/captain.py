"""The level `captain`: one turn's orders, in the sequence in which each depends on the last."""

from collections.abc import Iterator

from bot.computer import emissions, fighters, foes, gunner, patrol, plain_fire, pools, stances, tactics
from bot.computer.geometry import place
from bot.computer.helm import Brief
from bot.computer.legal import free_ships, ships
from bot.computer.notes import Notes
from bot.model.orders import Order, Withdraw
from bot.picture import objectives, survival
from bot.picture.picture import Picture


def orders(picture: Picture) -> Iterator[Order]:
    if not ships(picture):
        return
    notes, has_pools = Notes.read(picture), picture.rules.has_pools
    if has_pools:
        yield from pools.link(picture)
    if not picture.board.sealed:
        yield from pools.spend(picture, foes.assess(picture, notes)) if has_pools else emissions.ping(picture)
    foes.observe(picture, notes)
    enemy = foes.assess(picture, notes)
    notes.stalemate = 0 if picture.force.traces else notes.stalemate + bool(enemy)
    stances.review(picture, notes, enemy)
    briefs = tactics.briefs(picture, notes, enemy, patrol.waypoint(picture, notes, enemy))
    notes.write(picture)
    yield from stances.jumps(picture, notes)
    yield from _withdrawals(picture, briefs)
    yield from fighters.orders(picture, fighters.target_picker(enemy, briefs), is_captain=True)
    yield from emissions.decoys(picture, briefs)
    yield from tactics.moves(picture, briefs)
    yield from emissions.switches(picture, notes, briefs)
    yield from gunner.orders(picture, briefs) if picture.board.rolled else plain_fire.declare(picture)
    if has_pools and picture.board.sealed:
        yield from pools.spend(picture, enemy)


def _withdrawals(picture: Picture, briefs: dict[str, Brief]) -> Iterator[Withdraw]:
    """The enemy scores a ship that jumps, so one goes only if it cannot fight or its death would lose the battle."""
    for ship in free_ships(picture) if picture.board.rolled and not survival.is_too_early_to_withdraw(picture) else ():
        brief, rows_left = briefs[ship.id], ship.design.hull_rows - ship.condition.rows_lost
        if not ship.condition.rows_lost or ship.orders.withdraw or brief.goal:
            continue
        if picture.force.stances.get(ship.id) == "hold":
            continue
        is_lost = rows_left <= 2 if objectives.is_hunted(picture, ship) else rows_left == 1 and not brief.battery.peak
        others_stay = any(other is not ship and not other.orders.withdraw for other in ships(picture))
        if (
            is_lost
            and others_stay
            and ship.working("ftl")
            and any(brief.taken_from(foe, place(ship), 1) for foe in brief.foes)
        ):
            yield Withdraw(ship=ship.name)
