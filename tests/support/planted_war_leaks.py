"""Each secret of a war, let out to a side and to a spectator, each time by another way."""

from dataclasses import replace
from functools import wraps
from zlib import crc32

from bot.basics.errors import Refusal
from bot.delivery import addressing
from bot.model.war.events import WarNotice
from bot.picture.war.news import WarReport
from bot.render.message import Controls
from bot.service import jobs
from bot.service.working_copy import WorkingCopy
from tests.support.twin_war_map import OTHERS, WATCHED


def forces(world):
    return sorted((force.system, len(force.ships)) for side in OTHERS for force in world.war.staffs[side].forces)


def designs(world):
    return sorted({ship.design.ship_class for side in OTHERS for ship in world.reserve(side).ships})


def funds(world):
    return world.reserve("Green").balance


def orders(world):
    return [(side, one.destination) for side in OTHERS for one in world.war.staffs[side].forces if one.destination]


def who_fought(world):
    return [sorted(one.points) for one in world.war.meetings if WATCHED not in one.points]


def result(world):
    return [one.holder for one in world.war.meetings if WATCHED not in one.points and one.is_over]


def _in_posts(monkeypatch, is_meant, change):
    """`change(world, message)` returns the messages that are sent in place of the event's own."""
    take = WorkingCopy.take

    def taken(working, event):
        owed = working.changes.messages
        before = len(owed)
        take(working, event)
        if is_meant(event):
            owed[before:] = [
                addressing.owe(one.audience, message)
                for one in owed[before:]
                for message in change(working.world, addressing.MESSAGE.validate_json(one.body))
            ]

    monkeypatch.setattr(WorkingCopy, "take", taken)


def _is_reds_report(event):
    return isinstance(event, WarReport) and event.picture.side == WATCHED


def _is_public_news(event):
    return isinstance(event, WarNotice) and event.kind == "opened"


def _in_looks(monkeypatch, is_spectator, change):
    """`change(world, answer)` returns what is shown in place of an answer."""
    look = jobs.look

    def seen(world, view):
        side = world.campaign.side_of(world.caller.user_id)
        is_meant = not world.campaign.includes(world.caller.user_id) if is_spectator else side and side.id == WATCHED
        return change(world, view(world)) if is_meant and world.campaign.at_war else view(world)

    @wraps(look)  # so that a job can still be pickled
    def looking(job, view, *connection):
        return look(job, lambda world: seen(world, view), *connection)

    monkeypatch.setattr(jobs, "look", looking)


def _with_text(secret):
    return lambda world, message: [replace(message, text=f"{message.text} {secret(world)}")]


def _on_the_map(secret):
    return lambda world, message: [replace(message, star_map=replace(message.star_map, title=str(secret(world))))]


def in_a_report(monkeypatch, secret):
    _in_posts(monkeypatch, _is_reds_report, _with_text(secret))


def on_a_sides_map(monkeypatch, secret):
    _in_posts(monkeypatch, _is_reds_report, _on_the_map(secret))


def in_the_ids_of_buttons(monkeypatch, secret):
    def change(world, answer):
        if isinstance(controls := getattr(answer, "controls", answer), Controls):
            controls.mark = f"{crc32(repr(secret(world)).encode()):x}"
        return answer

    _in_looks(monkeypatch, False, change)


def in_suggestions(monkeypatch, secret):
    def change(world, answer):
        return {str(secret(world))[:100]: "Another", **answer} if isinstance(answer, dict) else answer

    _in_looks(monkeypatch, False, change)


def in_a_file(monkeypatch, secret):
    def change(world, message):
        return [replace(message, filename="notes.txt", file=repr(secret(world)).encode())]

    _in_posts(monkeypatch, _is_reds_report, change)


def _by_number(secret):
    """The same message is sent again, so nothing differs but how many there are."""
    return lambda world, message: [message] * (1 + crc32(repr(secret(world)).encode()) % 7)


def in_the_number_of_reports(monkeypatch, secret):
    _in_posts(monkeypatch, _is_reds_report, _by_number(secret))


def in_public_news(monkeypatch, secret):
    _in_posts(monkeypatch, _is_public_news, _with_text(secret))


def on_the_public_map(monkeypatch, secret):
    _in_posts(monkeypatch, _is_public_news, _on_the_map(secret))


def in_the_number_of_posts(monkeypatch, secret):
    _in_posts(monkeypatch, _is_public_news, _by_number(secret))


def in_a_spectators_reply(monkeypatch, secret):
    def change(world, answer):
        return _with_text(secret)(world, answer[0] if isinstance(answer, list) else answer)[0]

    _in_looks(monkeypatch, True, change)


def in_a_spectators_refusal(monkeypatch, secret):
    def change(world, _answer):
        raise Refusal(f"Not while there are {secret(world)}.")

    _in_looks(monkeypatch, True, change)


TO_A_SIDE = {
    forces: on_a_sides_map,
    designs: in_a_file,
    funds: in_suggestions,
    orders: in_the_ids_of_buttons,
    who_fought: in_a_report,
    result: in_the_number_of_reports,
}
TO_A_SPECTATOR = {
    forces: on_the_public_map,
    designs: in_a_spectators_refusal,
    funds: in_the_number_of_posts,
    orders: in_a_spectators_reply,
    who_fought: in_a_spectators_reply,
    result: in_public_news,
}
