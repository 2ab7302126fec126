import zipfile
from io import BytesIO

import pytest
from fixtures.lists import understood

from gridwright.io.errors import InputError

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)
HIDDEN = (
    '<style:style style:name="Key"><style:table-properties table:display="false"/></style:style>'
)


def cell(text="", times=1, comment=""):
    inside = f"<office:annotation><text:p>{comment}</text:p></office:annotation>" * bool(comment)
    inside += f"<text:p>{text}</text:p>" * bool(text)
    return f'<table:table-cell table:number-columns-repeated="{times}">{inside}</table:table-cell>'


def row(*cells, times=1, visibility="visible"):
    settings = f'table:number-rows-repeated="{times}" table:visibility="{visibility}"'
    return f"<table:table-row {settings}>{''.join(cells)}</table:table-row>"


def workbook(**sheets):
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">{"".join(rows)}</table:table>'
        for name, rows in sheets.items()
    )
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<office:a {NAMESPACES}>{HIDDEN}{tables}</office:a>")
    return file.getvalue()


def test_what_is_shown_is_read():
    birds = [
        row(cell(times=16384), times=2),
        row(cell(times=2), cell("owl", comment="Too easy?"), cell("It<text:s/>hoots")),
        row(cell(times=2), cell("dodo"), cell("Gone"), visibility="collapse"),
        row(cell(times=2), cell("<text:span>e</text:span>mu", times=2), cell(times=16380)),
        row(cell(times=16384), times=1_048_571),
    ]
    data = workbook(Key=[row(cell("oak")), row(cell("elm"))], Birds=birds)
    read = understood(data, "a.ods")
    assert read[:2] == ("OWL EMU", ["It hoots", "emu"])
    assert read.notes == "a.ods, line 4: skipped the hidden row 'dodo Gone'"
    assert understood(data, "a.ods", sheet="key").answers == "OAK ELM"


@pytest.mark.parametrize(("across", "down"), [(90, 1_000_000), (10**12, 1), (1, 10**12)])
def test_repeated_cells_are_counted_before_they_are_made(across, down):
    with pytest.raises(InputError, match=r"the limit is .* cells"):
        understood(workbook(List=[row(cell("owl", across), times=down)]), "a.ods")
