"""What the check of a player's ships found, in words. Ships with the same finding share a line."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, grouped, listing
from bot.picture.pricing import Findings, Route
from bot.render.message import lines
from bot.render.player import prices
from bot.rules.shipbuilding.appraisal import Appraisal

_OUTCOMES: dict[Route, str] = {
    "add": "Nothing was added or paid for, as a ship must be legal here.",
    "change": "Nothing was changed, as a ship must be legal here.",
    "deploy": "Nothing was deployed, as a ship must be legal in this battle.",
    "scenario": "No battle was created, as with no referee a scenario's ships must be legal.",
    "design": "Nothing was saved, as a design must be legal.",
}
_WAYS_ON: dict[Route, str] = {
    "add": "`/fleet buy` has legal ships that are ready to use. ",
    "change": "One `/fleet set` can change several fields at once. ",
    "deploy": "`/fleet set` corrects a ship that has not fought. Or name only your other ships in `/fleet deploy`. ",
}
_RULES = "`/rules topic:designs` says what is legal."


def refusal(appraisals: Sequence[Appraisal], route: Route) -> str:
    return lines(_OUTCOMES[route], _faults(appraisals), _WAYS_ON.get(route, "") + _RULES)


def _names(alike: Sequence[Appraisal]) -> str:
    return listing([bold(one.name) for one in alike])


def _faults(appraisals: Sequence[Appraisal]) -> list[str]:
    groups = grouped(appraisals, lambda one: one.faults)
    return [line for faults, alike in groups.items() for line in (f"{_names(alike)}:", *prices.fault_list(faults))]


def notes(findings: Findings) -> list[str]:
    illegal = [one for one in findings.appraisals if one.faults]
    legal = [one for one in findings.appraisals if not one.faults]
    text = []
    mispriced = grouped((one for one in legal if one.stated is not None), lambda one: (one.stated, one.price))
    for (stated, price), alike in mispriced.items():
        cost = counted(price, "point")
        text.append(
            f"{_names(alike)}: valued at the price of {cost}, and not at the {stated} stated."
            if findings.were_applied
            else f"{_names(alike)}: valued at the {stated} stated. Under a budget or a limit, the price is {cost}."
        )
    if findings.were_applied:
        capped = grouped((one for one in legal if one.lowerings), lambda one: one.lowerings)
        text += [f"{_names(alike)}: {prices.lowering_note(lowerings)}" for lowerings, alike in capped.items()]
    if illegal:
        text.append(
            f"Not legal, so usable only where there is no budget or limit of points: {_names(illegal)}. {_RULES}"
        )
    return text
