"""The sandbox without a browser: its guard, its reading of commands, its Markdown and its process."""

import signal
import socket
import subprocess
import sys
import urllib.request

import aiohttp
import pytest

from bot import cli
from bot.demo.sandbox.hosting import serve
from bot.demo.sandbox.markup import to_html


@pytest.fixture
async def client():
    async with serve() as address, aiohttp.ClientSession(address, headers={"Origin": address.rstrip("/")}) as session:
        yield session


async def post(client, action, **body):
    async with client.post(f"/as/referee/public/{action}", json=body) as response:
        return await response.json()


async def test_only_its_own_page_is_answered(client):
    strangers = [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
    ]
    for headers in strangers:
        async with client.post("/as/referee/public/send", json={"text": "/help"}, headers=headers) as response:
            assert response.status == 403
        async with client.get("/", headers=headers) as response:
            assert response.status == 403
    del client.headers["Origin"]
    async with client.post("/skip", json={"seconds": 60}) as response:
        assert response.status == 403
    async with client.get("/") as response:
        assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


async def test_what_discord_would_not_send_gets_a_notice_that_says_why(client):
    mistakes = {
        "hello": "/help",
        "/scna": "/scan",
        "/battle": "/battle create",
        "/fighters group:Wick": "mission:",
        "/scan shp:Wick": "ship:",
        "/scan ship:A ship:B": "twice",
        "/odds range:far": "number",
        "/odds range:nan": "number",
        "/odds range:30 mass:" + "9" * 400: "mass",
        "/side join side:Red player:@nobody": "@red-player",
        "/fleet import file:fleet.csv": "Attach",
        "/help " + "x" * 9000: "too long",
    }
    for text, hint in mistakes.items():
        assert hint in (await post(client, "send", text=text))["notice"], text
    assert "no file" in (await post(client, "send", text="/help", file=["a.txt", ""]))["notice"]
    assert (await post(client, "look"))["messages"] == []

    assert "notice" not in await post(client, "send", text="/CAMPAIGN create Rim War: part 2")
    assert "Rim War: part 2" in (await post(client, "look"))["messages"][0]["html"]


async def test_a_confirm_acts_once(client):
    for text in ("/campaign create name:Rim War", "/campaign delete"):
        await post(client, "send", text=text)
    question = (await post(client, "look"))["messages"][-1]
    [[button]] = question["rows"]
    for outcome in ("is deleted", "has been used"):
        await post(client, "press", message=question["id"], custom_id=button["custom_id"])
        assert outcome in (await post(client, "look"))["messages"][-1]["html"]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("__a__ **b**", '<p class="line"><u>a</u> <strong>b</strong></p>'),
        ("> a\nb", '<p class="quote">a</p><p class="line">b</p>'),
        ("<img src=x> [a](b)", '<p class="line">&lt;img src=x&gt; [a](b)</p>'),
        (r"\<t:5> `<t:5>`", '<p class="line">&lt;t:5&gt; <code>&lt;t:5&gt;</code></p>'),
        ("<t:5:R>", '<p class="line"><time data-at="5" data-style="R"></time></p>'),
        ("<@1>", '<p class="line"><span class="mention">@&lt;i&gt;</span></p>'),
        ("<#2>", '<p class="line"><span class="mention">#No access</span></p>'),
        ("```\n<b> **\n```", "<pre>&lt;b&gt; **\n</pre>"),
    ],
)
def test_markdown_is_read_as_discord_reads_it(markdown, html):
    assert to_html(markdown, {"@1": "<i>"}) == html


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_it_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", "bot", "sandbox", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                assert b"/help" in page.read()
            assert list(tmp_path.iterdir())
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (0, "", [])


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert cli.main(["sandbox", "--no-browser", "--port", port]) == cli.EXIT_HOST_ERROR
    assert port in capsys.readouterr().err


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "markdown_it", None)
    assert cli.main(["sandbox"]) == cli.EXIT_HOST_ERROR
    (line,) = capsys.readouterr().err.splitlines()
    assert 'pip install ".[sandbox]"' in line
