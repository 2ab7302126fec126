"""What a Python caller, and their editor, is told."""

import dataclasses
import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_overloads

import pytest

import gridwright
from gridwright import keywords
from gridwright.cli.options.reading import Reading
from gridwright.models.budget import EngineChoice, Options
from gridwright.models.crossword import schema as crossword
from gridwright.models.errors import for_the_caller, naming_flags
from gridwright.models.lumen import schema as lumen

ROOT = Path(__file__).parent.parent
PETS = gridwright.Crossword(words=["cat", "cow"])

# A user's usual settings. The libraries that are skipped would only make the check slow.
MYPY_SETTINGS = """[mypy]
mypy_path = {source}
follow_imports = silent
ignore_missing_imports = true
[mypy-dask.*,distributed.*,docx.*,numba.*,openpyxl.*,pandas.*,PIL.*,rich.*,typer.*]
follow_imports = skip
"""
ACCEPTED = """import gridwright
from typing import assert_type
puzzle = gridwright.read("words.txt", puzzle="crossword")
result = gridwright.solve(puzzle, time_limit=2, frame="9x9")
assert_type(result.placements[0].col, int)
assert_type(gridwright.solutions(puzzle).results[0], gridwright.CrosswordResult)
assert_type(gridwright.front(gridwright.Room(strength=2, rows=["X"])).results[0].dark, int | None)
"""
REJECTED = {
    "gridwright.solve(puzzle, time_limt=2)": "call-overload",
    "gridwright.write(result, 'a.pdf', papr='a4')": "call-arg",
    "gridwright.read('words.txt', word_colum=1)": "call-overload",
    "gridwright.solve_files(['words.txt'], time_limt=2)": "call-arg",
    "gridwright.slove(puzzle)": "attr-defined",
    "result.placements[0].column": "attr-defined",
    "gridwright.build_model(puzzle).word('cat').column": "attr-defined",
    "def rules(m: gridwright.CrosswordModel) -> None: m.word('cat').column": "attr-defined",
    "def light(m: gridwright.RoomModel) -> None: m.word('cat')": "attr-defined",
}


@pytest.fixture(autouse=True)
def as_in_python():
    with naming_flags(False):
        yield


def names(typed):
    return set(typed.__annotations__)


def test_the_typed_keywords_are_the_real_fields():
    models = gridwright.Crossword, gridwright.Wishes, gridwright.Room
    fields = {name for model in models for name in model.model_fields}
    assert names(keywords.InstanceKeywords) == fields - {"format_version", "puzzle"}
    assert names(keywords.SearchKeywords) == set(Options.model_fields)
    assert names(keywords.RenderKeywords) == {*gridwright.RenderOptions.model_fields, "color"}
    reading = {field.name for field in dataclasses.fields(Reading)}
    assert names(keywords.FileKeywords) - fields == (reading | {"strict"}) - fields
    assert set(get_args(keywords.ObjectiveName)) == {*crossword.Objective, *lumen.Objective}
    engines = get_args(keywords.SearchKeywords.__annotations__["engine"])[0]
    assert set(get_args(engines)) == set(EngineChoice)


def test_no_public_function_takes_untyped_keywords_or_returns_any():
    for name in gridwright.__all__:
        function = getattr(gridwright, name)
        if inspect.isfunction(function):
            for variant in get_overloads(function) or [function]:
                signature = str(inspect.signature(variant))
                assert not re.search(r"\*\*\w+: Any|->.*\bAny\b", signature), name


def test_mypy_accepts_the_manual_and_rejects_each_slip(tmp_path):
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        code = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
        script = tmp_path / f"page_{page.stem.replace('-', '_')}.py"
        script.write_text("\n".join(code), encoding="utf-8")
    (tmp_path / "slips.py").write_text(ACCEPTED + "\n".join(REJECTED))
    (tmp_path / "mypy.ini").write_text(MYPY_SETTINGS.format(source=ROOT / "src"))
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "."], cwd=tmp_path, capture_output=True, text=True
    )
    errors = set(re.findall(r"^(.*?):(\d+): error: .*\[([a-z-]+)\]$", done.stdout, re.M))
    numbered = enumerate(REJECTED.values(), ACCEPTED.count("\n") + 1)
    assert errors == {("slips.py", str(line), code) for line, code in numbered}, done.stdout


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("--time-limit: should be more", "time_limit: should be more"),
        ("add --max-aspect 1.5.", "add max_aspect=1.5."),
        ("or add --best-effort to go on", "or add best_effort=True to go on"),
        ("use --input-format words, or --frame 9x9", "use input_format='words', or frame='9x9'"),
        ("only if --rules gives them", "only if rules gives them"),
        ("unless --pick N draws", "unless pick=N draws"),
        ("--param: no", "parameters: no"),
        ("the list's word 'a --frame' and --title's", "the list's word 'a --frame' and title's"),
        ("well--frame, --- and --unknown", "well--frame, --- and --unknown"),
    ],
)
def test_a_flag_becomes_a_keyword(written, read):
    assert for_the_caller(written) == read


def test_errors_and_notes_name_keywords(scratch):
    with pytest.raises(gridwright.InputError, match=r"^time_limit: should be greater") as error:
        gridwright.solve(PETS, time_limit=0)
    assert error.value.cause.startswith("--time-limit: ")
    with pytest.raises(gridwright.InputError, match=r"words\.txt: max_aspect: "):
        gridwright.read("words.txt", max_aspect=0)
    with pytest.warns(gridwright.InputWarning, match=r"add max_aspect=1\.5"):
        gridwright.solve_for_output(gridwright.Crossword(words=["cat", "elephant"]), "text")


def test_the_command_line_still_names_flags(gridwright):
    assert "error: --time-limit: " in gridwright("solve", "words.txt", "--time-limit", "0").stderr
