"""The command `read`."""

import unicodedata
from pathlib import Path
from typing import Annotated

from rich.cells import cell_len
from typer import Option

from gridwright.cli import terminal
from gridwright.cli.commands import File, ObjectiveName, examples
from gridwright.cli.options.asking import Asking
from gridwright.cli.options.groups import with_groups
from gridwright.cli.options.reading import Reading
from gridwright.io import read as readers
from gridwright.io.document_writer import write_document
from gridwright.io.errors import InputError
from gridwright.io.files import check_writable, write_whole
from gridwright.io.notes import notes_in_detail
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.schema import Crossword, Entry
from gridwright.sources import files_named_in

EXAMPLES = examples("read terms.csv --word-column English", "read cards.txt -o list.toml")
_WIDEST_COLUMN = 30


@with_groups
def read(
    file: File,
    source: Reading,
    asked: Asking,
    objective: ObjectiveName = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write a .toml or .json document to edit.", metavar="PATH"),
    ] = None,
    all_notes: Annotated[
        bool, Option("--all-notes", help="List the routine notes too, instead of counting them.")
    ] = False,
) -> None:
    """Show the answers and clues as they are understood, and all that is left out."""
    if output:
        if output.suffix.lower() not in (".toml", ".json"):
            raise InputError("a document's name ends in .toml or .json", str(output))
        check_writable(output, [file, *files_named_in(asked.given())])
    with notes_in_detail("all" if all_notes else "decisions"):
        instance = readers.read(
            file, strict=False, objective=objective, **source.given(), **asked.given()
        )
    shown = (
        _listing(instance) if isinstance(instance, Crossword) else write_document(instance, "toml")
    )
    if output:
        document = write_document(instance, "json" if output.suffix.lower() == ".json" else "toml")
        write_whole(output, document.encode())
    terminal.write_out(shown.encode())


def _listing(crossword: Crossword) -> str:
    """A line for each word: as in the grid, as typed, and its clue."""
    rows = [("answer", "entry", "clue")] + [
        ("".join(answer), _one_line(entry.word), _clue_of(entry))
        for answer, entry in zip(crossword.pool, crossword.entries, strict=True)
    ]
    widths = [min(max(map(cell_len, column)), _WIDEST_COLUMN) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
    clued = sum(bool(entry.clue or entry.picture) for entry in crossword.words)
    fillers = f"; fillers: {len(crossword.fillers):,}" if crossword.fill else ""
    summary = f"words: {len(crossword.words):,}; clues: {clued:,}{fillers}"
    title = [_one_line(crossword.title), ""] if crossword.title else []
    return "\n".join([*title, *lines, "", summary, ""])


def _clue_of(entry: Entry) -> str:
    return _one_line(f"{'[picture]' if entry.picture else ''} {entry.clue or ''}")


def _one_line(text: str) -> str:
    return plain(unicodedata.normalize("NFC", " ".join(text.split())))
