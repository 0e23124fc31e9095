"""All that the bot sends fits Discord's limits and its OpenAPI schema. The simulated server checks neither."""

import json
import re
from collections import Counter
from pathlib import Path

import discord
import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from bot.app import Bogey, create_bot
from bot.basics import limits
from bot.config import Config
from cogs.registry import COGS
from tests.support.game import scenario, ship
from tests.support.taps import ARMED, choose

OPENAPI = Path(__file__).parents[2] / "shared" / "data" / "discord-openapi.json"
FILE_BYTES = 10 * limits.MIB


def awkward(number, length=limits.NAME):
    """Escaping doubles most of it, and the rest is two UTF-16 units a character."""
    return f"{number}{'*_`~|@🚀' * 10}"[:length]


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(body, *, is_an_edit=False):
    embeds, rows = body.get("embeds") or [], body.get("components") or []
    assert units(body.get("content")) <= 2000 and len(str(body.get("nonce", ""))) <= 25
    assert is_an_edit or body.get("content") or embeds or body.get("attachments")
    assert len(embeds) <= 10 and len(body.get("attachments") or []) <= 10 and len(rows) <= 5
    assert all(units(file.get("description")) <= 1024 for file in body.get("attachments") or [])
    assert (is_an_edit and "content" not in body) or body["allowed_mentions"]["parse"] == []
    assert sum(len(discord.Embed.from_dict(embed)) for embed in embeds) <= 6000
    for embed in embeds:
        assert units(embed.get("title")) <= 256 and units(embed.get("description")) <= 4096
        assert len(embed.get("fields", [])) <= 25
    items = [item for row in rows for item in row["components"]]
    assert all(len(row["components"]) <= 5 for row in rows)
    assert len({item["custom_id"] for item in items}) == len(items)
    for item in items:
        assert len(item["custom_id"]) <= 100 and units(item.get("label")) <= 80
        if "options" in item:
            assert 1 <= len({option["value"] for option in item["options"]}) == len(item["options"]) <= 25
            assert all(units(o["label"]) <= 100 and units(o.get("description")) <= 100 for o in item["options"])


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= len(choice["name"]) <= 100 and 1 <= len(str(choice["value"])) <= 100 for choice in choices)


def check_command(command):
    """Returns the characters that count towards a command's 8,000."""
    options, choices = command.get("options", []), command.get("choices", [])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    assert 1 <= len(command["description"]) <= 100 and command["description"] != "…", command["name"]
    assert len({option["name"] for option in options}) == len(options) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert not (choices and command.get("autocomplete"))
    check_choices(choices)
    own = command["name"] + command["description"] + "".join(f"{c['name']}{c['value']}" for c in choices)
    return len(own) + sum(map(check_command, options))


def check_limits(request):
    body = request.json
    if request.path.endswith("/commands"):
        assert len(body) <= 100 and all(check_command(command) <= 8000 for command in body)
    elif request.path.endswith("/callback"):
        if body["type"] == discord.InteractionResponseType.autocomplete_result.value:
            check_choices(body["data"]["choices"])
        elif body["type"] == discord.InteractionResponseType.channel_message.value:
            check_message(body["data"])
        elif body["type"] == discord.InteractionResponseType.message_update.value:
            check_message(body["data"], is_an_edit=True)
    elif "/messages" in request.path or request.path.startswith("/webhooks"):
        check_message(body, is_an_edit=request.method == "PATCH" and "content" not in body)
    elif request.path.startswith("/guilds"):
        assert 1 <= units(body["name"]) <= 100


