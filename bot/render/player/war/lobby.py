"""The notice of a war that anyone on a server may join."""

from bot.basics.text import bold, counted, esc, listing
from bot.model.campaign import Campaign
from bot.model.policy import CHALLENGE_DAYS, DAY
from bot.model.war.events import LobbyNotice
from bot.model.war.header import WarEntry
from bot.render.message import Controls, Message, lines
from bot.render.player.war import public, scenes


def _seats(entry: WarEntry) -> str:
    empty = entry.terms.sides - len(entry.joined)
    rest = f" The computer takes the {counted(empty, 'seat')} left at the start." if empty else " Every seat is taken."
    return f"Playing: {listing([f'<@{person}>' for person in entry.joined])}.{rest}"


def notice(event: LobbyNotice, campaign: Campaign) -> Message:
    """Each one takes the place of the last, so it says everything."""
    entry, game = event.entry, campaign.game
    assert game is not None
    news = {"posted": "is opening a war.", "joined": "has joined.", "left": "has left."}
    text = lines(
        f"<@{event.user_id}> {news[event.kind]}",
        "Hidden fleets move between the stars, and fight real battles where they meet. It is played by DM, with no "
        "referee, and a turn takes about a minute.",
        public.terms(entry.terms),
        "The map is the opener's own, and homes are drawn by lot." if event.file else None,
        _seats(entry),
        f"-# <@{game.founder}> presses Start, by <t:{int(game.played_at + CHALLENGE_DAYS * DAY)}:f> at the latest.",
    )
    message = Message(text, esc(campaign.name), controls=Controls(["warjoin", "warleave", "warstart"]))
    message.star_map = scenes.file_scene(event.file) if event.file else None
    return message


def posted(campaign: Campaign) -> Message:
    text = lines(
        f"The notice of {bold(campaign.name)} is posted, and anyone here may join.",
        "Next: **Start**, now to play the computer, or once your friends have joined. **Leave** takes the notice back.",
    )
    return Message(text, controls=Controls(["warstart", "warleave"]))


def waiting(campaign: Campaign) -> Message:
    """For someone who has joined."""
    entry = campaign.require_war()
    text = lines(f"{bold(campaign.name)} has not started yet.", public.terms(entry.terms), _seats(entry))
    return Message(text, controls=Controls(["warstart", "warleave"]))


def joined(campaign: Campaign) -> Message:
    assert campaign.game is not None
    text = (
        f"You have joined {bold(campaign.name)}. It begins when <@{campaign.game.founder}> presses Start, and your "
        "reports will come by DM. Until then, **Leave** takes this back."
    )
    return Message(text, controls=Controls(["warleave"]))
