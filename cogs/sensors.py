"""Looking: /scan, /contacts and /map."""

from contextlib import suppress
from functools import partial

from bot.basics.errors import Refusal
from bot.model.orders import Scan
from bot.model.results import Mode
from bot.render.message import Reply
from bot.render.player import contacts, scenes
from bot.render.player.war import panels, public
from bot.service.war_views import of_board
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
        if request.means_war:
            return await request.view_war(panels.contacts)
        word = contacts.overview if contact is None else partial(contacts.detail, label=contact)
        return await request.view(word, look_back=True)

    @player_command(
        None,
        "map",
        "Your side's picture, drawn",
        centre=("A ship, contact, zone or star system to centre on", suggestions.or_systems(suggestions.places)),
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
        with suppress(Refusal):  # a spectator may see a war's public map
            request.follow()
        if request.means_war and request.has_a_seat_in_the_war:
            return await request.view_war(partial(panels.star_map, centre))
        if request.means_war:
            view = partial(of_board, partial(public.star_map, centre))
            return await request.bot.transactions.look(request.campaign_id, request.command, view)
        return await request.view(partial(scenes.side_map, centre=centre, radius=radius, ship=ship), look_back=True)
