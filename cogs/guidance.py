"""/help, /rules and /odds. They work outside a campaign too."""

from collections.abc import Callable
from typing import Any

from bot.basics.errors import Refusal
from bot.engine.campaign.world import World
from bot.formats.validation import checked
from bot.model.board import Board
from bot.model.campaign import Seat
from bot.model.settings import RuleSet, Settings
from bot.picture.broadside import bearing, listed, shift_at
from bot.picture.fleet import Fleet
from bot.picture.gunnery import known_screens
from bot.picture.odds import NET_OF, Situation, earned, without_net
from bot.picture.picture import Picture
from bot.render.message import Message, Reply
from bot.render.player import help as guide
from bot.render.player import help_topics, odds, rules
from bot.render.player.buttons import panel_controls, with_buttons
from bot.render.player.suggestions import Offers
from bot.render.referee import replies
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import options_from, player_command
from cogs.request import Request


def _is_member(request: Request) -> bool:
    user_id = request.caller.user_id
    return any(campaign.includes(user_id) for campaign in request.neighbours) and request.campaign.includes(user_id)


def _seat(request: Request) -> Seat:
    """A referee with no side has a seat that knows only what is public."""
    return request.seat() if request.campaign.side_for(request.caller) else Seat("")


def _setup_step(world: World) -> str:
    is_playing = world.unfinished and all(battle.board.status == "running" for battle in world.unfinished)
    return "" if is_playing else replies.next_step(world)


async def _about_battle(
    request: Request, ship: str | None, word: Callable[[Board | None, Picture | None], Message]
) -> Reply:
    battle = request.command.battle
    if not _is_member(request):
        if battle is not None:
            raise Refusal("You are in no campaign here, so leave out `battle`.")
        return word(None, None)

    def worded(fleet: Fleet) -> Reply:
        if battle is None and not fleet.engaged():
            return word(fleet.pictures[-1].board if fleet.pictures else None, None)
        picture = fleet.picture(battle, ship)
        if not fleet.side:
            return word(picture.board, None)
        return with_buttons(word(picture.board, picture), picture, panel_controls)

    return await request.view_fleet(worded, seat=_seat(request))


async def _ships_and_nets(request: Request, typed: str) -> Offers:
    nets = [NET_OF + name for name in await suggestions.own_flagships(request, typed)]
    return await suggestions.own_ships(request, typed) | {net: net for net in nets}


class Guidance(Commands):
    @player_command(None, "help", "What to do next", topic=("A subject", suggestions.among(help_topics.TOPICS.keys)))
    async def help(self, request: Request, topic: str | None = None) -> Reply:
        if topic is not None:
            return guide.topic(topic)
        if not _is_member(request):
            has_campaign = any(not campaign.game for campaign in request.neighbours)
            return guide.newcomer(in_dm=request.interaction.guild_id is None, server_has_campaign=has_campaign)
        campaign, setup_step = request.campaign, ""
        if request.caller.user_id in (*campaign.referees, campaign.organiser) and not campaign.game:
            setup_step = await request.bot.transactions.look(request.campaign_id, request.command, _setup_step)

        def worded(fleet: Fleet) -> Reply:
            if fleet.side:
                return guide.player(campaign, fleet, "" if campaign.refereed else setup_step)
            return guide.runner(campaign, [picture.board for picture in fleet.pictures], setup_step)

        return await request.view_fleet(worded, seat=_seat(request))

    @player_command(
        None,
        "rules",
        "The tables, with this battle's settings",
        topic=("A subject", suggestions.among(rules.TOPICS.keys)),
    )
    async def rules_command(self, request: Request, topic: str | None = None, battle: str | None = None) -> Reply:
        return await _about_battle(request, None, lambda board, _: rules.rules(board, topic))

    @player_command(
        None,
        "odds",
        "The exact chance of each sensor result, or of each amount of damage",
        ship=("Use this ship's sensors and weapons, or the pool of a net", _ships_and_nets),
        target=("Use what you know of this contact", suggestions.contacts),
        rules="The rule set; else the battle's",
    )
    @options_from(Situation)
    async def odds_command(
        self,
        request: Request,
        ship: str | None = None,
        target: str | None = None,
        rules: RuleSet | None = None,
        battle: str | None = None,
        **values: Any,
    ) -> Reply:
        def word(board: Board | None, picture: Picture | None) -> Message:
            known = {}
            if ship is not None or target is not None:
                if picture is None:
                    raise Refusal("`ship` and `target` need a side in a battle. Give `range` and `mass` instead.")
                known = earned(picture, ship, target)
            supposed = checked(Situation, known | {key: value for key, value in values.items() if value is not None})
            screens = values["screens"]
            if screens is None and picture and target is not None:
                screens = known_screens(picture.contact(target))
            assumed = odds.assumptions(picture, ship, target) if picture and target is not None else []
            if supposed.weapons is not None:
                shift = shift_at(picture, ship, target) if picture and target is not None else 0
                return odds.of_damage(listed(supposed.weapons, supposed.range, screens, shift), assumed)
            implied: RuleSet | None = "pool" if values["points"] or values["dice"] else None
            rule_set = rules or implied or (board.rules if board else "signature")
            shots = bearing(picture, ship, target, screens, values["range"]) if picture and ship and target else None
            return odds.odds(rule_set, board.settings if board else Settings(), supposed, shots, assumed)

        return await _about_battle(request, ship and without_net(ship), word)
