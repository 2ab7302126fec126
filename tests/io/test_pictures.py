import base64
import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from gridwright.io import pictures
from gridwright.io.document_writer import write_document
from gridwright.io.errors import InputError, InputWarning
from gridwright.io.pictures import picture_from
from gridwright.io.read import parse, picture_files, read, read_data, read_result_data
from gridwright.models.crossword import schema
from gridwright.models.crossword.fields import decoded

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">{}</svg>'


def file_of(size, colour="red", kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def opened(uri):
    return Image.open(BytesIO(decoded(uri).data))


def uri_of(data, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


@pytest.fixture
def folder(scratch):
    Path("week/art").mkdir(parents=True)
    Path("week/cat.png").write_bytes(file_of((1000, 500)))
    Path("week/art/cow.JPG").write_bytes(file_of((30, 60), "blue", "JPEG"))
    Path("private.png").write_bytes(file_of((5, 5)))
    return Path("week")


def test_pictures_are_found_beside_the_list_and_scaled_down(folder):
    (folder / "toe.svg").write_text(SVG.format('<rect width="20" height="10" fill="#00ff00"/>'))
    rows = (
        "Word,Photo,Clue\ncat,cat.png,\ncow,art\\cow.JPG,It moos\ntoe,toe.svg,\nten,,Twice five\n"
    )
    (folder / "list.csv").write_text(rows)
    crossword = read(folder / "list.csv", picture_column="photo")
    cat, cow, toe, ten = crossword.words
    assert [entry.clue for entry in crossword.words] == [None, "It moos", None, "Twice five"]
    assert [opened(e.picture).size for e in (cat, cow, toe)] == [(400, 200), (30, 60), (400, 200)]
    assert opened(toe.picture).getpixel((9, 9)) == (0, 255, 0)
    assert "picture" not in ten.model_dump()
    assert parse(write_document(crossword, "toml").encode(), "a.toml") == crossword


def test_the_picture_files_are_known_before_reading(folder):
    (folder / "list.csv").write_text("cat,cat.png\ncow,gone.png\n")
    assert picture_files(folder / "list.csv", {"picture_column": 2}) == [
        (folder / "cat.png").resolve()
    ]
    assert picture_files(folder / "list.csv", {"picture_column": 9}) == []


def test_a_file_name_as_a_clue_gets_a_note(folder):
    (folder / "list.txt").write_text("cat: cat.png\ncow: art/cow.JPG\n")
    with pytest.warns(InputWarning, match="line 1: the clue 'cat.png' .*--picture-column"):
        read(folder / "list.txt")
    cat, _ = read(folder / "list.txt", picture_column=2).words
    assert (cat.clue, opened(cat.picture).width) == (None, 400)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../private.png", "in the list's folder"),
        ("{scratch}/private.png", "in the list's folder"),
        ("link.png", "in the list's folder"),
        ("gone.png", "no such file"),
        ("art", "no such file"),
        ("list.csv", "not a PNG, JPEG or SVG"),
        ("https://example.org/cat.png", "web address"),
    ],
)
def test_a_picture_that_cannot_be_used_is_named(folder, scratch, name, cause):
    if name == "link.png":
        (folder / name).symlink_to(scratch / "private.png")
    (folder / "list.csv").write_text(f"cat,cat.png\ncow,{name.format(scratch=scratch)}\n")
    with pytest.raises(InputError, match=f"list.csv, line 2: the picture .*{cause}"):
        read(folder / "list.csv", picture_column=2)


@pytest.mark.parametrize("link", ["private.png", "../private.png", "{scratch}/private.png"])
def test_an_svg_brings_in_no_other_file(folder, scratch, link):
    image = f'<image width="20" height="10" href="{link.format(scratch=scratch)}"/>'
    with pytest.raises(InputError, match="refers to other files"):
        picture_from(SVG.format(image).encode())


def test_a_picture_is_upright_opaque_and_without_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A camera"
    photo = opened(picture_from(file_of((40, 20), kind="JPEG", exif=exif)))
    assert (photo.size, dict(photo.getexif())) == ((20, 40), {})
    clear = opened(picture_from(file_of((4, 4), (0, 0, 0, 0), mode="RGBA")))
    assert clear.getpixel((0, 0)) == (255, 255, 255)


def test_the_limits_on_pictures(monkeypatch):
    entry = {"word": "cat", "picture": picture_from(file_of((20, 20)))}
    monkeypatch.setattr(schema, "MAX_PICTURES_LENGTH", len(entry["picture"]))
    assert schema.Crossword(words=[entry]).words[0].picture
    with pytest.raises(ValueError, match="too many pictures"):
        schema.Crossword(words=[entry], wishes={"versions": 2})
    monkeypatch.setattr(pictures, "MAX_PIXELS", 399)
    with pytest.raises(InputError, match="limit is 399 pixels"):
        picture_from(file_of((20, 20)))


def test_bytes_never_open_a_picture(folder):
    with pytest.raises(InputError, match="must be a file"):
        read_data("cat,private.png\n", picture_column=2)
    with pytest.raises(InputError, match=r"words\[0\].picture: .*data URI"):
        read_data('{"words": [{"word": "cat", "picture": "private.png"}]}')


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (uri_of(SVG.encode(), "svg+xml"), "a PNG or JPEG"),
        (uri_of(file_of((4, 4))) + '" onload="', "a PNG or JPEG"),
        (uri_of(file_of((4, 4)), "jpeg"), "not a JPEG"),
        (uri_of(file_of((99, 99))[:-60]), "damaged"),
        (uri_of(file_of((401, 4))), "400 pixels"),
    ],
    ids=lambda value: value[:20],
)
def test_a_saved_result_holds_only_small_sound_pictures(picture, cause):
    placed = {"entry": "at", "word": "AT", "row": 0, "col": 0, "direction": "down", "length": 2}
    result = {"objective": "area", "status": "feasible"}
    with pytest.raises(InputError, match=rf"placements\[0\].picture: .*{cause}"):
        read_result_data(json.dumps(result | {"placements": [placed | {"picture": picture}]}))
