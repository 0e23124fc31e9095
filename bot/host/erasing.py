"""`bogey erase`: the host deletes a campaign, a server or a person."""

import glob
from collections.abc import Mapping
from pathlib import Path

from bot.basics.errors import Refusal
from bot.basics.text import counted
from bot.model.campaign import Campaign
from bot.model.documents import ROSTER, Roster
from bot.service.damage import read_roster
from bot.store.campaigns import NOBODY, CampaignStore
from bot.store.database import Database


async def erase(path: Path, kind: str, id_: int) -> None:
    async with Database(path) as database:  # refused while the bot runs, which would write back what it holds
        store = CampaignStore(database)
        rosters = {number: read_roster(state) for number, state in (await store.headers()).items()}
        if kind != "campaign":
            for number in (number for number, roster in rosters.items() if roster is None):
                print(f"Campaign {number} is damaged, so it cannot be searched. `bogey erase campaign` deletes it.")
        await (_erase_person(store, rosters, id_) if kind == "person" else _erase_campaigns(store, rosters, kind, id_))
    print("Erased. Backups hold a copy until they are rotated out.")
    for copy in sorted(path.parent.glob(f"{glob.escape(path.name)}.v*.bak")):
        print(f"{copy}, from before an upgrade, is never rotated out. Delete it when you no longer need it.")


async def _erase_campaigns(store: CampaignStore, rosters: dict[int, Roster | None], kind: str, id_: int) -> None:
    found = {
        number: roster
        for number, roster in rosters.items()
        if id_ == (number if kind == "campaign" else roster and roster.campaign.guild_id)
    }
    _confirm(f"{kind} {id_}", "This deletes all the data of", found)
    for number in found:
        await store.delete(number)


async def _erase_person(store: CampaignStore, rosters: dict[int, Roster | None], person: int) -> None:
    named = {number: roster for number, roster in rosters.items() if roster and _names(roster.campaign, person)}
    found = sorted(named.keys() | await store.mentioning(person))
    _confirm(
        f"person {person}",
        "This deletes their practices and duels, and takes them out of",
        {number: rosters[number] for number in found},
    )
    for number, roster in named.items():
        if _is_theirs(roster.campaign, person):
            await store.delete(number)
    await store.erase_person(person, {number: _without(person, roster) for number, roster in named.items()})


def _is_theirs(campaign: Campaign, person: int) -> bool:
    """A practice or a duel bears their name. A war goes on without them, unless no one else is in it."""
    if campaign.game is None or campaign.game.kind != "war":
        return campaign.game is not None
    others = (player for side in campaign.sides for player in side.players if player != person)
    return campaign.game.founder == person if campaign.is_a_lobby else not any(others)


def _names(campaign: Campaign, person: int) -> bool:
    is_listed = person in (*campaign.unmentioned, *campaign.chosen_at, *campaign.invited)
    is_listed |= any(person in (*war.joined, *war.left, *war.commanders) for war in campaign.wars)
    is_listed |= any(person in side.was_aboard for side in campaign.sides)
    is_listed |= any(person in side.former_players for side in campaign.sides)
    return campaign.includes(person) or is_listed or str(person) in repr(campaign.proposals)


def _without(person: int, roster: Roster) -> bytes:
    campaign = roster.campaign
    campaign.chosen_at.pop(person, None)
    campaign.proposals = [proposal for proposal in campaign.proposals if str(person) not in repr(proposal)]
    for side in campaign.sides:  # a side that has lost its last player must still keep its secrets
        has_played = campaign.policy.needs_consent and person in (*side.players, *side.former_players)
        side.former_players = [other for other in side.former_players if other != person] + [NOBODY] * has_played
        side.aboard.pop(person, None)
        side.was_aboard.pop(person, None)
    if campaign.organiser == person:
        campaign.organiser = 0
    if campaign.game and campaign.game.founder == person:
        campaign.game.founder = NOBODY
    at_war = [people for war in campaign.wars for people in (war.joined, war.left, war.commanders)]
    at_war += [players for entry in campaign.meetings for players in entry.commanders.values()]
    for people in (campaign.referees, campaign.unmentioned, *(side.players for side in campaign.sides), *at_war):
        people[:] = [other for other in people if other != person]
    for side_id, captains in roster.captains.items():
        roster.captains[side_id] = {ship: captain for ship, captain in captains.items() if captain != person}
    return ROSTER.dump_json(roster)


def _confirm(target: str, effect: str, campaigns: Mapping[int, Roster | None]) -> None:
    if not campaigns:
        raise Refusal(f"Found nothing stored about {target}.")
    print(f"{effect} {counted(len(campaigns), 'campaign')}:")
    for number, roster in campaigns.items():
        print(f"  {number}: {f'{roster.campaign.name}, on server {roster.campaign.guild_id}' if roster else 'damaged'}")
    try:
        answer = input(f"Erase {target} for good? Type yes: ")
    except EOFError:
        answer = ""
    if answer.strip().lower() != "yes":
        raise Refusal("Nothing was erased.")
