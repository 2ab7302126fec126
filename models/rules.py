"""A user's own rules: a function of a model, given directly or as the text of a file."""

import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from gridwright.models.errors import InputError, closest

_MODULE = "gridwright_rules"


@dataclass(frozen=True)
class Rules:
    """The rules of a file are kept as its bytes, so that they can be sent to another process."""

    file: str
    source: bytes | Callable[[Any], object]

    @classmethod
    def of(cls, function: Callable[[Any], object]) -> "Rules":
        code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
        return cls(code.co_filename if code else repr(function), function)

    @property
    def name(self) -> str:
        """As a result records it: no folder, which would say nothing to another reader."""
        if callable(self.source):
            return f"{getattr(self.source, '__name__', 'rules')}()"
        return self.file.replace("\\", "/").rpartition("/")[2]

    def apply(self, model: object) -> None:
        """Run the rules. Any error in them is an InputError with its line and cause."""
        try:
            if callable(self.source):
                self.source(model)
            else:
                with redirect_stdout(sys.stderr):  # Standard output is the result's.
                    self._load(self.source)(model)
        except SyntaxError as error:
            raise InputError(f"SyntaxError: {error.msg}", self.file, error.lineno) from error
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self.file]
            raise InputError(_cause(error), self.file, lines[-1] if lines else None) from error

    def _load(self, source: bytes) -> Callable[[Any], object]:
        # A real module, since dataclasses look theirs up.
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self.file
        exec(compile(source, self.file, "exec", dont_inherit=True), vars(module))
        function: Callable[[Any], object] | None = vars(module).get("rules")
        if not callable(function):
            raise InputError("it has no function rules(m)")
        return function


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return error.cause
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    if isinstance(error, AttributeError) and error.name:
        names = [name for name in dir(error.obj) if not name.startswith("_")]
        close = closest(error.name, names)
        cause += f"; did you mean {close!r}?" if close else ""
    return cause
