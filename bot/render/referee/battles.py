"""Replies and questions as a battle is set up and started."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import starmap

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.engine.battle.referee.scenarios import as_scenario
from bot.engine.battle.referee.terms import Losses, in_public
from bot.engine.campaign.battles import Doubts, Started
from bot.engine.campaign.set_up import Difference
from bot.engine.campaign.world import World
from bot.formats.scenarios import write_scenario
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.scenario import Scenario
from bot.model.spec import ShipSpec
from bot.picture.deployment import without_hulls
from bot.picture.pricing import Findings
from bot.render.message import Message, heading, lines
from bot.render.player import appraisals, public, rules
from bot.render.referee.replies import next_step, turn_opened
from bot.render.refusals import worded
from bot.render.terms import full_name


def created(world: World, battle: Battle, scenario: Scenario, unchanged: bool, findings: Findings) -> Message:
    board, unlinked = battle.board, scenario.datalinks and battle.board.rules != "pool"
    shown = battle if board.policy.has_referee else in_public(battle)
    forces = [
        f"- {bold(board.name_of(force.side))}: {name_list(ship.name for ship in force.ships)}"
        for force in shown.forces.values()
    ]
    return Message(
        lines(
            f"{bold(board.name)} is set up, under the {board.rules} rules.",
            _terms(board),
            forces,
            "It is a draft, and binds no one until each side in it agrees to the start."
            if board.policy.needs_consent
            else None,
            "It is private: no other side will know of it unless you reveal it." if board.private else None,
            scenario.notes,
            appraisals.notes(findings),
            "Its datalinks are left out: they need the pool rules." if unlinked else None,
            "Ships that the campaign had already keep their own design and damage." if unchanged else None,
            next_step(world, battle),
        )
    )


def settings(board: Board, given: Iterable[str]) -> Message:
    idle = [
        f"`{key}` has no effect under the {board.rules} rules." for key in given if key in rules.idle_settings(board)
    ]
    return Message(lines(rules.settings(board), _terms(board), "", idle), heading(board, "settings"))


def change_anyway(losses: Losses) -> str:
    results = {
        "every datalink is disbanded": losses.datalinks,
        "any move that is ordered is cancelled, and each ship faces along a whole course": losses.moves,
        f"the ships of {name_list(losses.left_out)} are taken off the table": losses.left_out,
    }
    return f"If you change that, {listing([result for result, follows in results.items() if follows])}. Go ahead?"


def _terms(board: Board) -> list[str]:
    return [
        *([f"`sides`: {name_list(board.names_of(board.entrants))}"] if board.entrants else []),
        *([f"`points`: {board.points} a side"] if board.points else []),
    ]


def change_ships(board: Board, found: Sequence[Difference]) -> str:
    def shown(value: object) -> str:
        return esc("; ".join(value) if isinstance(value, list) else str("" if value is None else value)) or "none"

    def change(key: str, values: tuple[object, object]) -> str:
        return f"`{ShipSpec.model_fields[key].alias or key}` {' → '.join(map(shown, values))}"

    return lines(
        "That scenario changes ships that the campaign has already. Create the battle, and change them?",
        [
            f"- **{full_name(one.ship, board.name_of)}**: {', '.join(starmap(change, one.fields.items()))}"
            for one in found
        ],
        "To keep a ship as it is, leave those fields out.",
    )


def start_anyway(board: Board, doubts: Doubts) -> str:
    if not any(doubts):
        return f"Start {bold(board.name)}?"
    unpriced = listing([full_name(ship, board.name_of) for ship in doubts.unpriced], 30)
    outside = listing([full_name(ship, board.name_of) for ship in doubts.astray], 30)
    return lines(
        f"Start {bold(board.name)} all the same?",
        [
            f"- {bold(board.name_of(side))} has not deployed. After the start, only you can bring its ships in."
            for side in doubts.absent
        ],
        f"- Outside their side's zone, or in an enemy's: {outside}. `/ship place` moves a ship." if outside else None,
        [
            f"- {bold(board.name_of(side))} has deployed {points} points, and the limit is {board.points}."
            for side, points in doubts.over_points.items()
        ],
        f"- Illegal, or not held to the price list: {unpriced}. A player's `/fleet deploy` checks them."
        if unpriced
        else None,
        [f"- Objective {number}: {worded(why)}" for number, why in doubts.objectives.items()],
    )


def started(start: Started) -> Message:
    if not (board := start.battle.board).policy.has_referee:
        sides = name_list(board.names_of(board.sides))
        return Message(f"{bold(board.name)} has begun: {sides}. Each side gets its report of turn 1.")
    warnings = [
        f"{bold(board.name_of(side))} has no player. Add one with `/side join`, or play it yourself in its channel."
        for side in start.unmanned
    ]
    if unseen := [full_name(ship, board.name_of) for ship in start.undetectable]:
        warnings.append(
            f"No enemy could ever detect {listing(unseen)}, even at the closest range, "
            "unless it gives itself away. `/referee explain` shows why."
        )
    warnings += [
        f"{bold(board.name_of(side))} has {counted(waiting, 'ship')} in reserve. `/ship place` brings one in."
        for side, waiting in start.in_reserve.items()
        if waiting
    ]
    if bare := [full_name(ship, board.name_of) for ship in without_hulls(start.battle.ships)]:
        armed = any(ship.design.hull for ship in start.battle.ships)
        warnings += [f"You settle fire, as there is no `hull` for {listing(bare)}. See `/ship arm`."] if armed else []
    alone = ["Only one side has ships on the table. Bring in an enemy with `/ship place`."]
    return turn_opened(start.battle, warnings if len(start.battle.board.sides) > 1 else alone)


def objectives(board: Board) -> Message:
    listed = public.objectives(board) if board.objectives else "There are no objectives."
    return Message(lines(listed, "Objectives are public."), heading(board, "objectives"))


def deadline(board: Board) -> Message:
    due = public.deadline(board) or "There is no deadline. Set one with `when`, such as `24h`."
    closed = f"Turn {board.turn} has closed. `/turn reopen` lets it take orders again."
    return Message(lines(due, closed if board.closed else None))


def exported(battle: Battle) -> Message:
    text = (
        f"{bold(battle.board.name)} as it stands: every side's ships, without the seed or the contacts. "
        "`/battle create scenario:` loads it in any campaign in which its ships are in no battle."
    )
    scenario = as_scenario(battle)
    if pending := battle.scenario and battle.scenario.with_sides(battle.board.name_of):
        scenario = replace(
            pending, zones=scenario.zones, settings=scenario.settings, ships=pending.ships + scenario.ships
        )
    return Message(text, filename="scenario.toml", file=write_scenario(scenario))
