"""Practices and duels: campaigns of one battle, with no referee and no channels."""

from dataclasses import replace

from bot.basics.errors import Illegal
from bot.basics.names import fold
from bot.engine.battle.deadlines import DAY
from bot.engine.campaign import battles, placing
from bot.engine.campaign.world import World
from bot.model.battle import Battle
from bot.model.board import Objective, Zone
from bot.model.campaign import Level, Side
from bot.model.events import GameNotice
from bot.model.scenario import Scenario
from bot.model.settings import RuleSet
from bot.model.ship import PER_BATTLE

_BASES = {"Red": -45, "Blue": 45}  # x, for fleets that the players choose
_BASE_RADIUS = 12
_PRIZE = Zone(name="The Beacon", x=0, y=0, radius=18)  # so that a fleet that waits at its base loses


def _create(world: World, rules: RuleSet | None, scenario: Scenario, points: int | None = None) -> Battle:
    battle, _ = battles.create(world, world.campaign.name, rules, scenario, is_example=True)
    battle.board.points = points
    return battle


def _seat(world: World, players: list[int], first: str | None, level: Level) -> None:
    """The computer takes the sides that are left."""
    sides = world.campaign.sides
    if first is not None and world.campaign.find_side(first) is None:
        raise Illegal("not_a_side_of_the_example", typed=first, names=[side.name for side in sides])
    for index, side in enumerate(sorted(sides, key=lambda side: fold(side.name) != fold(first or ""))):
        side.players = players[index : index + 1]
        side.computer = None if side.players else level
    world.campaign.chosen_at = dict.fromkeys(players, world.campaign.founding_id)


def note_play(world: World) -> None:
    """Only once a day, so that few orders rewrite the campaign's record."""
    if (game := world.campaign.game) and world.now - game.played_at > DAY:
        game.played_at, game.warned_at = world.now, None


def practice(world: World, scenario: Scenario, side: str | None, level: Level) -> Battle:
    battle = _create(world, None, scenario)
    _seat(world, [world.caller.user_id], side, level)
    battles.start(world, None)
    return battle


def challenge(world: World) -> None:
    assert world.campaign.game is not None
    world.campaign.sides = [Side("Challenger", players=[world.caller.user_id])]
    world.emit(GameNotice("challenged", world.campaign.game))


def accept_duel(world: World, scenario: Scenario) -> Battle:
    campaign, game = world.campaign, world.campaign.game
    assert game is not None and game.challenge is not None
    challenge, game.challenge, game.played_at = game.challenge, None, world.now
    campaign.sides = []
    if challenge.points is None:
        battle = _create(world, challenge.rules, scenario)
        _seat(world, [game.founder, challenge.opponent], None, "captain")
        battles.start(world, None)
        return battle
    zones = [Zone(name=f"{side} base", x=x, y=0, radius=_BASE_RADIUS, side=side) for side, x in _BASES.items()]
    battle = _create(world, challenge.rules or scenario.rules, Scenario(zones=[*zones, _PRIZE]), challenge.points)
    battle.board.objectives = [Objective(side=side, goal="hold", zone=_PRIZE.name) for side in _BASES]
    _seat(world, [game.founder, challenge.opponent], None, "captain")
    for side in campaign.sides:
        _stock(world, side, scenario)
    world.emit(GameNotice("deploy", game, battle.board))
    return battle


def _stock(world: World, side: Side, scenario: Scenario) -> None:
    """Both sides may pick from the same ships: all of the example's."""
    left_out = {"id", "side", *PER_BATTLE}
    designs = {fold(entry.fields["name"]): entry for entry in scenario.ships}.values()
    entries = [replace(one, fields={k: v for k, v in one.fields.items() if k not in left_out}) for one in designs]
    placing.commission(world, side.name, entries)
