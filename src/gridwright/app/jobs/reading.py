"""Jobs that read: a file or pasted text, and the table of words as it is typed."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from pydantic import Field

import gridwright
from gridwright.app.jobs.data import (
    SPELLING,
    Data,
    Instance,
    instance_from,
    read_table,
    results_in,
    solution_message,
)
from gridwright.app.jobs.job import Context, Job, Message

_MOST_NOTES = 500
_SUFFIXES_OF_LAYOUTS = (".json", ".ipuz", ".puz")
_EMPTY_CELL = "·".encode()
"""Of a grid that was saved as text."""
_MOST_WORDS_IN_A_LAYOUT = 2500
_WORDS_TO_DRAW = 20
"""From a list that is too long for one layout."""


class Open(Job):
    """A file's puzzle, with its solution if it has one. Or else the reader's question."""

    name: str = Field(max_length=255)
    """For messages, and for its suffix. No file of this name is opened."""
    data: bytes
    # Answers to the reader's questions:
    word_column: int | str | None = None
    clue_column: int | str | None = None
    input_format: str | None = None
    separator: str | None = None
    sheet: int | str | None = None

    def run(self, context: Context) -> Message:
        answers = self.model_dump(exclude={"name", "data"}, exclude_none=True)
        as_a_result: gridwright.InputError | None = None
        if self._may_be_a_result() and not answers:
            try:
                return _opened_result(self.data, self.name)
            except gridwright.InputError as error:
                as_a_result = error
        try:
            return self._opened_instance(answers)
        except gridwright.AmbiguousInput as asked:
            table = asked.table and asked.table._asdict()
            question = {"text": asked.question, "option": asked.option, "table": table}
            return {"question": question | {"choices": [list(one) for one in asked.choices]}}
        except gridwright.InputError:
            if as_a_result and b'"status"' in self.data:
                raise as_a_result from None
            raise

    def _may_be_a_result(self) -> bool:
        has_its_suffix = PurePath(self.name).suffix.lower() in _SUFFIXES_OF_LAYOUTS
        return has_its_suffix or self.data.lstrip().startswith(b"{") or _EMPTY_CELL in self.data

    def _opened_instance(self, answers: Data) -> Message:
        try:
            parsed = gridwright.read_data(self.data, self.name, strict=False, **answers)
        except gridwright.InputError as error:
            if error.path != ("words", _MOST_WORDS_IN_A_LAYOUT):
                raise
            answers |= {"strict": False, "pick": _WORDS_TO_DRAW}
            parsed = gridwright.read_data(self.data, self.name, **answers)
        document = _document_of(parsed.instance)
        rows = dict(zip(parsed.lines, document.get("words", []), strict=False))
        # A row that cannot be used stays in the table, where it can be corrected.
        skipped = [(row.line, {"word": row.word, "clue": row.clue}) for row in parsed.skipped]
        if skipped:
            listed = [*zip(parsed.lines, document["words"], strict=True), *skipped]
            document["words"] = [row for _, row in sorted(listed, key=lambda pair: pair[0])]
        # The job Check makes its notes again after each edit, so they are not kept.
        checked = {note["message"] for note in _check(document)} if parsed.lines else set()
        notes = _beside_rows(parsed.notes, rows | dict(skipped))
        if answers.get("pick"):
            drawn = f"the list is long, so {_WORDS_TO_DRAW} of its words are drawn; see Layout"
            notes.insert(0, {"message": drawn})
        return {
            "document": document,
            "solution": None,
            "notes": [note for note in notes if note["message"] not in checked],
            "table": parsed.table and parsed.table._asdict(),
        }


class Check(Job):
    """The reader's notes on the table of words."""

    document: Data

    def run(self, context: Context) -> list[Message]:
        return _check(self.document)


class Document(Job):
    """The text of the puzzle's document."""

    document: Data

    def run(self, context: Context) -> str:
        return gridwright.to_document(instance_from(self.document))


def _check(document: Data) -> list[Message]:
    notes = read_table(document).notes
    return _beside_rows(notes, dict(enumerate(document["words"], 1)))


def _beside_rows(notes: Iterable[gridwright.Note], rows: dict[int, Data]) -> list[Message]:
    """Each note with the word of its line or, if there is none, with the number of that line."""

    def placed(note: gridwright.Note) -> Message:
        if note.line in rows:
            return {"message": note.message, "word": rows[note.line]["word"]}
        return {"message": f"line {note.line}: {note.message}" if note.line else note.message}

    return [placed(note) for note in notes][:_MOST_NOTES]


def _document_of(instance: Instance) -> Data:
    document = instance.model_dump(mode="json")
    document.get("wishes", {}).pop("versions", None)  # The page has its own ways to get several.
    return document


def _opened_result(data: bytes, name: str) -> Message:
    with gridwright.collecting_notes() as notes:
        result, *others = results_in(gridwright.read_result_data(data, name)) or [None]
    if not (result and result.status.solved):
        raise gridwright.InputError("this result holds no solution", name)
    gridwright.render(result, "json")  # It refuses a result that is not valid.
    remarks = _beside_rows(notes, {})
    if others:
        remarks.append({"message": f"this is the first of the file's {len(others) + 1} results"})
    fields = result.model_dump(mode="json")
    implied = _crossword_of(fields) if result.puzzle == "crossword" else _room_of(fields)
    return {
        "document": _document_of(gridwright.from_document(implied)),
        "solution": solution_message(result),
        "notes": remarks,
        "table": None,
    }


def _crossword_of(result: Data) -> Data:
    """The document that a saved layout implies."""

    def entries(*, fillers: bool) -> list[Data]:
        return [
            {"word": placed["entry"], "clue": placed["clue"], "picture": placed.get("picture")}
            for placed in result["placements"]
            if placed["filler"] == fillers
        ]

    document = _given(result, "puzzle", "title", "points", "spelling_version", *SPELLING)
    document["words"] = [*entries(fillers=False), *({"word": w} for w in result["left_out"])]
    document["fill"] = entries(fillers=True)
    if result["maximised"] is None:  # Otherwise the objective belongs to a file of rules.
        document["objective"] = result["objective"]
    # A word that was not drawn, or an unused filler, is not in the result.
    known = {row["word"].casefold() for row in document["words"] + document["fill"]}
    apart = [pair for pair in result["wishes"]["apart"] if {*map(str.casefold, pair)} <= known]
    return document | {"wishes": result["wishes"] | {"apart": apart}}


def _room_of(result: Data) -> Data:
    fields = ("puzzle", "title", "rows", "strength", "moves", "budget", "min_level")
    is_built_in = result["maximised"] is None
    objective = result["objective"] if is_built_in else result["in_place_of"] or "dark"
    return _given(result, *fields) | {"objective": objective}


def _given(fields: Data, *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if fields.get(name) is not None}
