"""Every change to a campaign is an action: data that says who may give it, and whom it concerns."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

Giver = Literal[
    "player",  # for their own side; a referee or the computer may act for a side too
    "member",  # anyone in the campaign
    "organiser",  # a referee or, where there is none, any member with the consent of those concerned
    "referee",  # it shows or overrules the truth, so without a referee no one may give it
    "anyone",  # whoever has been invited, which the action checks for itself
    "bogey",  # the clock, or the campaign telling one of its battles
]
Concern = Literal[
    "own",  # the giver's own side, or no side at all
    "battle",  # each side that has been in the battle; a draft binds no one
    "start",  # each side that is to fight
    "side",  # the side that it names
    "seat",  # a side and the person who joins or leaves it
    "campaign",  # every side
]
KINDS: dict[str, type["Action"]] = {}


class Action(BaseModel):
    """`bot/engine` has a handler for each kind, and `bot/render` has its words."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    giver: ClassVar[Giver] = "bogey"
    concerns: ClassVar[Concern | None] = None  # an action that does not say is refused where consent is needed
    in_games: ClassVar[bool] = True  # a practice or a duel allows it
    # Whether its proposer may hear, before anyone is asked, that it would be refused. Some refusals tell of secrets.
    can_be_tried: ClassVar[bool] = True

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        KINDS[cls.__name__] = cls

    @property
    def opens_secrets(self) -> bool:
        """Whether it needs the consent of every side concerned, even one that is gone."""
        return False


def _read(stored: object) -> Action:
    if isinstance(stored, Action):
        return stored
    if not isinstance(stored, dict) or (kind := KINDS.get(str(stored.get("action")))) is None:
        raise ValueError("not an action")
    return kind.model_validate({key: value for key, value in stored.items() if key != "action"})


def _write(action: Action) -> dict[str, Any]:
    return {"action": type(action).__name__, **action.model_dump(mode="json", exclude_unset=True)}


# Stored actions go by the names of their classes, so renaming one changes the format.
Stored = Annotated[Action, PlainValidator(_read), PlainSerializer(_write)]
