"""The opening of a turn: move, switch emissions, roll, report."""

from bot.game import deadlines, fire
from bot.game.battle import Battle
from bot.game.events import Digest, RefereeNotice, Rolls
from bot.game.reporting import Watcher
from bot.game.sensing import contacts, ghosts, overrides, pool, signature
from bot.game.table import Table
from bot.picture import helm, nets, pools
from bot.picture.contact import Contact
from bot.picture.picture import Picture
from bot.picture.public import BattleNotice
from bot.rules.unit import Ship
from bot.text import bold, counted


def open_turns(table: Table, battle: Battle, most: int = 1) -> Digest:
    """Opens turns until some ship's written orders end, `most` at most, and reports them as one."""
    board, watcher = battle.board, Watcher(battle)
    notes: dict[str, list[str]] = {side: [] for side in battle.forces}
    digest = Digest(battle, "opening", [], 0, [])
    if board.sealed and not board.closed and battle.shots:
        digest.notes += ["Fire declared last turn (`/turn undo` goes back to settle it first):"]
        digest.notes += fire.describe(battle, battle.shots)
    first = board.turn + 1
    glimpsed: dict[str, dict[str, Contact]] = {side: {} for side in battle.forces}
    for _ in range(most):
        rolls, orders_ended = _open_one(table, battle, notes)
        digest.sheets.append(rolls.sheet.rows())
        digest.count += rolls.count
        digest.highlights = list(rolls.best.values())
        for side, force in battle.forces.items():
            glimpsed[side] |= {label: contact for label, contact in force.contacts.items() if contact.fresh}
        if orders_ended:
            break
    deadlines.roll_over(board, table.now)
    stretch = f"Played on through {counted(board.turn - first + 1, 'turn')}." if board.turn > first else ""
    if stretch:
        digest.notes.append(stretch)
    for side in board.sides:
        report = watcher.report(side, notes[side])
        report.occasion = "opening"
        report.passed = [seen for label, seen in glimpsed[side].items() if label not in report.picture.force.contacts]
        table.events.append(report)
        digest.notes += [f"{bold(side)}: {note}" for note in notes[side]]
    table.events += [BattleNotice("started" if first == 1 else "opened", board, stretch), digest]
    return digest


def _open_one(table: Table, battle: Battle, notes: dict[str, list[str]]) -> tuple[Rolls, bool]:
    board = battle.board
    table.keep_turn(battle)
    board.turn += 1
    board.status, board.ready, board.closed, battle.opened_itself_at = "running", [], False, None
    battle.reinforcements = []
    battle.adjustments = [a for a in battle.adjustments if a.last_turn is None or a.last_turn >= board.turn]
    for side, force in battle.forces.items():
        for wreck in [ship for ship in force.ships if ship.destroyed and ship.expendable]:
            contacts.forget_holder(battle, wreck)
            force.ships.remove(wreck)
        picture = battle.picture(side)
        for ship in force.afloat:
            notes[side] += _begin_turn(picture, ship)
        force.shots, force.attempted = [], []
        contacts.begin_turn(battle, side)
        ghosts.drift(battle, side)
        if board.rules == "pool":
            nets.refill(force)
            pool.forget_ended_nets(battle, side)
            notes[side] += pools.drop_lost_targets(force)
            pool.switch_on(battle, side)

    held = {id_ for ledger in battle.ledgers.values() for id_ in ledger.tracks.values()}
    battle.departed = {id_: ship for id_, ship in battle.departed.items() if id_ in held}

    rolls, orders_ended = Rolls(), False
    for side in battle.forces:
        findings = contacts.Findings()
        (pool if board.rules == "pool" else signature).open_turn(battle, side, rolls, findings)
        overrides.open_turn(battle, side, findings)
        contacts.absorb(battle, side, findings)
    for side in battle.forces:
        ended = helm.end_orders(battle.picture(side))
        notes[side] += ended
        orders_ended |= bool(ended)
    table.keep_rolls(battle, rolls)
    return rolls, orders_ended


def _begin_turn(picture: Picture, ship: Ship) -> list[str]:
    problem = None
    if picture.board.turn > 1:
        move, problem = helm.coming_move(picture, ship)
        ship.trail = [*ship.trail, (round(ship.x, 2), round(ship.y, 2))][-contacts.TRAIL :]
        ship.x, ship.y, ship.course, ship.velocity, ship.facing = move[1:]
        ship.spent_thrust, ship.next_move = bool(move.order), None
    if ship.orders:
        ship.active = ship.orders.sensors == "active"
    for emission, on in ship.next_emissions.items():
        setattr(ship, emission, on)
    ship.next_emissions = {}
    ship.pinging, ship.ping_next_turn = ship.ping_next_turn, False
    ship.fired_last_turn = sorted({shot.weapon for shot in picture.force.shots if shot.ship == ship.id})
    ship.launched_last_turn, ship.launches = ship.launches > 0, 0
    return [problem] if problem else []


def close_turn(table: Table, battle: Battle, reason: str, *, may_open: bool) -> bool:
    """Every side is ready or time is up. The next turn opens, unless it waits for a referee."""
    battle.board.closed = True
    if may_open and not battle.shots:
        open_turns(table, battle)
        battle.opened_itself_at = table.now
        return True
    shots = fire.describe(battle, battle.shots)
    step = "Settle this fire with `/ship damage` and `/ship destroy`, then" if shots else "Now"
    table.events.append(RefereeNotice(reason, [*shots, f"{step} open the next turn with `/turn next`."], battle))
    return False


def ring(table: Table, number: int) -> None:
    """Acts on a battle's reminder or deadline, if it is still due."""
    battle = table.battle(number)
    board, deadline = battle.board, battle.board.deadline
    if deadline is None or deadline.at is None or deadline.paused:
        return
    if deadline.at <= table.now:
        deadline.at = deadline.remind_at = None
        if not close_turn(table, battle, "The deadline has passed", may_open=True):
            table.events.append(BattleNotice("overdue", board))
    elif deadline.remind_at is not None and deadline.remind_at <= table.now:
        table.events += deadlines.remind(board)
