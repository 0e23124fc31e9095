"""Proposals, in words."""

from bot.basics.text import name_list
from bot.model.campaign import Proposal
from bot.model.events import ProposalNotice
from bot.render.message import Controls, Message, lines

_RULE = (
    "-# It needs your side's consent. If you neither answer nor play for 14 days it can go ahead, unless it would "
    "give away your secrets."
)


def typed(proposal: Proposal) -> str:
    return f"`{proposal.command}`" + (f" with {proposal.options}" if proposal.options else "")


def _warning(proposal: Proposal) -> str | None:
    match proposal.command.split()[-1]:
        case "export":
            return "⚠️ That gives them every side's secrets."
        case "reveal" | "referee":
            return "⚠️ That shows every side's secrets."
        case "settings" if "`open_table` “True”" in proposal.options:
            return "⚠️ Your reports would be posted whoever can read them."
        case "join":
            return "A player sees all that their side knows, and remembers what their last side knew."
        case "undo":
            return "That erases this turn, with your orders for it."
        case "delete" | "end" | "discard" | "remove":
            return "⚠️ That cannot be undone."
    return None


def question(proposal: Proposal) -> Message:
    text = lines(f"<@{proposal.proposer}> proposes {typed(proposal)}.", _warning(proposal), _RULE)
    return Message(text, "A proposal", controls=Controls(["agree", "decline"], turn=proposal.number), ping=True)


def notice(news: ProposalNotice) -> Message:
    proposal = news.proposal
    if news.kind == "made":
        return question(proposal)
    if news.kind == "failed":
        return Message(f"{typed(proposal)} could not be done. {news.why}")
    if news.kind == "declined":
        verb = "has taken back" if news.user_id == proposal.proposer else "has declined"
        return Message(f"<@{news.user_id}> {verb} {typed(proposal)}.")
    again = f" <@{proposal.proposer}> can type it again, within a day." if proposal.values is None else ""
    return Message(f"Every side has agreed to {typed(proposal)}.{again}")


def waiting(proposal: Proposal, is_own: bool) -> Message:
    text = (
        f"With no referee, {typed(proposal)} needs the consent of {name_list(proposal.awaited)}. I have asked, and "
        "`/turn status` asks them too."
    )
    if not is_own:
        return Message(text)
    return Message(f"{text} Decline takes it back.", controls=Controls(["decline"], turn=proposal.number))
