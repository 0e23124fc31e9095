"""Looking: /scan, /contacts and /map."""

from functools import partial

from bot.model.orders import Scan
from bot.model.results import Mode
from bot.render.message import Reply
from bot.render.player import contacts, scenes
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import player_command
from cogs.request import Request


class Sensors(Commands):
    @player_command(
        None,
        "scan",
        "Look for the enemy",
        mode="Passive listens (default); active sees more, but is loud",
        ship=("A ship, a list or a squadron; else all of yours", suggestions.several),
        target=("A contact to report on or, under pool rules, to aim at", suggestions.contacts),
    )
    async def scan_command(
        self,
        request: Request,
        mode: Mode = "passive",
        ship: str | None = None,
        target: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        return await request.submit(Scan(mode=mode, ship=ship, target=target))

    @player_command(None, "contacts", "What your side knows", contact=("One contact in full", suggestions.contacts))
    async def contacts_command(self, request: Request, contact: str | None = None, battle: str | None = None) -> Reply:
        word = contacts.overview if contact is None else partial(contacts.detail, label=contact)
        return await request.view(word, look_back=True)

    @player_command(
        None,
        "map",
        "Your side's picture, drawn",
        centre=("A ship, contact or zone to centre on", suggestions.places),
        radius="MU to show around the centre",
        ship=("One of your ships, to show its arcs and reach", suggestions.own_ships),
    )
    async def map_command(
        self,
        request: Request,
        centre: str | None = None,
        radius: float | None = None,
        ship: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        return await request.view(partial(scenes.side_map, centre=centre, radius=radius, ship=ship), look_back=True)
