"""Looking: /scan, /contacts and /map."""

from functools import partial

from bot.game.play import scans
from bot.game.table import Table
from bot.picture.picture import Picture
from bot.render.message import Reply
from bot.render.player import contacts, reports, scenes
from bot.rules.results import Mode
from cogs import suggestions
from cogs.base import Commands
from cogs.declaring import player_command
from cogs.responding import Interaction


def scan(table: Table, picture: Picture, mode: Mode, ship: str | None = None, target: str | None = None) -> Reply:
    return reports.scan_reply(scans.scan(table, picture, mode, ship, target))


def show_contacts(table: Table, picture: Picture, label: str | None = None) -> Reply:
    if label is None:
        return contacts.overview(picture)
    return contacts.detail(picture, label, scans.costs(table, picture, label))


class Sensors(Commands):
    @player_command(
        None,
        "scan",
        "Look for the enemy",
        mode="Passive listens (default); active sees more, but is loud",
        ship=("One ship; else all of yours", suggestions.own_ships),
        target=("A contact to report on or, under pool rules, to aim at", suggestions.contacts),
    )
    async def scan_command(
        self,
        interaction: Interaction,
        mode: Mode = "passive",
        ship: str | None = None,
        target: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        act = partial(scan, mode=mode, ship=ship, target=target)
        return await self.in_battle(interaction, act, ship, late_is_fine=False)

    @player_command(None, "contacts", "What your side knows", contact=("One contact in full", suggestions.contacts))
    async def contacts_command(
        self, interaction: Interaction, contact: str | None = None, battle: str | None = None
    ) -> Reply:
        return await self.in_battle(
            interaction, lambda table, picture: show_contacts(table, picture, contact), look_back=True
        )

    @player_command(
        None,
        "map",
        "Your side's picture, drawn",
        centre=("A ship, contact or zone to centre on", suggestions.places),
        radius="MU to show around the centre",
    )
    async def map_command(
        self,
        interaction: Interaction,
        centre: str | None = None,
        radius: float | None = None,
        battle: str | None = None,
    ) -> Reply:
        return await self.in_battle(
            interaction, lambda _, picture: scenes.side_map(picture, centre, radius), look_back=True
        )
