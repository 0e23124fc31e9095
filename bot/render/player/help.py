"""What to do next, for whoever asks."""

from collections.abc import Sequence

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import bold, listing, quote
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.render.message import Message, lines
from bot.render.player import public
from bot.render.player.help_topics import ALIASES, FOR_REFEREES, TOPICS
from bot.render.player.steps import next_step


def _more(refereed: bool = True) -> str:
    topics = [key for key in TOPICS if refereed or key not in FOR_REFEREES]
    return f"More: `/help topic:` {listing(topics, len(topics), 'or')}; `/rules` for the tables."


def topic(name: str) -> Message:
    """By its name, the start of it, or a command that it explains."""
    wanted = fold(name).lstrip("/")
    wanted = ALIASES.get(wanted, wanted)
    about = [key for key in TOPICS if key == wanted]
    about += [key for key in TOPICS if " " not in wanted and key.startswith(wanted[:4])]
    about += [key for key in TOPICS if f"`/{wanted}" in TOPICS[key]]
    if not about:
        raise Refusal(f"There is no topic {quote(name)}. {_more()}")
    return Message(TOPICS[about[0]], f"Help · {about[0]}")


def newcomer(*, in_dm: bool, server_has_campaign: bool) -> Message:
    joining = (
        "To play in a campaign that is here already, ask a referee or its organiser for a `/side join`. Anyone can "
        "follow it with `/turn status` and `/standings`.\n"
    )
    return Message(
        lines(
            "I run Full Thrust with hidden sensors: I roll in secret, and each side sees only what it has earned.\n",
            "Type one of these on a server that I am in:" if in_dm else None,
            TOPICS["start"],
            "",
            joining if server_has_campaign else None,
            "With `/campaign create` you are the referee, unless you add `referee:False`.",
            _more(),
        ),
        "Help",
    )


def _referee_step(board: Board) -> str:
    if board.decided or set(board.sides) <= set(board.out):
        return "Next: `/battle end`."
    if board.settings.advance == "ready" and board.not_ready and not board.closed:
        return "The next turn opens by itself when every side is ready."
    wait = "when the sides are ready, " if board.not_ready and not board.closed else ""
    settle = "" if board.rolled else "settle any fire with `/ship damage` or `/ship destroy`, then "
    return f"Next: {wait}{settle}`/turn next`."


def _running_it(campaign: Campaign, boards: Sequence[Board], setup_step: str) -> list[str]:
    """`setup_step` leads to the start of the next battle."""
    text = [
        lines(
            public.status(board),
            _referee_step(board) if board.policy.has_referee and board.status == "running" else None,
        )
        for board in boards
        if board.status != "ended"
    ]
    if text:
        return [*text, *filter(None, [setup_step])]
    unrevealed = any(board.turn and not board.revealed for board in boards[-1:])
    reveal = "`/battle reveal` shows everyone the last battle. Then " if unrevealed else ""
    example = "" if campaign.battles else " name:First Contact example:first-contact"
    return [
        f"Next: {reveal}`/battle create{example}`. `/help topic:setup` has the steps for a battle of your own.",
        "Or `/war open` starts a war between the campaign's sides.",
    ]


def runner(campaign: Campaign, boards: Sequence[Board], setup_step: str) -> Message:
    """For a referee, or an organiser who plays no side."""
    refereed = campaign.policy.has_referee
    role = "referee" if refereed else "organise"
    guide = TOPICS["referee" if refereed else "consent"]
    steps = _running_it(campaign, boards, setup_step)
    return Message(lines(f"You {role} {bold(campaign.name)}.\n", steps, "", guide, "", _more(refereed)), "Help")


def _deploying(picture: Picture, has_reserve: bool, is_referee: bool) -> str:
    board = picture.board
    if not board.admits(picture.side):
        return "Your side takes no part in it."
    if picture.side in board.given:
        return "The scenario gives your fleet as the battle starts. Next: `/battle start`."
    if not picture.force.ships and board.policy.is_one_battle:
        return "Next: `/fleet buy` has buttons to choose a fleet, deploy it and start."
    if not picture.force.ships:
        return f"Next: {'' if has_reserve else '`/fleet buy` your ships, then '}`/fleet deploy`."
    if board.settings.written_orders == "required" and not all(ship.orders.written for ship in picture.force.afloat):
        return "Next: `/orders write` for each ship. The battle cannot start until all have orders."
    start = (
        " while the referee starts the battle."
        if board.policy.has_referee and not is_referee
        else ". When all have deployed, `/battle start`."
    )
    return f"Next: look over `/fleet show` and `/map`{start}"


def _player_step(campaign: Campaign, picture: Picture, has_reserve: bool, is_referee: bool) -> str:
    if picture.board.status == "running":
        return next_step(picture)
    if picture.board.status == "setup":
        return _deploying(picture, has_reserve, is_referee)
    again = (
        "`/practice` or `/duel`, on a server, starts another."
        if campaign.policy.is_one_battle
        else f"{_who_sets_up(campaign, is_referee)} the next."
    )
    return f"`/contacts` and `/map` show what you knew. {again}"


def _who_sets_up(campaign: Campaign, is_referee: bool) -> str:
    return "You set up" if is_referee else f"{campaign.policy.runner.capitalize()} sets up"


def player(campaign: Campaign, fleet: Fleet, setup_step: str, *, is_referee: bool) -> Message:
    """`setup_step` is for one who referees or organises the campaign too."""
    channel_id = campaign.side_by_id(fleet.side).channel_id
    home = f" Its channel is <#{channel_id}>." if channel_id else " Its reports come by DM."
    pictures, reserve = fleet.engaged(), any(not ship.destroyed for ship in fleet.reserve.ships)
    text = [f"{public.status(one.board)}\n{_player_step(campaign, one, reserve, is_referee)}\n" for one in pictures]
    who = _who_sets_up(campaign, is_referee)
    no_battle = (
        f"The war is over, and `/standings` has its result. {who} the next battle or war.\n"
        if campaign.wars
        else f"Your side is in no battle now. {who} the next.\n"
        if fleet.battles
        else f"No battle yet. {who} the first, or a war. Next: `/fleet buy` your ships.\n"
    )
    if is_referee:
        steps = [_referee_step(one.board) for one in pictures if one.board.status == "running"]
        other_role = " ".join(["You referee it too.", *dict.fromkeys(steps), setup_step]).strip()
    else:
        other_role = setup_step and f"You organise it too. {setup_step}"
    return Message(
        lines(
            f"You play for {bold(fleet.side_name)} in {bold(campaign.name)}.{home}\n",
            text or no_battle,
            f"{other_role}\n" if other_role else None,
            TOPICS["play"],
            f"\n{TOPICS['pools']}" if any(picture.rules.has_pools for picture in pictures) else None,
            "",
            _more(campaign.policy.has_referee),
        ),
        "Help",
    )
