"""Proposals and the offer of a seat, in words."""

from collections.abc import Iterable
from dataclasses import replace

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.formats.scenarios import write_scenario
from bot.model.actions.battles import StartBattle
from bot.model.actions.campaigns import JoinSide
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.events import ProposalNotice, Question
from bot.model.settings import Settings
from bot.model.war.actions import OpenWar
from bot.render import refusals
from bot.render.message import Controls, Message, lines, moment
from bot.render.player import public, rules
from bot.render.player.actions import deed
from bot.render.player.war.public import terms as war_terms
from bot.render.player.war.scenes import file_scene


def _deed(asked: Question, campaign: Campaign) -> tuple[str, str]:
    name, turn = asked.proposal.made_in
    board = replace(asked.board or Board(0, name, "signature"), name=name, turn=turn)
    return deed(asked.proposal.action, campaign, board)


def summary(asked: Question, campaign: Campaign) -> str:
    return _deed(asked, campaign)[0]


def _proposer(asked: Question, campaign: Campaign) -> str:
    side = campaign.side_of(asked.proposal.proposer)
    return f"<@{asked.proposal.proposer}>" + (f" of {bold(side.name)}" if side else "")


def question(asked: Question, campaign: Campaign) -> Message:
    (what, effects), proposal = _deed(asked, campaign), asked.proposal
    message = Message("", "A proposal", controls=Controls(["agree", "decline"], turn=proposal.number), ping=True)
    terms = _terms_of_a_start(asked, campaign, message) if isinstance(proposal.action, StartBattle) else []
    if terms and message.controls and campaign.policy.is_one_battle:
        message.controls.offers = ["suggest", "shop"]  # whoever is asked may have yet to choose a fleet
    if isinstance(proposal.action, OpenWar) and proposal.action.file:
        message.star_map = file_scene(proposal.action.file)
    message.text = lines(
        f"{_proposer(asked, campaign)} proposes to {what}.",
        effects or None,
        terms,
        f"-# It waits for {_awaited(asked, campaign)}, and is then done at once. Answer by <t:{asked.lapses_at}:f>.",
    )
    return message


def _awaited(asked: Question, campaign: Campaign) -> str:
    proposal = asked.proposal
    sides = [esc(campaign.name_of(side)) for side in proposal.awaited]
    return listing([*sides, *([f"<@{proposal.invited}>"] if proposal.invited else [])])


def _terms_of_a_start(asked: Question, campaign: Campaign, message: Message) -> list[str]:
    """All of them. The scenario goes with the message as a file."""
    board = asked.board
    assert board is not None
    entrants = [side for side in campaign.sides if board.admits(side.id)]
    fighters = [bold(side.name) + " (the computer)" * bool(side.computer) for side in entrants]
    own_fleets = [side.name for side in entrants if side.id not in board.given and not side.computer]
    most = f"up to {counted(board.points, 'point')}" if board.points else "any ships"
    deploy = f"deploy {most} before you agree, from `/fleet buy` or with `/fleet deploy`."
    if asked.scenario:
        named = asked.scenario.with_sides(board.name_of)
        message.filename, message.file = "scenario.toml", write_scenario(named)
    return [
        f"It is between {listing(fighters)}, under the {board.rules} rules.",
        *public.briefing(board),
        *public.objectives(board),
        *_settings(board),
        *_prices(campaign),
        *rules.zones(board),
        *_given_ships(campaign, board, has_file=asked.scenario is not None),
        *([f"{name_list(own_fleets)}: {deploy}"] if own_fleets else []),
    ]


def _prices(campaign: Campaign) -> list[str]:
    warning = "⚠️ Prices are `stated`: a ship is worth whatever its owner says, and no design is checked."
    return [warning] if campaign.prices == "stated" else []


def _settings(board: Board) -> list[str]:
    usual = Settings.model_validate({**board.policy.fixed_settings, "last_turn": board.settings.last_turn})
    changed = {key: value for key, value in board.settings if value != getattr(usual, key)}
    return [f"- `{key}:{str(to).lower()}`: {Settings.model_fields[key].description}." for key, to in changed.items()]


def _by_side(placed: Iterable[str]) -> dict[str, list[str]]:
    ships: dict[str, list[str]] = {}
    for side, _, ship in (name.partition("/") for name in placed):
        ships.setdefault(side, []).append(ship)
    return ships


