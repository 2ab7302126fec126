"""The rows of an Excel workbook."""

import warnings
import zipfile
from datetime import datetime, time
from io import BytesIO

from gridwright.io.errors import InputError, note, quoted
from gridwright.io.limits import MAX_CELLS, MAX_LINES, MAX_UNPACKED_BYTES, MAX_XML_TAGS, check_limit
from gridwright.io.wordlist.headers import read_header
from gridwright.io.wordlist.rows import Row, tidy


def looks_like_xlsx(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def xlsx_rows(data: bytes) -> list[Row]:
    """The first visible sheet with a header, or else the first that holds anything."""
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            sheets, hidden = _read_sheets(data)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib and XML raise.
        raise InputError("this is no xlsx workbook, or a damaged one; save it again") from error
    if not sheets:
        return []
    headed = (name for name, rows in sheets.items() if any(map(read_header, rows[:10])))
    chosen = next(headed, next(iter(sheets)))
    if others := [quoted(name) for name in [*sheets, *hidden] if name != chosen]:
        note(f"read the sheet {quoted(chosen)}, and ignored {', '.join(others)}")
    return sheets[chosen]


def _check_archive(data: bytes) -> None:
    """zipfile unpacks no more than a member declares, so the declared sizes can be trusted."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes in a workbook once unpacked")
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise InputError("this is a binary file but no workbook; save it as text, CSV or xlsx")
        # openpyxl parses a whole row, however long, before its cells can be counted.
        parts = (archive.read(name) for name in archive.namelist() if "/media/" not in name)
        check_limit(sum(part.count(b"<") for part in parts), MAX_XML_TAGS, "tags in a workbook")


def _read_sheets(data: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each visible sheet that has any, and the names of the hidden sheets."""
    import openpyxl  # Slow to import, and seldom needed.

    workbook = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
    sheets, hidden, cell_count = {}, [], 0
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            hidden.append(sheet.title)
            continue
        sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut the list.
        rows = []
        for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            cell_count += len(cells)
            check_limit(line, MAX_LINES, "rows in a sheet")
            check_limit(cell_count, MAX_CELLS, "cells in a workbook")
            rows.append(Row(line, tuple(map(_shown, cells))))
        sheets[sheet.title] = tidy(rows)
    return {name: rows for name, rows in sheets.items() if rows}, hidden


def _shown(cell: object) -> str:
    """A cell as Excel shows it, near enough: 1984 and not 1984.0."""
    match cell:
        case None:
            return ""
        case bool(value):
            return str(value).upper()
        case float(value):
            return f"{value:.15g}"
        case datetime() as value if value.time() == time():
            return value.date().isoformat()
        case value:
            return str(value).replace("_x000D_", "")
