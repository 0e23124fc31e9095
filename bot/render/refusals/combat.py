"""The words for refusing an order in a fight."""

from collections.abc import Callable, Iterable

from bot.basics.text import bold, counted, esc, grouped, listing, name_list, nearest, number, point, quote
from bot.picture.gunnery import RefusedShot
from bot.render.commands import suggested


def what_can_fire(label: str, can: Iterable[tuple[str, str]]) -> str:
    types = grouped(dict.fromkeys((ship, weapon.partition(" ")[0]) for ship, weapon in can), lambda pair: pair[0])
    ships = [f"{esc(ship)} ({', '.join(weapon for _, weapon in own)})" for ship, own in types.items()]
    return f"\nFree to fire at {bold(label)}: {listing(ships, 8) or 'nothing'}."


def _aimed_at(shot: RefusedShot) -> str:
    return f"The point {point(*shot.point)}" if shot.point else bold(shot.label)


def _weapon(shot: RefusedShot) -> str:
    return f"the `{shot.weapon}` of {bold(shot.ship)}"


def _out_of_range(shot: RefusedShot, distance: float, reach: int, shift: int) -> str:
    lock = f", counting {shift:+d} for the lock" if shift else ""
    return f"{_aimed_at(shot)} is at {number(distance, 2)} MU{lock}, and {_weapon(shot)} reaches {reach}."


