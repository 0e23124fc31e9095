"""What happens between one turn and the next, in order. Each phase changes the battle and yields what happened."""

from collections.abc import Callable, Iterator

from bot.engine import contacts, grants
from bot.engine.sensors import rules_of
from bot.engine.world import picture_of
from bot.model.battle import Battle
from bot.model.events import Note, OrdersEnded, SideNotice
from bot.model.rolls import Roll
from bot.model.ship import ShipOrders
from bot.picture import moves
from bot.picture.picture import Picture
from bot.rules import autopilot
from bot.rules.space import advance

Happenings = Iterator[SideNotice | Roll]


def note_fire(battle: Battle) -> Happenings:
    """The turn's fire and launches become what the enemy can hear next turn."""
    for force in battle.forces.values():
        fired = {(shot.ship, shot.weapon) for shot in force.shots}
        for ship in force.ships:
            ship.signature.fired = sorted(weapon for firer, weapon in fired if firer == ship.id)
            ship.signature.launched, ship.launches = ship.launches > 0, 0
        force.shots = []
    yield from ()


def begin_turn(battle: Battle) -> Happenings:
    """The turn's number goes up, and what lasted only the old turn is cleared away."""
    board = battle.board
    board.turn += 1
    board.status, board.ready, board.closed = "running", [], False
    battle.reinforcements, battle.told_all_ready = [], False
    battle.adjustments = [a for a in battle.adjustments if a.last_turn is None or a.last_turn >= board.turn]
    for side, force in battle.forces.items():
        force.ships, force.losses = [ship for ship in force.ships if not (ship.destroyed and ship.expendable)], []
        resumable = bool(moves.alarms(picture_of(battle, side)))
        for ship in force.ships:
            if ship.destroyed:
                ship.orders = ShipOrders()
            elif not resumable:
                ship.orders.interrupted = None
        contacts.age(battle, side)
    held = {id_ for tracks in battle.tracks.values() for id_ in tracks.objects.values()}
    battle.departed = {id_: ship for id_, ship in battle.departed.items() if id_ in held}
    battle.note_who_is_out()
    yield from ()


def move(battle: Battle) -> Happenings:
    """Nothing moves on turn 1."""
    for side, force in battle.forces.items() if battle.board.turn > 1 else ():
        picture = picture_of(battle, side)
        for ship in force.afloat:
            plot, void = moves.coming_move(picture, ship)
            ship.trail, ship.motion = contacts.extended(ship.trail, ship), plot.end
            ship.signature.spent_thrust, ship.orders.move = bool(plot.order), None
            if void:
                yield SideNotice(side, [void])
        for one in battle.tracks[side].false_contacts.values():
            if one.appears < battle.board.turn:
                one.x, one.y = advance((one.x, one.y), one.course, one.velocity)


def switch_emissions(battle: Battle) -> Happenings:
    for ship in battle.ships:
        orders = ship.orders
        if orders.written:
            ship.emissions.active = orders.written.sensors == "active"
        for emission, on in orders.emissions.items():
            setattr(ship.emissions, emission, on)
        ship.pinging, orders.ping, orders.emissions = orders.ping, False, {}
    yield from ()


def roll_sensors(battle: Battle) -> Happenings:
    rules = rules_of(battle.board)
    for side in battle.forces:
        yield SideNotice(side, rules.prepare(battle, side))
    for side, tracks in battle.tracks.items():
        results = contacts.no_results(battle)
        for grant in tracks.promised:
            grants.apply_to_hidden(tracks, grant, battle.board.turn)
        yield from rules.open_turn(battle, side, results)
        for grant in tracks.promised:
            grants.honour(battle, side, grant, results)
        tracks.promised = []
        contacts.absorb(battle, side, results)


def end_written_orders(battle: Battle) -> Happenings:
    for side in battle.forces:
        yield SideNotice(side, end_orders_of(picture_of(battle, side)))


def end_orders_of(picture: Picture) -> list[Note]:
    """Ends the written orders whose trigger is met."""
    ended: list[Note] = []
    has_contact = bool(moves.alarms(picture))
    for ship in picture.force.afloat:
        if (orders := ship.orders.written) is None:
            continue
        if autopilot.has_reached(ship, orders):
            ended.append(OrdersEnded("arrival", ship, orders))
        elif orders.until_turn is not None and picture.board.turn >= orders.until_turn:
            ended.append(OrdersEnded("turn", ship, orders))
        elif has_contact:
            ended.append(OrdersEnded("contact", ship, orders))
            ship.orders.interrupted = orders
        else:
            continue
        ship.orders.written = None
    return ended


PHASES: tuple[Callable[[Battle], Happenings], ...] = (
    note_fire,
    begin_turn,
    move,
    switch_emissions,
    roll_sensors,
    end_written_orders,
)
