"""Documents and pictures through typst. Users' text goes in as data, never as source."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from gridwright.io.errors import InputError
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.letters import graphemes
from gridwright.models.result import InternalError

if TYPE_CHECKING:
    import typst

PIXELS_PER_INCH = 144

TypesetFormat = Literal["pdf", "svg", "png"]
Output = TypeVar("Output")

# Typst draws a missing glyph as a blank box, silently, except under PDF/A, which needs a date.
_FONT_PROBE = b"""
#set document(date: datetime(year: 2000, month: 1, day: 1))
#sys.inputs.letters
"""


def typeset(template: Path, data: Mapping[str, Any], file_format: str) -> bytes:
    """Compile a template, which reads `sys.inputs.data` as JSON, to pdf, svg or png.

    The same data gives the same bytes. A picture's template must make exactly one page.
    """
    check_fonts(data)
    compiler, wanted = _compiler(template, data), cast(TypesetFormat, file_format)
    output = _interruptibly(
        lambda: compiler.compile(format=wanted, ppi=PIXELS_PER_INCH, timestamp=0)
    )
    if not isinstance(output, bytes):
        raise InternalError(f"{template.name} made more than one picture")
    return output


def ask(template: Path, data: Mapping[str, Any]) -> Any:
    """The value of the metadata that a template labels <answer>."""
    compiler = _compiler(template, data)
    return json.loads(_interruptibly(lambda: compiler.query("<answer>", field="value", one=True)))


def _compiler(template: Path, data: Mapping[str, Any]) -> "typst.Compiler":
    import typst

    return typst.Compiler(template, font_paths=_fonts(), sys_inputs={"data": json.dumps(data)})


def _interruptibly(work: Callable[[], Output]) -> Output:
    """Python hears no signal while its main thread is in native code, so another does the work."""
    pool = ThreadPoolExecutor(max_workers=1)
    try:
        return pool.submit(work).result()
    finally:
        pool.shutdown(wait=False)


def check_fonts(data: object) -> None:
    """Refuse the first letter, in any string inside `data`, that no font can draw."""
    used = dict.fromkeys(letter for text in _strings(data) for letter in graphemes(text))
    letters = [letter for letter in used if not (letter.isascii() and letter.isprintable())]
    if not letters or _can_draw(letters):
        return
    first = bisect_left(range(len(letters)), True, key=lambda k: not _can_draw(letters[: k + 1]))
    code_points = " ".join(f"U+{ord(character):04X}" for character in letters[first])
    raise InputError(
        f"no font on this computer has the letter '{plain(letters[first])}' ({code_points}); "
        "install one that does, such as a Noto font, or write .html or .txt instead"
    )


def _can_draw(letters: Sequence[str]) -> bool:
    import typst

    probe = typst.Compiler(
        _FONT_PROBE, font_paths=_fonts(), sys_inputs={"letters": " ".join(letters)}
    )
    try:
        probe.compile(pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping):
        yield from _strings(list(data.values()))
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _strings(item)


@cache
def _fonts() -> "typst.Fonts":
    """Typst's own fonts and the system's, looked for once."""
    import typst

    return typst.Fonts()
