"""A side's absence, in words."""

from bot.basics.text import bold
from bot.model.campaign import Campaign, Side
from bot.model.events import AbsenceNotice
from bot.model.policy import GONE_DAYS, WARNING_DAYS
from bot.render.message import Message, moment

RULE = f"A side that is away for {GONE_DAYS} days, after a warning, can be made to concede."


def _powers(side: Side, campaign: Campaign) -> str:
    if campaign.is_lent(side):
        return "change a deadline without asking that side, but nothing else while the computer fights for it"
    if campaign.at_war:
        return "change the deadline, end the war or delete it without asking that side"
    if campaign.is_fighting(side):
        return "make it concede with `/turn forfeit`, or hand it to the computer with `/side computer`"
    return "change the terms or delete the campaign without asking that side"


def notice(news: AbsenceNotice, campaign: Campaign) -> Message:
    side, powers = bold(campaign.name_of(news.side)), _powers(campaign.side_by_id(news.side), campaign)
    texts = {
        "warned": (
            f"⏳ {side} has been away for {GONE_DAYS - WARNING_DAYS} days or more. From {moment(news.gone_at)} it "
            f"counts as gone, and the others may {powers}. Any order or press by one of its players stops that."
        ),
        "gone": (
            f"{side} is gone. The others may {powers}. If such a proposal is waiting for it, type that again. Its "
            "secrets stay closed, and its players may come back."
        ),
        "back": f"{side} is back.",
    }
    return Message(texts[news.kind], "Absence" if news.kind == "warned" else "", ping=news.kind == "warned")
