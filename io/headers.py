"""The names that people give to the columns of a word list."""

import re
from typing import NamedTuple

from gridwright.io.rows import Row
from gridwright.models.crossword.letters import spell


def _plain(name: str) -> str:
    """Without case, accents, spaces, a plural or a remark in brackets."""
    return "".join(spell(re.split(r"[(\[]", name[:50])[0], "en")).removesuffix("S")


def _names(text: str) -> list[str]:
    return [_plain(name) for name in text.split()]


# Likelier names first: of `Name, Answer`, the answer is the word.
_WORD_NAMES = _names(
    "answer word solution term entry entries phrase vocabulary vocab keyword spelling-word "
    "vocabulary-word réponse mot terme antwort lösung wort wörter begriff respuesta palabra "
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
    "english french german spanish italian portuguese latin anglais français deutsch englisch "
    "español inglés italiano português"
)


class Header(NamedTuple):
    """The columns that a row names, counted from 0."""

    word: int | None
    clue: int | None

    @property
    def names_both(self) -> bool:
        return self.word is not None and self.clue is not None


def read_header(row: Row) -> Header | None:
    """What the row says if it is a header. `word,A unit of language` is an entry."""
    if len(row.filled) < 2:
        return None
    names = [_plain(cell) if cell else "" for cell in row.cells]
    header = Header(_find(_WORD_NAMES, names), _find(_CLUE_NAMES, names))
    all_known = all(name in _WORD_NAMES + _CLUE_NAMES + _OTHER_NAMES for name in names if name)
    return header if header.names_both or (all_known and any(names)) else None


def is_column_name(text: str) -> bool:
    return _plain(text) in _WORD_NAMES + _CLUE_NAMES


def _find(wanted: list[str], names: list[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)
