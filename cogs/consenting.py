"""With no referee, puts a referee's command to the sides before it runs."""

import secrets
from collections.abc import Mapping, MutableMapping
from dataclasses import replace

import discord

from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import esc
from bot.engine.campaign import consent
from bot.engine.campaign.world import World
from bot.model.campaign import Proposal
from bot.render.player import proposals as words
from bot.service.transactions import Session, Transactions

MOST_AN_HOUR = 10  # by one person, as each mentions the others
LONGEST = 1500


class Proposed(Exception):
    """Stops a command that waits for the consent of other sides."""


class Untried(Exception):
    """The command is to be tried before it is proposed."""


def _shown(options: Mapping[str, object]) -> str:
    """In full, so that no one agrees to more than they have read."""

    def shown(value: object) -> str:
        return getattr(value, "mention", None) or f"“{esc(tidy(str(getattr(value, 'filename', value))))}”"

    text = ", ".join(f"`{key}` {shown(value)}" for key, value in options.items())
    if len(text) > LONGEST:
        raise Refusal(f"Those options come to more than {LONGEST} characters, which is the limit with no referee.")
    return text


async def obtain(
    transactions: Transactions,
    session: Session,
    options: Mapping[str, object],
    recent: MutableMapping[int, int],
    *,
    tried: bool,
) -> bool:
    """Returns only if the command may run: True if the sides agreed to it. `recent` has each proposal's maker."""
    command, user_id = session.command, session.command.caller.user_id
    options = {key: value for key, value in options.items() if key != "battle"}
    values = {key: getattr(value, "id", value) for key, value in options.items()}
    # A file does not keep until the others answer, and an export is for the person who asked.
    by_hand = command.name.endswith("export") or any(isinstance(one, discord.Attachment) for one in options.values())
    number = secrets.randbelow(10**9 - 1) + 1

    def ask(world: World) -> Proposal | str:
        if (use := consent.read(world, command.name, values, command.battle)) is None:
            return "free"
        battle = {"battle": use.board.name} if use.board and world.campaign.battles[1:] else {}
        plain = {key: one for key, one in (values | battle).items() if isinstance(one, str | int | float)}
        typed = Proposal(
            number, command.name, _shown({**options, **battle}), None if by_hand else plain, user_id, world.now, []
        )
        outcome = consent.ask(world, use, typed)
        if outcome is typed and list(recent.values()).count(user_id) >= MOST_AN_HOUR:
            raise Refusal(f"You have made {MOST_AN_HOUR} proposals in an hour, which is the limit. Try again later.")
        if outcome is typed and use.can_be_tried and not tried:
            raise Untried
        return outcome

    asking = replace(session, command=replace(command, name="proposal", options=f"{command.name} {command.options}"))
    outcome = await transactions.run(asking, ask, look_back=command.name == "/battle reveal")
    if isinstance(outcome, Proposal):
        recent[outcome.number] = outcome.proposer
        raise Proposed(words.waiting(outcome, outcome.proposer == user_id))
    return outcome == "agreed"
