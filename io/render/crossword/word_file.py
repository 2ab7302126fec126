"""Worksheets and their keys as a Word file: a table for the grid, and numbered lists of clues.

Each kind of text has a paragraph style, so that one change in Word restyles all of it.
"""

import io
import zipfile
from collections.abc import Sequence
from itertools import count
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_ROW_HEIGHT_RULE, WD_TABLE_ALIGNMENT, WD_TABLE_DIRECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.table import _Cell as TableCell
from docx.text.paragraph import Paragraph

from gridwright.io.errors import InputError
from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.sheet import CrosswordReport, PuzzleSheet, sheets_to_print
from gridwright.io.render.crossword.style import accent, directed, tint
from gridwright.io.render.options import RenderOptions
from gridwright.models.crossword.fields import decoded
from gridwright.models.crossword.letters import BLANK
from gridwright.models.geometry import Cell, Direction

MARGIN_MM = 15
HEADER_MM = 55
"""The height that is kept for the title and the lines under it."""
MOST_COLUMNS = 63
"""Word's limit for a table."""
SMALLEST_CELL_MM, AMPLE_CELL_MM, LARGEST_CELL_MM = 4, 7, 12
PICTURE_MM = 18
POINTS_PER_MM = 72 / 25.4

DEFAULT_FONT = "Arial"
INK, FAINT, MARKED, SHADED = "1b1f27", "5d6472", "ffe9a8", "7c8594"


def word_file(report: CrosswordReport, options: RenderOptions) -> bytes:
    sheets = sheets_to_print(report, options)
    writer = _WordWriter(options, min(_cell_mm(sheet) for sheet in sheets))
    writer.document.core_properties.title = sheets[0].title[:255]  # The format's limit.
    if options.key != "only":
        for sheet in sheets:
            writer.add_worksheet(sheet)
    if options.key != "none":
        for sheet in sheets:
            writer.add_key(sheet)
    return writer.to_bytes()


def _cell_mm(sheet: PuzzleSheet) -> float:
    """Cells leave half the page to the clues, unless that would make them small."""
    options, (columns, rows) = sheet.options, sheet.layout.box
    width, height = (side - 2 * MARGIN_MM for side in options.paper_mm)
    widest = width / columns
    if columns > MOST_COLUMNS or widest < (options.cell_size or SMALLEST_CELL_MM):
        raise InputError(
            f"a Word table of {columns} columns does not fit on {options.paper} paper; "
            "choose wider paper or smaller cells, or write .pdf, which prints a grid in parts"
        )
    if options.cell_size:
        return options.cell_size
    ample = 2 * AMPLE_CELL_MM if options.large_print else AMPLE_CELL_MM
    tallest = max(height / 2 / rows, min(ample, (height - HEADER_MM) / rows), SMALLEST_CELL_MM)
    return min(widest, tallest, max(ample, LARGEST_CELL_MM))


