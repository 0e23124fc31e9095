"""/battle."""

from typing import Any, Literal

import discord

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.basics.text import bold
from bot.engine.battle.referee import scenarios
from bot.engine.battle.referee.terms import add_objective, amend, change_settings, remove_objective, set_zone
from bot.engine.campaign import battles
from bot.engine.campaign.lookup import all_ships, find_battle, open_battle
from bot.engine.campaign.world import World
from bot.formats import examples
from bot.formats.scenarios import read_scenario, write_scenario
from bot.formats.validation import Named, checked
from bot.model.board import Objective, Zone
from bot.model.scenario import Scenario
from bot.model.settings import RuleSet, Settings, Terms
from bot.model.spec import given
from bot.render.message import Message, Reply, heading, lines
from bot.render.player import public
from bot.render.player import rules as rule_words
from bot.render.referee import battles as words
from bot.service import revealing
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, options_from, referee_command
from cogs.request import Request

SIDES = "The sides that take part, separated by commas; else all"
POINTS = "The most points that each side may deploy; 0 for no limit"


def _discard(request: Request, world: World, battle: str | None) -> Message:
    board = battles.discard(world, battle).board
    request.confirm(
        f"Discard {bold(board.name)}, with its zones, its objectives and the ships that its scenario made? Other ships "
        "return to their reserves. This cannot be undone.",
        str(board.number),
    )
    return Message(f"{bold(board.name)} is discarded, and its name is free.\nNext: `/battle create`.")


