"""`/campaign check`: what stands between a campaign and its messages."""

import discord

from bot.delivery import access
from bot.delivery.courier import OPEN_YOUR_DMS, Courier
from bot.delivery.failures import CLOSED_DMS, FAILURES, code_of
from bot.picture.campaign import Campaign
from bot.render.message import Message, lines
from bot.text import bold, counted, esc


async def _dm_problem(guild: discord.Guild, courier: Courier, user_id: int, role: str) -> str | None:
    try:
        if await access.fetch_member(guild, user_id) is None:
            fix = "`/campaign referee remove:True`" if role == "referee" else "`/side leave`"
            return f"The {role} <@{user_id}> has left the server. Take them off with {fix}."
        channel = await courier.dm_channel(user_id)
        await channel.send("The referee is checking that I can reach you. There is nothing to do.", silent=True)
    except FAILURES as error:
        if code_of(error) in CLOSED_DMS:
            waits = " Their DMs wait in `/referee inbox`." if role == "referee" else ""
            return f"The {role} <@{user_id}> has closed their DMs. {OPEN_YOUR_DMS}{waits}"
        return f"Discord did not answer about <@{user_id}>. Check again in a minute."
    return None


async def diagnose(guild: discord.Guild, courier: Courier, campaign: Campaign) -> Message:
    findings: list[tuple[str, str | None]] = []
    lacking = access.missing(guild.me.guild_permissions, access.INVITATION)
    advice = f"I lack {lacking} on this server. Give them to my role, or manage the sides' channels yourself."
    findings.append(("My permissions", advice if lacking else None))
    public = guild.get_channel_or_thread(campaign.channel_id)
    gone = "It has been deleted. Name another with `/campaign settings channel:`."
    findings.append(("The public channel", access.posting_problem(public) if public else gone))
    for side in campaign.sides:
        findings.append((f"The channel of {bold(side.name)}", await access.channel_problem(guild, campaign, side)))
    people = {player: "player" for side in campaign.sides for player in side.players}
    for user_id, role in (people | dict.fromkeys(campaign.referees, "referee")).items():
        findings.append((f"DMs to <@{user_id}>", await _dm_problem(guild, courier, user_id, role)))
    problems = [f"❌ {subject}: {problem}" for subject, problem in findings if problem]
    return Message(
        lines(
            f"{counted(len(problems), 'problem')} found." if problems else "All is well.",
            problems,
            [f"✅ {subject}: fine." for subject, problem in findings if not problem],
            "⚠️ This is an open table, so I do not check who can read a channel." if campaign.open_table else None,
        ),
        f"{esc(campaign.name)} · Check",
    )
