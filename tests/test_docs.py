"""The manual's commands and code run as printed, page by page, in a folder like the checkout."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def beside_the_instances(scratch, instances):
    (scratch / "instances").symlink_to(instances)
    (scratch / "examples").symlink_to(ROOT / "examples")


@pages_with("sh")
def test_commands(gridwright, page):
    lines = [shlex.split(line, comments=True) for line in "".join(blocks(page, "sh")).splitlines()]
    commands = [line[1:] for line in lines if line and line[0] == "gridwright"]
    assert commands
    for arguments in commands:
        done = gridwright(*arguments)
        assert done.returncode == 0, (arguments, done.stderr)
        assert "Traceback" not in done.stderr


@pages_with("console")
def test_transcripts(gridwright, page):
    for block in blocks(page, "console"):
        command, printed = block.split("\n", 1)
        done = gridwright(*shlex.split(command)[2:])
        assert printed in done.stdout + done.stderr
        assert "Traceback" not in done.stderr


@pages_with("python")
def test_code(page):
    Path("example.py").write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
