"""An unexpected error gives a reference, changes nothing, and puts no secret in the log."""

import re

import pytest

from bot.delivery import packing
from bot.store import outbox
from bot.store.shelf import Shelf
from tests.support.game import full_text

REFERENCE = re.compile(r"`([0-9a-f]{8})`")
SECRET = "Marten is at (0, 20)"


def explode(*_, **__):
    raise ValueError(SECRET)


def check_reference(text, caplog):
    assert f"Error {REFERENCE.search(text)[1]}" in caplog.text
    assert SECRET not in caplog.text + text and "Traceback" not in text
    caplog.clear()


async def stored(battle):
    with battle.server.bot.database.snapshot() as connection:
        shelf = Shelf(connection, 1)
        return shelf.header(), shelf.history(), len(battle.server.visible_to(battle.referee))


@pytest.mark.parametrize(
    "where", ["bot.delivery.addressing.address", "bot.store.outbox.add"], ids=["before", "in the transaction"]
)
async def test_an_error_changes_nothing(battle, monkeypatch, caplog, where):
    before = await stored(battle)
    with monkeypatch.context() as broken:
        broken.setattr(where, explode)
        check_reference((await battle.ask(battle.referee, "turn next")).text, caplog)
    await battle.server.bot.database.remember("a later commit", "must not take the failed one with it")
    assert await stored(battle) == before
    await battle.ref("turn next")
    assert "turn 2" in await battle.ref("turn status")


async def test_an_error_behind_a_button_gets_a_reference(battle, monkeypatch, caplog):
    monkeypatch.setattr("bot.service.jobs.WorkingCopy", explode)
    check_reference((await battle.press(battle.red, battle.posts("Red")[-1], "Scan")).text, caplog)


async def test_an_error_after_the_commit_does_not_claim_that_nothing_changed(battle, monkeypatch, caplog):
    monkeypatch.setattr("bot.delivery.channels.update_access", explode)
    said = await battle.ask(battle.referee, "side leave", player=battle.red)
    assert "saved" in said and "nothing" not in said
    check_reference(said.text, caplog)


async def test_a_map_that_fails_to_draw_loses_no_report(battle, monkeypatch, caplog):
    monkeypatch.setattr(packing, "draw_map", explode)
    await battle.ref("turn next")
    report = battle.posts("Red")[-1]
    assert "turn 2" in report.text and report.buttons and not report.files
    assert "rolls.csv" in battle.dms()[-1].files
    check_reference(report.text, caplog)


async def test_a_reply_that_discord_refuses_comes_as_plain_text(battle, caplog):
    battle.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    [reply] = (await battle.ask(battle.red, "map")).messages
    assert "turn 1" in full_text(reply)
    check_reference(reply.text, caplog)


async def test_a_command_that_discord_has_given_up_on_does_not_run(battle):
    battle.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    assert not (await battle.referee.slash(battle.public, "turn next")).acknowledged
    assert "turn 1" in battle.posts("Red")[-1].text


async def test_a_receipt_that_cannot_be_saved_does_not_repeat_the_message(battle, monkeypatch, caplog):
    before = len(battle.posts())
    with monkeypatch.context() as full:
        full.setattr(outbox.OutboxStore, "record", explode)
        await battle.tell(None, "once")
        await battle.env.advance_time(7200)
    await battle.env.advance_time(7200)
    assert len(battle.posts()) == before + 1
    assert not await battle.server.bot.outbox.store.audiences()
    caplog.clear()


async def test_a_command_during_a_stop_is_refused(battle, monkeypatch):
    with monkeypatch.context() as stop:
        stop.setattr(battle.server.bot, "stopping", True)
        assert "restarting" in await battle.refuse(battle.referee, "turn next")
    assert "turn 1" in await battle.ref("turn status")
