"""One self-contained web page on which the puzzle is played.

The markup is complete, so the page reads and prints without its script.
"""

from dataclasses import replace
from html import escape
from string import Template

from gridwright.io.render.crossword import TEMPLATES
from gridwright.io.render.crossword.drawing import Canvas
from gridwright.io.render.crossword.numbered_grid import Slot
from gridwright.io.render.crossword.player_data import can_reveal, cell_id, script_data, slot_id
from gridwright.io.render.crossword.sheet import PuzzleSheet
from gridwright.io.render.crossword.style import accent, tint
from gridwright.models.crossword.letters import BLANK
from gridwright.models.geometry import Box, Cell, Direction

SCRIPTS = (
    *("board", "moving", "typing", "checking", "progress", "showing", "viewport", "acting"),
    *("keyboard", "text-input", "pointer", "start"),
)
"""In the order in which they run."""
SHORTCUTS = {
    "check": "Control+Enter",
    "reveal_letter": "Alt+Enter",
    "reveal_word": "Alt+Shift+Enter",
    "reveal_all": None,
    "clear": None,
}
"""The buttons and their keys. Letters are taken by the grid, and most other keys by the browser."""
PORTRAIT_MM, LANDSCAPE_MM = Box(180, 225), Box(250, 145)
"""The room that print.css gives a grid, on A4 and on letter paper."""
AMPLE_CELL_MM, SMALLEST_CELL_MM = 6, 5


def player(sheet: PuzzleSheet) -> bytes:
    layout, canvas = sheet.layout, Canvas.of(sheet.layout)
    title, buttons = sheet.title, [b for b in SHORTCUTS if can_reveal(sheet) or "reveal" not in b]
    if sheet.options.key == "only":
        sheet = replace(sheet, given=frozenset(layout.letters))
        title, buttons = f"{title}: {sheet.label('key')}", []
    upright, turned = (_cell_mm(canvas.box, room) for room in (PORTRAIT_MM, LANDSCAPE_MM))
    classes = {
        "landscape": upright < min(turned, AMPLE_CELL_MM),
        "lowercase": sheet.options.lowercase,
    }
    page = Template(_template("page.html")).substitute(
        {name: sheet.label(name) for name in ("name", "date", "to_buttons", "print_letters")},
        language=sheet.language,
        text_direction=sheet.text_direction,
        grid_direction="rtl" if layout.right_to_left else "ltr",
        page_classes=" ".join(name for name, applies in classes.items() if applies),
        look=_look(sheet),
        print_advice=sheet.label("print_pdf") if max(upright, turned) < SMALLEST_CELL_MM else "",
        title=escape(title),
        subtitle=escape(sheet.subtitle),
        instructions=escape(sheet.instructions),
        width=canvas.box.width,
        height=canvas.box.height,
        buttons="\n".join(_button(sheet, name, SHORTCUTS[name]) for name in buttons),
        outline=_outline(canvas),
        cells="\n".join(_cell(sheet, canvas, cell) for cell in sorted(layout.letters)),
        solution_word=_solution_word(sheet),
        clues="" if sheet.is_fill_in else "\n".join(_clues(sheet, way) for way in Direction),
        word_bank=_word_bank(sheet),
        puzzle=script_data(sheet),
        style="\n".join(map(_template, ["screen.css", "print.css"])),
        script="\n".join(_template(f"{name}.js") for name in SCRIPTS),
    )
    return page.encode()


def _cell_mm(grid: Box, room: Box) -> float:
    return min(room.width / grid.width, room.height / grid.height)


def _look(sheet: PuzzleSheet) -> str:
    """The style sheet's variables for the chosen colour and font."""
    colour, font, look = sheet.options.colour, sheet.options.font, ""
    if colour:
        look += f"; --accent: {accent(colour)}; --word: {tint(colour)}"
    if font:  # As CSS escapes, no character of the name can end the string or the attribute.
        look += "; --font: '" + "".join(rf"\{ord(character):06x}" for character in font) + "'"
    return look


def _template(name: str) -> str:
    return (TEMPLATES / "player" / name).read_text(encoding="utf-8")


