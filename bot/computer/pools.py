"""How the captain spends its sensor pools: the datalink's on a few good locks, and each ship's own on a sweep."""

from collections.abc import Iterator

from bot.computer.battery import battery_of
from bot.computer.foes import FOES_WEIGHED, Foe, nearest
from bot.computer.geometry import BOWS, place
from bot.computer.legal import free_ships, if_legal, ships
from bot.model.orders import Allocate, FormNet, JoinNet, NameAlternate, Order, Scan
from bot.model.ship import Ship
from bot.picture import nets, pools
from bot.picture.moves import coming_move
from bot.picture.picture import Picture
from bot.rules.space import BAND_WIDTH, band

SPARE = 5  # points that a second attempt may be short of
DICE = 7  # This many dice give the best lock seven times in ten.


def link(picture: Picture) -> Iterator[Order]:
    """One net of every ship, led by the sturdiest."""
    force = picture.force
    able = [ship for ship in ships(picture) if ship.can_look and not ship.pool.lost_flagship]
    able.sort(key=lambda ship: -ship.hull_left)
    loose = [ship for ship in able if not force.net_of(ship)]
    net = next((net for net in force.live_nets if not (net.halved or net.disbanding)), None)
    if net is None:
        if len(loose) > 1:
            yield from if_legal(nets.check_form, picture, FormNet(ship=loose[0].name, alternate=loose[1].name))
        return
    flagship = force.by_id()[net.flagship].name
    for ship in loose:
        yield from if_legal(nets.check_join, picture, JoinNet(ship=ship.name, flagship=flagship))
    others = [ship for ship in able if ship.id in net.members and ship.id not in (net.flagship, *net.leaving)]
    if others and net.alternate is None:
        yield NameAlternate(ship=others[0].name)


def _spendable(picture: Picture) -> list[pools.Pool]:
    free = {ship.id for ship in free_ships(picture)}
    return [pool for pool in pools.pools(picture.force) if pool.ship.id in free]


def _allocate(picture: Picture, pool: pools.Pool, points: int, label: str) -> Iterator[Allocate]:
    order = Allocate(ship=pool.ship.name, net=bool(pool.net), points=points, target=label)
    if picture.quote:  # the points may not buy a die
        yield from if_legal(pools.check_allocation, picture, order)
    elif points:
        yield order


def spend(picture: Picture, foes: list[Foe]) -> Iterator[Order]:
    """Aims points at contacts, for this turn's fire in live pace and for next turn's in sealed pace."""
    force, move, budgets = picture.force, int(picture.board.sealed), pools.budgets(picture)
    for pool in _spendable(picture):
        if pool.net is None and force.net_of(pool.ship):
            continue
        members = nets.next_members(pool.net) if pool.net else [pool.ship.id]
        firers = [ship for ship in force.afloat if ship.id in members and ship.kind == "ship"]
        targets, left = _targets(picture, firers, foes, move), budgets[pool.id]
        # A ship in no net keeps a quarter of its points for a sweep, as nothing else would make one.
        left -= 0 if pool.net else left // 4
        for index, (foe, distance) in enumerate(targets):
            points = DICE + max(0, band(distance) - 1 - foe.contact.runs.get(pool.id, 0))
            is_last = left < 2 * points - SPARE or index == len(targets) - 1
            yield from _allocate(picture, pool, left if is_last else points, foe.contact.label)
            left = 0 if is_last else left - points
            if not left:
                break
    if not picture.board.sealed:
        yield from if_legal(pools.check_scan, picture, Scan())


def _targets(picture: Picture, firers: list[Ship], foes: list[Foe], move: int) -> list[tuple[Foe, float]]:
    """The contacts that the best lock would bring under fire, each with its range, the most rewarding first."""
    offers, found = list[dict[str, float]](), dict[str, tuple[Foe, float]]()
    for ship in firers:
        end, battery = coming_move(picture, ship)[0].end if move else ship.motion, battery_of(picture, ship)
        bow = BOWS[end.bow]
        offers.append({})
        for foe in nearest(foes, place(ship), FOES_WEIGHED):
            label, offset = foe.contact.label, foe.path[move].at - place(end)
            offers[-1][label] = foe.worth * battery.at(offset, bow, abs(offset) - BAND_WIDTH)
            found[label] = foe, min(abs(offset), found.get(label, (foe, abs(offset)))[1])
    chosen, served = [], [0.0] * len(offers)
    while found:
        gains = dict.fromkeys(found, 0.0)
        for offer, has in zip(offers, served, strict=True):
            for label in (label for label in offer if label in found):
                gains[label] += max(offer[label] - has, 0.1 * offer[label])
        label = max(gains, key=gains.__getitem__)
        if not gains[label]:
            break
        chosen.append(found.pop(label))
        served = [max(has, offer.get(label, 0)) for offer, has in zip(offers, served, strict=True)]
    return chosen
