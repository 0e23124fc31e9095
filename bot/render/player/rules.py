"""The rules, with a battle's settings. The tables are those that the resolvers read."""

from collections.abc import Callable
from typing import Any

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import bold, esc, listing, nearest, number, point, quote
from bot.model.board import Board, Zone
from bot.model.results import Result
from bot.model.settings import Movement
from bot.render.message import Message, lines
from bot.render.player import combat_rules, glossary, prices, public
from bot.render.player.war import guidance
from bot.rules.sensors import pool, signature
from bot.rules.sensors.tables import Modifier

MOVE_EXAMPLES: dict[Movement, str] = {
    "cinematic": "Write a turn and a change of velocity: `P2+4` is 2 points to port and 4 faster, `S1` is 1 to "
    "starboard, `-2` slows, and `hold` does neither.",
    "vector": "Write the steps in order, such as `TP2,MD6` or `PS1`; or `hold`.",
}
EARNS: dict[Result, str] = {
    "false_contact": "perhaps a false contact",
    "nothing": "nothing",
    "bogey": "a bogey: a label and a position",
    "count": "how many objects the bogey stands for",
    "solution": "a firing solution: kind, course and velocity",
    "apparent_mass": "apparent mass",
    "thrust": "thrust",
    "true_mass": "true mass",
    "design": "drive and screens",
    "systems": "every system, side and class",
    "everything": "name, damage and what works",
    "soft_lock": "a soft lock: its kind",
    "hard_lock": "a hard lock: course, velocity, side and class",
    "compensated": "a compensated lock",
}


def idle_settings(board: Board) -> set[str]:
    """The settings that have no effect in this battle, because they belong to the other rule set."""
    return {key for table in (signature.TABLE, pool.TABLE) if table.name != board.rules for key in table.settings}


def settings(board: Board) -> list[str]:
    values = board.settings.model_dump(exclude=idle_settings(board))
    values["combat"] = values["combat"] or combat_rules.UNSET
    if "capped_nets" in values and board.settings.capped_nets is None:
        values["capped_nets"] = "on if prices bind at the start" if board.status == "setup" else False
    values["last_turn"] = values["last_turn"] or None
    return [f"- `{key}`: {str(value).lower()}" for key, value in values.items()]


def clutter(board: Board, zone: Zone) -> int:
    """A zone's penalty counts only under the signature rules."""
    return zone.penalty if board.rules == signature.TABLE.name else 0


def zones(board: Board) -> list[str]:
    return [
        f"- {bold(zone.name)}: within {number(zone.radius)} MU of {point(zone.x, zone.y)}"
        + (f", clutter −{zone.penalty}" if clutter(board, zone) else "")
        + (f", where {esc(board.name_of(zone.side))} deploys" if zone.side else "")
        for zone in board.zones
    ]


def _signature(board: Board) -> list[str]:
    rows: list[Modifier[Any]] = [signature.RANGE, *signature.TARGET, *signature.SIGHT_LINE, *signature.OBSERVER]
    rules = {row: row.rule for row in rows}
    if board.settings.stealth_form == "mass":
        rules[signature.STEALTH] = "halves apparent mass for each level"
    text = [f"One secret d6 for each of your ships, each enemy object, and each mode, out to {signature.MAX_RANGE} MU."]
    for mode, title in ((None, "Both modes"), ("passive", "Passive only"), ("active", "Active only")):
        text += ["", f"__{title}__", *(f"- {row.name}: {rules[row]}" for row in rows if row.mode == mode)]
    for mode, table in signature.RESULTS.items():
        text += ["", f"__{mode.capitalize()} total__", f"- 0 or less: {EARNS['false_contact']}"]
        text += [f"- {least}+: {EARNS[result]}" for least, result in table.items() if least > 1]
    return [
        *text,
        "",
        "A ship runs quiet if it did not thrust, fire or launch, is not active and has no screens up.",
        f"Area ECM also covers its side's ships within {signature.AREA_ECM_RANGE} MU.",
    ]


def _band(shift: int) -> str:
    return f"the true band {shift:+d}" if shift else "the true band"


def _pool(board: Board) -> list[str]:
    flat = board.settings.tracking == "flat"
    return [
        "Commit points from a ship's pool. The first die has a cost, at least 1; each point more buys a die.",
        "You are shown the cost of an aimed attempt." if board.settings.blips else "You are not told the cost.",
        "",
        "__Cost__",
        *(f"- {row.name}: {'−1' if flat and row is pool.TRACKING else row.rule}" for row in pool.COST),
        "",
        f"__Hits__ (4–5 is one, 6 is two{' and is rolled again' if board.settings.reroll_sixes else ''})",
        *(
            f"- {hits}{'+' if result == pool.RESULTS[-1] else ''}: {EARNS[result]}; fire at "
            f"{_band(pool.TABLE.band_shift[result])}"
            for hits, result in enumerate(pool.RESULTS)
            if hits
        ),
        "",
        "Each pool may sweep once a turn, and aim once at each contact.",
    ]


