"""A battle's rule set and settings."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.model.values import Name

RuleSet = Literal["signature", "pool"]
Movement = Literal["cinematic", "vector"]

Points = Annotated[int, Field(ge=0, le=1_000_000)]


class Terms(BaseModel):
    """What can be changed of a battle besides its settings."""

    name: Name | None = None
    rules: RuleSet | None = None
    sides: str | None = None  # separated by commas, or `all`
    points: Points | None = None  # 0 for no limit


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pace: Literal["live", "sealed"] = Field(
        default="live", description="Scans resolve at once (live) or together at the next turn (sealed)"
    )
    advance: Literal["referee", "ready"] = Field(
        default="referee", description="A turn opens when the referee says, or when every side is ready"
    )
    movement: Movement = Field(default="cinematic", description="Which movement system ships use")
    written_orders: Literal["optional", "required"] = Field(
        default="optional", description="Whether ships are bound by written orders until a contact"
    )
    stealth_form: Literal["modifier", "mass"] = Field(
        default="modifier", description="Signature: stealth lowers the roll, or halves apparent mass"
    )
    false_contacts: Literal["noise", "capped", "every", "off"] = Field(
        default="noise", description="Signature: how often a side sees a bogey that is not there"
    )
    tracking: Literal["cumulative", "flat"] = Field(
        default="cumulative", description="Pool: tracking saves a point for each turn, or just one"
    )
    reroll_sixes: bool = Field(default=False, description="Pool: each 6 is rolled again")
    blips: bool = Field(default=False, description="Pool: enemy positions and costs are open, as on a table")
    capped_nets: bool | None = Field(
        default=None, description="Pool: its flagship's mass limits a net's points; unless set, on where prices bind"
    )
    combat: Literal["rolled", "referee"] | None = Field(
        default=None, description="Who settles fire; unless set, I roll it if every ship has a hull"
    )
    aft_fire: bool = Field(default=False, description="A ship that used no thrust may fire into its aft arc")
    last_turn: Annotated[int, Field(ge=0, le=100_000)] | None = Field(
        default=None, description="The battle is decided when this turn closes; 0 for no limit"
    )
