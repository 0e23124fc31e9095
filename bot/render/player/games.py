"""Practices and duels, in words."""

from collections.abc import Sequence

from bot.basics.text import bold, counted, esc, name_list
from bot.model.board import Board, Zone
from bot.model.campaign import Campaign, Game
from bot.model.events import BattleNotice, GameNotice
from bot.model.policy import CHALLENGE_DAYS, WARNING_DAYS
from bot.render.message import Controls, Message, lines
from bot.render.player import absence, public


def is_repeated(notice: BattleNotice) -> bool:
    """Where the public news goes to each side, whether a report or the public notice already says this."""
    if notice.side is not None:
        return True
    return notice.kind == "opened" or (notice.kind in ("created", "decided") and not notice.board.private)


def more_on(notice: BattleNotice, campaign: Campaign) -> list[str]:
    board = notice.board
    if notice.kind != "started" or campaign.policy.has_referee:
        return []
    placed = [board.ship_called(name) for name in campaign.entry(board.number).placed]
    known = (
        f"The scenario placed {name_list(placed, 500)}, so whoever has read it knows those ships and where they start."
    )
    rule = "There is no referee. Orders are sealed, and a turn opens when every side is ready."
    if sum(bool(side.players) for side in campaign.sides) > 1:
        rule += f" {public.deadline(board) or ''} {absence.RULE}"
    return [*(public.briefing(board) if campaign.policy.is_one_battle else []), rule, *([known] if placed else [])]


def game_notice(notice: GameNotice, campaign: Campaign) -> Message:
    game, name = notice.game, bold(campaign.name)
    if notice.board:
        controls = Controls(["suggest", "shop"], battle=notice.board.number)
        return Message(
            _how_to_deploy(notice.board, campaign), f"{esc(campaign.name)} · choose a fleet", controls=controls
        )
    if game.challenge is None:
        can_forfeit = game.kind == "duel" and campaign.has_begun
        silent = " `/turn forfeit` wins against an opponent who is gone." if can_forfeit else ""
        return Message(
            f"{name} has been idle, and I will delete it in {WARNING_DAYS} days unless someone gives an order.{silent}"
        )
    challenge = game.challenge
    fleets = (
        f"fleets of up to {counted(challenge.points, 'point')}"
        if challenge.points
        else f"the example `{challenge.example}`"
    )
    rules = f", under the {challenge.rules} rules" if challenge.rules else ""
    text = (
        f"<@{game.founder}> challenges <@{challenge.opponent}> to a duel with {fleets}{rules}. It is played in secret, "
        f"by DM, with no referee. The challenge stands for {CHALLENGE_DAYS} days."
    )
    return Message(text, esc(campaign.name), controls=Controls(["accept", "decline"]), ping=True)


def _how_to_deploy(board: Board, campaign: Campaign) -> str:
    def base(zone: Zone) -> str:
        side, course = campaign.side_by_id(zone.side or ""), 3 if zone.x < 0 else 9
        order = f"/fleet deploy x:{zone.x:g} y:{zone.y:g} course:{course} velocity:8 ships:"
        return f"- <@{side.players[0]}> plays {bold(side.name)}: `{order}`"

    return lines(
        f"Choose a fleet of up to {counted(board.points or 0, 'point')}, in secret. **Suggest a fleet** picks one for "
        "you, and **Browse designs** lets you pick. Then press **Deploy** and **Start**.",
        public.objectives(board),
        "",
        "To place ships yourself, name them with commas in your line below. `/fleet show` lists some more that you "
        "may pick, and `/fleet import` adds your own. Then type `/battle start`.",
        (base(zone) for zone in board.zones if zone.side),
    )


def begun(campaign: Campaign, user_id: int, here: Campaign | None) -> Message:
    """`here` is a campaign of theirs whose channel they are in."""
    side = campaign.side_of(user_id)
    assert side is not None
    foes = [
        f"{bold(other.name)} ({f'the computer, as `{other.computer}`' if other.computer else f'<@{other.players[0]}>'})"
        for other in campaign.sides
        if other is not side
    ]
    where = f"on this server, but here they are for {bold(here.name)}" if here else "on this server"
    return Message(
        f"{bold(campaign.name)}: you play {bold(side.name)}, against {' and '.join(foes)}.\n"
        "Next: open your DMs with me. If they are closed, my reports come with my replies instead. Commands work in "
        f"that DM and {where}."
    )


def what_next(game: Game) -> Message:
    if game.kind == "duel":
        return Message("For a rematch, type `/duel` on the server.")
    return Message(
        "`/practice` on the server starts another, with any `example`, `side` and `level`. `/duel` challenges a friend."
    )


def listing_of(campaigns: Sequence[Campaign], current: Campaign | None) -> Message:
    def line(campaign: Campaign) -> str:
        state = " (over)" if campaign.is_over else ""
        return f"- {bold(campaign.name)}{state}{' ← typed commands go here' if campaign is current else ''}"

    if not campaigns:
        return Message("You are in no game. On a server, `/practice` starts one against the computer.")
    choose = "`/games name:` or a game's button switches. In a campaign's channels, commands are for that campaign."
    return Message(lines(map(line, campaigns), choose if campaigns[1:] else None))
