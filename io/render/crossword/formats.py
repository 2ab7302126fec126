"""Which writer a crossword goes to, and what can be refused before it is solved."""

from gridwright.io.errors import InputError
from gridwright.io.render.crossword.ipuz_file import ipuz_file
from gridwright.io.render.crossword.picture import comparison, picture
from gridwright.io.render.crossword.player import player
from gridwright.io.render.crossword.puz_file import puz_file, puz_version
from gridwright.io.render.crossword.reveal import parse_reveal
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.crossword.solution_word import spell_solution_word
from gridwright.io.render.crossword.text import display
from gridwright.io.render.crossword.worksheet import worksheets
from gridwright.io.render.options import Format, RenderOptions
from gridwright.io.render.terminal import as_text, plain
from gridwright.io.render.typeset import check_fonts
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.result import ResultSet

__all__ = ["check", "display", "options_used", "write"]

_PLAYABLE = {Format.HTML: player, Format.IPUZ: ipuz_file, Format.PUZ: puz_file}


def options_used(file_format: Format) -> frozenset[str]:
    hints = frozenset({"reveal", "solution_word"})
    match file_format:
        case Format.PDF:
            return hints | {"word_bank", "paper", "cell_size", "large_print"}
        case Format.SVG:
            return hints | {"empty", "cell_size"}
        case Format.PNG:
            return hints | {"empty"}
    return hints | {"word_bank"} if file_format in _PLAYABLE else frozenset()


def write(
    report: CrosswordResult | ResultSet[CrosswordResult],
    file_format: Format,
    options: RenderOptions,
) -> bytes:
    if file_format is Format.TEXT:
        return as_text(display(report)).encode()
    if isinstance(report, CrosswordResult):
        return _write_one(report, file_format, options)
    return _write_several(report, file_format, options)


def _write_one(result: CrosswordResult, file_format: Format, options: RenderOptions) -> bytes:
    if file_format in _PLAYABLE:
        return _PLAYABLE[file_format](PuzzleSheet.to_solve(result, options))
    if file_format is Format.PDF:
        return worksheets([result], options)
    return picture(result, file_format, options)


def _write_several(
    results: ResultSet[CrosswordResult], file_format: Format, options: RenderOptions
) -> bytes:
    _check_holds_several(file_format)
    if file_format is Format.PDF and results.kind == "versions":
        return worksheets(results.results, options)
    return comparison(results, file_format, options)


def check(puzzle: Crossword, file_format: Format, options: RenderOptions, kind: str | None) -> None:
    if kind or puzzle.wishes.versions > 1:
        _check_holds_several(file_format)
    if file_format is Format.TEXT:
        return

    entries = [entry.word for entry in puzzle.entries]
    letters = sorted({letter for answer in puzzle.pool for letter in answer})
    parse_reveal(options.reveal, entries, puzzle.language, puzzle.remarks)
    if options.solution_word is not None:
        spell_solution_word(options.solution_word, letters, puzzle.language)

    clues = (entry.clue for entry in puzzle.entries if entry.clue)
    texts = plain(" ".join([puzzle.title or "", *clues]))
    if file_format is Format.PUZ:
        puz_version(letters, [texts])
    elif file_format is Format.PDF and kind in (None, "versions"):
        check_fonts([letters, texts, plain(" ".join(entries))])
    elif file_format.is_typeset:
        check_fonts(letters)


def _check_holds_several(file_format: Format) -> None:
    if file_format in _PLAYABLE:
        raise InputError(
            f"{file_format} holds one puzzle; write several as text, json, svg, png or pdf, "
            "or take one from the json with render --select N"
        )
