"""The start of a war: its map, its seats, and the ships and funds that each side begins with."""

import hashlib
from dataclasses import replace

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.campaign import absence, battles, fleets, reserves
from bot.engine.campaign.war import clocks, seats, turns
from bot.engine.campaign.world import World
from bot.engine.war.phases import RULES_VERSION
from bot.model.actions.battles import DiscardBattle
from bot.model.campaign import Campaign, Side
from bot.model.ship import Ship
from bot.model.war.actions import OpenWar
from bot.model.war.board import WarBoard
from bot.model.war.events import WarNotice
from bot.model.war.header import FIRST_WAR_NUMBER, WarEntry, WarTerms
from bot.model.war.staff import Staff, WarForce
from bot.model.war.star_map import MapFile, PlacedShip
from bot.model.war.truth import Kept, SetAside, War
from bot.picture import pricing
from bot.picture.deployment import worth
from bot.picture.war import fitness
from bot.rules import dice
from bot.rules.war.generator import generate


def create(world: World, terms: WarTerms, file: MapFile | None) -> WarEntry:
    campaign = world.campaign
    if file and (file.seed is not None or file.ships) and not campaign.policy.has_referee:
        raise Illegal("map_needs_a_referee")
    if file and len(file.sides) != terms.sides:
        raise Illegal("homes_do_not_match", homes=len(file.sides), sides=terms.sides)
    entry = WarEntry(FIRST_WAR_NUMBER + len(campaign.wars), terms)
    campaign.wars.append(entry)
    world.wars[entry.number] = War(WarBoard(entry.number, campaign.name, terms), file)
    return entry


def by_lot(sides: list[Side], seed: str) -> list[Side]:
    return sorted(sides, key=lambda side: dice.Dice(seed).below(2**32, "seat", side.id))


def open_in_campaign(world: World, action: OpenWar) -> WarEntry:
    """With a referee, a map's homes go to the sides that they name. Otherwise they are drawn by lot."""
    campaign, file = world.campaign, action.file
    if not 2 <= len(campaign.sides) <= limits.WAR_SIDES:
        raise Illegal("sides_for_a_war", count=len(campaign.sides))
    if len(campaign.sides) != action.terms.sides:
        raise Illegal("war_has_every_side", count=len(campaign.sides))
    # With no referee a draft binds no one, so one side's draft must not stand in the way of a war.
    for draft in [one for one in campaign.battles if one.status == "setup" and campaign.policy.needs_consent]:
        battles.discard(world, world.battle(draft.number), DiscardBattle())
    if unfinished := [entry for entry in campaign.battles if entry.status != "ended"]:
        raise Illegal("battles_are_unfinished", names=[entry.name for entry in unfinished])
    entry = create(world, action.terms, file)
    seed = dice.fresh_seed() if file is None or file.seed is None else dice.fixed_seed(file.seed)
    labels = file.sides if file else [side.id for side in campaign.sides]
    named = [side for label in labels if (side := campaign.find_side(label))]
    is_named = file is not None and campaign.policy.has_referee and len(named) == len(labels)
    seated = named if is_named else by_lot(campaign.sides, seed)
    newcomers = [side.id for side in campaign.sides if not campaign.wars[1:]]
    begin(world, seed, {label: side.id for label, side in zip(labels, seated, strict=True)}, newcomers)
    return entry


