"""/battle."""

from functools import partial
from typing import Any

import discord

from bot.errors import Refusal
from bot.formats import examples
from bot.formats.entries import Scenario
from bot.formats.scenarios import read_scenario, write_scenario
from bot.game.events import Reveal
from bot.game.referee import battles, scenarios
from bot.game.referee.lookup import find_battle, open_battle
from bot.game.table import Table
from bot.render.message import Message, Reply, heading, lines
from bot.render.player import rules as rule_words
from bot.render.referee import replies
from bot.render.referee.reveal import replay_turns
from bot.rules.settings import ONLY_UNDER, RuleSet, Settings
from bot.text import bold, fold
from cogs import suggestions
from cogs.base import Commands, caller_of, campaign_of, read_upload, shared
from cogs.confirming import confirm
from cogs.declaring import group, options_from, referee_command
from cogs.responding import Interaction, defer


class Battles(Commands):
    battle = group("battle", "Set up, start and end battles (referees)")

    @referee_command(
        battle,
        "create",
        "Set up a battle: empty, from a scenario file, or from an example",
        name="Its name",
        rules="The sensor rules; else the scenario's, or signature",
        scenario="A TOML scenario file",
        example=("A bundled scenario", suggestions.among(examples.names)),
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        rules: RuleSet | None = None,
        scenario: discord.Attachment | None = None,
        example: str | None = None,
    ) -> Reply:
        campaign_of(interaction)[1].require_referee(caller_of(interaction))
        if scenario and example:
            raise Refusal("Give a `scenario` or an `example`, not both.")
        defer(interaction)
        data = await read_upload(interaction, scenario) if scenario else examples.read(example) if example else None
        plan = Scenario()
        if data is not None:
            owned = await self.as_referee(interaction, scenarios.owned_ships)
            read = partial(read_scenario, data, has_ship=lambda side, ship: (fold(side), fold(ship)) in owned)
            plan = await shared(interaction).files.work(interaction, read) if scenario else read()

        def act(table: Table) -> Message:
            battle, differences = battles.create(table, name, rules, plan, is_example=not scenario)
            if differences and scenario:
                lead = "That scenario changes ships that the campaign has already. Create the battle, and change them?"
                confirm(interaction, lines(lead, differences, "To keep a ship as it is, leave those fields out."))
            return replies.battle_created(table.campaign, battle, bool(differences) and not scenario)

        async with self.session(interaction, referee=True) as session:
            reply = await self.desk.run(session, act, slow=True)
            done, _, step = reply.text.rpartition("\n")
            reply.text = lines(done, await self.make_channels(interaction, session), step)
        return reply

    @referee_command(battle, "set", "Show or change a battle's settings")
    @options_from(Settings)
    async def set_settings(self, interaction: Interaction, battle: str | None = None, **values: Any) -> Reply:
        def act(table: Table) -> Reply:
            board = battles.change_settings(table, battle, values)
            idle = [
                f"`{key}` has no effect under the {board.rules} rules."
                for key, rule_set in ONLY_UNDER.items()
                if values.get(key) is not None and rule_set != board.rules
            ]
            return Message(lines(rule_words.settings(board), "", idle), heading(board, "settings"))

        return await self.as_referee(interaction, act)

    @referee_command(
        battle,
        "zone",
        "Add, change or remove a circle: clutter, a landmark or a deployment zone",
        name=("Its name", suggestions.zones),
        radius="In MU",
        penalty="Taken off rolls through it, such as 2 for a belt; 0 (default) makes a landmark",
        side=("The side that must deploy inside it", suggestions.sides),
        remove="Take the zone away",
    )
    async def zone(
        self,
        interaction: Interaction,
        name: str,
        x: float | None = None,
        y: float | None = None,
        radius: float | None = None,
        penalty: int | None = None,
        side: str | None = None,
        remove: bool = False,
        battle: str | None = None,
    ) -> Reply:
        def act(table: Table) -> Reply:
            fields = {"name": name, "x": x, "y": y, "radius": radius, "penalty": penalty, "side": side}
            board = battles.set_zone(table, battle, fields, remove)
            listed = rule_words.zones(board) or "There are no zones."
            return Message(lines(listed, "Zones are public."), heading(board, "zones"))

        return await self.as_referee(interaction, act)

    @referee_command(battle, "start", "Open turn 1")
    async def start(self, interaction: Interaction, battle: str | None = None) -> Reply:
        return await self.as_referee(
            interaction, lambda table: replies.turn_opened(*battles.start(table, battle)), slow=True
        )

    @referee_command(battle, "end", "End a battle; its ships return to their reserves")
    async def end(self, interaction: Interaction, battle: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            name = bold(open_battle(table, battle).board.name)
            confirm(
                interaction,
                f"End {name}? Its ships return to their reserves with their damage, and it takes no more turns. "
                "This cannot be undone.",
            )
            reveal = "`/battle reveal` shows everyone the truth, or " if battles.end(table, battle).board.turn else ""
            return Message(f"{name} has ended. Next: {reveal}`/battle create`.")

        return await self.as_referee(interaction, act)

    @referee_command(battle, "export", "Download the present state as a scenario file")
    async def export(self, interaction: Interaction, battle: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            found = find_battle(table, battle)
            text = (
                f"{bold(found.board.name)} as it stands: every side's ships, without the seed or the contacts. "
                "`/battle create scenario:` loads it."
            )
            return Message(text, filename="scenario.toml", file=write_scenario(scenarios.as_scenario(found)))

        return await self.as_referee(interaction, act)

    @referee_command(battle, "reveal", "After the end, show everyone the truth, a replay and the seed")
    async def reveal(self, interaction: Interaction, battle: str | None = None) -> Reply:
        store = self.desk.store
        async with self.session(interaction, referee=True) as session:
            ended = await self.desk.run(session, lambda table: battles.to_reveal(table, battle), look_back=True)
            board, campaign_id = ended.board, session.campaign_id
            confirm(
                interaction,
                f"{bold(board.name)} has been revealed already. Post it again?"
                if board.revealed
                else f"Reveal {bold(board.name)}? Everyone will see every ship, order and roll in it, even of ships "
                "that fight on. This cannot be undone.",
            )
            defer(interaction)
            reveal = Reveal(
                ended,
                await store.turns(campaign_id, board.number, replay_turns(board.turn)),
                await store.rolls(campaign_id, board.number),
                [row for row in await store.audit(campaign_id) if row.battle == board.number],
            )

            def post(table: Table) -> None:
                battles.to_reveal(table, battle).board.revealed = True
                table.events.append(reveal)

            await self.desk.run(session, post, slow=True, look_back=True)
        return Message(f"{bold(board.name)} is revealed in the public channel.")
