"""The options that replace a puzzle's wishes and fields."""

from dataclasses import dataclass, make_dataclass
from typing import Annotated, Any

from pydantic.fields import FieldInfo

from gridwright.cli.options.groups import Group, in_panel
from gridwright.models.crossword.schema import Wishes

_wish, _room = in_panel("Crossword wishes"), in_panel("Lumen")


def _option_for(name: str, wish: FieldInfo) -> tuple[str, Any, Any]:
    """A wish's option takes text, which the wish's own field then checks."""
    meaning, extra = wish.description or "", wish.json_schema_extra
    if wish.annotation is bool:
        return name, Annotated[bool, _wish(meaning, f"--{name.replace('_', '-')}")], False
    option = _wish(meaning, metavar=extra["metavar"] if isinstance(extra, dict) else None)
    if wish.default == ():
        return name, Annotated[list[str] | None, option], None
    return name, Annotated[str | None, option], None


# `versions` is an option of `solve` alone.
_WishOptions: Any = make_dataclass(
    "_WishOptions",
    [_option_for(name, wish) for name, wish in Wishes.model_fields.items() if name != "versions"],
)


@dataclass
class Asking(_WishOptions, Group):  # type: ignore[misc]
    fill: Annotated[str | None, _wish("Further words that may be used.", metavar="FILE")] = None
    points: Annotated[str | None, _wish("crozzle (default) or scrabble.", metavar="NAME")] = None

    moves: Annotated[int | None, _room("Neighbours that light steps to.", metavar="8|4")] = None
    budget: Annotated[int | None, _room("Candles to add, for --objective lit.", metavar="K")] = None
    min_level: Annotated[int | None, _room("The least level that is lit.", metavar="M")] = None
