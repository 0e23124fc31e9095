"""Practices and duels: campaigns of one battle, with no referee and no channels."""

from dataclasses import replace

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.campaign import battles, reserves
from bot.engine.campaign.boundary import list_battle
from bot.engine.campaign.events import Deleted
from bot.engine.campaign.world import World
from bot.model.actions.battles import CreateBattle, StartBattle
from bot.model.actions.campaigns import AnswerChallenge, IssueChallenge, NoteLessons, StartPractice
from bot.model.battle import Battle
from bot.model.board import Objective, Zone
from bot.model.campaign import Campaign, Side
from bot.model.events import GameNotice
from bot.model.policy import CHALLENGE_DAYS, DAY, IDLE_DAYS, WARNING_DAYS
from bot.model.scenario import Scenario
from bot.model.settings import RuleSet
from bot.model.ship import PER_BATTLE
from bot.model.values import Level

_PRIZE = Zone(name="The Beacon", x=0, y=0, radius=18)  # so that a fleet that waits at its base loses


def _create(world: World, rules: RuleSet | None, scenario: Scenario, points: int | None = None) -> Battle:
    creation = CreateBattle(name=world.campaign.name, scenario=scenario, rules=rules, is_example=True)
    battle = battles.create(world, creation).battle
    battle.board.points = points
    return battle


def _seat(world: World, players: list[int], first: str | None, level: Level) -> None:
    """The computer takes the sides that are left."""
    sides = world.campaign.sides
    if first is not None and world.campaign.find_side(first) is None:
        raise Illegal("not_a_side_of_the_example", typed=first, names=[side.name for side in sides])
    for index, side in enumerate(sorted(sides, key=lambda side: fold(side.name) != fold(first or ""))):
        side.players, side.seen_at = players[index : index + 1], world.uptime
        side.computer = None if side.players else level
    world.campaign.chosen_at |= {world.caller.user_id: world.caller.command_id}


def practice(world: World, action: StartPractice) -> None:
    battle = _create(world, None, action.scenario)
    _seat(world, [world.caller.user_id], action.side, action.level)
    battles.start(world, battle, StartBattle())


def note_lessons(world: World, action: NoteLessons) -> None:
    game = world.campaign.game
    assert game is not None
    game.lessons = [*(game.lessons or ()), *action.names]


def challenge(world: World, _action: IssueChallenge) -> None:
    assert world.campaign.game is not None
    world.campaign.sides = [Side("Challenger", "Challenger", players=[world.caller.user_id], seen_at=world.uptime)]
    world.emit(GameNotice("challenged", world.campaign.game))


def answer_challenge(world: World, action: AnswerChallenge) -> None:
    campaign, game, user_id = world.campaign, world.campaign.game, world.caller.user_id
    if game is None or (terms := game.challenge) is None:
        raise Illegal("duel_is_accepted")
    if user_id != terms.opponent and (action.scenario or user_id != game.founder):
        raise Illegal("not_your_challenge", user_id=terms.opponent)
    if (scenario := action.scenario) is None:
        world.emit(Deleted(user_id, "taken back" if user_id == game.founder else "declined"))
        return
    if world.now >= game.played_at + CHALLENGE_DAYS * DAY:
        raise Illegal("challenge_has_lapsed")
    game.challenge, game.played_at = None, world.now
    if not action.challenger_is_busy:
        campaign.chosen_at[game.founder] = world.caller.command_id
    world.emit(GameNotice("accepted", game))
    campaign.sides = [] if terms.points is None else [Side("Red", "Red"), Side("Blue", "Blue")]
    if terms.points is None:
        battle = _create(world, terms.rules, scenario)
        _seat(world, [game.founder, terms.opponent], None, "captain")
        battles.start(world, battle, StartBattle())
        return
    board = _create(world, terms.rules or scenario.rules, Scenario(zones=[_PRIZE]), terms.points).board
    board.objectives = [Objective(side=side.id, goal="hold", zone=_PRIZE.name) for side in campaign.sides]
    list_battle(world, board)
    _seat(world, [game.founder, terms.opponent], None, "captain")
    for side in campaign.sides:
        _stock(world, side, scenario)
    world.emit(GameNotice("deploy", game, board))


def _stock(world: World, side: Side, scenario: Scenario) -> None:
    """Both sides may pick from the same ships: all of the example's."""
    left_out = {"id", *PER_BATTLE}
    designs = {fold(entry.fields["name"]): entry for entry in scenario.ships}.values()
    entries = [replace(one, fields={k: v for k, v in one.fields.items() if k not in left_out}) for one in designs]
    reserves.commission(world, side.id, entries)


def next_step_at(campaign: Campaign) -> float | None:
    """The Unix time at which a game that no one plays is warned or deleted."""
    if (game := campaign.game) is None:
        return None
    if game.challenge or campaign.is_a_lobby or campaign.is_over:
        return game.played_at + (IDLE_DAYS if campaign.is_over else CHALLENGE_DAYS) * DAY
    return (
        game.played_at + (IDLE_DAYS - WARNING_DAYS) * DAY
        if game.warned_at is None
        else game.warned_at + WARNING_DAYS * DAY
    )


def age(world: World) -> None:
    campaign, game = world.campaign, world.campaign.game
    if game is None or (next_step_at(campaign) or 0) > world.now:
        return
    deadlines = [battle.board.deadline for battle in world.unfinished if battle.board.due_at]
    deadlines += [world.war.board.deadline] if campaign.at_war and world.war.board.due_at else []
    if any(deadline and not deadline.usual for deadline in deadlines):
        game.played_at, game.warned_at = world.now, None  # a game that waits for an agreed deadline is not idle
    elif game.challenge or campaign.is_a_lobby or campaign.is_over or game.warned_at is not None:
        world.emit(Deleted(0))
    else:
        game.warned_at = world.now
        world.emit(GameNotice("idle", game))
