"""Checks a war's notice, and the replies to those who post it, join it and leave it."""

import re

from bot.model.policy import CHALLENGE_DAYS, DAY
from bot.model.war import actions
from bot.model.war.header import USUAL_INTERVAL
from tests.support.soak_war_news import NEWS, seconds, terms
from tests.support.soak_war_reading import sentence_checks

IN_THE_LOBBY = actions.PostWar, actions.JoinWar, actions.LeaveWar
NOTICE_DUE = {("deed",), ("players",), ("seats",)}
LOBBY = sentence_checks()
LOBBY.borrow(NEWS, terms)
_DEEDS = {"is opening a war": actions.PostWar, "has joined": actions.JoinWar, "has left": actions.LeaveWar}


class Lobby:
    """The truth before the start, from what people have done and never from the campaign's record of it."""

    def __init__(self):
        self.terms = self.opener = self.posted_at = None
        self.person = self.action = None  # the last to act, and what they did
        self.seated = []

    def note(self, person, action, now):
        self.person, self.action = person, action
        if isinstance(action, actions.PostWar):
            self.terms, self.opener, self.posted_at = action.terms, person, now
        if isinstance(action, actions.LeaveWar):
            self.seated.remove(person)
        else:
            self.seated.append(person)


def _is_about(reading, kind, name):
    return isinstance(reading.truth.action, kind) and name == reading.world.campaign.name


@LOBBY.line(r"The notice of (.+) is posted, and anyone here may join\.")
def notice_posted(reading, name):
    assert _is_about(reading, actions.PostWar, name)


@LOBBY.line(r"Next: Start, now to play the computer, or once your friends have joined\.|Leave takes the notice back\.")
def next_for_the_opener(reading):
    assert reading.truth.seated == [reading.truth.person] == [reading.truth.opener]


@LOBBY.line(r"You have (joined|left) (.+)\.")
def joined_or_left(reading, deed, name):
    assert _is_about(reading, _DEEDS[f"has {deed}"], name)


@LOBBY.line(r"It begins when <@(\d+)> presses Start, and your reports will come by DM\.")
def begins_when(reading, opener):
    assert int(opener) == reading.truth.opener and not reading.world.campaign.policy.has_channels


@LOBBY.line(r"Until then, Leave takes this back\.")
def may_leave(reading):
    assert reading.truth.person in reading.truth.seated


@LOBBY.line(rf"<@(\d+)> ({'|'.join(_DEEDS)})\.")
def lobby_news(reading, person, deed):
    reading.tell("deed")
    assert int(person) == reading.truth.person and isinstance(reading.truth.action, _DEEDS[deed])


@LOBBY.line(
    r"Hidden fleets move between the stars, and fight real battles where they meet\.|"
    r"It is played by DM, with no referee, and a turn takes about a minute\."
)
def invitation(reading):
    assert not reading.world.campaign.policy.has_channels and not reading.world.campaign.referees


@LOBBY.line(r"(Each|With two or more people, each) turn has (\d+) (minute|hour|day)s?\.")
def pace_offered(reading, condition, count, unit):
    every = reading.truth.terms.every
    assert (condition == "Each") == bool(every) and seconds(count, unit) == (every or USUAL_INTERVAL)


@LOBBY.line(r"Playing: (PEOPLE)\.")
def playing(reading, people):
    reading.tell("players")
    assert [int(id_) for id_ in re.findall(r"\d+", people)] == reading.truth.seated


@LOBBY.line(r"The computer takes the (\d) seats? left at the start\.|Every seat is taken\.")
def seats_left(reading, empty):
    reading.tell("seats")
    assert int(empty or 0) == reading.truth.terms.sides - len(reading.truth.seated)


@LOBBY.line(r"-# <@(\d+)> presses Start, by <t:(\d+):f> at the latest\.")
def who_starts(reading, opener, at):
    assert int(opener) == reading.truth.opener
    assert int(at) == int(reading.truth.posted_at) + CHALLENGE_DAYS * DAY
