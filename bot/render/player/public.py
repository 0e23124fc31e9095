"""What everyone may read."""

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.model.board import Board, Deadline
from bot.model.events import Announcement, BattleNotice, PeopleNotice, Reminder
from bot.render.message import Controls, Message, heading, lines, moment, turn_title
from bot.render.player import absence
from bot.render.player.results import aim, result
from bot.rules.sensors import signature

_CLOSED = "The turn has closed, and takes no more orders."
COMPUTERS_ORDERS = (
    "In a running battle, its orders for this turn have replaced any given before. "
    "`/orders sheet` shows them to its players."
)
_UNITS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def _is_off_schedule(due: Deadline) -> bool:
    """Whether this one deadline has been moved. Summer time shifts a schedule by an hour."""
    period = due.every or 1
    gap = ((due.at or 0) - due.anchor) % period
    return min(gap, period - gap) not in (0, 3600)


def decided(board: Board) -> str:
    waits = board.policy.has_referee and not board.system
    return "The battle is decided" + (", and waits for the referee to end it." if waits else ".")


def deadline(board: Board) -> str | None:
    due = board.deadline
    if due is None:
        return None
    if due.paused:
        until = "the referee opens a turn or sets another" if board.policy.has_referee else "a player is back"
        return f"The deadline is paused until {until}."
    if due.at is None:
        return "The deadline has passed." + ("" if board.decided else " The referee opens the next turn.")
    return f"Deadline: {schedule(due)}."


