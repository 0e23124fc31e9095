"""/fire, /fighters, /launch, /repair, /withdraw and /concede."""

from functools import partial

from bot.basics.errors import Refusal
from bot.basics.names import fold
from bot.formats.validation import checked
from bot.model.orders import Concede, Fighters, Fire, Launch, Launched, Recall, Repair, Withdraw
from bot.model.ship_parts import MissionKind
from bot.render.message import Reply
from bot.render.player import fire_panel, views
from bot.render.player.suggestions import USUAL
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import player_command
from cogs.request import Request
from cogs.suggestions import SHIPS


class Fighting(Commands):
    @player_command(
        None,
        "fire",
        "Order fire; with no target, see a plan for the whole side",
        ship=("One ship or several; else every ship that can", suggestions.several),
        weapon=("One weapon, or a kind; else every reusable one that bears", suggestions.weapons),
        aim="The point for a salvo or a bolt, such as 30,-12; else where the target will be",
        withdraw="Take this fire back",
    )
    async def fire(
        self,
        request: Request,
        target: str | None = None,
        ship: str | None = None,
        weapon: str | None = None,
        aim: str | None = None,
        withdraw: bool = False,
        battle: str | None = None,
    ) -> Reply:
        if target is None and weapon is None and aim is None and not withdraw:
            return await request.open_panel(fire_panel.fire, ship)
        return await request.submit(Fire(ship=ship, target=target, weapon=weapon, aim=aim, withdraw=withdraw))

    @player_command(
        None,
        "fighters",
        "Give fighters a mission; a group in its hangar is launched",
        group=("A group, or a carrier for all of its own", suggestions.fighters),
        mission="What it is to do, until it is given another",
        target=("A contact to attack, your ship to escort, or a point to go to", suggestions.places),
        count="Launch just so many of the carrier's groups, and leave the rest as they are",
    )
    async def fighters(
        self,
        request: Request,
        group: str,
        mission: MissionKind,
        target: str | None = None,
        count: int | None = None,
        battle: str | None = None,
    ) -> Reply:
        return await request.submit(
            checked(Fighters, {"ship": group, "mission": mission, "target": target, "count": count})
        )

    @player_command(
        None,
        "launch",
        "Launch a decoy; or missiles and fighters, where the referee settles fire",
        ship=SHIPS,
        kind="What is launched",
        course="1 to 12, as on a clock; else the ship's",
        velocity="MU per turn; else the ship's",
        cancel="Take back this turn's launches: all, or those of that kind or name",
        name="Its name; else it is numbered",
        apparent_mass="The mass that it shows; a decoy shows its ship's",
    )
    async def launch(
        self,
        request: Request,
        ship: str,
        kind: Launched | None = None,
        course: float | None = None,
        velocity: float | None = None,
        name: str | None = None,
        apparent_mass: int | None = None,
        cancel: bool = False,
        battle: str | None = None,
    ) -> Reply:
        if cancel:
            return await request.submit(Recall(ship=ship, kind=kind, name=name))
        if kind is None:
            request.seat()  # an outsider is told that first
            raise Refusal("Give the `kind` to launch, or `cancel:True` to take a launch back.")
        what = {"kind": kind, "course": course, "velocity": velocity, "name": name, "apparent_mass": apparent_mass}
        return await request.submit(checked(Launch, {"ship": ship} | what))

    @player_command(
        None,
        "repair",
        "Show damage control's jobs, or choose its first",
        ship=SHIPS,
        first=("The system to repair first, or usual for the usual order", suggestions.repairs),
    )
    async def repair(self, request: Request, ship: str, first: str | None = None, battle: str | None = None) -> Reply:

        if first is None:
            return await request.view(partial(views.repair_jobs, ship), ship)
        return await request.submit(Repair(ship=ship, first=None if fold(first) == USUAL else first))

    @player_command(None, "withdraw", "Leave the battle by FTL", ship=SHIPS, cancel="Stay after all")
    async def withdraw(self, request: Request, ship: str, cancel: bool = False, battle: str | None = None) -> Reply:
        return await request.submit(Withdraw(ship=ship, cancel=cancel))

    @player_command(None, "concede", "Give up the battle")
    async def concede(self, request: Request, battle: str | None = None) -> Reply:
        return await request.submit(Concede())