def _tag(name: str, *markup: str, **attributes: object) -> str:
    """An element. `class_` and `aria_label` stand for the attributes class and aria-label."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>" + (
        "" if name in ("input", "img") else f"{''.join(markup)}</{name}>"
    )


def _button(sheet: PuzzleSheet, name: str, keys: str | None) -> str:
    if keys is None:
        return _tag("button", sheet.label(name), id=name)
    hint = _tag("kbd", keys.replace("Control", "Ctrl"), aria_hidden="true")
    return _tag("button", sheet.label(name), hint, id=name, aria_keyshortcuts=keys)


def _outline(canvas: Canvas) -> str:
    if not canvas.outline:
        return ""
    loops = (" ".join(f"{at.real:.2f},{at.imag:.2f}" for at in loop) for loop in canvas.outline)
    path = _tag("path", d=" ".join(f"M {points} Z" for points in loops))
    return _tag("svg", path, viewBox="0 0 {} {}".format(*canvas.box), aria_hidden="true")


def _cell(sheet: PuzzleSheet, canvas: Canvas, cell: Cell) -> str:
    letter = sheet.layout.letters[cell]
    row, col = canvas.place(sheet.layout.as_seen(cell))
    # A right-to-left page counts its columns from the right.
    column = canvas.box.width - col if sheet.layout.right_to_left else col + 1
    place = f"grid-area: {row + 1} / {column}"
    if letter == BLANK:
        return _tag("div", class_="cell blank", style=place)
    given = {"value": letter, "readonly": ""} if cell in sheet.given else {}
    label = sheet.label("cell", row=cell.row + 1, column=cell.col + 1)
    parts = [_tag("input", id=cell_id(cell), aria_label=label, **given)]
    if cell in sheet.layout.numbers and not sheet.is_fill_in:
        number = str(sheet.layout.numbers[cell])
        parts.append(_tag("span", number, class_="number", aria_hidden="true"))
    if cell in sheet.marks:
        parts.append(_mark(sheet, cell))
    return _tag("div", *parts, class_="cell given" if given else "cell", style=place)


def _mark(sheet: PuzzleSheet, cell: Cell) -> str:
    return _tag("span", str(sheet.marks[cell]), class_="mark", aria_hidden="true")


def _solution_word(sheet: PuzzleSheet) -> str:
    if not sheet.solution_word:
        return ""
    boxes = [
        _tag("div", _tag("span", data_copies=cell_id(cell)), _mark(sheet, cell), class_="cell")
        if cell
        else _tag("div", class_="gap")
        for cell in sheet.solution_word
    ]
    direction = "rtl" if sheet.layout.right_to_left else "ltr"
    heading = _tag("h2", sheet.label("solution_word"))
    row = _tag("div", *boxes, id="solution-word", dir=direction)
    return _tag("section", heading, row, class_="solution")


def _clues(sheet: PuzzleSheet, direction: Direction) -> str:
    items = [
        _tag(
            "li",
            _tag("b", str(sheet.layout.numbers[slot.start])),
            # Screen readers name this symbol in their own language.
            _tag("img", src=slot.picture, alt="\N{FRAME WITH PICTURE}") if slot.picture else "",
            _tag("span", escape(sheet.clue(slot)), "&nbsp;", slot.enumeration, dir="auto"),
            id=slot_id(sheet, slot),
        )
        for slot in sheet.layout.running(direction)
    ]
    return _section(sheet.label(direction), items, "clues") if items else ""


def _word_bank(sheet: PuzzleSheet) -> str:
    def word(slot: Slot) -> str:
        letters = " ".join(letter for letter in slot.answer if letter != BLANK)
        return _tag("li", escape(sheet.bank_word(slot)), data_letters=letters, dir="auto")

    return "\n".join(
        _section(heading, [word(slot) for slot in slots], "bank")
        for heading, slots in sheet.word_bank()
    )


def _section(heading: str, items: list[str], kind: str) -> str:
    return _tag("section", _tag("h2", heading), _tag("ul", "\n".join(items)), class_=kind)
