"""What a dictionary writes around a word, and a crossword leaves out: `(se) lever`, `gato/a`."""

import re
from functools import cache
from typing import Literal

Remarks = Literal["keep", "drop"]
Articles = Literal["keep", "drop"]

ARTICLES = {
    "da": "en et at",
    "de": "der die das ein eine",
    "el": "ο η το οι τα ένας μια μία ένα",
    "en": "the a an to",
    "es": "el la los las un una unos unas",
    "fr": "le la les l' un une des",
    "it": "il lo la i gli le l' un uno una un'",
    "nl": "de het een 't",
    "no": "en ei et å",
    "pt": "o a os as um uma",
    "sv": "en ett att",
}
"""What vocabulary lists put before a word: an article, or the sign of an infinitive."""

_ARTICLE = "der|die|das|ein|eine|el|la|los|las|le|les|un|une|il|lo|de|het|the|to"
_IN_BRACKETS = re.compile(
    r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|（[^（）]*）|【[^【】]*】|\s/\S[^/]*/$"
)
# Two forms of one word in a phrase: el/la estudiante, gato/a negro/a.
_VARIANT = re.compile(rf"^({_ARTICLE})/(?:{_ARTICLE})(?= )|(\w{{3}})/-?(?:[aeo]s?|s)\b", re.I)
_GRAMMAR = re.compile(
    r"\s(?:n|v|vb|vt|adj|adv|prep|pl|n?\.?[mf]|sb|sth|qn|qch)\.?$"  # quick adj., tell sb
    r"|(?:\s[-–~¨]+\w{0,3}|[·.]n?es?)$"  # alto -a, étudiant·e
)
_ENDING = re.compile(rf"[-–~¨\"=]|(?:{_ARTICLE}|[mfns]|e[nr]?|pl)\b")
_BETWEEN_FORMS = re.compile(r"[/／;；]|[,，、](?!\d)")


def headword(entry: str, spelling_version: int = 2) -> str:
    """The entry without what is in brackets, its grammar and its further forms."""
    if entry.isalpha():
        return entry
    word = _IN_BRACKETS.sub("", entry).strip()
    word = _VARIANT.sub(lambda variant: variant[1] or variant[2], word)
    if (mark := _BETWEEN_FORMS.search(word)) and _separates_two_forms(mark, spelling_version):
        word = word[: mark.start()]
    word = _GRAMMAR.sub("", word.strip())
    return word if any(map(str.isalnum, word)) else entry


def without_article(entry: str, language: str | None) -> str:
    """`Mann` for `der Mann`, and `élève` for `l'élève`. At least two letters always remain."""
    article = _article_pattern(language).match(entry) if language in ARTICLES else None
    return entry[article.end() :] if article else entry


@cache
def _article_pattern(language: str) -> re.Pattern[str]:
    """It also matches a choice of articles, as in `el/la estudiante`."""
    article = "|".join(ARTICLES[language].replace("'", "['’ʼ]").split())
    return re.compile(rf"\s*(?:(?:{article})/)*(?:{article})(?:\s+|(?<=['’ʼ]))(?=\W*\w\W*\w)", re.I)


def _separates_two_forms(mark: re.Match[str], spelling_version: int) -> bool:
    """True of `sofa / couch` and `Tasse, -n`, but not of `AC/DC` or `Paris, Texas`."""
    before, after = mark.string[: mark.start()], mark.string[mark.end() :]
    first, second = before.strip(), after.strip()
    if len(first) > 2 and first[:3] == second[:3]:
        return True
    if mark[0] == "/" and first + second == before + after:
        both = first + second
        if any(map(str.islower, both)):
            return len(both) > len("kmh")
        # Capitals and digits make a name. A script without capitals, such as kana, does not.
        is_caseless = second[:1].isalpha() and not any(map(str.isupper, both))
        return is_caseless and spelling_version > 1
    if mark[0] == ",":
        is_a_sentence = first[:1].isupper() or second.endswith(("?", "!"))
        return bool(_ENDING.match(second)) or not is_a_sentence
    return True