def _element(tag: str, *children: Any, **attributes: object) -> Any:
    """An element of WordprocessingML, for what python-docx has no method for."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})
    element.extend(children)
    return element


class _WordWriter:
    def __init__(self, options: RenderOptions, cell_mm: float) -> None:
        self.options, self.cell_mm = options, cell_mm
        self.width_mm = options.paper_mm[0] - 2 * MARGIN_MM
        self.document = docx.Document()
        self.document.core_properties.author = self.document.core_properties.comments = ""
        page = self.document.sections[0]
        page.page_width, page.page_height = map(Mm, options.paper_mm)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN_MM)
        self._define_styles()
        self._numbering = self.document.part.numbering_part.element
        self._list_format = self._define_list_format()
        self._list_ids = count(1 + max(map(int, self._numbering.xpath("w:num/@w:numId"))))
        for mode in self.document.settings.element.xpath('//*[@w:name="compatibilityMode"]'):
            mode.set(qn("w:val"), "15")  # Or Word opens the file as one of an old version.

    def add_worksheet(self, sheet: PuzzleSheet) -> None:
        self._add_title(sheet)
        self._add_line(f"{sheet.label('name')} \t  {sheet.label('date')} \t", "Name and Date")
        if sheet.own_instructions:
            self._add_line(sheet.own_instructions, "Instructions")
        self._add_grid(sheet, filled=False)
        if not sheet.is_fill_in:
            self._add_lists(sheet, are_answers=False)
        elif not sheet.own_instructions:
            self._add_line(sheet.instructions, "Instructions")
        for heading, slots in sheet.word_bank():
            line = self._add_line(f"{heading}: ", "Word Bank")
            line.runs[0].bold = True
            _write(line, ", ".join(map(sheet.bank_word, slots)), "Word Bank")

    def add_key(self, sheet: PuzzleSheet) -> None:
        self._add_title(sheet, sheet.label("key"))
        self._add_grid(sheet, filled=True)
        if sheet.is_fill_in:
            self._add_line(sheet.label("one_solution"), "Instructions")
        else:
            self._add_lists(sheet, are_answers=True)
        if sheet.left_out:
            self._add_line(f"{sheet.label('left_out')}: {', '.join(sheet.left_out)}", "Word Bank")

    def to_bytes(self) -> bytes:
        """Zipped again with a fixed date, so that the same puzzle gives the same bytes."""
        saved, fixed = io.BytesIO(), io.BytesIO()
        self.document.save(saved)
        with zipfile.ZipFile(saved) as source, zipfile.ZipFile(fixed, "w") as target:
            for name in source.namelist():
                target.writestr(zipfile.ZipInfo(name), source.read(name), zipfile.ZIP_DEFLATED)
        return fixed.getvalue()

    def _define_styles(self) -> None:
        heading = accent(self.options.colour)[1:]
        self._style("Normal", 11)
        self._style("Title", 24, after=8, bold=True)
        self._style("Subtitle", 13, after=10, colour=FAINT)
        self._style("Heading 1", 13, before=10, after=3, colour=heading, bold=True)
        self._style("Instructions", 12, before=6, after=8, italic=True).keep_with_next = True
        self._style("Clue", 11, after=3).keep_together = True
        self._style("Word Bank", 11, before=6)
        tabs = self._style("Name and Date", 11, before=12, after=10).tab_stops
        for share in (0.68, 1):
            tabs.add_tab_stop(
                Mm(share * self.width_mm), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
            )

        cell = self.cell_mm * POINTS_PER_MM
        for name, size, line in (("Cell Number", 0.26, 0.28), ("Cell Letter", 0.52, 0.62)):
            paragraphs = self._style(name, round(size * cell))
            paragraphs.line_spacing = Pt(line * cell)
        paragraphs.alignment = WD_ALIGN_PARAGRAPH.CENTER

    def _style(
        self,
        name: str,
        size: int,
        before: int = 0,
        after: int = 0,
        colour: str = INK,
        bold: bool = False,
        italic: bool = False,
    ) -> Any:
        """Define or redefine a paragraph style, with sizes in pt. Returns its paragraph format."""
        if self.options.large_print and not name.startswith("Cell"):
            size = max(size, 18)
        styles = self.document.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.element._remove_rPr()
        for border in style.element.xpath("w:pPr/w:pBdr"):
            border.getparent().remove(border)
        style.quick_style = True
        font, paragraphs = style.font, style.paragraph_format
        font.name, font.bold, font.italic = self.options.font or DEFAULT_FONT, bold, italic
        font.size = Pt(size)
        # Word styles Hebrew, Arabic and other complex scripts separately.
        font.cs_bold, font.cs_italic = bold, italic
        style.element.rPr.rFonts.set(qn("w:cs"), font.name)
        style.element.rPr.sz.addnext(_element("szCs", val=round(2 * size)))
        font.color.rgb = RGBColor.from_string(colour)
        paragraphs.space_before, paragraphs.space_after = Pt(before), Pt(after)
        paragraphs.line_spacing = 1
        return paragraphs

    def _define_list_format(self) -> int:
        """Bold numbers with the text hanging beside them. Returns the format's id."""
        format_id = 1 + max(map(int, self._numbering.xpath("w:abstractNum/@w:abstractNumId")))
        indent = Mm(12 if self.options.large_print else 9).twips
        level = _element(
            "lvl",
            _element("start", val=1),
            _element("numFmt", val="decimal"),
            _element("lvlText", val="%1."),
            _element("pPr", _element("ind", left=indent, hanging=indent)),
            _element("rPr", _element("b")),
            ilvl=0,
        )
        self._numbering.insert(0, _element("abstractNum", level, abstractNumId=format_id))
        return format_id

    def _add_line(self, text: str, style: str) -> Paragraph:
        return _write(self.document.add_paragraph(), text, style)

    def _add_title(self, sheet: PuzzleSheet, *remarks: str) -> None:
        is_first_page = not self.document.paragraphs
        number = f"{sheet.number}. " if sheet.number else ""
        title = self._add_line(number + sheet.title, "Title")
        title.paragraph_format.page_break_before = not is_first_page
        version = sheet.version and f"{sheet.label('version')} {sheet.version}"
        if line := "  ·  ".join(filter(None, [sheet.subtitle, *remarks, version])):
            self._add_line(line, "Subtitle")

    def _add_grid(self, sheet: PuzzleSheet, filled: bool) -> None:
        layout = sheet.layout
        rows = [[layout.as_seen(cell) for cell in row] for row in layout.rows()]
        for cell, box in self._add_squares(rows):
            if cell in layout.letters:
                number = None if sheet.is_fill_in else layout.numbers.get(cell)
                _fill_square(box, sheet, cell, number, filled or cell in sheet.given)
            elif not layout.is_outside_the_shape(cell):
                _shade(box, tint(self.options.colour)[1:])
        if sheet.solution_word:
            heading = self._add_line(sheet.label("solution_word"), "Heading 1")
            heading.alignment = WD_ALIGN_PARAGRAPH.CENTER
            word, most = sheet.solution_word, int(self.width_mm / self.cell_mm)
            step = -1 if layout.right_to_left else 1
            lines = [word[start : start + most][::step] for start in range(0, len(word), most)]
            for marked, box in self._add_squares(lines):
                if marked:
                    _fill_square(box, sheet, marked, None, filled or marked in sheet.given)

    def _add_squares(self, rows: Sequence[Sequence[Any]]) -> list[tuple[Any, TableCell]]:
        """A table of square cells. Returns each item of `rows` with its cell of the table."""
        table = self.document.add_table(rows=0, cols=len(rows[0]))
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        no_padding = (_element(side, w=20, type="dxa") for side in ("left", "right"))
        table._tbl.tblPr.insert_element_before(_element("tblCellMar", *no_padding), "w:tblLook")
        for column in table.columns:
            column.width = Mm(self.cell_mm)
        squares = []
        for items in rows:
            row = table.add_row()
            row.height, row.height_rule = Mm(self.cell_mm), WD_ROW_HEIGHT_RULE.EXACTLY
            squares += list(zip(items, row.cells, strict=False))
        return squares

    def _add_lists(self, sheet: PuzzleSheet, are_answers: bool) -> None:
        """Across and Down side by side, in a table without lines."""
        self._add_line("", "Cell Number")  # Word joins two tables that have nothing between them.
        directions = [way for way in Direction if sheet.layout.running(way)]
        table = self.document.add_table(rows=1, cols=len(directions))
        if sheet.text_direction == "rtl":
            table.table_direction = WD_TABLE_DIRECTION.RTL
        for direction, column in zip(directions, table.rows[0].cells, strict=True):
            heading = _write(column.paragraphs[0], sheet.label(direction), "Heading 1")
            heading.paragraph_format.keep_with_next = False  # It would apply to the whole row.
            for slot in sheet.layout.running(direction):
                line = column.add_paragraph()
                self._number(line, sheet.layout.numbers[slot.start])
                if are_answers:
                    _write(line, slot.entry, "Clue")
                else:
                    _write_clue(line, sheet, slot)

    def _number(self, line: Paragraph, number: int) -> None:
        """Clue numbers have gaps, so each clue starts a list of its own at its number."""
        list_id = next(self._list_ids)
        list_format = _element("abstractNumId", val=self._list_format)
        start = _element("lvlOverride", _element("startOverride", val=number), ilvl=0)
        self._numbering.append(_element("num", list_format, start, numId=list_id))
        reference = _element("numPr", _element("ilvl", val=0), _element("numId", val=list_id))
        line._p.get_or_add_pPr().append(reference)


