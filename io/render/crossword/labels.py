"""The fixed words on a sheet, in the puzzle's language."""

import tomllib
from collections.abc import Mapping
from functools import cache

import regex

from gridwright.io.render.crossword import TEMPLATES
from gridwright.models.crossword.letters import Language

RIGHT_TO_LEFT_LANGUAGES = ("ar", "he")


@cache
def labels_in(language: Language) -> Mapping[str, str]:
    translations = tomllib.loads((TEMPLATES / "labels.toml").read_text(encoding="utf-8"))
    return dict(translations[language])


def guess_language(text: str) -> Language:
    """English, unless the text needs a page that runs from right to left."""
    letters = len(regex.findall(r"\p{Letter}", text))
    scripts: dict[Language, str] = {"he": r"\p{Hebrew}", "ar": r"\p{Arabic}"}
    for language, script in scripts.items():
        if 2 * len(regex.findall(script, text)) > letters:
            return language
    return "en"
