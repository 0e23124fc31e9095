"""An entry of a ship's `weapons`, such as `2x beam-2 FP/F/FS`, read as people write it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.basics import limits
from bot.basics.errors import Illegal
from bot.basics.names import closest, fold
from bot.model.weapons import ARCS, WEAPONS, Arc, WeaponType

LONGEST_ENTRY = 150
_COUNT = re.compile(r"^([0-9]+)(?: ?[x×*]| )|(?:\bx|[×*]) ?([0-9]+)\b")
_WORD = re.compile(r"(?:fore|forward|aft)[ -]?(?:port|starboard)|[^\W\d_]+|\d+")
_ARC_WORDS: dict[str, tuple[Arc, ...]] = {
    **{arc.lower(): (arc,) for arc in ARCS},
    **dict.fromkeys(["fore", "forward", "front", "fwd"], ("F",)),
    **dict.fromkeys(["foreport", "forwardport"], ("FP",)),
    **dict.fromkeys(["forestarboard", "forwardstarboard"], ("FS",)),
    **dict.fromkeys(["aft", "rear"], ("A",)),
    **dict.fromkeys(["all", "360"], ARCS),
    **dict.fromkeys(["arc", "arcs", "round", "and"], ()),
    "aftport": ("AP",),
    "aftstarboard": ("AS",),
    "port": ("AP", "FP"),
    "starboard": ("FS", "AS"),
}
# A comma parts two entries, unless an arc or a slip for one follows it.
_SEPARATOR = re.compile(rf"[;\r\n]|,(?! *(?:{'|'.join(_ARC_WORDS)}|[fa][a-z])\b)", re.IGNORECASE)
_TWO_ARCS = re.compile(r"(?<![-–/,])\b([fa][ps]?) ?[-–] ?([fa][ps]?)\)?$")
_FILLERS = {"class", "cl", "type", "battery", "batteries", "array", "projector", "system", "pack", "range", "mount"}
_RANGES = {"short": "short", "medium": "medium", "long": "long", "er": "er", "extended": "er"}
# Other names for a weapon, with no spaces or hyphens.
_ALSO_CALLED = {
    "beam": "b",
    "kgun": "k kineticgun",
    "torpedo": "torpedoe torp pulsetorpedo pulsetorpedoe pulsetorp ptorp pt pulsetorpedolauncher",
    "pds": "pd pointdefence pointdefense",
    "adfc": "areadefencefirecontrol areadefensefirecontrol",
    "salvo-launcher": "sml salvomissilelauncher",
    "salvo-rack": "smr salvomissilerack",
    "magazine": "mag missilemagazine salvomagazine smlmagazine",
    "heavy-missile": "hm",
    "plasma-bolt": "pbl plasmaboltlauncher",
    "submunition": "smp",
    "mkp": "multiplekineticpenetrator",
    "twin-particle": "tpa particle",
    "fighters": "fighter fightergroup fighterbay fighterhangar hangar hangarbay",
    "shroud": "vapourshroud vaporshroud",
    "nova": "novacannon spinalnova spinalnovacannon",
    "wave-gun": "spinalwavegun",
    "needle": "needlebeam",
    "transporter": "transporterbeam",
    "gravitic": "graviticgun",
    "antimatter-missile": "amt",
}
# Each weapon's name without its class or range, by every spelling of that.
_STEMS = {
    spelling: stem
    for stem in (re.sub(rf"-(\d+|{'|'.join(_RANGES)})\b", "", name) for name in WEAPONS)
    for spelling in (stem.replace("-", ""), *_ALSO_CALLED.get(stem, "").split())
}


class Mount(NamedTuple):
    number: int
    type: WeaponType
    arcs: tuple[Arc, ...]  # in the standard order; all six if none were given

    @property
    def text(self) -> str:
        """In the standard spelling, without the count."""
        return self.type.name if len(self.arcs) == len(ARCS) else f"{self.type.name} {'/'.join(self.arcs)}"

    @property
    def entry(self) -> str:
        return self.text if self.number == 1 else f"{self.number}x {self.text}"


def standard_weapons(texts: Iterable[str]) -> list[str]:
    """Every entry of the texts in the standard spelling, with twins counted together."""
    entries = [entry for text in texts for entry in _SEPARATOR.split(text) if fold(entry) not in ("", "none")]
    if len(entries) > limits.WEAPONS:
        raise Illegal("too_many_weapons")
    counts, faults = Counter[Mount](), []
    for entry in dict.fromkeys(entries):
        try:
            mount = read_mount(entry)
            counts[mount._replace(number=1)] += mount.number * entries.count(entry)
        except Illegal as why:
            faults.append(why)
    if faults:
        raise Illegal("bad_weapons", causes=faults)
    if counts.total() > limits.WEAPONS:
        raise Illegal("too_many_weapons")
    return [mount._replace(number=number).entry for mount, number in counts.items()]


def read_mount(text: str) -> Mount:
    if len(text) > LONGEST_ENTRY:
        raise Illegal("unknown_weapon", typed=text, meant=None)
    rest, number = fold(text), 1
    if count := _COUNT.search(rest):
        rest, number = _COUNT.sub(" ", rest, count=1).strip(), int(count[1] or count[2])
    if not 1 <= number <= limits.WEAPONS:
        raise Illegal("too_many_weapons")
    words = [word.replace(" ", "").replace("-", "") for word in _WORD.findall(rest)]
    named = len(words)
    while named and words[named - 1] in _ARC_WORDS:
        named -= 1
    weapon = _weapon(words[:named], text)
    arcs = [arc for word in words[named:] for arc in _ARC_WORDS[word]]
    if len(arcs) == 2 and (pair := _TWO_ARCS.search(rest)) and _steps(arcs[0], arcs[1]) not in (0, 1, 5):
        raise Illegal("arcs_or_span", typed=pair[0].rstrip(")").upper(), first=arcs[0], last=arcs[1])
    # What attacks no ship, such as point defence, has no use for arcs.
    return Mount(number, weapon, in_order(arcs) if arcs and weapon.kind else ARCS)


def _weapon(words: Sequence[str], typed: str) -> WeaponType:
    stem, suffix = _parts(words)
    if weapon := _type_of(words):
        return weapon
    for end in range(len(words) - 1, 0, -1):
        stray = next((word for word in words[end:] if word not in _ARC_WORDS), "")
        if _type_of(words[:end]) and (words[end] in _ARC_WORDS or stray not in _RANGES):
            meant = closest(stray, (word for word, arcs in _ARC_WORDS.items() if arcs))
            raise Illegal("unknown_arc", typed=stray.upper(), meant=meant and "/".join(_ARC_WORDS[meant]))
    classes = [row.rating for row in WEAPONS.values() if row.name == f"{stem}-{row.rating}"]
    if classes and not any(word in _RANGES for word in words):
        raise Illegal("weapon_class", typed=typed, name=stem, most=max(classes))
    near = _STEMS.get(closest(stem, _STEMS) or "")
    kin = (name for name in WEAPONS if name.startswith(near or " "))
    raise Illegal("unknown_weapon", typed=typed, meant=closest(f"{near}{suffix or '-1'}", kin))


def _type_of(words: Sequence[str]) -> WeaponType | None:
    name = "".join(_parts(words))
    return WEAPONS.get("pulser-medium" if name == "pulser" else name)


def _parts(words: Sequence[str]) -> tuple[str, str]:
    """The name, and its class and range as in `-3-long`, in whatever order they came."""
    numbers, ranges = [word for word in words if word.isdecimal()], [_RANGES[w] for w in words if w in _RANGES]
    name = "".join(word for word in words if not (word.isdecimal() or word in _RANGES or word in _FILLERS))
    return _STEMS.get(name) or _STEMS.get(name.removesuffix("s"), name), "".join(f"-{s}" for s in numbers + ranges)


def _steps(start: Arc, end: Arc) -> int:
    return (ARCS.index(end) - ARCS.index(start)) % len(ARCS)


def in_order(arcs: list[str] | list[Arc]) -> tuple[Arc, ...]:
    """Clockwise, starting after a gap, so that the front half is FP/F/FS."""
    start = next((index for index, arc in enumerate(ARCS) if arc in arcs and ARCS[index - 1] not in arcs), 0)
    return tuple(arc for arc in ARCS[start:] + ARCS[:start] if arc in arcs)
