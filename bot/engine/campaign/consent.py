"""Proposals: actions that wait for the sides that they concern, and are carried out at the last agreement."""

import secrets
from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.campaign import absence, concerns, drafts
from bot.engine.campaign.boundary import digest
from bot.engine.campaign.world import World
from bot.model.actions import Action
from bot.model.actions.battles import (
    ChangeBattle,
    ExportBattle,
    RevealBattle,
    SetDeadline,
    SetObjective,
    SetZone,
    StartBattle,
)
from bot.model.actions.campaigns import Answer, DeleteCampaign, ExportCampaign, JoinSide
from bot.model.campaign import BattleEntry, Caller, Proposal, Side
from bot.model.events import ProposalNotice, Question
from bot.model.policy import WEEK
from bot.model.war.actions import EndWar, SetWarDeadline

# Carries out an action on a trial copy of the world, and so raises its refusal if it has one.
Try = Callable[[World, Action, BattleEntry | None], object]
_DEADLINES = SetDeadline, SetWarDeadline
Ending = Literal["agreed", "declined", "withdrawn", "replaced", "lapsed", "outdated", "failed"]


class Proposed(NamedTuple):
    """The receipt of an action that waits, or of an answer to it."""

    question: Question
    state: Literal["made", "waiting"] | Ending
    why: Illegal | None = None  # it failed


def ask(world: World, action: Action, entry: BattleEntry | None, try_out: Try) -> Proposed | None:
    """None if the action needs no one but its giver."""
    campaign, user_id = world.campaign, world.caller.user_id
    needed, own = concerns.needed(world, action, entry), campaign.side_of(user_id)
    if action.concerns == "own":
        return None
    invited = action.player if isinstance(action, JoinSide) and not _sits_there(world, action) else None
    lapses_at = world.uptime + _lifetime(world, action)
    proposal = Proposal(0, action, entry.number if entry else None, user_id, lapses_at, _about(world, action, entry))
    # A proposal that the caller has not been told of is a secret, so it cannot stand in the way of theirs.
    known = [one for one in campaign.proposals if user_id == one.proposer or (own and own.id in one.told)]
    standing = next((one for one in known if _subject(one) == _subject(proposal)), None)
    if same := _same_as(world, proposal, known):
        return _agree(world, same[0], try_out)  # typing it is agreeing
    # A side that proposes to start on terms that others have written is shown them, and asked like the rest.
    is_unread = isinstance(action, StartBattle) and entry and own in needed and drafts.is_by_others(world, entry)
    if own in needed and own:
        _require_able_to_agree(world, proposal, own)
    # The proposer's side has agreed even if it is not needed yet, as it may come to be while the proposal waits.
    proposal.agreed = [own.id] if own and not is_unread else []
    proposal.invited = None if invited == user_id else invited
    if proposal.invited is None and not is_unread and all(side is own for side in needed):
        return None
    if sum(one.proposer == user_id for one in campaign.proposals) >= limits.PROPOSALS:
        raise Illegal("too_many_proposals")
    if action.can_be_tried:  # no one is asked to agree to what would be refused
        try_out(world.trial(), action, entry)
    if standing:
        _end(world, standing, "replaced")
    proposal.number, proposal.told = _new_number(), list(proposal.agreed)
    if entry:
        proposal.made_in = entry.name, world.battle(entry.number).board.turn
    campaign.proposals.append(proposal)
    _put_to(world, proposal, needed)
    if proposal.invited:
        _offer(world, proposal)
    return Proposed(question(world, proposal), "made")


def _lifetime(world: World, action: Action) -> float:
    """A deadline must be agreed by halfway, or a side could agree at the last minute and cost the others their turn."""
    at = action.deadline.at if isinstance(action, _DEADLINES) and action.deadline else None
    return WEEK if at is None else min(WEEK, (at - world.now) / 2)


def _sits_there(world: World, action: JoinSide) -> bool:
    return action.player in world.campaign.side(action.side).players


def _put_to(world: World, proposal: Proposal, needed: list[Side]) -> None:
    """Asks the sides that have not been asked. Who is needed can change while it waits, as sides come and go."""
    proposal.awaited = [side.id for side in needed if side.id not in proposal.agreed]
    if unasked := [side for side in proposal.awaited if side not in proposal.told]:
        proposal.told += unasked
        world.emit(ProposalNotice("made", question(world, proposal), unasked))


