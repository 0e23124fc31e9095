"""Reads a message of a war sentence by sentence. A sentence that no check knows, or a fact left out, is a failure."""

import re
from collections import Counter

from bot.rules.war.numbers import SIDE_NAMES
from bot.rules.war.star_names import STAR_NAMES
from tests.support.soak_reading import Lines, Untrue

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"
SIDE, STAR = (rf"(?:{'|'.join(names)})\b" for names in (SIDE_NAMES, STAR_NAMES))
COUNT = rf"(?:{'|'.join(_NUMBERS)}|{'|'.join(map(str.title, _NUMBERS))}|\d+(?:,\d\d\d)*)\b"
SHIP = r"(?:the [\w -]+ )?\*[^*]+\*"
FLEET = rf"(?:{COUNT} ships|{SHIP}) \({COUNT} points?\)"
_WORDS = {
    "SIDES": rf"{SIDE}(?:(?:, | and ){SIDE})*",
    "SIDE": SIDE,
    "STARS": rf"{STAR}(?:(?:, | and ){STAR})*",
    "STAR": STAR,
    "COUNT": COUNT,
    "SHIP": SHIP,
    "FLEET": FLEET,
    "LOSSES": rf"(?:{SHIP} and {SHIP}|{SHIP}|{COUNT} ships?(?:, {SHIP} among them)?)",
    "BATTLE": rf"(?:\w+ )?Battle (?:\d+ )?of {STAR}",
    "FORCE": r"[A-Z]\w+(?: \d+)?",
    "PEOPLE": r"<@\d+>(?:(?:, | and )<@\d+>)*",
    "MOMENT": r"<t:(\d+):F> \(<t:\d+:R>\)",
}


def sentence_checks():
    return Lines(knows_every_line=True, words=_WORDS)


def number(word):
    return _NUMBERS.index(word.lower()) if word.isalpha() else int(word.replace(",", ""))


def sides_in(text):
    return sorted(re.findall(SIDE, text or ""))


def stars_in(text):
    return sorted(re.findall(STAR, text or ""))


def check_names(text, hulls):
    """A list of ships, which may end by saying how many more there are."""
    listed, more = re.fullmatch(r"(.*?)(?: and (\d+) more)?", text).groups()
    names = Counter(re.split(", | and ", listed))
    assert names <= Counter(hull.name for hull in hulls) and names.total() + int(more or 0) == len(hulls)


class WarReading:
    """`due` are the facts that the message must tell, each once."""

    def __init__(self, truth, world, now):
        self.truth, self.world, self.now, self.board = truth, world, now, world.war.board
        self.side = self.fight = None  # the reader, and the battle that was named last
        self.due = set()

    def tell(self, *fact):
        assert fact in self.due, f"{fact} is not so, or has been told already"
        self.due.remove(fact)

    def read(self, checks, text):
        """Returns the names of the checks that it met. A lesson is read whole."""
        lines = (line.removeprefix("> ") for line in text.replace("**", "").splitlines())
        sentences = (line if line.startswith("💡") else line.replace(". ", ".\n") for line in lines)
        met = checks.read(self, "\n".join(sentences))
        if self.due:
            raise Untrue(f"Not told: {sorted(self.due, key=str)}")
        return met
