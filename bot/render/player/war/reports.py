"""A side's report of a war's turn, which leads with what changed."""

from collections.abc import Iterator

from bot.basics.text import bold, counted, esc, listing, name_list
from bot.model.war.board import WarBoard
from bot.model.war.events import Relieved, WarReminder
from bot.model.war.staff import BattleResult, WarNote
from bot.picture.war.news import BattleOver, WarReport
from bot.picture.war.picture import WarPicture
from bot.render.commands import suggested
from bot.render.message import Controls, Message, lines
from bot.render.player.public import period
from bot.render.player.war import forces, guidance, public, scenes
from bot.render.player.war.controls import controls
from bot.rules.war.meetings import COUNTED_TURNS
from bot.rules.war.numbers import SHARE_FOR_A_BATTLE, SHARE_FOR_A_COMMANDER

_SURPRISE = {
    "had": " You had surprise.",
    "suffered": " You were surprised.",
    "both": " You surprised one enemy, and were surprised by another.",
    None: "",
}


def battle(picture: WarPicture, result: BattleResult) -> list[str]:
    board, system = picture.board, bold(result.system)
    lead = f"⚔️ {bold(result.name)}, against {public.sides(board, result.enemies)}.{_SURPRISE[result.surprise]}"
    if not result.is_over:
        return [lead, f"> {_who_commands(picture, result)}"]
    holder = "You hold" if result.holder == picture.side else f"{esc(board.name_of(result.holder or ''))} holds"
    destroyed = [one for one in result.learned.values() if one.destroyed]
    # A ship that was lost from the sensors and found again has two labels, so these are not counted.
    classes = {one.facts.get("ship_class") or "" for one in result.learned.values() if not one.destroyed} - {""}
    facts = {
        f"{holder} {system}." if result.holder else f"No side stayed at {system}.": True,
        f"Lost: {name_list(result.lost, 8)}." if result.lost else "You lost no ship.": True,
        f"Damaged: {name_list(result.damaged, 6)}.": result.damaged,
        f"{counted(len(result.fell_back), 'ship')} fell back to {bold(result.refuge or '')}.": result.fell_back,
        f"Seen destroyed: {forces.kills(destroyed)}.": destroyed,
        f"Classes seen: {name_list(sorted(classes))}.": classes,
    }
    return [lead, "> " + " ".join(fact for fact, holds in facts.items() if holds)]


def _who_commands(picture: WarPicture, result: BattleResult) -> str:
    board, commanders = picture.board, [f"<@{player}>" for player in picture.commanders.get(result.number, ())]
    if not commanders:
        return "It is still being fought, by the computer for your side. I will tell you how it ends."
    text = (
        f"{listing(commanders)} {'command' if commanders[1:] else 'commands'} this battle, which has its own reports. "
        f"Be the last side there, or keep the most points of ships near the planet for its last {COUNTED_TURNS} turns."
    )
    if board.due_at:
        interval = board.due_at - picture.interval_from
        allowance = period(max(1, round(interval * SHARE_FOR_A_COMMANDER / 60)) * 60)
        end = int(picture.interval_from + interval * SHARE_FOR_A_BATTLE)
        text += f" The computer takes over once it has waited {allowance} in all for you, or <t:{end}:R>."
    return text


def _note(picture: WarPicture, note: WarNote) -> str | None:
    force, system, ships = bold(note.force), bold(note.system), name_list(note.ships, 6)
    is_quiet, goes_on = note.system not in picture.board.battles, picture.board.takes_orders
    is_played = goes_on and picture.side not in picture.board.computers
    texts = {
        "launched": f"🛠️ {ships} joined {force} at {system}." if picture.board.turn > 1 else None,
        "repaired": f"🛠️ Repaired: {ships}.",
        "refunded": f"🛠️ {counted(note.points, 'point')} came back for repairs that could not be made, as a ship must "
        "be damaged, and in a system of yours with no move ordered.",
        "arrived": f"{force} reached {system}." if is_quiet else None,
        "held": f"{force} was held at {system} by an enemy coming the other way along its lane.",
        "bought": "Your side had no ship in time, so the computer bought its fleet.",
        "warned": "⚠️ Your side did nothing last turn, so its orders stood."
        + " After another such turn, the computer plays it until you give an order." * is_played,
        "ashore": f"{force} is gone, so no player is aboard it."
        + " **Forces** puts you aboard another." * bool(goes_on and picture.forces),
    }
    return texts.get(note.kind)


def _news(picture: WarPicture) -> Iterator[str]:
    board, fought = picture.board, picture.battles_now
    yield from (row for result in fought for row in battle(picture, result))
    yield from public.captures(board, picture.side)
    yield from filter(None, [public.count(board), *(_note(picture, note) for note in picture.staff.notes)])
    own = [result.system for result in fought]
    fresh = [
        (name, seen) for name, seen in picture.staff.sightings.items() if seen.turn == board.turn and name not in own
    ]
    yield from (forces.sighting(picture, name, seen) for name, seen in fresh)
    yield from filter(None, [public.battles(board, own)])


