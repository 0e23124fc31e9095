"""Replies and questions as a battle is set up and started."""

from collections.abc import Sequence

from bot.engine.referee.battles import Doubts, Started
from bot.engine.referee.scenarios import Difference
from bot.engine.world import World
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.spec import ShipSpec
from bot.picture.deployment import without_hulls
from bot.render.message import Message, lines
from bot.render.referee.replies import next_step, turn_opened
from bot.render.terms import full_name
from bot.text import bold, counted, esc, listing, name_list


def created(world: World, battle: Battle, unchanged: bool, notes: Sequence[str]) -> Message:
    board = battle.board
    forces = [
        f"- {bold(force.side)}: {name_list(ship.name for ship in force.ships)}" for force in battle.forces.values()
    ]
    return Message(
        lines(
            f"{bold(board.name)} is set up, under the {board.rules} rules.",
            terms(board),
            forces,
            notes,
            "Ships that the campaign had already keep their own design and damage." if unchanged else None,
            next_step(world, battle),
        )
    )


def terms(board: Board) -> list[str]:
    return [
        *([f"`sides`: {name_list(board.entrants)}"] if board.entrants else []),
        *([f"`points`: {board.points} a side"] if board.points else []),
    ]


def differences(found: Sequence[Difference]) -> list[str]:
    def shown(value: object) -> str:
        return esc("; ".join(value) if isinstance(value, list) else str("" if value is None else value)) or "none"

    def change(key: str, old: object, new: object) -> str:
        return f"`{ShipSpec.model_fields[key].alias or key}` {shown(old)} → {shown(new)}"

    return [
        f"- **{full_name(ship)}**: {', '.join(change(key, *pair) for key, pair in fields.items())}"
        for ship, fields in found
    ]


def start_anyway(board: Board, doubts: Doubts) -> str:
    if not board.refereed:
        return (
            f"Start {bold(board.name)}? Deployment is secret, so ask {name_list(doubts.absent)} whether they are ready "
            "first. A side that has not deployed is left out, and cannot join later."
        )
    outside = listing([*map(full_name, doubts.astray)], 30)
    return lines(
        f"Start {bold(board.name)} all the same?",
        [
            f"- {bold(side)} has not deployed. After the start, only you can bring its ships in."
            for side in doubts.absent
        ],
        f"- Outside their side's zone, or in an enemy's: {outside}. `/ship place` moves a ship." if outside else None,
        [
            f"- {bold(side)} has deployed {points} points, and the limit is {board.points}."
            for side, points in doubts.over_points.items()
        ],
    )


def started(start: Started) -> Message:
    if not (board := start.battle.board).refereed:
        return Message(f"{bold(board.name)} has begun: {name_list(board.sides)}. Each side gets its report of turn 1.")
    warnings = [
        f"{bold(side)} has no player. Add one with `/side join`, or play it yourself in its channel."
        for side in start.unmanned
    ]
    if start.undetectable:
        warnings.append(
            f"No enemy could ever detect {listing([*map(full_name, start.undetectable)])}, even at the closest range, "
            "unless it gives itself away. `/referee explain` shows why."
        )
    warnings += [
        f"{bold(side)} has {counted(waiting, 'ship')} in reserve. `/ship place` brings one in."
        for side, waiting in start.in_reserve.items()
        if waiting
    ]
    if bare := [full_name(ship) for ship in without_hulls(start.battle.ships)]:
        armed = any(ship.design.hull for ship in start.battle.ships)
        warnings += [f"You settle fire, as there is no `hull` for {listing(bare)}. See `/ship arm`."] if armed else []
    alone = ["Only one side has ships on the table. Bring in an enemy with `/ship place`."]
    return turn_opened(start.battle, warnings if len(start.battle.board.sides) > 1 else alone)
