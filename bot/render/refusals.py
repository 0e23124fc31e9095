"""The words for each reason that the game gives for refusing. Each names the cause and the fix."""

from collections.abc import Callable, Sequence
from functools import partial
from string import Formatter
from typing import Any

from bot import limits
from bot.errors import Illegal, Refusal
from bot.render import combat_refusals, game_refusals, odds_refusals, order_refusals, sheet_refusals
from bot.render.player.pools import pool_subject, pool_title
from bot.render.player.rules import MOVE_EXAMPLES
from bot.render.terms import condition_of, full_name
from bot.text import bold, counted, esc, listing, name_list, nearest, number, point, quote


class _Template(Formatter):
    """In `{ship:bold}`, what follows the colon names the function that words the value."""

    def format_field(self, value: Any, format_spec: str) -> str:
        styles: tuple[Callable[[Any], str], ...] = (bold, quote, number, worded, pool_title)
        style = next((style for style in styles if style.__name__ == format_spec), None)
        return style(value) if style else format(value, format_spec)


def worded(refusal: Illegal | Refusal) -> str:
    return WORDS[refusal.reason](**refusal.facts) if isinstance(refusal, Illegal) else str(refusal)


def _hint(typed: str, names: Sequence[str], lead: str) -> str:
    return nearest(typed, names) or (f" {lead}: {name_list(names)}." if names else "")


def _faults(outcome: str, faults: Sequence[tuple[str, Illegal]]) -> str:
    return "\n".join([outcome, *(f"- {where}{': ' if where else ''}{worded(why)}" for where, why in faults)])


