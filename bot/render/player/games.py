"""Practices and duels, in words."""

from collections.abc import Mapping, Sequence

from bot.basics.text import bold, counted, esc
from bot.model.board import Board, Zone
from bot.model.campaign import Campaign, Game
from bot.model.events import BattleNotice, GameNotice
from bot.model.policy import CHALLENGE_DAYS, WARNING_DAYS
from bot.render.commands import suggested
from bot.render.message import Controls, Form, Message, Option, Select, lines
from bot.render.player import public
from bot.render.player.results import result

_LEVELS = {"drill": "Holds its course", "charge": "Comes straight at you", "captain": "Plays to win"}


def is_repeated(notice: BattleNotice) -> bool:
    """Where the public news goes to each side, whether a report or the public notice already says this."""
    if notice.side is not None:
        return True
    return notice.kind == "opened" or (notice.kind in ("created", "decided") and not notice.board.private)


def game_notice(notice: GameNotice, campaign: Campaign) -> Message:
    game, name = notice.game, bold(campaign.name)
    if notice.kind == "accepted":
        switch = suggested("games", name=campaign.name)
        text = (
            f"The challenge is accepted. My reports go to each player by DM. If none comes, type {switch} here: "
            "that makes your commands go to this duel, and shows any report that waits."
        )
        return Message(text, esc(campaign.name), ping=True, mention=game.founder)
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
        "To place ships yourself, name them with commas in your line below. `/fleet show` also lists ready-made ships "
        "that you may pick, and `/fleet import` adds your own. Then type `/battle start`.",
        (base(zone) for zone in board.zones if zone.side),
    )


def begun(campaign: Campaign, user_id: int, here: Campaign | None, *, in_dm: bool) -> Message:
    """`here` is a campaign of theirs whose channel they are in."""
    side = campaign.side_of(user_id)
    assert side is not None
    foes = [
        f"{bold(other.name)} ({f'the computer, as `{other.computer}`' if other.computer else f'<@{other.players[0]}>'})"
        for other in campaign.sides
        if other is not side
    ]
    where = f"on this server, but here they are for {bold(here.name)}" if here else "on this server"
    seats = f"{bold(campaign.name)}: you play {bold(side.name)}, against {' and '.join(foes)}."
    if in_dm:
        return Message(seats)
    return Message(
        f"{seats}\n"
        "Next: open your DMs with me. If they are closed, my reports come with my replies instead. Commands work in "
        f"that DM and {where}."
    )


def what_next(game: Game, board: Board) -> Message:
    """A game's last message, at which its DMs open. So it gives the result again."""
    text = (
        "**Play again** challenges your opponent to a rematch."
        if game.kind == "duel"
        else "**Play again** starts this battle or another. To challenge a friend, type `/duel` on the server."
    )
    return Message(lines(result(board.outcome, board), "", text), controls=Controls(["again"]))


def play_again(campaign: Campaign, example: str, summaries: Mapping[str, str]) -> Message:
    """A form that starts with the terms of the last game. `summaries` has a line on each example, by its name."""
    fields = [Select("Battle", [Option(name, name, summary) for name, summary in summaries.items()], example)]
    if campaign.policy.kind == "practice":
        level = next((side.computer for side in campaign.sides if side.computer), "captain")
        fields.append(Select("The computer", [Option(name, name, text) for name, text in _LEVELS.items()], level))
    return Message("", form=Form("replay", "Play again", Controls([]), fields))


def listing_of(
    games: Mapping[str, Campaign],
    current: Campaign | None,
    challenges: Sequence[Campaign],
    elsewhere: Sequence[Campaign],
) -> Message:
    """`games` are by the name to show. `current` is the game that a command typed here would be for.

    `elsewhere` are the campaigns that no command typed here can reach.
    """

    def line(name: str, campaign: Campaign) -> str:
        if campaign.is_over:
            return f"- {bold(name)} (over)"
        return f"- {bold(name)}{' ← typed commands go here' if campaign is current else ''}"

    if not games and not challenges and not elsewhere:
        return Message("You are in no game. On a server, `/practice` starts one against the computer.")
    waiting = [
        f"- {bold(one.name)}: a challenge in <#{one.channel_id}>, which waits for <@{one.invited[0]}>"
        if one.invited
        else f"- {bold(one.name)}: a notice in <#{one.channel_id}>, which waits for its opener to press Start"
        for one in challenges
    ]
    is_over = current and current.is_over and not all(one.is_over for one in games.values())
    choose = "`/games name:` or a game's button switches. In a campaign's channels, commands are for that campaign."
    return Message(
        lines(
            [line(name, campaign) for name, campaign in games.items()],
            waiting,
            [f"- {bold(one.name)}: type its commands on its server, in <#{one.channel_id}>" for one in elsewhere],
            "The game that you last chose is over, so choose another." if is_over else None,
            choose if len(games) > 1 else None,
        )
    )
