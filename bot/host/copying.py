"""`bogey backup`: a copy of the database, taken while the bot may be running."""

from pathlib import Path

from bot.basics.errors import HostError
from bot.config import Config
from bot.store.database import check_integrity, copy_database, version_of


def existing_database(config: Config) -> Path:
    if not version_of(config.database):
        raise HostError(f"There is no database at {config.database}. Give the bot's `--config`, or set BOGEY_DATABASE.")
    return config.database


def back_up(config: Config, target: Path) -> None:
    database = existing_database(config)
    if target.resolve() == config.backup_path.resolve():
        raise HostError(f"{target} is the folder of the automatic backups. Give a file name, such as copy.db.")
    if target.exists():
        raise HostError(f"{target} exists already. Choose a new file name.")
    check_integrity(database)
    copy_database(database, target)
    print(f"Copied {database} to {target}. It holds every campaign's secrets.")
