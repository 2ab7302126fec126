"""The names that people give to the columns of a word list, and the row that holds them."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from statistics import mean

from gridwright.io.errors import note, quoted
from gridwright.io.limits import MAX_COLUMNS
from gridwright.io.wordlist.cells import NUMBER, capitals_of, is_latin
from gridwright.io.wordlist.rows import Row, Table, leave_out, sample
from gridwright.models.crossword.letters import spell

_MOST_TITLE_ROWS = 10
_LONGEST_NAME = 3


class Role(Enum):
    WORD = auto()
    CLUE = auto()
    LANGUAGE = auto()
    EITHER = auto()
    """It may hold words or clues."""
    NEITHER = auto()


def _plain(name: str) -> str:
    """Without case, accents, spaces, a plural or a remark in brackets."""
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
        infinitive synonym foreign native""",
    Role.NEITHER: """nr number num id index rank score points level difficulty frequency count
        length note comment tag category topic theme group unit lesson chapter week deck date
        type class pos partofspeech wordtype wordclass gender article artikel plural example
        sentence pronunciation phonetic ipa reading romaji pinyin transcription audio sound
        image picture url row col x y direction
        orientation option choice incorrect wrong catégorie niveau exemple kategorie
        beispiel wortart categoría nivel ejemplo""",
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


def with_header(table: Table, told: Sequence[object] = ()) -> Table:
    """The table without its header row, if it has one, and without the titles above that.

    The row that holds a name which the user `told` is the header, whatever it looks like.
    """
    rows = table.rows
    names = {name.casefold() for name in told if isinstance(name, str) and not name.isdigit()} - {
        "none"
    }
    top = list(enumerate(rows[: _MOST_TITLE_ROWS + 1]))
    named = [at for at, row in top if not names.isdisjoint(map(str.casefold, row.cells))]
    likely = [
        at
        for at, row in top
        if _may_be_titles(rows[:at], row) and is_header(row, sample(rows[at + 1 :]))
    ]
    # Of two rows of names, the upper one may only name groups of columns.
    likely.sort(key=lambda at: -mean(bool(role_of(label)) for label in rows[at].filled))
    if found := named or likely:
        header = rows[found[0]]
        leave_out(rows, rows[: found[0]], "title")
        if not named and not is_beyond_doubt(header):
            note(f"read {quoted(', '.join(header.filled))} as a header", header.line)
        # Lists that were pasted together repeat their header.
        body = [row for row in rows[found[0] :] if row.cells != header.cells]
        return table._replace(rows=body, header=header)
    if len(rows) > 2 and len(rows[0].filled) > 1 and any(_differences(rows[0], sample(rows[1:]))):
        first = quoted(", ".join(rows[0].filled))
        note(f"read {first} as an entry; if it is a header, delete it", rows[0].line)
    return table


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row names columns: by names that are known, or by being unlike the rows below."""
    labels = row.filled
    if not 2 <= len(labels) <= MAX_COLUMNS:
        return False
    roles = [role_of(label) for label in labels]
    if Role.WORD in roles and Role.CLUE in roles:
        return True
    if any(len(label.split()) > _LONGEST_NAME or NUMBER.fullmatch(label) for label in labels):
        return False
    if any(
        sum(r.cell(at) == cell for r in below) > len(below) / 2
        for at, cell in enumerate(row.cells)
        if cell
    ):
        return False
    unlike = _differences(row, below)
    known = [role for role in roles if role]
    if len(known) > len(labels) / 2:
        # In a list of languages or of grammar's terms, the rows below are as full of names.
        return sum(all(map(role_of, other.filled)) for other in below) <= len(below) / 2
    has_capitals = all(map(capitals_of, labels))
    is_plain = any(is_column_name(label) or _is_language(label) for label in labels)
    if is_plain and all(len(label.split()) <= 2 for label in labels):
        return has_capitals or any(unlike) or len(labels) > 2 or roles[1] is not None
    return (bool(known) or len(below) > 2) and all(unlike)


def is_beyond_doubt(row: Row) -> bool:
    """Whether a header names both columns in so many words."""
    return {Role.WORD, Role.CLUE} <= {_ROLES.get(_plain(cell)) for cell in row.filled}


def _is_language(label: str) -> bool:
    """Not by its code alone: `no` and `it` are words too."""
    return role_of(label) is Role.LANGUAGE and len(label) > 3


def _differences(row: Row, below: Sequence[Row]) -> list[bool]:
    """For each filled cell, whether it is unlike all those below it."""
    filled = [(at, cell) for at, cell in enumerate(row.cells[:MAX_COLUMNS]) if cell]
    return [_is_unlike(cell, [r.cell(at) for r in below if r.cell(at)]) for at, cell in filled]


def _is_unlike(label: str, cells: list[str]) -> bool:
    """As a name is above numbers, sentences, another script, or cells with fewer capitals."""
    return (
        bool(cells)
        and not NUMBER.fullmatch(label)
        and (
            all(map(NUMBER.fullmatch, cells))
            or (" " not in label and all(cell.count(" ") > 1 for cell in cells))
            or (is_latin(label[0]) and not any(is_latin(cell[0]) for cell in cells))
            or capitals_of(label) > max(map(capitals_of, cells))
        )
    )


def _may_be_titles(above: list[Row], header: Row) -> bool:
    """Below rows that are as full, `Word,Clue` is a header but `question,answer` an entry."""
    if all(len(row.filled) < len(header.filled) for row in above):
        return True
    has_groups = len(above) == 1 and all(map(capitals_of, above[0].filled))
    set_apart = has_groups or header.line > above[-1].line + 1
    if is_beyond_doubt(header):
        return set_apart or not "".join(header.cells).islower()
    return set_apart and all(map(_is_language, header.filled))


@lru_cache(maxsize=1000)
def _name_in(label: str) -> str:
    """The known name in a label such as `French word`, `clue_text` or `exampleEN`."""
    whole = _plain(label)
    parts = re.split(r"[\s_.]+|(?<=[a-z])(?=[A-Z])", label[:50])
    if whole in _ROLES or len(parts) != 2 or parts[0].lower() in ("a", "an", "the", "to"):
        return whole
    # Of `word id` and `English word`, the part that says more: no answers, then clues, then words.
    named = [name for name in map(_plain, parts) if name in _ROLES and len(name) > 1]
    if len(named) == 1 and not (is_column_name(named[0]) or _is_language(named[0]) or "_" in label):
        return whole
    order = [Role.NEITHER, Role.CLUE, Role.WORD, Role.LANGUAGE, Role.EITHER]
    return min(named, key=lambda name: order.index(_ROLES[name]), default=whole)
