"""What a war's referee can look at. Each changes nothing, and takes the world last."""

from dataclasses import replace

from bot.basics.errors import Illegal
from bot.basics.text import bold
from bot.engine.campaign.upkeep import run
from bot.engine.campaign.war.seats import theatre_of
from bot.engine.campaign.world import World
from bot.formats.star_map import write_map
from bot.model.campaign import Caller, Seat
from bot.model.scenario import ShipEntry
from bot.model.ship import PER_BATTLE, Ship
from bot.model.war.actions import CallWarTurn
from bot.model.war.star_map import MapFile, PlacedShip
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, lines
from bot.render.player.suggestions import Offers
from bot.render.player.war import panels
from bot.render.player.war import views as side_views
from bot.render.referee.war import truth

HELP = """- `/referee view` shows the truth or, with a `side`, that side's report. `/turn preview` tries the next close
- `/turn next` closes the turn now, `/turn undo` takes it back with its battles, and `/turn deadline` sets the pace
- `/war place` moves a force, `/war give` gives a system, and `/side funds` changes funds
- `/ship set`, `/ship repair` and `/ship destroy` change ships, and `/fleet buy` in a side's channel adds one
- `/war export` gives the map and the fleets as a file, and `/war end` stops the war with no winner

The true map and the rolls reach you by DM each turn. In a side's channel, you play for that side."""


def _require_war(world: World) -> None:
    if not world.campaign.at_war:
        raise Illegal("war_is_over") if world.campaign.war else Illegal("no_war")


def view(side: str | None, centre: str | None, world: World) -> Message:
    _require_war(world)
    if side is None:
        message = truth.digest(world.war, list(theatre_of(world).pictures()))
    else:
        message = panels.report_again(world.war_picture(Seat(world.campaign.side(side).id)))
    assert message.star_map is not None
    message.star_map.centre = centre and world.war.board.system(centre).name
    return message


def preview(world: World) -> Message:
    _require_war(world)
    trial = world.trial()
    for side in trial.campaign.sides:
        side.aboard = {}
    # It stops short of the end of the war, which would give the campaign its own funds and ships back.
    turn, steps = trial.war.board.turn, run(trial, Caller(), CallWarTurn())
    for _ in steps:
        if (trial.war.board.turn > turn or trial.war.board.out_of_time) and not trial.campaign.meetings:
            break
    message = truth.digest(trial.war, list(theatre_of(trial).pictures()), "preview")
    lead = "A preview, with the orders now given and the computer in every battle. Nothing has changed."
    message.text = lines(lead, "", message.text)
    return message


def _entry(picture: WarPicture, ship: Ship) -> ShipEntry:
    fields = {key: value for key, value in ship.to_fields().items() if value is not None and key not in PER_BATTLE}
    return ShipEntry(ship.name, fields | {"side": picture.side_name, "points": ship.design.value})


def export(world: World) -> Message:
    _require_war(world)
    war, board, ships = world.war, world.war.board, []
    for picture in theatre_of(world).pictures():
        for ship in picture.ships.values():
            force = picture.force_of(ship)
            ships.append(
                PlacedShip(
                    _entry(picture, ship), force.system if force else picture.home, force.name if force else None
                )
            )
    systems = {name: replace(one, home=one.home and board.name_of(one.home)) for name, one in board.systems.items()}
    file = MapFile(systems, {name: board.name_of(side) for name, side in board.owners.items()}, war.fixed_seed, ships)
    text = (
        f"The map of {bold(board.name)} as it stands, with every side's ships. `/war open map:` starts a war from it, "
        "in a campaign that does not have those ships. It has no scores, funds, orders or sightings: "
        "`/campaign export` saves those too."
    )
    return Message(text, filename="map.toml", file=write_map(file), secret=True)


def forces_of(side: str | None, world: World) -> Offers:
    _require_war(world)
    return side_views.own_forces(world.war_picture(Seat(world.campaign.side(side or "").id)))
