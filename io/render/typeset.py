"""Documents and pictures through typst. Users' text goes in as data, never as source."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

import regex

from gridwright.io.errors import InputError, quoted
from gridwright.io.render.options import MM_PER_UNIT
from gridwright.io.render.terminal import plain
from gridwright.models.crossword.letters import graphemes
from gridwright.models.result import InternalError

if TYPE_CHECKING:
    import typst

Output = TypeVar("Output")

_SCREEN_PPI = 144
_MOST_FONTS_SUGGESTED = 8
_NO_ROOM = "assertion failed: no room"
"""How a template reports that the options do not fit the paper."""

# Typst silently draws a missing glyph as a blank box, except under PDF/A. PDF/A needs a date.
_FONT_PROBE = b"""
#set document(date: datetime(year: 2000, month: 1, day: 1))
#sys.inputs.letters
"""


@dataclass(frozen=True)
class Document:
    """A template, and the data that it reads as JSON from `sys.inputs.data`."""

    template: Path
    data: Mapping[str, Any]
    font: str | None = None
    """An installed font that the data names."""
    print_ppi: float | None = None
    """The pixels per inch of a PNG that is to be printed at the page's true size."""

    def compile(self, file_format: str) -> bytes:
        """The bytes of a PDF, or of an SVG or PNG if the template makes exactly one page."""
        first, *more = self.files(file_format)
        if more:
            raise InternalError(f"{self.template.name} made more than one picture")
        return first

    def files(self, file_format: str) -> list[bytes]:
        """One PDF, or an SVG or PNG for each page. The same data gives the same bytes."""
        compiler, wanted = self._compiler(), cast(Literal["pdf", "svg", "png"], file_format)
        output = _interruptibly(
            lambda: compiler.compile(format=wanted, ppi=self.print_ppi or _SCREEN_PPI, timestamp=0)
        )
        files = [output] if isinstance(output, bytes) else output or []
        if wanted == "png" and self.print_ppi:
            return [_with_resolution(file, self.print_ppi) for file in files]
        return [_with_ids_and_mm(file) for file in files] if wanted == "svg" else files

    def answer(self) -> Any:
        """The value of the metadata that the template labels <answer>."""
        compiler = self._compiler()
        found = _interruptibly(lambda: compiler.query("<answer>", field="value", one=True))
        return json.loads(found)

    def _compiler(self) -> "typst.Compiler":
        """Installed fonts replace typst's own of the same name, so they are used only if needed."""
        import typst

        fonts = _fonts(installed_too=needs_installed_fonts(self.data) or bool(self.font))
        return typst.Compiler(
            self.template, font_paths=fonts, sys_inputs={"data": json.dumps(self.data)}
        )


def _with_resolution(png: bytes, ppi: float) -> bytes:
    """Typst does not record it in the file."""
    from PIL import Image

    file = BytesIO()
    Image.open(BytesIO(png)).convert("RGB").save(file, "png", dpi=(ppi, ppi))
    return file.getvalue()


def _with_ids_and_mm(svg: bytes) -> bytes:
    """Groups get their labels as ids, and the size is in mm, since programs disagree on pt."""

    def in_mm(length: regex.Match[bytes]) -> bytes:
        return b'%s="%.3fmm"' % (length[1], float(length[2]) * MM_PER_UNIT["in"] / 72)

    svg = regex.sub(rb'(width|height)="([\d.]+)pt"', in_mm, svg, count=2)
    return svg.replace(b"data-typst-label=", b"id=")


def _interruptibly(work: Callable[[], Output]) -> Output:
    """Do the work in a thread, since Ctrl-C cannot interrupt native code in the main thread."""
    pool = ThreadPoolExecutor(max_workers=1)
    try:
        return pool.submit(work).result()
    except RuntimeError as error:  # TypstError is one.
        if _NO_ROOM not in str(error):
            raise
        raise InputError(
            "the text leaves no room for the grid; choose larger paper or smaller cells, "
            "or shorten the title and the instructions"
        ) from None
    finally:
        pool.shutdown(wait=False)


def font_families() -> list[str]:
    """The names of the installed fonts and of typst's own."""
    return sorted(_fonts(installed_too=True).families(), key=str.casefold)


def installed_font(name: str) -> str:
    """The font's exact name, from one typed in any letter case."""
    families = {family.casefold(): family for family in font_families()}
    typed = name.strip().casefold()
    if typed in families:
        return families[typed]
    close = get_close_matches(typed, families, n=_MOST_FONTS_SUGGESTED, cutoff=0)
    raise InputError(
        f"--font: {quoted(name)} is not installed; "
        f"try one of {', '.join(plain(families[key]) for key in close)}"
    )


def check_fonts(data: object) -> None:
    """Refuse the first letter, in any string inside `data`, that no font can draw."""
    needs_installed_fonts(data)


def needs_installed_fonts(data: object) -> bool:
    """Whether typst's own fonts lack a letter of `data`. It is an error if every font lacks one."""
    texts = (text for text in _strings(data) if not text.isascii())
    used = dict.fromkeys(letter for text in texts for letter in graphemes(text))
    letters = [letter for letter in used if not letter.isascii()]
    # Typst has Arabic only in a fixed-width font, which is a last resort for running text.
    has_arabic = regex.search(r"\p{Arabic}", "".join(letters))
    if not letters or (not has_arabic and _can_draw(letters, installed_too=False)):
        return False
    if _can_draw(letters):
        return True
    first = bisect_left(range(len(letters)), True, key=lambda k: not _can_draw(letters[: k + 1]))
    code_points = " ".join(f"U+{ord(character):04X}" for character in letters[first])
    raise InputError(
        f"no font on this computer has the letter '{plain(letters[first])}' ({code_points}); "
        "install one that does, such as a Noto font, or write .html or .txt instead"
    )


def _can_draw(letters: Sequence[str], installed_too: bool = True) -> bool:
    import typst

    probe = typst.Compiler(
        _FONT_PROBE,
        font_paths=_fonts(installed_too=installed_too),
        sys_inputs={"letters": " ".join(letters)},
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
def _fonts(*, installed_too: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=installed_too)