def _movement(board: Board) -> list[str]:
    system = board.settings.movement
    how = {
        "cinematic": "Points of turn and the change of velocity together may not exceed thrust. A turn may use "
        "half the thrust, or all with an advanced drive. The ship turns half at the start and the rest midway.",
        "vector": "The ship drifts, then follows its steps: `MD` burns along its facing, `TP` and `TS` rotate, and "
        "`PP`, `PS` and `PR` push. Thrusters have half the thrust: a rotation costs 1, and a push its length.",
    }
    return [f"Movement is {system}. Course 12 is +y and course 3 is +x.", how[system], MOVE_EXAMPLES[system]]


def _fire(board: Board) -> list[str]:
    declared = [
        "`/fire` declares fire, and the referee settles it.",
        "Signature rules: the ship needs its own firing solution this turn; a missile needs any fresh contact. "
        "Next turn a beam adds +1 to passive rolls on you, and a nova cannon +2.",
        "Pool rules: the ship or its net needs a bogey or better this turn, which shifts the band.",
    ]
    rolled = combat_rules.TOPICS["fire"](board)
    if board.settings.combat is None:
        return [*rolled, "", "__Otherwise__", *declared]
    return rolled if board.rolled else declared


def _fixed(*text: str) -> Callable[[Board], list[str]]:
    return lambda _: list(text)


TOPICS: dict[str, Callable[[Board], list[str]]] = {
    "signature": _signature,
    "pool": _pool,
    "settings": settings,
    "zones": lambda board: zones(board) or ["There are no zones."],
    "contacts": _fixed(
        "A label such as K7 is drawn at random, and your whole side shares its contacts.",
        "One that is not found again goes stale where it was last seen. Found within two turns, it keeps its "
        "label and what you had learned; after that it drops off.",
        "Under the signature rules one bogey may stand for several objects within 6 MU, or for nothing at all. "
        "A total that would give a solution shows a false one up.",
    ),
    **combat_rules.TOPICS,
    "prices": lambda _: [*prices.price_list(), "", "`/rules topic:armaments` has the weapons' prices."],
    "armaments": lambda _: prices.weapon_prices(),
    "designs": lambda _: [*prices.design_rules(), "", "`/rules topic:prices` has the price of each part."],
    **{topic: _fixed(*words(guidance.USUAL_TERMS)) for topic, words in guidance.RULES.items()},
    "fire": _fire,
    "movement": _movement,
    "datalinks": _fixed(
        "Pool rules only. Each member gives half its pool to the net, and the flagship spends it.",
        f"With `capped_nets`, a net holds at most {pool.NET_POINTS} points, and 1 more for each full "
        f"{pool.MASS_PER_NET_POINT} mass of its flagship. Members keep what does not fit. Unless set, it is on where "
        "sides choose their fleets by the price list.",
        "An attempt is made from the closest member, and every member may fire with the net's locks.",
        "If the flagship dies the alternate takes over, with the pool halved. With no alternate the net ends.",
        "Either way, its ships cannot link again in this battle.",
    ),
    "orders": _fixed(
        "`/orders write` gives a ship a goal, a velocity and a sensor mode, and an autopilot flies them.",
        "They end when your side has a contact, or when a trigger is met. After a contact, `/orders resume` flies on.",
        "If written orders are required, the ship takes no other order until then.",
    ),
}
_NAMES_FOR_THE_RULE_SET = ("modifiers", "results", "sensors", "ecm", "stealth", "cloak")
_OTHER_NAMES = {
    "signature": "passive active",
    "datalinks": "datalink",
    "movement": "move",
    "fire": "arcs combat phases",
    "weapons": "weapon beams grasers pulsers torpedoes kguns",
    "damage": "armour armor hull thresholds repair",
    "missiles": "salvos bolts plasma decoys",
    "defence": "defense pds screens shroud adfc",
    "fighters": "dogfights carriers",
    "winning": "objectives score victory withdraw",
    "repairs": "budget funds refit",
    "prices": "price points cost costs shipyard",
    "designs": "design legal",
    "omissions": "rulings",
}
_ALIASES = {name: topic for topic, names in _OTHER_NAMES.items() for name in names.split()}


def rules(board: Board | None, topic: str | None) -> Message:
    shown = board or Board(0, "", "signature")
    title = f"Rules · {esc(board.name)}" if board else "Rules · default settings"
    more = f"More: `/rules topic:` {listing(list(TOPICS), len(TOPICS), 'or')}."
    if topic is not None:
        wanted = fold(topic)
        key = shown.rules if wanted in _NAMES_FOR_THE_RULE_SET else _ALIASES.get(wanted, wanted)
        if key not in TOPICS and (term := glossary.BY_NAME.get(wanted)):
            return Message(lines(term.explained, f"More: `/help topic:{term.topic}`."), title)
        if key not in TOPICS:
            raise Refusal(f"There is no topic {quote(topic)}.{nearest(topic, [*TOPICS, *_ALIASES])} {more}")
        return Message(lines(TOPICS[key](shown)), f"{title} · {key}")
    return Message(
        lines(
            public.briefing(shown),
            f"This battle uses the **{shown.rules}** rules." if board else None,
            TOPICS[shown.rules](shown),
            "\n__Settings__",
            settings(shown),
            ["\n__Zones__", *zones(shown)] if shown.zones else None,
            ["", *combat_rules.objectives(shown)] if shown.objectives else None,
            f"\n{public.dice(shown)}" if shown.seed_hash else None,
            "",
            more,
        ),
        title,
    )
