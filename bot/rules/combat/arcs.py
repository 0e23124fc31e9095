"""Which arcs a point is in."""

from bot.model.weapons import ARCS, Arc
from bot.rules.space import course_of


def arcs_toward(dx: float, dy: float, bow: float) -> set[Arc]:
    """Each arc is two points of the clock, with F centred on the bow. A point on a line is in both arcs."""
    if round(dx, 6) == round(dy, 6) == 0:
        return set(ARCS)
    off_the_bow = course_of(dx, dy) - bow
    return {arc for index, arc in enumerate(ARCS) if abs((off_the_bow - 2 * index + 6) % 12 - 6) <= 1 + 1e-6}