def _write(paragraph: Paragraph, text: str, style: str) -> Paragraph:
    paragraph._p.style = style.replace(" ", "")  # By its id, since a search by name is slow.
    run = paragraph.add_run(text)
    if directed(text)["direction"] == "rtl":
        run.font.rtl = True
        if len(paragraph.runs) == 1:
            paragraph._p.get_or_add_pPr().append(_element("bidi"))
    return paragraph


def _write_clue(line: Paragraph, sheet: PuzzleSheet, slot: Slot) -> None:
    text = f"{sheet.clue(slot)}\N{NO-BREAK SPACE}{slot.enumeration}".lstrip()
    if slot.picture:
        picture = decoded(slot.picture)
        scale = PICTURE_MM / max(picture.height, picture.width / 2)
        height = Mm(scale * picture.height)
        shape = line.add_run().add_picture(io.BytesIO(picture.data), height=height)
        shape._inline.attrib.update({"distL": "0", "distR": "0"})  # Or LibreOffice adds margins.
        text = "  " + text
    _write(line, text, "Clue")


def _fill_square(
    box: TableCell, sheet: PuzzleSheet, cell: Cell, number: int | None, is_shown: bool
) -> None:
    sides = ("top", "left", "bottom", "right")
    lines = (_element(side, val="single", sz=6, color=INK) for side in sides)
    box._tc.get_or_add_tcPr().append(_element("tcBorders", *lines))
    letter, mark = sheet.layout.letters[cell], sheet.marks.get(cell)
    if letter == BLANK or mark:
        _shade(box, MARKED if mark else SHADED)
    corner = f"{number or ''} ({mark})".lstrip() if mark else str(number or "")
    first_line = _write(box.paragraphs[0], corner, "Cell Number")
    if sheet.layout.right_to_left:
        first_line.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    _write(box.add_paragraph(), sheet.cased(letter).strip() if is_shown else "", "Cell Letter")


def _shade(box: TableCell, colour: str) -> None:
    box._tc.get_or_add_tcPr().append(_element("shd", val="clear", color="auto", fill=colour))
