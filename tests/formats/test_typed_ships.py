"""What people type as a ship, through commands and files."""

import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.basics.text import cell, uncell
from tests.support.game import scenario, ship

SHIPS = [ship("Red", "Gun"), ship("Blue", "Target", y=10)]


def with_row(extension, template, name, mass):
    """The template with a name and a mass typed into its first row."""
    if extension == "csv":
        header, *rows = csv.reader(template.decode("utf-8-sig").splitlines())
        first = dict(zip(header, rows[0] if rows else [""] * len(header), strict=True)) | {"name": name, "mass": mass}
        text = io.StringIO()
        csv.writer(text).writerows([header, first.values(), *rows[1:]])
        return text.getvalue().encode()
    book, saved = openpyxl.load_workbook(io.BytesIO(template)), io.BytesIO()
    header = [heading.value for heading in book.active[1]]
    book.active.cell(2, header.index("name") + 1, name)
    book.active.cell(2, header.index("mass") + 1, mass)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
async def test_a_template_imports_only_what_the_player_wrote(game, extension):
    await game.set_up(SHIPS)
    [(filename, blank)] = (await game.do(game.red, "fleet template", format=extension)).files.items()
    assert "holds no ships" in await game.refuse(game.red, "fleet import", file=(filename, blank))
    assert "1 ship" in await game.do(game.red, "fleet import", file=(filename, with_row(extension, blank, "Moth", 30)))
    card = await game.do(game.red, "fleet show", ship="Moth")
    assert card.text.endswith("Systems: basic sensors") and "screens 0" in card


async def test_a_name_must_show_something(game):
    await game.set_up(SHIPS)
    for name in ("\u3164", "\u2800 \u2800", "\u200d\u2060", "\ufe0f", "\U000e0041"):
        for command, options in [
            ("ship add", {"side": "Red", "name": name, "mass": 9}),
            ("side add", {"name": name}),
            ("battle create", {"name": name}),
            ("battle create", {"name": "Next", "scenario": scenario([ship("Red", name)])}),
        ]:
            assert "invisible" in await game.refuse(game.referee, command, **options)
        upload = ("a.csv", f"name,mass\n{name},9".encode())
        assert "invisible" in await game.refuse(game.red, "fleet import", file=upload)


async def test_an_invisible_character_makes_no_new_name_but_still_joins_emoji(game):
    await game.set_up(SHIPS)
    assert "already has" in await game.refuse(game.referee, "ship add", side="Red", name="G\u2060un", mass=9)
    assert "🏴\u200d☠\ufe0f" in await game.ref("ship add", side="Red", name="🏴\u200d☠\ufe0f", mass=9)


def formulas_in(text):
    rows = [row for separator in ",;\t" for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator)]
    return [piece for row in rows for piece in row if piece.lstrip(" ").startswith(("=", "+", "-", "@"))]


async def test_a_name_is_no_formula_however_the_rolls_are_split(game):
    await game.start([ship("Red", "a;=1+1;b"), ship("Blue", "c; =1+1", y=10)])
    rolls = next(dm.files["rolls.csv"] for dm in game.dms() if "rolls.csv" in dm.files).decode()
    assert "1+1" in rolls
    assert not [formula for formula in formulas_in(rolls) if "1+1" in formula]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text("a;\t\n,'\" =-@", max_size=8))
def test_any_text_is_written_as_no_formula_and_reads_back(text):
    line = io.StringIO()
    csv.writer(line).writerow([cell(text), cell(text)])
    assert not formulas_in(line.getvalue())
    assert uncell(cell(text)) == text


async def test_a_ships_systems_are_bounded_in_every_form(game):
    await game.set_up(SHIPS)
    systems = [f"{number:02}" + "x" * 48 for number in range(21)]
    text, reason = ";".join(systems), "1,000 characters in all"
    for upload in [
        ("a.csv", f"name,mass,systems\nA,9,{text}".encode()),
        ("a.csv", f"name,mass,disabled\nA,9,{text}".encode()),
        ("a.json", json.dumps({"mass": 9, "systems": [{"name": name} for name in systems]}).encode()),
        scenario([ship("Red", "A", systems=systems)]),
    ]:
        assert reason in await game.refuse(game.red, "fleet import", file=upload)
    assert reason in await game.refuse(game.referee, "ship add", side="Red", name="A", mass=9, systems=text)
    assert reason in await game.refuse(game.referee, "ship damage", ship="Gun", rows_lost=0, disabled=text)
    await game.ref("ship add", side="Red", name="A", mass=9, systems=";".join(systems[:20]))


async def test_a_stored_ship_past_the_bound_still_loads(game, monkeypatch):
    await game.set_up(SHIPS)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("bot.basics.limits.SYSTEMS_TEXT", 10_000)
        await game.ref("ship add", side="Red", name="Old", mass=9, systems=";".join(["x" * 100] * 11))
    await game.server.restart()
    assert "x" * 100 in await game.do(game.red, "fleet show", ship="Old")