class Battles(Commands):
    battle = group("battle", "Set up, start and end battles (referees)")

    @referee_command(
        battle,
        "create",
        "Set up a battle: empty, from a scenario file, or from an example",
        name="Its name",
        rules="The sensor rules; else the scenario's, or signature",
        scenario="A TOML scenario, or a game saved by ftGameViewer",
        example=("A bundled scenario", suggestions.among(examples.names)),
        sides=SIDES,
        points=POINTS,
    )
    async def create(
        self,
        request: Request,
        name: str,
        rules: RuleSet | None = None,
        scenario: discord.Attachment | None = None,
        example: str | None = None,
        sides: str | None = None,
        points: int | None = None,
    ) -> Reply:
        request.campaign.require_organiser(request.caller)
        terms = checked(Terms, {"sides": sides, "points": points})
        if scenario and example:
            raise Refusal("Give a `scenario` or an `example`, not both.")
        request.responder.defer()
        name = checked(Named, {"name": name}).name
        plan = read_scenario(examples.read(example)) if example else Scenario()
        if scenario:
            # With no referee a scenario only adds ships, so that it cannot ask what a side has.
            data = await request.download(scenario)
            ships = await request.as_referee(all_ships) if request.campaign.refereed else []
            owned = {(fold(ship.side), fold(ship.name)) for ship, _ in ships}
            plan = await request.work_on_file(
                lambda: read_scenario(data, has_ship=lambda side, ship: (fold(side), fold(ship)) in owned)
            )

        def act(world: World) -> Message:
            battle, differences = battles.create(
                world, name, rules, plan, is_example=not scenario, sides=terms.sides, points=terms.points
            )
            if differences and scenario:
                request.confirm(words.change_ships(differences))
            return words.created(world, battle, plan, bool(differences) and not scenario)

        async with request.session(referee=True) as session:
            reply = await request.bot.transactions.run(session, act, slow=True)
            done, _, step = reply.text.rpartition("\n")
            reply.text = lines(done, await request.make_channels(session), step)
        return reply

    @referee_command(
        battle,
        "set",
        "Show or change a battle's settings",
        name="A new name for it",
        rules="The sensor rules, before the start",
        sides=SIDES,
        points=POINTS,
    )
    @options_from(Settings)
    async def set_settings(
        self,
        request: Request,
        name: str | None = None,
        rules: RuleSet | None = None,
        sides: str | None = None,
        points: int | None = None,
        battle: str | None = None,
        **values: Any,
    ) -> Reply:
        def act(world: World) -> Reply:
            found, settings = open_battle(world, battle, "setup"), given(checked(Settings, values))
            terms = checked(Terms, {"name": name, "rules": rules, "sides": sides, "points": points})
            losses = battles.losses(world, found, terms, settings)
            amend(world, found, terms)
            change_settings(world, found, settings)
            if any(losses):
                request.confirm(words.change_anyway(losses), str(found.board.number))
            return words.settings(found.board, settings)

        return await request.as_referee(act)

    @referee_command(
        battle,
        "zone",
        "Add, change or remove a circle: clutter, a landmark or a deployment zone",
        name=("Its name", suggestions.zones),
        radius="In MU",
        penalty="Taken off rolls through it, such as 2 for a belt; 0 (default) makes a landmark",
        side=("The side that must deploy inside it, or none", suggestions.sides),
        rename="A new name for it",
        remove="Take the zone away",
    )
    async def zone(
        self,
        request: Request,
        name: str,
        x: float | None = None,
        y: float | None = None,
        radius: float | None = None,
        penalty: int | None = None,
        side: str | None = None,
        rename: str | None = None,
        remove: bool = False,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            found = open_battle(world, battle, "setup")
            board, typed = found.board, {"name": rename, "x": x, "y": y, "radius": radius, "penalty": penalty}
            fields: dict[str, Any] = dict(board.zone(name) or {"name": name})
            fields |= {key: value for key, value in typed.items() if value is not None}
            if side:
                is_none = fold(side) == "none" and not world.campaign.find_side(side)
                fields["side"] = None if is_none else world.campaign.side(side).name
            set_zone(world, found, name, None if remove else checked(Zone, fields))
            listed = rule_words.zones(board) or "There are no zones."
            return Message(lines(listed, "Zones are public."), heading(board, "zones"))

        return await request.as_referee(act)

    @referee_command(
        battle,
        "objective",
        "List, add or remove the ways to win",
        side=("The side that wins by it", suggestions.sides),
        goal="Reach a zone, destroy a ship, or hold out to the last turn",
        zone=("The zone to reach, or to hold", suggestions.zones),
        within="MU from the zone's centre; else its radius",
        ship=("The ship to destroy, or the one that must reach the zone", suggestions.every_ship),
        remove="The number of one to take away",
    )
    async def objective(
        self,
        request: Request,
        side: str | None = None,
        goal: Literal["reach", "destroy", "hold"] | None = None,
        zone: str | None = None,
        within: float | None = None,
        ship: str | None = None,
        remove: int | None = None,
        battle: str | None = None,
    ) -> Reply:
        def act(world: World) -> Reply:
            found = open_battle(world, battle, "setup")
            typed = {"side": side, "goal": goal, "zone": zone, "within": within, "ship": ship}
            if remove is not None:
                remove_objective(world, found, remove)
            if any(value is not None for value in typed.values()):
                add_objective(world, found, checked(Objective, typed))
            listed = public.objectives(found.board) if found.board.objectives else "There are no objectives."
            return Message(lines(listed, "Objectives are public."), heading(found.board, "objectives"))

        return await request.as_referee(act)

    @referee_command(battle, "start", "Open turn 1")
    async def start(self, request: Request, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            found = open_battle(world, battle, "setup")
            doubts = battles.doubts(world, found)
            question = words.start_anyway(found.board, doubts) if any(doubts) and not found.board.turn else None
            # A referee hears first why it cannot start at all. With none, that would tell who has deployed.
            if question and not found.board.refereed:
                request.confirm(question, str(found.board.number))
            started = battles.start(world, battle)
            if question or request.confirmed:
                request.confirm(question or f"Start {bold(found.board.name)}?", str(found.board.number))
            return words.started(started)

        return await request.as_referee(act, slow=True)

    @referee_command(battle, "discard", "Throw away a battle that has not started")
    async def discard(self, request: Request, battle: str | None = None) -> Reply:
        return await request.as_referee(lambda world: _discard(request, world, battle))

    @referee_command(battle, "end", "End a battle; its ships return to their reserves")
    async def end(self, request: Request, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            board = open_battle(world, battle).board
            if not board.turn and not board.refereed:
                return _discard(request, world, battle)
            name = bold(board.name)
            request.confirm(
                f"End {name}? Its ships return to their reserves with their damage, and it takes no more turns. "
                "This cannot be undone.",
                str(board.number),
            )
            board = battles.end(world, battle).board
            reveal = "`/battle reveal` shows everyone the truth, or " if board.turn else ""
            step = None if world.campaign.game else f"Next: {reveal}`/battle create`."
            return Message(lines(f"{name} has ended.", public.result(board.outcome, board.name_of), step))

        return await request.as_referee(act)

    @referee_command(battle, "export", "Download the present state as a scenario file")
    async def export(self, request: Request, battle: str | None = None) -> Reply:
        def act(world: World) -> Reply:
            found = find_battle(world, battle)
            text = (
                f"{bold(found.board.name)} as it stands: every side's ships, without the seed or the contacts. "
                "`/battle create scenario:` loads it in another campaign, or in this one while its ships are in no "
                "battle."
            )
            return Message(text, filename="scenario.toml", file=write_scenario(scenarios.as_scenario(found)))

        return await request.as_referee(act)

    @referee_command(battle, "reveal", "After the end, show everyone the truth, a replay and the seed")
    async def reveal(self, request: Request, battle: str | None = None) -> Reply:
        async with request.session(referee=True) as session:
            ended = await request.bot.transactions.run(
                session, lambda world: battles.to_reveal(world, battle), look_back=True
            )
            board = ended.board
            request.confirm(
                f"{bold(board.name)} has been revealed already. Post it again?"
                if board.revealed
                else f"Reveal {bold(board.name)}? Everyone will see every ship, order and roll in it, even of ships "
                "that fight on, and your overrides with their reasons. This cannot be undone.",
            )
            request.responder.defer()
            await revealing.reveal(request.bot.transactions, session, battle)
        return Message(
            f"{bold(board.name)} is revealed {'by DM' if request.campaign.game else 'in the public channel'}."
        )
