"""The host's settings, from the environment and a TOML file."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from bot.basics.errors import HostError
from bot.basics.text import nearest, quote, unesc
from bot.formats.validation import describe

DEFAULT_FILE = Path("config.toml")
BACKSLASHES = "Put a path with backslashes in single quotes."


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BOGEY_", env_ignore_empty=True, extra="forbid")

    token: SecretStr = SecretStr("")
    database: Path = Path("bogey.db")
    backup_folder: Path | None = None
    backups_kept: int = Field(default=7, ge=0, le=1000)
    backup_every_hours: int = Field(default=24, ge=1, le=8760)
    workers: int = Field(default=2, ge=0, le=60)
    sharded: bool = False
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level

    @property
    def backup_path(self) -> Path:
        return self.backup_folder or self.database.parent / "backups"


def _read(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise HostError(f"Cannot read the config file {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise HostError(f"The config file {path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = f" {BACKSLASHES}" if b"\\" in path.read_bytes() else ""
        raise HostError(f"The config file {path} is not valid TOML: {error}.{advice}") from None
    # pydantic-settings would take some unknown keys for options of its own.
    if (key := min(values.keys() - Config.model_fields.keys(), default=None)) is not None:
        raise HostError(unesc(f"Bad setting: {quote(key)} is not a setting.{nearest(key, Config.model_fields)}"))
    values.setdefault("database", str(Config.model_fields["database"].default))
    return _with_paths(values, path.parent)


def _with_paths(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    for key in ("database", "backup_folder"):
        if isinstance(values.get(key), str):
            if not values[key].isprintable():
                raise HostError(f"Bad setting: {key} has a control character. {BACKSLASHES}")
            try:
                values[key] = folder / Path(values[key]).expanduser()
            except RuntimeError:
                raise HostError(f"Bad setting: {key} is in a home folder that does not exist.") from None
    return values


def load_config(file: Path | None) -> Config:
    """The environment wins over the file. Paths in the file are relative to its folder."""
    values = _read(file or DEFAULT_FILE) if file or DEFAULT_FILE.exists() else {}
    try:
        config = Config(**values | _with_paths(EnvSettingsSource(Config)(), Path()))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("token",):
            fault["input"] = "not shown"
        raise HostError(f"Bad setting: {unesc(describe(fault, Config.model_fields))}") from None
    if os.path.isdir(config.database):  # noqa: PTH112 (Path.is_dir raises for a folder that is closed to us)
        raise HostError(f"Bad setting: database is a folder. Give a file, such as {config.database / 'bogey.db'}.")
    # A mapped drive resolves to such a path too.
    if any(str(path).startswith("\\\\") for path in (config.database, config.database.resolve())):
        raise HostError(
            f"The database {config.database} is on a network path, where SQLite cannot keep it safe. "
            "Set `database` to a file on this machine's own disk. `backup_folder` may be on the network."
        )
    return config