# A template, or a function of the facts where the sentence needs logic.
_GENERAL: dict[str, str | Callable[..., str]] = {
    # Campaigns and sides
    "not_a_member": "You are not in {campaign:bold}. Whoever runs it can add you with `/side join`.",
    "not_a_referee": "Only a referee of {campaign:bold} can do that. `/help` lists what you can do.",
    "no_seat": (
        "That is a player's command. To act for a side, type it in that side's channel. `/referee view` shows the "
        "whole battle."
    ),
    "not_your_side": "You can do that only for your own side, {side:bold}. Leave out `side`.",
    "no_such_side": lambda typed, names: (
        f"There is no side called {quote(typed)}.{_hint(typed, names, 'The sides')} `/side add` makes one."
    ),
    "channel_in_use": "<#{channel_id}> is already in use by the campaign {campaign:bold}. Use another channel.",
    "campaign_name_taken": "This server already has a campaign called {name:quote}. Choose another `name`.",
    "referee_unchanged": lambda user_id, is_referee: (
        f"<@{user_id}> is {'already' if is_referee else 'not'} a referee. Nothing was changed."
    ),
    "last_referee": "A campaign needs a referee. Name another first.",
    "too_many_sides": "A campaign may have {limits.SIDES} sides at most, so {name:bold} cannot be added.",
    "side_exists": "{side:bold} exists already. Add players with `/side join`, or give a new `channel`.",
    "side_name_taken": "There is already a side called {name:quote}. Choose another `name`.",
    "bad_side_name": (
        "{name:quote} cannot be a side's name, which has {limits.SIDE_NAME} characters at most and no slash."
    ),
    "rename_in_battle": lambda side, battle, turn: (
        f"{bold(side)} is fighting in {bold(battle)}, and a new name would change its labels and dice. Rename it "
        f"once that battle has ended{', or `/turn undo` back to the set-up first' if turn == 1 else ''}."
    ),
    "side_has_fought": (
        "{side:bold} has taken part in {battle:bold}, whose record needs it. To retire it, `/side leave` its players, "
        "and leave it out of `sides` in `/battle create`."
    ),
    "only_entrant": (
        "{side:bold} is the only side named for {battle:bold}. Name others first, with `/battle set sides:`."
    ),
    "needs_a_budget": "The campaign has no budget. Set one with `/campaign settings budget:`.",
    "too_many_players": "A campaign may have {limits.PLAYERS} players at most.",
    "on_no_side": "<@{user_id}> is on no side. Nothing was changed.",
    "captain_not_on_side": "<@{user_id}> does not play for {side:bold}. Add them with `/side join` first.",
    # Battles and turns
    "no_such_battle": lambda typed, names: f"There is no battle called {quote(typed)}.{nearest(typed, names)}",
    "which_battle": lambda names: f"Which battle? Add the option `battle`: {name_list(names, last='or')}.",
    "no_battle_yet": "There is no battle yet. Try `/battle create name:Picket Line example:picket-line`.",
    "side_in_no_battle": "{side:bold} is in no battle now. One is set up with `/battle create`.",
    "side_not_in_battle": "{side:bold} is not in {battle:bold}. Name another side or `battle`.",
    "side_not_awaited": "{side:bold} is not in {battle:bold}, so no turn waits for it.",
    "battle_ended": "{battle:bold} has ended. `/contacts` and `/map` show what you knew.",
    "battle_over": "{battle:bold} has ended. Set up the next with `/battle create`.",
    "battle_not_started": "{battle:bold} has not started. It starts with `/battle start`.",
    "battle_name_taken": "This campaign already has a battle called {name:quote}. Choose another `name`.",
    "too_many_battles": (
        "A campaign may have {limits.OPEN_BATTLES} unfinished battles at most. `/battle end` one first."
    ),
    "scenario_side_left_out": lambda sides: (
        f"The scenario has ships of {name_list(sides)}, which `sides` leaves out. No battle was created."
    ),
    "only_before_the_start": (
        "{battle:bold} has started, so its `rules` and `points` cannot change. Nothing was changed."
    ),
    "side_is_fighting": lambda sides: (
        f"`sides` must include {name_list(sides)}, as the battle has started with them in it."
    ),
    "discard_after_start": "{battle:bold} has started, so it cannot be discarded. `/battle end` ends it.",
    "cannot_start_yet": (
        "A battle starts with ships of two sides or more, and {limits.OBJECTS_AT_START} objects at most. Have each "
        "side "
        "`/fleet deploy`, then try again."
    ),
    "no_such_zone": lambda typed, names: f"There is no zone called {quote(typed)}.{nearest(typed, names)}",
    "too_many_zones": "A battle may have {limits.ZONES} zones at most. Take one away with `remove:True`.",
    "started_already": "{battle:bold} is on turn {turn} already. `/turn next` opens the next.",
    "no_ships_to_start": "No ship is on the table. Use `/ship place`, or have the players `/fleet deploy`.",
    "too_many_to_start": (
        "A battle may start with {limits.OBJECTS_AT_START} objects at most, and this one has {count}. Hold some back "
        "with `/ship remove to_reserve:True`."
    ),
    "orders_missing": lambda ships: (
        f"Written orders are required, and these have none: {listing([*map(full_name, ships)])}. See `/orders write`."
    ),
    "not_over": "{battle:bold} is not over. End it with `/battle end` first.",
    "never_started": "{battle:bold} never started, so there is nothing to reveal.",
    "turn_closed": (
        "Turn {turn} has closed, and takes no more orders. Wait for the next, or ask the referee for `/turn reopen`."
    ),
    "turn_not_closed": "Turn {turn} has not closed: it still takes orders.",
    "nothing_would_stop_the_run": "No ship has written orders, so nothing would end the run. See `/orders write`.",
    "undo_needs_the_name": (
        "The undo would bring back {ship:bold}, and another ship has that name now. Rename that one with `/ship set`, "
        "then undo."
    ),
    # Fleets
    "no_own_ship": lambda typed, names: (
        f"Your side has no ship called {quote(typed)}.{nearest(typed, names) or ' `/fleet show` lists its ships.'}"
    ),
    "no_own_ship_in_battle": lambda typed, names, battle: (
        f"Your side has no ship called {quote(typed)} in {bold(battle)}.{_hint(typed, names, 'Yours')}"
    ),
    "own_ship_destroyed": "{ship:bold} is destroyed. Choose another ship.",
    "not_its_captain": "{ship:bold} takes orders from its captain, <@{captain}>, alone.",
    "own_name_taken": "Your side already has something called {name:quote}. Choose another name.",
    "too_many_objects": (
        "A side may have {limits.OBJECTS_PER_SIDE} objects at most. This one has {afloat}, and that would add {more}. "
        "`/fleet remove` takes away ships that have not fought, and a referee's `/ship remove` any."
    ),
    "no_room_for_scenario": (
        "With no referee a scenario may give a side {limits.SCENARIO_SHIPS_UNREFEREED} ships at most, and may not take "
        "it past {limits.OBJECTS_PER_SIDE} objects. No battle was created."
    ),
    "bad_count": "`count` must be from 1 to {limits.OBJECTS_PER_SIDE}.",
    "bad_ships": lambda faults: _faults("Nothing was imported or added.", faults),
    "bad_scenario": lambda faults: _faults("No battle was created.", faults),
    "bad_entry": lambda is_net, ship, why: f"The {'datalink' if is_net else 'orders'} of {bold(ship)}: {worded(why)}",
    "row_of_another_side": "it belongs to another side. Take it out, or write {side:bold} as its side.",
    "row_name_taken": (
        "{side:bold} already has a ship of that name. Rename one, or `/fleet import` it with `replace:True`."
    ),
    "entry_in_another_battle": "it is in {battle:bold}, and a ship is in one battle at most.",
    "entry_destroyed": "it was destroyed. Leave it out, or bring it back with `/ship repair`.",
    "too_many_rows_lost": "`rows_lost` is {lost}, but the hull has {rows} rows.",
    "whose_ships": "Whose ships are these? Add the option `side`, or give the file a `side` column.",
    "deploying_after_start": lambda refereed: (
        f"The battle has started, so {'only the referee' if refereed else 'no one'} can bring in reinforcements."
    ),
    "not_an_entrant": lambda side, battle, sides: (
        f"{bold(battle)} is for {name_list(sides)}, so {bold(side)} cannot deploy in it. `/battle set sides:` changes "
        "that."
    ),
    "over_points": lambda battle, most, deployed, more: (
        f"A side may deploy {most} points in {bold(battle)}. That would be {deployed + more}"
        + (f", with the {deployed} that it has there besides" if deployed else "")
        + f": {deployed + more - most} too many. Name fewer `ships` in `/fleet deploy`, or take one back with "
        "`/fleet remove to_reserve:True`."
    ),
    "inside_enemy_zone": lambda x, y, zone: (
        f"{point(x, y)} is in {bold(zone.name)}, where {bold(zone.side)} deploys. Choose a point more than "
        f"{number(zone.radius)} MU from {point(zone.x, zone.y)}."
    ),
    "too_dear": lambda side, cost, funds: (
        f"That costs {counted(cost, 'point')}, and {bold(side)} has {funds}: {cost - funds} short. Nothing was changed."
    ),
    "has_fought": "{ship:bold} has been in a battle, so its side can no longer change or remove it.",
    "recall_after_start": "{battle:bold} has started, so {ship:bold} cannot go back to the reserve.",
    "nothing_deployed": "You have deployed no ship in a battle that has yet to start.",
    "nothing_to_remove": "You have no ship that you may remove. `/fleet show` lists your side's ships.",
    "repair_between_battles": "{ship:bold} is fighting in {battle:bold}. Repairs are bought between battles.",
    "repair_needs_a_sheet": "{ship:bold} has no `hull` boxes to buy. The referee mends it, with `/ship repair`.",
    "nothing_to_repair": "{ship:bold} has lost nothing of what you asked for. `/fleet show` has its damage.",
    "no_ship_to_repair": "No ship of yours that is out of battle needs those repairs. `/fleet show` has their damage.",
    "nothing_to_deploy": (
        "Your reserve has no ships to deploy. Add some with `/fleet import`, or name those that you want to move in "
        "`ships`."
    ),
    "outside_deployment_zone": lambda x, y, zones: (
        f"{point(x, y)} is outside your deployment zone: "
        + name_list(f"{z.name}, within {number(z.radius)} MU of {point(z.x, z.y)}" for z in zones)
        + "."
    ),
    "deployed_already": "{ship:quote} is in {battle:bold} already, and cannot be deployed again.",
    "placed_by_referee": lambda ship, refereed: (
        f"The referee has placed {bold(ship)}, so only the referee can move or change it."
        if refereed
        else f"The scenario has placed {bold(ship)}, so it stays as it is."
    ),
    # Movement and written orders
    "course_not_whole": "Under cinematic movement a course is a whole number from 1 to 12.",
    "bad_move": lambda ship, why, system, standing: (
        f"{bold(ship)}: {worded(why)}\n{MOVE_EXAMPLES[system]}"
        + ("" if standing is None else f" Its earlier order, `{standing or 'hold'}`, stands.")
    ),
    "unreadable_move": "I cannot read the order {typed:quote}.",
    "wrong_start_velocity": "The order starts from velocity {typed}, but the ship is at {velocity:number}.",
    "wrong_end_velocity": "The order ends on velocity {typed}, but it gives {velocity:number}.",
    "needs_thrust": "That needs thrust {needed}, and the ship has {thrust}.",
    "turn_too_sharp": "That is a turn of {points} points, and the ship can turn {most} at most.",
    "negative_velocity": "Velocity cannot fall below 0, and the ship is at {velocity:number}.",
    "burn_too_long": "That burns the main drive for {burn}, and the ship has thrust {thrust}.",
    "one_rotation_one_push": "A ship may make one rotation and one push in a turn.",
    "needs_thrusters": "That needs {needed} from the thrusters, and they have {thrusters}: half the thrust.",
    "nothing_to_switch_on": lambda ship, system: (
        f"{bold(ship)} has no working {system.replace('ecm', 'ECM')} to switch on. Nothing was changed."
    ),
    "bound_by_orders": (
        "{ship:bold} is bound by its written orders until a trigger is met or your side has a contact. `/orders show` "
        "lists them, and a referee can rewrite them with `/ship orders`."
    ),
    "until_turn_passed": "`until_turn` must be later than this turn, which is {turn}.",
    "unknown_goal": lambda typed, names: (
        f"I cannot head toward {quote(typed)}. Give a zone's name, a point such as `30, -12`, or a course from 1 to "
        f"12.{_hint(typed, names, 'Zones')}"
    ),
    "within_needs_a_goal": "`until_within` needs a zone or a point in `toward`, not a course.",
    "no_orders_to_clear": "There are no written orders to clear. `/orders show` lists them.",
    "no_orders_to_resume": (
        "None of your ships has written orders that a contact ended. `/orders write` gives new ones."
    ),
    # Sensors
    "no_sensors": "{ship:bold} has no working sensors. Choose another ship.",
    "no_ship_can_scan": "You command no ship with working sensors. `/fleet show` lists your side's ships.",
    "no_such_contact": lambda labels: (
        "Your side has no contact with that label. "
        + (f"Your contacts: {name_list(labels, 20)}." if labels else "It has no contacts; try `/scan`.")
    ),
    "contact_was_false": "{label:bold} was a false contact, and is off the picture. See `/contacts`.",
    "contact_destroyed": "{label:bold} is destroyed. Choose another contact.",
    "needs_pool_rules": (
        "That command belongs to the pool rules, and {battle:bold} uses the {rules} rules. Use `/scan`; `/rules` "
        "explains them."
    ),
    "attempt_made_already": lambda pool, label: (
        f"{pool_subject(pool)} has already made {f'its attempt at {bold(label)}' if label else 'its sweep'} this turn. "
        "Nothing was spent."
    ),
    "too_few_points": lambda pool, left, sealed: (
        f"{pool_subject(pool)} has {counted(left, 'point')} left for {'next' if sealed else 'this'} turn. "
        + (
            f"Commit from 1 to {left}."
            if left
            else "`/pool clear` frees what is filed."
            if sealed
            else "Pools refill when a turn opens."
        )
    ),
    "nothing_to_sweep": "There is no blip left for a sweep by {pool:pool_title} to cover. Nothing was spent.",
    "buys_no_die": lambda pool, label, cost, points: (
        f"One die on {bold(label) if label else 'the cheapest blip'} costs {pool_title(pool)} "
        f"{counted(cost, 'point')}, so {points} would buy none. Nothing was spent."
    ),
    "all_points_spent": "Your side has spent all its points this turn. Pools refill when the next turn opens.",
    "no_pool_can_scan": lambda whys: "\n".join([*map(worded, whys), "`/pool status` shows every pool."]),
    "alternate_is_flagship": "The alternate must be another ship than the flagship.",
    "net_takes_no_members": lambda lost_flagship: (
        f"That net {'has lost its flagship' if lost_flagship else 'is disbanding'}, and takes no new members. Form "
        "another with `/datalink form`."
    ),
    "flagship_cannot_leave": "{ship:bold} is the flagship, and cannot leave. Use `/datalink disband`.",
    "no_second_alternate": "This net has lost its flagship, so it cannot name another alternate.",
    "unfit_alternate": "The alternate must be a member that is staying in the net, other than the flagship.",
    "not_a_flagship": "{ship:bold} is not the flagship of a net. `/datalink status` lists your nets.",
    "in_no_net": "{ship:bold} is in no net. Link it with `/datalink join` or `/datalink form`.",
    "odds_for_no_net": "{ship:bold} is in no net. Give its name alone, or name a ship that is in one.",
    "in_a_net_already": (
        "{ship:bold} is already in the net of {flagship:bold}, and a ship is in one net at most. Leaving takes until "
        "the next turn."
    ),
    "cannot_link_again": "{ship:bold} was in a net that lost its flagship, and cannot link again in this battle.",
    # Fire
    "cannot_fire": lambda why, label, can, several: (
        ("No fire was ordered. " if several else "") + worded(why) + combat_refusals.what_can_fire(label, can)
    ),
    "contact_stale": "{label:bold} is stale: it was last seen on turn {seen}. Find it again with `/scan`.",
    "no_lock": lambda ship, label, others, pools: (
        (
            f"{bold(ship)} has no lock, its own or its net's, on {bold(label)} this turn. Aim at it with `/pool "
            "allocate`."
            if pools
            else f"{bold(ship)} has no firing solution on {bold(label)} this turn. Try `/scan mode:active`, or fire "
            "a missile."
        )
        + (f" Those who may fire: {name_list(others)}." if others else "")
    ),
    "no_such_shot": "{ship:bold} has declared no {weapon} fire at {label:bold} this turn.",
    "shot_has_reached_referee": "That fire has reached the referee, and cannot be withdrawn. Ask the referee.",
    "only_ships_launch": "Only a ship can launch, and {ship:bold} is not one.",
    # The referee's commands
    "no_such_ship": lambda typed, names, in_battle: (
        "There is no ship called "
        f"{quote(typed)}{' in that battle' if in_battle else ''}.{nearest(typed, names) or ' `/ship show` lists them.'}"
    ),
    "ambiguous_ship": lambda ships: (
        f"Several sides have a ship of that name. Write {listing([*map(full_name, ships)], last='or')}."
    ),
    "ship_of_wrong_side": lambda ship, wanted: (
        f"{bold(ship.name)} belongs to {bold(ship.side)}. Name "
        + (f"a ship of {bold(wanted)}." if wanted else "an enemy's ship.")
    ),
    "not_for_all": partial(order_refusals.not_for_all, worded),
    "bad_sheet": partial(order_refusals.bad_sheet, worded),
    "about_ship": "{ship:bold}: {why:worded}",
    "ship_in_reserve": "{ship:quote} is in the reserve. Put it in a battle with `/ship place`.",
    "in_reserve_already": "{ship:bold} is in the reserve already.",
    "in_another_battle": (
        "{ship:bold} is in {battle:bold}, and a ship is in one battle at most. Take it out first with `/ship remove "
        "to_reserve:True`."
    ),
    "changes_sides_in_battle": (
        "{ship:bold} is fighting in {battle:bold}. Take it out with `/ship remove to_reserve:True`, change its side, "
        "then `/ship place` it."
    ),
    "ship_is_an_objective": "An objective names {ship:bold}. Take that away first, with `/battle objective remove:`.",
    "nothing_to_change": "Give at least one field to change, such as `mass` or `sensors`.",
    "ship_name_taken": "{side:bold} already has a ship called {name:quote}. Choose another name.",
    "wreck_needs_repair": "{ship:bold} is destroyed already. `/ship repair` brings it back.",
    "wreck_is_not_seen": "{ship:bold} is destroyed: it neither looks nor is seen.",
    "destroyed_already": "{ship:bold} is destroyed already.",
    "no_such_system": "{typed:quote} is not a system of {ship:bold}. Did you mean {meant:bold}?",
    "thrust_left_too_high": "`thrust` is what the drive has left, from 0 to its undamaged {thrust}.",
    "too_much_disabled": (
        "`disabled` may have 100 characters for each name, and {limits.SYSTEMS_TEXT:,} characters in all."
    ),
    "not_disabled": lambda system, ship: f"{esc(system)}: not disabled. {bold(ship.name)} is: {condition_of(ship)}.",
    "no_such_result": lambda rules, results: (
        f"The {rules} rules give {listing([f'`{result}`' for result in results], last='or')}."
    ),
    "too_many_false_contacts": "A side may have {limits.FALSE_CONTACTS} false contacts at most.",
    "no_such_override": "There is no override {typed}. `/referee view` numbers those that wait or are running.",
    "mode_needs_signature": "`mode` belongs to the signature rules. Leave it out.",
    "no_such_adjustment": "A modifier of 0 removes the one with that `reason`, and there is none. See `/referee view`.",
    "too_many_adjustments": "A battle may have {limits.ADJUSTMENTS} modifiers at most. Remove one with `modifier:0`.",
}
_TOPICS = (
    _GENERAL,
    combat_refusals.SENTENCES,
    game_refusals.SENTENCES,
    order_refusals.SENTENCES,
    odds_refusals.WORDS,
    sheet_refusals.WORDS,
)
SENTENCES = {reason: words for topic in _TOPICS for reason, words in topic.items()}
WORDS: dict[str, Callable[..., str]] = {
    reason: words if callable(words) else partial(_Template().format, words, limits=limits)
    for reason, words in SENTENCES.items()
}
