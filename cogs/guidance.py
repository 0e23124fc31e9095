"""/help, /rules and /odds. They work outside a campaign too."""

from collections.abc import Callable
from typing import Any

from bot.errors import Refusal
from bot.game.table import Table
from bot.picture.board import Board
from bot.picture.picture import Picture
from bot.picture.supposition import Supposition, suppose
from bot.render.message import Reply
from bot.render.player import help as guide
from bot.render.player import odds, rules
from bot.rules.settings import RuleSet, Settings
from cogs import suggestions
from cogs.base import Commands, caller_of, campaign_of
from cogs.declaring import options_from, player_command
from cogs.responding import Interaction


def _is_member(interaction: Interaction) -> bool:
    caller = caller_of(interaction)
    here = interaction.client.directory.on_server(interaction.guild_id).values()
    if not any(campaign.includes(caller.user_id) for campaign in here):
        return False
    return campaign_of(interaction)[1].includes(caller.user_id)


class Guidance(Commands):
    async def _about_battle(
        self,
        interaction: Interaction,
        battle: str | None,
        ship: str | None,
        word: Callable[[Board | None, Picture | None], Reply],
    ) -> Reply:
        """Words something about the caller's battle. A referee with no side has its board but no picture."""
        if not _is_member(interaction):
            if battle is not None:
                raise Refusal("You are in no campaign here, so leave out `battle`.")
            return word(None, None)

        def act(table: Table) -> Reply:
            seat = table.campaign.seat_of(table.caller)
            holdings = table.holdings(seat.name if seat else "")
            if battle is None and not holdings.engaged():
                return word(holdings.pictures[-1].board if holdings.pictures else None, None)
            picture = holdings.picture(battle, ship)
            return word(picture.board, picture if seat else None)

        async with self.session(interaction, referee=False) as session:
            return await self.desk.run(session, act)

    @player_command(None, "help", "What to do next", topic=("A subject", suggestions.among(guide.TOPICS.keys)))
    async def help(self, interaction: Interaction, topic: str | None = None) -> Reply:
        if topic is not None:
            return guide.topic(topic)
        if not _is_member(interaction):
            return guide.newcomer(bool(self.bot.directory.on_server(interaction.guild_id)))

        def act(table: Table) -> Reply:
            if seat := table.campaign.seat_of(table.caller):
                return guide.player(table.campaign, table.holdings(seat.name))
            return guide.referee(table.campaign, [battle.board for battle in table.battles])

        async with self.session(interaction, referee=False) as session:
            return await self.desk.run(session, act)

    @player_command(
        None,
        "rules",
        "The tables, with this battle's settings",
        topic=("A subject", suggestions.among(rules.TOPICS.keys)),
    )
    async def rules_command(
        self, interaction: Interaction, topic: str | None = None, battle: str | None = None
    ) -> Reply:
        return await self._about_battle(interaction, battle, None, lambda board, _: rules.rules(board, topic))

    @player_command(
        None,
        "odds",
        "The exact chance of each result",
        ship=("Use this ship's sensors", suggestions.own_ships),
        target=("Use what you know of this contact", suggestions.contacts),
        net="Pool: use the pool of that ship's net",
        rules="The rule set; else the battle's",
    )
    @options_from(Supposition)
    async def odds_command(
        self,
        interaction: Interaction,
        ship: str | None = None,
        target: str | None = None,
        net: bool = False,
        rules: RuleSet | None = None,
        battle: str | None = None,
        **values: Any,
    ) -> Reply:
        def word(board: Board | None, picture: Picture | None) -> Reply:
            implied: RuleSet | None = "pool" if values["points"] or values["dice"] else None
            rule_set = rules or implied or (board.rules if board else "signature")
            return odds.odds(
                rule_set, board.settings if board else Settings(), suppose(picture, ship, target, net, values)
            )

        return await self._about_battle(interaction, battle, ship, word)
