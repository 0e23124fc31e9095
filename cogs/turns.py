"""/turn."""

from typing import Literal

from bot.basics.errors import Refusal
from bot.basics.text import bold, listing
from bot.engine.battle.referee import turns
from bot.engine.campaign import consent, unrefereed
from bot.engine.campaign.lookup import running_battle
from bot.engine.campaign.world import World
from bot.formats.deadline import read_deadline
from bot.formats.rolls import write_batch
from bot.formats.zips import unpack
from bot.model.battle import Battle
from bot.model.campaign import Seat
from bot.model.documents import BATTLE
from bot.model.events import BattleNotice
from bot.render.message import Message, Reply, lines
from bot.render.player import proposals, public
from bot.render.referee import digests, replies, truth
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command, referee_command
from cogs.lateness import is_late
from cogs.request import Request


def _to_follow(request: Request) -> int:
    """Anyone on the server may follow a campaign: that of the channel, or else the only one."""
    here = request.bot.directory.on_server(request.interaction.guild_id)
    public = [id_ for id_, campaign in here.items() if not campaign.game]
    own = request.bot.directory.of_member(request.interaction.guild_id, request.caller.user_id).values()
    of_channel = [id_ for id_ in public if here[id_].has_channel(request.caller.channel_id)]
    if of_channel and all(campaign.is_over for campaign in own):
        return of_channel[0]
    if own or not public:
        return request.campaign_id
    if public[1:]:
        channels = listing([f"<#{here[id_].channel_id}>" for id_ in public], last="or")
        raise Refusal(f"Type that in the channel of the campaign that you follow: {channels}.")
    return public[0]


def _proposal_for(world: World) -> list[Message]:
    """Someone whose DMs are closed may have no other way to answer it."""
    proposal, user_id = consent.pending(world), world.caller.user_id
    if proposal is None or not world.campaign.includes(user_id):
        return []
    if (side := world.campaign.side_of(user_id)) and side.name in proposal.awaited:
        return [proposals.question(proposal)]
    return [proposals.waiting(proposal, proposal.proposer == user_id)]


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
        request.responder.defer()
        async with request.session(referee=True) as session:

            def act(world: World) -> Reply:
                found = running_battle(world, battle)
                if is_late(session, found.board, request.interaction.created_at.timestamp()):
                    raise Refusal(
                        f"Turn {found.board.turn} opened just as you typed that, so I have not opened another."
                    )
                turns.next_turn(world, found, until_contact=bool(until))
                if found.board.refereed:
                    return replies.turn_opened(found)
                return Message("That decides the battle." if found.board.decided else "The next turn is open.")

            return await request.bot.transactions.run(session, act, slow=True)

    @referee_command(turn, "preview", "See the next opening without changing anything")
    async def preview(self, request: Request, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            digest = turns.preview(world, running_battle(world, battle))
            messages = digests.digest(digest, [write_batch(digest.battle.board.turn, digest.rolls)], "preview")
            lead = "A preview, with the orders now filed. Nothing has changed, and no one is told."
            messages[0].text = lines(lead, messages[0].text)
            return messages

        return await request.as_referee(act, slow=True)

    @referee_command(turn, "undo", "Go back to just before the last opening")
    async def undo(self, request: Request, battle: str | None = None) -> Reply:
        transactions = request.bot.transactions
        async with request.session(referee=True) as session:
            board = await transactions.run(session, lambda world: running_battle(world, battle).board)
            first = board.turn - board.opened_at_once + 1
            kept = await transactions.store.turns(session.campaign_id, board.number, [first - 1, board.turn - 1])
            if not kept or kept[0].turn != first - 1:
                raise Refusal("The turn before this one was not in the archive that the campaign was restored from.")
            undone = f"{public.span(board.turn, board.opened_at_once)} of {bold(board.name)}"

            def act(world: World) -> Battle:
                earlier, last = (BATTLE.validate_json(unpack(turn.data)) for turn in (kept[0], kept[-1]))
                present = world.battles[board.number]
                erased = replies.erased(turns.erased_by_undo(present, last)) if board.refereed else []
                turns.undo(world, present, earlier)
                if erased or request.confirmed or not board.refereed:  # an old Confirm may have named another turn
                    request.confirm(lines(f"Undo {undone}? That erases what has been done since the opening.", erased))
                return earlier

            earlier = await transactions.run(session, act)
        opener = "`/turn next`" if board.refereed else "every side's `/ready`"
        again = opener if earlier.board.turn else "`/battle start`"
        return Message(
            lines(
                f"The opening of {undone} is undone, with all that was done since. Everyone is told.",
                public.deadline(earlier.board),
                f"Next: {again} opens turn {first} again, with the same dice.",
                truth.overrides(earlier) if board.refereed else None,
            )
        )

    @referee_command(turn, "reopen", "Let a turn that has closed take orders again")
    async def reopen(self, request: Request, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            found = running_battle(world, battle)
            turns.reopen(world, found)
            done = f"Turn {found.board.turn} of {bold(found.board.name)} takes orders again, with no side ready."
            return Message(
                lines(f"{done} Everyone is told. Fire that has reached you stands.", public.deadline(found.board))
            )

        return await request.as_referee(act)

    @player_command(turn, "status", "The turn, the deadline, and who is ready")
    async def status(self, request: Request, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            public_only = world.fleet(Seat(""))
            pictures = [public_only.picture(battle)] if battle else public_only.pictures
            text = "\n\n".join(public.status(one.board) for one in pictures)
            return [Message(text or "There is no battle yet."), *_proposal_for(world)]

        return await request.bot.transactions.look(_to_follow(request), request.command, act)

    @player_command(
        turn,
        "forfeit",
        "With no referee: make a side concede that has not been ready for 14 days",
        side=("The silent side", suggestions.sides),
    )
    async def forfeit(self, request: Request, side: str, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            if world.campaign.refereed:
                raise Refusal("This campaign has a referee, who can open the turn with `/turn next`.")
            found = running_battle(world, battle)
            name = bold(unrefereed.forfeit(world, found, side))
            request.confirm(f"Make {name} concede {bold(found.board.name)}? This cannot be undone.")
            return Message(f"{name} has conceded.")

        async with request.session(referee=False) as session:
            request.seat()
            return await request.bot.transactions.run(session, act)

    @player_command(turn, "mentions", "Whether I mention you as a turn opens, and in reminders", on="False stops them")
    async def mentions(self, request: Request, on: bool) -> Reply:
        def act(world: World) -> None:
            others = [user_id for user_id in world.campaign.unmentioned if user_id != request.caller.user_id]
            world.campaign.unmentioned = others if on else [*others, request.caller.user_id]

        async with request.session(referee=False) as session:
            await request.bot.transactions.run(session, act)
        return Message(f"I will {'' if on else 'not '}mention you in {bold(request.campaign.name)}.")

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
        request: Request,
        when: str | None = None,
        every: str | None = None,
        timezone: str | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            board = running_battle(world, battle).board
            new = read_deadline(board.deadline, when, every, timezone, world.campaign.timezone, world.now)
            if new != board.deadline:
                board.deadline = new
                world.emit(BattleNotice("deadline", board))
            due = public.deadline(board) or "There is no deadline. Set one with `when`, such as `24h`."
            closed = f"Turn {board.turn} has closed. `/turn reopen` lets it take orders again."
            return Message(lines(due, closed if board.closed else None))

        return await request.as_referee(act, slow=True)
