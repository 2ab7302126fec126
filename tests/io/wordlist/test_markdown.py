import pytest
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


@pytest.mark.parametrize(
    "page",
    [
        "# Birds\n\nLearn these.\n\n## Owl\n\nIt hoots\nat night.\n\n## Hen\nIt lays eggs.\n",
        "## O\n### **Owl**\nIt hoots at [night](n.md).\n\nSee: hen\n"
        "## H\n### Hen ###\nIt lays eggs.",
        "## Owl\n**Definition:** It hoots at night.\n\n**Example:** Tawny\n---\n"
        "## Hen\n> It lays eggs.",
        "## Owl\nIt hoots at night.\n```\n## not a term\nx\n```\n## Hen\n- It lays eggs.",
        '# Owl <a name="owl"></a>\nIt hoots at night.\n# Hen\nIt lays eggs.',
        "Owl\n: It hoots at night.\n\nHen\n: It lays eggs.\n",
    ],
)
def test_a_glossary(page):
    assert understood(page, "a.md")[:2] == ("OWL HEN", ["It hoots at night.", "It lays eggs."])


@pytest.mark.parametrize(
    "page",
    [
        "# Birds\nowl\n# Farm\nhen\n",
        "## Week 1\nowl\n## Week 2\nhen\n",
        "## Birds\nowl,It hoots at night.\n## Farm\nhen,It lays eggs.\n",
        "## Birds\n- owl: It hoots at night.\n## Farm\n- hen: It lays eggs.\n",
        "## Birds\nLearn these first.\n|Word|Clue|\n|-|-|\n|owl|Hoots|\n"
        "## Farm\nAnd then these.\n|Word|Clue|\n|-|-|\n|hen|Lays|\n",
    ],
)
def test_headings_above_groups_are_no_terms(page):
    assert understood(page, "a.md").answers == "OWL HEN"


def test_headings_above_phrases_are_no_terms():
    page = "## Cold\n- Ice cream\n- Iced tea\n## Warm\n- Hot dog\n- Apple pie\n"
    assert understood(page).answers == "ICECREAM ICEDTEA HOTDOG APPLEPIE"


def test_a_glossary_of_translations():
    assert understood("## gato\ncat\n## perro\ndog\n")[:2] == ("GATO PERRO", ["cat", "dog"])
