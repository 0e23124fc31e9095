"""The ship builder's systems, in plain words."""

import re
from collections.abc import Mapping
from typing import Any

from bot.basics.names import tidy
from bot.basics.text import clip
from bot.formats.fields import as_switch, as_text

# Names that are not plain words once their camel case is split.
_NOUNS = {
    "adfc": "area-defence fire control",
    "ads": "area-defence system",
    "amt": "antimatter missile",
    "cloakDevice": "cloaking device",
    "cloakField": "cloaking field",
    "damageControl": "damage control party",
    "decoy": "weasel decoy",
    "ecm": "ECM",
    "emp": "EMP projector",
    "fighters": "fighter group",
    "ftl": "FTL drive",
    "fusion": "fusion array",
    "gatling": "gatling battery",
    "gravitic": "gravitic gun",
    "gunboatSquadrons": "gunboat squadron",
    "hangar": "fighter hangar",
    "kgun": "K-gun",
    "magazine": "missile magazine",
    "meson": "meson projector",
    "mineLayer": "minelayer",
    "mineSweeper": "minesweeper",
    "missile": "heavy missile",
    "mkp": "multiple kinetic penetrator",
    "needle": "needle beam",
    "particle": "twin particle array",
    "pbl": "plasma bolt launcher",
    "pds": "point-defence system",
    "reflex": "reflex field",
    "salvo": "salvo missile rack",
    "salvoLauncher": "salvo missile launcher",
    "scatterGun": "scattergun",
    "shroud": "vapour shroud",
    "spinalNova": "spinal nova cannon",
    "spinalPlasma": "spinal plasma cannon",
    "spinalSingularity": "spinal singularity projector",
    "spinalWave": "spinal wave gun",
    "submunition": "submunition pack",
    "suicide": "antimatter suicide charge",
    "torpedoPulse": "pulse torpedo",
    "transporter": "transporter beam",
}
_VALUES = {
    "er": "extended-range",
    "twostage": "two-stage",
    "short": "short-range",
    "medium": "medium-range",
    "long": "long-range",
    "longRange": "long-range",
    "multiRole": "multi-role",
    "ftl": "FTL",
    "MKP": "MKP",
    "standard": "",
    "undefined": "",
}
_SWITCHES = ("advanced", "area", "heavy", "highIntensity", "catapult")
_RATINGS = ("class", "level", "thrust")
_QUALITIES = ("skill", "protection", "mods", "modifier", "range", "mode", "type")
_DESCRIBING = (*_SWITCHES, *_QUALITIES, *_RATINGS)  # in the order in which they are worded
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Leaves room for the count within the 100 characters of a system.
_LONGEST = 90


def is_on(system: Mapping[str, Any], key: str) -> bool:
    return isinstance(system.get(key), (int, str)) and as_switch(system[key]) is True


def system_name(system: Mapping[str, Any]) -> str:
    name = system["name"]
    if name == "sensors":
        return "superior sensors" if is_on(system, "advanced") else "enhanced sensors"
    if name == "hangar" and is_on(system, "isRack"):
        return "fighter rack"
    words = []
    for key in sorted(system.keys() & _DESCRIBING, key=_DESCRIBING.index):
        value = system[key]
        if key in _SWITCHES and is_on(system, key):
            words.append(_spaced(key).replace(" ", "-"))
        elif key in _QUALITIES:
            qualities = value[:5] if isinstance(value, list) else [value]
            words += [_VALUES.get(text, _spaced(text)) for text in qualities if isinstance(text, str)]
        elif key in _RATINGS and type(value) in (int, float, str):
            words.append(f"{key}-{as_text(value)}")
    words.append(_NOUNS.get(name) or _spaced(name))
    return clip(tidy(" ".join(words)), _LONGEST) or "unnamed system"


def _spaced(camel_case: str) -> str:
    return _CAMEL_HUMP.sub(" ", camel_case[:_LONGEST]).lower()
