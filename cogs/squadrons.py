"""/squadron."""

from bot.formats.validation import checked
from bot.model.orders import DisbandSquadron, FormSquadron
from bot.render.message import Reply
from bot.render.player.ships import squadrons
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command
from cogs.request import Request


class Squadrons(Commands):
    squadron = group("squadron", "A name for several ships, to order them as one")

    @player_command(
        squadron,
        "form",
        "Name several ships; forming it again changes its ships",
        name="Its name, which an order takes as its ship",
        ships=("Ships, separated by commas, or all", suggestions.own_ship_list),
    )
    async def form(self, request: Request, name: str, ships: str) -> Reply:
        return await request.submit(checked(FormSquadron, {"name": name, "ships": ships}))

    @player_command(squadron, "disband", "Forget a squadron's name", name=("The squadron", suggestions.squadrons))
    async def disband(self, request: Request, name: str) -> Reply:
        return await request.submit(DisbandSquadron(name=name))

    @player_command(squadron, "list", "Your side's squadrons")
    async def list_squadrons(self, request: Request) -> Reply:
        return await request.view_fleet(squadrons)