def _given_ships(campaign: Campaign, board: Board, *, has_file: bool) -> list[str]:
    given = _by_side(campaign.entry(board.number).placed)
    text = [f"- {bold(board.name_of(side))}: {name_list(ships, 20)}" for side, ships in given.items()]
    file = " The file has their designs and places." if has_file else ""
    lead = f"The scenario gives these ships for nothing, and the sides keep those that survive.{file}"
    return [lead, *text] if text else []


def offer(asked: Question, campaign: Campaign) -> Message:
    """With all that was set up before they came."""
    proposal, action = asked.proposal, asked.proposal.action
    assert isinstance(action, JoinSide)
    budget = f"Each side has a budget of {counted(campaign.budget or 0, 'point')}, and an income of {campaign.income}."
    fought = [entry for entry in campaign.battles if entry.status != "setup" and not entry.private]
    drafts = [entry.name for entry in campaign.battles if entry.status == "setup"]
    exported = (
        campaign.exported_at and f"⚠️ A player took an export with the sides' secrets on <t:{campaign.exported_at}:D>."
    )
    text = lines(
        f"{_proposer(asked, campaign)} offers <@{action.player}> a seat on {bold(campaign.side(action.side).name)}.",
        [f"It is at war, with no referee: {war_terms(campaign.require_war().terms)}"]
        if campaign.at_war
        else [
            "There is no referee: no one sees another side's secrets, and no battle starts without its sides' consent.",
            budget if campaign.budget else "There is no budget, so ships are free except in a war.",
        ],
        _prices(campaign),
        _standing(campaign),
        f"Battles so far: {name_list(entry.name for entry in fought)}. `/standings` has the results."
        if fought
        else None,
        f"Being set up: {name_list(drafts)}." if drafts else None,
        "⚠️ The table is open: reports are posted whoever can read them." if campaign.open_table else None,
        exported or None,
        f"-# Answer by <t:{asked.lapses_at}:f>.",
    )
    controls = Controls(["accept", "decline"], turn=proposal.offer)
    return Message(text, f"{esc(campaign.name)} · a seat", controls=controls, ping=True, mention=action.player)


def _standing(campaign: Campaign) -> list[str]:
    given = _by_side(name for entry in campaign.battles if entry.status != "setup" for name in entry.placed)
    text = []
    for side in campaign.sides:
        facts = [*(f"<@{player}>" for player in side.players), *(["the computer"] if side.computer else [])] or [
            "no player"
        ]
        facts += [f"once played by <@{player}>" for player in side.former_players if player not in side.players]
        facts += [f"given {counted(len(given[side.id]), 'ship')} by scenarios"] if side.id in given else []
        facts += [f"{side.gifts:+} points so far from income, gifts and ships kept after wars"] if side.gifts else []
        text.append(f"- {bold(side.name)}: {', '.join(facts)}")
    return text


def outcome(news: ProposalNotice, campaign: Campaign) -> Message:
    what, who = summary(news.question, campaign), f"<@{news.user_id}>"
    again = "If it is still wanted, type its command again."
    texts = {
        "agreed": f"It is agreed to {what}.",
        "declined": f"{who} has declined the proposal to {what}.",
        "withdrawn": f"{who} has taken back the proposal to {what}.",
        "replaced": f"{who} has made a new proposal in place of the one to {what}.",
        "lapsed": f"A proposal has lapsed, as it was not agreed in time. It was to {what}. {again}",
        "outdated": f"A proposal has lapsed, as things have changed since it was made. It was to {what}. {again}",
        "failed": f"It was not possible to {what}. {news.why and refusals.worded(news.why)}",
    }
    return Message(texts[news.kind])


def waiting(asked: Question, campaign: Campaign, user_id: int) -> Message:
    """For someone who need not answer it."""
    proposal = asked.proposal
    what, effects = _deed(asked, campaign)
    text = lines(
        f"{'You propose' if proposal.proposer == user_id else 'It is proposed'} to {what}.",
        effects or None,
        f"It waits for {_awaited(asked, campaign)}, until {moment(asked.lapses_at)}.",
    )
    if proposal.proposer != user_id:
        return Message(text)
    controls = Controls(["decline"], turn=proposal.number)
    return Message(lines(text, "I have asked them. **Decline** takes it back."), controls=controls)
