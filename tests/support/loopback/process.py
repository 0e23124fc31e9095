"""A real `bogey run` process, connected to the fake."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from tests.support.loopback.fake import PATIENCE, until
from tests.support.loopback.rest import TOKEN

ROOT = Path(__file__).resolve().parents[3]


class BotProcess:
    """Its database is in `folder`. As a context manager, it leaves no process behind."""

    launcher = "tests.support.loopback.launcher"

    def __init__(self, fake, folder, **settings):
        self._fake, self._folder, self._settings = fake, folder, {"token": TOKEN, "workers": 0, **settings}
        self.database = folder / "bogey.db"
        self.process = None
        self.log = []  # of the latest start

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def launch(self):
        inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith("BOGEY_")}
        settings = {f"BOGEY_{name.upper()}": str(value) for name, value in self._settings.items()}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self.launcher, str(self._fake.port), str(self._fake.clock.path), "run"),
            cwd=self._folder,
            env=inherited | settings | {"PYTHONPATH": str(ROOT)},
            stderr=asyncio.subprocess.PIPE,
        )
        self.log = []
        self._reading = asyncio.create_task(self._read_log())

    async def launch_as_far_as_the_database(self):
        """Returns once it has taken the database's lock. Until then it has only imported modules."""
        lock = Path(f"{self.database}.lock")
        lock.unlink(missing_ok=True)
        await self.launch()
        async with asyncio.timeout(PATIENCE):
            while not (lock.exists() or self._reading.done()):
                await asyncio.sleep(0.001)

    async def _read_log(self):
        async for line in self.process.stderr:
            self.log.append(line.decode().rstrip())

    def logged(self, words):
        return sum(words in line for line in self.log)

    async def start(self):
        handshakes = self._fake.gateway.handshakes
        before = handshakes["identify"]
        await self.launch()
        await until(lambda: handshakes["identify"] > before or self._reading.done())
        await self._fake.hurry(lambda: self.logged("Ready") or self._reading.done())
        assert self.logged("Ready"), "\n".join(self.log)

    async def exit_status(self):
        await asyncio.wait_for(self._reading, PATIENCE)
        return await self.process.wait()

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exit_status()

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True, timeout=PATIENCE)) as connection:
            return connection.execute(sql, values).fetchall()

    def is_sound(self):
        return self.query("PRAGMA integrity_check") == [("ok",)] and not self.query("PRAGMA foreign_key_check")

    def turn(self, campaign=1):
        [(state,)] = self.query("SELECT state FROM battles WHERE campaign_id = ?", campaign)
        return json.loads(state)["board"]["turn"]

    async def delivered(self):
        """Waits until no message is owed."""
        await self._fake.hurry(lambda: not self.query("SELECT 1 FROM outbox WHERE body IS NOT NULL"))

    def children(self):
        """The ids of its workers, and of the process that tracks their resources. Linux only."""
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(FileNotFoundError, ProcessLookupError):
                if int(stat.read_text().rpartition(") ")[2].split()[1]) == self.process.pid:
                    found.append(int(stat.parent.name))
        return found

    def workers(self):
        """Those of its children that are alive and take jobs. Linux only."""
        found = []
        for pid in self.children():
            with suppress(FileNotFoundError, ProcessLookupError):
                found += [pid] if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes() else []
        return found

    def _is_busy(self):
        for thread in (
            one for pid in (self.process.pid, *self.children()) for one in Path(f"/proc/{pid}").glob("task/*")
        ):
            with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
                if (thread / "stat").read_text().rpartition(") ")[2][0] != "S":
                    return True
        return False

    async def idle(self):
        """Waits until it has read all that it was sent, and every thread sleeps. Linux only."""
        async with asyncio.timeout(PATIENCE):
            await self._fake.gateway.ping()
            while self._is_busy() or self._is_busy():  # twice, as work may pass to a thread that was just looked at
                await asyncio.sleep(0.001)

    async def run_until(self, moment):
        """Puts the clock forward in short steps, and only while it is idle, so that it sees no outage."""
        await self.idle()
        while (left := moment - self._fake.clock.now()) > 0:
            self._fake.clock.jump(min(left, 20))
            await self.idle()
