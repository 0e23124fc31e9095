"""`bogey check`: finds what would stop the bot or its backups, and changes nothing."""

import asyncio
import os
import tempfile
from pathlib import Path

from bot.basics.errors import HostError
from bot.config import Config
from bot.host.serving import invitation
from bot.service import damage
from bot.store.backups import refuse_fresh_start
from bot.store.database import Database, check_integrity, copy_database, migrations, version_of


def check(config: Config) -> None:
    _require_writable("database", config.database.parent)
    if config.backups_kept:
        _require_writable("backup_folder", config.backup_path)
    print("Config: fine.")
    refuse_fresh_start(config.database, config.backup_path)
    print(f"Database: {config.database} {_state_of(config.database)}.")
    print(f"Backups: {config.backups_kept} kept in {config.backup_path}." if config.backups_kept else "Backups: off.")
    print(f"Invitation link: {invitation(config)}")


def _require_writable(setting: str, folder: Path) -> None:
    """Bogey makes the folders that are missing."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.access(path, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise HostError(f"{nearest} is not a folder that this user can write to. Change it, or set `{setting}`.")


def _state_of(database: Path) -> str:
    if not (version := version_of(database)):
        return "will be created at the first start"
    check_integrity(database)
    if version == len(migrations()):
        _check_campaigns(database)
        return f"is sound, in format {version}"
    asyncio.run(_check_a_migrated_copy(database))
    return f"is in format {version}. The next start will migrate it"


def _check_campaigns(database: Path) -> None:
    if found := damage.find_damage(database, finished=True):
        raise HostError(" ".join([*(damage.describe(*entry) for entry in found.items()), damage.ADVICE]))


async def _check_a_migrated_copy(database: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / database.name
        copy_database(database, copy)
        async with Database(copy):
            _check_campaigns(copy)
