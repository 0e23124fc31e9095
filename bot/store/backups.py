"""Automatic, rotating copies of the database."""

from datetime import datetime, timedelta
from pathlib import Path

from bot.store.database import check_integrity, copy_database

_STAMP = "%Y%m%dT%H%M%SZ"


def rotate(database: Path, folder: Path, now: datetime, every: timedelta, keep: int) -> Path | None:
    """Makes a backup if one is due, and only then drops the oldest."""

    def path_at(moment: datetime) -> Path:
        return folder / f"{database.stem}-{moment.strftime(_STAMP)}.db"

    def is_ours(path: Path) -> bool:
        return path.name.startswith(f"{database.stem}-") and len(path.name) == len(path_at(now).name)

    # One dated in the future, by a clock that was wrong, neither counts as recent nor is dropped.
    existing = sorted(p for p in folder.glob("*-????????T??????Z.db") if is_ours(p) and p <= path_at(now))
    if existing and existing[-1] > path_at(now - every):
        return None
    for interrupted in folder.glob("*-????????T??????Z.db.partial"):
        if is_ours(interrupted.with_suffix("")):
            interrupted.unlink()
    check_integrity(database)  # or copies of a damaged file would push out the sound ones
    copy_database(database, path_at(now))
    for old in [*existing, path_at(now)][:-keep]:
        old.unlink()
    return path_at(now)