def period(seconds: int) -> str:
    unit = next(unit for unit, length in _UNITS.items() if seconds % length == 0)
    return counted(seconds // _UNITS[unit], unit)


def schedule(due: Deadline) -> str:
    repeat = ""
    if due.every and not due.usual:
        every = period(due.every).removeprefix("1 ")
        repeat = f", and then{' on its schedule,' if _is_off_schedule(due) else ''} every {every}"
    return f"{moment(due.at or 0)}{repeat}"


def dice(board: Board) -> str:
    if board.fixed_dice:
        return "⚠️ The scenario sets the seed, so anyone could work out this battle's dice."
    return f"-# To prove afterwards that the dice were fair, here is the SHA-256 of the dice seed: `{board.seed_hash}`"


def false_contacts(board: Board) -> str | None:
    setting = board.settings.false_contacts
    if board.rules == signature.TABLE.name and setting in ("capped", "every"):
        return f"`false_contacts` is `{setting}`, so false contacts hint that an enemy is near."
    return None


def briefing(board: Board) -> list[str]:
    return [f"> {esc(line)}" for line in board.briefing.splitlines() if line.strip()]


def status(board: Board) -> str:
    title = f"{bold(board.name)} ({board.rules} rules, {board.settings.pace} pace)"
    if board.status != "running":
        stage = "being set up" if board.status == "setup" else f"ended on turn {board.last_played}"
        return lines(f"{title}: {stage}.", result(board.outcome, board))
    ready = [side for side in board.sides if side in (*board.ready, *board.computers) and side not in board.out]
    return lines(
        f"{title}: {turn_title(board)}.",
        f"Ready: {name_list(board.names_of(ready))}." if ready else None,
        f"Waiting for: {name_list(board.names_of(board.not_ready))}." if board.not_ready and not board.closed else None,
        f"No ships left: {name_list(board.names_of(lost))}."
        if (lost := [s for s in board.out if s not in board.conceded])
        else None,
        f"Conceded: {name_list(board.names_of(board.conceded))}." if board.conceded else None,
        _CLOSED if board.closed else None,
        decided(board) if board.decided else deadline(board),
    )


def objectives(board: Board) -> list[str]:
    last = [f"Turn {board.settings.last_turn} is the last."] if board.settings.last_turn else []
    return [
        *(
            f"{n}. {bold(board.name_of(one.side))} wins by {aim(board, one)}."
            for n, one in enumerate(board.objectives, 1)
        ),
        *last,
    ]


def combat(board: Board) -> str:
    return "I roll the fighting (`combat:rolled`)." if board.rolled else "The referee settles fire (`combat:referee`)."


def played_on(turns: int) -> str | None:
    return f"Played on through {counted(turns, 'turn')}." if turns > 1 else None


def span(last: int, turns: int) -> str:
    return f"turns {last - turns + 1} to {last}" if turns > 1 else f"turn {last}"


def battle_notice(notice: BattleNotice) -> Message:
    board, name = notice.board, bold(notice.board.name)
    who = "the referee has" if board.policy.has_referee else "the sides have"
    match notice.kind:
        case "created":
            text = lines(f"A new battle is being set up: {name}, under the {board.rules} rules.", briefing(board))
        case "opened":
            stage = f"turn {board.last_played} has closed" if board.out_of_time else f"turn {board.turn} is open"
            opened = f"{name}: {stage}. {played_on(notice.turns) or ''}".strip()
            text = lines(opened, decided(board) if board.decided else deadline(board))
        case "conceded":
            text = f"🏳️ {bold(notice.name)} has conceded {name}."
        case "decided":
            text = f"{name}: {decided(board)}"
        case "undecided":
            text = lines(f"{name}: the battle is no longer decided, and play goes on.", deadline(board))
        case "objectives":
            text = lines(f"{name}: the objectives have changed.", objectives(board) or "There are none.")
        case "reopened":
            text = lines(f"{name}: {who} reopened turn {board.turn} for orders, with no side ready.", deadline(board))
        case "settings":
            changes = listing([f"`{key}` is now `{str(value).lower()}`" for key, value in notice.settings.items()])
            moves = " Moves already ordered are cancelled." if "movement" in notice.settings and board.turn else ""
            hint = false_contacts(board) if "false_contacts" in notice.settings else None
            text = lines(f"{name}: {changes}.{moves}", hint)
        case "zone":
            text = f"{name}: the zone {bold(notice.name)} has changed; see `/rules`."
        case "entered":
            text = f"{bold(notice.name)} now takes part in {name}."
        case "outage":
            text = lines(f"{name}: I could not take orders for a while, so the deadline has moved.", deadline(board))
        case "deserted":
            text = f"{name}: no one has been here for a week, so its deadlines are paused until a player is back."
        case "deadline":
            due = deadline(board) or "There is no deadline."
            text = lines(f"{name}, turn {board.turn}. {due}", _CLOSED if board.closed else None)
        case "undone":
            back = f"turn {board.turn}, with the orders then filed" if board.turn else "its set-up"
            text = lines(
                f"↩️ {who.capitalize()} undone {span(board.turn + notice.turns, notice.turns)} of {name}, and the "
                "messages since are void. "
                f"The battle is back at {back}.",
                deadline(board),
                "`/contacts` shows your picture. `/ready` again when you are." if notice.side and board.turn else None,
            )
        case "ended":
            text = lines(
                f"{name} has ended.",
                result(board.outcome, board),
                None if board.policy.is_one_battle else "Each side can look back with `/contacts` and `/map`.",
            )
    return Message(text)


def reminder(notice: Reminder) -> Message:
    board, side = notice.board, notice.side
    name = bold(board.name_of(side))
    if notice.is_last:
        text = lines(f"⏳ Every other side is ready, so turn {board.turn} waits for {name}.", deadline(board))
    else:
        rule = None if board.policy.has_referee or board.system else f"-# {absence.RULE}"
        text = lines(f"⏰ {name} is not ready. {deadline(board)}", rule)
    controls = Controls(["contacts", "ready"], side, board.number, board.turn)
    return Message(text, heading(board), controls=controls, ping=True)


def people_notice(notice: PeopleNotice, *, refereed: bool, at_war: bool) -> Message:
    person, campaign = f"<@{notice.user_id}>", bold(notice.campaign)
    side, former = bold(notice.side or ""), bold(notice.former_side or "")
    plays = f" They also play for {side}." if notice.side else ""
    joined = f"has moved from {former} to {side}" if notice.former_side else f"plays for {side}"
    referees_too = " They are also a referee, and see everything." if notice.also_referee else ""
    run_by = f", refereed by {person}" if refereed else f" with no referee, organised by {person}, who sees no secrets"
    texts = {
        "founded": f"{campaign} is a new campaign{run_by}. This is its public channel.",
        "restored": f"{campaign} has been restored from an archive. {person} is its referee, and sees everything.",
        "referee": f"{person} is now a referee of {campaign}, and sees everything.{plays}",
        "ex_referee": f"{person} is no longer a referee of {campaign}.{plays}",
        "joined": f"{person} {joined}.{referees_too}",
        "left": f"{person} has left {former}.",
        "computer": f"The computer now plays {side}.",
        "ex_computer": f"The computer no longer plays {side}.{'' if at_war else f' {COMPUTERS_ORDERS}'}",
        "open_table": f"{campaign} is now an open table: I post in the sides' channels whoever can read them.",
        "closed_table": f"{campaign} is no longer an open table: I check who can read each side's channel.",
    }
    return Message(texts[notice.kind])


def announcement(notice: Announcement) -> Message:
    return Message(lines(map(esc, notice.text.splitlines())), "From the referee" if notice.is_the_referees else "")
