"""Messages are written with the command line's flags. A Python caller reads keywords instead."""

import re
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from gridwright.keywords import BatchKeywords, OutputKeywords

_TYPE_OF_KEYWORD = (
    BatchKeywords.__annotations__
    | OutputKeywords.__annotations__
    | dict.fromkeys(["skip_existing", "optimal", "count_only"], bool | None)
    | dict.fromkeys(["limit", "group_by"], int)
)
_RENAMED = {"param": "parameters", "count": "count_only"}
_QUOTATION_OR_FLAG = re.compile(
    r"""(?<!\w)(['"]).*?\1(?!\w)"""  # The user's own text, which stays as it is.
    r"|(?<![\w-])--(?P<flag>[a-z]+(?:-[a-z]+)*)(?: (?P<next_word>\w+(?:[-.]\w+)*))?"
)


def as_keywords(message: str) -> str:
    """`add --max-aspect 1.5` becomes `add max_aspect=1.5`."""
    return _QUOTATION_OR_FLAG.sub(_as_keyword, message)


def _as_keyword(match: re.Match[str]) -> str:
    name, word = (match["flag"] or "").replace("-", "_"), match["next_word"] or ""
    name = _RENAMED.get(name, name)
    if name not in _TYPE_OF_KEYWORD:
        return match[0]
    kind = _TYPE_OF_KEYWORD[name]
    if word in _choices(kind) or re.fullmatch(r"\d+x\d+\w*", word):
        return f"{name}={word!r}"
    if word[:1].isdigit() or word.isupper():  # A number, or a placeholder such as N.
        return f"{name}={word}"
    return f"{name}{'=True' if kind == bool | None else ''} {word}".rstrip()


def _choices(kind: Any) -> Iterator[object]:
    for part in get_args(kind):
        yield from [part] if get_origin(kind) is Literal else _choices(part)