def _subject(proposal: Proposal) -> tuple[object, ...]:
    action = proposal.action
    named = getattr(action, "player", None) or getattr(action, "user", None) or fold(getattr(action, "side", ""))
    return type(action), proposal.battle, fold(action.name) if isinstance(action, SetZone) else named


def _same_as(world: World, proposal: Proposal, among: list[Proposal]) -> list[Proposal]:
    alike = (one for one in among if one is not proposal and _subject(one) == _subject(proposal))
    return [one for one in alike if _is_same(one, proposal) and stands(world, one)]


def _is_same(standing: Proposal, typed: Proposal) -> bool:
    """An export goes to its proposer, so another person's is not the same."""
    is_export = isinstance(typed.action, ExportCampaign | ExportBattle)
    if isinstance(standing.action, _DEADLINES) and isinstance(typed.action, _DEADLINES):
        return standing.action.typed == typed.action.typed  # `24h` is a later moment each time that it is typed
    old_text, new_text = (fold(one.action.model_dump_json()) for one in (standing, typed))
    return old_text == new_text and (standing.proposer == typed.proposer or not is_export)


def _about(world: World, action: Action, entry: BattleEntry | None) -> str:
    """A hash of what the sides take for granted when they agree. It holds nothing that an outsider alone can change."""
    campaign = world.campaign
    if entry and isinstance(action, ChangeBattle | SetObjective | SetZone):
        # These can name a side, and a name that one side gives up can be taken by another.
        return digest(entry.status, entry.terms, [campaign.name_of(side) for side in entry.sides])
    if entry:
        terms = digest(entry.status, entry.terms, campaign.prices if isinstance(action, StartBattle) else None)
        return entry.status if isinstance(action, SetDeadline | RevealBattle) else terms
    if action.concerns in ("side", "seat"):
        side = campaign.find_side(getattr(action, "side", ""))
        return digest(side and (side.id, absence.is_gone(world, side), side.players[:1]))
    started = [one for one in campaign.battles if one.status != "setup" and not one.system]
    sides = [(side.id, side.name, side.players) for side in campaign.sides]
    money = campaign.budget, campaign.income, campaign.prices
    facts: list[object] = [sides, money]
    # The last side to agree could otherwise wait to see how the fighting goes, and then expose it or wipe it out.
    if is_of_the_turn := action.opens_secrets or isinstance(action, DeleteCampaign | EndWar):
        facts += [(one.status, one.terms) for one in started]
    return digest(*facts, *((war.status, war.turn if is_of_the_turn else None) for war in campaign.wars))


def _terms_of_a_seat(world: World) -> str:
    """A hash of what a newcomer is shown that will bind them."""
    campaign = world.campaign
    gifts = [(side.id, side.gifts) for side in campaign.sides if side.gifts]
    made = [entry.placed for entry in campaign.battles if entry.placed and entry.status != "setup"]
    return digest(
        campaign.budget, campaign.income, campaign.prices, campaign.open_table, campaign.exported_at, gifts, made
    )


def _entry_of(world: World, proposal: Proposal) -> BattleEntry | None:
    return next((entry for entry in world.campaign.battles if entry.number == proposal.battle), None)


def _ending_of(world: World, proposal: Proposal) -> Ending | None:
    entry, campaign = _entry_of(world, proposal), world.campaign
    if proposal.lapses_at <= world.uptime:
        return "lapsed"
    is_void = not campaign.policy.needs_consent or not campaign.includes(proposal.proposer)
    is_void |= entry is None and proposal.battle is not None
    return "outdated" if is_void or proposal.about != _about(world, proposal.action, entry) else None


def stands(world: World, proposal: Proposal) -> bool:
    return _ending_of(world, proposal) is None


def review(world: World) -> None:
    """Ends the proposals whose time has run out or whose facts have changed. An offer is shown with any new terms."""
    for proposal in list(world.campaign.proposals):
        if ending := _ending_of(world, proposal):
            _end(world, proposal, ending)
        elif proposal.invited and proposal.shown != _terms_of_a_seat(world):
            _offer(world, proposal)


