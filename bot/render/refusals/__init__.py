"""The words for each reason that the game gives for refusing. Each names the cause and the fix."""

from collections.abc import Callable, Sequence
from functools import partial
from string import Formatter
from typing import Any

from bot.basics import limits
from bot.basics.errors import Illegal, Refusal
from bot.basics.text import bold, number, quote
from bot.render.player.pools import pool_title
from bot.render.player.rules import MOVE_EXAMPLES
from bot.render.refusals import campaigns, combat, fleets, games, orders, several, sheets, wars


class _Template(Formatter):
    """In `{ship:bold}`, what follows the colon names the function that words the value."""

    def format_field(self, value: Any, format_spec: str) -> str:
        styles: tuple[Callable[[Any], str], ...] = (bold, quote, number, worded, pool_title)
        style = next((style for style in styles if style.__name__ == format_spec), None)
        return style(value) if style else format(value, format_spec)


def worded(refusal: Illegal | Refusal) -> str:
    return WORDS[refusal.reason](**refusal.facts) if isinstance(refusal, Illegal) else str(refusal)


def _faults(outcome: str, faults: Sequence[tuple[str, Illegal]]) -> str:
    return "\n".join([outcome, *(f"- {where}{': ' if where else ''}{worded(why)}" for where, why in faults)])


# Refusals that hold others. In every table, an entry is a template, or a function where the sentence needs logic.
_NESTED: dict[str, str | Callable[..., str]] = {
    "bad_ships": lambda faults: _faults("Nothing was imported or added.", faults),
    "bad_scenario": lambda faults: _faults("No battle was created.", faults),
    "bad_entry": lambda is_net, ship, why: f"The {'datalink' if is_net else 'orders'} of {bold(ship)}: {worded(why)}",
    "bad_move": lambda ship, why, system, standing: (
        f"{bold(ship)}: {worded(why)}\n{MOVE_EXAMPLES[system]}"
        + ("" if standing is None else f" Its earlier order, `{standing or 'hold'}`, stands.")
    ),
    "no_pool_can_scan": lambda whys: "\n".join([*map(worded, whys), "`/pool status` shows every pool."]),
    "cannot_fire": lambda why, label, can, by_several: (
        ("No fire was ordered. " if by_several else "") + worded(why) + combat.what_can_fire(label, can)
    ),
    "not_for_all": partial(several.not_for_all, worded),
    "bad_sheet": partial(several.bad_sheet, worded),
    "about_ship": "{ship:bold}: {why:worded}",
}
_TOPICS = (_NESTED, *(module.SENTENCES for module in (campaigns, combat, fleets, games, orders, several, sheets, wars)))
SENTENCES = {reason: words for topic in _TOPICS for reason, words in topic.items()}
WORDS: dict[str, Callable[..., str]] = {
    reason: words if callable(words) else partial(_Template().format, words, limits=limits)
    for reason, words in SENTENCES.items()
}
