"""Pool rules: /pool and /datalink."""

from bot.model.orders import Allocate, ClearPool, DisbandNet, FormNet, JoinNet, LeaveNet, NameAlternate
from bot.render.message import Reply
from bot.render.player import pools as words
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command
from cogs.request import Request
from cogs.suggestions import SHIPS


class Pools(Commands):
    pool = group("pool", "Spend sensor points (pool rules)")
    datalink = group("datalink", "Share sensor points and locks (pool rules)")

    @player_command(
        pool,
        "allocate",
        "Commit points to one attempt",
        ship=SHIPS,
        points="How many points; all are spent",
        net="Spend the pool of the net whose flagship this is",
        target=("A contact to aim at; else a sweep", suggestions.contacts),
        active="Go active: cheaper for you, and for those who look for you",
        repeat="Make this attempt again at every opening",
    )
    async def allocate(
        self,
        request: Request,
        ship: str,
        points: int,
        net: bool = False,
        target: str | None = None,
        active: bool = False,
        repeat: bool = False,
        battle: str | None = None,
    ) -> Reply:
        return await request.submit(
            Allocate(ship=ship, points=points, net=net, target=target, active=active, repeat=repeat)
        )

    @player_command(pool, "status", "Points left, and attempts filed")
    async def pool_status(self, request: Request, battle: str | None = None) -> Reply:
        return await request.view(words.status)

    @player_command(pool, "clear", "Withdraw what a ship has filed or set to repeat", ship=SHIPS)
    async def clear(self, request: Request, ship: str, battle: str | None = None) -> Reply:
        return await request.submit(ClearPool(ship=ship))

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
        request: Request,
        flagship: str,
        alternate: str | None = None,
        members: str | None = None,
    ) -> Reply:
        return await request.submit(FormNet(ship=flagship, alternate=alternate, members=members))

    @player_command(datalink, "join", "Add a ship to a net", ship=SHIPS)
    async def join(self, request: Request, ship: str, flagship: str, battle: str | None = None) -> Reply:
        return await request.submit(JoinNet(ship=ship, flagship=flagship))

    @player_command(datalink, "leave", "Take a ship out of its net as the next turn opens", ship=SHIPS)
    async def leave(self, request: Request, ship: str, battle: str | None = None) -> Reply:
        return await request.submit(LeaveNet(ship=ship))

    @player_command(datalink, "alternate", "Name the member that takes over if the flagship is lost")
    async def alternate(self, request: Request, ship: str) -> Reply:
        return await request.submit(NameAlternate(ship=ship))

    @player_command(datalink, "disband", "End a net as the next turn opens", cancel="Keep the net after all")
    async def disband(self, request: Request, flagship: str, cancel: bool = False, battle: str | None = None) -> Reply:
        return await request.submit(DisbandNet(ship=flagship, cancel=cancel))

    @player_command(datalink, "status", "Your side's nets")
    async def datalink_status(self, request: Request, battle: str | None = None) -> Reply:
        return await request.view(words.datalinks)
