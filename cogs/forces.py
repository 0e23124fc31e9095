"""/force: a side's orders on the star map."""

from bot.basics.names import tidy
from bot.formats.validation import checked
from bot.model.meeting import Stance
from bot.model.war.actions import FormForce, MoveForce, SetForce
from bot.render.message import Reply
from cogs import suggestions
from cogs.answering import Commands
from cogs.declaring import group, player_command
from cogs.request import Request

FORCE = ("One of your forces", suggestions.own_forces)


class Forces(Commands):
    force = group("force", "Your forces in a war")

    @player_command(
        force,
        "move",
        "Send a force to a system, one lane a turn",
        force=FORCE,
        to=("Where to; its own system stops it", suggestions.destinations),
    )
    async def move(self, request: Request, force: str, to: str) -> Reply:
        return await request.act(MoveForce(force=force, to=to))

    @player_command(
        force,
        "set",
        "Set how a force fights and listens, or go aboard it",
        force=FORCE,
        stance="fight breaks off if it is losing, hold never leaves, avoid runs at once",
        active="Search with active sensors: it hears more, and is heard more",
        command="Go aboard, to fight its battles yourself",
    )
    async def set_force(
        self,
        request: Request,
        force: str,
        stance: Stance | None = None,
        active: bool | None = None,
        command: bool | None = None,
    ) -> Reply:
        return await request.act(SetForce(force=force, stance=stance, active=active, command=command))

    @player_command(
        force,
        "form",
        "Split or merge forces, among ships in one system",
        name=("A new force, or one that the ships are to join", suggestions.own_forces),
        ships=("Ships or whole forces, with commas", suggestions.ships_and_forces),
    )
    async def form(self, request: Request, name: str, ships: str) -> Reply:
        request.seat()  # so that an outsider is refused for that, whatever they typed
        # A pasted suggestion has a description after the force's name.
        return await request.act(checked(FormForce, {"name": tidy(name).partition(" · ")[0], "ships": ships}))
