"""`report.md`: a finished battle told turn by turn, in Markdown that a club can paste into a forum."""

from collections.abc import Iterable, Iterator

from bot.basics.text import bold, counted, esc, grouped, listing, name_list, number
from bot.formats.rolls import FightRow
from bot.model.battle import Battle
from bot.model.board import Board
from bot.model.ship import Ship
from bot.render.message import lines
from bot.render.player import public
from bot.render.player.results import result
from bot.render.referee.chapters import FIGHTERS, Chapter, Fate, Harm, Named, chronicle

_MOST_NAMES, _MOST_CLASSES, _MOST_HURT, _MOST_ATTACKERS = 12, 12, 8, 3
_FATES: dict[Fate, str] = {"arrived": "is joined by", "withdrew": "withdraws", "destroyed": "loses"}


def account(states: Iterable[Battle], rows: Iterable[FightRow]) -> str:
    """`states` are the battle as each turn closed, and then as it ended. `rows` are its combat, in the same order."""
    start, chapters, end = chronicle(states, rows)
    board = end.board
    missing = f"The record of this battle begins at turn {start.board.turn}." if start.board.turn > 1 else ""
    parts = [
        f"# {esc(board.name)}",
        f"A Full Thrust battle between {name_list(board.names_of(board.sides))}, under the {board.rules} sensor rules.",
        lines(public.briefing(board)),
        *public.objectives(board),
        missing,
        "## The fleets",
        *(part for side in start.board.sides for part in _fleet(board, side, _ships(start, side))),
        *(part for chapter in chapters for part in _chapter(board, chapter)),
        "## The result",
        result(board.outcome, board) or "No result was recorded.",
        lines(_survivors(board, side, _ships(end, side)) for side in board.sides),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _ships(battle: Battle, side: str) -> list[Ship]:
    return [ship for ship in battle.forces[side].afloat if ship.kind == "ship"]


def _fleet(board: Board, side: str, ships: list[Ship]) -> list[str]:
    points = counted(sum(ship.design.value for ship in ships), "point")
    classes = grouped(ships, lambda ship: (ship.design.ship_class, ship.design.mass))
    listed = list(classes.items())[:_MOST_CLASSES]
    text = [
        f"- {listing([bold(ship.name) for ship in alike], _MOST_NAMES)}: {f'{esc(kind)}, ' if kind else ''}mass {mass}"
        for (kind, mass), alike in listed
    ]
    if others := len(ships) - sum(len(alike) for _, alike in listed):
        text.append(f"- and {counted(others, 'other ship')}")
    return [f"{bold(board.name_of(side))}: {counted(len(ships), 'ship')}, {points}.", lines(text)]


def _chapter(board: Board, chapter: Chapter) -> list[str]:
    title = f"## {public.span(chapter.last, chapter.last - chapter.first + 1).capitalize()}"
    if chapter.is_quiet:
        return [title, "No shots are fired."]
    events = [*_sightings(board, chapter), *_fire(board, chapter), *_hurt(board, chapter), *_fates(board, chapter)]
    return [title, lines(f"- {event}" for event in events)]


def _sightings(board: Board, chapter: Chapter) -> Iterator[str]:
    for side, ship, distance in chapter.sightings:
        enemy, found = esc(board.name_of(ship.side)), f"{bold(ship.name)}, {number(distance, 0)} MU away"
        yield f"{bold(board.name_of(side))} makes its first contact with {enemy}: it finds {found}."


def _fire(board: Board, chapter: Chapter) -> Iterator[str]:
    damage = "damage to ships" if chapter.fighter_hits else "damage"
    for side in sorted({*chapter.attacks, *chapter.declared, *chapter.fighter_hits}):
        attacks, shots, hits = chapter.attacks[side], chapter.declared[side], chapter.fighter_hits[side]
        deeds = {
            f"makes {counted(attacks, 'attack')} for {chapter.damage[side] or 'no'} {damage}": attacks,
            f"fires {counted(shots, 'shot')} for the referee to settle": shots,
            f"takes {counted(hits, 'hit')} on its fighters": hits,
        }
        yield f"{bold(board.name_of(side))} {', and '.join(deed for deed, count in deeds.items() if count)}."


def _attackers(board: Board, harm: Harm) -> str:
    """Those that did most damage, by side."""
    most = [attacker for attacker, _ in harm.attackers.most_common(_MOST_ATTACKERS)]
    names = [
        f"{esc(board.name_of(side))}'s " * (index == 0) + ("fighters" if one.name == FIGHTERS else esc(one.name))
        for side, own in grouped(most, lambda attacker: attacker.side).items()
        for index, one in enumerate(own)
    ]
    return listing([*names, *(["others"] if len(harm.attackers) > len(most) else [])])


def _harm(board: Board, ship: Named, harm: Harm, fate: Fate | None) -> str:
    who = f"{bold(ship.name)} ({esc(board.name_of(ship.side))})"
    if not harm.damage:
        return f"{who} loses {counted(harm.rows_lost, 'hull row')}."
    text = f"{who} takes {harm.damage} damage from {_attackers(board, harm)}"
    if fate == "destroyed":
        return f"{text}, and is destroyed."
    failed = f" It fails {counted(harm.systems_lost, 'threshold roll')}." if harm.systems_lost else ""
    return text + (f", and is left with {harm.hull[0]} of {harm.hull[1]} hull." if harm.hull else ".") + failed


def _hurt(board: Board, chapter: Chapter) -> Iterator[str]:
    """The hardest hit come first."""
    hurt = sorted(chapter.harm.items(), key=lambda pair: (-pair[1].damage, -pair[1].rows_lost, pair[0]))
    yield from (_harm(board, ship, harm, chapter.fates.get(ship)) for ship, harm in hurt[:_MOST_HURT])
    if others := len(hurt[_MOST_HURT:]):
        yield f"{counted(others, 'other ship is', 'other ships are')} hit."


def _fates(board: Board, chapter: Chapter) -> Iterator[str]:
    for fate, verb in _FATES.items():
        ships = [ship for ship, its in chapter.fates.items() if its == fate]
        for side, own in grouped(ships, lambda ship: ship.side).items():
            yield f"{bold(board.name_of(side))} {verb} {listing([bold(ship.name) for ship in own], _MOST_NAMES)}."
    yield from (f"{bold(board.name_of(side))} concedes." for side in chapter.conceded)


def _survivors(board: Board, side: str, ships: list[Ship]) -> str:
    names = name_list((ship.name for ship in ships), _MOST_NAMES)
    left = f"{counted(len(ships), 'ship')} on the table: {names}" if ships else "no ships on the table"
    return f"- {bold(board.name_of(side))} ends with {left}."
