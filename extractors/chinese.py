"""One spelling for Chinese text, with every character left at its offset."""

import unicodedata
from functools import cache

from opencc import OpenCC


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


class _NarrowForms(dict[int, str]):
    """A `str.translate` table that learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        narrow = unicodedata.normalize("NFKC", character)
        if unicodedata.category(character) in ("Cc", "Cs") and character != "\n":
            narrow = " "
        self[code] = narrow if len(narrow) == 1 else character
        return self[code]


_NARROW_FORMS = _NarrowForms()


def fold(text: str) -> str:
    """Simplified script, with half-width digits, letters and punctuation; the length is unchanged."""
    simplified: str = _simplifier().convert(text.translate(_NARROW_FORMS))
    return simplified
