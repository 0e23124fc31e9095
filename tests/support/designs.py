"""Designs for the tests of prices."""

from bot.model.ship import Ship
from bot.model.spec import ShipSpec, given


def design(**fields):
    """Unless told otherwise, a legal ship of mass 100 with much room to spare."""
    spec = ShipSpec.model_validate({"side": "Red", "name": "Sample", "mass": 100, "hull": 20, **fields})
    return Ship.from_fields(**given(spec)).design