def next_step(picture: WarPicture) -> str:
    board = picture.board
    if not board.takes_orders:
        last = "The war ends when its last battles do." if board.running else "That was the last turn."
        return public.verdict(board) if board.status == "ended" else last
    if picture.side in board.absent:
        return "The computer plays your side. Give any order to take it back."
    if picture.side in board.computers:
        waits = " No person is playing, so the war waits." if board.computers == board.sides else ""
        back = suggested("side computer", side=picture.side_name, level="off")
        return f"The computer plays your side, and gives its orders as the turn closes.{waits} {back} takes it back."
    if picture.side in board.ready:
        return f"You are ready. {public.waiting(board) or ''}".rstrip()
    if board.status == "buying":
        return (
            "Next: **Ready**." if picture.ships else "Next: **Suggest a fleet** or **Browse designs**, then **Ready**."
        )
    if any(picture.commanders.values()):
        return (
            "Next: the commander fights the battle. These orders and **Ready** can be given before it ends, or after."
        )
    if not picture.forces:
        return "Next: **Buy** ships as your funds allow, then **Ready**."
    return "Next: move your forces or see the **Plan**, then **Ready**."


def state(picture: WarPicture) -> str:
    """The side as it stands, with its orders so far."""
    return lines(
        [forces.line(picture, force) for force in picture.forces], forces.pending(picture), forces.funds(picture)
    )


def _aside(ships: int) -> str | None:
    why = "A ship stays out if the war's points do not cover it, or it is not legal or has no hull or FTL drive."
    return f"Set aside until the war ends: {counted(ships, 'ship')} of your reserve. {why}" if ships else None


def _choosing(picture: WarPicture) -> str:
    board, others = picture.board, [side for side in picture.board.sides if side != picture.side]
    return lines(
        f"You are {bold(picture.side_name)}, at {bold(picture.home)}, against {public.sides(board, others)}. Move "
        f"hidden fleets between the stars, and own the key systems when they are counted. The highest score after "
        f"turn {board.terms.turns} wins.",
        "",
        state(picture) if picture.ships else f"First choose a fleet in secret, for up to {picture.funds} points.",
        "What you do not spend is kept.",
        _aside(picture.staff.ships_aside),
    )


def report(event: WarReport) -> Message:
    picture, board = event.picture, event.picture.board
    if board.status == "buying":
        body = _choosing(picture)
    else:
        lead = ["The referee has moved one of your forces."] if event.occasion == "ruling" else _news(picture)
        body = lines(
            lead, "", state(picture), public.scores(board), public.coming_count(board) if board.takes_orders else None
        )
    lessons = [f"💡 {guidance.LESSONS[name]}" for name in event.lessons]
    text = lines(body, public.deadline(board), ["", *lessons] if lessons else None, "", next_step(picture))
    title = public.heading(board, picture.side_name)
    return Message(text, title, controls=controls(picture), ping=True, star_map=scenes.side_scene(picture))


def battle_over(event: BattleOver) -> Message:
    picture = event.picture
    ashore = (_note(picture, note) for note in picture.staff.notes if note.kind == "ashore")
    text = lines(battle(picture, event.result), filter(None, ashore), "", state(picture), "", next_step(picture))
    title = public.heading(picture.board, picture.side_name)
    return Message(text, title, controls=controls(picture), ping=True, star_map=scenes.side_scene(picture))


def war_over(board: WarBoard, side: str, channel_id: int, *, has_fought: bool) -> Message:
    """For a side of a campaign, as the whole ending goes only to the campaign's channel."""
    text = lines(
        public.verdict(board),
        f"The war's map and history are in <#{channel_id}>. `/fleet show` lists the ships that your side has now.",
    )
    buttons = Controls(["warreplay"], side, board.number, board.turn) if has_fought else None
    return Message(text, public.heading(board, board.name_of(side)), controls=buttons, ping=True)


def reminder(event: WarReminder) -> Message:
    board = event.board
    outcome = "your orders stand" if board.turn else "the computer buys a fleet for a side that has no ship"
    text = f"⏰ {bold(board.name_of(event.side))} is not ready. {public.deadline(board)} Then {outcome}."
    buttons = Controls(["warturn", "warready"], event.side, board.number, board.turn)
    return Message(text, public.heading(board), controls=buttons, ping=True)


def relieved(event: Relieved) -> Message:
    causes = {
        "waited": "it has waited for you for a third of the turn's time in all",
        "late": "three quarters of the turn's time has gone",
        "called": "the war's turn is closing",
    }
    return Message(f"⏰ The computer has taken over {bold(event.battle)} for your side, as {causes[event.cause]}.")
