"""What a dictionary writes around a word, and a crossword leaves out: `(se) lever`, `gato/a`."""

import re
from typing import Literal

Remarks = Literal["keep", "drop"]

_ARTICLE = "der|die|das|ein|eine|el|la|los|las|le|les|un|une|il|lo|de|het|the|to"
_IN_BRACKETS = re.compile(
    r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|（[^（）]*）|【[^【】]*】|\s/\S[^/]*/$"
)
# A variant of one word in a phrase: el/la estudiante, gato/a negro/a.
_VARIANT = re.compile(rf"^({_ARTICLE})/(?:{_ARTICLE})(?= )|(\w{{3}})/-?(?:[aeo]s?|s)\b", re.I)
_GRAMMAR = re.compile(
    r"\s(?:n|v|vb|vt|adj|adv|prep|pl|n?\.?[mf]|sb|sth|qn|qch)\.?$"  # quick adj., tell sb
    r"|(?:\s[-–~¨]+\w{0,3}|[·.]n?es?)$"  # alto -a, étudiant·e
)
_ENDING = re.compile(rf"[-–~¨\"=]|(?:{_ARTICLE}|[mfns]|e[nr]?|pl)\b")
_BETWEEN_FORMS = re.compile(r"[/／;；]|[,，、](?!\d)")


def headword(entry: str) -> str:
    """The entry without what is in brackets, its grammar and its further forms."""
    if entry.isalpha():
        return entry
    word = _IN_BRACKETS.sub("", entry).strip()
    word = _VARIANT.sub(lambda variant: variant[1] or variant[2], word)
    if (mark := _BETWEEN_FORMS.search(word)) and _parts_two_forms(mark):
        word = word[: mark.start()]
    word = _GRAMMAR.sub("", word.strip())
    return word if any(map(str.isalnum, word)) else entry


def _parts_two_forms(mark: re.Match[str]) -> bool:
    """True of `sofa / couch` and `Tasse, -n`, but not of `AC/DC` or `Paris, Texas`."""
    before, after = mark.string[: mark.start()], mark.string[mark.end() :]
    first, second = before.strip(), after.strip()
    if len(first) > 2 and first[:3] == second[:3]:
        return True
    if mark[0] == "/" and first + second == before + after:
        is_a_name = not any(map(str.islower, first + second))
        return not is_a_name and len(first + second) > len("kmh")
    if mark[0] == ",":
        is_a_sentence = first[:1].isupper() or second.endswith(("?", "!"))
        return bool(_ENDING.match(second)) or not is_a_sentence
    return True
