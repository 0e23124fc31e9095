"""/turn."""

from typing import Literal

from bot.game.referee import schedule, turns
from bot.game.referee.lookup import running_battle
from bot.game.table import Table
from bot.render.message import Message, Reply, lines
from bot.render.player import public
from bot.render.referee import digests, replies
from bot.text import bold
from cogs import suggestions
from cogs.base import Commands
from cogs.declaring import group, player_command, referee_command
from cogs.responding import Interaction


class Turns(Commands):
    turn = group("turn", "Turns and deadlines")

    @referee_command(
        turn,
        "next",
        "Move everything and open the next turn",
        until="Play on until some ship's written orders end",
    )
    async def next_turn(
        self, interaction: Interaction, until: Literal["contact"] | None = None, battle: str | None = None
    ) -> Reply:
        typed_at = interaction.created_at.timestamp()
        return await self.as_referee(
            interaction,
            lambda table: replies.turn_opened(turns.next_turn(table, battle, bool(until), typed_at)),
            slow=True,
        )

    @referee_command(turn, "preview", "See the next opening without changing anything")
    async def preview(self, interaction: Interaction, battle: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            digest = turns.preview(table, battle)
            digest.notes.insert(0, "A preview, with the orders now filed. Nothing has changed, and no one is told.")
            return digests.digest(digest, "preview")

        return await self.as_referee(interaction, act, slow=True)

    @referee_command(turn, "undo", "Go back to just before the last opening")
    async def undo(self, interaction: Interaction, battle: str | None = None) -> Reply:
        async with self.session(interaction, referee=True) as session:
            board = await self.desk.run(session, lambda table: running_battle(table, battle).board)
            kept = await self.desk.store.turns(session.campaign_id, board.number, [board.turn - 1])
            earlier = await self.desk.run(session, lambda table: turns.undo(table, table.battle(board.number), kept))
        again = "`/turn next`" if earlier.board.turn else "`/battle start`"
        return Message(
            lines(
                f"Turn {board.turn} of {bold(board.name)} is undone, with all that was done in it. Everyone is told.",
                public.deadline(earlier.board),
                f"Next: {again} opens it again, with the same dice.",
            )
        )

    @player_command(turn, "status", "The turn, the deadline, and who is ready")
    async def status(self, interaction: Interaction, battle: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            holdings = table.holdings("")
            pictures = [holdings.picture(battle)] if battle else holdings.pictures
            return Message(
                "\n\n".join(public.status(picture.board) for picture in pictures) or "There is no battle yet."
            )

        async with self.session(interaction, referee=False) as session:
            return await self.desk.run(session, act)

    @referee_command(
        turn,
        "deadline",
        "Set when the next turn opens by itself",
        when="Such as 24h, friday 20:00 or tomorrow 8pm; off removes it",
        every="Repeat it, such as 24h, 2 days or weekly",
        timezone=("The time zone of a clock time; else the campaign's", suggestions.time_zones),
    )
    async def deadline(
        self,
        interaction: Interaction,
        when: str | None = None,
        every: str | None = None,
        timezone: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(table: Table) -> Reply:
            board = schedule.set_deadline(table, battle, when, every, timezone)
            return Message(public.deadline(board) or "There is no deadline. Set one with `when`, such as `24h`.")

        return await self.as_referee(interaction, act, slow=True)
