"""Which writer a crossword goes to, and what can be refused before it is solved."""

from gridwright.io.errors import InputError, note
from gridwright.io.render.crossword.hints import parse_reveal, spell_solution_word
from gridwright.io.render.crossword.ipuz_file import ipuz_file
from gridwright.io.render.crossword.orientation import turned
from gridwright.io.render.crossword.picture import comparison, picture, posters
from gridwright.io.render.crossword.player import player
from gridwright.io.render.crossword.puz_file import puz_file, puz_version
from gridwright.io.render.crossword.sheet import CrosswordReport, PuzzleSheet, results_of
from gridwright.io.render.crossword.text import display
from gridwright.io.render.crossword.worksheet import worksheets
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.render.terminal import as_text, plain
from gridwright.io.render.typeset import Document, check_fonts
from gridwright.models.crossword.schema import Crossword, CrosswordResult

__all__ = ["CrosswordReport", "check", "display", "document", "options_used", "write"]

_PLAYABLE = {Format.HTML: player, Format.IPUZ: ipuz_file, Format.PUZ: puz_file}
_KINDS_WITH_WORKSHEETS = (None, "versions", "puzzles")
"""The kinds of result set that are printed to be solved. None is a single result."""

_HINTS = frozenset({"reveal", "first_letters", "solution_word"})
_TEXTS = frozenset({"subtitle", "instructions", "word_bank"})
_LETTERING = frozenset({"lowercase", "colour", "font"})
_PRINTED = _HINTS | _TEXTS | _LETTERING | {"key", "paper", "cell_size", "large_print"}
_OPTIONS_USED = {
    Format.PDF: _PRINTED,
    Format.DOCX: _PRINTED,
    Format.HTML: _HINTS | _TEXTS | _LETTERING | {"key"},
    Format.IPUZ: _HINTS | _TEXTS,
    Format.PUZ: _HINTS | _TEXTS,
    Format.SVG: _HINTS | _LETTERING | {"empty", "tile_values", "cell_size"},
    Format.PNG: _HINTS | _LETTERING | {"empty", "tile_values"},
}
_POSTER_OPTIONS = _LETTERING | {"style", "paper", "subtitle", "tile_values", "cell_size"}


def options_used(file_format: Format, options: RenderOptions) -> frozenset[str]:
    if options.is_poster and file_format.is_typeset:
        return _POSTER_OPTIONS
    return _OPTIONS_USED.get(file_format, frozenset())


def document(report: CrosswordReport, file_format: Format, options: RenderOptions) -> Document:
    kind = _kind_of(report)
    _check_format(file_format, options, kind)
    if file_format is Format.PDF:
        report = turned(report, options)
    if options.is_poster:
        return posters(report, options)
    if file_format is Format.PDF and kind in _KINDS_WITH_WORKSHEETS:
        return worksheets(report, options)
    if isinstance(report, CrosswordResult):
        return picture(report, file_format, options)
    return comparison(report, options)


def write(report: CrosswordReport, file_format: Format, options: RenderOptions) -> bytes:
    _check_format(file_format, options, _kind_of(report))
    if file_format is Format.TEXT:
        return as_text(display(report)).encode()
    if file_format is Format.DOCX:
        from gridwright.io.render.crossword.word_file import word_file

        return word_file(report, options)
    (result,) = results_of(report)
    if file_format is not Format.HTML:
        result = _without_pictures(result, file_format)
    return _PLAYABLE[file_format](PuzzleSheet.to_solve(result, options))


def check(puzzle: Crossword, file_format: Format, options: RenderOptions, kind: str | None) -> None:
    kind = kind or ("versions" if puzzle.wishes.versions > 1 else None)
    _check_format(file_format, options, kind)
    used = options_used(file_format, options)
    if not used:
        return

    entries = [entry.word for entry in puzzle.entries]
    letters = sorted({letter for answer in puzzle.pool for letter in answer})
    if "reveal" in used and kind != "puzzles":  # The word may belong to another of the puzzles.
        parse_reveal(options.reveal, entries, puzzle.spelling)
    if "solution_word" in used and options.solution_word is not None:
        spell_solution_word(options.solution_word, letters, puzzle.spelling)

    caption = plain(" ".join(filter(None, [puzzle.title, options.subtitle])))
    clues = [options.instructions, *(entry.clue for entry in puzzle.entries)]
    texts = f"{caption} {plain(' '.join(filter(None, clues)))}"
    if file_format is Format.PUZ:
        puz_version(letters, [texts])
    elif file_format.is_typeset and options.is_poster:
        check_fonts([letters, caption])
    elif file_format is Format.PDF and kind in _KINDS_WITH_WORKSHEETS:
        check_fonts([letters, texts, plain(" ".join(entries))])
    elif file_format.is_typeset:
        check_fonts(letters)


def _kind_of(report: CrosswordReport) -> str | None:
    return None if isinstance(report, CrosswordResult) else report.kind


def _check_format(file_format: Format, options: RenderOptions, kind: str | None) -> None:
    take_one = "or take one from the json with render --select N"
    if file_format is Format.CSV:
        raise InputError("csv is for the candles of a room; write a crossword as json or text")
    if kind and options.is_poster and file_format in (Format.SVG, Format.PNG):
        raise InputError(f"{file_format} holds one poster; write several as pdf, {take_one}")
    if kind == "puzzles" and file_format in _PLAYABLE:
        raise InputError(
            f"{file_format} holds one puzzle; write a booklet as pdf or docx, "
            f"or a file for each puzzle with -o FOLDER/ --format {file_format}"
        )
    is_too_many_for_word = file_format is Format.DOCX and kind not in _KINDS_WITH_WORKSHEETS
    if is_too_many_for_word or (kind and file_format in _PLAYABLE):
        raise InputError(
            f"{file_format} holds one puzzle; write several as text, json, svg, png or pdf, "
            + take_one
        )


def _without_pictures(result: CrosswordResult, file_format: Format) -> CrosswordResult:
    if not any(placed.picture for placed in result.placements):
        return result
    note(f"{file_format} cannot hold picture clues, so they are left out; pdf, html and docx can")
    return result.replace(placements=[placed.replace(picture=None) for placed in result.placements])
