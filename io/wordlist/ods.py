"""The sheets of a LibreOffice workbook.

Its XML is read directly. calamine does not tell which rows are hidden, and it expands repeated
cells in advance, so a small file can abort the process (tafia/calamine#693).
"""

from xml.etree.ElementTree import Element

from gridwright.io.archive import Archive
from gridwright.io.limits import MAX_CELLS, check_limit
from gridwright.io.wordlist.rows import Row, tidy
from gridwright.io.wordlist.workbook import Worksheet, sheets_to_read

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_SPACES = (_TEXT + "s", _TEXT + "tab", _TEXT + "line-break")


def is_ods(archive: Archive) -> bool:
    return "mimetype" in archive.names and b".spreadsheet" in archive.read("mimetype", 100)


def ods_sheets(archive: Archive, asked: int | str | None) -> list[Worksheet]:
    """The sheet that was asked for, or else all visible ones."""
    sheets, is_visible, hidden_styles = {}, {}, set()
    sheet, line, count = Worksheet("", [], set()), 1, 0
    for element in archive.elements("content.xml", "style", "table-row", "table"):
        if element.tag == _TABLE + "table-row":
            lines = range(line, line + _repeats(element, "rows"))
            shown = _cells_of(element)
            count += len(shown) * len(lines)
            check_limit(count, MAX_CELLS, "cells in a workbook")
            for _, cells in tidy([(line, [*shown, ""])]):
                sheet.rows.extend(Row(number, cells) for number in lines)
                if element.get(_TABLE + "visibility", "visible") != "visible":
                    sheet.hidden_lines.update(lines)
            line = lines.stop
        elif element.tag == _TABLE + "table":  # It ends after its rows.
            name = element.attrib[_TABLE + "name"]
            sheets[name] = sheet._replace(name=name)
            is_visible[name] = element.get(_TABLE + "style-name") not in hidden_styles
            sheet, line = Worksheet("", [], set()), 1
        elif any(setting.get(_TABLE + "display") == "false" for setting in element):
            hidden_styles.add(element.get(_STYLE + "name"))
    return [sheets[name] for name in sheets_to_read(is_visible, asked)]


def _cells_of(row: Element) -> list[str]:
    """The cells as they are shown. Formatting alone may repeat an empty one to the sheet's edge."""
    cells: list[str] = []
    end = 0
    for cell in row:
        start, end = end, end + _repeats(cell, "columns")
        if text := "\n".join(map(_text_of, cell.findall(_TEXT + "p"))):
            check_limit(end, MAX_CELLS, "cells in a workbook")
            cells += [""] * (start - len(cells)) + [text] * (end - start)
    return cells


def _repeats(element: Element, of: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{of}-repeated", 1)))


def _text_of(element: Element) -> str:
    own = " " if element.tag in _SPACES else element.text or ""
    return own + "".join(_text_of(child) + (child.tail or "") for child in element)
