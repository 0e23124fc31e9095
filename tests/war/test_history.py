"""A war's history and its animated map say what happened, and nothing else."""

import io
import re

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from bot.model.war.actions import EndWar, GiveSystem, MoveForce, SetForce, UndoWarTurn
from bot.render.referee.war import ending
from bot.render.referee.war.history import history
from bot.rules.war import sensors
from tests.support.war import FREIGHTER, warship
from tests.support.war_records import Waged

RED = [warship("Red", name, "Rigel", "Van", sensors="superior", stealth=2) for name in ("Lion", "Tiger", "Puma")]
BLUE = [warship("Blue", "Ox", "Deneb", "Herd", FREIGHTER, mass=300)]


def chapter(text, title):
    return next(part for part in text.split("\n## ") if part.startswith(title))


def ambush(**options):
    """Blue's freighter, which is large, flies into three quiet cruisers that own Rigel."""
    waged = Waged(RED + BLUE, **options)
    waged.close()
    waged.do(SetForce(force="Herd", stance="hold"), "Blue")
    waged.close()
    waged.do(GiveSystem(system="Deneb"))
    waged.do(MoveForce(force="Herd", to="Rigel"), "Blue")
    waged.close(2)
    return waged


def test_a_battle_is_told_with_its_fleets_its_ambush_and_its_losses():
    text = history(ambush().past)

    battle = chapter(text, "Turn 3: Ambush at Rigel")
    assert "Blue sent *Ox* (120 points) against Rigel, which Red was guarding with three ships (450 points)." in battle
    assert "Blue's ship was destroyed. Red kept the system without losing a ship." in battle
    assert "The referee took Deneb from Blue." in chapter(text, "Turn 2")
    assert "| Blue | 0 |" in text and "| 0 of 1 | 1 (120 points) | 0 |" in text
    assert "Red went ahead on turn 1, and was never caught." in text
    assert text.endswith("**Red won the war**, by 6 to 0 over Blue.\n")


def retaken():
    """Blue takes Rigel as the last turn closes and leaves it, and Red walks back in."""
    waged = Waged([warship("Red", "Lion", "Vega", "Van"), *BLUE], owners={"Rigel": "Red"})
    waged.close(2)
    waged.do(MoveForce(force="Herd", to="Rigel"), "Blue")
    waged.close()
    waged.do(MoveForce(force="Herd", to="Deneb"), "Blue")
    waged.do(MoveForce(force="Van", to="Rigel"), "Red")
    waged.close()
    return waged


def test_a_system_that_is_retaken_at_the_last_count_is_announced_as_taken_from_the_enemy():
    waged = retaken()

    assert "Red took **Rigel** (key) from Blue." in ending.ending(waged.past, waged.world.campaign)[0].text


def test_the_last_close_and_the_last_count_each_have_their_own_captures():
    text = history(retaken().past)

    assert "As the turn closed, Blue took the key system Rigel from Red." in chapter(text, "Turn 3")
    assert "At the very end, Red took the key system Rigel from Blue." in chapter(text, "The end")


def test_a_change_of_lead_is_a_turning_point_and_an_undone_turn_is_not_told():
    waged = Waged([warship("Red", "Lion", "Vega", "Van"), *BLUE], owners={"Rigel": "Red"})
    waged.close()
    waged.do(MoveForce(force="Van", to="Mira"), "Red")
    waged.close(2)
    waged.do(UndoWarTurn())
    waged.do(UndoWarTurn())
    waged.do(MoveForce(force="Van", to="Vega"), "Red")
    waged.do(MoveForce(force="Herd", to="Rigel"), "Blue")
    waged.close(3)
    text = history(waged.past)

    assert "Blue now led, by 2 to 1." in chapter(text, "Turn 2: Blue takes the lead")
    assert "Red went ahead on turn 1, and Blue overtook Red on turn 2." in text
    assert "claimed Mira" not in text and "took a turn back twice" in text


@pytest.mark.parametrize(("lurking", "is_fooled"), [("Altair", True), ("Mira", False)])
def test_only_a_contact_with_nothing_behind_it_has_fooled_a_side(monkeypatch, lurking, is_fooled):
    monkeypatch.setattr(sensors, "FALSE_CONTACT_ODDS", 1)
    monkeypatch.setattr(sensors, "FALSE_MASS", 1000)
    waged = Waged([warship("Red", "Lion", "Vega", "Van"), warship("Blue", "Eel", lurking, stealth=2)])
    waged.close()
    assert "Mira" in waged.world.war.fooled["Red"]
    waged.do(MoveForce(force="Van", to="Mira"), "Red")
    waged.close()
    waged.do(EndWar())

    assert ("Red ordered one ship to Mira, where its sensors showed" in history(waged.past)) == is_fooled


def test_names_stay_text():
    names = "1. *a* | [b](c) <i>", "# `d` @everyone &lt;"
    text = history(ambush(names=names).past)

    shown = MarkdownIt("commonmark").enable("table").render(text)
    assert not re.search(r"<(a|i|code|ol)\b", shown) and shown.count("<h1") == 1
    assert shown.count("1. *a* | [b](c) &lt;i&gt;") == text.count("(c)") > 5
    assert "@everyone" not in text and "everyone &amp;lt;" in shown and shown.count("<td") == 12


def test_the_map_has_a_frame_for_each_turn_and_for_the_end(monkeypatch):
    waged, drawn, draw = ambush(), [], ending.draw_war
    monkeypatch.setattr(ending, "draw_war", lambda frames: drawn.extend(frames) or draw(frames))
    message = ending.ending(waged.past, waged.world.campaign)[0]

    assert Image.open(io.BytesIO(message.file)).n_frames == len(drawn) == 4
    truth, red, blue = drawn[1]
    assert [(mark.name, mark.system, mark.route) for mark in truth.forces] == [
        ("Van", "Rigel", []),
        ("Herd", "Deneb", ["Rigel"]),
    ]
    assert [[mark.name for mark in scene.forces] for scene in (red, blue)] == [["Van"], ["Herd"]]
    assert "Deneb" in [mark.system for mark in red.sightings]


def test_a_war_whose_past_is_damaged_still_ends_with_its_result(caplog):
    waged = ambush()
    waged.world.recorder.changes.turns.clear()
    truth, dice = ending.ending(waged.past, waged.world.campaign)

    assert "wins the war" in truth.text and "I could not draw the war's map" in truth.text
    assert waged.world.war.seed in dice.text and "I could not write the war's record" in dice.text
    assert len(caplog.records) == 3
