"""The dice of a side's own attacks, with what each die was for."""

from collections.abc import Iterable, Sequence

from bot.basics.text import counted, esc, grouped
from bot.model.fight import Fired
from bot.model.ship import Ship
from bot.model.weapons import WEAPONS


def dice(faces: Iterable[int]) -> str:
    return f"`{' '.join(map(str, faces))}`"


def names(ships: Iterable[Ship]) -> str:
    """The groups of one carrier share their name: Ark flight 1/2/4."""
    split = [ship.name.rpartition(" ") if ship.flight else ("", "", ship.name) for ship in ships]
    stems = grouped(dict.fromkeys(split), lambda parts: parts[0] or parts[2])
    return ", ".join(esc("".join(same[0][:2]) + "/".join(last for *_, last in same)) for same in stems.values())


def _stopped(shots: Sequence[Fired]) -> list[str]:
    """What point defence shot down, which shows in the dice that were never rolled."""
    weapon, rolled = WEAPONS[shots[0].weapon], sum(len(shot.faces) for shot in shots)
    if weapon.method == "salvo":
        locked = sum(shot.faces[0] for shot in shots)
        down = locked - sum(len(shot.damage_faces) for shot in shots)
        return [f"{locked} locked on", *([f"{down} shot down"] if down else [])]
    if weapon.method == "heavy" and (down := sum(not shot.faces for shot in shots)):
        return [f"{down} shot down"]
    if weapon.method == "bolt" and (down := weapon.rating * len(shots) - rolled):
        return [f"{counted(down, 'die', 'dice')} shot down"]
    return []


def _weapon(shots: Sequence[Fired]) -> str:
    """All the shots of one type of weapon."""
    weapon, faces = shots[0].weapon, [face for shot in shots for face in shot.faces]
    if not faces:
        return f"{weapon} shot down"
    more = _stopped(shots)
    if second := [face for shot in shots for face in shot.damage_faces]:
        purpose = {"graser": "damage is half of", "kgun": "to double"}.get(WEAPONS[weapon].method or "", "damage")
        more.append(f"{purpose} {dice(second)}")
    return f"{weapon} {dice(faces)}" + (f" ({', '.join(more)})" if more else "")


def _volley(shots: Sequence[Fired]) -> str:
    weapons = grouped(shots, lambda shot: shot.weapon).values()
    return f"{names(shot.ship for shot in shots)}: {', '.join(map(_weapon, weapons))}"


def volleys(shots: Sequence[Fired]) -> list[str]:
    """A line for each ship, and one for each carrier's groups."""
    firers = grouped(
        shots, lambda shot: (bool(flight := shot.ship.flight), (flight and flight.carrier) or shot.ship.id)
    )
    return [_volley(own) for own in firers.values()]
