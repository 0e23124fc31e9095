"""A stored state of a war: as a world of its own, as its record may show it, and as a replay is compared with it."""

import re
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, TypeAdapter

from bot.basics.names import fold
from bot.engine.campaign.records import Records
from bot.engine.campaign.world import World
from bot.formats.replay import hash_of
from bot.model.campaign import Campaign, Side
from bot.model.documents import WAR_STATE
from bot.model.force import Reserve
from bot.model.values import Prices
from bot.model.war.header import WarEntry
from bot.model.war.truth import WarState

# These depend on people and on time, or are the campaign's own secrets.
_BOARD_NOT_PLAYED = {"ready", "computers", "absent", "deadline", "opened_at", "has_referee"}
_STAFF_NOT_PLAYED = {"notes", "taught", "ships_aside"}
_NOT_PLAYED: dict[str, Any] = {
    "clocks": True,
    "aside": True,
    "board": _BOARD_NOT_PLAYED,
    "staffs": {"__all__": _STAFF_NOT_PLAYED},
}
# Nor is a name compared. A battle's depends on those of the campaign's other battles, which may be private.
_NOT_COMPARED: dict[str, Any] = _NOT_PLAYED | {
    "board": {*_BOARD_NOT_PLAYED, "name", "names"},
    "meetings": {"__all__": {"name"}},
    "staffs": {"__all__": {**dict.fromkeys(_STAFF_NOT_PLAYED, True), "results": {"__all__": {"name"}}}},
}


@dataclass(slots=True)
class Start:
    """A war as the choice of fleets closed, with the little that it takes from its campaign."""

    state: WarState
    prices: Prices
    meetings_made: int


START = TypeAdapter(Start)


class Standing(BaseModel):
    """A war as one of its turns closed, or as it ended."""

    owners: dict[str, str]
    scores: dict[str, int]
    funds: dict[str, int]
    state: str  # a hash of the whole


def world_of(state: WarState, recorder: Records | None = None) -> World:
    """A campaign that has nothing but this war, and no people."""
    board = state.war.board
    campaign = Campaign(board.name, 0, 0, [], [Side(side, board.name_of(side)) for side in board.sides])
    campaign.budget, campaign.wars = board.terms.points, [WarEntry(board.number, board.terms, board.status, board.turn)]
    return World(campaign, recorder or Records(), reserves=state.reserves, wars={board.number: state.war})


def standing_of(state: WarState) -> Standing:
    """Ships are sorted, as battles that run together hand theirs back in any order."""
    board = state.war.board
    reserves = {
        side: Reserve(sorted(own.ships, key=lambda ship: ship.id), balance=own.balance, paid=own.paid)
        for side, own in state.reserves.items()
    }
    text = WAR_STATE.dump_json(WarState(state.war, reserves), exclude={"war": _NOT_COMPARED}, exclude_defaults=True)
    funds = {side: board.terms.points + own.balance for side, own in reserves.items()}
    return Standing(owners=board.owners, scores=board.scores, funds=funds, state=hash_of(text))


def write_start(start: Start, log: str) -> bytes:
    """`log` is the text of the actions that follow."""
    reserves = {side: _published(own, log) for side, own in start.state.reserves.items()}
    published = replace(start, state=WarState(start.state.war, reserves))
    return START.dump_json(published, exclude={"state": {"war": _NOT_PLAYED}})


def _published(reserve: Reserve, log: str) -> Reserve:
    """A campaign goes on after its war, so its designs, and the ships that stayed out of the war, remain secret.

    A new ship avoids the ids and squadrons' names that its side has had. So the replay needs those whose words are
    all in the log or in its ships' names, as only those can have been in the way.
    """
    here = {ship.id for ship in reserve.ships}
    text = fold(" ".join([log, *(ship.name for ship in reserve.ships)]))

    def may_be_in_the_way(name: str) -> bool:
        return all(word in text for word in re.findall(r"[^\W\d]+", fold(name)))

    ids = [id_ for id_ in reserve.used_ids if id_ in here or may_be_in_the_way(id_.partition("/")[2])]
    present = {name: [id_ for id_ in members if id_ in here] for name, members in reserve.squadrons.items()}
    squadrons = {name: members for name, members in present.items() if members or may_be_in_the_way(name)}
    return Reserve(reserve.ships, ids, squadrons, reserve.id_prefix, balance=reserve.balance, paid=reserve.paid)
