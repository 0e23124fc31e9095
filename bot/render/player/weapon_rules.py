"""The weapons and defences, worded from the rows that the resolver reads."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from bot.basics.text import counted, grouped, listing
from bot.model.weapons import MOST_CLASS, MOST_SALVOS, WEAPONS, WeaponType
from bot.render.columns import columns
from bot.rules.combat.attacks import BEAM_DAMAGE, FACES, MKP_DAMAGE, MKP_HITS
from bot.rules.combat.defence import KILLS, Kills, Threat

_CLASSES_SHOWN = 3
_THREATS: dict[Threat, str] = {"salvo": "a salvo or fighters", "heavy": "a heavy missile", "bolt": "a bolt"}


def names(wanted: Callable[[WeaponType], object]) -> str:
    return _names(weapon.name for weapon in WEAPONS.values() if wanted(weapon))


def _names(every: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(every))


def by_face(values: Sequence[int], noun: str) -> str:
    """Such as "1 kill on 4–5, 2 kills on 6"."""
    if list(values) == list(FACES):
        return f"one die of {noun}s"
    if len(set(values)) == 1:
        return f"always {counted(values[0], noun)}"
    runs = [(value, list(faces)) for value, faces in groupby(FACES, lambda face: values[face - 1]) if value]
    return ", ".join(f"{counted(value, noun)} on {run[0]}{f'–{run[-1]}' * (len(run) > 1)}" for value, run in runs)


def kills(table: Kills) -> str:
    return by_face(table.by_face, "kill") + (", and a 6 rolls again" if table.reroll else "")


def _beam_dice() -> list[str]:
    beams = (one for one in WEAPONS.values() if one.method == "beam" and one.rating <= _CLASSES_SHOWN)
    alike = grouped(beams, lambda one: (one.bands, one.one_shot, one.screened))
    return [
        f"- {_names(one.name for one in group)}: "
        + ", ".join(f"{counted(dice, 'die', 'dice')} to {edge} MU" for edge, dice in bands)
        + ("; one shot" if one_shot else "")
        + ("" if screened else "; ignores screens")
        for (bands, one_shot, screened), group in sorted(alike.items(), key=lambda item: item[1][0].name)
    ]


def _to_hit() -> list[str]:
    torpedoes = [weapon for weapon in WEAPONS.values() if weapon.method == "torpedo"]
    return columns(
        [
            ["hits on", *(f"{needs}+" for _, needs in torpedoes[0].bands)],
            *([one.name.removeprefix("torpedo") or "standard", *(edge for edge, _ in one.bands)] for one in torpedoes),
        ]
    )


def weapons() -> list[str]:
    return [
        "__A beam die's damage__",
        *columns([["die       |", *FACES], *([f"screens {level} |", *row] for level, row in enumerate(BEAM_DAMAGE))]),
        "Each 6 rolls again, without limit. That die ignores screens, and goes one layer of armour deeper.",
        "",
        "__Beam dice, by range__",
        *_beam_dice(),
        f"- Larger beams go on alike, up to `beam-{MOST_CLASS}`.",
        "- `graser-N` rolls as `beam-N`, but each point is a hit of d3, semi-piercing.",
        "",
        "__Projectiles__",
        "One die to hit, out to these ranges in MU. Screens do nothing.",
        *_to_hit(),
        "- `torpedo`: one die of damage, semi-piercing.",
        "- `kgun-N`: N damage, piercing. It is doubled if a second die is N or less, and not a 6.",
        "- Add the ending to either name: `kgun-3-long`.",
        f"- `mkp`, one shot, has its own roll to {WEAPONS['mkp'].reach} MU: {by_face(MKP_HITS, 'hit')}. "
        f"A hit is {MKP_DAMAGE} damage, piercing.",
        "",
        "A band includes its far edge. Beams, grasers and pulsers of every name make you +1 to hear next turn.",
        "",
        "__Other entries__",
        f"- Missiles: {names(lambda one: one.kind == 'missile' and one.reach)}; `plasma-bolt-N`; and `magazine-N`, "
        f"of up to {MOST_SALVOS} salvos.",
        f"- Defence and fighters: {names(lambda one: one.kind is None and one.system != 'magazine')}.",
        "- Only a referee can settle fire from "
        + names(lambda one: one.method == "referee" and not re.search("[0-9]", one.name))
        + ".",
    ]


def aimed() -> list[str]:
    return columns(
        [
            ["range", "MU"],
            *(
                [one.name.replace("-1", "-N"), one.reach]
                for one in WEAPONS.values()
                if one.is_aimed_at_a_point and one.rating == 1
            ),
        ]
    )


def defences() -> list[str]:
    text = []
    for table in {str(table): table for table in KILLS.values()}.values():
        users = [one for one in WEAPONS.values() if one.defence and KILLS[one.defence] == table]
        text.append(_names(one.name for one in users) + (", one shot" if users[0].one_shot else ""))
        text += [f"- {_THREATS[threat]}: {kills(row)}" for threat, row in table.items()]
        if missing := [name for threat, name in _THREATS.items() if threat not in table]:
            text.append(f"- {listing(missing, last='or')}: no effect")
        text.append("")
    return text
