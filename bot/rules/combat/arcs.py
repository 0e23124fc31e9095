"""Which arcs a point is in."""

from bot.model.weapons import ARCS, Arc
from bot.rules.space import course_of

_HAIR = 1e-6  # allows for rounding


def arcs_toward(dx: float, dy: float, bow: float) -> set[Arc]:
    """Each arc is two points of the clock, with F centred on the bow. A point on a line is in both arcs."""
    if abs(dx) <= _HAIR / 2 and abs(dy) <= _HAIR / 2:
        return set(ARCS)
    from_the_edge = course_of(dx, dy) - bow + 1  # clockwise from the port edge of F
    return {ARCS[int((from_the_edge + hair) // 2) % len(ARCS)] for hair in (-_HAIR, _HAIR)}