_ODDS_EXAMPLE = "Try `/odds weapons:2x beam-2; torpedo range:18`."
SENTENCES: dict[str, str | Callable[..., str]] = {
    "needs_rolled_combat": "The referee settles the fighting in {battle:bold}. Use `/fire` and `/launch`, or ask them.",
    "needs_a_hull": lambda names: (
        f"Rolled combat needs a `hull` for every ship, and there is none for {name_list(names)}. A player gives one "
        "with `/fleet set hull:`. A referee can use `/ship arm`, or `/battle set combat:referee`."
    ),
    "no_hull_left": "That would leave {ship:bold} no hull. Use `/ship destroy`.",
    "points_need_a_sheet": (
        "`points` needs {ship:bold} to have a `hull`, and to be in a running battle. Use `rows_lost`."
    ),
    "fire_is_filed": "Fire or a launch is filed for this turn. Change `combat` as the next turn opens.",
    "zone_is_an_objective": "{zone:bold} is in an objective. Take that away first, with `/battle objective remove:`.",
    "no_such_objective": "There is no objective {number}. `/battle objective` numbers them.",
    "declare_fire_in_full": (
        "The referee settles fire in this battle, so give `ship`, `target` and `weapon`, and no `aim`."
    ),
    "unknown_weapon_kind": lambda typed, names: (
        f"The referee settles fire in this battle, so `weapon` is {name_list(names, last='or')}, not {quote(typed)}."
    ),
    # One weapon
    "ship_cannot_fire": lambda ship, shrouded: (
        f"{bold(ship)} {'is shrouded' if shrouded else 'is charging its FTL drive'}, and cannot fire this turn."
    ),
    "weapon_needs_a_referee": "I do not roll `{weapon}`, and this game has no referee to settle it.",
    "weapon_lost": "{ship:bold} has lost its `{weapon}`.",
    "weapon_spent": "{ship:bold} has spent its `{weapon}`.",
    "no_salvos": "{ship:bold} has no salvo left for its `{weapon}`.",
    "weapon_not_ready": lambda ship, weapon, is_bolt: (
        f"The `{weapon}` of {bold(ship)} {'is recharging' if is_bolt else 'fired in defence'}, and can fire next turn."
    ),
    "no_fire_control": "{ship:bold} has no working fire control.",
    "no_solution": lambda ship, label, pools: (
        f"{bold(ship)} has no lock on {bold(label)} this turn. `/pool allocate` tries for one."
        if pools
        else f"{bold(ship)} has no firing solution of its own on {bold(label)}. `/scan mode:active` tries for one."
    ),
    "out_of_range": _out_of_range,
    "out_of_arc": lambda shot, arcs: (
        f"{_aimed_at(shot)} is in arc {'/'.join(arcs)}, where {_weapon(shot)} does not bear."
    ),
    "aft_arc": lambda shot, allowed: (
        f"{_aimed_at(shot)} is dead astern of {bold(shot.ship)}, and "
        + ("a ship that has just used thrust cannot fire there." if allowed else "nothing fires into the aft arc.")
    ),
    "target_gone": "{label:bold} has left the picture.",
    # A whole order
    "too_many_targets": lambda ship, most, labels: (
        f"{bold(ship)} has {counted(most, 'working fire control')}, taken by {name_list(labels)}. "
        f"{suggested('fire', ship=ship, withdraw=True)} takes back its fire."
    ),
    "no_such_weapon": lambda ship, typed, names: (
        f"{bold(ship)} has no {quote(typed)}.{nearest(typed, names)} "
        + (f"It has {name_list(names, 40)}." if names else "It is unarmed.")
    ),
    "not_a_gun": lambda weapon, system: {
        "hangar": "Fighters fly with `/fighters`.",
        "shroud": "A shroud goes up with `/emissions`.",
        "magazine": "A magazine feeds a launcher: fire `weapon:missile`.",
    }.get(system, f"The `{weapon}` works by itself, against missiles and fighters."),
    "aim_is_for_missiles": "`aim` is for a salvo, a missile or a bolt, and that order fires none from {ship:bold}.",
    "nothing_left_to_fire": lambda ship, armed, ordered: (
        f"{bold(ship)} has no weapon to fire at a ship."
        if not armed
        else f"The reusable weapons of {bold(ship)} all have orders. Name a `weapon`, or use `withdraw:True`."
        if ordered
        else f"{bold(ship)} has no reusable weapon that I roll. Name a `weapon`."
    ),
    "bolt_would_hit_friends": (
        "A bolt from {ship:bold} would hit your own ships or fighters. Add `weapon:plasma` to fire it anyway."
    ),
    "salvos_all_ordered": "The salvos that {ship:bold} has left are ordered already.",
    "fire_needs_a_target": "Give a `target` with that. `/fire` alone offers a plan.",
    "nothing_to_plan": lambda ordered: (
        "Every reusable weapon that bears has an order." if ordered else "No reusable weapon bears on a target now."
    ),
    "no_fire_to_withdraw": "There is no such fire to withdraw. `/fire` shows what is ordered.",
    "unknown_place": lambda typed, names: (
        f"{quote(typed)} is not a point, such as `30,-12`, nor a contact or a zone.{nearest(typed, names)}"
    ),
    # Fighters and decoys
    "launch_is_for_decoys": (
        "In rolled combat `/launch` is for decoys. Salvos go by `/fire`, and fighters by `/fighters`."
    ),
    "no_room_to_launch": (
        "Your side has room for {most} decoys, salvos and fighter groups in flight. It has {launched}, and its "
        "launches would add {more}. A battle's sides share {limits.LAUNCHED} of those equally, and each may have "
        "{limits.OBJECTS_PER_SIDE} objects in all."
    ),
    "one_decoy": "{ship:bold} has launched its decoy, and a ship has one a battle.",
    "groups_fly_missions": "{ship:bold} is a fighter group: give it a mission with `/fighters`.",
    "no_thrust_to_launch": lambda ship: (
        "A carrier uses no thrust as it launches. "
        f"{suggested('launch', ship=ship, kind='fighters', cancel=True)} calls the launch off."
    ),
    "no_thrust_to_jump": lambda ship: (
        "A ship that is withdrawing uses no thrust. "
        f"{suggested('withdraw', ship=ship, cancel=True)} keeps it in the battle."
    ),
    "escort_needs_a_ship": "Give as `target` one of your ships that is still in the battle.",
    "mission_needs_a_target": lambda mission: (
        f"`{mission}` needs a `target`: {'a contact' if mission == 'attack' else 'a zone or a point, as `30,-12`'}."
    ),
    "too_few_groups": lambda ready: (
        f"The hangars have {counted(ready, 'group')} ready and without a mission. Leave out `count` to give every "
        "group this one."
    ),
    "group_exhausted": "{ship:bold} has no endurance left, and can only land.",
    "no_fighters": lambda ship, landing: (
        f"{f'{bold(ship)} has' if ship else 'Those ships have'} no group in flight"
        f"{', or about to launch' if landing else ', and none that can launch this turn'}."
    ),
    "no_free_hangar": "None of your ships has a free hangar that works.",
    # Repairs and leaving
    "nothing_to_fix": lambda ship, typed, names: (
        f"{quote(typed)} is not a job for the damage control of {bold(ship)}. "
        + (f"It can repair {name_list(names, 30)}." if names else "It has nothing to repair.")
    ),
    "too_early_to_withdraw": (
        "No ship jumps out of this battle before turn {jump} closes, so a withdrawal can be ordered from turn {turn}."
    ),
    "already_conceded": "{side:bold} has conceded already, and its ships jump out as soon as they can.",
    "not_withdrawing": "{ship:bold} is not withdrawing.",
    "no_ftl": lambda ship, lost: (
        f"{bold(ship)} has lost its FTL drive. {suggested('repair', ship=ship, first='ftl')} puts damage control on it."
        if lost
        else f"{bold(ship)} has no FTL drive."
    ),
    "already_out": "{side:bold} is out of this battle.",
    "odds_for_no_weapon": f"`weapons` names nothing that I roll as fire at a ship. {_ODDS_EXAMPLE}",
    "odds_for_no_range": f"Give a `range` in MU, or a `target` from your contacts. {_ODDS_EXAMPLE}",
    "odds_out_of_reach": lambda distance, reach, shift: (
        f"None of those weapons reaches {number(distance, 2)} MU{f', with {shift:+d} for the lock' if shift else ''}. "
        f"The longest reach is {reach} MU."
    ),
}
