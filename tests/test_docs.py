"""The manual's commands and code run as printed, page by page, in a folder like the checkout."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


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
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), (path, anchor)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    ("page", "folder"), [("crossword.md", "crossword"), ("lumen-models.md", "lumen")]
)
def test_the_mathematics_names_every_rule_of_the_models(page, folder):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "models" / folder).glob("*.py"))
    only_make_variables = r"_declare|_define|_a_spot_may|_a_cell_has|_a_cell_is_lit_or"
    rules = re.findall(rf"@rule\s+def (?!{only_make_variables})(_\w+)", source)
    stated = re.findall(r"^\| [A-Z]\d \| `(\w+)`", (ROOT / "docs" / page).read_text("utf-8"), re.M)
    assert sorted(stated) == sorted(rules)
