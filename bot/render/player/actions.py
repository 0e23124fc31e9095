"""What an action would do, in a sentence that a player can decide on. It is made of public facts alone."""

from functools import singledispatch

from bot.basics.text import bold, counted, esc, listing, name_list, number, point
from bot.model.actions import Action, battles, campaigns
from bot.model.board import Board
from bot.model.campaign import Campaign
from bot.model.settings import Settings
from bot.model.war import actions as wars
from bot.render.player import public
from bot.render.player.results import aim
from bot.render.player.war.public import effects_on
from bot.render.player.war.public import terms as war_terms

FOR_GOOD = "This cannot be undone."
UNBUILT = "Ships that have not left the yard are lost, and repairs that are waiting are not made."
_BY_THE_RULES = (
    "When the last turn closes, a side that has met its objective wins. If none has, the higher score does, which is "
    "secret until then."
)


@singledispatch
def deed(action: Action, campaign: Campaign, board: Board) -> tuple[str, str]:
    """The action as a verb and its object, such as "to end X now", and a few sentences on what would follow."""
    raise NotImplementedError(type(action).__name__)


def _side(campaign: Campaign, typed: str) -> str:
    side = campaign.find_side(typed)
    return bold(side.name if side else typed)


@deed.register
def _start(_action: battles.StartBattle, _campaign: Campaign, board: Board) -> tuple[str, str]:
    return f"start {bold(board.name)}", ""


@deed.register
def _end(_action: battles.EndBattle, _campaign: Campaign, board: Board) -> tuple[str, str]:
    return f"end {bold(board.name)} now, as a draw", (
        "No one would win. Each side would score for the damage that it has done so far, and this turn's orders "
        f"would not be carried out. {FOR_GOOD}"
    )


@deed.register
def _open(_action: battles.OpenTurn, _campaign: Campaign, board: Board) -> tuple[str, str]:
    is_last = board.turn == board.settings.last_turn
    return f"close turn {board.turn} of {bold(board.name)} now", (
        "The orders given so far would be carried out, whether or not each side is ready."
        + f" It is the last turn. {_BY_THE_RULES}" * is_last
    )


@deed.register
def _undo(_action: battles.UndoTurn, _campaign: Campaign, board: Board) -> tuple[str, str]:
    return f"take {bold(board.name)} back from turn {board.turn} to turn {board.turn - 1}", (
        f"Your orders for turn {board.turn} would be lost, and so would any change to the battle's settings, zones or "
        f"objectives that was agreed on that turn. Every side could change its orders for turn {board.turn - 1}, "
        "knowing what it has seen since, and the same orders would roll the same dice."
    )


@deed.register
def _deadline(action: battles.SetDeadline, _campaign: Campaign, board: Board) -> tuple[str, str]:
    if action.deadline is None:
        return f"go back to a week for each turn of {bold(board.name)}", ""
    return f"set the deadline of {bold(board.name)} to {public.schedule(action.deadline)}", (
        "At a deadline the turn closes with the orders given so far."
    )


@deed.register
def _change(action: battles.ChangeBattle, _campaign: Campaign, board: Board) -> tuple[str, str]:
    terms = {key: to for key, to in action.terms.model_dump().items() if to is not None}
    changes = [
        f"`{key}` to {bold(str(to).lower() if isinstance(to, bool) else str(to))}"
        for key, to in (terms | action.settings).items()
    ]
    meanings = [f"`{key}`: {Settings.model_fields[key].description}." for key in action.settings]
    if "movement" in action.settings:
        meanings.append("Moves that are ordered would be cancelled.")
    if "last_turn" in action.settings:
        meanings.append(_BY_THE_RULES)
    return f"change {listing(changes, 30)} in {bold(board.name)}", " ".join(meanings)


