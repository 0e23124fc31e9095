"""Every cog."""

from cogs.base import Commands
from cogs.battles import Battles
from cogs.buttons import Buttons
from cogs.campaigns import Campaigns
from cogs.fleets import Fleets
from cogs.guidance import Guidance
from cogs.orders import Orders
from cogs.pools import Pools
from cogs.referee import Referee
from cogs.sensors import Sensors
from cogs.ships import Ships
from cogs.sides import Sides
from cogs.turns import Turns

COGS: tuple[type[Commands], ...] = (
    Sensors,
    Pools,
    Orders,
    Fleets,
    Guidance,
    Buttons,
    Campaigns,
    Sides,
    Ships,
    Battles,
    Turns,
    Referee,
)
