"""The rows of an Excel workbook.

Its XML is read directly. openpyxl's reader takes several seconds for a long list, does not open
Strict workbooks, and does not tell which rows are hidden.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property, lru_cache
from io import BytesIO
from xml.etree.ElementTree import Element, iterparse

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_CELLS, MAX_UNPACKED_BYTES, MAX_XML_TAGS, check_limit
from gridwright.io.wordlist.names import is_beyond_doubt
from gridwright.io.wordlist.rows import Row, leave_out, tidy

# Formatting alone may fill a million rows with these.
_EMPTY_CELL = re.compile(rb"<c [^<>]*/>")
_EMPTY_ROW = re.compile(rb"<row [^<>]*(?:/>|></row>)")
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")
_FRONT_MATTER = re.compile(r"summary|about|read ?me|instructions|overview|index|contents", re.I)


def looks_like_xlsx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def xlsx_rows(data: bytes, sheet: int | str | None = None) -> list[Row]:
    """The rows of the sheet of this name or number, or else of the first that holds a list."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            book = _Workbook(archive)
            names = [_find(sheet, list(book.parts))] if sheet is not None else book.visible
            sheets = {name: book.rows(name) for name in names}
    except InputError:
        raise
    except Exception as error:  # Whatever zip, zlib and XML raise, or a part that is missing.
        raise InputError("this is no xlsx workbook, or a damaged one; save it again") from error
    if not any(rows for rows, _ in sheets.values()):
        return []
    longest = max(len(rows) for rows, _ in sheets.values())
    chosen = max(sheets, key=lambda name: _promise(name, sheets[name][0], longest))
    others = [name for name in book.parts if name != chosen and sheets.get(name, [True])[0]]
    if others and sheet is None:
        ignored = ", ".join(map(quoted, others))
        note(f"read the sheet {quoted(chosen)}, and ignored {ignored}; to choose, use --sheet")
    rows, hidden = sheets[chosen]
    return leave_out(rows, [row for row in rows if row.line in hidden], "hidden row")


def _find(sheet: int | str, names: list[str]) -> str:
    wanted = str(sheet).strip().casefold()
    named = [name for name in names if name.strip().casefold() == wanted]
    numbered = [name for number, name in enumerate(names, 1) if str(number) == wanted]
    if not named and not numbered:
        raise InputError(
            f"--sheet: there is no {quoted(sheet)}; choose from {', '.join(map(quoted, names))}"
        )
    return (named or numbered)[0]


def _promise(name: str, rows: list[Row], longest: int) -> tuple[bool, ...]:
    """How likely a sheet is to be the list, and not a summary or notes."""
    return (
        bool(rows),
        any(map(is_beyond_doubt, rows[:10])),
        not _FRONT_MATTER.search(name),
        len(rows) > longest / 2,
    )


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise InputError("this is a binary file but no workbook; save it as text, CSV or xlsx")
        # zipfile unpacks no more than a member declares, so the declared sizes can be trusted.
        unpacked = sum(part.file_size for part in archive.infolist())
        check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes in a workbook once unpacked")
        self._archive, self._tags, self._cells = archive, 0, 0
        links = [
            link.attrib for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        ]
        paths = {link["Id"]: posixpath.join("/xl", link["Target"])[1:] for link in links}
        self._by_type = {posixpath.basename(link["Type"]): paths[link["Id"]] for link in links}
        self.parts: dict[str, str] = {}
        self.visible: list[str] = []
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            [link] = (value for key, value in sheet.items() if key.endswith("}id"))
            self.parts[sheet.attrib["name"]] = paths[link]
            if sheet.get("state", "visible") == "visible":
                self.visible.append(sheet.attrib["name"])

    def rows(self, name: str) -> tuple[list[Row], set[int]]:
        """The sheet's rows that hold anything, and the numbers of those that are hidden."""
        rows, hidden, line = [], set(), 0
        for row in self._elements(self.parts[name], "row"):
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
        return tidy(rows), hidden

    def _shown(self, cell: Element) -> str:
        """A cell as Excel shows it, near enough: 1984 and not 1984.0."""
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

    def _elements(self, part: str, name: str) -> Iterator[Element]:
        """Each element of this name in any namespace, since Strict workbooks have their own."""
        xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", self._archive.read(part)))
        self._tags += xml.count(b"<")
        check_limit(self._tags, MAX_XML_TAGS, "tags in a workbook")
        ending = "}" + name
        for _, element in iterparse(BytesIO(xml)):
            if element.tag.endswith(ending):
                yield element
                element.clear()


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
    """Excel writes a control character as _x000B_. A space does for any of them."""

    def character(escape: re.Match[str]) -> str:
        meant = chr(int(escape[1], 16))
        return meant if meant.isprintable() else "" if meant == "\r" else " "

    return _ESCAPE.sub(character, text) if "_x" in text else text
