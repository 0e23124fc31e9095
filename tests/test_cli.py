"""`bogey check`, `backup` and `verify`, and the settings. `bogey run` is tested in faults/, against the fake."""

import asyncio
import base64
import io
import logging
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from bot.basics import logs
from bot.cli import EXIT_HOST_ERROR, main
from bot.config import Config, load_config
from bot.demo.server import simulate
from tests.support.game import ship

EXAMPLE = Path(__file__).parent.parent / "config.example.toml"
SHIPS = [ship("Red", "Lantern"), ship("Blue", "Marten", y=20)]


def token_of(bot_id):
    return f"{base64.b64encode(str(bot_id).encode()).decode().rstrip('=')}.not-a-real.token"


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith("BOGEY_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def cause(capsys):
    """Runs a command that must fail with one line, and returns the line."""

    def run(*arguments, status=EXIT_HOST_ERROR):
        assert main(arguments) == status
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


def test_the_example_config_has_every_setting_at_its_default():
    shutil.copy(EXAMPLE, "config.toml")
    assert load_config(None) == Config()
    uncommented = EXAMPLE.read_text("utf-8").replace("# backup_folder", "backup_folder")
    assert tomllib.loads(uncommented).keys() == Config.model_fields.keys()


def test_the_environment_wins_and_paths_follow_the_file(tmp_path, monkeypatch):
    file = tmp_path / "etc" / "bogey.toml"
    file.parent.mkdir()
    file.write_text('token = "filed"\r\nbackups_kept = 2\r\nbackup_folder = "old"', "utf-8-sig", newline="")
    monkeypatch.setenv("BOGEY_BACKUPS_KEPT", "5")
    monkeypatch.setenv("BOGEY_TOKEN", "")
    monkeypatch.setenv("BOGEY_LOG_LEVEL", "debug")
    config = load_config(file)
    assert (config.token.get_secret_value(), config.backups_kept, config.log_level) == ("filed", 5, "DEBUG")
    assert (config.database, config.backup_path) == (file.parent / "bogey.db", file.parent / "old")
    assert "filed" not in repr(config)


@pytest.mark.parametrize(
    ("content", "clue"),
    [
        (b"token = hunter2", "line 1"),
        (b'tokne = "hunter2"', "token"),
        (b'token = ["hunter2"]', "token"),
        (b'[bogey]\ntoken = "hunter2"', "bogey"),
        (b'_env_file = "hunter2"', "_env_file"),
        (b"backups_kept = -1", "backups_kept"),
        (b'sharded = "perhaps"', "sharded"),
        (b"database = 3", "database"),
        (b'database = "~no-such-person/bogey.db"', "database"),
        (b'database = "C:\\Users\\bogey.db"', "single quotes"),
        (b'database = "C:\\bogey\\new.db"', "single quotes"),
        ('token = "hunter2"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_config_has_a_one_line_cause_without_the_token(cause, content, clue):
    Path("config.toml").write_bytes(content)
    line = cause("check")
    assert clue in line and "hunter2" not in line


def test_a_missing_config_file_or_a_bad_variable_is_named(cause, monkeypatch):
    assert "absent.toml" in cause("check", "--config", "absent.toml")
    monkeypatch.setenv("BOGEY_BACKUP_EVERY_HOURS", "daily")
    assert "backup_every_hours" in cause("check")


@pytest.mark.parametrize("token", ["", "   ", "the client secret", "“OTAw.a.b”", "123456789012345678"])
def test_check_explains_what_is_no_token(cause, monkeypatch, token):
    monkeypatch.setenv("BOGEY_TOKEN", token)
    assert "BOGEY_TOKEN" in cause("check")


@pytest.mark.parametrize("bot_id", [10**16 + 1, 10**17 + 1, 10**18 + 1])
def test_check_prints_the_invitation_and_creates_nothing(capsys, monkeypatch, bot_id):
    monkeypatch.setenv("BOGEY_TOKEN", f" {token_of(bot_id)}\n")
    assert main(["check"]) == 0
    printed = capsys.readouterr().out
    assert all(part in printed for part in (f"client_id={bot_id}", "permissions=268553232", "applications.commands"))
    assert token_of(bot_id) not in printed
    assert not list(Path().iterdir())


async def test_check_tells_a_sound_database_from_a_damaged_one(game, cause, monkeypatch):
    monkeypatch.setenv("BOGEY_TOKEN", token_of(10**17))
    assert main(["check"]) == main(["backup", "copy.db"]) == 0
    Path("copy.db").write_bytes(Path("copy.db").read_bytes()[:-4096] + b"\xff" * 4096)
    monkeypatch.setenv("BOGEY_DATABASE", "copy.db")
    assert "damaged" in cause("check")


async def test_a_backup_made_during_play_holds_the_game(game, tmp_path):
    await game.start(SHIPS)
    await game.ref("turn next")
    assert main(["backup", "safe/copy.db"]) == 0
    await game.ref("turn next")
    assert [file.name for file in Path("safe").iterdir()] == ["copy.db"]

    await game.server.bot.close()
    Path("safe/copy.db").replace(tmp_path / "bogey.db")
    await game.server.restart()
    assert "turn 2" in await game.ref("turn status")


async def test_backup_overwrites_nothing_and_invents_nothing(cause, tmp_path):
    assert "no database" in cause("backup", "copy.db")
    assert not list(Path().iterdir())
    async with simulate(tmp_path / "bogey.db"):
        assert "exists" in cause("backup", "bogey.db")
        assert "Cannot copy" in cause("backup", "bogey.db/copy.db")


@pytest.mark.parametrize("rules", ["signature", "pool"])
async def test_verify_exits_with_0_only_for_true_dice(game, cause, rules):
    await game.start(SHIPS, rules=rules, seed=None)
    await game.do(game.red, "scan", mode="active")
    await game.confirm("battle end")
    await game.confirm("battle reveal")
    record = next(data for post in game.posts() for name, data in post.files.items() if name.endswith(".zip"))
    published = next(word for post in game.posts() for word in post.text.split("`") if len(word) == 64)
    Path("record.zip").write_bytes(record)
    assert main(["verify", "record.zip"]) == main(["verify", "record.zip", "--hash", published.upper()]) == 0
    assert main(["verify", "record.zip", "--hash", "0" * 64]) == 1

    with zipfile.ZipFile(io.BytesIO(record)) as original, zipfile.ZipFile("forged.zip", "w") as forged:
        for name in original.namelist():
            data = original.read(name)
            forged.writestr(name, data.replace(b"\n1,", b"\n2,") if name == "rolls.csv" else data)
    assert main(["verify", "forged.zip"]) == 1
    Path("cut.zip").write_bytes(record[:100])
    assert cause("verify", "cut.zip", status=1) and cause("verify", "absent.zip", status=1)


def test_a_wrong_command_line_exits_with_2():
    with pytest.raises(SystemExit) as exit_:
        main(["backup"])
    assert exit_.value.code == 2


async def test_a_librarys_log_of_an_error_does_not_quote_it(monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure("NOTSET")
    secret = "Marten is at (0, 20)"
    lost = asyncio.get_running_loop().create_future()
    lost.set_exception(ValueError(secret))
    del lost
    logged = capsys.readouterr().err
    assert "ValueError" in logged and secret not in logged


@pytest.mark.parametrize(
    ("setting", "path", "why"),
    [
        ("BACKUP_FOLDER", "~/file/backups", "can write to"),
        ("DATABASE", "~/file/bogey.db", "can write to"),
        ("DATABASE", "~", "is a folder"),
    ],
)
def test_check_finds_a_path_that_cannot_be_used(capsys, monkeypatch, tmp_path, setting, path, why):
    (tmp_path / "file").touch()
    for name, value in {"HOME": tmp_path, "USERPROFILE": tmp_path, f"BOGEY_{setting}": path}.items():
        monkeypatch.setenv(name, str(value))
    assert main(["check"]) == EXIT_HOST_ERROR and why in capsys.readouterr().err


def test_a_reader_that_stops_early_causes_no_traceback():
    command = [sys.executable, "-m", "bot", "simulate", "first-contact", "--games", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
