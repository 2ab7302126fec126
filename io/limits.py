"""How large an input may be. The limits on words and rooms are with their schemas."""

from gridwright.io.errors import InputError

MAX_FILE_BYTES = 50_000_000
MAX_PIXELS = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_XML_TAGS = 3_000_000
MAX_WORD_TAGS = 500_000
MAX_TEXT_LENGTH = 2_000_000
MAX_TOML_LENGTH = 1_000_000
MAX_LINES = 1_100_000
MAX_COLUMNS = 100
MAX_CELLS = 3_000_000
MAX_GRID_LETTERS = 100_000
MAX_VALUES = 500_000
MAX_NESTING = 20
MAX_DIGITS = 18


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"too large: the limit is {limit:,} {what}")
