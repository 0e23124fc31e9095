"""Where the campaign meets a battle: it hands the battle an action, and takes back the ships that leave."""

from hashlib import blake2b

from bot.engine.battle.events import BattleEnded, BattleEvent, MayClose, ShipsLeft
from bot.engine.battle.play import play
from bot.engine.battle.table import Table
from bot.engine.campaign.world import World
from bot.engine.war.meetings import note_report
from bot.model.actions import Action
from bot.model.actions.battles import Reseat
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.campaign import BattleEntry, Seat
from bot.model.events import Reminder, SideNotice
from bot.picture.news import Report
from bot.rules.refit import refit


def give(world: World, battle: Battle, action: Action, seat: Seat | None = None) -> object:
    """Once a battle has started, nothing else may change it, or its log would not replay. Returns the receipt."""
    reseat(world, battle)
    world.acted_on.add(battle.board.number)
    return hand_to(world, battle, action, seat or Seat())


def hand_to(world: World, battle: Battle, action: Action, seat: Seat) -> object:
    """That action alone. A replay needs no more, as any change of seats is in the log too."""
    table = Table(battle, world.recorder, world.now)
    receipt = play(table, seat, action, world.caller.user_id)
    world.battles[battle.board.number] = table.battle
    list_battle(world, table.battle.board)
    entry = world.campaign.entry(battle.board.number)
    if entry.system:
        entry.played += 1
    for event in table.events:
        if entry.system and isinstance(event, Report) and event.occasion == "opening":
            note_report(world.war, event)
        match event:
            case ShipsLeft():
                _take_back(world, event)
            case BattleEnded():
                _take_back(world, ShipsLeft(event.ships, fought=bool(event.battle.board.turn)))
                _after_the_battle(world, event.battle)
            case MayClose(number):
                world.may_close.add(number)
            case _ if not entry.system or _is_for_a_commander(entry, event):
                world.emit(event)
    return receipt


def _is_for_a_commander(entry: BattleEntry, event: BattleEvent) -> bool:
    """A war says for itself how its battles begin and end, and tells the rest only to a side that commands."""
    match event:
        case Report():
            return event.picture.side in entry.commanders
        case Reminder() | SideNotice():
            return event.side in entry.commanders
    return False


def reseat(world: World, battle: Battle, *, anyway: bool = False) -> None:
    """Tells a battle of any change to the sides' names, to who plays them, or to how the campaign is run."""
    campaign, board = world.campaign, battle.board
    if board.system and board.status == "setup":  # It is not a draft, whose ships a change of terms would recall.
        return
    names, kind = {side.id: side.name for side in campaign.sides}, campaign.policy.kind
    computers = [side for side in board.sides if campaign.side_by_id(side).computer]
    if board.system:
        kind, computers = "war", [side for side in board.sides if side not in campaign.entry(board.number).commanders]
    if anyway or (names, computers, kind) != (board.names, board.computers, board.kind):
        hand_to(world, battle, Reseat(names=names, computers=computers, policy=kind), Seat())


def reseat_all(world: World) -> None:
    for battle in world.unfinished:
        reseat(world, battle)


def list_battle(world: World, board: Board) -> None:
    """Brings the battle's entry in the campaign up to date."""
    entry = world.campaign.entry(board.number)
    entry.name, entry.status, entry.outcome, entry.revealed = board.name, board.status, board.outcome, board.revealed
    entry.private, entry.entrants, entry.sides = board.private, list(board.entrants), list(board.sides)
    entry.out = list(board.out)
    if board.policy.needs_consent:
        terms = (board.rules, board.settings, board.zones, board.objectives, board.entrants, board.points)
        entry.terms = digest(board.name, board.turn, float(board.opened_at), board.conceded, terms)
        entry.paused = board.deadline is not None and board.deadline.paused


def digest(*facts: object) -> str:
    return blake2b(repr(facts).encode(), digest_size=8).hexdigest()


def _take_back(world: World, left: ShipsLeft) -> None:
    for ship in left.ships:
        reserve = world.reserve(ship.side)
        if not left.fought and ship.id not in reserve.veterans:
            ship.last_battle = 0
        reserve.ships.append(ship)


def _after_the_battle(world: World, battle: Battle) -> None:
    """The free refit, and the income. A ship that withdrew is refitted unless it is already fighting again."""
    board, campaign = battle.board, world.campaign
    ships = [ship for reserve in world.reserves.values() for ship in reserve.ships]
    for entry in campaign.battles:
        there = (id_ in world.objects_in(ship.side, entry.number) for id_, ship in battle.withdrawn.items())
        ships += world.battle(entry.number).ships if entry.status == "setup" and any(there) else ()
    for ship in ships if board.rolled and board.turn else ():
        if (
            (ship.last_battle == board.number or ship.id in battle.withdrawn)
            and ship.design.hull
            and not ship.destroyed
        ):
            refit(ship)
    for side in board.sides if campaign.budget else ():
        world.reserve(side).balance += campaign.income
        campaign.side_by_id(side).gifts += campaign.income if campaign.policy.needs_consent else 0