def as_the_schema_has_it(value, key=None):
    """Discord takes an id or a set of permissions as a number or as text; the schema names one form of each."""
    if isinstance(value, dict):
        return {name: as_the_schema_has_it(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [as_the_schema_has_it(item, key) for item in value]
    if key in ("id", "recipient_id", "parent_id", "users") and value is not None:
        return str(value)
    return int(value) if key in ("allow", "deny") else value


@pytest.fixture(scope="module")
def api():
    return json.loads(OPENAPI.read_text("utf-8")) if OPENAPI.exists() else None


def check_schema(api, method, path, body):
    fitting = [known for known in api["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", known), path)]
    operation = api["paths"][min(fitting, key=lambda known: known.count("{"))][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"] | {"components": api["components"]}
    error = best_match(Draft202012Validator(schema).iter_errors(as_the_schema_has_it(body)))
    assert error is None, f"{method} {path} at {error.json_path}: {error.message[:300]}"


def check_everything_sent(game, api):
    for request in game.env.http_requests:
        if request.json is not None:
            check_limits(request)
            if api:
                check_schema(api, request.method, request.path, request.json)
    kept = [message for channel in game.env.backend.messages.values() for message in channel.values()]
    assert max((file["size"] for message in kept for file in message.attachments), default=0) <= FILE_BYTES


SIDES = [awkward(number, limits.SIDE_NAME) for number in range(limits.SIDES)]
SYSTEMS = [awkward(number, 50) for number in range(limits.SYSTEMS_TEXT // 50)]


async def set_up_the_largest_battle(game, rules):
    """Every side is out of the others' reach but for a few ships, so that the test is large without being slow."""
    ships = []
    for number in range(limits.OBJECTS_AT_START):
        side = 0 if number < 250 else 1 + number % 7
        x, y = (
            (number % 8 * 4, number % 64 // 8 * 4)
            if number < 4 or number >= 456
            else (1000 * side + 1000, number % 250)
        )
        fit = {"class": awkward(number), "sensors": "superior", "pool": 100, "ecm": "area", "screens": 1}
        ships.append(
            ship(SIDES[side], awkward(number), x, y, 200, systems=SYSTEMS if number < 2 else SYSTEMS[:1], **fit)
        )
    zones = [{"name": awkward(number), "x": -50 * number, "y": -90, "radius": 5} for number in range(limits.ZONES)]
    plan = scenario(ships, rules, settings={"false_contacts": "every"}, zones=zones, briefing="*_\n" * 330)
    await game.ref("campaign create", name=awkward(1))
    await game.ref("battle create", name=awkward(2), scenario=plan)
    players = [game.red, game.blue, *(game.server.add_member(f"player-{n}") for n in range(2, limits.SIDES))]
    for side, player in zip(SIDES, players, strict=True):
        await game.ref("side join", side=side, player=player)


async def offer_everything(game):
    for command in game.server.bot.tree.walk_commands():
        member = game.referee if command.extras.get("role") == "referee" else game.red
        for option in getattr(command, "parameters", []):
            if option.autocomplete:
                await game.offers(member, command.qualified_name, option.display_name)


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_the_largest_battle_with_the_worst_names(game, api, rules):
    red, own, other, enemy = game.red, awkward(0), awkward(1), awkward(499)
    await set_up_the_largest_battle(game, rules)
    await game.do(red, "fleet template")
    await game.do(red, "fleet import", file=("fleet.csv", f"name,mass\n{awkward(900)},10".encode()))
    await game.do(red, "fleet copy", ship=awkward(900), count=20)
    bad_rows = "name,mass\n" + f"{own},heavy\n" * 300
    assert "`mass`" in await game.refuse(red, "fleet import", file=("fleet.csv", bad_rows.encode()))
    await game.ref("battle start")
    assert "no ship called" in await game.refuse(red, "move", ship="*" * 6000, order="*" * 6000)
    if rules == "pool":
        await game.do(red, "datalink form", flagship=own, members=", ".join(awkward(n) for n in range(3)))
        await game.do(red, "pool allocate", ship=awkward(3), points=100, repeat=True)
    await game.do(red, "scan", mode="active")
    label, *more = await game.offers(red, "contacts", "contact")
    assert len(more) == 24

    for command, options in [
        *((name, {}) for name in ("contacts", "map", "fleet show", "help", "rules", "turn status", "ready")),
        *((name, {}) for name in ("pool status", "datalink status") if rules == "pool"),
        ("contacts", {"contact": label}),
        ("fleet show", {"ship": own}),
        ("odds", {"ship": own, "target": label}),
        ("emissions", {"ship": own, "active": True, "ecm": True}),
        ("move", {"ship": other, "order": "P1+1"}),
        ("orders write", {"ship": own, "toward": awkward(3), "velocity": 2}),
        ("orders show", {}),
        ("launch", {"ship": own, "kind": "decoy", "course": 3, "velocity": 5, "name": awkward(901)}),
    ]:
        await game.do(red, command, **options)
    await game.ask(red, "fire", ship=own, target=label, weapon="beam")
    for command, options in [
        *((name, {}) for name in ("ship show", "referee view", "referee inbox", "battle set", "battle export")),
        *((name, {}) for name in ("campaign check", "campaign settings", "campaign export", "help")),
        ("ship show", {"ship": own}),
        ("ship damage", {"ship": own, "rows_lost": 1, "disabled": ";".join(SYSTEMS)}),
        ("ship destroy", {"ship": other}),
        ("side captain", {"ship": own, "player": red}),
        ("battle zone", {"name": awkward(0), "radius": 6}),
        ("referee explain", {"ship": own, "target": enemy}),
        ("referee adjust", {"modifier": 1, "reason": awkward(4)}),
        ("referee announce", {"text": "*" * 1500}),
        ("referee log", {"entries": 5000}),
        ("turn deadline", {"when": "1h"}),
    ]:
        await game.ref(command, **options)
    await game.env.advance_time(50 * 60)
    game.env.backend.edit_guild(game.server.guild.id, {"owner_id": game.blue.id})  # so that reports go by DM too
    await game.ref("turn next")
    await offer_everything(game)
    await game.ref("turn undo")
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    check_everything_sent(game, api)


def test_the_schema_check_can_fail(api):
    if api is None:
        pytest.skip("Discord's OpenAPI document is not beside this checkout")
    with pytest.raises(AssertionError):
        check_schema(api, "POST", "/channels/1/messages", {"content": "x", "nonce": "n" * 26})


async def test_commands_are_for_servers_that_have_the_bot_and_for_its_dms(game, api):
    [sync] = [request for request in game.env.http_requests if request.method == "PUT"]
    assert "/guilds/" not in sync.path
    assert all(command["integration_types"] == [0] for command in sync.json)
    assert all(command["contexts"] == ([0] if command["name"] == "duel" else [0, 1]) for command in sync.json)
    check_everything_sent(game, api)


async def test_commands_are_synced_only_when_they_change(game, monkeypatch):
    async def syncs_after_a_restart():
        await game.server.restart()
        return Counter(request.method for request in game.env.http_requests)["PUT"]

    assert await syncs_after_a_restart() == 1
    await game.server.bot.http.bulk_upsert_global_commands(game.server.bot.application_id, [])
    assert await syncs_after_a_restart() == 3
    add_cog = Bogey.add_cog

    async def add_all_but_the_first(bot, cog):
        if not isinstance(cog, COGS[0]):
            await add_cog(bot, cog)

    monkeypatch.setattr(Bogey, "add_cog", add_all_but_the_first)
    assert await syncs_after_a_restart() == 4
    assert await syncs_after_a_restart() == 4


@pytest.mark.parametrize("sharded", [False, True])
def test_only_the_guilds_intent(sharded):
    assert create_bot(Config(sharded=sharded)).intents == discord.Intents(guilds=True)


async def test_every_panel_and_the_order_sheet_fit_with_the_longest_names(game, api):
    kit = ARMED | {"weapons": ["beam-2", "two-stage-salvo-launcher-2", "fighters", "shroud"]}
    ships = [ship("Red", awkward(number), number, **kit) for number in range(40)]
    zones = [{"name": awkward(0), "x": -99999.5, "y": -99999.5, "radius": 1}]
    await game.start([*ships, ship("Blue", awkward(0), 0, 10, 200, **kit)], zones=zones)
    report = game.posts("Red")[-1]
    for button in ("Move", "Fire", "More"):
        [panel] = (await game.press(game.red, report, button)).messages
        assert not (await choose(game, game.red, panel, "1", "Choose")).refused
    assert (await game.red.click(report.message, label="Order sheet")).modal
    check_everything_sent(game, api)
