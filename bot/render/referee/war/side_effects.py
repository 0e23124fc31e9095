"""The question that is put when a referee's change to a seat or a ship would do more in a war than it says."""

from typing import NamedTuple

from bot.basics.text import bold, name_list
from bot.engine.campaign.world import World
from bot.model.actions import Action, campaigns, ships
from bot.model.campaign import Caller, Campaign
from bot.render.player.actions import FOR_GOOD

_OF_SEATS = campaigns.JoinSide | campaigns.LeaveSide | campaigns.SetComputer
_OF_SHIPS = ships.DamageShip | ships.DestroyShip | ships.RemoveShip


class Before(NamedTuple):
    battles: list[str]  # that are being commanded
    seats: dict[int, str]  # each player's side


def watch(campaign: Campaign, caller: Caller, action: Action) -> Before | None:
    """Only a referee is asked, as what would follow from an action can give away a secret."""
    if campaign.at_war and caller.user_id in campaign.referees and isinstance(action, _OF_SEATS | _OF_SHIPS):
        seats = {player: side.name for side in campaign.sides for player in side.players}
        return Before([entry.name for entry in campaign.meetings], seats)
    return None


def question(before: Before, world: World, asked: tuple[str, str] | None) -> tuple[str, str] | None:
    """`world` has all that followed from the action, and `asked` is the action's own question."""
    campaign = world.campaign
    effects = [
        f"<@{player}> knows the secrets of {bold(before.seats[player])}, and would see those of {bold(side.name)}."
        for side in campaign.sides
        for player in side.players
        if before.seats.get(player, side.name) != side.name and player not in campaign.referees
    ]
    running = {entry.name for entry in campaign.meetings}
    if not campaign.at_war:
        effects.append(f"That would end the war, and everyone would see its secrets. {FOR_GOOD}")
    elif ended := [name for name in before.battles if name not in running]:
        effects.append(f"That would end {name_list(ended)}. Only `/turn undo` could take back the result.")
    if not effects:
        return asked
    return (f"{asked[0]}\n{' '.join(effects)}", asked[1]) if asked else (f"{' '.join(effects)} Go ahead?", "")
