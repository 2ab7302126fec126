"""One self-contained web page on which the puzzle is played.

The markup is complete, so the page reads and prints without its script.
"""

import json
from hashlib import sha256
from html import escape
from string import Template

from gridwright.io.render.crossword import TEMPLATES
from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.sheet import Sheet
from gridwright.models.crossword.letters import BLANK, spell
from gridwright.models.geometry import Cell, Direction

BUTTONS = ("check", "reveal_letter", "reveal_word", "reveal_all", "clear")
FOLDED_CODE_POINTS = (*range(ord("A"), 0x700), *range(0x1E00, 0x2000))
"""Latin, Greek, Cyrillic, Hebrew and Arabic: the scripts that languages have conventions for."""


def player(sheet: Sheet) -> bytes:
    layout = sheet.layout
    page = Template(_template("player.html")).substitute(
        language=sheet.language,
        text_direction=sheet.text_direction,
        grid_direction="rtl" if layout.right_to_left else "ltr",
        title=escape(sheet.title),
        name=sheet.label("name"),
        date=sheet.label("date"),
        instruction=sheet.label("fill_in") if sheet.is_fill_in else "",
        width=layout.box.width,
        height=layout.box.height,
        buttons="\n".join(_tag("button", sheet.label(name), id=name) for name in BUTTONS),
        cells="\n".join(_cell(sheet, cell) for cell in sorted(layout.letters)),
        solution_word=_solution_word(sheet),
        clues="" if sheet.is_fill_in else "\n".join(_clues(sheet, way) for way in Direction),
        word_bank=_word_bank(sheet),
        puzzle=_script_data(sheet),
        style=_template("player.css"),
        script=_template("player.js"),
    )
    return page.encode()


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def _tag(name: str, *markup: str, **attributes: object) -> str:
    """An element. `class_` and `aria_label` stand for the attributes class and aria-label."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>" + ("" if name == "input" else f"{''.join(markup)}</{name}>")


def _cell_id(cell: Cell) -> str:
    return f"cell-{cell.row}-{cell.col}"


def _slot_id(sheet: Sheet, slot: Slot) -> str:
    return f"{slot.direction}-{sheet.layout.numbers[slot.start]}"


def _cell(sheet: Sheet, cell: Cell) -> str:
    letter = sheet.layout.letters[cell]
    place = f"grid-area: {cell.row + 1} / {cell.col + 1}"
    if letter == BLANK:
        return _tag("div", class_="cell blank", style=place)
    given = {"value": letter, "readonly": ""} if cell in sheet.given else {}
    label = sheet.label("cell", row=cell.row + 1, column=cell.col + 1)
    parts = [_tag("input", id=_cell_id(cell), aria_label=label, **given)]
    if cell in sheet.layout.numbers and not sheet.is_fill_in:
        number = str(sheet.layout.numbers[cell])
        parts.append(_tag("span", number, class_="number", aria_hidden="true"))
    if cell in sheet.marks:
        parts.append(_mark(sheet, cell))
    return _tag("div", *parts, class_="cell", style=place)


def _mark(sheet: Sheet, cell: Cell) -> str:
    return _tag("span", str(sheet.marks[cell]), class_="mark", aria_hidden="true")


def _solution_word(sheet: Sheet) -> str:
    if not sheet.solution_word:
        return ""
    boxes = [
        _tag("div", _tag("span", data_copies=_cell_id(cell)), _mark(sheet, cell), class_="cell")
        if cell
        else _tag("div", class_="gap")
        for cell in sheet.solution_word
    ]
    direction = "rtl" if sheet.layout.right_to_left else "ltr"
    heading = _tag("h2", sheet.label("solution_word"))
    return _tag("section", heading, _tag("div", *boxes, id="solution-word", dir=direction))


def _clues(sheet: Sheet, direction: Direction) -> str:
    items = [
        _tag(
            "li",
            _tag("b", str(sheet.layout.numbers[slot.start])),
            _tag("span", escape(sheet.clue(slot)), "&nbsp;", slot.enumeration, dir="auto"),
            id=_slot_id(sheet, slot),
        )
        for slot in sheet.layout.running(direction)
    ]
    return _section(sheet.label(direction), items, "clues") if items else ""


def _word_bank(sheet: Sheet) -> str:
    def word(slot: Slot) -> str:
        letters = "".join(slot.answer).replace(BLANK, "")
        return _tag("li", escape(sheet.bank_word(slot)), data_word=letters, dir="auto")

    return "\n".join(
        _section(heading, [word(slot) for slot in slots], "bank")
        for heading, slots in sheet.word_bank()
    )


def _section(heading: str, items: list[str], kind: str) -> str:
    return _tag("section", _tag("h2", heading), _tag("ul", "\n".join(items)), class_=kind)


def _script_data(sheet: Sheet) -> str:
    """What player.js needs, as JSON that cannot close its script element."""
    letters = sheet.layout.letters
    cells = [
        {"id": _cell_id(cell), "row": cell.row, "col": cell.col, "answer": letter}
        for cell, letter in sorted(letters.items())
        if letter != BLANK
    ]
    slots = [
        {
            "id": _slot_id(sheet, slot),
            "direction": slot.direction,
            "cells": [_cell_id(cell) for cell in slot.cells if letters[cell] != BLANK],
            "prompt": _prompt(sheet, slot),
        }
        for slot in sheet.layout.slots
    ]
    identity = json.dumps([sheet.title, cells, slots, sorted(sheet.given)])
    data = {
        "storageKey": f"gridwright-{sha256(identity.encode()).hexdigest()[:16]}",
        "cells": cells,
        "slots": slots,
        "spellings": _spellings(sheet),
        "solved": sheet.label("solved"),
        "mistakes": sheet.label("mistakes", count="{count}"),
    }
    return json.dumps(data, ensure_ascii=False).replace("<", r"\u003c")


def _prompt(sheet: Sheet, slot: Slot) -> str:
    direction = sheet.label(slot.direction)
    if sheet.is_fill_in:
        return f"{direction}: {sheet.label('letters', count=slot.letter_count)}"
    return f"{sheet.layout.numbers[slot.start]} {direction}: {sheet.clue(slot)} {slot.enumeration}"


def _spellings(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    """The keys that the grid spells otherwise than in upper case, such as é as E in French."""
    keys = filter(str.isalpha, map(chr, FOLDED_CODE_POINTS))
    spelled = {key: spell(key, sheet.spelling) for key in keys}
    return {key: letters for key, letters in spelled.items() if letters != (key.upper(),)}
