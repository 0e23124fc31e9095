from datetime import UTC, datetime, timedelta

import pytest

from bot.basics.errors import HostError
from bot.config import Config
from bot.demo.server import simulate
from bot.store.backups import rotate
from bot.store.database import Database, version_of
from tests.support.game import Game

DAY = timedelta(days=1)
START = datetime(2027, 3, 1, tzinfo=UTC)


@pytest.fixture
async def path(tmp_path):
    database = Database(tmp_path / "bogey.db")
    await database.open()
    await database.close()
    return database.path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def test_one_is_made_when_due_and_only_the_newest_are_kept(path, folder):
    made = [rotate(path, folder, START + half_days * DAY / 2, DAY, 3) for half_days in range(10)]
    assert made[1::2] == [None] * 5
    assert sorted(folder.iterdir()) == made[::2][-3:]
    assert version_of(made[-2]) == version_of(path)


def test_other_files_are_left_alone(path, folder):
    names = ["notes.txt", "bogey.db", "other-20200101T000000Z.db", "bogey-two-20200101T000000Z.db"]
    for name in [*names, "bogey-20990101T000000Z.db"]:
        (folder / name).touch()
    before = set(folder.iterdir())
    made = rotate(path, folder, START, DAY, 1)
    assert set(folder.iterdir()) == {*before, made}


def test_a_copy_that_a_kill_cut_short_is_cleared_away(path, folder):
    (folder / "bogey-20270101T000000Z.db.partial").touch()
    made = rotate(path, folder, START, DAY, 3)
    assert list(folder.iterdir()) == [made]


def test_a_damaged_database_pushes_out_no_sound_backup(path, folder):
    sound = rotate(path, folder, START, DAY, 1)
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(HostError, match="damaged"):
        rotate(path, folder, START + DAY, DAY, 1)
    assert list(folder.iterdir()) == [sound]


async def test_the_running_bot_rotates_them_by_default(tmp_path):
    default = Config.model_fields["backups_kept"].default
    async with simulate(tmp_path / "bogey.db", backups_kept=default, backup_every_hours=1) as server:
        await Game(server).ref("campaign create", name="Rim War")
        await server.env.advance_time((default + 3) * 3600)
    assert len(list(tmp_path.glob("backups/*"))) == default > 1


async def test_a_backup_that_fails_is_logged_and_play_goes_on(tmp_path, caplog):
    (tmp_path / "backups").touch()
    async with simulate(tmp_path / "bogey.db", backups_kept=1) as server:
        await Game(server).ref("campaign create", name="Rim War")
        await server.env.advance_time(3600)
        assert "backup failed" in caplog.text
        (tmp_path / "backups").unlink()
        await server.env.advance_time(3600)
    assert len(list(tmp_path.glob("backups/*"))) == 1
