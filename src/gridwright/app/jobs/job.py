"""What every job has: a request, a way to report, and one last message."""

import traceback
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

import gridwright

Message = dict[str, Any]
"""Plain data for the page. A job's last message has the key "done" or "error"."""


class Context(NamedTuple):
    send: Callable[[Message], None]
    stop: Event
    rules: Path | None
    """From the command line. A request can name no file, and carry no code."""


class Job(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, val_json_bytes="base64")

    @abstractmethod
    def run(self, context: Context) -> Any:
        """The answer, as plain data."""

    def outcome(self, context: Context) -> Message:
        try:
            with gridwright.collecting_notes():  # A job that shows its notes collects them itself.
                return {"done": self.run(context)}
        except gridwright.InputError as error:
            return {"error": _bad_input(error, context.rules)}
        except Exception as error:
            if not context.stop.is_set():
                traceback.print_exc()
            return {"error": {"message": f"This is a bug in gridwright: {error!r}", "retry": True}}


def is_last(message: Message) -> bool:
    return "done" in message or "error" in message


def _bad_input(error: gridwright.InputError, rules: Path | None) -> Message:
    """The message is the terminal's."""
    place = ", ".join(filter(None, [error.source, f"line {error.line}" if error.line else None]))
    failure: Message = {"message": f"{place}: {error.cause}" if place else error.cause}
    failure["path"] = error.path
    if rules and error.source == str(rules):
        failure["code"] = {"line": error.line, "text": _line_of(rules, error.line)}
    return failure


def _line_of(path: Path, number: int | None) -> str:
    with suppress(OSError, IndexError):  # The file may have changed again.
        if number:
            return path.read_text("utf-8", "replace").split("\n")[number - 1].strip()
    return ""
