"""With no referee: who is there, who has been warned, and who is gone. Times are on the clock of `World.uptime`."""

from bot.engine.campaign.boundary import give
from bot.engine.campaign.world import World
from bot.model.actions.battles import ResumeDeadline
from bot.model.campaign import BattleEntry, Campaign, Side
from bot.model.events import AbsenceNotice
from bot.model.policy import DAY, GONE_DAYS, WARNING_DAYS, WEEK

GRAIN = 60  # seconds. Presence is noted no more often, so that few commands rewrite the campaign's record.
_UNTIL_WARNED = (GONE_DAYS - WARNING_DAYS) * DAY + GRAIN


def is_unnoted(campaign: Campaign, user_id: int, uptime: float) -> bool:
    """Whether the campaign has yet to record that this person is here."""
    if (side := campaign.side_of(user_id)) is None:
        return False
    is_stale = side.seen_at is None or side.gone_at is not None or uptime - side.seen_at >= GRAIN
    return (is_stale and campaign.policy.needs_consent) or _is_new_to_the_turn(campaign, side)


def _is_new_to_the_turn(campaign: Campaign, side: Side) -> bool:
    return campaign.at_war and side.id not in campaign.require_war().present


def note_presence(world: World, user_id: int) -> None:
    campaign = world.campaign
    if not is_unnoted(campaign, user_id, world.uptime) or (side := campaign.side_of(user_id)) is None:
        return
    if _is_new_to_the_turn(campaign, side):
        campaign.require_war().present.append(side.id)
    if side.gone_at is not None:
        world.emit(AbsenceNotice("back", side.id))
    side.seen_at, side.gone_at, side.told_gone = world.uptime, None, False
    if campaign.game:
        campaign.game.played_at, campaign.game.warned_at = world.now, None
    for entry in campaign.battles:
        if entry.paused and side.id in entry.sides:
            give(world, world.battle(entry.number), ResumeDeadline())


def is_abandoned(campaign: Campaign, side: Side) -> bool:
    """Whether the side's last player has left. That counts only once the first battle has begun."""
    return not side.players and bool(side.former_players) and campaign.has_begun


def is_gone(world: World, side: Side) -> bool:
    has_run_out = bool(side.players) and side.gone_at is not None and side.gone_at <= world.uptime
    return world.campaign.policy.needs_consent and (has_run_out or is_abandoned(world.campaign, side))


def is_deserted(world: World, entry: BattleEntry) -> bool:
    seen = [world.campaign.side_by_id(side).seen_at for side in entry.sides]
    return world.campaign.policy.needs_consent and all((at or 0) <= world.uptime - WEEK + GRAIN for at in seen)


def next_step_at(campaign: Campaign, side: Side, uptime: float) -> float | None:
    """When the side is next to be warned, or said to be gone. While everyone is away, no one is warned."""
    others = [other.seen_at or 0 for other in campaign.sides if other is not side and other.players]
    if not side.players or not others or side.told_gone or campaign.is_over:
        return None
    if side.gone_at is not None:
        return side.gone_at
    due = (side.seen_at or 0) + _UNTIL_WARNED
    return due if max(others) + _UNTIL_WARNED + DAY > max(due, uptime) else None


def warn(world: World) -> None:
    for side in world.campaign.sides:
        side.seen_at = world.uptime if side.seen_at is None else side.seen_at
    for side in world.campaign.sides:
        if (due := next_step_at(world.campaign, side, world.uptime)) is None or due > world.uptime:
            continue
        if side.gone_at is None:
            side.gone_at = world.uptime + WARNING_DAYS * DAY
            world.emit(AbsenceNotice("warned", side.id, int(side.gone_at + world.offline)))
        else:
            side.told_gone = True
            world.emit(AbsenceNotice("gone", side.id))
