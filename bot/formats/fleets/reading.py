"""Reads a fleet file in whichever format its name says."""

from bot.basics.errors import Refusal
from bot.basics.names import tidy
from bot.basics.text import counted, listing, nearest, quote
from bot.formats.fleets.builder import read_builder
from bot.formats.fleets.sheets import read_csv
from bot.formats.fleets.workbooks import read_workbook
from bot.formats.kinds import require_kind
from bot.formats.ships import SHIP_READER, ShipList
from bot.formats.uploads import FaultList, check_size, parse_toml, take_tables
from bot.model.scenario import FleetFile, ShipEntry

# Excel saves a file with tabs as .txt.
_FORMATS = {"json": "ship-builder JSON", "csv": "CSV", "tsv": "TSV", "txt": "TSV", "xlsx": "xlsx", "toml": "TOML"}
_OTHER_SPREADSHEETS = ("xls", "xlsb", "xlsm", "ods", "numbers")
# The fields whose defaults change what sensors see. Others, such as `class`, are not worth a note.
_NOTED_DEFAULTS = (
    "thrust sensors crack_crew stealth screens ecm cloak streamlining hull_rows rows_lost tech_level complexity"
)


def read_fleet(filename: str, data: bytes, fleet: str | None = None, only: str | None = None) -> FleetFile:
    """`fleet` picks one fleet of a ship-builder file, or one sheet of a workbook. `only` picks ships, by name."""
    check_size(data)
    require_kind(data, "fleet")
    extension = _extension(filename)
    if not data.strip():
        raise Refusal("The file is empty.")
    fleet = tidy(fleet or "")
    ships = ShipList(FaultList("Nothing was imported."), only=only)
    if extension == "json":
        notes = read_builder(data, fleet, ships)
    elif extension == "xlsx":
        notes = read_workbook(data, fleet, ships)
    else:
        notes = _read_toml(data, ships) if extension == "toml" else read_csv(data, ships)
        if fleet:
            notes.append("`fleet` was ignored: it picks from a ship-builder file or a workbook.")
    ships.faults.refuse_if_any()
    if not ships.entries:
        raise Refusal("The file holds no ships.")
    ships.pick()
    return FleetFile(_FORMATS[extension], ships.entries, notes + ships.notes() + _defaults_used(ships.entries))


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


def _read_toml(data: bytes, ships: ShipList) -> list[str]:
    document = parse_toml(data)
    tables = take_tables(document, "ships", "Ship", ships.faults)
    if not tables:
        ships.faults.refuse_if_any()
        hint = next(filter(None, (nearest(key, ["ships"]) for key in list(document)[:20])), "")
        raise Refusal(f"The file holds no ships. Each goes under a line `[[ships]]`.{hint}")
    for place, table in tables.items():
        ships.add(place, table)
    ignored = listing([quote(key) for key in document])
    return [f"Only the ships were read. Ignored: {ignored}."] if ignored else []


def _defaults_used(ships: list[ShipEntry]) -> list[str]:
    defaults = []
    for name in _NOTED_DEFAULTS.split():
        if lacking := sum(name not in ship.fields for ship in ships):
            default = SHIP_READER.fields[name].info.default
            some = f" ({counted(lacking, 'ship')})" if lacking < len(ships) else ""
            defaults.append(f"`{name}` {'no' if default is False else default}{some}")
    return [f"Defaults used: {', '.join(defaults)}."] if defaults else []
