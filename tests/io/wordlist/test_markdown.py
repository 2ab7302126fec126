from fixtures.lists import understood

PAGE = """\
# Birds

Learn these by Friday.

| Word | Clue |
|:-----|-----:|
| **owl** | Hoots<br>at night |
| [hen](hen.md) | Lays \\| broods |

## Trees

Clue | Word
--- | ---
Has acorns | `oak`
"""


def test_the_tables_of_a_page_are_read_and_its_other_lines_noted():
    read = understood(PAGE, "notes.md")
    assert (read.answers, read.clues) == (
        "OWL HEN OAK",
        ["Hoots at night", "Lays | broods", "Has acorns"],
    )
    assert [note.split(":")[0][-2:].strip() for note in read.notes.split("\n")] == ["1", "3", "10"]
