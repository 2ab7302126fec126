"""How instances, results, sets and experiments show themselves to `print` and in a notebook."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from html import escape

from gridwright import api
from gridwright.io.errors import InputError
from gridwright.io.render import formats, terminal
from gridwright.io.render.experiment.formats import ExperimentFormat, render_experiment
from gridwright.io.render.options import Format
from gridwright.models.crossword.schema import Crossword, CrosswordResult
from gridwright.models.errors import for_the_caller
from gridwright.models.experiment import Experiment
from gridwright.models.lumen.schema import Room, RoomResult
from gridwright.models.notes import collecting_notes
from gridwright.models.result import Result, ResultSet, results_in

Shown = Crossword | Room | Result | ResultSet[Result] | Experiment

_MOST_WORDS = 20
_MOST_RESULTS = 12


def as_text(shown: Shown) -> str:
    match shown:
        case Crossword():
            text = f"{_summary(shown)}\n{terminal.as_text(terminal.listing(_word_rows(shown)))}"
        case Room():
            text = "\n".join([_summary(shown), *shown.rows])
        case Experiment():
            text = render_experiment(shown, ExperimentFormat.TEXT).decode() if shown.runs else ""
        case RoomResult(objective="dark"):  # The text format has the number alone.
            text = terminal.as_text(formats.display(shown))
        case Result(reason=str(reason)) | ResultSet(reason=str(reason)):
            text = formats.render(shown, Format.TEXT).decode() + terminal.plain(reason)
        case _:
            text = formats.render(_first_few(shown), Format.TEXT).decode() + _how_many_shown(shown)
    return for_the_caller(text.rstrip())


def as_html(shown: Shown) -> str:
    match shown:
        case Crossword():
            return _paragraph(_summary(shown)) + _table(_word_rows(shown))
        case Room():
            as_it_is = api.solve(shown, objective="dark")
            return _paragraph(_summary(shown)) + (_picture(as_it_is) or _text(shown))
        case Experiment():
            plot = ""
            with suppress(InputError):  # There are too many plots for one picture.
                if any(run.result for run in shown.runs):
                    plot = _image(render_experiment(shown, ExperimentFormat.SVG), "progress")
            return _table([run.outline() for run in shown.runs]) + plot
    picture = _picture(shown)
    if not picture:
        return _text(shown)
    if isinstance(shown, CrosswordResult):  # The other pictures have captions of their own.
        return picture + _paragraph(as_text(shown).partition("\n\n")[2])
    return picture


def _summary(instance: Crossword | Room) -> str:
    if isinstance(instance, Room):
        what = f"Room of {instance.box}"
        settings = instance.model_dump(exclude={"title", "rows"}, exclude_defaults=True)
    else:
        count = len(instance.words)
        what = f"Crossword of {count:,} word{'s' * (count > 1)}"
        what += f" (the first {_MOST_WORDS} are shown)" * (count > _MOST_WORDS)
        settings = instance.wishes.model_dump(mode="json", exclude_defaults=True)
    settings = {"objective": instance.objective} | settings
    parts = [what, *(f"{name}: {value}" for name, value in settings.items())]
    return terminal.plain("; ".join(filter(None, [instance.title, *parts])))


def _word_rows(puzzle: Crossword) -> list[dict[str, str | None]]:
    entries = puzzle.words[:_MOST_WORDS]
    has_clues = any(entry.clue for entry in entries)
    return [
        {"answer": "".join(puzzle.spell(entry.word))} | ({"clue": entry.clue} if has_clues else {})
        for entry in entries
    ]


def _first_few(report: formats.Report) -> formats.Report:
    """An enumeration may have thousands of solutions."""
    if isinstance(report, ResultSet) and _how_many_shown(report):
        return report.model_copy(update={"results": report.results[:_MOST_RESULTS]})
    return report


def _how_many_shown(report: formats.Report) -> str:
    if not isinstance(report, ResultSet) or report.kind != "solutions":
        return ""
    count = len(report.results)
    return f"The first {_MOST_RESULTS} of {count:,} are shown." * (count > _MOST_RESULTS)


def _picture(report: formats.Report) -> str:
    """Empty if there is nothing to draw, or no font for its letters."""
    if any(result.status.solved for result in results_in(report)):
        with suppress(InputError), collecting_notes():
            return _image(formats.render(report, Format.SVG), results_in(report)[0].puzzle)
    return ""


def _image(svg: bytes, description: str) -> str:
    """In an <img>, the ids of one drawing cannot clash with those of another in the notebook."""
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img src="{source}" alt="{description}" style="max-width:100%;background:white">'


def _table(rows: Sequence[Mapping[str, object]]) -> str:
    names = [name for name in next(iter(rows), {}) if any(row[name] is not None for row in rows)]
    head = "".join(f"<th>{name}</th>" for name in names)
    cells = (
        [escape("" if row[name] is None else str(row[name])) for name in names] for row in rows
    )
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _paragraph(text: str) -> str:
    return f'<p style="white-space:pre-line">{escape(text)}</p>' if text else ""


def _text(shown: Shown) -> str:
    return f'<pre style="white-space:pre-wrap">{escape(as_text(shown))}</pre>'
