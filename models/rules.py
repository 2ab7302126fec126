"""A user's own rules: a function of a model, given directly or as the text of a file."""

import ast
import inspect
import linecache
import re
import sys
import textwrap
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any

from gridwright.models.errors import InputError, closest, reading
from gridwright.models.notes import note

_MODULE = "gridwright_rules"
_MAKE_CONDITIONS = ("any", "all", "negate", "implies", "letter", "crosses", "filled")
_FUNCTIONS = (*_MAKE_CONDITIONS, "count", "abs", "min", "max", "product")
_TYPED_IN = re.compile(r"^<|ipykernel_\d+[/\\]")
_LIBRARY_CLASS = re.compile(r"ortools[\w.]*|\b(IntVar|IntAffine|SumArray|\w*LinearExpr\w*)\b")
_PLAIN_NAMES = {
    r"\b(Language|Handles)\.(?=\w+\()": "m.",
    r"'WordHandles'( object)?": "a word",
    r"'CellMap'( object)?": "a handle that takes [row, col]",
    r"'Cell'( object)?": "a cell",
}


@dataclass(frozen=True)
class Rules:
    """The rules of a file are kept as its bytes, so that they can be sent to another process."""

    file: str
    source: bytes | Callable[[Any], object]
    _noted: set[tuple[str, int | None]] = field(default_factory=set, compare=False, repr=False)

    @classmethod
    def of(cls, function: Callable[[Any], object]) -> "Rules":
        code = getattr(_unwrapped(function), "__code__", None)
        return cls(place_of(code) if code else repr(function), function)

    @property
    def name(self) -> str:
        """As a result records it: no folder, which would say nothing to another reader."""
        if callable(self.source):
            return f"{getattr(self.source, '__name__', 'rules')}()"
        return self.file.replace("\\", "/").rpartition("/")[2]

    def apply(self, model: object) -> object:
        """Call the function. Any error in them is an InputError with its line and cause."""
        try:
            if callable(self.source):
                return self.source(model)
            with redirect_stdout(sys.stderr):  # Standard output is the result's.
                return self._load(self.source)(model)
        except SyntaxError as error:
            raise InputError(f"SyntaxError: {error.msg}", self.file, error.lineno) from error
        except (Exception, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if place_of(frame.f_code) == self.file]
            raise InputError(_cause(error), self.file, lines[-1] if lines else None) from error

    def note(self, message: str, line: int | None = None) -> None:
        """Tell the user once, however often the rules are run."""
        if (message, line) not in self._noted:
            self._noted.add((message, line))
            with reading(self.file):
                note(message, line)

    def unused_conditions(self) -> list[int]:
        """The lines that make a condition and then drop it, such as `word.row == 0` alone."""
        try:
            if callable(self.source):
                lines, first = inspect.getsourcelines(_unwrapped(self.source))
                tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first - 1)
            else:
                tree = ast.parse(self.source)
        except (OSError, TypeError, SyntaxError):  # Python does not have every function's source.
            return []
        statements = (node for node in ast.walk(tree) if isinstance(node, ast.Expr))
        return sorted(node.lineno for node in statements if _is_a_condition(node.value))

    def _load(self, source: bytes) -> Callable[[Any], object]:
        # A real module, since dataclasses look theirs up.
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self.file
        code = compile(source, self.file, "exec", dont_inherit=True)
        # Messages quote these lines, whatever has become of the file.
        lines = [f"{line}\n" for line in decode_source(source).split("\n")]
        linecache.cache[self.file] = (len(source), None, lines, self.file)
        exec(code, vars(module))
        function: Callable[[Any], object] | None = vars(module).get("rules")
        if not callable(function):
            raise InputError("it has no function rules(m)")
        return function


def place_of(code: CodeType) -> str:
    """The file of some code. A notebook's cell has a made-up file name, which would say nothing."""
    if not _TYPED_IN.search(code.co_filename):
        return code.co_filename
    function = code.co_qualname.partition(".<")[0]
    return "the cell" if function.startswith("<") else f"{function}()"


def _unwrapped(function: Callable[..., object]) -> Any:
    """The function behind a partial or a decorator."""
    return inspect.unwrap(getattr(function, "func", function))


def _is_a_condition(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr=name)):
            return name in _MAKE_CONDITIONS
        case ast.ListComp(elt=item) | ast.GeneratorExp(elt=item):
            return _is_a_condition(item)
    return isinstance(node, ast.Compare)


def _cause(error: BaseException) -> str:
    """The error in the user's terms, without the classes of OR-Tools or of gridwright."""
    if isinstance(error, InputError):
        return error.cause
    if isinstance(error, AttributeError) and error.name:
        return f"AttributeError: {_missing_attribute(error, error.name)}"
    cause = f"{type(error).__name__}: {error}".splitlines()[0]
    if _LIBRARY_CLASS.search(cause):
        return (
            "a handle or a condition cannot be used in this way. It has no value until the solve, "
            "so it cannot stand where Python needs a plain number"
        )
    if "negated() is only supported" in cause:
        return "~ takes only a boolean; write m.negate(condition)"
    for class_name, plain in _PLAIN_NAMES.items():
        cause = re.sub(class_name, plain, cause)
    return cause


def _missing_attribute(error: AttributeError, name: str) -> str:
    owner: Any = error.obj
    names = [known for known in dir(owner) if not known.startswith("_")]
    if "then_minimize" in names:
        cause = f"m has no {name!r}"
        if hasattr(owner.model, name):
            return f"{cause}; write m.model.{name}"
    elif "crossings" in names:
        cause, names = f"a word has no {name!r}", list(set(names) - set(dir(tuple)))
    elif "new_int_var" in names:
        cause = f"m.model has no {name!r}"
        if name in _FUNCTIONS:
            return f"{cause}; write m.{name}"
    elif type(owner).__module__.startswith(("ortools", "gridwright.")):
        cause = f"a handle has no {name!r}"
    else:
        cause = str(error)
    close = closest(name, names)
    return f"{cause}; did you mean {close!r}?" if close else cause
