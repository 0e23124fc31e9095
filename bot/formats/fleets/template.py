"""A spreadsheet for players to fill in, made from a ship's declared fields."""

import io
import re
import zipfile
from datetime import datetime

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from bot.basics import limits
from bot.formats.fields import FieldReader
from bot.formats.ships import SHIP_READER
from bot.formats.zips import unzip, zipped
from bot.model.spec import LAYERED
from bot.model.weapons import WEAPONS, WeaponType

# A template holds designs. Side, place, damage and emissions come from the game.
_DESIGN_FIELDS = (
    "name ship_class count mass kind apparent_mass thrust advanced_drive sensors crack_crew cloak stealth screens "
    "streamlining ecm hull hull_rows armour fire_controls weapons ftl civilian points tech_level complexity pool "
    "systems"
)
_COLUMNS = [SHIP_READER.fields[name] for name in _DESIGN_FIELDS.split()]
# Shown only in the guide: a sample row would be imported, or lend its values to a ship typed over it.
_EXAMPLES = {
    "name": "Lantern",
    "ship_class": "Light Cruiser",
    "armour": "5, or 8/4 for two layers",
    "weapons": "2x beam-2 FP/F/FS; salvo-launcher F; magazine-3",
    "systems": "cargo bay; 2× marines",
}


def template_csv() -> bytes:
    # Excel needs the byte-order mark to open it as UTF-8.
    return (",".join(field.label for field in _COLUMNS) + "\r\n").encode("utf-8-sig")


def template_xlsx() -> bytes:
    workbook = Workbook()
    fleet = workbook.worksheets[0]
    fleet.title = "Fleet"
    _fill(fleet, [[field.label for field in _COLUMNS]])
    for number, field in enumerate(_COLUMNS, 1):
        letter = get_column_letter(number)
        if field.name in LAYERED:  # Else Excel makes a date of 8/4.
            fleet.column_dimensions[letter].number_format = FORMAT_TEXT
        if choices := _choices(field):
            drop_down = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
            drop_down.add(f"{letter}2:{letter}{limits.OBJECTS_PER_SIDE + 1}")
            fleet.add_data_validation(drop_down)
    guide: list[list[str | int]] = [["Column", "Meaning", "Values", "If left empty"]]
    guide += [[field.label, field.info.description or "", _values(field), _default(field)] for field in _COLUMNS]
    _fill(workbook.create_sheet("Guide"), guide)
    _fill(workbook.create_sheet("Weapons"), _weapon_guide())
    return _saved_without_clock(workbook)


def _weapon_guide() -> list[list[str | int]]:
    """Names that differ only in their number share a row."""
    families: dict[str, list[WeaponType]] = {}
    for weapon in WEAPONS.values():
        families.setdefault(re.sub("[0-9]+", "N", weapon.name), []).append(weapon)
    rows: list[list[str | int]] = [["Weapon", "N", "Settled by"]]
    for name, (first, *others) in families.items():
        numbers = f"1 to {len(others) + 1}" if others else ""
        rows.append([name, numbers, "the referee" if first.method == "referee" else "Bogey"])
    return rows


def _choices(field: FieldReader) -> tuple[str, ...]:
    return ("yes", "no") if field.kind is bool else field.choices


def _values(field: FieldReader) -> str:
    if field.name in _EXAMPLES:
        return f"text, such as {_EXAMPLES[field.name]}"
    return ", ".join(_choices(field)) or "a whole number"


def _default(field: FieldReader) -> str | int:
    if field.info.is_required():
        return "(required)"
    default = field.info.default
    if isinstance(default, bool):
        return "yes" if default else "no"
    return default if isinstance(default, str | int) else ""


def _fill(sheet: Worksheet, rows: list[list[str | int]]) -> None:
    for row in rows:
        sheet.append([None if value == "" else value for value in row])
    for number, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, number).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(number)].width = max(12, *(len(str(v)) for v in column)) + 3
    sheet.freeze_panes = "B2"


def _saved_without_clock(workbook: Workbook) -> bytes:
    workbook.properties.creator = "Bogey"
    workbook.properties.created = workbook.properties.modified = datetime(2000, 1, 1)
    saved = io.BytesIO()
    ExcelWriter(workbook, zipfile.ZipFile(saved, "w")).save()  # `Workbook.save` would record the present time.
    return zipped(unzip(saved.getvalue(), "a workbook"))
