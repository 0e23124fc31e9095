"""What everyone may read of a war."""

from dataclasses import replace

from bot.basics.text import bold, counted, esc, grouped, listing, name_list
from bot.model.campaign import Campaign
from bot.model.war.board import WarBoard
from bot.model.war.events import WarNotice
from bot.model.war.header import WarTerms
from bot.render.message import Message, lines, moment
from bot.render.player.public import period, schedule
from bot.render.player.war.scenes import public_scene, stage
from bot.rules.war.counts import last_move_for, next_count

_DECIDERS = {
    "score": "with the highest score",
    "systems": "level on score, and with the most systems",
    "ships": "level on score and systems, and with the most points of ships",
}


def heading(board: WarBoard, *more: str) -> str:
    return " · ".join([esc(board.name), stage(board), *map(esc, more)])


def terms(given: WarTerms) -> str:
    pace = f"Each turn has {period(given.every)}." if given.every else "With two or more people, each turn has 2 days."
    return (
        f"{given.sides} sides, {given.turns} turns, {given.points} points a side, and battles under the {given.rules} "
        f"rules. {pace}"
    )


def effects_on(campaign: Campaign, budget: int | None) -> str:
    """What a war would do to the campaign that it is started in. `budget` is the campaign's own."""
    empty = [side.name for side in campaign.sides if not side.players and not side.computer]
    drafts = [entry.name for entry in campaign.battles if entry.status == "setup"]
    is_priced = campaign.prices != "stated"
    effects = {
        "Ships that a side has already go to the war, as far as those points pay for them, and can be lost.": True,
        "Each side's present funds are set aside.": budget,
        "No other battle starts until the war ends.": True,
        "Then everyone sees all that happened in it, and each side keeps its surviving ships.": True,
        "Each is also paid for the ships that it brought.": budget,
        "If it paid less than the list price for one, the rest comes out of its funds.": budget and is_priced,
        f"⚠️ The computer plays {name_list(empty)} until someone takes the seat.": empty,
        f"⚠️ The war calls off {name_list(drafts)}.": drafts,
    }
    return " ".join(effect for effect, follows in effects.items() if follows)


def sides(board: WarBoard, ids: list[str]) -> str:
    return name_list(map(board.name_of, ids))


def deadline(board: WarBoard) -> str | None:
    if board.out_of_time and not board.running:
        return None
    if board.deadline and board.deadline.paused:
        until = "the referee opens a turn or sets another" if board.has_referee else "a player is back"
        return f"The deadline is paused until {until}."
    return f"Deadline: {schedule(board.deadline)}." if board.deadline else None


def deadline_or_none(board: WarBoard) -> str:
    return deadline(board) or "The war's turns have no deadline."


def scores(board: WarBoard) -> str:
    ranked = sorted(board.sides, key=lambda side: -board.scores[side])
    lead = "Score before the last count: " if board.out_of_time and board.status != "ended" else "Score: "
    return lead + " · ".join(f"{esc(board.name_of(side))} {board.scores[side]}" for side in ranked)


def coming_count(board: WarBoard) -> str:
    turns = board.terms.turns
    at, weight = next_count(turns, board.turn)
    when = (
        "after the last battles"
        if at == turns
        else "as this turn closes"
        if at == board.turn
        else f"as turn {at} closes"
    )
    is_last_chance = last_move_for(turns, at) == board.turn > 0
    return (
        f"Each key system scores {weight} {when}."
        + " Only a force that reaches one with this turn's move can take it in time." * is_last_chance
    )


def captures(board: WarBoard, reader: str | None = None) -> list[str]:
    """A line for each side that has taken anything, with the reader's own first."""

    def called(side: str) -> str:
        return "you" if side == reader else esc(board.name_of(side))

    def prizes(names: list[str]) -> str:
        by_loser = grouped(sorted(names, key=lambda name: board.taken[name] or ""), board.taken.__getitem__)
        return ", and ".join(
            listing([bold(name) + " (key)" * board.systems[name].key for name in lost])
            + (f" from {called(loser)}" if loser else "")
            for loser, lost in by_loser.items()
        )

    by_taker = grouped(board.taken, board.owners.__getitem__)
    return [
        f"🚩 {'You' if side == reader else called(side)} took {prizes(by_taker[side])}."
        for side in sorted(by_taker, key=lambda side: side != reader)
    ]


def count(board: WarBoard) -> str | None:
    if board.counted is None:
        return None
    gains = [f"{esc(board.name_of(side))} +{points}" for side, points in board.counted.items() if points]
    return f"🏁 The key systems were counted: {', '.join(gains) or 'no side owned one'}."


def battles(board: WarBoard, but: list[str]) -> str | None:
    named = [
        bold(name) + " (still being fought)" * (name in board.running) for name in board.battles if name not in but
    ]
    return f"💥 {'Other fighting' if but else 'Fighting'} at {listing(named)}." if named else None


