"""Exact odds in words."""

from fractions import Fraction
from itertools import count

from bot.basics.errors import Refusal
from bot.basics.text import bold, counted, number
from bot.formats.rolls import terms_text
from bot.model.results import FIRM, RANK, Mode, Result
from bot.model.settings import RuleSet, Settings
from bot.picture.broadside import Broadside
from bot.picture.odds import Situation, observer
from bot.picture.picture import Picture
from bot.render.message import Message, lines
from bot.render.player.damage_odds import broadside_odds
from bot.rules.odds import Chances, pool_chances, signature_chances
from bot.rules.sensors import pool, signature
from bot.rules.sensors.tables import total_of
from bot.rules.space import band

_NOTE = "These are the odds for the values shown. What you do not know of the target may change them."
_SMALL_MASS = 10


def percent(chance: Fraction) -> str:
    """A chance that is merely close to 0% or 100% is never rounded to it."""
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "<0.1%" if chance < Fraction(1, 2) else ">99.9%"
    return f"{number(float(chance) * 100)}%"


def at_least(chances: Chances, least: Result) -> Fraction:
    return sum((chance for result, chance in chances.items() if RANK[result] >= RANK[least]), Fraction())


def _each(chances: Chances) -> list[str]:
    return [f"- {_name(result)}: {percent(chance)}" for result, chance in chances.items()]


def _name(result: Result) -> str:
    adds_to_a_solution = result in signature.TABLE.ladder and RANK[result] > FIRM
    name = result.replace("_", " ")
    return f"solution + {name}" if adds_to_a_solution else name


def assumptions(picture: Picture, ship: str | None, target: str) -> list[str]:
    contact = picture.contact(target)
    label, text = bold(contact.label), []
    if ship is None and (closest := observer(picture, None, contact)):
        text.append(f"From {bold(closest.name)}, your closest ship with sensors to {label}. `ship` chooses another.")
    if not contact.fresh:
        text.append(f"{label} is stale: it was last seen on turn {contact.seen}, and may have moved since.")
    return text


def odds(
    rules: RuleSet, settings: Settings, supposed: Situation, bearing: Broadside | None, assumed: list[str]
) -> Message:
    """`bearing` is what the ship can fire at the contact, if both were named in a rolled battle."""
    text = {"signature": _signature, "pool": _pool}[rules](settings, supposed)
    if bearing is not None:
        when = "at that range" if bearing.is_supposed else "now"
        damage = broadside_odds(bearing) or [f"This ship has nothing that can fire at that contact {when}."]
        text = [f"__All that can fire {when}__", *damage, "", "__Sensors__", *text]
    return Message(lines(assumed, text, "", _NOTE), f"Odds · {rules} rules")


def of_damage(broadside: Broadside, assumed: list[str]) -> Message:
    return Message(lines(assumed, broadside_odds(broadside), "", _NOTE), "Odds · damage")


def _range(supposed: Situation) -> float:
    if supposed.range is None:
        raise Refusal("Give a `range` in MU, or a `target` from your contacts. Try `/odds range:30 mass:80`.")
    return round(supposed.range, 2)


def _signature(settings: Settings, supposed: Situation) -> list[str]:
    distance = _range(supposed)
    if distance > signature.MAX_RANGE or supposed.sensors == "none":
        return [f"No roll is made beyond {signature.MAX_RANGE} MU, or without sensors."]
    text, found = [], {}
    for mode in signature.RESULTS:
        found[mode], working = _sensor_roll(settings, supposed, mode)
        text += ["", working, *_each(found[mode])]
    is_given = "mass" in supposed.model_fields_set
    against = f" against mass {supposed.mass}" if is_given else f", if its mass is {supposed.mass}"
    return [
        f"At {number(distance, 2)} MU{against}, the chance of a firing solution is "
        f"{_solution(settings, supposed)}. Passive sensors find at least a bogey "
        f"{percent(at_least(found['passive'], 'bogey'))} of the time.",
        *([] if is_given else [_unknown_mass(settings, supposed)]),
        "Going active makes you easier to hear, and ends running quiet.",
        *text,
    ]


def _sensor_roll(settings: Settings, supposed: Situation, mode: Mode) -> tuple[Chances, str]:
    """The chance of each result, and a heading that shows how the roll's modifier is made up."""
    own, target = supposed.ships()
    sight = signature.SightLine(band(_range(supposed)), supposed.clutter, supposed.located, supposed.fix)
    applied = signature.working_of(own, signature.Target(target, settings), sight, mode)
    modifier = total_of(applied)
    return signature_chances(mode, modifier), f"__{mode.capitalize()}: d6{modifier:+d}__ ({terms_text(applied)})"


def _solution(settings: Settings, supposed: Situation) -> str:
    chances = {mode: at_least(_sensor_roll(settings, supposed, mode)[0], "solution") for mode in signature.RESULTS}
    return f"**{percent(chances['passive'])}** passive and **{percent(chances['active'])}** active"


def _unknown_mass(settings: Settings, supposed: Situation) -> str:
    small = _solution(settings, supposed.model_copy(update={"mass": _SMALL_MASS}))
    return f"That mass is only a guess, and `mass` tries another. For a scout of mass {_SMALL_MASS} it is {small}."


def _pool(settings: Settings, supposed: Situation) -> list[str]:
    def chances(dice: int) -> Chances:
        return pool_chances(dice, settings.reroll_sixes)

    if supposed.dice:
        return [f"__{counted(supposed.dice, 'die', 'dice')}__", *_each(chances(supposed.dice))]
    distance = _range(supposed)
    factors = pool.CostFactors(*supposed.ships(), band(distance), supposed.tracked, settings, supposed.active)
    cost, applied = pool.cost(factors)
    working = terms_text(applied, is_cost=True)
    text = [f"At {number(distance, 2)} MU the first die costs **{cost}** ({working})."]
    if supposed.points:
        dice = pool.dice_bought(supposed.points, cost)
        text += [
            "",
            f"__{counted(supposed.points, 'point')}: {counted(dice, 'die', 'dice')}__",
            *_each(chances(dice)),
        ]
    text += ["", "__Points for at least…__"]
    for result in pool.TABLE.ladder:
        even, likely = (
            next(cost + dice - 1 for dice in count(1) if at_least(chances(dice), result) >= wanted)
            for wanted in (Fraction(1, 2), Fraction(9, 10))
        )
        text.append(f"- {result.replace('_', ' ')}: {even} for 50%, {likely} for 90%")
    return text
