"""Looking people up costs few requests, and never lets a new Administrator read a new post."""

import asyncio

import discord
import pytest

from tests.support.hindrances import SHIPS, HinderedGame, count


@pytest.fixture
def queries(monkeypatch):
    """The ids in each member query that goes over the gateway."""
    asked, query = [], discord.Guild.query_members

    async def counted(guild, **options):
        asked.append(options["user_ids"])
        return await query(guild, **options)

    monkeypatch.setattr(discord.Guild, "query_members", counted)
    return asked


@pytest.fixture
async def large(game):
    """Six players a side, on a server with an Administrator role."""
    large = HinderedGame(game.server)
    await large.set_up(SHIPS)
    large.players = await large.add_players(10)
    large.admins = await large.make_administrator(large.referee)
    return large


async def test_a_start_with_forty_players_takes_a_lookup_a_post_at_most(game, queries):
    game = HinderedGame(game.server)
    await game.set_up(SHIPS)
    await game.add_players(38)
    await game.make_administrator(game.referee)
    game.env.http_requests.clear()
    await game.ref("battle start")
    posts = len(game.posts("Red") + game.posts("Blue"))
    assert 0 < len(game.requests("GET", r"/members/\d+")) + len(queries) <= posts


async def test_a_small_game_leaves_the_gateways_allowance_to_large_ones(battle, queries):
    await battle.make_administrator(battle.referee)
    await battle.tell("Red", "as usual")
    assert count(battle.posts("Red"), "as usual") == 1 and not queries


async def test_a_new_administrator_among_many_reads_no_new_post(large):
    await large.tell("Red", "before")
    large.backend.add_member_role(large.guild.id, large.players[-1].id, large.admins.id)
    await large.tell("Red", "secret")
    assert count(large.posts("Red"), "before") == count(large.dms(large.red), "secret") == 1
    assert count(large.server.visible_to(large.players[-1]), "secret") == 0


async def test_a_query_that_the_end_of_a_session_cuts_short_clears_no_one(large, monkeypatch):
    async def cut_short(*_, **__):
        return []

    monkeypatch.setattr(discord.Guild, "query_members", cut_short)
    await large.tell("Red", "secret")
    assert (count(large.posts("Red"), "secret"), count(large.dms(large.red), "secret")) == (0, 1)


async def test_only_a_lookup_that_is_not_yet_sent_is_shared(large, queries, monkeypatch):
    query, answered, may_return = discord.Guild.query_members, asyncio.Event(), asyncio.Event()

    async def slow(guild, **options):
        found = await query(guild, **options)
        answered.set()
        await may_return.wait()
        return found

    monkeypatch.setattr(discord.Guild, "query_members", slow)
    bot, ids = large.server.bot, [player.id for player in large.players]
    lookups, guild = bot.outbox.courier.members, bot.get_guild(large.guild.id)
    asked = [asyncio.create_task(lookups.fetch(guild, ids))]
    await answered.wait()
    large.backend.add_member_role(guild.id, ids[0], large.admins.id)
    asked += [asyncio.create_task(lookups.fetch(guild, ids)) for _ in range(7)]
    await asyncio.sleep(0)
    may_return.set()
    answers = await asyncio.gather(*asked)
    assert [found[ids[0]].guild_permissions.administrator for found in answers] == [False, *[True] * 7]
    assert len(queries) == 2


async def test_an_administrator_is_found_among_more_enemies_than_one_query_takes(battle, queries):
    crew = [battle.server.add_member(f"crew-{n}") for n in range(150)]
    battle.server.bot.directory.campaigns[1].side("Blue").players += [member.id for member in crew]
    await battle.make_administrator(crew[-1])
    assert "is not on this side" in await battle.ref("campaign check")
    assert max(map(len, queries)) == 100
