import pytest
from fixtures.lists import understood

from gridwright.io.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:true\nA pet?\towl\nA bird?\then\n",
        "#separator:Pipe\n#columns:Meaning|Word\nA pet?|owl\nA bird?|hen\n",
        "#separator:,\n#columns:id,Term,Clue\n#guid column:1\nq7,owl,A pet?\nz!,hen,A bird?\n",
        "#html:true\n#notetype column:1\nBasic\towl<!-- <b> -->\tA pet?\nBasic\then\tA bird?\n",
        "#html:true\nowl\t<table><tr><td>A</td><td>pet?</td></tr></table>\nhen\tA&nbsp;bird?\n",
        '#html:true\n"<span style=""color: red"">owl</span>"\t"A\npet?"\nhen\tA bird?\n',
        "#html:true\n<style>b { top: 0 }</style><ruby>owl<rt>aul</rt></ruby>\tA pet?\nhen\tA bird?",
        "<b>owl</b>\tA pet?\nhen [sound:hen.mp3]\tA bird?\n",
    ],
)
def test_notes_as_anki_exports_them(text):
    read = understood(text)
    assert (read.answers, read.clues) == ("OWL HEN", ["A pet?", "A bird?"])


def test_each_cloze_is_an_answer_that_no_other_clue_gives_away():
    read = understood(
        "#html:true\nAn {{c1::<i>owl</i>}} eats {{c2::mice::animals}}.\t\nA bird?\then\n"
    )
    assert read.answers == "OWL MICE HEN"
    assert read.clues == ["An ___ eats ….", "An … eats ___ (animals).", "A bird?"]


def test_without_html_tags_are_text():
    assert understood("#html:false\nbold\t<b> in HTML\n").clues == ["<b> in HTML"]


@pytest.mark.parametrize(
    ("text", "answers", "clues"),
    [
        ("An {{c1,2::owl}} hoots.", "OWL", ["An ___ hoots."]),
        (
            "A {{c1::barn {{c2::owl::bird}}::two words}} eats {{c3::mice}}.",
            "BARNOWL OWL MICE",
            ["A ___ (two words) eats ….", "A barn ___ (bird) eats ….", "A … eats ___."],
        ),
        ("{{c1::{{c2::sea}} {{c3::cow}}}}!", "SEACOW SEA COW", ["___!", "___ …!", "… ___!"]),
    ],
)
def test_nested_and_shared_clozes(text, answers, clues):
    assert understood(text)[:2] == (answers, clues)


def test_a_cloze_that_is_not_closed_is_named():
    with pytest.raises(InputError, match=r"line 2: .* holds markup"):
        understood("An {{c1::owl}} hoots.\nA {{c1::hen} lays.\n")
