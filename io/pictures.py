"""Picture files as clues: each is found beside its list, and scaled down to be stored with it."""

import os
import re
import tempfile
import warnings
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from gridwright.io.errors import InputError, quoted
from gridwright.io.files import read_bytes
from gridwright.io.limits import MAX_FILE_BYTES, MAX_PIXELS, check_limit
from gridwright.io.wordlist.entries import Listed
from gridwright.models.crossword.fields import MAX_PICTURE_SIDE, MAX_PICTURES_LENGTH, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

_JPEG_QUALITY = 85
_SVG = re.compile(rb"<(?:\w+:)?svg[\s>]")
# At 72 pixels an inch, a point is a pixel.
_SVG_PAGE = f"""
#set page(width: auto, height: auto, margin: 0pt)
#let drawing(..size) = image("picture.svg", ..size)
#context {{
  let size = measure(drawing())
  let side = {MAX_PICTURE_SIDE}pt
  if size.width > size.height {{ drawing(width: side) }} else {{ drawing(height: side) }}
}}
"""


def with_pictures(entries: list[Listed], folder: Path) -> list[Listed]:
    """The entries, with each picture's file name replaced by the picture itself.

    A picture that cannot be used makes its row unusable.
    """
    total = 0

    @cache
    def load(name: str) -> str:
        return picture_from(read_bytes(_path_inside(folder, name)))

    loaded = []
    for entry in entries:
        if entry.picture and not entry.fault:
            try:
                entry = entry._replace(picture=load(entry.picture))
            except InputError as error:
                fault = f"the picture {quoted(entry.picture)}: {error.cause}"
                entry = entry._replace(picture=None, fault=fault)
            total += len(entry.picture or "")
            check_limit(total, MAX_PICTURES_LENGTH, "bytes of pictures, once they are scaled down")
        loaded.append(entry)
    return loaded


def files_of(entries: list[Listed], folder: Path) -> list[Path]:
    """The picture files that the entries name, and that exist."""
    paths = []
    for name in dict.fromkeys(entry.picture for entry in entries if entry.picture):
        with suppress(InputError):
            paths.append(_path_inside(folder, name))
    return paths


def picture_from(data: bytes) -> str:
    """The bytes of a PNG, JPEG or SVG file as the `picture` of an entry: a small data URI."""
    check_limit(len(data), MAX_FILE_BYTES, "bytes in a file")
    is_svg = data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and _SVG.search(data)
    image = _scaled_on_white(_rasterised(data) if is_svg else data)
    png, jpeg = BytesIO(), BytesIO()
    image.save(png, "PNG")
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    # A drawing is usually smaller as PNG, and a photograph as JPEG.
    if png.tell() <= jpeg.tell():
        return Picture(png.getvalue(), "png", *image.size).uri
    return Picture(jpeg.getvalue(), "jpeg", *image.size).uri


def _path_inside(folder: Path, name: str) -> Path:
    """A list from someone else must not copy other files of this computer into a worksheet."""
    if "://" in name:
        raise InputError("it is a web address; save the picture in the list's folder")
    if not name.isprintable():
        raise InputError("this is not a file name")
    root = Path(os.path.realpath(folder))
    path = Path(os.path.realpath(root / name.replace("\\", "/")))
    if not path.is_relative_to(root):
        raise InputError("it must be in the list's folder, or in a folder below it")
    if not os.path.isfile(path):  # noqa: PTH113 (Path raises on a long name)
        raise InputError("there is no such file in the list's folder")
    return path


def _scaled_on_white(data: bytes) -> "Image":
    """Upright, opaque, and without the camera's metadata, which may say where it was taken."""
    from PIL import Image, ImageOps

    size = (MAX_PICTURE_SIDE, MAX_PICTURE_SIDE)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of large pictures, which are limited here.
            image: Image.Image = Image.open(BytesIO(data), formats=["PNG", "JPEG"])
        image.draft("RGB", size)  # A JPEG is then decoded at a fraction of its size.
        check_limit(image.width * image.height, MAX_PIXELS, "pixels in a picture")
        if image.mode == "I;16":
            image = image.point(lambda level: level / 256)
        image = ImageOps.exif_transpose(image).convert("RGBA")
    except InputError:
        raise
    except Exception:  # Pillow raises errors of many types.
        raise InputError("it is not a PNG, JPEG or SVG picture, or it is damaged") from None
    image.thumbnail(size)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _rasterised(svg: bytes) -> bytes:
    """As a PNG. Typst runs no scripts, and can open no file outside the folder that it is given."""
    import typst

    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.typ")
        page.write_text(_SVG_PAGE)
        Path(folder, "picture.svg").write_bytes(svg)
        try:
            return typst.compile(page, root=Path(folder), format="png", ppi=72)
        except typst.TypstError:
            raise InputError("the SVG is damaged, or refers to other files") from None
