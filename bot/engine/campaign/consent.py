"""With no referee: which of a referee's commands may be used, and whose consent each needs.

A command that is not named here is refused, so a new one cannot give away the truth by oversight. Nothing here
depends on a secret.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal

from bot.basics.errors import Illegal
from bot.engine.battle.deadlines import DAY
from bot.engine.campaign import unrefereed
from bot.engine.campaign.battles import to_reveal
from bot.engine.campaign.lookup import find_battle, open_battle, running_battle
from bot.engine.campaign.world import World
from bot.model.board import Board
from bot.model.campaign import Proposal, Seat, Side
from bot.model.events import ProposalNotice

_IN_A_GAME = {
    *("/battle start", "/battle set", "/battle end", "/battle reveal", "/battle export", "/side computer"),
    *("/turn next", "/turn undo", "/turn deadline", "/campaign export", "/campaign delete"),
}
_IN_A_CAMPAIGN = _IN_A_GAME | {
    *("/battle create", "/battle zone", "/battle objective", "/battle discard"),
    *("/side add", "/side join", "/side leave", "/side remove", "/side rename", "/side funds", "/side captain"),
    *("/campaign settings", "/campaign referee"),
}
# With no other options than these, they only show what is public.
_VIEWS = dict.fromkeys(("/battle set", "/battle objective", "/turn deadline", "/campaign settings"), "battle")
_VIEWS["/side funds"] = "side"
_SHOW_SECRETS = {"/battle reveal", "/battle export", "/campaign export", "/campaign referee"}
# Their refusals could tell of a secret, or they do more than change the campaign.
_UNTRIED = {
    *("/battle start", "/battle reveal", "/battle export", "/turn next", "/turn undo"),
    *("/campaign export", "/campaign delete"),
}
_GIVE_ACCESS = {"/side join", "/side leave", "/side add"}  # to a side's picture, or to its old channel
_SEATING = {*_GIVE_ACCESS, "/side remove", "/side rename", "/side computer"}


@dataclass(slots=True)
class Use:
    """One use of a referee's command."""

    command: str
    values: Mapping[str, Any]  # its options, with people and channels as ids
    board: Board | None  # of the battle that it is about
    touched: list[Side]  # the sides whose players, name or channel it changes

    @property
    def shows_secrets(self) -> bool:
        return self.command in _SHOW_SECRETS or self.values.get("open_table") is True

    @property
    def can_be_tried(self) -> bool:
        """Whether its proposer may hear, with no one's consent, that it would be refused. Ships are secret."""
        return self.command not in _UNTRIED and "ship" not in self.values


def read(world: World, command: str, values: Mapping[str, Any], battle: str | None) -> Use | None:
    """None if it concerns no other side. What no trial would find wrong is refused here."""
    campaign = world.campaign
    if command not in (_IN_A_GAME if campaign.game else _IN_A_CAMPAIGN):
        raise Illegal("not_in_a_game") if command in _IN_A_CAMPAIGN else Illegal("no_referee", campaign=campaign.name)
    if command == "/side captain" or (command in _VIEWS and values.keys() <= {_VIEWS[command]}):
        return None
    side = campaign.side(values["side"]) if "side" in values else campaign.find_side(values.get("name", ""))
    if campaign.game and side and not side.players and values.get("level") == "off":
        raise Illegal("no_one_to_take_over", side=side.name)
    if campaign.game and campaign.game.kind == "practice" and command.endswith("export") and not campaign.is_over:
        raise Illegal("no_export_of_a_practice")  # no one else is there to withhold consent
    if "until" in values:
        raise Illegal("until_needs_a_referee")
    touched = (side, campaign.side_of(values.get("player", 0))) if command in _SEATING else ()
    return Use(command, values, _board(world, command, battle), [one for one in touched if one])


def _board(world: World, command: str, name: str | None) -> Board | None:
    match command:
        case "/turn next" | "/turn undo" | "/turn deadline":
            return running_battle(world, name).board
        case "/battle set" | "/battle zone" | "/battle objective" | "/battle discard":
            return open_battle(world, name, "setup").board
        case "/battle start":
            if (board := open_battle(world, name, "setup").board).turn:
                raise Illegal("started_already", battle=board.name, turn=board.turn)
            return board
        case "/battle end":
            if not (board := open_battle(world, name).board).turn and world.campaign.game:
                raise Illegal("game_has_not_started")
            return board
        case "/battle export":
            return find_battle(world, name).board
        case "/battle reveal":
            return to_reveal(world, name).board
    return None


def _voters(world: World, use: Use) -> list[Side]:
    campaign = world.campaign
    people = [side for side in campaign.sides if side.players]
    running = [battle.board for battle in world.unfinished if battle.board.turn]

    def fighting(boards: list[Board]) -> list[Side]:
        names = {name for board in boards for name in board.sides if name not in board.out}
        return [side for side in people if (side.name in names and not side.computer) or side in use.touched]

    if campaign.game and (campaign.battles[0].revealed or (use.command == "/campaign delete" and not running)):
        return []  # there is no secret left, or no game to spoil
    if use.shows_secrets or use.command in ("/campaign delete", "/side funds"):
        return people
    if use.command == "/battle start" and use.board and _sides_deploy(world, use.board):
        return [side for side in people if use.board.admits(side.name) and not side.computer]
    if use.board in running:
        return fighting([use.board])
    if use.command == "/side computer" and running:
        return fighting(running)
    is_organisers = world.caller.user_id == campaign.organiser and not (use.touched and campaign.has_begun)
    return fighting(running) if is_organisers else people


