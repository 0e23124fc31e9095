"""What a side should know before it is ready: its goals, its idle fighters and its blocked landings."""

from collections.abc import Sequence

from bot.basics.text import esc, grouped, name_list
from bot.model.ship import Ship
from bot.model.ship_parts import EndedGoal
from bot.picture import flights, goals
from bot.picture.formations import CLEAR
from bot.picture.picture import Picture
from bot.render.commands import suggested

_MOST_LINES = 3  # of each kind
_MOST_NAMES = 3  # in each line


def reminders(picture: Picture) -> list[str]:
    return [*_ended_goals(picture), *_standing_goals(picture), *fighter_warnings(picture)]


def fighter_warnings(picture: Picture) -> list[str]:
    idle = flights.idle_groups(picture)
    text = [f"✈️ No mission for {_names(idle)}. Give one with `/fighters`."] if idle else []
    return [*text, *blocked_landings(picture)]


def blocked_landings(picture: Picture) -> list[str]:
    text = []
    for own in grouped(flights.blocked_landings(picture), lambda pair: pair[1].id).values():
        groups, carrier = [group for group, _ in own], own[0][1]
        fix = "" if picture.is_bound(carrier) else f" {suggested('move', ship=carrier.name, order='hold')} allows it."
        text.append(f"✈️ {_names(groups)} cannot land while {esc(carrier.name)} uses thrust.{fix}")
    return _shortened(text, "Other carriers' thrust blocks landings too.")


def _names(ships: Sequence[Ship]) -> str:
    return name_list((ship.name for ship in ships), _MOST_NAMES)


def _shortened(text: list[str], rest: str) -> list[str]:
    return text if len(text) <= _MOST_LINES else [*text[: _MOST_LINES - 1], rest]


def _standing_goals(picture: Picture) -> list[str]:
    text = [
        f"🧭 Goal of {_names(steering)}: {esc(goals.words(picture, goal))}."
        for goal, ships in goals.standing(picture).items()
        if (steering := [ship for ship in ships if goals.takes_a_goal(picture, ship)])
    ]
    return _shortened(text, "**Order sheet** has the other ships' goals.")


def _ended_goals(picture: Picture) -> list[str]:
    """Turning, stopping and changing speed end without a word, as the ship then does just what was asked."""
    endings: dict[EndedGoal, list[Ship]] = {}
    for ship in picture.force.afloat:
        if (ended := ship.orders.ended_goal) and ended.goal.kind in ("toward", "away"):
            endings.setdefault(ended, []).append(ship)
    text = [f"🧭 {_ending(picture, ended, _names(ships))}." for ended, ships in endings.items()]
    return _shortened(text, "Other ships' goals have ended too.")


def _ending(picture: Picture, ended: EndedGoal, names: str) -> str:
    goal, place = ended.goal, esc(goals.place_name(picture, ended.goal))
    if ended.cause == "lost":
        why = f"{place} is destroyed, or your sensors have lost it" if goal.label else "the ship that it named is gone"
        return f"The goal of {names} has ended: {why}"
    return f"{names} reached {place}" if goal.kind == "toward" else f"{names} got {CLEAR} MU clear of {place}"
