"""/turn."""

from typing import Literal

from bot.game.battle import Battle
from bot.game.referee import schedule, turns
from bot.game.referee.lookup import running_battle
from bot.game.table import Table
from bot.render.message import Message, Reply, lines
from bot.render.player import public
from bot.render.referee import digests, replies, truth
from bot.text import bold
from cogs import suggestions
from cogs.base import Commands
from cogs.confirming import confirm
from cogs.declaring import group, player_command, referee_command
from cogs.responding import Interaction


class Turns(Commands):
    turn = group("turn", "Turns and deadlines")

    @referee_command(
        turn,
        "next",
        "Move everything and open the next turn",
        until="Play on until a side gains a contact or orders end. The stop may hint to a side that it was seen",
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

            def act(table: Table) -> Battle:
                earlier, dropped = turns.undo(table, table.battle(board.number), kept)
                if dropped or "confirmed" in interaction.extras:  # an old Confirm may have named another turn
                    lead = f"Undo turn {board.turn} of {bold(board.name)}? That erases what has been done in it."
                    confirm(interaction, lines(lead, dropped))
                return earlier

            earlier = await self.desk.run(session, act)
        again = "`/turn next`" if earlier.board.turn else "`/battle start`"
        return Message(
            lines(
                f"Turn {board.turn} of {bold(board.name)} is undone, with all that was done in it. Everyone is told.",
                public.deadline(earlier.board),
                f"Next: {again} opens it again, with the same dice.",
                truth.overrides(earlier),
            )
        )

    @referee_command(turn, "reopen", "Let a turn that has closed take orders again")
    async def reopen(self, interaction: Interaction, battle: str | None = None) -> Reply:
        board = (await self.as_referee(interaction, lambda table: turns.reopen(table, battle))).board
        return Message(
            f"Turn {board.turn} of {bold(board.name)} takes orders again, with no side ready. Everyone is told. "
            "Fire that has reached you stands."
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
            due = public.deadline(board) or "There is no deadline. Set one with `when`, such as `24h`."
            closed = f"Turn {board.turn} has closed. `/turn reopen` lets it take orders again."
            return Message(lines(due, closed if board.closed else None))

        return await self.as_referee(interaction, act, slow=True)
