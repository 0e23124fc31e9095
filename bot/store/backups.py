"""Automatic, rotating copies of the database."""

import glob
from datetime import datetime, timedelta
from pathlib import Path

from bot.basics.errors import HostError
from bot.store.database import check_integrity, copy_database, version_of

_STAMP = "%Y%m%dT%H%M%SZ"


def made_of(database: Path, folder: Path, suffix: str = "") -> list[Path]:
    """The database's backups, oldest first."""
    return sorted(folder.glob(f"{glob.escape(database.stem)}-????????T??????Z.db{suffix}"))


def refuse_fresh_start(database: Path, folder: Path) -> None:
    """An empty database beside backups is most likely a lost one, and its own backups would push them out."""
    if not version_of(database) and (existing := made_of(database, folder)):
        raise HostError(
            f"The database {database} is {'empty' if database.exists() else 'missing'}, but it has backups. "
            f"Do you want the newest back? Then delete any {database.name}-wal and {database.name}-shm, and copy "
            f"{existing[-1]} to {database}. To start with no campaigns, move the backups out of {folder}."
        )


def rotate(database: Path, folder: Path, now: datetime, every: timedelta, keep: int) -> Path | None:
    """Makes a backup if one is due, and only then drops the oldest."""

    def path_at(moment: datetime) -> Path:
        return folder / f"{database.stem}-{moment.strftime(_STAMP)}.db"

    # One dated in the future, by a clock that was wrong, neither counts as recent nor is dropped.
    existing = [path for path in made_of(database, folder) if path <= path_at(now)]
    if existing and existing[-1] > path_at(now - every):
        return None
    for interrupted in made_of(database, folder, ".partial"):
        interrupted.unlink()
    check_integrity(database)  # or copies of a damaged file would push out the sound ones
    copy_database(database, path_at(now))
    for old in [*existing, path_at(now)][:-keep]:
        old.unlink()
    return path_at(now)
