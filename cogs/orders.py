"""A side's orders: /emissions, /move, /orders, /fire, /launch and /ready."""

from bot.errors import Refusal
from bot.formats.entries import OrdersEntry
from bot.game.play import turns
from bot.game.table import Table
from bot.picture import helm, weapons
from bot.picture.picture import Picture
from bot.picture.weapons import Launched
from bot.render.message import Reply
from bot.render.player import orders as words
from bot.rules.results import Mode, Weapon
from bot.rules.unit import Emission
from bot.validation import checked
from cogs import suggestions
from cogs.base import Commands, campaign_of, shared
from cogs.declaring import group, player_command
from cogs.responding import Interaction


def set_ready(table: Table, picture: Picture, ready: bool = True) -> Reply:
    return words.readiness(picture.side, picture.board.turn, ready, turns.set_ready(table, picture, ready))


def resume(_table: Table, picture: Picture) -> Reply:
    return words.resumed(picture, helm.resume_orders(picture))


class Orders(Commands):
    orders = group("orders", "Written orders, flown by an autopilot")

    @player_command(
        None,
        "emissions",
        "Switch a ship's emissions from the next turn",
        active="Active sensors, until switched off",
        ecm="ECM",
        screens="Screens",
        cloak="The cloak",
    )
    async def emissions(
        self,
        interaction: Interaction,
        ship: str,
        active: bool | None = None,
        ecm: bool | None = None,
        screens: bool | None = None,
        cloak: bool | None = None,
    ) -> Reply:
        switches: dict[Emission, bool | None] = {
            "active": active,
            "ecm_on": ecm,
            "screens_on": screens,
            "cloak_on": cloak,
        }
        return await self.give_order(
            interaction, lambda _, picture: words.emissions(picture, helm.set_emissions(picture, ship, switches)), ship
        )

    @player_command(
        None,
        "move",
        "Order next turn's move",
        order="Such as P2+4, or TP2,MD6 under vector movement; or hold",
    )
    async def move(self, interaction: Interaction, ship: str, order: str) -> Reply:
        return await self.give_order(
            interaction, lambda _, picture: words.moved(picture, *helm.order_move(picture, ship, order)), ship
        )

    @player_command(
        orders,
        "write",
        "Give a ship orders that hold until a contact or a trigger",
        toward=("A zone, a point such as 30,-12, or a course", suggestions.zones),
        sensors="Passive (default) or active",
        until_within="End them within this many MU of the point, or of the zone's centre",
        until_turn="End them on this turn",
    )
    async def write(
        self,
        interaction: Interaction,
        ship: str,
        toward: str,
        velocity: float,
        sensors: Mode = "passive",
        until_within: float | None = None,
        until_turn: int | None = None,
    ) -> Reply:
        def act(_table: Table, picture: Picture) -> Reply:
            who = {"side": picture.side, "ship": picture.ship(ship).name}
            how = {"toward": toward, "velocity": velocity, "sensors": sensors}
            entry = checked(OrdersEntry, who | how | {"until_within": until_within, "until_turn": until_turn})
            return words.written(picture, helm.write_orders(picture, entry))

        return await self.give_order(interaction, act, ship)

    @player_command(orders, "show", "Your side's written orders")
    async def show(self, interaction: Interaction, ship: str | None = None, battle: str | None = None) -> Reply:
        return await self.in_battle(interaction, lambda _, picture: words.all_written(picture, ship), ship)

    @player_command(orders, "clear", "End written orders", ship=("One ship; else all of yours", suggestions.own_ships))
    async def clear(self, interaction: Interaction, ship: str | None = None, battle: str | None = None) -> Reply:
        return await self.give_order(
            interaction, lambda _, picture: words.cleared(helm.clear_orders(picture, ship)), ship
        )

    @player_command(orders, "resume", "Fly on with the written orders that a contact ended")
    async def resume_orders(self, interaction: Interaction, battle: str | None = None) -> Reply:
        return await self.give_order(interaction, resume)

    @player_command(
        None,
        "fire",
        "Declare fire; the referee settles it",
        weapon="What is fired; nova covers the wave gun too",
        withdraw="Take this shot back (sealed pace)",
    )
    async def fire(
        self, interaction: Interaction, ship: str, target: str, weapon: Weapon, withdraw: bool = False
    ) -> Reply:
        def act(table: Table, picture: Picture) -> Reply:
            if withdraw:
                return words.fired(picture, weapons.withdraw(picture, ship, target, weapon), withdrawn=True)
            return words.fired(picture, turns.declare_fire(table, picture, ship, target, weapon), withdrawn=False)

        return await self.give_order(interaction, act, ship)

    @player_command(
        None,
        "launch",
        "Launch missiles, fighters or a decoy",
        kind="What is launched",
        name="Its name; else it is numbered",
        apparent_mass="The mass that it shows; a decoy shows its ship's",
    )
    async def launch(
        self,
        interaction: Interaction,
        ship: str,
        kind: Launched,
        course: float,
        velocity: float,
        name: str | None = None,
        apparent_mass: int | None = None,
    ) -> Reply:
        fields = {"course": course, "velocity": velocity, "name": name, "apparent_mass": apparent_mass}
        return await self.give_order(
            interaction,
            lambda table, picture: words.launched(turns.launch(table, picture, ship, kind, fields)),
            ship,
        )

    @player_command(None, "ready", "Your side has finished its turn", ready="False takes it back")
    async def ready(self, interaction: Interaction, ready: bool = True, battle: str | None = None) -> Reply:
        def act(table: Table, picture: Picture) -> Reply:
            turn = picture.board.turn
            if ready and interaction.extras["turn seen"] < turn and turns.has_just_opened(table, picture):
                raise Refusal(
                    f"Turn {turn} opened a moment ago, so I took that as meant for turn {turn - 1}, and nothing was "
                    f"changed. Type `/ready` again when your side has finished turn {turn}."
                )
            reply = set_ready(table, picture, ready)
            key = campaign_of(interaction)[0], picture.board.number, interaction.user.id
            shared(interaction).turns_seen[key] = turn + ready
            return reply

        return await self.give_order(interaction, act)
