"""The list in a Word document: its tables, or else its lines."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from gridwright.io.archive import Archive
from gridwright.io.errors import note
from gridwright.io.limits import MAX_WORD_TAGS, check_limit
from gridwright.io.wordlist.rows import Row, note_skipped, tidy

# python-docx's `Paragraph.text` would miss tracked insertions and the text of form fields.
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
_BLOCKS = "(.//w:p | .//w:tbl)[not(ancestor::w:tbl or ancestor::w:p)]"
_FEWEST_ROWS = 3
"""A smaller table beside many lines is more likely a box for the pupil's name."""


def is_word_document(archive: Archive) -> bool:
    return any(name.startswith("word/") for name in archive.names)


def word_contents(archive: Archive) -> list[Row] | str:
    """The rows of the tables, or else the paragraphs as Markdown. Each counts as one line."""
    import docx

    parts = (name for name in archive.names if not name.startswith("word/media/"))
    tags = sum(archive.read(name).count(b"<") for name in parts if name.endswith((".xml", ".rels")))
    check_limit(tags, MAX_WORD_TAGS, "tags in a Word document")
    document = docx.Document(BytesIO(archive.data))
    styles = {style.style_id: style.name or "" for style in document.styles}
    body = document.element.body
    if body.xpath(".//w:txbxContent//w:t"):
        note("ignored the text boxes")

    lines: list[str] = []  # A row of a table leaves its line empty.
    tables: list[list[Row]] = []
    for block in body.xpath(_BLOCKS):
        if block.tag.endswith("}p"):
            lines += _as_markdown(block, styles.get(block.style, "")).split("\n")
            continue
        rows = [list(_cells_of(row)) for row in block.tr_lst]
        if all(len(cells) == 1 for cells in rows):  # It is only a frame around lines.
            lines += [line for (cell,) in rows for line in cell.split("\n")]
        else:
            tables.append(tidy(enumerate(rows, len(lines) + 1)))
            lines += [""] * len(rows)

    paragraphs = tidy((number, [line.lstrip("#")]) for number, line in enumerate(lines, 1))
    width = _width_of(max(tables, key=len, default=[]))
    listed = [row for table in tables if _width_of(table) == width for row in table]
    if not listed or len(listed) < min(_FEWEST_ROWS, len(paragraphs)):
        note_skipped([row for table in tables for row in table], "table row")
        return "\n".join(lines)
    others = [row for table in tables if _width_of(table) != width for row in table]
    note_skipped(sorted(paragraphs + others), "line")
    return listed


def _as_markdown(paragraph: Any, style: str) -> str:
    text = _text_of(paragraph)
    if not text.strip():
        return ""
    if style == "Title":
        return f"## {text}"
    if style.startswith("Heading ") and style[-1].isdecimal():
        return f"##{'#' * min(int(style[-1]), 4)} {text}"
    is_item = style.startswith(("List Bullet", "List Number")) or paragraph.xpath("w:pPr/w:numPr")
    return f"- {text}" if is_item and "\t" not in text else text


def _cells_of(row: Any) -> Iterator[str]:
    """A cell that spans several columns is followed by empty ones."""
    for cell in row.tc_lst:
        yield "\n".join(filter(None, map(_text_of, cell.xpath(".//w:p"))))
        yield from [""] * (min(cell.grid_span, 63) - 1)  # Word has at most 63 columns.


def _text_of(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(_RUNS))


def _width_of(table: list[Row]) -> int:
    return max((len(row.cells) for row in table), default=0)
