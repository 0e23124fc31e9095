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
    spare, badges = (letter for letter in ascii_uppercase if letter not in initials), list[str]()
    for name in names:
        choices = [name[0]] if name and initials.count(name[0]) == 1 else [name[0] + char for char in name[1:]]
        badges.append(next((choice for choice in choices if choice not in badges), None) or next(spare))
    return [replace(livery, badge=badge) for livery, badge in zip(liveries(teams), badges, strict=True)]
