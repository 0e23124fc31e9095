"""The words for refusing a move, a scan, a datalink or declared fire."""

from collections.abc import Callable

from bot.basics.text import bold, counted, name_list, quote
from bot.render.player.pools import pool_subject, pool_title
from bot.render.refusals.hints import hint

SENTENCES: dict[str, str | Callable[..., str]] = {
    # Movement and written orders
    "course_not_whole": "Under cinematic movement a course is a whole number from 1 to 12.",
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
    "goal_is_itself": "{ship:bold} cannot be its own goal. Name a contact, a zone, a point or another ship.",
    "bound_by_orders": lambda ship, refereed: (
        f"{bold(ship)} is bound by its written orders until a trigger is met or your side has a contact. "
        f"`/orders show` lists them{', and a referee can rewrite them with `/ship orders`' * refereed}."
    ),
    "until_turn_passed": "`until_turn` must be later than this turn, which is {turn}.",
    "unknown_goal": lambda typed, names: (
        f"I cannot head toward {quote(typed)}. Give a zone's name, a point such as `30, -12`, or a course from 1 to "
        f"12.{hint(typed, names, 'Zones')}"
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
}
