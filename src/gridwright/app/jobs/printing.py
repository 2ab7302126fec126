"""Jobs that draw a result. The preview and the downloads use the same renderers."""

from base64 import b64encode
from typing import Any

from pydantic import Field

import gridwright
from gridwright.app.jobs.data import Data, Report, report_from, results_in
from gridwright.app.jobs.job import Context, Job, Message

_MOST_PAGES = 12


class _Printing(Job):
    report: Data
    """A result, or a set of them."""
    options: Data = Field(default_factory=dict)
    """Fields of RenderOptions. None of them names a file."""

    def prepared(self, file_format: gridwright.Format) -> tuple[Report, dict[str, Any]]:
        """The report, and those of the options that apply to this format."""
        report = report_from(self.report)
        puzzle: Any = next((result.puzzle for result in results_in(report)), "crossword")
        style = {"style": "poster"} if self.options.get("style") == "poster" else {}
        used = gridwright.options_used(
            puzzle, file_format, gridwright.RenderOptions.model_validate(style)
        )
        options = {name: value for name, value in self.options.items() if name in used}
        return report, options | {"transpose": False}  # What prints is the grid on screen.


class Preview(_Printing):
    """The first pages of the PDF, each as an SVG."""

    def run(self, context: Context) -> Message:
        report, options = self.prepared(gridwright.Format.PDF)
        with gridwright.collecting_notes() as notes:
            pages = gridwright.preview(report, **options)
        return {
            "pages": [b64encode(page).decode() for page in pages[:_MOST_PAGES]],
            "count": len(pages),
            "notes": [note.message for note in notes],
        }


class Download(_Printing):
    format: gridwright.Format

    def run(self, context: Context) -> Message:
        report, options = self.prepared(self.format)
        with gridwright.collecting_notes() as notes:
            data = gridwright.render(report, self.format, **options)
        return {"data": b64encode(data).decode(), "notes": [note.message for note in notes]}


class Play(_Printing):
    """The page to play on."""

    def run(self, context: Context) -> str:
        report, options = self.prepared(gridwright.Format.HTML)
        return gridwright.render(report, "html", **options).decode()


class Fonts(Job):
    """The families that a page can be set in."""

    def run(self, context: Context) -> list[str]:
        return list(gridwright.font_families())
