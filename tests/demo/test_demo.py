import pytest
from PIL import Image

from bot.cli import main


@pytest.mark.parametrize(("example", "options"), [("first-contact", []), ("long-watch", ["--example", "long-watch"])])
def test_the_demo_fights_to_a_result_and_keeps_its_files(example, options, tmp_path, capsys, caplog):
    assert main(["demo", *options, "--save", str(tmp_path)]) == 0

    printed = capsys.readouterr().out
    assert "[Accept plan]" in printed and "Score: " in printed.rpartition("· the truth")[2]
    assert "┌ the reply" not in printed
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    saved = list((tmp_path / example).iterdir())
    assert {path.suffix for path in saved} >= {".png", ".csv", ".gif", ".zip"}
    assert all(str(path) in "".join(printed.replace("│", "").split()) for path in saved)
    with Image.open(next(path for path in saved if path.suffix == ".png")) as image:
        assert image.format == "PNG"
