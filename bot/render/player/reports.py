"""What a side is told of a turn or a scan."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from bot.basics.text import bold, counted, grouped, listing, unesc
from bot.model.contact import Contact
from bot.model.fight import EnemyFate, FightNote
from bot.model.ship import Ship
from bot.picture.news import Change, Report
from bot.picture.picture import Picture
from bot.picture.pools import Spending
from bot.picture.receipts import Scanned
from bot.render.commands import suggested
from bot.render.message import Message, heading, lines, moment
from bot.render.player import contacts, notes, pools, public
from bot.render.player.buttons import turn_controls
from bot.render.player.fight import Depth
from bot.render.player.notes import every_name
from bot.render.player.priority import Line, Priority, shortened, texts
from bot.render.player.scenes import side_scene
from bot.render.player.steps import next_step

Detail = Literal["entry", "line", "label"]
Ranked = Sequence[tuple[Contact, Ship | None]]
_LEADS: dict[Change | None, str] = {
    "destroyed": "❌ ",
    "new": "🆕 New · ",
    "found": "🔁 Found again · ",
    "damaged": "🔻 Damaged · ",
    "better": "⬆️ Better · ",
    "shared": "🤝 Another ship holds it · ",
    "changed": "🔄 Changed · ",
    "weaker": "⬇️ Weaker · ",
    "merged": "🔗 ",
    "lost": "❔ Lost · ",
    None: "",
}
_PRIORITIES: dict[Change, Priority] = {
    "destroyed": Priority.ENEMY_GONE,
    "new": Priority.NEW_CONTACT,
    "found": Priority.NEW_CONTACT,
    "damaged": Priority.DAMAGE_DONE,
    "lost": Priority.CONTACT_LOST,
}
# The detail given to new contacts, changed ones and unchanged ones. The first row that fits is used, or else the last.
_DETAILS: list[tuple[Detail, Detail, Detail]] = [
    ("entry", "entry", "entry"),
    ("entry", "entry", "line"),
    ("entry", "line", "line"),
    ("line", "line", "line"),
    ("line", "line", "label"),
    ("line", "label", "label"),
]
ROOM = 900  # characters of news, which with a title and a next step fill a phone's screen
_FIGHT_ROOM = 1020  # characters for each six ships; a longer report of a fight is shortened
_MOST_LINES, _MOST_LABELS = 8, 40  # of one kind of change
SEE_CONTACTS = "**Contacts** has each one in full."
SEE_FILE = "Shortened: the attached file has the whole report, with the dice."


def _labels(change: Change | None, ranked: Ranked) -> list[str]:
    def state(contact: Contact) -> str:
        if change == "damaged":
            return f"{contact.facts['rows_lost']} of {contact.facts['hull_rows']} hull rows lost"
        return contacts.level(contact) if contact.fresh else "stale"

    return [
        f"{_LEADS[change]}{listing([bold(contact.label) for contact in alike], _MOST_LABELS)}: {alike_in}"
        for alike_in, alike in grouped((contact for contact, _ in ranked), state).items()
    ]


def _group(picture: Picture, change: Change | None, ranked: Ranked, detail: Detail) -> Iterator[str]:
    """Contacts that have changed alike, the nearest first."""
    if change in ("lost", "merged", "destroyed"):  # there is no more to say of these than where they were
        detail = "line" if detail != "label" and len(ranked) <= 3 else "label"
    if detail == "label" or (change, detail) == ("damaged", "line"):
        yield from _labels(change, ranked)
        return
    for pair in ranked[:_MOST_LINES]:
        yield _LEADS[change] + (contacts.entry(picture, *pair) if detail == "entry" else contacts.one_line(*pair))
    yield from _labels(change, ranked[_MOST_LINES:])


def _first(text: Iterable[str], room: int) -> tuple[list[str], bool]:
    """The lines that fit, and whether all did. It stops at the first that does not, as entries are slow to build."""
    kept: list[str] = []
    for line in text:
        if (room := room - len(line) - 1) < 0:
            return kept, False
        kept.append(line)
    return kept, True


def _by_change(report: Report) -> dict[Change | None, list[tuple[Contact, Ship | None]]]:
    """The contacts to list. Those that the fight's news has told of as destroyed or gone are not listed again."""
    told = {note.contact.label for note in report.notes if isinstance(note, EnemyFate)}
    held = report.picture.force.contacts
    asked = [contact for label, contact in held.items() if report.focus in (None, label) and label not in told]
    return grouped(contacts.by_urgency(report.picture, asked), lambda pair: report.changes.get(pair[0].label))


