"""The opening of a turn: move, switch emissions, roll, report."""

from copy import deepcopy

from bot.formats.zips import pack
from bot.game import deadlines, fire
from bot.game.battle import Battle
from bot.game.events import Digest, RefereeNotice, Rolls
from bot.game.reporting import Watcher
from bot.game.sensing import contacts, ghosts, overrides, pool, signature
from bot.game.table import Table
from bot.picture import helm, nets, pools
from bot.picture.picture import Picture
from bot.picture.public import BattleNotice
from bot.rules.unit import Ship
from bot.text import bold, counted, listing


def open_turns(table: Table, battle: Battle, most: int = 1) -> Digest:
    """Opens turns until a side gains a contact or some ship's written orders end, and reports them as one."""
    board, watcher = battle.board, Watcher(battle)
    notes: dict[str, list[str]] = {side: [] for side in battle.forces}
    digest = Digest(battle, "opening", [], 0, [])
    if board.sealed and (unsettled := fire.unreported(battle)):
        digest.notes += [f"Fire declared on turn {board.turn}, for you to settle:", *fire.describe(battle, unsettled)]
    for force in battle.forces.values():
        force.unmasked = []
    first, news = board.turn + 1, list[str]()
    while not news and board.turn + 1 < first + most:
        known = {side: helm.detected(battle.picture(side)) for side in battle.forces}
        rolls, news = _open_one(table, battle, notes)
        digest.sheets.append(pack(rolls.sheet.rows()))
        digest.count += rolls.count
        digest.highlights = list(rolls.best.values())
        news += [
            f"{bold(side)} has gained a contact"
            for side, force in battle.forces.items()
            if helm.detected(battle.picture(side)) - known[side] - set(force.ignored)
        ]
    deadlines.roll_over(board, table.now)
    stretch = f"Played on through {counted(board.turn - first + 1, 'turn')}." if board.turn > first else ""
    if most > 1:
        digest.notes.append(f"{stretch} It stopped here as {listing(news) or 'that is the most at one time'}.".strip())
    for side in board.sides:
        report = watcher.report(side, [*filter(None, [stretch]), *notes[side]])
        report.occasion = "opening"
        report.may_resume = any(ship.interrupted_orders for ship in report.picture.force.afloat)
        table.events.append(report)
        digest.notes += [f"{bold(side)}: {note}" for note in notes[side]]
    table.events += [BattleNotice("started" if first == 1 else "opened", board, stretch), digest]
    return digest


def _open_one(table: Table, battle: Battle, notes: dict[str, list[str]]) -> tuple[Rolls, list[str]]:
    """The rolls, and whose written orders ended."""
    board = battle.board
    table.keep_turn(battle)
    board.turn += 1
    board.status, board.ready, board.closed, battle.opened_itself_at = "running", [], False, None
    battle.reinforcements, battle.opened_at, battle.told_all_ready = [], table.now, False
    battle.note_who_is_out()
    battle.adjustments = [a for a in battle.adjustments if a.last_turn is None or a.last_turn >= board.turn]
    for side, force in battle.forces.items():
        for wreck in [ship for ship in force.ships if ship.destroyed and ship.expendable]:
            contacts.forget_holder(battle, wreck)
            force.ships.remove(wreck)
        for wreck in (ship for ship in force.ships if ship.destroyed):
            wreck.orders = wreck.interrupted_orders = wreck.next_move = None
        picture = battle.picture(side)
        for ship in force.afloat:
            notes[side] += _begin_turn(picture, ship)
        force.shots, force.attempted, force.losses = [], [], []
        contacts.begin_turn(battle, side)
        ghosts.drift(battle, side)
        if board.rules == "pool":
            nets.refill(force)
            pool.forget_ended_nets(battle, side)
            notes[side] += pools.drop_lost_targets(force)
            notes[side] += pools.shortfalls(force, {one.id: one.points for one in pools.pools(force)})
            pool.switch_on(battle, side)

    held = {id_ for ledger in battle.ledgers.values() for id_ in ledger.tracks.values()}
    battle.departed = {id_: ship for id_, ship in battle.departed.items() if id_ in held}

    rolls, news = Rolls(), []
    for side in battle.forces:
        findings, ledger = contacts.Findings(), battle.ledgers[side]
        for grant in ledger.promised:
            overrides.apply_to_hidden(ledger, grant, board.turn)
        (pool if board.rules == "pool" else signature).open_turn(battle, side, rolls, findings)
        for grant in ledger.promised:
            overrides.honour(battle, side, grant, findings)
        ledger.promised = []
        contacts.absorb(battle, side, findings)
    for side in battle.forces:
        if ended := helm.end_orders(battle.picture(side)):
            notes[side] += ended
            news.append(f"written orders of {bold(side)} have ended")
    table.keep_rolls(battle, rolls)
    return rolls, news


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
    if not helm.has_contact(picture):
        ship.interrupted_orders = None
    ship.pinging, ship.ping_next_turn = ship.ping_next_turn, False
    ship.fired_last_turn = sorted({shot.weapon for shot in picture.force.shots if shot.ship == ship.id})
    ship.launched_last_turn, ship.launches = ship.launches > 0, 0
    return [problem] if problem else []


def stop_waiting_for_the_lost(table: Table, battle: Battle) -> None:
    was_out = battle.board.out
    battle.note_who_is_out()
    if battle.board.out != was_out:
        close_if_ready(table, battle)


def close_if_ready(table: Table, battle: Battle) -> None:
    board = battle.board
    if board.ready and not board.not_ready and not _open_by_itself(table, battle, board.settings.advance == "ready"):
        if not battle.told_all_ready or (board.sealed and not board.closed):
            _ask_referees(table, battle, "Every side is ready")
        board.closed |= board.sealed
        battle.told_all_ready = True


def _open_by_itself(table: Table, battle: Battle, allowed: bool) -> bool:
    """A turn with fire in it waits for a referee."""
    if not allowed or battle.shots:
        return False
    table.events = deepcopy(table.events)  # they are worded later, and tell of the turn that is closing
    open_turns(table, battle)
    battle.opened_itself_at = table.now
    return True


def _ask_referees(table: Table, battle: Battle, reason: str) -> None:
    shots = fire.report(battle, battle.shots)
    step = "Settle this fire with `/ship damage` and `/ship destroy`, then" if shots else "Now"
    table.events.append(RefereeNotice(reason, [*shots, f"{step} open the next turn with `/turn next`."], battle))


def ring(table: Table, number: int) -> None:
    """Acts on a battle's reminder or deadline, if it is still due."""
    battle = table.battle(number)
    board, deadline = battle.board, battle.board.deadline
    if deadline is None or deadline.at is None or deadline.paused:
        return
    if deadline.at <= table.now:
        deadline.at = deadline.remind_at = None
        if not _open_by_itself(table, battle, allowed=True):
            board.closed = True
            _ask_referees(table, battle, "The deadline has passed")
            table.events.append(BattleNotice("overdue", board))
    elif deadline.remind_at is not None and deadline.remind_at <= table.now:
        table.events += deadlines.remind(board)
