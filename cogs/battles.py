"""/battle."""

from functools import partial
from typing import Any, Literal

import discord

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.formats import examples
from bot.formats.scenarios import read_scenario
from bot.formats.validation import Named, checked
from bot.model.actions import battles as actions
from bot.model.board import Objective, Zone
from bot.model.scenario import Scenario
from bot.model.settings import RuleSet, Settings, Terms
from bot.model.spec import given
from bot.render.message import Reply
from bot.render.referee import battles as words
from bot.render.referee import views
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, options_from, referee_command
from cogs.request import Request

SIDES = "The sides that take part, separated by commas; else all"
POINTS = "The most points that each side may deploy; 0 for no limit"


class Battles(Commands):
    battle = group("battle", "Set up, start and end battles (referees)")

    @referee_command(
        battle,
        "create",
        "Set up a battle: empty, from a scenario file, or from an example",
        name="Its name",
        rules="The sensor rules; else the scenario's, or signature",
        scenario="A TOML scenario, or a game saved by ftGameViewer",
        example=("A bundled scenario", suggestions.example_scenarios),
        sides=SIDES,
        points=POINTS,
        private="Only its `sides` and the referees know of it, until it is revealed",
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
        private: bool = False,
    ) -> Reply:
        request.require("organiser")
        terms = checked(Terms, {"sides": sides, "points": points})
        if scenario and example:
            raise Refusal("Give a `scenario` or an `example`, not both.")
        request.responder.defer()
        name = checked(Named, {"name": name}).name
        plan = read_scenario(examples.read(example)) if example else Scenario()
        if scenario:
            # With no referee a scenario never reuses a side's ships, as that would show which ships the side has.
            data, has_referee = await request.download(scenario), request.campaign.policy.has_referee
            owned = await request.look("referee", views.owned_ships) if has_referee else set()
            plan = await request.work_on_file(partial(read_scenario, data, has_ship=partial(views.is_owned, owned)))
        creation = actions.CreateBattle(
            name=name,
            scenario=plan,
            rules=rules,
            is_example=not scenario,
            sides=terms.sides,
            points=terms.points,
            private=private,
        )
        return await request.act(creation, slow=True)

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
        request.require("organiser")
        settings = given(checked(Settings, values))
        terms = checked(Terms, {"name": name, "rules": rules, "sides": sides, "points": points})
        if not settings and not terms.model_fields_set:
            return words.settings(await request.look("organiser", views.open_board), ())
        return await request.act(actions.ChangeBattle(terms=terms, settings=settings))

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
        board = await request.look("organiser", views.open_board)
        fields: dict[str, Any] = dict(board.zone(name) or {"name": name})
        typed = {"name": rename, "x": x, "y": y, "radius": radius, "penalty": penalty}
        fields |= {key: value for key, value in typed.items() if value is not None}
        if side:
            is_none = fold(side) == "none" and not request.campaign.find_side(side)
            fields["side"] = None if is_none else request.campaign.side(side).name
        elif fields.get("side"):
            fields["side"] = board.name_of(fields["side"])
        request.command.caller = request.caller._replace(battle=board.name)
        return await request.act(
            actions.SetZone(name=name, fields=None if remove else checked(Zone, fields).model_dump())
        )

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
        request.require("organiser")
        typed = {"side": side, "goal": goal, "zone": zone, "within": within, "ship": ship}
        added = checked(Objective, typed) if any(value is not None for value in typed.values()) else None
        if added is None and remove is None:
            return words.objectives(await request.look("organiser", views.open_board))
        return await request.act(actions.SetObjective(remove=remove, add=added))

    @referee_command(battle, "start", "Open turn 1")
    async def start(self, request: Request, battle: str | None = None) -> Reply:
        return await request.act(actions.StartBattle(), slow=True)

    @referee_command(battle, "discard", "Throw away a battle that has not started")
    async def discard(self, request: Request, battle: str | None = None) -> Reply:
        return await request.act(actions.DiscardBattle())

    @referee_command(battle, "end", "End a battle; its ships return to their reserves")
    async def end(self, request: Request, battle: str | None = None) -> Reply:
        return await request.act(actions.EndBattle())

    @referee_command(battle, "export", "Download the present state as a scenario file")
    async def export(self, request: Request, battle: str | None = None) -> Reply:
        return await request.act(actions.ExportBattle())

    @referee_command(battle, "reveal", "After the end, show everyone the truth, a replay and the seed")
    async def reveal(self, request: Request, battle: str | None = None) -> Reply:
        return await request.act(actions.RevealBattle())
