from bot.cli import main


def test_the_demo_wages_a_war_to_its_end_and_keeps_its_files(tmp_path, capsys, caplog):
    assert main(["demo", "--war", "--save", str(tmp_path)]) == 0

    printed = capsys.readouterr().out
    assert "[Accept and ready]" in printed and "finds 0 faults" in printed
    assert "┌ the reply" not in printed and not [record for record in caplog.records if record.levelname == "ERROR"]
    saved = {path.name.partition("-")[2]: path for path in (tmp_path / "war").iterdir()}
    assert saved.keys() == {"map.png", "war.gif", "history.md", "war-record.zip"}
    assert main(["verify", str(saved["war-record.zip"])]) == 0
