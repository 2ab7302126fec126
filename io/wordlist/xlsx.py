"""The sheets of an Excel workbook.

Its XML is read directly, since openpyxl and calamine do not tell which rows are hidden. openpyxl is
also slow and does not open Strict workbooks. In calamine, one far-off cell aborts the process
(tafia/calamine#693).
"""

import posixpath
import re
from datetime import datetime
from functools import cached_property, lru_cache
from xml.etree.ElementTree import Element

from gridwright.io.archive import Archive
from gridwright.io.limits import MAX_CELLS, check_limit
from gridwright.io.wordlist.rows import tidy
from gridwright.io.wordlist.workbook import Worksheet, sheets_to_read

_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")


def is_xlsx(archive: Archive) -> bool:
    return "xl/workbook.xml" in archive.names


def xlsx_sheets(archive: Archive, asked: int | str | None) -> list[Worksheet]:
    """The sheet that was asked for, or else all visible ones."""
    book = _Workbook(archive)
    return [book.sheet(name) for name in sheets_to_read(book.is_visible, asked)]


class _Workbook:
    def __init__(self, archive: Archive) -> None:
        self._elements, self._cells = archive.elements, 0
        links = [
            link.attrib for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        ]
        paths = {link["Id"]: posixpath.join("/xl", link["Target"])[1:] for link in links}
        self._by_type = {posixpath.basename(link["Type"]): paths[link["Id"]] for link in links}
        self._paths: dict[str, str] = {}
        self.is_visible: dict[str, bool] = {}
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            [link] = (value for key, value in sheet.items() if key.endswith("}id"))
            self._paths[sheet.attrib["name"]] = paths[link]
            self.is_visible[sheet.attrib["name"]] = sheet.get("state", "visible") == "visible"

    def sheet(self, name: str) -> Worksheet:
        rows, hidden, line = [], set(), 0
        for row in self._elements(self._paths[name], "row"):
            line = int(row.get("r", line + 1))
            cells: list[str] = []
            for cell in row:
                cells += [""] * (_column_of(cell.get("r", "").rstrip("0123456789")) - len(cells))
                cells.append(self._shown(cell))
            self._cells += len(cells)
            check_limit(self._cells, MAX_CELLS, "cells in a workbook")
            rows.append((line, [*cells, ""]))
            if row.get("hidden") in ("1", "true"):
                hidden.add(line)
        return Worksheet(name, tidy(rows), hidden)

    def _shown(self, cell: Element) -> str:
        """A cell much as Excel shows it: 1984, and not 1984.0."""
        namespace, kind = cell.tag[:-1], cell.get("t", "n")
        value = cell.findtext(namespace + "v")
        if kind == "inlineStr":
            return "".join(map(_text_of, cell.findall(namespace + "is")))
        if not value:
            formula = cell.findtext(namespace + "f")
            return f"={formula}" if formula and kind != "str" else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind == "n":
            is_date = cell.get("s", "0") != "0" and int(cell.attrib["s"]) in self._date_styles
            return self._date(float(value)) if is_date else f"{float(value):.15g}"
        return _unescaped(value)

    @cached_property
    def _strings(self) -> list[str]:
        return list(map(_text_of, self._elements(self._by_type["sharedStrings"], "si")))

    @cached_property
    def _date_styles(self) -> set[int]:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format  # Slow to import.

        part = self._by_type["styles"]
        codes = {
            int(f.attrib["numFmtId"]): f.get("formatCode", "")
            for f in self._elements(part, "numFmt")
        }
        codes = BUILTIN_FORMATS | codes
        used = (
            int(style.get("numFmtId", 0))
            for all_ in self._elements(part, "cellXfs")
            for style in all_
        )
        return {at for at, number in enumerate(used) if is_date_format(codes.get(number, ""))}

    @cached_property
    def _epoch(self) -> datetime:
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

        settings = self._elements("xl/workbook.xml", "workbookPr")
        is_mac = any(setting.get("date1904") in ("1", "true") for setting in settings)
        return MAC_EPOCH if is_mac else WINDOWS_EPOCH

    def _date(self, serial: float) -> str:
        from openpyxl.utils.datetime import from_excel

        return str(from_excel(serial, self._epoch)).removesuffix(" 00:00:00")


@lru_cache(maxsize=1000)
def _column_of(letters: str) -> int:
    """0 for A and 26 for AA."""
    return sum(26**at * (ord(letter) - 64) for at, letter in enumerate(reversed(letters[:3]))) - 1


def _text_of(string: Element) -> str:
    """The text of a string's runs, without the reading that Japanese Excel keeps beside it."""
    if len(string) == 1 and string[0].text:
        return _unescaped(string[0].text)
    runs = [*string.findall("{*}t"), *string.findall("{*}r/{*}t")]
    return _unescaped("".join(run.text or "" for run in runs))


def _unescaped(text: str) -> str:
    """Excel writes a control character as _x000B_. Here it becomes a space."""

    def character(escape: re.Match[str]) -> str:
        meant = chr(int(escape[1], 16))
        return meant if meant.isprintable() else "" if meant == "\r" else " "

    return _ESCAPE.sub(character, text) if "_x" in text else text
