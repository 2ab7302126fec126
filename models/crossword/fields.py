"""The values in an instance, in each of the ways that people write them, and their limits."""

import base64
import re
from functools import lru_cache
from io import BytesIO
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from gridwright.models.crossword.shapes import Shape, ShapeName
from gridwright.models.errors import suggestion
from gridwright.models.geometry import Box, Cell, Direction
from gridwright.models.result import Frozen

MAX_WORDS = 2500
"""In one layout."""
MAX_POOL_WORDS = 1_000_000
"""In a list to choose from."""
MAX_WORD_LENGTH = 100
MAX_ENTRY_LENGTH = 1000
MAX_CLUE_LENGTH = 2000
MAX_TITLE_LENGTH = 200
MAX_SIDE = 2000
MAX_VERSIONS = 26
MAX_PICTURE_SIDE = 400
"""In pixels. That prints sharply at about 4 cm."""
MAX_PICTURE_LENGTH = 300_000
"""In characters of the URI."""
MAX_PICTURES_LENGTH = 40_000_000
"""In characters, for all the picture clues of a saved file, which can then be opened again."""

_DATA_URI = re.compile(r"data:image/(png|jpeg);base64,([A-Za-z0-9+/]+={0,2})")


class Picture(NamedTuple):
    """A picture clue. Instances and results hold it as its `uri`."""

    data: bytes
    format: Literal["png", "jpeg"]
    width: int
    height: int

    @property
    def uri(self) -> str:
        return f"data:image/{self.format};base64,{base64.b64encode(self.data).decode()}"


@lru_cache(maxsize=256)  # Each copy of a result is validated again.
def decoded(uri: str) -> Picture:
    """The picture in a data URI. Anything but a small, undamaged PNG or JPEG is a ValueError."""
    from PIL import Image

    match = _DATA_URI.fullmatch(uri)
    if not match:
        raise ValueError(
            "a picture here is a PNG or JPEG as a data URI; to use picture files, name them in a "
            "word list and add --picture-column"
        )
    kind: Literal["png", "jpeg"] = "png" if match[1] == "png" else "jpeg"
    try:
        data = base64.b64decode(match[2])
        image = Image.open(BytesIO(data), formats=[kind.upper()])
        is_small = max(image.size) <= MAX_PICTURE_SIDE
        if is_small:
            image.load()
    except Exception:  # Pillow raises errors of many types.
        raise ValueError(f"the picture is damaged, or is not a {kind.upper()}") from None
    if not is_small:
        raise ValueError(f"the picture is too large; the limit is {MAX_PICTURE_SIDE} pixels a side")
    return Picture(data, kind, *image.size)


def omitted_if(default: Any) -> Any:
    """A field that is left out of the JSON while it has its default, as few results use it."""
    return Field(default=default, exclude_if=lambda value: value == default)


def _check_picture_clue(uri: str) -> str:
    decoded(uri)
    return uri


PictureClueField = Annotated[
    str, Field(max_length=MAX_PICTURE_LENGTH), AfterValidator(_check_picture_clue)
]


class Entry(Frozen):
    """A word or phrase as typed. A bare string is an entry with no clue."""

    word: str = Field(max_length=MAX_ENTRY_LENGTH)
    clue: str | None = Field(default=None, max_length=MAX_CLUE_LENGTH)
    picture: PictureClueField | None = omitted_if(None)
    """Shown as the clue, or beside it. It is a data URI, as `gridwright.picture_from` gives."""


def _parse_entry(given: Any) -> Any:
    """An entry may also be a bare word or number, a pair, or name its word `answer`."""
    if (isinstance(given, dict) and "word" in given) or isinstance(given, Entry):
        return given
    if isinstance(given, str) or type(given) is int:
        return {"word": str(given)}
    if isinstance(given, tuple | list) and len(given) == 2:
        return {"word": given[0], "clue": given[1]}
    if isinstance(given, dict):
        return {"word" if key == "answer" else key: value for key, value in given.items()}
    raise ValueError('an entry is "cat", ["cat", "It purrs"], or a table of word and clue')


def _parse_words(given: Any) -> Any:
    """The words may also be a mapping from each word to its clue."""
    if isinstance(given, dict):
        return [(word, None if clue == "" else clue) for word, clue in given.items()]
    return given


