"""/ship."""

from typing import Any

from bot.game.fire import full_name
from bot.game.referee import ships
from bot.game.referee.lookup import find_ship
from bot.game.table import Table
from bot.picture.notices import condition_of
from bot.render.message import Message, Reply
from bot.render.referee import replies
from bot.rules.ship import ShipSpec
from bot.rules.unit import Ship
from cogs import suggestions
from cogs.base import Commands
from cogs.confirming import confirm
from cogs.declaring import field_values, group, options_from, referee_command
from cogs.responding import Interaction

_POSITION = ("x", "y", "course", "velocity", "facing")
_FILES_ONLY = ("id", "thrust_left", "disabled", "active", "ecm_on", "cloak_on", "screens_on")
# Discord allows 25 options.
_ADDED = [name for name in ShipSpec.model_fields if name not in (*_FILES_ONLY, "facing")]
_CHANGED = [name for name in _ADDED if name not in (*_POSITION, "side")]


def _state(ship: Ship) -> Reply:
    text = f"**{full_name(ship)}**: {condition_of(ship)}."
    if ship.rows_lost == ship.hull_rows:
        text += "\nIt has no hull left, but stays in play until you `/ship destroy` it."
    return Message(text)


class Ships(Commands):
    ship = group("ship", "Add, place and damage ships (referees)")

    @referee_command(
        ship,
        "add",
        "Add a ship: to the battle if you give x and y, else to the reserve",
        side=("The side that owns it", suggestions.sides),
    )
    @options_from(ShipSpec, _ADDED, required=("side", "name", "mass"))
    async def add(self, interaction: Interaction, **values: Any) -> Reply:
        return await self.as_referee(
            interaction, lambda table: replies.ship_card(ships.add(table, field_values(values)), "Added.")
        )

    @referee_command(ship, "set", "Change a ship's fields")
    @options_from(ShipSpec, _CHANGED)
    async def set_fields(self, interaction: Interaction, ship: str, **values: Any) -> Reply:
        return await self.as_referee(
            interaction,
            lambda table: replies.ship_card(ships.change(table, ship, field_values(values)), "Changed."),
        )

    @referee_command(ship, "place", "Move a ship, or bring it in from the reserve")
    @options_from(ShipSpec, _POSITION, required=("x", "y"))
    async def place(self, interaction: Interaction, ship: str, battle: str | None = None, **values: Any) -> Reply:
        return await self.as_referee(
            interaction, lambda table: replies.ship_card(ships.place(table, ship, values, battle), "Placed.")
        )

    @referee_command(ship, "show", "Every ship, or one in full")
    async def show(self, interaction: Interaction, ship: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            if ship is None:
                return replies.all_fleets([table.holdings(side.name) for side in table.campaign.sides])
            return replies.ship_card(find_ship(table, ship))

        return await self.as_referee(interaction, act)

    @referee_command(
        ship,
        "damage",
        "Enter a ship's damage",
        rows_lost="Hull rows lost in all, so far",
        thrust="The thrust that its drive has left",
        disabled="Systems now out, separated by semicolons: sensors, ecm, screens, cloak or any other",
    )
    async def damage(
        self,
        interaction: Interaction,
        ship: str,
        rows_lost: int,
        thrust: int | None = None,
        disabled: str | None = None,
    ) -> Reply:
        return await self.as_referee(
            interaction, lambda table: _state(ships.damage(table, ship, rows_lost, thrust, disabled))
        )

    @referee_command(
        ship,
        "repair",
        "Mend a ship: wholly, unless you say what. A destroyed one comes back as it was",
        rows_lost="Hull rows still lost",
        systems="Systems that work again, separated by semicolons; drive restores thrust",
    )
    async def repair(
        self, interaction: Interaction, ship: str, rows_lost: int | None = None, systems: str | None = None
    ) -> Reply:
        return await self.as_referee(interaction, lambda table: _state(ships.repair(table, ship, rows_lost, systems)))

    @referee_command(ship, "destroy", "Mark a ship destroyed")
    async def destroy(self, interaction: Interaction, ship: str) -> Reply:
        return await self.as_referee(
            interaction, lambda table: replies.destroyed(*ships.destroy(table, ship), bool(table.history.turns))
        )

    @referee_command(
        ship,
        "remove",
        "Take a ship out of the campaign",
        to_reserve="Only take it out of its battle, into the reserve",
    )
    async def remove(self, interaction: Interaction, ship: str, to_reserve: bool = False) -> Reply:
        def act(table: Table) -> Reply:
            fate = "back in the reserve" if to_reserve else "removed from the campaign"
            removed = ships.remove(table, ship, to_reserve)
            name = full_name(removed)
            if not to_reserve:
                keep = "`to_reserve:True` only takes a ship out of its battle."
                question = f"Remove **{name}** from the campaign, with its design? This cannot be undone. {keep}"
                confirm(interaction, question, removed.id)
            return Message(f"**{name}** is {fate}. An enemy that held it loses it like any other contact.")

        return await self.as_referee(interaction, act)
