import pytest
from PIL import Image

from bot.cli import main


@pytest.mark.parametrize(
    ("example", "last_command"), [("picket-line", "/fire ship:Lantern"), ("long-watch", "/datalink status")]
)
def test_a_story_reaches_its_end_and_keeps_its_files(example, last_command, tmp_path, capsys, caplog):
    assert main(["demo", "--example", example, "--save", str(tmp_path)]) == 0

    printed = capsys.readouterr().out
    assert printed.rpartition(" types  ")[2].startswith(last_command)
    assert "┌ only RED sees the reply\n  │ ⚠️" not in printed
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    saved = list((tmp_path / example).iterdir())
    assert {path.suffix for path in saved} >= {".png", ".csv"}
    assert all(str(path) in "".join(printed.replace("│", "").split()) for path in saved)
    with Image.open(next(path for path in saved if path.suffix == ".png")) as image:
        assert image.format == "PNG"
