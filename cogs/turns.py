"""/turn."""

from functools import partial
from operator import attrgetter
from typing import Literal

from discord.utils import utcnow

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.formats.deadline import read_deadline
from bot.model.actions.battles import Forfeit, OpenTurn, ReopenTurn, SetDeadline, UndoTurn
from bot.model.actions.campaigns import SetMentions
from bot.model.board import Deadline
from bot.model.war.actions import CallWarTurn, SetWarDeadline, UndoWarTurn
from bot.render.message import Message, Reply
from bot.render.player.war import public
from bot.render.referee import battles as words
from bot.render.referee import views
from bot.render.referee.war import views as war_views
from bot.service.views import status
from bot.service.war_views import of_board
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command, referee_command
from cogs.request import Request


class Turns(Commands):
    turn = group("turn", "Turns and deadlines")

    @referee_command(
        turn,
        "next",
        "Move everything and open the next turn",
        until="Play on until a side gains a contact or orders end. The stop may hint to a side that it was seen",
    )
    async def next_turn(
        self, request: Request, until: Literal["contact"] | None = None, battle: str | None = None
    ) -> Reply:
        if request.means_war:
            return await request.act(CallWarTurn(), slow=True)
        return await request.act(OpenTurn(until_contact=bool(until)), slow=True)

    @referee_command(turn, "preview", "See the next opening without changing anything")
    async def preview(self, request: Request, battle: str | None = None) -> Reply:
        return await request.look("referee", war_views.preview if request.means_war else views.preview, slow=True)

    @referee_command(turn, "undo", "Go back to just before the last opening")
    async def undo(self, request: Request, battle: str | None = None) -> Reply:
        campaign = request.campaign
        if campaign.wars and not (campaign.at_war or request.means_war or campaign.battles_for(request.caller.user_id)):
            raise Refusal("The war is over, and its end cannot be undone. `/standings` has the result.")
        return await request.act(UndoWarTurn() if request.means_war else UndoTurn())

    @referee_command(turn, "reopen", "Let a turn that has closed take orders again")
    async def reopen(self, request: Request, battle: str | None = None) -> Reply:
        return await request.act(ReopenTurn())

    @player_command(turn, "status", "The turn, the deadline, and who is ready")
    async def status(self, request: Request, battle: str | None = None) -> Reply:
        request.follow()
        return await request.bot.transactions.look(request.campaign_id, request.command, status)

    @player_command(
        turn,
        "forfeit",
        "With no referee: make a side concede that has been away for 14 days",
        side=("The side that is gone", suggestions.sides),
    )
    async def forfeit(self, request: Request, side: str, battle: str | None = None) -> Reply:
        return await request.act(Forfeit(side=side))

    @player_command(turn, "mentions", "Whether I mention you as a turn opens, and in reminders", on="False stops them")
    async def mentions(self, request: Request, on: bool) -> Reply:
        return await request.act(SetMentions(on=on))

    @referee_command(
        turn,
        "deadline",
        "Set when the next turn opens by itself",
        when="Such as 24h, friday 20:00 or tomorrow 8pm; off takes it back",
        every="Repeat it, such as 24h, 2 days or weekly",
        timezone=("The time zone of a clock time; else the campaign's", suggestions.time_zones),
    )
    async def deadline(
        self,
        request: Request,
        when: str | None = None,
        every: str | None = None,
        timezone: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        only_asks, typed = when is None and every is None and timezone is None, fold(f"{when} {every} {timezone}")

        async def read(old: Deadline | None) -> Deadline | None:
            """The first reading of the time zones is slow, so it is done in a worker."""
            reading = partial(
                read_deadline, old, when, every, timezone, request.campaign.timezone, utcnow().timestamp()
            )
            return await request.bot.workers.run(request.campaign.guild_id, reading)

        request.require("organiser")
        if request.campaign.at_war and battle is not None and not request.means_war:
            raise Refusal("A war's battles have no deadline of their own. Leave out `battle` to set the war's.")
        if request.campaign.at_war:
            if only_asks:
                return Message(await request.look("organiser", partial(of_board, public.deadline_or_none)))
            old = await request.look("organiser", partial(of_board, attrgetter("deadline")))
            return await request.act(SetWarDeadline(deadline=await read(old), typed=typed))
        board = await request.look("organiser", views.running_board)
        if only_asks:
            return words.deadline(board)
        request.command.caller = request.caller._replace(battle=board.name)
        return await request.act(SetDeadline(deadline=await read(board.deadline), typed=typed))
