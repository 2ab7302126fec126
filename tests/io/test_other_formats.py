import zipfile
from io import BytesIO

import pytest
from fixtures.lists import understood

from gridwright.io.errors import InputError


def zipped(*names):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names:
            archive.writestr(name, "cat")
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.apkg", zipped("collection.anki21b", "media"), "Anki deck.*Notes in Plain Text"),
        ("a.h5p", zipped("h5p.json", "content/content.json"), "H5P.*export"),
        ("a.odt", zipped("mimetype", "content.xml"), "LibreOffice document.*docx"),
        ("a.txt", "exolve-begin\n  exolve-width: 3\nexolve-end\n", "Exolve.*ipuz"),
        ("a.html", "<script>\ncreateExolve(`\n exolve-begin\n", "Exolve"),
        ("a.ecw", "; EclipseCrossword (1.3)\nTitle: Pets\nWidth: 9\n", "EclipseCrossword.*export"),
        ("a.xml", '<?xml version="1.0"?>\n<quiz>\n<question type="essay">', "Moodle.*export"),
        ("a.xml", "<GLOSSARY>\n  <INFO>\n", "Moodle"),
        ("a.jpz", "<crossword-compiler-applet>", "Crossword Compiler.*ipuz"),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_the_format_is_named_with_the_way_to_export_it(name, data, message):
    with pytest.raises(InputError, match=message):
        understood(data, name)
