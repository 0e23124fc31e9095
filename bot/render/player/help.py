"""What to do next, for whoever asks."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.names import fold
from bot.picture.fleet import Fleet
from bot.picture.picture import Picture
from bot.render.message import Message, lines
from bot.render.player import public
from bot.render.player.steps import next_step
from bot.text import bold, listing, name_list, quote

TOPICS = {
    "start": """Five commands set up a game. The first needs Manage Server.
1. `/campaign create name:Rim War`
2. `/battle create name:Picket Line example:picket-line`
3. `/side join side:Red player:@someone`
4. `/side join side:Blue player:@someone-else`
5. `/battle start`

To try it alone, skip 3 and 4: in a side's channel, the referee plays for that side.""",
    "play": """- `/scan` listens; `mode:active` sees more, but is loud
- `/contacts` and `/map` show what your side knows
- `/odds` gives the chances before you choose
- `/move`, `/emissions` and `/orders write` take effect as the next turn opens
- `/fire` and `/launch` need the referee to settle them
- `/ready` ends your side's turn

Every reply is private. Results go to your side's channel.""",
    "pools": """- `/scan` sweeps with all the points that are left
- `/pool allocate` commits some, on a sweep or at one `target`
- `/pool status` shows what is left, and `/pool clear` withdraws what is filed
- `/datalink form` lets ships share points and locks""",
    "fleets": """- `/fleet import` reads the ship builder's JSON, a spreadsheet or TOML
- `/fleet template` gives a spreadsheet to fill in
- `/fleet copy` adds more ships of a design
- `/fleet deploy` sets up in secret before the start
- `/fleet show` lists your ships""",
    "referee": """- `/turn next` opens a turn; `/turn preview`, `undo` and `deadline` help
- `/ship damage`, `destroy` and `repair` enter the outcome of fire
- `/referee view` shows the truth, and `explain` why a ship is or is not seen
- `/referee grant`, `hide`, `plant`, `adjust` and `announce` overrule the dice; `withdraw` takes one back
- `/battle end`, then `/battle reveal` shows everyone the truth
- `/campaign check` finds delivery problems; `/campaign export` saves it all

The rolls reach you by DM, or wait in `/referee inbox`.""",
}
_MORE = f"More: `/help topic:` {listing(list(TOPICS), last='or')}; `/rules` for the tables."


def topic(name: str) -> Message:
    wanted = fold(name).lstrip("/")
    about = [key for key in TOPICS if key.startswith(wanted[:4])]
    about += [key for key in TOPICS if f"`/{wanted}" in TOPICS[key]]
    if not about:
        raise Refusal(f"There is no topic {quote(name)}. {_MORE}")
    return Message(TOPICS[about[0]], f"Help · {about[0]}")


def newcomer(server_has_campaign: bool) -> Message:
    joining = "You are in no campaign here. To play, ask a referee to add you with `/side join`.\n"
    return Message(
        lines(
            "I referee hidden sensors for Full Thrust: I roll in secret, and each side sees only what it has earned.\n",
            joining if server_has_campaign else None,
            TOPICS["start"],
            "",
            _MORE,
        ),
        "Help",
    )


def _referee_step(board: Board) -> str:
    if board.status == "setup":
        return "Next: `/battle start`, once the ships are placed (`/ship place`, `/fleet deploy`)."
    wait = "when the sides are ready, " if board.not_ready and not board.closed else ""
    return f"Next: {wait}settle any fire with `/ship damage` or `/ship destroy`, then `/turn next`."


def referee(campaign: Campaign, boards: Sequence[Board]) -> Message:
    text = [f"{public.status(board)}\n{_referee_step(board)}\n" for board in boards if board.status != "ended"]
    if empty := [side.name for side in campaign.sides if not side.players]:
        text.insert(0, f"No player yet for {name_list(empty)}. Next: `/side join`, or play in its channel yourself.\n")
    if all(board.status == "ended" for board in boards):
        reveal = "`/battle reveal` shows everyone the last battle. Then " if campaign.battles else ""
        text = [f"Next: {reveal}`/battle create name:Picket Line example:picket-line`, or with your own `scenario`.\n"]
    return Message(lines(f"You referee {bold(campaign.name)}.\n", text, TOPICS["referee"], "", _MORE), "Help")


def _player_step(picture: Picture, has_reserve: bool) -> str:
    board = picture.board
    if board.status == "running":
        done = "Your side is ready; you can still change its orders."
        return done if picture.side in board.ready and not board.closed else next_step(picture)
    if board.status == "ended":
        return "`/contacts` and `/map` show what you knew. The referee sets up the next battle."
    if not picture.force.ships:
        return f"Next: {'' if has_reserve else '`/fleet import` your ships, then '}`/fleet deploy`."
    if board.settings.written_orders == "required" and not all(ship.orders.written for ship in picture.force.afloat):
        return "Next: `/orders write` for each ship. The battle cannot start until all have orders."
    return "Next: look over `/fleet show` and `/map` while the referee starts the battle."


def player(campaign: Campaign, fleet: Fleet) -> Message:
    channel_id = campaign.side(fleet.side).channel_id
    home = f" Its channel is <#{channel_id}>." if channel_id else ""
    pictures, reserve = fleet.engaged(), bool(fleet.reserve.ships)
    text = [f"{public.status(picture.board)}\n{_player_step(picture, reserve)}\n" for picture in pictures]
    return Message(
        lines(
            f"You play for {bold(fleet.side)} in {bold(campaign.name)}.{home}\n",
            text or "No battle yet. Next: `/fleet import` your ships while the referee sets one up.\n",
            TOPICS["play"],
            f"\n{TOPICS['pools']}" if any(picture.rules.has_pools for picture in pictures) else None,
            "",
            _MORE,
        ),
        "Help",
    )
