"""Everything that a side can order, as data. Ships and contacts are named as a player would type them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.basics import limits
from bot.model.actions import Action
from bot.model.results import Mode
from bot.model.scenario import FleetFile
from bot.model.ship_parts import Emission, MissionKind
from bot.model.spec import Mass
from bot.model.values import Coordinate, Course, Distance, Name, Velocity

Launched = Literal["missile", "fighters", "decoy"]


class Order(Action):
    giver = "player"
    concerns = "own"

    ship: str | None = None  # a ship, a squadron, a list with commas or `all`; left out, every ship that can


class ShipOrder(Order):
    ship: str


class Scan(Order):
    mode: Mode = "passive"
    target: str | None = None


class Allocate(ShipOrder):
    points: int
    net: bool = False
    target: str | None = None
    active: bool = False
    repeat: bool = False


class ClearPool(ShipOrder):
    pass


class FormNet(ShipOrder):
    """`ship` is the flagship."""

    alternate: str | None = None
    members: str | None = None  # separated by commas


class JoinNet(ShipOrder):
    flagship: str


class LeaveNet(ShipOrder):
    pass


class NameAlternate(ShipOrder):
    pass


class DisbandNet(ShipOrder):
    cancel: bool = False


class SetEmissions(Order):
    switches: dict[Emission, bool]


class Move(Order):
    order: str | None  # a manoeuvre or a goal; None takes the move back


class Steer(Order):
    """Plots the moves of the ships that have goals. An order sheet has this step between its moves and its fire."""


class WriteOrders(ShipOrder):
    toward: Annotated[str, Field(min_length=1, max_length=100)]
    velocity: Velocity
    sensors: Mode = "passive"
    until_within: Distance | None = None
    until_turn: Annotated[int, Field(ge=1, le=1_000_000)] | None = None


class ClearOrders(Order):
    pass


class ResumeOrders(Order):
    pass


class Fire(Order):
    """In rolled combat each part may be left out. With no target, it is the side's plan."""

    target: str | None = None
    weapon: str | None = None  # one weapon, or a kind
    aim: str | None = None  # a point, for a salvo or a bolt
    withdraw: bool = False


class Fighters(Order):
    """`ship` is a group, or a carrier for all of its own."""

    mission: MissionKind
    target: str | None = None
    count: Annotated[int, Field(ge=1, le=limits.WEAPONS)] | None = None  # just so many, from the hangars


class Repair(Order):
    first: str | None = None


class Withdraw(Order):
    cancel: bool = False


class Concede(Order):
    pass


class Launch(ShipOrder):
    kind: Launched
    course: Course | None = None  # else the launcher's
    velocity: Velocity | None = None
    name: Name | None = None
    apparent_mass: Mass | None = None


class Recall(Order):
    """Takes back this turn's launches or, from a fighter group that Bogey flies, its mission."""

    kind: Launched | None = None
    name: str | None = None


class OrderSheet(Order):
    text: str  # a line for each ship
    mark: str  # This is a checksum of the orders that the form was opened with.


class Ready(Order):
    ready: bool = True
    fire: bool = False  # first accept the side's plan


class FormSquadron(Order):
    name: Name
    ships: str  # separated by commas


class DisbandSquadron(Order):
    name: str


class Placement(BaseModel):
    x: Coordinate
    y: Coordinate
    course: Course | None = None  # else a ship keeps its own
    velocity: Velocity | None = None


class Deploy(Order):
    where: Placement
    ships: str | None = None  # separated by commas; else all the reserve


class ImportShips(Order):
    file: FleetFile


class CopyShip(ShipOrder):
    count: int = 1
