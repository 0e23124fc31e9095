"""/referee."""

from typing import Annotated

from pydantic import BaseModel, Field

from bot.basics.errors import Refusal
from bot.basics.text import bold
from bot.engine.battle.referee import overrides
from bot.engine.battle.referee.explain import explain
from bot.engine.battle.referee.overrides import When, occasion
from bot.engine.battle.table import picture_of
from bot.engine.campaign.lookup import find_battle, running_battle, ship_in
from bot.engine.campaign.world import World
from bot.formats.validation import checked
from bot.model.battle import Adjustment
from bot.model.events import Announcement
from bot.model.orders import Placement
from bot.model.results import Mode
from bot.render.message import Message, Reply, lines
from bot.render.player import contacts, scenes
from bot.render.referee import replies, truth
from bot.rules.sensors import pool, signature
from cogs import inbox, suggestions
from cogs.answering import Commands
from cogs.declaring import group, referee_command
from cogs.request import Request

_GRANTABLE = list(dict.fromkeys(result for rules in (signature, pool) for result in rules.TABLE.ladder))
_WHEN = "Now, or as the next turn opens; the default is now in live pace"
MOST_LOG_ENTRIES = 5000


class _Lasting(BaseModel):
    turns: Annotated[int, Field(ge=1, le=10_000)] | None = None


class _Modifier(_Lasting):
    modifier: Annotated[int, Field(ge=-100, le=100)]
    reason: Annotated[str, Field(min_length=1, max_length=100)]


class Referee(Commands):
    referee = group("referee", "The truth, and overrides (referees)")

    @referee_command(
        referee,
        "view",
        "The truth, or exactly what a side sees",
        centre=("A ship to centre the map on", suggestions.every_ship),
        radius="MU to show around the centre",
    )
    async def view(
        self,
        request: Request,
        side: str | None = None,
        centre: str | None = None,
        radius: float | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            name = None if side is None else world.campaign.side(side).name
            found = find_battle(world, battle, side=name)
            message = truth.view(found) if name is None else contacts.overview(picture_of(found, name))
            scene = message.scene or scenes.side_scene(picture_of(found, name or ""))
            message.scene = scenes.frame(scene, ship_in(found, centre) if centre else None, radius)
            return message

        return await request.as_referee(act)

    @referee_command(
        referee,
        "explain",
        "Why one ship does or does not see another",
        ship=("The ship that looks", suggestions.every_ship),
    )
    async def explain_command(self, request: Request, ship: str, target: str) -> Reply:
        return await request.as_referee(lambda world: truth.explanation(explain(world, ship, target)))

    @referee_command(
        referee,
        "inbox",
        "DMs that could not reach you",
        page="Which page, from the newest",
        clear="Discard them all, instead of waiting for your DMs to open",
    )
    async def read_inbox(self, request: Request, page: int = 1, clear: bool = False) -> Reply:
        return await (inbox.discard(request) if clear else inbox.show(request, page))

    @referee_command(referee, "log", "The audit log: who changed what, and when", entries="How many (default 20)")
    async def log(self, request: Request, entries: int = 20) -> Reply:
        async with request.session(referee=True) as session:
            if not 1 <= entries <= MOST_LOG_ENTRIES:
                raise Refusal(f"`entries` must be from 1 to {MOST_LOG_ENTRIES}.")
            return truth.audit_log(await request.bot.transactions.store.audit(session.campaign_id, entries))

    @referee_command(
        referee,
        "grant",
        "Give a side a result on an enemy object",
        side=("The side that gets it", suggestions.sides),
        result=("The result", suggestions.among(lambda: _GRANTABLE)),
        ship=("The one ship that may fire with it; else all", suggestions.every_ship),
        when=_WHEN,
    )
    async def grant(
        self,
        request: Request,
        side: str,
        target: str,
        result: str,
        ship: str | None = None,
        when: When | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            return replies.overridden(overrides.grant(world, occasion(world, side, battle, when), target, result, ship))

        return await request.as_referee(act)

    @referee_command(
        referee,
        "hide",
        "Take away a side's results on an object",
        side=("The side that loses them", suggestions.sides),
        target=("An enemy ship, or one of that side's labels", suggestions.every_ship),
        turns="For how many turns (default 1)",
        when=_WHEN,
    )
    async def hide(
        self,
        request: Request,
        side: str,
        target: str,
        turns: int | None = None,
        when: When | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            at, lasting = occasion(world, side, battle, when), checked(_Lasting, {"turns": turns})
            return replies.overridden(overrides.hide(world, at, target, lasting.turns or 1))

        return await request.as_referee(act)

    @referee_command(
        referee,
        "plant",
        "Place a false contact",
        side=("The side that sees it", suggestions.sides),
        when=_WHEN,
    )
    async def plant(
        self,
        request: Request,
        side: str,
        x: float,
        y: float,
        course: float | None = None,
        velocity: float | None = None,
        when: When | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            where = checked(Placement, {"x": x, "y": y, "course": course, "velocity": velocity})
            return replies.overridden(overrides.plant(world, occasion(world, side, battle, when), where))

        return await request.as_referee(act)

    @referee_command(
        referee,
        "withdraw",
        "Take back a hide, or a grant or plant that waits for the next turn",
        number="Its number in /referee view",
    )
    async def withdraw(self, request: Request, number: int, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            found = running_battle(world, battle)
            withdrawn = overrides.withdraw(world, found, number)
            return Message(lines(f"Withdrawn: {truth.override(withdrawn)}.", truth.overrides(found)))

        return await request.as_referee(act)

    @referee_command(
        referee,
        "adjust",
        "Add a modifier of your own to rolls or costs",
        modifier="Positive helps the observer; 0 removes the one with this reason",
        reason="Shown in the working: to referees now, and to everyone if the battle is revealed",
        side=("Only when this side looks", suggestions.sides),
        ship=("Only when this ship looks", suggestions.every_ship),
        target=("Only against this ship", suggestions.every_ship),
        mode="Only in this mode (signature rules)",
        turns="For the rest of this turn and this many more; else until removed",
    )
    async def adjust(
        self,
        request: Request,
        modifier: int,
        reason: str,
        side: str | None = None,
        ship: str | None = None,
        target: str | None = None,
        mode: Mode | None = None,
        turns: int | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            form = checked(_Modifier, {"modifier": modifier, "reason": reason, "turns": turns})
            name = world.campaign.side(side).name if side else None
            found = running_battle(world, battle, name)
            observer = ship_in(found, ship, name).id if ship else None
            seen = ship_in(found, target, name, enemy=True).id if target else None
            last_turn = found.board.turn + form.turns if form.turns else None
            overrides.adjust(found, Adjustment(form.modifier, form.reason, name, observer, seen, mode, last_turn))
            listed = truth.adjustments(found) or "None."
            return Message(lines("Done, and logged. Your modifiers, for every roll from now on:", listed))

        return await request.as_referee(act)

    @referee_command(
        referee,
        "announce",
        "Tell one side or everyone",
        text="What to say",
        side=("One side; else everyone", suggestions.sides),
    )
    async def announce(self, request: Request, text: str, side: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            if not 0 < len(text.strip()) <= 1500:
                raise Refusal("An announcement may have from 1 to 1,500 characters.")
            told = world.campaign.side(side).name if side else None
            world.emit(Announcement(text.strip(), told, is_the_referees=True))
            return Message(f"Sent to {bold(told) if told else 'the public channel'}.")

        return await request.as_referee(act)