def begin(world: World, seed: str, sides: dict[str, str], newcomers: list[str]) -> None:
    """`sides` has the id of the side that takes each of the map's homes."""
    war, board = world.war, world.war.board
    # The map is public, so it is made from a hash of the seed, from which the dice cannot be worked out.
    file = war.file or generate(list(sides), hashlib.sha256(f"map {seed}".encode()).hexdigest())
    war.file, war.seed, war.fixed_seed, war.rules_version = None, seed, file.seed, RULES_VERSION
    board.status, board.seed_hash, board.sides = "buying", dice.seed_hash(seed), [s.id for s in world.campaign.sides]
    board.systems = {name: replace(one, home=one.home and sides[one.home]) for name, one in file.systems.items()}
    board.owners = {name: sides[label] for name, label in file.owners.items()}
    board.owners |= {system.name: system.home for system in board.systems.values() if system.home}
    board.scores = dict.fromkeys(board.sides, 0)
    for side in board.sides:
        lot = dice.Dice(seed).below(2**31, "lot", side)
        war.staffs[side] = Staff(side, lot, taught=[] if side in newcomers else None)
    seats.list_war(world)
    seats.reseat(world)
    _set_aside(world)
    brought = {(side, fold(ship.name)) for side in board.sides for ship in world.reserve(side).ships}
    placing = [(sides[one.entry.fields["side"]], one.entry.fields["name"]) for one in file.ships]
    if taken := [name for side, name in placing if (side, fold(name)) in brought]:
        raise Illegal("map_ships_exist", names=taken)
    for placed in file.ships:
        _place(world, sides[placed.entry.fields["side"]], placed)
    clocks.start_turn(world)
    world.emit(WarNotice("started", board))
    turns.report(world)


def _set_aside(world: World) -> None:
    """A side's ships come to the war in the order of its reserve, as far as the war's points pay for them.

    A side that is gone has not agreed to the war, so all of its ships stay out of it, and stay secret.
    """
    campaign, war, points = world.campaign, world.war, world.war.board.terms.points
    war.aside, campaign.budget, campaign.income = SetAside(campaign.budget, campaign.income), points, 0
    # The war's record lists the reserves in this order, which must not tell whose were first used.
    world.reserves = {side.id: world.reserve(side.id) for side in campaign.sides}
    for side in campaign.sides:
        reserve, coming, staying = world.reserve(side.id), list[Ship](), list[Ship]()
        for ship in reserve.ships:
            priced = None if absence.is_gone(world, side) else _as_priced(campaign, ship)
            if priced and worth(fleet := [*coming, priced]) <= points and fitness.has_room_for(fleet):
                coming.append(priced)
            else:
                staying.append(ship)
        if war.aside.budget:
            fleets.charge_for_repricing(world, side.id, coming)
        last_battles = {ship.id: ship.last_battle for ship in coming}
        war.aside.sides[side.id] = Kept(reserve.balance, reserve.paid, staying, worth(coming), last_battles)
        reserve.ships, reserve.balance, reserve.paid = coming, -worth(coming), {}
        war.staffs[side.id].ships_aside = sum(not ship.destroyed for ship in staying)
        _join(world, side.id, coming, war.board.home_of(side.id), None)


def _as_priced(campaign: Campaign, ship: Ship) -> Ship | None:
    """The ship as it would be deployed under a limit of points, or None if it cannot go to war."""
    if ship.destroyed or not fitness.is_fit(ship):
        return None
    copy = ship.out_of_battle()
    try:
        pricing.check([copy] if copy.is_players_design else [], pricing.strictness(campaign, []), "deploy")
    except Illegal:
        return None
    return copy


def _place(world: World, side: str, placed: PlacedShip) -> None:
    """A referee's ships cost their side nothing."""
    ships = reserves.commission(world, side, [placed.entry])
    fitness.require_fit(ships, world.reserve(side).ships)
    _join(world, side, ships, placed.system, placed.force)


def _join(world: World, side: str, ships: list[Ship], system: str, name: str | None) -> None:
    if not ships:
        return
    picture = seats.theatre_of(world).picture(side)
    force = next((one for one in picture.forces_in(system) if name is None or fold(one.name) == fold(name)), None)
    if force is None:
        is_free = name is not None and picture.find_force(name) is None
        force = WarForce(name if name and is_free else next(picture.free_force_names()), system, [])
        picture.staff.forces.append(force)
    force.ships += [ship.id for ship in ships]
    for ship in ships:
        ship.last_battle = picture.board.number
