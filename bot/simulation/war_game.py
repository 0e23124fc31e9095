"""One war, with the computer on every side."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from bot.computer.war import Strategy, plan
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.war.upkeep import give_orders
from bot.engine.campaign.world import World
from bot.model.campaign import Caller, Campaign, Seat, Side
from bot.model.war.actions import CallWarTurn, OpenWar
from bot.model.war.board import Decider
from bot.model.war.header import WarTerms
from bot.model.war.star_map import MapFile
from bot.picture.deployment import worth
from bot.rules.war.generator import generate
from bot.rules.war.numbers import SIDE_NAMES
from bot.simulation.game import refusals


class Waged(NamedTuple):
    winner: str | None
    decided_by: Decider | None
    refused: int  # orders, in the war and in its battles
    battles: int
    surprises: int  # the battles in which a side had surprise
    ships_lost: int
    first_battle: int | None  # the turn that it was fought in
    fights: int  # each side's turns with a battle, added up
    first_leader: str | None  # the sole leader at the first count
    points_fielded: int
    points_lost: int


def sides_of(terms: WarTerms, file: MapFile | None) -> list[str]:
    return file.sides if file else list(SIDE_NAMES[: terms.sides])


def start(terms: WarTerms, file: MapFile | None, seed: int) -> World:
    """Each side has the home of its own name. With no file, the seed makes the map too."""
    sides = sides_of(terms, file)
    world = World(Campaign("Simulation", 0, 0, referees=[]))
    world.campaign.sides = [Side(side, side, computer="captain") for side in sides]
    file = replace(deepcopy(file) if file else generate(sides, str(seed)), seed=seed)
    refusals(run(world, Caller(), OpenWar(terms=terms, file=file)))
    return world


def play_turn(world: World, strategies: Mapping[str, Strategy]) -> int:
    """Returns how many orders were refused."""
    refused = 0
    for side, strategy in strategies.items():
        refused += refusals(give_orders(world, side, plan(world.war_picture(Seat(side)), strategy)))
    return refused + refusals(run(world, Caller(), CallWarTurn()))


def play(terms: WarTerms, file: MapFile | None, strategies: Mapping[str, Strategy], seed: int) -> Waged:
    world, refused, first_count = start(terms, file, seed), 0, dict[str, int]()
    war, board = world.war, world.war.board
    while world.campaign.at_war:
        refused += play_turn(world, strategies)
        first_count = first_count or board.counted or {}
    leaders = [side for side, score in first_count.items() if score == max(first_count.values())]
    lost = sum(sum(meeting.lost.values()) for meeting in war.meetings)
    return Waged(
        winner=None if board.winners[1:] else board.winners[0],
        decided_by=board.decided_by,
        refused=refused,
        battles=len(war.meetings),
        surprises=sum(bool(meeting.surprises) for meeting in war.meetings),
        ships_lost=sum(len(result.lost) for staff in war.staffs.values() for result in staff.results),
        first_battle=war.meetings[0].turn if war.meetings else None,
        fights=len({(side, meeting.turn) for meeting in war.meetings for side in meeting.points}),
        first_leader=leaders[0] if len(leaders) == 1 else None,
        points_fielded=lost + sum(worth(world.war_picture(Seat(side)).ships.values()) for side in board.sides),
        points_lost=lost,
    )
