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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["•\tcat\n\uf0b7", "½ € É", "·", "# coding: cp1252\nété"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_never_taken_for_cp1252(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_other_encodings_must_be_named():
    with pytest.warns(InputWarning, match="--encoding"):
        decode("кошка".encode("cp1251"))
    with pytest.raises(InputError, match="--encoding"):
        decode("cat".encode("utf-16-le"))
    assert decode("кошка".encode("cp1251"), "cp1251") == "кошка"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", None, "binary"),
        (b"cat\n\x1b[1mtoe", None, "line 2: a control character"),
        (b"%PDF-1.7", None, "a PDF"),
        ("th\ufffd".encode(), None, "was lost"),
        (b"th\xe9", "utf-8", "not utf-8"),
        (b"cat", "klingon", "--encoding: 'klingon' is unknown"),
        (b"cat", "hex", "--encoding"),
    ],
)
def test_refusals(data, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(data, encoding)


def test_the_note_quotes_a_word_as_it_was_read():
    with pytest.warns(InputWarning, match="line 2: .*gives 'êîò'"):
        decode("word,clue\nкот,cat\n".encode("cp1251"))
