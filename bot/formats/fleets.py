"""Fleet files of every format."""

from collections import Counter
from itertools import chain

from bot.errors import Refusal
from bot.formats.builder import read_builder
from bot.formats.delimited import read_delimited
from bot.formats.entries import FleetFile, ShipEntry
from bot.formats.findings import Findings
from bot.formats.roster import SHIP_FORM, Roster
from bot.formats.toml_tables import tables_in, take_sections
from bot.formats.uploads import check_size, parse_toml
from bot.formats.workbooks import read_workbook
from bot.text import counted, listing, nearest, quote, tidy

_FORMATS = {
    "json": "ship-builder JSON",
    "csv": "CSV",
    "tsv": "TSV",
    "txt": "TSV",  # Excel's name for a file with tabs
    "xlsx": "xlsx",
    "toml": "TOML",
}
_OTHER_SPREADSHEETS = ("xls", "xlsb", "xlsm", "ods", "numbers")
# The fields whose defaults change what sensors see. Others, such as `class`, are not worth a note.
_NOTED_DEFAULTS = (
    "thrust",
    "sensors",
    "crack_crew",
    "stealth",
    "screens",
    "ecm",
    "cloak",
    "streamlining",
    "hull_rows",
    "rows_lost",
    "tech_level",
    "complexity",
)


def read_fleet(filename: str, data: bytes, fleet: str | None = None) -> FleetFile:
    """`fleet` picks one fleet of a ship-builder file, or one sheet of a workbook."""
    extension = _extension(filename)
    check_size(data)
    if not data.strip():
        raise Refusal("The file is empty.")
    fleet = tidy(fleet or "")
    roster = Roster(Findings("Nothing was imported."))
    if extension == "json":
        notes = read_builder(data, fleet, roster)
    elif extension == "xlsx":
        notes = read_workbook(data, fleet, roster)
    else:
        notes = _read_toml(data, roster) if extension == "toml" else read_delimited(data, roster)
        if fleet:
            notes.append("`fleet` was ignored: it picks from a ship-builder file or a workbook.")
    roster.findings.refuse_if_any()
    if not roster.ships:
        raise Refusal("The file holds no ships.")
    return FleetFile(_FORMATS[extension], roster.ships, notes + _defaults_used(roster.ships))


def _extension(filename: str) -> str:
    extension = filename.strip().rpartition(".")[2].lower()
    if extension in _OTHER_SPREADSHEETS:
        raise Refusal(
            f"`.{extension}` files cannot be read. In your spreadsheet program, "
            "save it as “Excel Workbook (.xlsx)” or as “CSV UTF-8”, and send that."
        )
    if extension not in _FORMATS:
        raise Refusal(
            f"{quote(filename)} is not a kind of file that can be read. Save the fleet from the ship "
            "builder as `.json`, from a spreadsheet as `.xlsx`, `.csv` or `.tsv`, or write it as `.toml`."
        )
    return extension


def _read_toml(data: bytes, roster: Roster) -> list[str]:
    document = parse_toml(data)
    sections = take_sections(document, ["ships"], roster.findings)
    if not sections:
        hint = next(filter(None, (nearest(key, ["ships"]) for key in list(document)[:20])), "")
        raise Refusal(f"The file holds no ships. Each goes under a line `[[ships]]`.{hint}")
    for place, table in tables_in(sections, "ships", "Ship", roster.findings):
        roster.add_table(place, table)
    ignored = listing([quote(key) for key in document])
    return [f"Only the ships were read. Ignored: {ignored}."] if ignored else []


def _defaults_used(ships: list[ShipEntry]) -> list[str]:
    given = Counter(chain.from_iterable(ship.fields for ship in ships))
    defaults = []
    for name in _NOTED_DEFAULTS:
        if lacking := len(ships) - given[name]:
            default = SHIP_FORM.fields[name].info.default
            some = f" ({counted(lacking, 'ship')})" if given[name] else ""
            defaults.append(f"`{name}` {'no' if default is False else default}{some}")
    return [f"Defaults used: {', '.join(defaults)}."] if defaults else []
