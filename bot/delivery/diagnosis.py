"""`/campaign check`: what stands between a campaign and its messages."""

import asyncio

import discord
from discord.utils import utcnow

from bot.basics.text import bold, counted, esc
from bot.delivery import access, channels
from bot.delivery.command_access import CommandAccess
from bot.delivery.courier import Courier
from bot.delivery.dms import BOT_WIDE_PROBLEMS, PER_GROUP, DirectMessages, TooSoon, dm_problem
from bot.delivery.failures import FAILURES, code_of
from bot.delivery.members import Members
from bot.model.campaign import Campaign
from bot.render.message import Message, lines

# What was checked, and its problem if it has one.
Finding = tuple[str, str | None]
_NO_ANSWER = "Discord did not answer. Check again in a minute."


def _server(client: discord.Client, guild: discord.Guild, campaign: Campaign) -> list[Finding]:
    lacking = access.missing(guild.me.guild_permissions, access.INVITATION)
    advice = f"I lack {lacking} on this server. Give them to my role, or manage the sides' channels yourself."
    findings: list[Finding] = [("My permissions", advice if lacking else None)]
    if guild.mfa_level is discord.MFALevel.require_2fa and client.user and not client.user.mfa_enabled:
        findings.append(("Making channels and letting people in", channels.NEEDS_2FA))
    has_all_channels = all(guild.get_channel(side.channel_id or 0) for side in campaign.sides)
    if len(guild.channels) >= channels.CHANNELS_ON_A_SERVER and not has_all_channels:
        findings.append(("Making channels", channels.SERVER_IS_FULL))
    public = guild.get_channel_or_thread(campaign.channel_id)
    gone = "It has been deleted. Name another with `/campaign settings channel:`."
    return [*findings, ("The public channel", access.posting_problem(public) if public else gone)]


def _shut_out_of_public(guild: discord.Guild, campaign: Campaign, members: Members) -> list[Finding]:
    public = guild.get_channel_or_thread(campaign.channel_id)
    return [
        (member.mention, f"They cannot read the public channel, {public.mention}. Allow them View Channel there.")
        for member in members.values()
        if public and not public.permissions_for(member).view_channel
    ]


async def _commands(guild: discord.Guild, courier: Courier, campaign: Campaign, members: Members) -> list[Finding]:
    try:
        allowed = await CommandAccess.fetch(courier.client, guild, each_command=True)
    except FAILURES:
        return [("Commands", _NO_ANSWER)]
    findings: list[Finding] = []
    for side in campaign.sides:
        # A side without a channel types its commands in the public one.
        if channel := guild.get_channel(side.channel_id or 0) or guild.get_channel(campaign.channel_id):
            players = [members[player] for player in side.players if player in members]
            findings.append((f"Commands for {bold(side.name)}", allowed.problem(channel, players)))
    return findings


async def _test_dms(dms: DirectMessages, campaign: Campaign, people: list[int]) -> list[Finding]:
    """A DM can be tested only by sending one, so each check tests a few people: those longest untested."""
    findings: list[Finding] = []
    here = campaign.channel_id, campaign.founding_id
    for user_id in sorted(people, key=lambda person: dms.last_tested.get((*here, person), 0))[:PER_GROUP]:
        problem = None
        try:
            async with dms.to(campaign, user_id) as channel:
                await channel.send(
                    "Someone in your campaign is checking that I can reach you. There is nothing to do.", silent=True
                )
        except TooSoon:
            break
        except FAILURES as error:
            problem = dm_problem(code_of(error), user_id) or _NO_ANSWER
            if code_of(error) in BOT_WIDE_PROBLEMS:
                return [*findings, (f"DMs to <@{user_id}>", problem)]
            if user_id in campaign.referees:
                problem += " Their DMs wait in `/referee inbox`."
        dms.last_tested[(*here, user_id)] = utcnow().timestamp()
        findings.append((f"DMs to <@{user_id}>", problem))
    return findings


def _left_the_server(campaign: Campaign, user_id: int) -> Finding:
    fix = "/campaign referee remove:True user" if user_id in campaign.referees else "/side leave player"
    return f"<@{user_id}>", f"They have left the server. Take them off with `{fix}:{user_id}`."


async def diagnose(guild: discord.Guild, courier: Courier, campaign: Campaign) -> Message:
    findings = _server(courier.client, guild, campaign)
    checks = (access.channel_problem(courier.members, guild, campaign, side) for side in campaign.sides)
    sides = list(zip(campaign.sides, await asyncio.gather(*checks), strict=True))
    findings += [(f"The channel of {bold(side.name)}", problem) for side, problem in sides]
    # Those who depend on DMs come first: the referees, then the sides whose channels cannot be used.
    players = [player for side, _ in sorted(sides, key=lambda pair: not pair[1]) for player in side.players]
    people, untested = list(dict.fromkeys([*campaign.referees, *players])), 0
    try:
        members = await courier.members.fetch(guild, people)
    except FAILURES:
        findings.append(("Commands and DMs", _NO_ANSWER))
    else:
        findings += _shut_out_of_public(guild, campaign, members)
        findings += await _commands(guild, courier, campaign, members)
        tested = await _test_dms(courier.dms, campaign, [person for person in people if person in members])
        findings += tested + [_left_the_server(campaign, person) for person in people if person not in members]
        untested = len(members) - len(tested)
    problems = [f"❌ {subject}: {problem}" for subject, problem in findings if problem]
    no_problems = "No problem found." if untested else "All is well."
    rest = (
        f"I did not test DMs to {counted(untested, 'person', 'people')}, as Discord takes many at once for spam. "
        f"Check again in a minute to test up to {PER_GROUP} others."
    )
    return Message(
        lines(
            f"{counted(len(problems), 'problem')} found." if problems else no_problems,
            problems,
            [f"✅ {subject}: fine." for subject, problem in findings if not problem],
            rest if untested else None,
            "⚠️ This is an open table, so I do not check who can read a channel." if campaign.open_table else None,
        ),
        f"{esc(campaign.name)} · Check",
    )