def verdict(board: WarBoard) -> str:
    if board.decided_by == "agreement":
        return "The war was ended early, so no one has won."
    if board.decided_by == "draw":
        return f"🤝 {sides(board, board.winners)} share the win, level on score, systems and ships."
    return f"🏆 {bold(board.name_of(board.winners[0]))} wins the war, {_DECIDERS[board.decided_by or 'score']}."


def waiting(board: WarBoard) -> str | None:
    running = [f"the battle at {bold(name)}" for name in board.running]
    awaited = [*(esc(board.name_of(side)) for side in board.not_ready if board.takes_orders), *running]
    return f"Waiting for: {listing(awaited)}." if awaited else None


def status(board: WarBoard) -> str:
    title = f"{bold(board.name)}: {stage(board)}."
    if board.status == "ended":
        return lines(title, verdict(board), scores(board))
    ready = [side for side in board.ready if side not in board.computers]
    return lines(
        title,
        f"Ready: {sides(board, ready)}." if ready else None,
        f"The computer plays {sides(board, board.computers)}." if board.computers else None,
        waiting(board),
        deadline(board),
    )


def _players(campaign: Campaign, board: WarBoard, side: str) -> str:
    people = [f"<@{player}>" for player in campaign.side_by_id(side).players]
    return listing([*people, *(["the computer"] if side in board.computers else [])])


def standings(board: WarBoard, campaign: Campaign) -> Message:
    """A war that has ended keeps the names that it had, so today's are taken from the campaign."""
    board = replace(board, name=campaign.name, names=board.names | {side.id: side.name for side in campaign.sides})

    def row(side: str) -> str:
        owned = board.owned_by(side)
        holdings = f"{counted(len(owned), 'system')}, {counted(sum(one.key for one in owned), 'key')}"
        return (
            f"{bold(board.name_of(side))}: score {board.scores[side]} · {holdings} · {_players(campaign, board, side)}"
        )

    ranked = sorted(board.sides, key=lambda side: (-board.scores[side], -len(board.owned_by(side))))
    last = verdict(board) if board.status == "ended" else coming_count(board)
    earlier = [
        f"War {number} was {'shared' if war.winners[1:] else 'won'} by {sides(board, war.winners)}."
        for number, war in enumerate((war for war in campaign.wars[:-1] if war.turn), 1)
        if war.winners
    ]
    return Message(lines(map(row, ranked), "", last, earlier), heading(board, "standings"))


def star_map(centre: str | None, board: WarBoard) -> Message:
    scene = public_scene(board)
    scene.centre = centre and board.system(centre).name
    return Message(
        lines("This is the public map, which shows no forces.", scores(board)), heading(board), star_map=scene
    )


def dice(board: WarBoard) -> str:
    return f"-# To prove afterwards that the dice were fair, here is the SHA-256 of the dice seed: `{board.seed_hash}`"


def _started(board: WarBoard, campaign: Campaign) -> Message:
    seats = [
        f"- {bold(board.name_of(side))}, at {esc(board.home_of(side))}: {_players(campaign, board, side)}"
        for side in board.sides
    ]
    by_dm = "Reports go to each player by DM. If none comes, type `/war status` here." if campaign.game else None
    text = lines(
        "The war has begun, and each side is choosing its fleet in secret.",
        seats,
        terms(board.terms),
        deadline(board),
        by_dm,
        dice(board),
    )
    return Message(text, heading(board), star_map=public_scene(board))


def _opened(board: WarBoard) -> Message:
    news = lines(battles(board, []), captures(board), count(board))
    quiet = "The fleets are on the map." if board.turn == 1 else "No system changed hands, and no battle was heard."
    text = lines(news or quiet, "", scores(board), coming_count(board), deadline(board))
    return Message(text, heading(board), star_map=public_scene(board))


def notice(event: WarNotice, campaign: Campaign) -> Message:
    board, side = event.board, bold(event.board.name_of(event.subject))
    match event.kind:
        case "started":
            return _started(board, campaign)
        case "opened":
            return _opened(board)
    owner = board.owners.get(event.subject)
    back_to = f"turn {board.turn}" if board.turn else "the choice of fleets"
    texts = {
        "deadline": deadline_or_none(board),
        "outage": f"I was offline, so the deadline has moved to {moment(board.due_at or 0)}.",
        "paused": "⏸️ No person is playing, so the war has paused. It goes on when a player is back.",
        "resumed": f"▶️ A player is back, so the war goes on. {deadline(board) or ''}",
        "undone": lines(
            f"↩️ The referee has taken the war back to {back_to}, with the orders given then.", deadline(board)
        ),
        "given": f"The referee has given {bold(event.subject)} to {bold(board.name_of(owner)) if owner else 'no one'}.",
        "away": f"{side} has been away for two turns, so the computer plays it until it gives an order again.",
        "back": f"{side} is back, and the computer no longer plays it.",
    }
    return Message(texts[event.kind], heading(board))
