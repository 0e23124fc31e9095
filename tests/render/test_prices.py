from typing import get_args

import pytest

from bot.catalogue import navies
from bot.delivery.packing import CONTENT_LENGTH
from bot.render.player.prices import breakdown, design_rules, fault_list, lowering_note, price_list, weapon_prices
from bot.rules.shipbuilding import table
from bot.rules.shipbuilding.legality import Reason, faults
from bot.rules.shipbuilding.pool_caps import lowerings
from tests.support.designs import design

PHONE = 32  # characters of a code block


def table_rows(text):
    return [row for block in "\n".join(text).split("```")[1::2] for row in block.strip("\n").splitlines()]


@pytest.mark.parametrize("page", [price_list, weapon_prices, design_rules])
def test_a_page_fits_a_message_and_its_tables_fit_a_phone(page):
    assert len("\n".join(page())) <= CONTENT_LENGTH
    assert [row for row in table_rows(page()) if len(row) > PHONE] == []


def test_the_pages_show_every_row_of_the_table():
    rows = [" ".join(row.split()) for row in table_rows([*price_list(), *weapon_prices()])]
    for name in [*table.FIXED, *table.SHARES, *table.MOUNTINGS]:
        assert any(row.startswith(f"{name} ") for row in rows), name
    assert {"beam-2 2 2 2 3 3 3", "superior sensors 4 16", "advanced drive 5% 3"} <= set(rows)


def test_a_breakdown_gives_the_total_the_room_left_and_each_part():
    text = breakdown(design(weapons="3x kgun-1-short"))
    assert text[0] == "**222 points** · mass 55.5 of 100 used, 44.5 spare"
    rows = [" ".join(row.split()) for row in table_rows(text)]
    assert rows[-2:] == ["3× kgun-1-short 4.5 18", "total 55.5 222"]
    assert breakdown(design(hull=72))[0].endswith("3 over")


def test_breakdowns_fit_a_phone():
    wordy = design(armour=[10, 10], streamlining="partial", weapons="12x pulser-medium AS/A/AP/FP/F")
    designs = [wordy, *(one.design for navy in navies() for one in navy.classes)]
    assert [row for one in designs for row in table_rows(breakdown(one)) if len(row) > PHONE] == []


def test_every_fault_has_words_with_its_fix():
    weapons = "nova; beam-9; torpedo; beam-3 F/A; 2x plasma-bolt-1 F"
    found = faults(design(mass=4, hull=9, hull_rows=2, stealth=3, apparent_mass=3, weapons=weapons), "decoy")
    found += faults(design(mass=320, hull_rows=8))
    assert {fault.reason for fault in found} == set(get_args(Reason))
    text = "\n".join(fault_list(found))
    for fix in (
        "Set `kind` to `ship`.",
        "1 too little. Raise `mass` to at least 5.",
        "20 too much. Lower `mass` to 300 or less.",
        "27 more than its mass of 4. Remove parts that weigh 27, or raise `mass` to 41.",
        "12 too few for its mass. Raise `hull` to at least 32.",
        "5 above the largest sold. Write `beam-4`",
        "as in `torpedo FP/F/FS`",
        "side by side, as in `beam-3 F/FS`",
        "Remove 1, or raise `mass` to 51.",
    ):
        assert fix in text


def test_a_note_names_each_field_that_was_lowered():
    note = lowering_note(lowerings(design(tech_level=12, complexity=9)))
    assert note.endswith("`tech_level` from 12 to 10 and `complexity` from 9 to 6.")
    assert lowering_note([]) is None
