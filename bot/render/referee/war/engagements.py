"""A battle in a war's history: told in full, or in a sentence."""

from collections.abc import Iterator, Sequence

from bot.basics.text import bold, esc, listing
from bot.model.war.board import WarBoard
from bot.render.player.war import public
from bot.render.referee.war import prose
from bot.render.referee.war.chronicle import Contingent, Engagement, points_of

_LONG_ODDS = 1.5  # in points


def _name(board: WarBoard, party: Contingent) -> str:
    return esc(board.name_of(party.side))


def _names(board: WarBoard, parties: list[Contingent]) -> str:
    return public.sides(board, [party.side for party in parties])


def _is_wiped_out(party: Contingent) -> bool:
    return len(party.lost) >= len(party.ships) and not party.fell_back


def _meeting(board: WarBoard, battle: Engagement, earlier: Sequence[Engagement]) -> str:
    where = esc(battle.system.name)
    if battle.parties[2:]:
        fleets = [f"{_name(board, party)} with {prose.strength(party.ships)}" for party in battle.parties]
        return f"{prose.opening(prose.some(len(fleets), 'side'))} met at {where}: {listing(fleets)}."
    one, other = sorted(battle.parties, key=lambda party: party.came != "arrived")
    first, second = _name(board, one), _name(board, other)
    own, theirs = prose.strength(one.ships), prose.strength(other.ships)
    if other.came == "arrived":
        return f"{first} and {second} reached {where} together, {first} with {own} and {second} with {theirs}."
    if (one.came, other.came) == ("arrived", "held"):
        return f"{first} came to {where} with {own}, and caught {second} trying to leave with {theirs}."
    if (one.came, other.came) != ("arrived", "waited"):
        return f"{first} and {second} clashed at {where}, {first} with {own} and {second} with {theirs}."
    last = next((old for old in reversed(earlier) if old.system.name == battle.system.name), None)
    if last and last.holder == other.side and any(party.side == one.side for party in last.parties):
        return f"{first} came back to {where} with {own}, and found {second} waiting with {theirs}."
    if battle.owner == other.side:
        return f"{first} sent {own} against {where}, which {second} was guarding with {theirs}."
    return f"{first} came to {where} with {own}, and found {second} already there with {theirs}."


def _ambushes(board: WarBoard, battle: Engagement) -> Iterator[str]:
    for party in (party for party in battle.parties if party.ambushed):
        prey = battle.party(party.ambushed or "")
        name, victim = _name(board, party), _name(board, prey)
        if (party.came, prey.came) == ("waited", "arrived"):
            wordings = [f"{name} had heard {victim} coming, and struck from astern.", f"{victim} flew into an ambush."]
            yield wordings[0 if battle.parties[2:] else battle.turn % 2]
        else:
            wordings = [
                f"{name} had the better contact, and took {victim} by surprise.",
                f"{name} got in astern of {victim}, with guns already trained.",
            ]
            yield wordings[battle.turn % 2]


def _retreats(board: WarBoard, battle: Engagement) -> Iterator[str]:
    losers = [party for party in battle.parties if party.side != battle.holder]
    yield from (f"{_name(board, party)} conceded." for party in losers if party.has_conceded)
    dead = list(filter(_is_wiped_out, losers))
    whose = listing([f"{_name(board, party)}'s" for party in dead], last="or")
    match [len(party.lost) for party in dead]:
        case [1]:
            yield f"{whose} ship was destroyed."
        case [ships]:
            yield f"{_names(board, dead)} lost {'both' if ships == 2 else f'all {prose.spelled(ships)}'} ships."
        case [_, _, *_]:
            yield f"No ship of {whose} survived."
    for party in (party for party in losers if party.lost and party not in dead):
        lost = prose.casualties(party.lost)
        retreat = (
            f"{',' * (' and ' in lost or ',' in lost)} and fell back to {esc(party.refuge)}" if party.refuge else ""
        )
        yield f"{_name(board, party)} lost {lost}{retreat}."
    if whole := [party for party in losers if party.refuge and not party.lost]:
        deed = "got away" if battle.holder else "pulled out"
        yield f"{_names(board, whole)} {deed}" + ("." if whole[1:] else f" to {esc(whole[0].refuge or '')}.")


