"""The names that people give to the columns of a word list."""

import re
from enum import Enum, auto
from functools import lru_cache

from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.rows import Row
from gridwright.models.crossword.letters import spell


class Role(Enum):
    WORD = auto()
    CLUE = auto()
    LANGUAGE = auto()
    EITHER = auto()
    """It may hold words or clues."""
    NEITHER = auto()


def _plain(name: str) -> str:
    """The name without case, accents, spaces, a plural or a remark in brackets."""
    plain = "".join(spell(re.split(r"[(\[]", name[:50])[0], "en"))
    return plain.removesuffix("S") if len(plain) > 3 else plain


# Likelier names come first: of `Term, Answer`, the answer is the word.
_NAMES = {
    Role.WORD: """answer correctanswer word solution term headword lemma entry entries phrase
        expression vocabulary vocab keyword réponse mot terme vocabulaire antwort lösung wort
        wörter begriff vokabel vokabeln respuesta palabra término vocabulario risposta parola
        parole resposta palavra antwoord woord woorden svar ord sana vastaus kelime cevap
        słowo λέξη απάντηση слово ответ מילה كلمة 単語 答え 单词 词语 단어""",
    Role.CLUE: """clue hint definition question meaning description translation prompt
        explanation gloss def indice traduction hinweis frage bedeutung übersetzung
        beschreibung erklärung pista definición pregunta significado traducción definizione
        indizio domanda traduzione dica definição pergunta tradução omschrijving betekenis
        vertaling vraag ledtråd ledetråd fråga vihje ipucu soru anlam tłumaczenie ορισμός
        вопрос определение подсказка перевод הגדרה تعريف 意味 ヒント 释义 意思 뜻""",
    Role.LANGUAGE: """english french german spanish italian portuguese dutch swedish norwegian
        danish finnish icelandic polish czech slovak hungarian romanian croatian serbian
        bulgarian russian ukrainian greek latin turkish arabic hebrew persian hindi urdu
        bengali tamil thai vietnamese indonesian malay tagalog chinese mandarin japanese
        korean swahili irish welsh catalan esperanto anglais français allemand espagnol
        italien deutsch englisch französisch spanisch italienisch latein español inglés
        francés alemán castellano italiano inglese francese tedesco português nederlands
        engels frans duits svenska engelska norsk engelsk dansk suomi englanti polski
        angielski česky čeština magyar türkçe ingilizce русский английский ελληνικά 日本語 英語 中文
        英文 한국어 영어 en fr de es it pt nl sv no da fi pl cs hu ro ru uk el la tr ar he hi zh ja
        jp ko eng fra fre deu ger spa esp ita por rus jpn""",
    Role.EITHER: """front back name nom nombre source target text q a country capital state
        city element symbol kanji kana hiragana hanzi simplified traditional singular
        infinitive synonym foreign native romaji pinyin""",
    Role.NEITHER: """nr number num id index rank score points level difficulty frequency count
        length note comment tag category topic theme group unit lesson chapter week deck date
        type class pos partofspeech wordtype wordclass gender article artikel plural example
        sentence pronunciation phonetic ipa reading transcription audio sound
        image picture url row col x y direction orientation option choice incorrect wrong
        catégorie niveau exemple kategorie beispiel wortart categoría nivel ejemplo""",
}
_ROLES = {_plain(name): role for role, names in _NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}


def column_for(role: Role, header: Row) -> int | None:
    """The column that the header gives this role, counted from 0. A whole name beats a part."""
    ranked = [
        (_plain(label) not in _ROLES, _RANKS[_name_in(label)], at)
        for at, label in enumerate(header.cells[:MAX_COLUMNS])
        if role_of(label) is role
    ]
    return min(ranked)[-1] if ranked else None


def role_of(label: str) -> Role | None:
    return _ROLES.get(_name_in(label))


def is_column_name(text: str) -> bool:
    return _ROLES.get(_plain(text)) in (Role.WORD, Role.CLUE)


def is_beyond_doubt(row: Row) -> bool:
    """Whether a row has a usual name for the words, such as Answer, and one for the clues."""
    return {Role.WORD, Role.CLUE} <= {_ROLES.get(_plain(cell)) for cell in row.filled}


def is_language(label: str) -> bool:
    """Whether it is a language's name. A code is not enough, since `no` and `it` are words too."""
    return role_of(label) is Role.LANGUAGE and len(label) > 3


@lru_cache(maxsize=1000)
def _name_in(label: str) -> str:
    """The known name in a label such as `French word`, `clue_text` or `exampleEN`."""
    whole = _plain(label)
    parts = re.split(r"[\s_.]+|(?<=[a-z])(?=[A-Z])", label[:50])
    if whole in _ROLES or len(parts) != 2 or parts[0].lower() in ("a", "an", "the", "to"):
        return whole
    # Where both parts are known, as in `word id` and `English word`, the more specific one counts.
    named = [name for name in map(_plain, parts) if name in _ROLES and len(name) > 1]
    if len(named) == 1 and not (is_column_name(named[0]) or is_language(named[0]) or "_" in label):
        return whole
    order = [Role.NEITHER, Role.CLUE, Role.WORD, Role.LANGUAGE, Role.EITHER]
    return min(named, key=lambda name: order.index(_ROLES[name]), default=whole)
