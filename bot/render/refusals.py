"""The words for each reason that the game gives for refusing. Each names the cause and the fix."""

from collections.abc import Callable, Sequence

from bot import limits
from bot.errors import Illegal, Refusal
from bot.render import combat_refusals, odds_refusals, sheet_refusals
from bot.render.player.pools import pool_subject, pool_title
from bot.render.player.rules import MOVE_EXAMPLES
from bot.render.terms import condition_of, full_name
from bot.text import bold, counted, esc, listing, name_list, nearest, number, point, quote


def worded(refusal: Illegal | Refusal) -> str:
    return WORDS[refusal.reason](**refusal.facts) if isinstance(refusal, Illegal) else str(refusal)


def _hint(typed: str, names: Sequence[str], lead: str) -> str:
    return nearest(typed, names) or (f" {lead}: {name_list(names)}." if names else "")


def _faults(outcome: str, faults: Sequence[tuple[str, Illegal]]) -> str:
    return "\n".join([outcome, *(f"- {where}{': ' if where else ''}{worded(why)}" for where, why in faults)])


_CAMPAIGNS: dict[str, Callable[..., str]] = {
    "not_a_member": lambda campaign: f"You are not in {bold(campaign)}. Ask its referee to add you with `/side join`.",
    "not_a_referee": lambda campaign: f"Only a referee of {bold(campaign)} can do that. `/help` lists what you can do.",
    "no_seat": lambda: (
        "That is a player's command. To act for a side, type it in that side's channel. `/referee view` shows the "
        "whole battle."
    ),
    "not_your_side": lambda side: f"You can do that only for your own side, {bold(side)}. Leave out `side`.",
    "no_such_side": lambda typed, names: (
        f"There is no side called {quote(typed)}.{_hint(typed, names, 'The sides')} `/side add` makes one."
    ),
    "channel_in_use": lambda channel_id, campaign: (
        f"<#{channel_id}> is already in use by the campaign {bold(campaign)}. Use another channel."
    ),
    "campaign_name_taken": lambda name: (
        f"This server already has a campaign called {quote(name)}. Choose another `name`."
    ),
    "referee_unchanged": lambda user_id, is_referee: (
        f"<@{user_id}> is {'already' if is_referee else 'not'} a referee. Nothing was changed."
    ),
    "last_referee": lambda: "A campaign needs a referee. Name another first.",
    "too_many_sides": lambda name: (
        f"A campaign may have {limits.SIDES} sides at most, so {bold(name)} cannot be added."
    ),
    "side_exists": lambda side: f"{bold(side)} exists already. Add players with `/side join`, or give a new `channel`.",
    "too_many_players": lambda: f"A campaign may have {limits.PLAYERS} players at most.",
    "on_no_side": lambda user_id: f"<@{user_id}> is on no side. Nothing was changed.",
    "captain_not_on_side": lambda user_id, side: (
        f"<@{user_id}> does not play for {bold(side)}. Add them with `/side join` first."
    ),
}
_BATTLES: dict[str, Callable[..., str]] = {
    "no_such_battle": lambda typed, names: f"There is no battle called {quote(typed)}.{nearest(typed, names)}",
    "which_battle": lambda names: f"Which battle? Add the option `battle`: {name_list(names, last='or')}.",
    "no_battle_yet": lambda: "There is no battle yet. Try `/battle create name:Picket Line example:picket-line`.",
    "side_in_no_battle": lambda side: (
        f"{bold(side)} is in no battle now. The referee sets one up with `/battle create`."
    ),
    "side_not_in_battle": lambda side, battle: f"{bold(side)} is not in {bold(battle)}. Name another side or `battle`.",
    "side_not_awaited": lambda side, battle: f"{bold(side)} is not in {bold(battle)}, so no turn waits for it.",
    "battle_ended": lambda battle: f"{bold(battle)} has ended. `/contacts` and `/map` show what you knew.",
    "battle_over": lambda battle: f"{bold(battle)} has ended. Set up the next with `/battle create`.",
    "battle_not_started": lambda battle: f"{bold(battle)} has not started. The referee starts it with `/battle start`.",
    "battle_name_taken": lambda name: (
        f"This campaign already has a battle called {quote(name)}. Choose another `name`."
    ),
    "too_many_battles": lambda: (
        f"A campaign may have {limits.OPEN_BATTLES} unfinished battles at most. `/battle end` one first."
    ),
    "no_such_zone": lambda typed, names: f"There is no zone called {quote(typed)}.{nearest(typed, names)}",
    "too_many_zones": lambda: f"A battle may have {limits.ZONES} zones at most. Take one away with `remove:True`.",
    "started_already": lambda battle, turn: f"{bold(battle)} is on turn {turn} already. `/turn next` opens the next.",
    "no_ships_to_start": lambda: "No ship is on the table. Use `/ship place`, or have the players `/fleet deploy`.",
    "too_many_to_start": lambda count: (
        f"A battle may start with {limits.OBJECTS_AT_START} objects at most, and this one has {count}. Hold some back "
        "with `/ship remove to_reserve:True`."
    ),
    "orders_missing": lambda ships: (
        f"Written orders are required, and these have none: {listing([*map(full_name, ships)])}. See `/orders write`."
    ),
    "not_over": lambda battle: f"{bold(battle)} is not over. End it with `/battle end` first.",
    "never_started": lambda battle: f"{bold(battle)} never started, so there is nothing to reveal.",
    "turn_closed": lambda turn: (
        f"Turn {turn} has closed, and takes no more orders. Wait for the next, or ask the referee for `/turn reopen`."
    ),
    "turn_not_closed": lambda turn: f"Turn {turn} has not closed: it still takes orders.",
    "nothing_would_stop_the_run": lambda: (
        "No ship has written orders, so nothing would end the run. See `/orders write`."
    ),
    "undo_needs_the_name": lambda ship: (
        f"The undo would bring back {bold(ship)}, and another ship has that name now. Rename that one with `/ship "
        "set`, then undo."
    ),
}
_FLEETS: dict[str, Callable[..., str]] = {
    "no_own_ship": lambda typed, names: (
        f"Your side has no ship called {quote(typed)}.{nearest(typed, names) or ' `/fleet show` lists its ships.'}"
    ),
    "no_own_ship_in_battle": lambda typed, names, battle: (
        f"Your side has no ship called {quote(typed)} in {bold(battle)}.{_hint(typed, names, 'Yours')}"
    ),
    "own_ship_destroyed": lambda ship: f"{bold(ship)} is destroyed. Choose another ship.",
    "not_its_captain": lambda ship, captain: f"{bold(ship)} takes orders from its captain, <@{captain}>, alone.",
    "own_name_taken": lambda name: f"Your side already has something called {quote(name)}. Choose another name.",
    "too_many_objects": lambda afloat, more: (
        f"A side may have {limits.OBJECTS_PER_SIDE} objects at most. This one has {afloat}, and that would add {more}. "
        "The referee can take some away with `/ship remove`."
    ),
    "bad_count": lambda: f"`count` must be from 1 to {limits.OBJECTS_PER_SIDE}.",
    "bad_ships": lambda faults: _faults("Nothing was imported or added.", faults),
    "bad_scenario": lambda faults: _faults("No battle was created.", faults),
    "bad_entry": lambda is_net, ship, why: f"The {'datalink' if is_net else 'orders'} of {bold(ship)}: {worded(why)}",
    "row_of_another_side": lambda side: f"it belongs to another side. Take it out, or write {bold(side)} as its side.",
    "row_name_taken": lambda side: f"{bold(side)} already has a ship of that name. Rename one.",
    "entry_in_another_battle": lambda battle: f"it is in {bold(battle)}, and a ship is in one battle at most.",
    "entry_destroyed": lambda: "it was destroyed. Leave it out, or bring it back with `/ship repair`.",
    "too_many_rows_lost": lambda lost, rows: f"`rows_lost` is {lost}, but the hull has {rows} rows.",
    "whose_ships": lambda: "Whose ships are these? Add the option `side`, or give the file a `side` column.",
    "deploying_after_start": lambda: "The battle has started, so only the referee can bring in reinforcements.",
    "nothing_to_deploy": lambda: (
        "Your reserve has no ships to deploy. Add some with `/fleet import`, or name those that you want to move in "
        "`ships`."
    ),
    "outside_deployment_zone": lambda x, y, zones: (
        f"{point(x, y)} is outside your deployment zone: "
        + name_list(f"{z.name}, within {number(z.radius)} MU of {point(z.x, z.y)}" for z in zones)
        + "."
    ),
    "deployed_already": lambda ship, battle: (
        f"{quote(ship)} is in {bold(battle)} already, and cannot be deployed again."
    ),
    "placed_by_referee": lambda ship: f"The referee has placed {bold(ship)}, so only the referee can move it.",
}
_MOVES: dict[str, Callable[..., str]] = {
    "course_not_whole": lambda: "Under cinematic movement a course is a whole number from 1 to 12.",
    "bad_move": lambda ship, why, system, standing: (
        f"{bold(ship)}: {worded(why)}\n{MOVE_EXAMPLES[system]}"
        + ("" if standing is None else f" Its earlier order, `{standing or 'hold'}`, stands.")
    ),
    "unreadable_move": lambda typed: f"I cannot read the order {quote(typed)}.",
    "wrong_start_velocity": lambda typed, velocity: (
        f"The order starts from velocity {typed}, but the ship is at {number(velocity)}."
    ),
    "wrong_end_velocity": lambda typed, velocity: (
        f"The order ends on velocity {typed}, but it gives {number(velocity)}."
    ),
    "needs_thrust": lambda needed, thrust: f"That needs thrust {needed}, and the ship has {thrust}.",
    "turn_too_sharp": lambda points, most: f"That is a turn of {points} points, and the ship can turn {most} at most.",
    "negative_velocity": lambda velocity: f"Velocity cannot fall below 0, and the ship is at {number(velocity)}.",
    "burn_too_long": lambda burn, thrust: f"That burns the main drive for {burn}, and the ship has thrust {thrust}.",
    "one_rotation_one_push": lambda: "A ship may make one rotation and one push in a turn.",
    "needs_thrusters": lambda needed, thrusters: (
        f"That needs {needed} from the thrusters, and they have {thrusters}: half the thrust."
    ),
    "nothing_to_switch_on": lambda ship, system: (
        f"{bold(ship)} has no working {system.replace('ecm', 'ECM')} to switch on. Nothing was changed."
    ),
    "bound_by_orders": lambda ship: (
        f"{bold(ship)} is bound by its written orders until a trigger is met or your side has a contact. `/orders "
        "show` lists them."
    ),
    "until_turn_passed": lambda turn: f"`until_turn` must be later than this turn, which is {turn}.",
    "unknown_goal": lambda typed, names: (
        f"I cannot head toward {quote(typed)}. Give a zone's name, a point such as `30, -12`, or a course from 1 to "
        f"12.{_hint(typed, names, 'Zones')}"
    ),
    "within_needs_a_goal": lambda: "`until_within` needs a zone or a point in `toward`, not a course.",
    "no_orders_to_clear": lambda: "There are no written orders to clear. `/orders show` lists them.",
    "no_orders_to_resume": lambda: (
        "None of your ships has written orders that a contact ended. `/orders write` gives new ones."
    ),
}
_SENSORS: dict[str, Callable[..., str]] = {
    "no_sensors": lambda ship: f"{bold(ship)} has no working sensors. Choose another ship.",
    "no_ship_can_scan": lambda: "You command no ship with working sensors. `/fleet show` lists your side's ships.",
    "no_such_contact": lambda labels: (
        "Your side has no contact with that label. "
        + (f"Your contacts: {name_list(labels, 20)}." if labels else "It has no contacts; try `/scan`.")
    ),
    "contact_was_false": lambda label: f"{bold(label)} was a false contact, and is off the picture. See `/contacts`.",
    "contact_destroyed": lambda label: f"{bold(label)} is destroyed. Choose another contact.",
    "needs_pool_rules": lambda battle, rules: (
        f"That command belongs to the pool rules, and {bold(battle)} uses the {rules} rules. Use `/scan`; `/rules` "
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
    "nothing_to_sweep": lambda pool: (
        f"There is no blip left for a sweep by {pool_title(pool)} to cover. Nothing was spent."
    ),
    "buys_no_die": lambda pool, label, cost, points: (
        f"One die on {bold(label) if label else 'the cheapest blip'} costs {pool_title(pool)} "
        f"{counted(cost, 'point')}, so {points} would buy none. Nothing was spent."
    ),
    "all_points_spent": lambda: "Your side has spent all its points this turn. Pools refill when the next turn opens.",
    "no_pool_can_scan": lambda whys: "\n".join([*map(worded, whys), "`/pool status` shows every pool."]),
    "alternate_is_flagship": lambda: "The alternate must be another ship than the flagship.",
    "net_takes_no_members": lambda lost_flagship: (
        f"That net {'has lost its flagship' if lost_flagship else 'is disbanding'}, and takes no new members. Form "
        "another with `/datalink form`."
    ),
    "flagship_cannot_leave": lambda ship: f"{bold(ship)} is the flagship, and cannot leave. Use `/datalink disband`.",
    "no_second_alternate": lambda: "This net has lost its flagship, so it cannot name another alternate.",
    "unfit_alternate": lambda: "The alternate must be a member that is staying in the net, other than the flagship.",
    "not_a_flagship": lambda ship: f"{bold(ship)} is not the flagship of a net. `/datalink status` lists your nets.",
    "in_no_net": lambda ship: f"{bold(ship)} is in no net. Link it with `/datalink join` or `/datalink form`.",
    "odds_for_no_net": lambda ship: f"{bold(ship)} is in no net. Give its name alone, or name a ship that is in one.",
    "in_a_net_already": lambda ship, flagship: (
        f"{bold(ship)} is already in the net of {bold(flagship)}, and a ship is in one net at most. Leaving takes "
        "until the next turn."
    ),
    "cannot_link_again": lambda ship: (
        f"{bold(ship)} was in a net that lost its flagship, and cannot link again in this battle."
    ),
}
_FIRE: dict[str, Callable[..., str]] = {
    "contact_stale": lambda label, seen: (
        f"{bold(label)} is stale: it was last seen on turn {seen}. Find it again with `/scan`."
    ),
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
    "no_such_shot": lambda ship, weapon, label: (
        f"{bold(ship)} has declared no {weapon} fire at {bold(label)} this turn."
    ),
    "shot_has_reached_referee": lambda: "That fire has reached the referee, and cannot be withdrawn. Ask the referee.",
    "only_ships_launch": lambda ship: f"Only a ship can launch, and {bold(ship)} is not one.",
}
_REFEREES: dict[str, Callable[..., str]] = {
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
    "about_ship": lambda ship, why: f"{bold(ship)}: {worded(why)}",
    "ship_in_reserve": lambda ship: f"{quote(ship)} is in the reserve. Put it in a battle with `/ship place`.",
    "in_reserve_already": lambda ship: f"{bold(ship)} is in the reserve already.",
    "in_another_battle": lambda ship, battle: (
        f"{bold(ship)} is in {bold(battle)}, and a ship is in one battle at most. Take it out first with `/ship remove "
        "to_reserve:True`."
    ),
    "nothing_to_change": lambda: "Give at least one field to change, such as `mass` or `sensors`.",
    "ship_name_taken": lambda side, name: f"{bold(side)} already has a ship called {quote(name)}. Choose another name.",
    "wreck_needs_repair": lambda ship: f"{bold(ship)} is destroyed already. `/ship repair` brings it back.",
    "wreck_is_not_seen": lambda ship: f"{bold(ship)} is destroyed: it neither looks nor is seen.",
    "destroyed_already": lambda ship: f"{bold(ship)} is destroyed already.",
    "no_such_system": lambda typed, ship, meant: (
        f"{quote(typed)} is not a system of {bold(ship)}. Did you mean {bold(meant)}?"
    ),
    "thrust_left_too_high": lambda thrust: f"`thrust` is what the drive has left, from 0 to its undamaged {thrust}.",
    "too_much_disabled": lambda: (
        f"`disabled` may have 100 characters for each name, and {limits.SYSTEMS_TEXT:,} characters in all."
    ),
    "not_disabled": lambda system, ship: f"{esc(system)}: not disabled. {bold(ship.name)} is: {condition_of(ship)}.",
    "no_such_result": lambda rules, results: (
        f"The {rules} rules give {listing([f'`{result}`' for result in results], last='or')}."
    ),
    "too_many_false_contacts": lambda: f"A side may have {limits.FALSE_CONTACTS} false contacts at most.",
    "no_such_override": lambda typed: (
        f"There is no override {typed}. `/referee view` numbers those that wait or are running."
    ),
    "mode_needs_signature": lambda: "`mode` belongs to the signature rules. Leave it out.",
    "no_such_adjustment": lambda: (
        "A modifier of 0 removes the one with that `reason`, and there is none. See `/referee view`."
    ),
    "too_many_adjustments": lambda: (
        f"A battle may have {limits.ADJUSTMENTS} modifiers at most. Remove one with `modifier:0`."
    ),
}
WORDS = (
    combat_refusals.WORDS
    | odds_refusals.WORDS
    | sheet_refusals.WORDS
    | _CAMPAIGNS
    | _BATTLES
    | _FLEETS
    | _MOVES
    | _SENSORS
    | _FIRE
    | _REFEREES
)
