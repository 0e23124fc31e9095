"""/referee."""

from functools import partial

from bot.basics.errors import Refusal
from bot.formats.validation import checked
from bot.model.actions.battles import AdjustRolls, GrantResult, HideTarget, PlantContact, When, WithdrawOverride
from bot.model.actions.campaigns import Announce
from bot.model.orders import Placement
from bot.model.results import Mode
from bot.render.message import Reply
from bot.render.referee import truth, views
from bot.render.referee.war import views as war_views
from bot.rules.sensors import pool, signature
from cogs import inbox, suggestions
from cogs.answering import Commands
from cogs.declaring import group, referee_command
from cogs.request import Request

_GRANTABLE = list(dict.fromkeys(result for rules in (signature, pool) for result in rules.TABLE.ladder))
_WHEN = "Now, or as the next turn opens; the default is now in live pace"
MOST_LOG_ENTRIES = 5000


class Referee(Commands):
    referee = group("referee", "The truth, and overrides (referees)")

    @referee_command(
        referee,
        "view",
        "The truth, or exactly what a side sees",
        centre=("A ship or star system to centre the map on", suggestions.or_systems(suggestions.every_ship)),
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
        if request.means_war:
            return await request.look("referee", partial(war_views.view, side, centre))
        return await request.look("referee", partial(views.table, side, centre, radius))

    @referee_command(
        referee,
        "explain",
        "Why one ship does or does not see another",
        ship=("The ship that looks", suggestions.every_ship),
    )
    async def explain_command(self, request: Request, ship: str, target: str) -> Reply:
        return await request.look("referee", partial(views.explanation, ship, target))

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
        request.require("referee")
        if not 1 <= entries <= MOST_LOG_ENTRIES:
            raise Refusal(f"`entries` must be from 1 to {MOST_LOG_ENTRIES}.")
        return truth.audit_log(await request.bot.transactions.store.audit(request.campaign_id, entries))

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
        return await request.act(GrantResult(side=side, when=when, target=target, result=result, ship=ship))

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
        request.require("referee")
        return await request.act(checked(HideTarget, {"side": side, "when": when, "target": target, "turns": turns}))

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
        request.require("referee")
        where = checked(Placement, {"x": x, "y": y, "course": course, "velocity": velocity})
        return await request.act(PlantContact(side=side, when=when, where=where))

    @referee_command(
        referee,
        "withdraw",
        "Take back a hide, or a grant or plant that waits for the next turn",
        number="Its number in /referee view",
    )
    async def withdraw(self, request: Request, number: int, battle: str | None = None) -> Reply:
        return await request.act(WithdrawOverride(number=number))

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
        request.require("referee")
        scope = {"side": side, "ship": ship, "target": target, "mode": mode, "turns": turns}
        return await request.act(checked(AdjustRolls, {"modifier": modifier, "reason": reason} | scope))

    @referee_command(
        referee,
        "announce",
        "Tell one side or everyone",
        text="What to say",
        side=("One side; else everyone", suggestions.sides),
    )
    async def announce(self, request: Request, text: str, side: str | None = None) -> Reply:
        request.require("referee")
        if not 0 < len(text.strip()) <= 1500:
            raise Refusal("An announcement may have from 1 to 1,500 characters.")
        return await request.act(Announce(text=text.strip(), side=side))
