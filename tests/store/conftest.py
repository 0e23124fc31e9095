import itertools

import pytest
import simcord

from tests.host.conftest import bogey

__all__ = ["bogey"]
LAST_ID_BEFORE_THE_SERVER = 1456074443980800022


@pytest.fixture(autouse=True)
def ids_as_stored(monkeypatch):
    """The fixtures name people by id, so the ids must not depend on how many commands have been given one first."""
    start = simcord.Env.start

    async def start_apart(env):
        with monkeypatch.context() as patch:
            patch.setattr(env.backend, "snowflake", itertools.count(1000).__next__)
            await start(env)
        while env.backend.snowflake() < LAST_ID_BEFORE_THE_SERVER:
            pass

    monkeypatch.setattr(simcord.Env, "start", start_apart)