@deed.register
def _zone(action: battles.SetZone, _campaign: Campaign, board: Board) -> tuple[str, str]:
    if (zone := action.fields) is None:
        return f"take the zone {bold(action.name)} out of {bold(board.name)}", ""
    name = "" if zone["name"] == action.name else f", call it {bold(zone['name'])}"
    place = f"at {point(zone['x'], zone['y'])} with a radius of {number(zone['radius'])} MU"
    clutter = f" Sensor rolls through it would lose {zone['penalty']}." if zone.get("penalty") else ""
    return f"put the zone {bold(action.name)} of {bold(board.name)} {place}{name}", (
        f"Any objective that names it would follow it, and a side that meets its objective wins.{clutter}"
    )


@deed.register
def _objective(action: battles.SetObjective, _campaign: Campaign, board: Board) -> tuple[str, str]:
    dropped = board.objectives[action.remove - 1 : action.remove] if action.remove else []
    changes = [f"no longer let {bold(board.name_of(one.side))} win by {aim(board, one)}" for one in dropped]
    changes += [f"let {bold(action.add.side)} win by {aim(board, action.add)}"] if action.add else []
    at_once = f"If that is so already, {bold(action.add.side)} would win at once." if action.add else ""
    return f"{' and '.join(changes) or 'change an objective'} in {bold(board.name)}", at_once


@deed.register
def _export_battle(_action: battles.ExportBattle, _campaign: Campaign, board: Board) -> tuple[str, str]:
    return f"take a file of {bold(board.name)}", (
        "⚠️ It would show the proposer's side every ship in that battle, with its design and place as they are then. "
        + FOR_GOOD
    )


@deed.register
def _reveal(_action: battles.RevealBattle, _campaign: Campaign, board: Board) -> tuple[str, str]:
    return f"reveal {bold(board.name)}", (
        f"⚠️ Everyone would see every ship, design, order and roll in it, even of ships that fight on. {FOR_GOOD}"
    )


@deed.register
def _export(_action: campaigns.ExportCampaign, campaign: Campaign, _board: Board) -> tuple[str, str]:
    return f"take an export of {bold(campaign.name)}", (
        "⚠️ It would give the proposer's side every side's secrets: ships, funds and orders, and the dice still to be "
        f"rolled in {'the rest of the war' if campaign.at_war else 'any battle that is running'}. {FOR_GOOD}"
    )


@deed.register
def _delete(_action: campaigns.DeleteCampaign, campaign: Campaign, _board: Board) -> tuple[str, str]:
    return f"delete {bold(campaign.name)}", f"⚠️ All its ships, battles and standings would be lost. {FOR_GOOD}"


@deed.register
def _referee(action: campaigns.NameReferee, campaign: Campaign, _board: Board) -> tuple[str, str]:
    return f"make <@{action.user}> the referee of {bold(campaign.name)}", (
        f"⚠️ They would see every side's secrets, and could change anything without consent. {FOR_GOOD}"
    )


@deed.register
def _settings(action: campaigns.ChangeCampaign, campaign: Campaign, _board: Board) -> tuple[str, str]:
    budget = (
        f"give each side a budget of {counted(action.budget, 'point')}" if action.budget else "do away with the budget"
    )
    changes = {
        "name": f"call the campaign {bold(action.name or '')}",
        "timezone": f"read clock times in {esc(action.timezone or '')}",
        "channel_id": f"make <#{action.channel_id}> the public channel",
        "open_table": "open the table" if action.open_table else "close the table",
        "budget": budget,
        "income": f"pay each side {counted(action.income or 0, 'point')} after each of its battles",
        "prices": "go by the price list" if action.prices == "book" else "let each player state their ships' points",
    }
    effects = {
        "⚠️ Your reports would be posted in your channel, whoever can read it.": action.open_table,
        "Each side would be charged for the ships that it has already.": action.budget and not campaign.budget,
        f"The budget is {campaign.budget} now.": action.budget and campaign.budget,
        "⚠️ No design would be checked, so a ship could have any weapons for 1 point.": action.prices == "stated",
        "Each ship would have to be legal, and one that was bought for less than its price would owe the rest when it "
        "is deployed.": action.prices == "book",
        "Ships and repairs would be free, for every side.": action.budget == 0,
    }
    wanted = [words for key, words in changes.items() if getattr(action, key) is not None]
    return listing(wanted), " ".join(effect for effect, follows in effects.items() if follows)


