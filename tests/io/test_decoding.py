import pytest

from gridwright.io.decoding import decode
from gridwright.io.errors import InputError, InputWarning

TEXT = "thé\nœuf\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\v", "\u2028"])
def test_unicode_needs_no_option(encoding, line_break):
    assert decode(TEXT.replace("\n", line_break).encode(encoding)) == TEXT


def test_cp1252_is_a_guess_with_a_note():
    with pytest.warns(InputWarning, match="cp1252"):
        assert decode(TEXT.encode("cp1252")) == TEXT


@pytest.mark.parametrize(("text", "encoding"), [("кошка", "cp1251"), ("cat", "utf-16-le")])
def test_other_encodings_must_be_named(text, encoding):
    with pytest.raises(InputError, match="--encoding"):
        decode(text.encode(encoding))
    assert decode(text.encode(encoding), encoding) == text


def test_text_garbled_earlier_is_noted():
    with pytest.warns(InputWarning, match="line 1: 'Ã©'"):
        decode("thé".encode().decode("cp1252").encode())


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", None, "binary"),
        (b"cat\n\x1b[1mtoe", None, "line 2: a control character"),
        (b"%PDF-1.7", None, "a PDF"),
        ("thé\n".encode() + "thé".encode("cp1252"), None, "line 2: this is neither"),
        ("th\ufffd".encode(), None, "was lost"),
        (b"th\xe9", "utf-8", "not utf-8"),
        (b"cat", "klingon", "--encoding: 'klingon' is unknown"),
        (b"cat", "hex", "--encoding"),
    ],
)
def test_refusals(data, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(data, encoding)