def _listed(given: Any) -> Any:
    """A single wish may be given without the brackets of a list."""
    return [given] if isinstance(given, str | dict) else given


def _parse_frame(given: Any) -> Any:
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise ValueError(f"a frame is WIDTHxHEIGHT, such as 12x9, not {given!r:.60}")
    frame = Box(int(match[1]), int(match[2]))
    if min(frame) < 1 or max(frame) > MAX_SIDE:
        raise ValueError(f"a frame's sides are from 1 to {MAX_SIDE}, not {frame}")
    return frame


def _parse_cross(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    names = [name.strip() for name in given.split("+")]
    if len(names) != 2 or not all(names):
        raise ValueError(f"a pair of words is WORD+WORD, not {given!r:.60}")
    return names


class Pin(Frozen):
    """A word's direction and, if given, the cell of its first letter in the finished grid."""

    word: str
    direction: Direction
    row: int | None = Field(default=None, ge=0, lt=MAX_SIDE)
    col: int | None = Field(default=None, ge=0, lt=MAX_SIDE)

    @model_validator(mode="after")
    def _has_a_whole_cell(self) -> Self:
        if (self.row is None) != (self.col is None):
            raise ValueError("a pin needs both a row and a column, or neither")
        return self

    @property
    def cell(self) -> Cell | None:
        return None if self.row is None or self.col is None else Cell(self.row, self.col)

    def __str__(self) -> str:
        return f"{self.word}:{self.direction}" + (f"@{self.row},{self.col}" if self.cell else "")


def _parse_pin(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    match = re.fullmatch(r"(.+):\s*(across|down)\s*(?:@\s*(\d+)\s*,\s*(\d+))?\s*", given, re.I)
    if not match:
        raise ValueError(
            f"a pin is WORD:across, WORD:down or WORD:across@ROW,COL, not {given!r:.60}"
        )
    return {"word": match[1], "direction": match[2].lower(), "row": match[3], "col": match[4]}


def _parse_drawing(given: Any) -> Any:
    lines = given.splitlines() if isinstance(given, str) else given
    if not isinstance(lines, tuple | list) or not all(isinstance(line, str) for line in lines):
        raise ValueError("a shape is heart, circle, star, or rows of X and .")
    return Shape.typed(lines).rows


def _parse_shape(given: Any) -> Any:
    if isinstance(given, str) and given.lower() in get_args(ShapeName):
        return given.lower()
    if isinstance(given, str) and given.isalpha() and given.upper().strip("X"):
        raise ValueError(f"{given!r:.60} is not a shape; {suggestion(given, get_args(ShapeName))}")
    return _parse_drawing(given)


EntryField = Annotated[
    Entry,
    BeforeValidator(_parse_entry, json_schema_input_type=str | tuple[str, str | None] | Entry),
]
WordsField = Annotated[
    tuple[EntryField, ...],
    Field(max_length=MAX_POOL_WORDS, fail_fast=True),
    BeforeValidator(_parse_words, json_schema_input_type=list[EntryField] | dict[str, str | None]),
]
FrameField = Annotated[
    Box,
    BeforeValidator(_parse_frame, json_schema_input_type=str | tuple[int, int]),
    PlainSerializer(str, return_type=str),
]
CrossField = Annotated[
    tuple[str, str], BeforeValidator(_parse_cross, json_schema_input_type=str | tuple[str, str])
]
PinField = Annotated[Pin, BeforeValidator(_parse_pin, json_schema_input_type=str | Pin)]
CrossesField = Annotated[
    tuple[CrossField, ...],
    Field(max_length=MAX_WORDS, fail_fast=True),
    BeforeValidator(_listed, json_schema_input_type=str | list[CrossField]),
]
PinsField = Annotated[
    tuple[PinField, ...],
    Field(max_length=MAX_WORDS, fail_fast=True),
    BeforeValidator(_listed, json_schema_input_type=PinField | list[PinField]),
]
NamesField = Annotated[
    tuple[str, ...],
    Field(max_length=MAX_WORDS, fail_fast=True),
    BeforeValidator(_listed, json_schema_input_type=str | list[str]),
]
DrawingField = Annotated[
    tuple[str, ...], BeforeValidator(_parse_drawing, json_schema_input_type=str | list[str])
]
ShapeField = Annotated[
    ShapeName | tuple[str, ...],
    BeforeValidator(_parse_shape, json_schema_input_type=str | list[str]),
]