def _false_contacts(report: Report) -> list[str]:
    return [f"👻 {bold(label)} was a false contact: nothing is there." for label in report.unmasked]


def _contacts(report: Report, room: int, *, with_the_rest: bool = True) -> list[str]:
    """What changed on the picture, and the rest of it, in as much detail as there is room for."""
    picture, changes = report.picture, report.changes
    groups, false = _by_change(report), _false_contacts(report)
    count, told = sum(map(len, groups.values())), any(isinstance(note, EnemyFate) for note in report.notes)
    rest = [pair for pair in groups.pop(None, []) if report.focus or not pair[0].destroyed]
    elsewhere = len(changes.keys() - {report.focus}) if report.focus else 0

    def worded(arrivals: Detail, others: Detail, unchanged: Detail) -> Iterator[str]:
        yield from false
        for change in _LEADS:
            yield from _group(picture, change, groups.get(change, []), arrivals if change == "new" else others)
        if not (false or groups or told):
            yield "No new contacts." if rest else "No contacts."
        elif rest and with_the_rest:
            yield "Still on the picture:"
        yield from _group(picture, None, rest, unchanged) if with_the_rest else ()

    for details in _DETAILS:
        is_last = report.focus or details == _DETAILS[-1]
        text, fits = (list(worded(*details)), True) if is_last else _first(worded(*details), room)
        if fits:
            break
    is_short = (groups or (rest and with_the_rest)) and (details != _DETAILS[0] or count > _MOST_LINES)
    others = [f"{counted(elsewhere, 'other contact')} changed too: see `/contacts`."] if elsewhere else []
    return [*text, *([SEE_CONTACTS] if is_short else []), *others]


def _paragraphs(*parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(lines, parts)))


def _body(report: Report, *, with_the_rest: bool = True) -> str:
    """Losses and hits, contacts, and the rest of the side's own news."""
    lead, rest = map(texts, notes.sections(report.notes))
    if report.occasion == "update" and report.notes and not report.has_news:
        return lines(lead, rest)
    return _paragraphs(lead, _contacts(report, ROOM - len(lines(lead, rest)), with_the_rest=with_the_rest), rest)


def _contacts_in_brief(report: Report) -> list[Line]:
    """Only what changed: a line for each new contact, and the labels of the others."""
    groups = _by_change(report)
    text = [Line(one, Priority.NEW_CONTACT) for one in _false_contacts(report)]
    for change in filter(None, _LEADS):
        listed = _group(report.picture, change, groups.get(change, []), "line" if change == "new" else "label")
        text += [Line(one, _PRIORITIES.get(change, Priority.ROUTINE)) for one in listed]
    return text


def _abridged(report: Report, room: int) -> str:
    """Leaves out the dice, then the single attacks, and then whole lines, the least important first."""
    seen, room = _contacts_in_brief(report), room - len(SEE_FILE)
    for depth in (Depth.ATTACKS, Depth.TOTALS):
        lead, rest = notes.sections(report.notes, depth)
        if (kept := shortened([lead, seen, rest], room)) == [lead, seen, rest]:
            break
    return _paragraphs(*map(texts, kept), [SEE_FILE])


def _as_a_file(text: str) -> dict[str, str]:
    """Plain text. The backticks are kept, or the dice in "beam-2 `4 6`" would run on from the weapon's name."""
    return {"full-text.txt": "`".join(map(unesc, re.split(r"(?<!\\)`", text)))}


