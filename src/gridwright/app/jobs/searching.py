"""Jobs about a search: running it, the command that repeats it, and the size of its model."""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import Any, Literal, cast

from pydantic import Field

import gridwright
from gridwright.app.jobs.data import (
    Data,
    Instance,
    Report,
    instance_from,
    report_from,
    results_in,
    solution_message,
)
from gridwright.app.jobs.job import Context, Job, Message

_MOST_SECONDS = 600
_MOST_PUZZLES = 26
_SECONDS_PER_EFFORT = 2
"""A unit of effort takes one second on a fast computer, and four on a slow one."""
_SECONDS_BETWEEN_SOLUTIONS = 0.3
"""A grid that changed more often than this could not be read."""
_PAGE_ASPECT = 1.34
"""That of the space for the grid on a worksheet."""
_MOST_LETTERS_TO_MODEL = 1500
"""A whole model of more letters takes minutes and gigabytes to build."""


class _Request(Job):
    """What to search for. The page sends the same to run a search and to describe it."""

    document: Data
    mode: Literal["solve", "compare", "front", "versions", "split"] = "solve"
    count: int = Field(default=1, ge=1, le=_MOST_PUZZLES)
    """Of versions, or of the puzzles that the list is split between."""
    seconds: float = Field(gt=0, le=_MOST_SECONDS)
    repeatable: bool = False
    """Whether to limit the counted work, with `--effort`, and not the time."""
    seed: int = 0
    page: bool = False
    """Whether the grid should have the proportions of a page."""
    keep: Data | None = None
    move: str | None = None
    lock: list[str] = Field(default_factory=list)
    rearrange: bool = False

    @property
    def is_comparison(self) -> bool:
        return self.mode in ("compare", "front")

    def options(self, instance: Instance, rules: Path | None) -> dict[str, Any]:
        """As keywords of the API. Each is also a flag of the command line."""
        seconds = self.seconds / self.count if self.mode == "split" else self.seconds
        options = {
            "effort": self.repeatable and seconds / _SECONDS_PER_EFFORT,
            "time_limit": not self.repeatable and seconds,
            "seed": self.seed,
            "rules": rules,
            "versions": self.mode == "versions" and self.count,
            "keep": self.keep and _without_wishes_on_words(report_from(self.keep)),
            "move": self.move,
            "lock": self.lock,
            "rearrange": self.rearrange,
        }
        # Rules and kept words decide the proportions themselves.
        if self.page and _has_no_outline(instance) and not (rules or self.keep):
            options["max_aspect" if self.is_comparison else "page_aspect"] = _PAGE_ASPECT
        return {name: value for name, value in options.items() if value}


class Search(_Request):
    """It reports its progress and each better solution on the way."""

    def run(self, context: Context) -> Message:
        instance = instance_from(self.document)
        options = self.options(instance, context.rules)
        options["stop"] = context.stop
        report: Report
        if self.is_comparison:
            report = self._compare(instance, options)
        elif self.mode == "split":
            parts = gridwright.split(instance, self.count, seed=self.seed)
            report = gridwright.solve_booklet(parts, "json", **options)
        else:
            with _reporting(context.send) as listeners:
                options |= listeners if self.mode == "solve" else {}
                report = gridwright.solve_for_output(_explicit(instance), "json", **options)
        return {"solutions": [solution_message(result) for result in results_in(report)]}

    def _compare(self, instance: Instance, options: dict[str, Any]) -> Report:
        compare: Any = gridwright.compare if self.mode == "compare" else gridwright.front
        report = compare(instance, **options)
        # A few words may not be able to take the shape of a page.
        if not report.results[0].status.solved and options.pop("max_aspect", None):
            report = compare(instance, **options)
        return cast(Report, report)


