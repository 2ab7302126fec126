"""The names that people give to the columns of a word list."""

import re
from typing import NamedTuple

from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.rows import Row
from gridwright.models.crossword.letters import spell


def _plain(name: str) -> str:
    """Without case, accents, spaces, a plural or a remark in brackets."""
    return "".join(spell(re.split(r"[(\[]", name[:50])[0], "en")).removesuffix("S")


def _names(text: str) -> list[str]:
    return [_plain(name) for name in text.split()]


# Likelier names first: of `Name, Answer`, the answer is the word.
_WORD_NAMES = _names(
    "answer word solution term entry entries phrase vocabulary vocab keyword "
    "réponse mot terme antwort lösung wort wörter begriff respuesta palabra "
    "término risposta parola parole resposta palavra antwoord woord svar ord sana vastaus kelime "
    "cevap λέξη απάντηση слово ответ מילה كلمة front name nom nombre"
)
_CLUE_NAMES = _names(
    "clue hint definition question meaning description translation prompt indice traduction "
    "hinweis frage bedeutung übersetzung beschreibung pista definición pregunta significado "
    "traducción definizione indizio domanda dica definição pergunta omschrijving vraag ledtråd "
    "ledetråd fråga vihje ipucu soru ορισμός вопрос определение подсказка הגדרה تعريف back"
)
_OTHER_NAMES = _names(
    "no nr number id score points level notes tags category topic example length "
    "country capital state city element symbol "
    "english french german spanish italian portuguese latin anglais français deutsch englisch "
    "español inglés italiano português"
)
_NAMES_IN_LABELS = _names("clue hint definition answer word term")
_ALL_NAMES = frozenset(_WORD_NAMES + _CLUE_NAMES + _OTHER_NAMES)


class Header(NamedTuple):
    """The columns that a row names, counted from 0."""

    word: int | None = None
    clue: int | None = None


def read_header(row: Row) -> Header | None:
    """What the row says if it is a header. `word,A unit of language` is an entry."""
    if not 2 <= len(row.filled) <= MAX_COLUMNS:
        return None
    names = [cell and _name_in(cell) for cell in row.cells]
    header = Header(_find(_WORD_NAMES, names), _find(_CLUE_NAMES, names))
    all_known = sum(name in _ALL_NAMES for name in names) == len(row.filled)
    all_labels = all(cell[0].isupper() and len(cell.split()) <= 2 for cell in row.filled)
    is_header = None not in header or all_known or (all_labels and header.clue is not None)
    return header if is_header else None


def is_beyond_doubt(row: Row) -> bool:
    """Whether a header names both columns in so many words."""
    names = [_plain(cell) for cell in row.filled]
    return None not in (_find(_WORD_NAMES, names), _find(_CLUE_NAMES, names))


def is_column_name(text: str) -> bool:
    return _plain(text) in _WORD_NAMES + _CLUE_NAMES


def _name_in(cell: str) -> str:
    """The known name in a label such as `French word` or `clue_text`."""
    whole, parts = _plain(cell), re.split(r"[\s_]+", cell[:50])
    if whole in _ALL_NAMES or len(parts) != 2 or parts[0].lower() in ("a", "an", "the"):
        return whole
    return next((name for name in _NAMES_IN_LABELS if name in map(_plain, parts)), whole)


def _find(wanted: list[str], names: list[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)