def post(report: Report) -> Message:
    picture, board = report.picture, report.picture.board
    if report.occasion in ("scan", "update"):
        text = _body(report, with_the_rest=report.focus is not None)
        return Message(text, heading(board, picture.side_name, report.occasion), controls=turn_controls(picture))
    body, files = _body(report), {}
    room = min(3 * _FIGHT_ROOM, _FIGHT_ROOM * max(6, sum(ship.kind == "ship" for ship in picture.force.ships)) // 6)
    if len(body) > room and any(isinstance(note, FightNote) for note in report.notes):
        body, files = _abridged(report, room), _as_a_file(body)
    deadline = None if board.decided else board.due_at
    restored = f"The campaign has been restored. This is how turn {board.turn} stands."
    text = lines(
        restored if report.occasion == "restored" else public.played_on(report.turns),
        body,
        "",
        next_step(picture),
        f"Deadline: {moment(deadline)}" if deadline else None,
    )
    # The players of a side that is out are mentioned only while the report has news of their ships.
    ping = picture.side not in board.out or bool(report.notes)
    title, scene = heading(board, picture.side_name), side_scene(picture)
    return Message(text, title, scene, turn_controls(picture), text_files=files, ping=ping)


def _spendings(spendings: Sequence[Spending], verb: str) -> list[str]:
    """Pools that spent alike share a line."""

    def what(spent: Spending) -> tuple[str, str]:
        points = spent.pool.account.points
        cost = f" One die costs {spent.cost}." if spent.cost is not None else ""
        left = f" {counted(points, 'point')} left." if verb == "Spent" and (points or len(spendings) == 1) else ""
        return pools.attempt_text(spent.attempt), cost + left

    return [
        f"{verb} by {listing([pools.pool_title(one.pool) for one in alike], len(alike))}: "
        f"{'each ' if alike[1:] else ''}{attempt}.{more}"
        for (attempt, more), alike in grouped(spendings, what).items()
    ]


def _deed(scanned: Scanned) -> list[str]:
    is_active, names = scanned.mode == "active", every_name(scanned.ships)
    if scanned.spent:
        lasts = ["Going active lasts this turn and the next."] if is_active else []
        return [*_spendings(scanned.spent, "Spent"), *lasts]
    if not scanned.ships:
        return ["In sealed pace your ships listen as each turn opens. This is what they have."]
    return [
        f"Active scan by {names}. Enemies hear that more easily this turn."
        if is_active
        else f"Passive scan by {names}."
    ]


def scan_reply(scanned: Scanned) -> Message:
    picture = scanned.picture
    if scanned.report is None:
        return _filed(scanned)
    text = lines(_deed(scanned), "", _body(scanned.report), "", next_step(picture))
    return Message(text, heading(picture.board, picture.side_name))


def beside_its_post(reply: Message, scanned: Scanned) -> Message:
    """The reply to a scan that was typed where the side's reports arrive. A scan with news is always posted."""
    report = scanned.report
    if report is None or (not scanned.ships and not scanned.spent) or (report.focus and not report.has_news):
        return reply
    news = "My report has what changed." if report.has_news else "Nothing has changed."
    return replace(reply, text=lines(_deed(scanned), news, "", next_step(scanned.picture)))


def _filed(filed: Scanned) -> Message:
    turn = filed.picture.board.turn + 1
    if filed.ships:
        return Message(
            f"Filed: an active scan by {every_name(filed.ships)} as turn {turn} opens. "
            f"{suggested('emissions', ship=', '.join(ship.name for ship in filed.ships), active=False)} withdraws it."
        )
    now = " The cost is as things stand now." if any(spent.cost for spent in filed.spent) else ""
    return Message(
        lines(
            _spendings(filed.spent, "Filed"),
            f"It resolves as turn {bold(str(turn))} opens.{now} Filing again replaces it; `/pool clear` withdraws it.",
        )
    )