class Describe(_Request):
    """The files and the command that repeat a search, and a shell script of them all."""

    def run(self, context: Context) -> Message:
        instance = instance_from(self.document)
        options = self.options(instance, context.rules)
        files = {"puzzle.toml": gridwright.to_document(instance)}
        if "keep" in options:
            files["layout.json"] = gridwright.render(options["keep"], "json").decode()
            options["keep"] = "layout.json"
        words = ["gridwright", "compare" if self.is_comparison else "solve", "puzzle.toml"]
        words += _flags(options | {"front": self.mode == "front"})
        command = shlex.join([*words, "-o", "result.json"])
        # No line of these files is END, since users' text is always inside quotes.
        writing = [f"cat > {name} <<'END'\n{text}END\n" for name, text in files.items()]
        return {
            "command": command,
            "files": [{"name": name, "text": text} for name, text in files.items()],
            "script": "".join([*writing, command, "\n"]),
        }


class Measure(Job):
    """The variables and constraints of each rule in the whole CP-SAT model."""

    document: Data

    def run(self, context: Context) -> Message:
        instance = instance_from(self.document)
        if isinstance(instance, gridwright.Crossword):
            letters = sum(map(len, instance.pool[: instance.wishes.pick]))
            if letters > _MOST_LETTERS_TO_MODEL:
                raise gridwright.InputError(
                    "This model is too large to build here. `gridwright model` can build it."
                )
        model = gridwright.build_model(instance, rules=context.rules)
        return {"sizes": [list(size) for size in model.sizes()], "caveats": model.caveats()}


@contextmanager
def _reporting(send: Callable[[Message], None]) -> Iterator[dict[str, Any]]:
    """Listeners for a search. Making a result takes a while, so a thread sends only the latest."""
    began = time.monotonic()
    standing: list[tuple[int | None, int | None]] = [(None, None)]
    unsent: list[Callable[[], gridwright.Result]] = []
    woken, ended = Event(), Event()

    def send_standing() -> None:
        (value, bound), seconds = standing[0], round(time.monotonic() - began, 3)
        send({"progress": {"seconds": seconds, "value": value, "bound": bound}})

    def on_progress(progress: gridwright.Progress) -> None:
        if (now := (progress.value, progress.bound)) not in (standing[0], (None, None)):
            standing[0] = now
            send_standing()

    def on_solution(make_result: Callable[[], gridwright.Result]) -> None:
        unsent[:] = [make_result]
        woken.set()

    def keep_sending() -> None:
        while woken.wait() and not ended.is_set():
            woken.clear()
            if unsent:
                send({"solution": solution_message(unsent.pop()())})
            if ended.wait(_SECONDS_BETWEEN_SOLUTIONS):
                return

    sender = Thread(target=keep_sending)
    sender.start()
    try:
        yield {"on_progress": on_progress, "on_solution": on_solution}
    finally:
        ended.set()
        woken.set()
        sender.join()
    send_standing()


def _explicit(instance: Instance) -> Instance:
    """With every field set, so that a kept layout brings back none of its old settings."""
    if isinstance(instance, gridwright.Crossword):
        wishes = gridwright.Wishes(**dict(instance.wishes))
        fields = {name: getattr(instance, name) for name in type(instance).model_fields}
        return instance.replace(**fields | {"wishes": wishes})
    return instance


def _without_wishes_on_words(saved: Report) -> Report:
    """At the command line, a kept layout would bring back a wish that was since dropped."""
    if not isinstance(saved, gridwright.CrosswordResult):
        return saved
    wishes = saved.wishes.replace(cross=(), apart=(), pin=(), require=(), min_crossings=None)
    return saved.replace(wishes=wishes)


def _has_no_outline(instance: Instance) -> bool:
    """Whether it is a crossword in which nothing decides the proportions."""
    wishes = instance.wishes if isinstance(instance, gridwright.Crossword) else None
    if wishes is None or instance.objective == "side" or any(pin.cell for pin in wishes.pin):
        return False
    return not (wishes.frame or wishes.shape or wishes.max_aspect)


def _flags(options: dict[str, Any]) -> Iterator[str]:
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value:
                yield "--" + name.replace("_", "-")
            if not isinstance(value, bool):
                yield f"{value:g}" if isinstance(value, float) else str(value)
