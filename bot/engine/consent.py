"""With no referee: which of a referee's commands may be used, and whose consent each needs.

A command that is not named here is refused, so a new one cannot give away the truth by oversight. Nothing here
depends on a secret.
"""

from collections.abc import Mapping

from bot.engine.deadlines import DAY
from bot.engine.world import World
from bot.errors import Illegal
from bot.model.campaign import Proposal, Seat, Side
from bot.model.events import ProposalNotice

PATIENCE = 14 * DAY
_PAUSE = 60  # seconds between one person's proposals, each of which mentions the others
_IN_A_GAME = {
    *("/battle start", "/battle set", "/battle end", "/battle reveal", "/battle export", "/side computer"),
    *("/turn next", "/turn undo", "/turn deadline", "/turn reopen", "/campaign export", "/campaign delete"),
}
_IN_A_CAMPAIGN = _IN_A_GAME | {
    *("/battle create", "/battle zone", "/battle objective", "/battle discard"),
    *("/side add", "/side join", "/side leave", "/side remove", "/side rename"),
    *("/campaign settings", "/campaign referee"),
}
# With no options but `battle`, these only show what is public.
_VIEWS = {"/battle set", "/battle objective", "/turn deadline", "/campaign settings"}
# These show or destroy what a side has kept secret, so silence is never consent to them.
_FOR_EVERYONE = {"/battle reveal", "/battle export", "/campaign export", "/campaign referee", "/campaign delete"}
_SEATING = {"/side join", "/side leave", "/side remove", "/side rename", "/side computer"}
Values = Mapping[str, object]


def _is_for_everyone(command: str, values: Values) -> bool:
    return command in _FOR_EVERYONE or values.get("open_table") is True


def _voters(world: World, command: str, values: Values) -> list[Side]:
    campaign = world.campaign
    people = [side for side in campaign.sides if side.players]
    running = [battle.board for battle in world.battles.values() if battle.board.status == "running"]
    in_play = [side for side in people if any(side.name in b.sides and side.name not in b.out for b in running)]
    if campaign.game and (campaign.battles[0].revealed or (command == "/campaign delete" and not running)):
        return []  # there is no secret left, or no game to spoil
    if _is_for_everyone(command, values):
        return people
    if command == "/side computer" and running:
        return [side for side in people if side in in_play or side is campaign.find_side(str(values["side"]))]
    if command in _SEATING and (campaign.game or any(entry.status != "setup" for entry in campaign.battles)):
        return people
    if running:
        return [side for side in in_play if not side.computer]
    if campaign.game or world.caller.user_id != campaign.organiser:
        return people
    if command in _SEATING:
        touched = campaign.find_side(str(values.get("side", ""))), campaign.side_of(_person(values))
        return [side for side in people if side in touched]
    return []


def _person(values: Values) -> int:
    return person if isinstance(person := values.get("player"), int) else 0


def ask(world: World, proposal: Proposal, values: Values) -> Proposal | None:
    """None if the command may run now. Otherwise the sides are asked, if they have not been, and it waits."""
    campaign, standing, command = world.campaign, world.campaign.proposal, proposal.command
    if command not in (_IN_A_GAME if campaign.game else _IN_A_CAMPAIGN):
        raise Illegal("not_in_a_game") if command in _IN_A_CAMPAIGN else Illegal("no_referee", campaign=campaign.name)
    if command in _VIEWS and values.keys() <= {"battle"}:
        return None
    own = campaign.side_of(proposal.proposer)
    proposal.awaited = [side.name for side in _voters(world, command, values) if side is not own]
    if not proposal.awaited:
        return None
    proposal.turns = _turns(world, proposal)
    _require_deployed(world, proposal, own)
    if standing and _stands_for(standing, proposal):
        if standing.proposer != proposal.proposer and own:  # typing the same is agreeing to it
            standing.awaited = [side for side in standing.awaited if side != own.name]
        lapsed = world.now - standing.at >= PATIENCE and not _is_for_everyone(command, values)
        if standing.awaited and not lapsed:
            return standing
        campaign.proposal = None
        return None
    if standing and standing.proposer == proposal.proposer and world.now - standing.at < _PAUSE:
        raise Illegal("proposed_just_now")
    campaign.proposal = proposal
    for side in proposal.awaited:
        world.emit(ProposalNotice("made", proposal, side, proposal.proposer))
    return proposal


def _stands_for(standing: Proposal, typed: Proposal) -> bool:
    """An agreement that was not used at once is good for a day, and for its proposer alone."""
    is_same = (standing.command, standing.options, standing.turns) == (typed.command, typed.options, typed.turns)
    return is_same and bool(standing.awaited or (standing.proposer == typed.proposer and typed.at < standing.at + DAY))


def _require_deployed(world: World, proposal: Proposal, side: Side | None) -> None:
    """In a duel, agreeing to start is how a side says that its fleet is placed."""
    is_start = proposal.command == "/battle start" and world.campaign.game
    if is_start and side and not any(picture.force.ships for picture in world.fleet(Seat(side.name)).pictures):
        raise Illegal("deploy_first")


def _turns(world: World, proposal: Proposal) -> dict[int, int]:
    """Consent to open or undo a turn, or to show the truth as it stands, ends with that turn."""
    battles = world.unfinished if proposal.command.endswith((" next", " undo", " export")) else []
    return {battle.board.number: battle.board.turn for battle in battles}


def answer(world: World, number: int, *, agrees: bool) -> Proposal:
    """One player answers for their side. Whoever made the proposal may take it back by declining."""
    campaign, proposal, person = world.campaign, world.campaign.proposal, world.caller.user_id
    if proposal is None or proposal.number != number or campaign.referees:
        raise Illegal("proposal_is_over")
    if proposal.turns != _turns(world, proposal):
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
