"""Options that someone might plausibly type, for any command in the tree."""

from dataclasses import dataclass
from typing import NamedTuple

from discord import AppCommandOptionType as Type

from tests.support.tree import COMMANDS

_TEXTS = {
    "order": ["+2", "P1", "S1+1", "-1", "hold", "MD2", "TP2,MD1", "P9+9"],
    "toward": ["3", "course 9", "10,10", "Belt"],
    "systems": ["sensors", "drive", "beam; ecm"],
    "disabled": ["sensors", "drive", "ecm; screens"],
    "when": ["2h", "24h", "off"],
    "every": ["24h", "weekly"],
}
_RANGES = {"course": (1, 12), "facing": (1, 12), "velocity": (0, 8), "radius": (10, 80), "range": (1, 90)}
_RANGES |= {"mass": (10, 200), "apparent_mass": (10, 200), "points": (1, 5), "until_turn": (2, 5), "rows_lost": (0, 3)}
# How often an optional option is given, where that is not the usual share.
_GIVEN = {"battle": 0.1, "side": 0.2, "fleet": 0.05, "withdraw": 0.2, "net": 0.3, "mode": 0.7, "example": 0.2}
_GIVEN |= {"map": 0.1, "cancel": 0.15, "kind": 0.9, "course": 0.8, "velocity": 0.8}


class Offered(NamedTuple):
    """Stands for one of the values that autocomplete offers when the command is typed."""

    index: int


@dataclass
class Vocabulary:
    """What one person knows to type."""

    ships: list
    guesses: list[str]  # names that they have no right to know, or that nothing has
    centre: tuple[int, int] = (0, 0)


def plausible_options(rng, command, words):
    parameters = COMMANDS[command].parameters
    usual = min(0.45, 3 / max(1, len(parameters)))
    return {
        option.display_name: plausible_value(rng, option, words)
        for option in parameters
        if option.required or rng.random() < _GIVEN.get(option.display_name, usual)
    }


def plausible_value(rng, option, words):
    """None for a person or a channel, which only the caller can supply."""
    name = option.display_name
    if option.choices:
        return rng.choice(option.choices).value
    match option.type:
        case Type.boolean:
            return rng.random() < 0.7
        case Type.integer | Type.number if name in ("x", "y"):
            return words.centre["xy".index(name)] + rng.randint(-10, 10)
        case Type.integer | Type.number:
            # Discord's app does not send a number outside an option's own bounds.
            return max(rng.randint(*_RANGES.get(name, (1, 3))), option.min_value or 0)
        case Type.attachment:
            return "fleet.csv", f"name,mass\n{rng.choice(words.guesses)},{rng.randint(10, 90)}\n".encode()
        case Type.string:
            return _text(rng, option, words)
    return None


def _text(rng, option, words):
    name = option.display_name
    if rng.random() < 0.08:
        return rng.choice(words.guesses)
    if name in _TEXTS:
        return rng.choice(_TEXTS[name])
    if name == "ship" and words.ships and rng.random() < 0.8:
        return rng.choice(words.ships)
    return Offered(rng.choice([0, 0, 0, 1, 1, 2, 5])) if option.autocomplete else rng.choice(words.guesses)
