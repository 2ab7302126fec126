"""Between the page's plain data and gridwright's instances and results.

Everything from the page goes through readers that open no file.
"""

import json
from typing import Any

import gridwright
from gridwright.app.jobs.job import Message

Instance = gridwright.Crossword | gridwright.Room
Report = gridwright.Result | gridwright.ResultSet[Any]
Data = dict[str, Any]

SPELLING = ("language", "spaces", "remarks", "articles")
"""The fields of a crossword that decide how its words stand in the grid."""


def instance_from(document: Data) -> Instance:
    """The page's document, without the rows of its table that cannot go in a grid."""
    if document.get("puzzle") == "crossword":
        usable = [document["words"][line - 1] for line in read_table(document).lines]
        document = document | {"words": usable}
    return gridwright.from_document(document)


def read_table(document: Data) -> gridwright.Parsed:
    """The words as a reader sees them. The line of a note is the number of its row."""
    rows = document.get("words")
    if not (isinstance(rows, list) and all(map(_is_a_row, rows))):
        raise gridwright.InputError("words: should be a list of words and clues")
    spelling = {name: document[name] for name in SPELLING if document.get(name)}
    gridwright.from_document({"words": ["ab"], **spelling})  # Refuses an unknown language.
    entries = [(row["word"], None) for row in rows]
    # This objective allows a list of any length. The real one is checked with the document.
    return gridwright.read_entries(entries, strict=False, objective="words", **spelling)


def _is_a_row(row: object) -> bool:
    return isinstance(row, dict) and isinstance(row.get("word"), str)


def report_from(data: Data) -> Report:
    return gridwright.read_result_data(json.dumps(data, ensure_ascii=False))


def results_in(report: Report) -> tuple[gridwright.Result, ...]:
    return report.results if isinstance(report, gridwright.ResultSet) else (report,)


def solution_message(result: gridwright.Result) -> Message:
    """A result, with what the page needs to draw it."""
    message: Message = {"result": result.model_dump(mode="json"), "letters": [], "mirrored": False}
    if isinstance(result, gridwright.CrosswordResult):
        message["letters"] = [list(placed.letters().values()) for placed in result.placements]
        message["mirrored"] = result.right_to_left
    return message
