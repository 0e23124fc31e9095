"""/referee."""

import math

from bot.delivery.addressing import MESSAGE, REFEREES
from bot.errors import Refusal
from bot.game.referee import overrides
from bot.game.referee.explain import explain
from bot.game.referee.lookup import find_battle, ship_in
from bot.game.referee.overrides import AdjustmentForm, When
from bot.game.table import Table
from bot.picture.fleet import Deployment
from bot.render.message import Message, Reply, lines
from bot.render.player import contacts, scenes
from bot.render.referee import replies, truth
from bot.rules.results import LADDERS, Mode
from bot.store.records import Receipt
from bot.text import bold, counted
from bot.validation import checked
from cogs import suggestions
from cogs.base import Commands
from cogs.confirming import confirm
from cogs.declaring import group, referee_command
from cogs.responding import Interaction

_GRANTABLE = list(dict.fromkeys(result for ladder in LADDERS.values() for result in ladder))
_WHEN = "Now, or as the next turn opens; the default is now in live pace"
INBOX_PAGE = 5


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
        interaction: Interaction,
        side: str | None = None,
        centre: str | None = None,
        radius: float | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(table: Table) -> Reply:
            name = None if side is None else table.campaign.side(side).name
            found = find_battle(table, battle, side=name)
            message = truth.view(found) if name is None else contacts.overview(found.picture(name))
            scene = message.scene or scenes.side_scene(found.picture(name or ""))
            message.scene = scenes.frame(scene, ship_in(table, found, centre) if centre else None, radius)
            return message

        return await self.as_referee(interaction, act)

    @referee_command(
        referee,
        "explain",
        "Why one ship does or does not see another",
        ship=("The ship that looks", suggestions.every_ship),
    )
    async def explain_command(self, interaction: Interaction, ship: str, target: str) -> Reply:
        return await self.as_referee(interaction, lambda table: truth.explanation(explain(table, ship, target)))

    @referee_command(
        referee,
        "inbox",
        "DMs that could not reach you",
        page="Which page, from the newest",
        clear="Discard them all, instead of waiting for your DMs to open",
    )
    async def inbox(self, interaction: Interaction, page: int = 1, clear: bool = False) -> Reply:
        store, reader = self.bot.outbox.store, interaction.user.id
        async with self.session(interaction, referee=True) as session:
            waiting = await store.waiting(session.campaign_id, REFEREES, 0, -1)
            unread = [row for row in waiting if all(receipt.recipient != reader for receipt in row.receipts)]
            if not unread:
                return Message("Nothing is waiting: every DM has reached you.")
            if clear:
                confirm(interaction, f"Discard {counted(len(unread), 'message')} unread? This cannot be undone.")
                for row in unread:
                    await store.record(row.id, [Receipt(reader, 0, 0)], done=False)
                self.bot.outbox.retry_stuck(session.campaign_id)
                return Message(f"Discarded {counted(len(unread), 'message')}.")
            pages = math.ceil(len(unread) / INBOX_PAGE)
            if not 1 <= page <= pages:
                raise Refusal(f"`page` must be from 1 to {pages}.")
            messages = []
            end = len(unread) - (page - 1) * INBOX_PAGE
            for row in unread[:end][-INBOX_PAGE:]:
                messages.append(MESSAGE.validate_json(row.body))
                messages[-1].file = await store.file(row)
        cause = self.bot.outbox.why_unreachable(session.campaign_id, reader)
        self.bot.outbox.retry_stuck(session.campaign_id)
        lead = f"{counted(len(unread), 'message')} could not reach you by DM. This is page {page} of {pages}."
        return [Message(lines(lead, "They are sent as soon as Discord lets me.", cause)), *messages]

    @referee_command(referee, "log", "The audit log: who changed what, and when", entries="How many (default 20)")
    async def log(self, interaction: Interaction, entries: int = 20) -> Reply:
        async with self.session(interaction, referee=True) as session:
            return truth.audit_log(await self.desk.store.audit(session.campaign_id, max(1, min(entries, 5000))))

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
        interaction: Interaction,
        side: str,
        target: str,
        result: str,
        ship: str | None = None,
        when: When | None = None,
        battle: str | None = None,
    ) -> Reply:
        return await self.as_referee(
            interaction,
            lambda table: replies.overridden(overrides.grant(table, side, target, result, ship, when, battle)),
        )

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
        interaction: Interaction,
        side: str,
        target: str,
        turns: int | None = None,
        when: When | None = None,
        battle: str | None = None,
    ) -> Reply:
        return await self.as_referee(
            interaction,
            lambda table: replies.overridden(overrides.hide(table, side, target, turns, when, battle)),
        )

    @referee_command(
        referee,
        "plant",
        "Place a false contact",
        side=("The side that sees it", suggestions.sides),
        when=_WHEN,
    )
    async def plant(
        self,
        interaction: Interaction,
        side: str,
        x: float,
        y: float,
        course: float | None = None,
        velocity: float | None = None,
        when: When | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(table: Table) -> Reply:
            where = checked(Deployment, {"x": x, "y": y, "course": course, "velocity": velocity})
            return replies.overridden(overrides.plant(table, side, where, when, battle))

        return await self.as_referee(interaction, act)

    @referee_command(
        referee,
        "withdraw",
        "Take back a hide, or a grant or plant that waits for the next turn",
        number="Its number in /referee view",
    )
    async def withdraw(self, interaction: Interaction, number: int, battle: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            found, withdrawn = overrides.withdraw(table, number, battle)
            return Message(lines(f"Withdrawn: {truth.override(withdrawn)}.", truth.overrides(found)))

        return await self.as_referee(interaction, act)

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
        interaction: Interaction,
        modifier: int,
        reason: str,
        side: str | None = None,
        ship: str | None = None,
        target: str | None = None,
        mode: Mode | None = None,
        turns: int | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(table: Table) -> Reply:
            form = checked(AdjustmentForm, {"modifier": modifier, "reason": reason, "turns": turns})
            listed = truth.adjustments(overrides.adjust(table, form, side, ship, target, mode, battle))
            return Message(lines("Done, and logged. Your modifiers, for every roll from now on:", listed or "None."))

        return await self.as_referee(interaction, act)

    @referee_command(
        referee,
        "announce",
        "Tell one side or everyone",
        text="What to say",
        side=("One side; else everyone", suggestions.sides),
    )
    async def announce(self, interaction: Interaction, text: str, side: str | None = None) -> Reply:
        def act(table: Table) -> Reply:
            told = overrides.announce(table, text, side).side
            return Message(f"Sent to {bold(told) if told else 'the public channel'}.")

        return await self.as_referee(interaction, act)
