"""The recipes of the manual, and what the package declares."""

import ast
import json
import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = "\n".join(page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")))


def test_windows_commands_name_a_version_so_that_the_launcher_ignores_the_shebang():
    assert set(re.findall(r"(?:`|^ +)py ([^ `]+)", MANUAL, re.MULTILINE)) == {"-3"}


def test_every_package_that_the_bot_imports_is_declared():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {plain(name) for name in project["dependencies"]}
    sources = [path for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")) if "demo" not in path.parts]
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).split(".")[0]
        for path in sources
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    distributions = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"bot", "cogs"}
    assert {plain(distributions[name][0]) for name in outside} <= declared


async def test_a_database_on_a_network_path_is_refused_before_it_is_made(bogey, monkeypatch):
    monkeypatch.setenv("BOGEY_DATABASE", r"\\nas.invalid\games\bogey.db")
    status, said = await bogey("check")
    assert status == 78 and "network path" in said


@pytest.mark.skipif(os.name == "nt", reason="needs SIGTERM")
def test_the_container_restarts_after_a_reboot_but_does_not_exit_on_a_bad_setting(tmp_path):
    assert re.findall(r"--restart (\S+)", MANUAL) == ["unless-stopped"]
    arguments = json.loads(re.search(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1])
    environment = os.environ | {"PYTHONPATH": str(ROOT), "BOGEY_BACKUPS_KEPT": "many"}
    command = [sys.executable, "-m", "bot", *arguments]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "backups_kept" in process.stderr.readline()
            assert "Doing nothing" in process.stderr.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
        finally:
            process.terminate()
    assert process.returncode == 78


async def test_a_backup_does_not_take_the_name_of_the_backups_folder(game, bogey):
    status, said = await bogey("backup", "backups")
    assert status == 78 and "automatic backups" in said