def _offer(world: World, proposal: Proposal) -> None:
    """The offer of a seat has a number of its own, so that a button under older terms no longer accepts it."""
    if proposal.offer:
        world.emit(ProposalNotice("superseded", question(world, proposal), numbers=[proposal.offer]))
    proposal.offer, proposal.shown = _new_number(), _terms_of_a_seat(world)
    world.emit(ProposalNotice("offered", question(world, proposal)))


def _new_number() -> int:
    """Random, as a count would tell a side of the proposals that do not concern it."""
    return secrets.randbelow(10**9 - 1) + 1


def question(world: World, proposal: Proposal) -> Question:
    entry = _entry_of(world, proposal)
    battle = world.battle(entry.number) if entry else None
    lapses_at = int(proposal.lapses_at + world.offline)
    return Question(proposal, lapses_at, battle.board if battle else None, battle.scenario if battle else None)


def _end(world: World, proposal: Proposal, ending: Ending, why: Illegal | None = None) -> Proposed:
    world.campaign.proposals.remove(proposal)
    asked = question(world, proposal)
    numbers = [proposal.number, *filter(None, [proposal.offer])]
    world.emit(ProposalNotice(ending, asked, proposal.told, world.caller.user_id, why, numbers))
    return Proposed(asked, ending, why)


def _require_able_to_agree(world: World, proposal: Proposal, side: Side) -> None:
    """Agreeing to a start is how a side says that its fleet is placed."""
    if isinstance(proposal.action, StartBattle) and proposal.battle and not side.computer:
        battle = world.battle(proposal.battle)
        if battle.board.admits(side.id):  # a side that stays out is asked too if the battle would give others ships
            drafts.require_deployed(world, battle, side.id)


def answer(world: World, action: Answer, try_out: Try) -> Proposed:
    """One player answers for their side. Whoever made the proposal may take it back by declining."""
    campaign, user_id = world.campaign, world.caller.user_id
    proposal = next((one for one in campaign.proposals if action.number in (one.number, one.offer)), None)
    if proposal is None:
        raise Illegal("proposal_is_over")
    side, is_offer = campaign.side_of(user_id), action.number == proposal.offer
    is_asked = user_id == proposal.invited if is_offer else side is not None and side.id in proposal.awaited
    may_decline = user_id == proposal.proposer or (not is_offer and side is not None and side.id in proposal.agreed)
    if not is_asked and (action.agrees or not may_decline):
        raise Illegal("not_your_seat") if is_offer else Illegal("not_yours_to_answer")
    if ending := _ending_of(world, proposal):
        return _end(world, proposal, ending)
    if not action.agrees:
        return _end(world, proposal, "withdrawn" if user_id == proposal.proposer else "declined")
    if is_offer:
        proposal.invited = None
        return _settle(world, proposal, try_out)
    return _agree(world, proposal, try_out)


def _agree(world: World, proposal: Proposal, try_out: Try) -> Proposed:
    if (side := world.campaign.side_of(world.caller.user_id)) and side.id in proposal.awaited:
        _require_able_to_agree(world, proposal, side)
        proposal.agreed.append(side.id)
    return _settle(world, proposal, try_out)


def _settle(world: World, proposal: Proposal, try_out: Try) -> Proposed:
    trial = world.trial()
    trial.caller = caller_of(world, proposal)
    entry = _entry_of(trial, proposal)
    try:
        needed = concerns.needed(trial, proposal.action, entry)
        waits = proposal.invited or any(side.id not in proposal.agreed for side in needed)
        if proposal.action.can_be_tried or not waits:  # no one else is asked to agree to what would now be refused
            try_out(trial, proposal.action, entry)
    except Illegal as why:
        return _end(world, proposal, "failed", why)
    _put_to(world, proposal, needed)
    if waits:
        return Proposed(question(world, proposal), "waiting")
    # Two sides can propose the same thing unknown to each other. If one were left waiting, it would learn of the other.
    for duplicate in _same_as(world, proposal, world.campaign.proposals):
        _end(world, duplicate, "agreed")
    world.agreed = proposal
    return _end(world, proposal, "agreed")


def caller_of(world: World, proposal: Proposal) -> Caller:
    return Caller(proposal.proposer, command_id=world.caller.command_id)
