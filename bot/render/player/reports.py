"""What a side is told of a turn or a scan."""

from bot.model.events import OrdersEnded
from bot.picture.news import Change, Report
from bot.picture.pools import Spending
from bot.picture.receipts import Scanned
from bot.render.message import Controls, Message, heading, lines, moment
from bot.render.player import contacts, notes, pools, public
from bot.render.player.buttons import turn_controls
from bot.render.player.scenes import side_scene
from bot.text import bold, counted, name_list

_LEADS: dict[Change, str] = {
    "destroyed": "💥 ",
    "new": "🆕 New · ",
    "found": "🔁 Found again · ",
    "better": "⬆️ Better · ",
    "changed": "🔄 Changed · ",
    "weaker": "⬇️ Weaker · ",
    "merged": "🔗 ",
    "lost": "❔ Lost · ",
}
FEW = 6  # contacts that fit a phone's screen in full
SEE_CONTACTS = "`/contacts` has each one's range, and who may fire."


def _changed(report: Report) -> list[str]:
    """The nearest few in full, and the rest a line each."""
    picture, changes = report.picture, report.changes
    labels = [label for label in changes if report.focus in (None, label)]
    news = contacts.by_urgency(picture, [picture.force.contacts[label] for label in labels])
    fresh = [contact.label for contact, _ in news if contact.fresh]
    text = [
        contacts.entry(picture, contact, nearest, lead)
        if contact.label in fresh[:FEW]
        else lead + contacts.headline(contact)
        for change, lead in _LEADS.items()
        for contact, nearest in news
        if changes[contact.label] == change
    ]
    return [*text, SEE_CONTACTS] if len(fresh) > FEW else text


def _body(report: Report, in_full: int = FEW) -> list[str]:
    """What changed, and then the rest: a line each, if there are more than `in_full`."""
    picture = report.picture
    changed = [f"👻 {bold(label)} was a false contact: nothing is there." for label in report.unmasked]
    changed += _changed(report)
    text = [*notes.worded(report.notes), *([""] if report.notes else []), *changed]
    if report.occasion == "update" and text:
        return text
    shown = {label: contact for label, contact in picture.force.contacts.items() if report.focus in (None, label)}
    rest = [contact for label, contact in shown.items() if label not in report.changes]
    if not changed:
        text.append("No new contacts." if rest else "No contacts.")
    elif rest:
        text += ["", "Still on the picture:"]
    if len(rest) <= in_full:
        text += [contacts.entry(picture, *pair) for pair in contacts.by_urgency(picture, rest)]
    else:
        text += [contacts.headline(contact) for contact in sorted(rest, key=lambda contact: not contact.fresh)]
        if SEE_CONTACTS not in changed:
            text.append(SEE_CONTACTS)
    if elsewhere := len(report.changes.keys() - shown.keys()):
        text.append(f"{counted(elsewhere, 'other contact')} changed too: see `/contacts`.")
    return text


def post(report: Report) -> Message:
    picture, board = report.picture, report.picture.board
    may_resume = any(isinstance(note, OrdersEnded) and note.cause == "contact" for note in report.notes)
    if report.occasion in ("scan", "update"):
        resume = Controls(["resume"], picture.side, board.number, board.turn) if may_resume else None
        text = lines(_body(report, 1 if report.focus else 0))
        return Message(text, heading(board, picture.side, report.occasion), controls=resume)
    deadline = board.deadline.at if board.deadline and not board.deadline.paused else None
    restored = f"The campaign has been restored. This is how turn {board.turn} stands."
    text = lines(
        restored if report.occasion == "restored" else public.played_on(report.turns),
        _body(report),
        "",
        contacts.next_step(picture),
        f"Deadline: {moment(deadline)}" if deadline else None,
    )
    return Message(text, heading(board, picture.side), side_scene(picture), turn_controls(picture))


def _spending(spent: Spending, verb: str) -> str:
    cost = f" One die costs {spent.cost}." if spent.cost is not None else ""
    return f"{verb} by {pools.pool_title(spent.pool)}: {pools.attempt_text(spent.attempt)}.{cost}"


def _left(spent: Spending, even_if_none: bool) -> str:
    points = spent.pool.account.points
    return f" {counted(points, 'point')} left." if points or even_if_none else ""


def scan_reply(scanned: Scanned) -> Message:
    picture, is_active = scanned.picture, scanned.mode == "active"
    if scanned.report is None:
        return _filed(scanned)
    if scanned.spent:
        done = [_spending(spent, "Spent") + _left(spent, len(scanned.spent) == 1) for spent in scanned.spent]
        done = [*done[:8], f"…and by {counted(len(done) - 8, 'more pool')}."] if len(done) > 9 else done
        done += ["Going active lasts this turn and the next."] if is_active else []
    elif not scanned.ships:
        done = ["In sealed pace your ships listen as each turn opens. This is what they have."]
    else:
        names = name_list((ship.name for ship in scanned.ships), 6)
        done = [
            f"Active scan by {names}. Enemies hear that more easily this turn."
            if is_active
            else f"Passive scan by {names}."
        ]
    text = lines(done, "", _body(scanned.report), "", contacts.next_step(picture))
    return Message(text, heading(picture.board, picture.side))


def _filed(filed: Scanned) -> Message:
    turn = filed.picture.board.turn + 1
    if filed.ships:
        return Message(
            f"Filed: an active scan by {name_list(ship.name for ship in filed.ships)} as turn {turn} opens. "
            "`/emissions active:False` withdraws it."
        )
    now = " The cost is as things stand now." if any(spent.cost for spent in filed.spent) else ""
    return Message(
        lines(
            [_spending(spent, "Filed") for spent in filed.spent],
            f"It resolves as turn {bold(str(turn))} opens.{now} Filing again replaces it; `/pool clear` withdraws it.",
        )
    )
