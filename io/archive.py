"""Office files are ZIP archives of XML. They are opened within limits on their unpacked size."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, iterparse

from gridwright.io.limits import MAX_UNPACKED_BYTES, MAX_XML_TAGS, check_limit

# In xlsx, formatting alone may fill a million rows with these.
_EMPTY_CELL = re.compile(rb"<c [^<>]*/>")
_EMPTY_ROW = re.compile(rb"<row [^<>]*(?:/>|></row>)")


class Archive:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._zip = zipfile.ZipFile(BytesIO(data))
        self._tags = 0
        self.names = self._zip.namelist()

    def check_size(self) -> None:
        # zipfile unpacks no more than a member declares, so the declared sizes can be trusted.
        unpacked = sum(member.file_size for member in self._zip.infolist())
        check_limit(unpacked, MAX_UNPACKED_BYTES, "bytes in a file once it is unpacked")

    def read(self, name: str, size: int = -1) -> bytes:
        with self._zip.open(name) as member:
            return member.read(size)

    def elements(self, name: str, *tags: str) -> Iterator[Element]:
        """Each element with one of these tags, in any namespace. It is emptied after its turn."""
        xml = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", self.read(name)))
        self._tags += xml.count(b"<")
        check_limit(self._tags, MAX_XML_TAGS, "tags in a workbook")
        endings = tuple("}" + tag for tag in tags)
        for _, element in iterparse(BytesIO(xml)):
            if element.tag.endswith(endings):
                yield element
                element.clear()


def looks_like_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")
