"""The command `read`, and the help of every command."""

import re
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from gridwright.cli.app import app
from gridwright.io.errors import InputError, InputWarning
from gridwright.io.read import read


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_it_shows_what_is_understood_and_writes_a_document_to_correct(scratch):
    Path("mots.csv").write_text("clue;word\nTo go;aller (v)\nAt;à\nSea;mer\n", encoding="utf-8")
    with pytest.warns(InputWarning, match="line 3: passed over|remarks stay out"):
        shown = run("read", "mots.csv", "-o", "mots.toml")
    assert shown.split("\n")[1:3] == ["ALLER   aller (v)  To go", "MER     mer        Sea"]
    assert ["".join(answer) for answer in read("mots.toml").answers] == ["ALLER", "MER"]


def test_a_room_is_shown_as_a_document(scratch):
    assert 'rows = [\n  "CXX",' in run("read", "room.txt")


@pytest.mark.parametrize(
    ("output", "message"), [("a.toml", "an input file"), ("a.pdf", ".toml or")]
)
def test_a_bad_output_is_refused(scratch, output, message):
    Path("a.toml").write_text('words = ["cat"]')
    with pytest.raises(InputError, match=message):
        run("read", "a.toml", "-o", output)


@pytest.mark.parametrize("command", ["", *get_command(app).commands])
def test_help_shows_no_python_type(command):
    shown = run(*command.split(), "--help")
    assert "--help" in shown
    assert not re.search(r"<(bool|list|str|path)", shown, re.IGNORECASE)


def test_the_fill_file_is_not_overwritten(scratch):
    Path("extra.json").write_text('["ten"]')
    with pytest.raises(InputError, match="an input file"):
        run("read", "words.txt", "--fill", "extra.json", "-o", "extra.json")
    assert Path("extra.json").read_text() == '["ten"]'
