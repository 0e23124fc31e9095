import os

import pytest

from tests.faults import kills, migration_kills

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")


async def test_kills_at_random_moments_lose_nothing(tmp_path):
    counts = await kills.run(tmp_path, kills=2, seed=1)
    assert counts["kills"] == 2
    assert counts["messages arrived"] == counts["messages owed"] > 0
    assert not kills.faults(counts)


async def test_a_kill_during_a_migration_loses_nothing(tmp_path):
    counts = await migration_kills.run(tmp_path, kills=1, seed=1)
    assert counts["kills"] == 1
    assert not kills.faults(counts)
