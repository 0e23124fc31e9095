"""A battle's life: create, set up, start, end."""

from collections.abc import Mapping
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.formats.entries import Scenario
from bot.game import fire
from bot.game.battle import Battle
from bot.game.events import RefereeNotice
from bot.game.opening import close_if_ready, open_turns
from bot.game.referee import scenarios
from bot.game.referee.lookup import find_battle, open_battle
from bot.game.referee.people import Named
from bot.game.table import Table
from bot.picture import nets
from bot.picture.board import Board
from bot.picture.public import BattleNotice
from bot.rules import dice, pool, signature
from bot.rules.settings import RuleSet, Settings
from bot.rules.space import Zone, nearest_point
from bot.rules.unit import Ship
from bot.text import bold, counted, fold, listing, nearest, quote
from bot.validation import checked


def create(
    table: Table, name: str, rules: RuleSet | None, scenario: Scenario, *, is_example: bool = False
) -> tuple[Battle, list[str]]:
    """The battle, and how the scenario differs from ships that the campaign has already."""
    campaign = table.campaign
    name = checked(Named, {"name": name}).name
    if campaign.find_battle(name):
        raise Refusal(f"This campaign already has a battle called {quote(name)}. Choose another `name`.")
    if len(table.unfinished) >= limits.OPEN_BATTLES:
        raise Refusal(f"A campaign may have {limits.OPEN_BATTLES} unfinished battles at most. `/battle end` one first.")
    rules = rules or scenario.rules or ("pool" if scenario.datalinks else "signature")
    battle = Battle(Board(len(campaign.battles) + 1, name, rules, scenario.settings, scenario.briefing))
    if scenario.seed is not None:
        battle.seed, battle.board.fixed_dice = dice.fixed_seed(scenario.seed), True
    table.put(battle)
    differences = scenarios.set_up(table, battle, scenario, may_change_ships=not is_example)
    table.events.append(BattleNotice("created", battle.board))
    return battle, differences


def change_settings(table: Table, name: str | None, options: Mapping[str, Any]) -> Board:
    battle = open_battle(table, name, "setup")
    board, old = battle.board, battle.board.settings.model_dump()
    changed = {key: value for key, value in options.items() if value is not None and value != old[key]}
    if not changed:
        return board
    was_sealed = board.sealed
    board.settings = checked(Settings, old | changed)
    if was_sealed and not board.sealed and (withheld := fire.unreported(battle)):
        table.events.append(RefereeNotice("Fire", fire.report(battle, withheld), battle))
    if "movement" in changed:
        for ship in battle.ships:
            ship.course, ship.facing, ship.next_move = float(nearest_point(ship.course)), None, None
    detail = listing([f"`{key}` is now `{str(value).lower()}`" for key, value in changed.items()])
    detail += ". Moves already ordered are cancelled" if "movement" in changed and board.turn else ""
    table.events.append(BattleNotice("changed", board, detail))
    close_if_ready(table, battle)
    return board


def set_zone(table: Table, battle_name: str | None, options: Mapping[str, Any], remove: bool) -> Board:
    board = open_battle(table, battle_name, "setup").board
    old = next((zone for zone in board.zones if fold(zone.name) == fold(options["name"])), None)
    others = [zone for zone in board.zones if zone is not old]
    if remove:
        if old is None:
            hint = nearest(options["name"], (zone.name for zone in others))
            raise Refusal(f"There is no zone called {quote(options['name'])}.{hint}")
        zone, board.zones = old, others
    else:
        if len(others) >= limits.ZONES:
            raise Refusal(f"A battle may have {limits.ZONES} zones at most. Take one away with `remove:True`.")
        fields = {key: value for key, value in options.items() if value is not None}
        if "side" in fields:
            fields["side"] = table.campaign.side(fields["side"]).name
        zone = checked(Zone, (old.model_dump() if old else {}) | fields)
        board.zones = [*others, zone]
    if board.status == "running":
        table.events.append(BattleNotice("changed", board, f"the zone {bold(zone.name)} has changed; see `/rules`"))
    return board


