"""The help, the rules and the suggestions of a war that is under way."""

from bot.basics.names import fold, split_names
from bot.basics.text import bold, counted, esc
from bot.model.war.board import WarBoard
from bot.model.war.header import WarTerms
from bot.picture.war.picture import WarPicture
from bot.render.message import Message, lines
from bot.render.player.suggestions import Offers
from bot.render.player.war import forces, guidance, public, reports
from bot.render.player.war.controls import with_controls


def help_for(picture: WarPicture) -> Message:
    if picture.board.status == "ended":
        again = "On a server, `/war open` starts another war. `/help topic:start` has the other ways to play."
        text = lines(public.status(picture.board), f"You played {bold(picture.side_name)}.", "", again)
        return with_controls(Message(text, "Help"), picture)
    you = f"You play {bold(picture.side_name)} in {public.status(picture.board)}"
    return with_controls(
        Message(
            lines(you, reports.next_step(picture) if picture.board.takes_orders else None, "", guidance.HELP), "Help"
        ),
        picture,
    )


def rules(name: str, terms: WarTerms, topic: str) -> Message:
    lead = [public.terms(terms), ""] if topic == "war" else None
    return Message(lines(lead, guidance.RULES[topic](terms)), f"Rules · {esc(name)} · {topic}")


def own_forces(picture: WarPicture) -> Offers:
    return {
        force.name: f"{force.name} · at {force.system} · {counted(len(picture.ships_of(force)), 'ship')}"
        for force in picture.forces
    }


def destinations(force: str | None, picture: WarPicture) -> Offers:
    """Nearest first, from the force if it has been named and otherwise from home."""
    named = picture.find_force(force) if force else next(iter(picture.forces), None)
    ways = picture.ways_from(named.system if named else picture.home)
    return {name: f"{name} · {forces.about(picture, picture.board.systems[name])}" for name in ways}


def next_in_list(typed: str, picture: WarPicture) -> Offers:
    """Each force or ship that could come after the last comma."""
    before, comma, _ = typed.rpartition(",")
    names = [*(force.name for force in picture.forces), *(s.name for f in picture.forces for s in picture.ships_of(f))]
    listed = set(map(fold, split_names(before, names)))
    values = (f"{before}{comma} {name}".strip() for name in names if fold(name) not in listed)
    return {value: value for value in values}


def systems(board: WarBoard) -> Offers:
    return {name: name for name in board.systems}
