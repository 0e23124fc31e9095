"""What happens between one turn and the next, in order."""

from collections.abc import Callable

from bot.engine.battle import contacts, grants, steering
from bot.engine.battle.closing import Closing
from bot.engine.battle.combat import damage, defence, fighters, fire, jumps, strike
from bot.engine.battle.sensors import rules_of
from bot.engine.battle.verdict import count_zone, judge
from bot.model.battle import Battle
from bot.model.events import Note, OrdersEnded
from bot.model.ship_parts import ShipOrders
from bot.model.weapons import WeaponKind
from bot.picture import moves
from bot.picture.deployment import without_hulls
from bot.picture.picture import Picture
from bot.rules import autopilot
from bot.rules.space import advance

Phase = Callable[[Closing], None]


def choose_combat(close: Closing) -> None:
    settings = close.battle.board.settings
    settings.combat = settings.combat or ("referee" if without_hulls(close.battle.ships) else "rolled")


def clear_traces(close: Closing) -> None:
    for force in close.battle.forces.values():
        force.traces = []


def steer(close: Closing) -> None:
    for picture in close.pictures():
        steering.steer(picture)


def end_reached_goals(close: Closing) -> None:
    for picture in close.pictures():
        steering.end_reached_goals(picture)


def note_fire(close: Closing) -> None:
    """The turn's fire and launches become what the enemy can hear next turn."""
    for force in close.battle.forces.values():
        fired: dict[str, set[WeaponKind]] = {}
        for shot in force.shots:
            fired.setdefault(shot.ship, set()).add(shot.weapon)
        for ship in force.ships:
            ship.signature.fired = sorted(fired.get(ship.id, ()))
            ship.signature.launched, ship.launches = ship.launches > 0, 0
        force.shots = []


def move(close: Closing) -> None:
    battle = close.battle
    for picture in close.pictures():
        for ship in picture.force.afloat:
            if ship.flight and battle.board.rolled:
                continue
            plot, void = moves.coming_move(picture, ship)
            ship.trail, ship.motion = contacts.extended(ship.trail, ship), plot.end
            ship.signature.spent_thrust, ship.orders.move, ship.orders.launches = bool(plot.order), None, {}
            if void:
                close.tell(ship.side, void)
        for one in battle.tracks[picture.side].false_contacts.values():
            if one.appears <= battle.board.turn:
                one.x, one.y = advance((one.x, one.y), one.course, one.velocity)


def switch_emissions(close: Closing) -> None:
    for ship in close.battle.ships:
        orders = ship.orders
        ship.shrouded = orders.emissions.pop("shroud", False) and ship.works("shroud")
        if orders.written:
            ship.emissions.active = orders.written.sensors == "active"
        for emission, on in orders.emissions.items():
            setattr(ship.emissions, emission, on)
        ship.pinging, orders.ping, orders.emissions = orders.ping, False, {}


def tally(close: Closing) -> None:
    count_zone(close.battle)


def begin_turn(close: Closing) -> None:
    """The turn's number goes up, and what lasted only the old turn is cleared away."""
    battle, board = close.battle, close.battle.board
    board.turn += 1
    board.status, board.ready, board.closed = "running", [], False
    battle.reinforcements, battle.told_all_ready = [], False
    battle.adjustments = [a for a in battle.adjustments if a.last_turn is None or a.last_turn >= board.turn]
    for side, force in battle.forces.items():
        force.ships, force.losses = [ship for ship in force.ships if not (ship.destroyed and ship.expendable)], []
        resumable = bool(moves.alarms(close.picture(side)))
        for ship in force.ships:
            ship.ready_on = {id_: turn for id_, turn in ship.ready_on.items() if turn > board.turn}
            if ship.destroyed:
                ship.orders = ShipOrders()
            elif not resumable:
                ship.orders.interrupted = None
        contacts.age(battle, side, {ship.id for seer, ship in close.sighted if seer == side})
    held = {id_ for tracks in battle.tracks.values() for id_ in tracks.objects.values()}
    battle.departed = {id_: ship for id_, ship in battle.departed.items() if id_ in held}
    judge(battle)


def roll_sensors(close: Closing) -> None:
    battle, rules = close.battle, rules_of(close.battle.board)
    for side in battle.forces:
        close.tell(side, *rules.prepare(battle, side))
    for side, tracks in battle.tracks.items():
        results = contacts.no_results(battle)
        for grant in tracks.queued_grants:
            grants.apply_to_hidden(tracks, grant, battle.board.turn)
        close.rolls += rules.open_turn(battle, side, results)
        for grant in tracks.queued_grants:
            grants.add_result(battle, side, grant, results)
        # A ship that fighters found gives a bogey even if it then died unseen, as a missing bogey would tell of that.
        for seer, ship in close.sighted:
            if seer == side and tracks.label_of(ship.id):
                results.add(ship.id, ship, "bogey")
        tracks.queued_grants = []
        contacts.absorb(battle, side, results)


def end_written_orders(close: Closing) -> None:
    for picture in close.pictures():
        close.tell(picture.side, *end_orders_of(picture))


def end_orders_of(picture: Picture) -> list[Note]:
    """Ends the written orders whose trigger is met."""
    ended: list[Note] = []
    if not any(ship.orders.written for ship in picture.force.ships):
        return ended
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


def _in_a_fight(phase: Phase) -> Phase:
    return lambda close: phase(close) if close.battle.board.rolled else None


FIRST_OPENING: tuple[Phase, ...] = (choose_combat, switch_emissions, begin_turn, roll_sensors, end_written_orders)
PHASES: tuple[Phase, ...] = (
    clear_traces,
    steer,  # The referee may have moved or damaged a ship since its side's last order.
    *map(_in_a_fight, (fire.direct_fire, damage.thresholds, damage.damage_control)),
    jumps.jump,
    *map(_in_a_fight, (fire.launch_missiles, fighters.launch_and_fly)),
    note_fire,
    move,
    switch_emissions,
    *map(_in_a_fight, (fighters.close_in, strike.take_targets, fighters.dogfights)),
    *map(_in_a_fight, (defence.defend, strike.strike, fighters.land)),
    jumps.charge_drives,
    tally,
    begin_turn,
    roll_sensors,
    _in_a_fight(fighters.review_missions),
    end_written_orders,
    end_reached_goals,
    steer,
)


def close_turn(battle: Battle) -> Closing:
    close = Closing(battle)
    for phase in PHASES if battle.board.turn else FIRST_OPENING:
        phase(close)
    return close
