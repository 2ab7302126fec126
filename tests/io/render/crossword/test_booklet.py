import re

import pytest
from fixtures.layouts import layout, pets, several, staircase, stored, unsolved, with_clues
from fixtures.printed import assert_margins_are_clear, pdf, size_mm, texts

from gridwright.io.errors import InputError, InputWarning
from gridwright.io.render.formats import pages, render, turned_for_the_page
from gridwright.io.render.options import Format, RenderOptions

TITLES = [f"Week {letter}" for letter in "ABCDEFGH"]


def booklet(*results, title=None):
    return several("puzzles", *results).replace(title=title)


def test_eight_puzzles_make_a_numbered_booklet_with_shared_key_pages():
    puzzles = [with_clues(stored("planets", title=title), title + " {}") for title in TITLES]
    document = pdf(booklet(*puzzles, title="#Autumn"), subtitle="Year 5", paper="6x9in")
    cover, *pages = texts(document)
    worksheets, keys = pages[:8], pages[8:]

    assert cover.startswith("#Autumn Year 5")
    contents = re.findall(r"(\d\. Week .|Answer key)[ .]+?(\d+)", cover)
    names = [f"{number}. {title}" for number, title in enumerate(TITLES, start=1)]
    assert contents == [(name, str(page)) for page, name in enumerate([*names, "Answer key"], 2)]
    assert [entry.get_title() for entry in document.get_toc()] == [*names, "Answer key"]

    for number, (title, page) in enumerate(zip(TITLES, worksheets, strict=True), start=1):
        assert page.startswith(f"{number} {title}")
        assert page.count(title) == 1 + 8, "its title and its own clues"
        assert "Name" not in page
    assert [page.split()[-1] for page in pages] == [str(n) for n in range(2, len(pages) + 2)]
    assert len(keys) == 2
    assert re.findall("Week .", " ".join(keys)) == TITLES
    assert "".join(keys).replace(" ", "").count("MERCURY") == 8
    assert {size_mm(page) for page in document} == {(152, 229)}
    assert_margins_are_clear(document)


@pytest.mark.parametrize(("key", "count"), [("last", 3), ("none", 2), ("only", 1)])
def test_a_booklet_without_a_title_has_no_cover(key, count):
    assert len(pdf(booklet(pets(), pets()), key=key)) == count


def test_a_key_that_is_too_large_to_share_gets_pages_of_its_own():
    large = with_clues(staircase(6)).replace(title="Large")
    keys = texts(pdf(booklet(pets(title="First"), large, pets(title="Last")), key="only"))
    assert [re.search("First|Large|Last", page)[0] for page in keys] == ["First", "Large", "Last"]


def test_puzzles_are_numbered_without_gaps_and_keep_their_own_language():
    first, second = texts(pdf(booklet(pets(), unsolved(), pets(language="fr")), key="none"))
    assert "Across" in first
    assert second.startswith("2 Mots croisés")


def test_a_revealed_word_need_be_in_only_one_puzzle():
    with pytest.warns(InputWarning, match="puzzle 1: QXZ is not in the grid"):
        pages = texts(pdf(booklet(pets(), with_clues(layout("QXZ"))), reveal=["qxz"], key="none"))
    assert "QXZ" in pages[1].replace(" ", "")


def test_each_puzzle_is_turned_for_its_page():
    tall = with_clues(layout(" ".join("ABCDEFGHIJ" * 2) + " A"))
    wide = turned_for_the_page(booklet(pets(), tall), RenderOptions(paper="30x12cm")).results[1]
    assert (wide.width, wide.height) == (21, 1)


def test_a_preview_has_a_picture_of_each_page():
    previews = pages(booklet(pets(), pets()), RenderOptions(paper="a5"))
    assert [b'width="148.000mm"' in page for page in previews] == [True] * 3


def test_a_format_of_one_puzzle_suggests_a_folder():
    with pytest.raises(InputError, match="-o FOLDER/ --format html"):
        render(booklet(pets(), pets()), Format.HTML)
