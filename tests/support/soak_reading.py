"""Reads a report clause by clause, whatever its layout. A clause that no one here knows is a failure."""

import re
from collections import Counter
from contextlib import contextmanager

from tests.support.soak_plans import SIDES

_SIDE = f"(?:{'|'.join(SIDES)})"
_NAME = rf"(?:{_SIDE}-\d+(?: flight \d+(?:/\d+)*)?|Decoy \d+)"
_LABEL = r"[A-Z]{1,2}\d+\b"
WORDS = {
    "SIDE": _SIDE,
    "NAMES": rf"{_NAME}(?:(?:, | and ){_NAME})*",
    "NAME": _NAME,
    "LABELS": rf"{_LABEL}(?:(?:, | and ){_LABEL})*",
    "LABEL": _LABEL,
    "POINT": r"\((-?[\d.]+), (-?[\d.]+)\)",
    "NUMBER": r"-?\d+(?:\.\d+)?",
    "DICE": r"(?:`[1-6 ]+`|shot down)",
    "WEAPONS": r"(?:\d+× )?[a-z][\w-]*(?:, (?:\d+× )?[a-z][\w-]*)*",
}
_BETWEEN = re.compile(r"(?:[^\w`/(]|and\b)*")
_CLAUSES = []


class Untrue(AssertionError):
    pass


@contextmanager
def quoting(what, text):
    try:
        yield
    except Untrue as untrue:
        untrue.add_note(f"{what}:\n{text}")
        raise


def with_ids(plan, text):
    """The checks go by the sides' ids. A side that has been renamed must never be shown by its id."""
    for side, name in plan.names.items():
        if name != side and (shown := re.search(rf".*\b{side}\b(?!\\?-\d).*", text)):
            raise Untrue(f"An id in place of a name: {shown[0]}")
        text = text.replace(name, side)
    return text


def _compiled(pattern, words=WORDS):
    return re.compile(re.sub("|".join(words), lambda word: words[word[0]], pattern))


def _lines_of(text):
    return text.replace("**", "").replace("\\", "").splitlines()


def _check(check, reading, match):
    try:
        check(reading, *match.groups())
    except (AssertionError, LookupError, ValueError) as error:
        raise Untrue(f"Untrue ({check.__name__}): {match[0]}") from error
    return check.__name__


class Lines:
    """The checks of a kind of message that makes one statement in each line."""

    def __init__(self, *, knows_every_line, words=WORDS):
        self._checks, self._knows_every_line, self._words = [], knows_every_line, words

    @property
    def names(self):
        return [check.__name__ for *_, check in self._checks]

    def copy(self):
        """For a kind of message that has all of these statements, and more."""
        more = Lines(knows_every_line=self._knows_every_line, words=self._words)
        more._checks = list(self._checks)
        return more

    def line(self, pattern):
        return lambda check: self._checks.append((pattern, _compiled(pattern, self._words), check)) or check

    def borrow(self, other, *checks):
        """Takes those checks from another kind of message, whose words for names and sides may differ."""
        patterns = {check: pattern for pattern, _, check in other._checks}
        for check in checks:
            self.line(patterns[check])(check)

    def read(self, reading, text):
        """Returns the names of the checks that it met."""
        met = []
        for line in filter(None, _lines_of(text)):
            for _, pattern, check in self._checks:
                if match := pattern.fullmatch(line):
                    met.append(_check(check, reading, match))
                    break
            else:
                if self._knows_every_line:
                    raise Untrue(f"Unknown words: {line}")
        return met


def clause(pattern):
    """Registers a check, which is given the reading and the pattern's groups. The longest match is the one meant."""

    def register(check):
        _CLAUSES.append((_compiled(pattern), check))
        return check

    return register


def every_clause():
    return [check.__name__ for _, check in _CLAUSES]


def names_in(text):
    """`Red-1 flight 1/2` is two groups."""
    split = [name.rpartition(" ") for name in re.findall(_NAME, text)]
    return [stem + space + last for stem, space, lasts in split for last in lasts.split("/")]


def labels_in(text):
    return re.findall(_LABEL, text)


def faces_in(text):
    return Counter(map(int, re.findall("[1-6]", text or "")))


def tally_in(text):
    return Counter({name: int(count or 1) for count, name in re.findall(r"(?:(\d+)× )?([^, ][^,]*)", text or "")})


class Reading:
    """One side's report. A clause is about the ships or the contacts that were named last."""

    def __init__(self, truth, side, known, *, is_opening):
        self.truth, self.side, self.is_opening = truth, side, is_opening
        self.known = known  # the side's contacts before this report
        self.battle, self.turn, self.before = truth.battle, truth.turn, truth.closed[truth.turn - 1]
        self.board, self.force, self.objects = self.battle.board, self.battle.forces[side], truth.objects(self.turn)
        self.fight = truth.fight(self.turn) if is_opening else []
        self.ships, self.labels, self.lead = [], [], None
        self.told = {}  # by topic, for the checks that need the whole report

    def own(self, names):
        long_gone = self.before.departed if self.is_opening else self.battle.departed  # their names are free
        by_name = {one.name: one for one in self.objects.values() if one.side == self.side and one.id not in long_gone}
        return [by_name[name] for name in names_in(names)]

    def id_behind(self, label):
        return (self.before.tracks[self.side].objects | self.battle.tracks[self.side].objects)[label]

    def behind(self, label, turn=None):
        """The object as it was on that turn, or a false contact's stand-in."""
        turn, id_ = int(turn or self.turn), self.id_behind(label)
        real = self.objects if turn == self.turn else self.truth.objects(turn)
        return real.get(id_) or {ship.id: ship for ship in self.truth.at(turn).tracks[self.side].stand_ins(turn)}[id_]

    def rolled(self, kind, ship):
        return [roll for roll in self.fight if roll.kind == kind and roll.source.id == ship.id]

    def harm_to(self, ship):
        """The rolls against it. Point defence is recorded against a salvo's launcher, which it does not harm."""
        against = [roll for roll in self.fight if roll.target and roll.target.id == ship.id]
        return [roll for roll in against if roll.kind != "defence" or ship.flight]

    def note(self, topic, *facts):
        self.told.setdefault(topic, []).append(facts)

    def read(self, text):
        """Returns the names of the clauses that it had."""
        met = []
        for line in _lines_of(text):
            at = 0
            while (at := _BETWEEN.match(line, at).end()) < len(line):
                matches = [(match, check) for pattern, check in _CLAUSES if (match := pattern.match(line, at))]
                if not matches:
                    raise Untrue(f"Unknown words: {line[at:]}")
                match, check = max(matches, key=lambda pair: pair[0].end())
                met.append(_check(check, self, match))
                at = match.end()
        return met
