"""Pool rules: /pool and /datalink."""

from collections.abc import Callable

from bot.game.play import scans
from bot.game.table import Table
from bot.picture import nets, pools
from bot.picture.holdings import split_names
from bot.picture.picture import Picture
from bot.render.message import Reply
from bot.render.player import pools as words
from bot.render.player import reports
from cogs import suggestions
from cogs.base import Commands
from cogs.declaring import group, player_command
from cogs.responding import Interaction


class Pools(Commands):
    pool = group("pool", "Spend sensor points (pool rules)")
    datalink = group("datalink", "Share sensor points and locks (pool rules)")

    @player_command(
        pool,
        "allocate",
        "Commit points to one attempt",
        points="How many points; all are spent",
        net="Spend the pool of the net whose flagship this is",
        target=("A contact to aim at; else a sweep", suggestions.contacts),
        active="Go active: cheaper for you, and for those who look for you",
        repeat="Make this attempt again at every opening",
    )
    async def allocate(
        self,
        interaction: Interaction,
        ship: str,
        points: int,
        net: bool = False,
        target: str | None = None,
        active: bool = False,
        repeat: bool = False,
    ) -> Reply:
        def act(table: Table, picture: Picture) -> Reply:
            return reports.scan_reply(scans.allocate(table, picture, ship, points, net, target, active, repeat))

        return await self.give_order(interaction, act, ship)

    @player_command(pool, "status", "Points left, and attempts filed")
    async def pool_status(self, interaction: Interaction, battle: str | None = None) -> Reply:
        return await self.in_battle(interaction, lambda _, picture: words.status(picture))

    @player_command(pool, "clear", "Withdraw what a ship has filed or set to repeat")
    async def clear(self, interaction: Interaction, ship: str) -> Reply:
        return await self.give_order(interaction, lambda _, picture: words.cleared(*pools.clear(picture, ship)), ship)

    async def _link(self, interaction: Interaction, ship: str, change: Callable[[Picture], object], done: str) -> Reply:
        def act(_table: Table, picture: Picture) -> Reply:
            change(picture)
            return words.datalinks(picture, done)

        return await self.give_order(interaction, act, ship)

    @player_command(
        datalink,
        "form",
        "Link ships into a net",
        flagship=("The ship that spends the net's pool", suggestions.own_ships),
        alternate=("The ship that takes over if the flagship is lost", suggestions.own_ships),
        members=("Ships, separated by commas; else all your free ships", suggestions.own_ship_list),
    )
    async def form(
        self,
        interaction: Interaction,
        flagship: str,
        alternate: str | None = None,
        members: str | None = None,
    ) -> Reply:
        def change(picture: Picture) -> None:
            names = None if members is None else split_names(members, picture.force.ships)
            nets.form(picture, flagship, alternate, names)

        return await self._link(interaction, flagship, change, "The net is formed.")

    @player_command(datalink, "join", "Add a ship to a net")
    async def join(self, interaction: Interaction, ship: str, flagship: str) -> Reply:
        return await self._link(
            interaction, ship, lambda picture: nets.join(picture, ship, flagship), "It joins the net."
        )

    @player_command(datalink, "leave", "Take a ship out of its net as the next turn opens")
    async def leave(self, interaction: Interaction, ship: str) -> Reply:
        return await self._link(interaction, ship, lambda picture: nets.leave(picture, ship), "It leaves the net.")

    @player_command(datalink, "alternate", "Name the member that takes over if the flagship is lost")
    async def alternate(self, interaction: Interaction, ship: str) -> Reply:
        done = "The alternate is named."
        return await self._link(interaction, ship, lambda picture: nets.name_alternate(picture, ship), done)

    @player_command(datalink, "disband", "End a net as the next turn opens")
    async def disband(self, interaction: Interaction, flagship: str) -> Reply:
        done = "The net disbands."
        return await self._link(interaction, flagship, lambda picture: nets.disband(picture, flagship), done)

    @player_command(datalink, "status", "Your side's nets")
    async def datalink_status(self, interaction: Interaction, battle: str | None = None) -> Reply:
        return await self.in_battle(interaction, lambda _, picture: words.datalinks(picture))
