import asyncio
import io
import os

import pytest

from bot.cli import main


@pytest.fixture
def bogey(tmp_path, monkeypatch, capsys):
    """Runs the command line beside the game's database, and returns its status and all that it printed."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith("BOGEY_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BOGEY_TOKEN", "OTAw.not-a-real.token")

    async def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = await asyncio.to_thread(main, [str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run
