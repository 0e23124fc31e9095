"""The `[[arrays]]` of tables in a TOML file."""

from collections.abc import Collection, Iterator
from typing import Any

from bot.formats.findings import Findings
from bot.formats.forms import plain_key


def take_sections(document: dict[str, Any], names: Collection[str], findings: Findings) -> dict[str, object]:
    """Remove the named keys from the document, however they are spelled, and return their values."""
    sections: dict[str, object] = {}
    for key in list(document):
        if (name := plain_key(key)) in names:
            if name in sections:
                findings.add("", f"`{name}` is spelled in two ways. Use one throughout.")
            sections[name] = document.pop(key)
    return sections


def tables_in(
    sections: dict[str, object], name: str, noun: str, findings: Findings
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each table of one array, with its place, such as "Ship 3"."""
    section = sections.get(name, [])
    for position, table in enumerate(section if isinstance(section, list) else [section], 1):
        if isinstance(table, dict):
            yield f"{noun} {position}", table
        else:
            findings.add(f"{noun} {position}", f"must be a table of fields, under a line `[[{name}]]`.")