def _victory(board: WarBoard, battle: Engagement, victor: Contingent) -> str:
    name, is_owner = _name(board, victor), battle.owner == victor.side
    is_upset = points_of(battle.parties[0].ships) >= _LONG_ODDS * points_of(victor.ships)
    cost = f", at the cost of {prose.casualties(victor.lost)}" if victor.lost else " without losing a ship"
    if battle.ending == "zone":
        text = f"The fight went the full distance, and {name} held the planet{cost}."
    elif not battle.lost or (is_upset and battle.parties[2:] and not victor.lost):
        text = f"That left the field to {name}."
    else:
        text = f"{'Against the odds, ' * is_upset}{name} {'kept the system' if is_owner else 'won'}{cost}."
    return text if is_owner or battle.is_secured else f"{text} But it had too little left there to take the system."


def in_full(board: WarBoard, battle: Engagement, earlier: Sequence[Engagement]) -> str:
    """`earlier` are the battles of the turns before."""
    if battle.ending == "stopped":
        losses = [f"{_name(board, one)} had lost {prose.casualties(one.lost)}." for one in battle.parties if one.lost]
        outcome = ["They were still fighting when the war was called off.", *losses]
    else:
        outcome = list(_retreats(board, battle))
        victory = (
            _victory(board, battle, battle.party(battle.holder))
            if battle.holder
            else "No one was left to hold the system."
        )
        outcome.insert(0 if battle.ending == "zone" else len(outcome), victory)
    title = bold(f"{battle.name}.")
    return prose.sentences([title, _meeting(board, battle, earlier), *_ambushes(board, battle), *outcome])


def _toll(board: WarBoard, battle: Engagement) -> str:
    """The end of a sentence whose last word is the side that was beaten, if there is only one."""
    if not (hurt := [party for party in battle.parties if party.lost]):
        return ""
    if battle.parties[2:] or battle.holder is None:
        first = f"{_name(board, hurt[0])} lost {prose.some(len(hurt[0].lost), 'ship')}"
        return f". {listing([first, *(f'{_name(board, one)} {prose.spelled(len(one.lost))}' for one in hurt[1:])])}"
    victor, beaten = sorted(battle.parties, key=lambda party: party.side != battle.holder)
    if not victor.lost:
        return f", which lost {prose.some(len(beaten.lost), 'ship')}"
    own, theirs = prose.some(len(victor.lost), "ship"), len(beaten.lost)
    if theirs == len(victor.lost):
        return f", and each lost {own}"
    return f", losing {own} to {_name(board, beaten)}'s {prose.spelled(theirs)}" if theirs else f", but lost {own}"


def in_brief(board: WarBoard, battle: Engagement) -> str:
    """It starts with a small letter, so that it can follow another word."""
    where, losers = f"at {esc(battle.system.name)}", [one for one in battle.parties if one.side != battle.holder]
    if battle.ending == "stopped":
        return f"{where}, {_names(board, battle.parties)} were still fighting when the war was called off."
    toll = _toll(board, battle)
    if battle.holder is None:
        return f"{where}, {_names(board, battle.parties)} met, and {'none' if losers[2:] else 'neither'} stayed{toll}."
    victor, beaten = battle.party(battle.holder), _names(board, losers)
    name, dead = _name(board, victor), losers[0].lost
    if not losers[1:] and _is_wiped_out(losers[0]):
        prey = prose.some(len(dead), "ship") if dead[1:] else prose.ship(dead[0]).removeprefix("the ")
        cost = f", for {prose.spelled(len(victor.lost))} of its own" if victor.lost else ""
        return f"{where}, {name} {'ambushed and ' * bool(victor.ambushed)}destroyed {beaten}'s {prey}{cost}."
    if not toll and battle.ending == "last_side":
        return f"{where}, {beaten} slipped away from {name}."
    if battle.ending == "zone":
        return f"{where}, {name} held the planet against {beaten}{toll}."
    return f"{where}, {name} {'beat off' if battle.owner == victor.side else 'drove off'} {beaten}{toll}."
