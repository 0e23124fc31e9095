import pytest

from bot.simulation.running import worker_count


@pytest.mark.parametrize(("jobs", "games", "workers"), [(None, 500, 60), (100, 500, 60), (4, 500, 4), (None, 3, 3)])
def test_a_large_machine_gets_no_more_workers_than_windows_can_wait_for(monkeypatch, jobs, games, workers):
    monkeypatch.setattr("os.cpu_count", lambda: 128)
    assert worker_count(jobs, games) == workers
