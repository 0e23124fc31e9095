"""How each side is painted on a star map."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from bot.render.maps.lettering import can_draw
from bot.render.maps.palette import Livery, liveries


def lettered_liveries(teams: Sequence[str]) -> list[Livery]:
    """A battle's colours, but always with letters for badges, as a numeral would be read as a count of ships."""
    names = ["".join(char for char in team if char.isalpha() and can_draw(char)).capitalize() for team in teams]
    initials = [name[:1] for name in names]
    badges = [name[: 1 if initials.count(name[:1]) == 1 else 2] for name in names]
    if not all(badges) or len(set(badges)) < len(badges):
        badges = list(ascii_uppercase[: len(teams)])
    return [replace(livery, badge=badge) for livery, badge in zip(liveries(teams), badges, strict=True)]