def start(table: Table, name: str | None) -> tuple[Battle, list[str]]:
    """The battle, and warnings for the referee."""
    battle = open_battle(table, name, "setup")
    board = battle.board
    if board.status == "running":
        raise Refusal(f"{bold(board.name)} is on turn {board.turn} already. `/turn next` opens the next.")
    ships = [ship for ship in battle.ships if not ship.destroyed]
    if not ships:
        raise Refusal("No ship is on the table. Use `/ship place`, or have the players `/fleet deploy`.")
    if len(ships) > limits.OBJECTS_AT_START:
        raise Refusal(
            f"A battle may start with {limits.OBJECTS_AT_START} objects at most, and this one has {len(ships)}. "
            "Hold some back with `/ship remove to_reserve:True`."
        )
    unordered = [fire.full_name(ship) for ship in ships if ship.kind == "ship" and not ship.orders]
    if unordered and board.settings.written_orders == "required":
        raise Refusal(f"Written orders are required, and these have none: {listing(unordered)}. See `/orders write`.")
    battle.seed = battle.seed or dice.fresh_seed()
    board.seed_hash = dice.seed_hash(battle.seed)
    board.sides = [side.name for side in table.campaign.sides if battle.picture(side.name).force.afloat]
    open_turns(table, battle)
    return battle, _warnings(table, battle, ships)


def _warnings(table: Table, battle: Battle, ships: list[Ship]) -> list[str]:
    board = battle.board
    if len(board.sides) < 2:
        return ["Only one side has ships on the table. Bring in an enemy with `/ship place`."]
    warnings = [
        f"{bold(side)} has no player. Add one with `/side join`, or play it yourself in its channel."
        for side in board.sides
        if not table.campaign.side(side).players
    ]
    lookouts = {side: _best_lookouts(battle, side) for side in battle.forces}
    unseen = [
        fire.full_name(ship)
        for ship in ships
        if not any(
            _could_detect(board, observer, points, ship)
            for enemy in battle.enemies_of(ship.side)
            for observer, points in lookouts[enemy.side]
        )
    ]
    if unseen:
        warnings.append(
            f"No enemy could ever detect {listing(unseen)}, even at the closest range, unless it gives itself "
            "away. `/referee explain` shows why."
        )
    for side in board.sides:
        if waiting := sum(not ship.destroyed for ship in table.holdings(side).load_reserve()):
            warnings.append(f"{bold(side)} has {counted(waiting, 'ship')} in reserve. `/ship place` brings one in.")
    return warnings


def _best_lookouts(battle: Battle, side: str) -> list[tuple[Ship, int]]:
    """One observer of each quality, with the most points that it could look with."""
    force = battle.forces[side]
    pools = nets.next_points(force)
    lookouts = {}
    for ship in force.observers:
        net = force.net_of(ship)
        points = max(ship.full_pool, pools[net.id] if net else 0)
        lookouts[ship.sensors, ship.crack_crew, ship.tech_level, points] = ship, points
    return list(lookouts.values())


def _could_detect(board: Board, observer: Ship, points: int, target: Ship) -> bool:
    if board.rules == "pool":
        return pool.could_detect(observer, target, points, board.settings)
    return signature.could_detect(observer, target, board.settings)


def end(table: Table, name: str | None) -> Battle:
    battle = open_battle(table, name)
    battle.board.status, battle.board.deadline = "ended", None
    for ship in battle.ships:
        if not ship.expendable:
            table.reserve(ship.side).ships.append(ship.out_of_battle())
    table.events.append(BattleNotice("ended", battle.board))
    return battle


def to_reveal(table: Table, name: str | None) -> Battle:
    battle = find_battle(table, name, "ended")
    if battle.board.status != "ended":
        raise Refusal(f"{bold(battle.board.name)} is not over. End it with `/battle end` first.")
    if not battle.board.turn:
        raise Refusal(f"{bold(battle.board.name)} never started, so there is nothing to reveal.")
    return battle