def _sides_deploy(world: World, board: Board) -> bool:
    """Whether the players have fleets of their own to place, so that only they can say when they have finished."""
    campaign = world.campaign
    placed = {name.partition("/")[0] for name in campaign.entry(board.number).placed}
    seated = {side.name for side in campaign.sides if side.players and board.admits(side.name)}
    has_bases = any(zone.side for zone in board.zones)
    return bool(campaign.budget or campaign.has_begun or board.points or has_bases or seated - placed)


def _turns(world: World, command: str, numbers: list[int]) -> dict[int, int]:
    """Consent ends when its battle starts or ends. To open or undo a turn, or to export, it ends with the turn."""
    is_exact = command.endswith((" next", " undo", " export"))
    boards = (battle.board for battle in world.unfinished)
    return {
        board.number: board.turn if is_exact else min(board.turn, 1)
        for board in boards
        if board.number in numbers or command == "/campaign export"
    }


def _terms(world: World, proposal: Proposal) -> str:
    """Consent to a start ends if the battle's terms change, as the organiser can change them alone."""
    boards = [battle.board for battle in world.unfinished if battle.board.number in proposal.turns]
    return sha256(repr(boards).encode()).hexdigest() if proposal.command == "/battle start" else ""


def _is_stale(world: World, proposal: Proposal) -> bool:
    now = _turns(world, proposal.command, list(proposal.turns)), _terms(world, proposal)
    return (proposal.turns, proposal.terms) != now


def pending(world: World) -> Proposal | None:
    """The proposal that waits for an answer."""
    proposal = world.campaign.proposal
    is_open = proposal and proposal.awaited and not world.campaign.refereed and not _is_stale(world, proposal)
    return proposal if is_open else None


def _can_lapse(use: Use, awaited: list[str]) -> bool:
    """Silence is never consent to show a side's secrets, or to change who can see them."""
    return not use.shows_secrets and not (use.command in _GIVE_ACCESS and any(s.name in awaited for s in use.touched))


def ask(world: World, use: Use, proposal: Proposal) -> Proposal | Literal["agreed", "free"]:
    """Why the command may run now, or else the proposal that waits. The sides are asked if they have not been."""
    campaign, standing = world.campaign, world.campaign.proposal
    own = campaign.side_of(proposal.proposer)
    proposal.awaited = [side.name for side in _voters(world, use) if side is not own]
    proposal.turns = _turns(world, use.command, [use.board.number] if use.board else [])
    proposal.terms = _terms(world, proposal)
    if not proposal.awaited:
        if use.touched:
            campaign.proposal = None  # it was put to other people than will now be seated
        return "free"
    if standing is None or not _is_same(standing, proposal):
        _require_deployed(world, proposal, own)
        if replaced := pending(world):
            world.emit(ProposalNotice("declined", replaced, None, proposal.proposer))
        campaign.proposal = proposal
        for side in proposal.awaited:
            world.emit(ProposalNotice("made", proposal, side, proposal.proposer))
        return proposal
    if own and own.name in standing.awaited:
        _require_deployed(world, proposal, own)
    standing.awaited = [side for side in standing.awaited if side in proposal.awaited]  # typing it is agreeing
    silent = all(unrefereed.is_silent(world, side, standing.at) for side in standing.awaited)
    if standing.awaited and not (silent and _can_lapse(use, standing.awaited)):
        return standing
    campaign.proposal = None
    return "agreed"


def _is_same(standing: Proposal, typed: Proposal) -> bool:
    """An export or a file is its proposer's alone. So is an agreement that was not used at once, for a day."""
    old, new = ((one.command, one.options.casefold(), one.turns, one.terms) for one in (standing, typed))
    is_own = standing.proposer == typed.proposer
    if standing.awaited:
        return old == new and (is_own or standing.values is not None)
    return old == new and is_own and typed.at < standing.at + DAY


def _require_deployed(world: World, proposal: Proposal, side: Side | None) -> None:
    """In a duel, agreeing to start is how a side says that its fleet is placed."""
    is_start = proposal.command == "/battle start" and world.campaign.game
    if is_start and side and not any(picture.force.ships for picture in world.fleet(Seat(side.name)).pictures):
        raise Illegal("deploy_first")


def answer(world: World, number: int, *, agrees: bool) -> Proposal:
    """One player answers for their side. Whoever made the proposal may take it back by declining."""
    campaign, proposal, person = world.campaign, world.campaign.proposal, world.caller.user_id
    if proposal is None or proposal.number != number or campaign.refereed:
        raise Illegal("proposal_is_over")
    if _is_stale(world, proposal):
        raise Illegal("proposal_is_stale")
    side = campaign.side_of(person)
    if not (side and side.name in proposal.awaited) and (agrees or person != proposal.proposer):
        raise Illegal("not_yours_to_answer")
    if not agrees:
        campaign.proposal = None
        world.emit(ProposalNotice("declined", proposal, None, person))
        return proposal
    assert side is not None
    _require_deployed(world, proposal, side)
    proposal.awaited.remove(side.name)
    if not proposal.awaited:
        proposal.at = world.now
        world.emit(ProposalNotice("agreed", proposal, None, person))
    return proposal