@deed.register
def _add_side(action: campaigns.AddSide, campaign: Campaign, _board: Board) -> tuple[str, str]:
    if campaign.find_side(action.side) and action.channel_id:
        return f"post the reports of {_side(campaign, action.side)} in <#{action.channel_id}>", (
            "I would still check that no enemy can read it."
        )
    return f"add a side called {bold(action.side)}", "It would have no player until one is offered its seat."


@deed.register
def _rename_side(action: campaigns.RenameSide, campaign: Campaign, _board: Board) -> tuple[str, str]:
    return f"rename {_side(campaign, action.side)} as {bold(action.name)}", ""


@deed.register
def _remove_side(action: campaigns.RemoveSide, campaign: Campaign, _board: Board) -> tuple[str, str]:
    return f"remove the side {_side(campaign, action.side)}", f"⚠️ Its ships would be lost with it. {FOR_GOOD}"


@deed.register
def _funds(action: campaigns.AddFunds, campaign: Campaign, _board: Board) -> tuple[str, str]:
    side, points = _side(campaign, action.side), counted(abs(action.points), "point")
    return (
        f"give {side} {points} more to spend" if action.points > 0 else f"take {points} from the funds of {side}"
    ), ""


@deed.register
def _join(action: campaigns.JoinSide, campaign: Campaign, _board: Board) -> tuple[str, str]:
    side, name = campaign.find_side(action.side), _side(campaign, action.side)
    played = (one for one in campaign.sides if action.player in (*one.players, *one.former_players))
    known = name_list(one.name for one in played if one is not side)
    effects = [f"They would see all that {name} knows, and give its orders."]
    effects += [f"⚠️ They also know the secrets of {known}."] if known else []
    effects += ["That side is gone, so they would take the place of its players."] if side and side.told_gone else []
    return f"seat <@{action.player}> on {name}", " ".join(effects)


@deed.register
def _computer(action: campaigns.SetComputer, campaign: Campaign, _board: Board) -> tuple[str, str]:
    side = _side(campaign, action.side)
    if action.level is None:
        return f"take {side} back from the computer", ""
    how = {"captain": "play to win", "charge": "fly straight at the enemy", "drill": "only hold its course"}
    effects = f"It would {how[action.level]}."
    if (found := campaign.find_side(action.side)) and found.players:
        effects += " ⚠️ Only its players can take it back."
        effects += " While it is in a battle, they must still agree to what concerns it, except a deadline."
    return f"hand {side} to the computer", effects


@deed.register
def _open_war(action: wars.OpenWar, campaign: Campaign, _board: Board) -> tuple[str, str]:
    chart = f"a map of {len(action.file.systems)} systems from a file" if action.file else "a map that I make"
    return f"start a war in {bold(campaign.name)}, on {chart}", (
        f"{war_terms(action.terms)} Homes are drawn by lot. {effects_on(campaign, campaign.budget)}"
    )


@deed.register
def _end_war(_action: wars.EndWar, _campaign: Campaign, _board: Board) -> tuple[str, str]:
    return "end the war now, with no winner", (
        f"⚠️ Everyone would see all its fleets, orders and battles. {UNBUILT} {FOR_GOOD}"
    )


@deed.register
def _war_deadline(action: wars.SetWarDeadline, _campaign: Campaign, _board: Board) -> tuple[str, str]:
    if action.deadline is None:
        return "go back to the time for each turn that the war began with", ""
    return f"set the war's deadline to {public.schedule(action.deadline)}", (
        "At a deadline the turn closes with the orders given so far."
    )
