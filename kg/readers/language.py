"""Which language a text is in: by its script and, for Latin script, by its commonest words."""

import re
import unicodedata
from collections import Counter

ENGLISH = "English"
CHINESE = "Chinese"
HAN = re.compile(r"[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")

_WINDOW = 700
"""Characters taken from each of a long text's start, first third and second third."""
_MIN_KANA_SHARE = 0.1
_PLAINLY_ENGLISH_SHARE = 0.2
_MIN_FOREIGN_WORDS = 2
_MIN_FOREIGN_SHARE = 0.1
_MIN_OTHER_SCRIPT_LETTERS = 4

_KANA = re.compile(r"[\u3041-\u3096\u30a1-\u30fa]")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]+")
# A function word has another word after it. In `de/dx` and `se 0.1` it is a symbol.
_LEADING_WORD = re.compile(rf"\b{_LATIN_WORD.pattern}(?=(?:\s+|['’])[^\W\d])")
# Runs of four letters, since shorter ones in Greek are the symbols of English papers.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff]{4,}|[\uac00-\ud7af]+")
_NOT_LANGUAGE = re.compile(
    r"https?://[!-~]+|</?[a-z][ -;=?-~]*>|\bet al\b|(?<=[a-z]) ?\([ \u0370-\u1dff\u3041-\ud7af]+\)"
)
_SCRIPTS = {
    "ARABIC": "Arabic or Persian",
    "CYRILLIC": "Russian or other Cyrillic",
    "DEVANAGARI": "Hindi or other Devanagari",
    "HANGUL": "Korean",
}

_ENGLISH_WORDS = frozenset(
    "the of and to in is are was were for with that this by on from as at be we it which have has not or an its their "
    "using between during".split()
)
_FOREIGN_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "French": "le la les de des du un une et est sont dans pour sur avec par que qui nous ont été cette ce au "
        "aux en à",
        "German": "der die das und ist sind von mit für auf den dem des ein eine einer nicht wir wurde wurden im zu "
        "zur zum bei nach durch werden hat sich",
        "Spanish": "el la los las de del un una y es en para por con que se fue como al su sus más este esta",
        "Portuguese": "os de da do das dos um uma é são em para por com que se foi foram na nas nos não ao pelo pela",
        "Italian": "il lo la gli le di del della delle dei un una è sono con che nel nella si alla dell stato",
        "Dutch": "de het een en van zijn voor met dat op niet werd wordt door aan bij naar ook uit",
        "Indonesian": "yang dan di dengan untuk dari pada ini itu adalah dalam ke oleh tidak akan",
        "Turkish": "ve bir bu için ile olarak olan daha çok gibi sonra nedeniyle",
        "Polish": "się na nie jest oraz że przez dla od po przy został które",
        "Czech": "se na je že pro ve jsou byl byla bylo které při jako také",
        "Romanian": "și şi în de la cu pe din este sunt pentru au fost",
        "Vietnamese": "và của là các có được trong cho với những này đã tại người",
        "Swedish, Danish or Norwegian": "och og att är på för av af som med det til ikke inte har",
        "Finnish": "ja oli ovat että ei myös sekä joka tämä kanssa mukaan",
        "Hungarian": "az és hogy nem egy volt meg vagy miatt szerint",
    }.items()
}
# In `Rio de la Plata` and `van der Meer` these say nothing about the language around them.
_NAME_PARTICLES = re.compile(
    r"\b(?:(?:de[lnrs]?|della|d[aiou]|d[ao]s|l[aeo]s?|v[ao]n|el|al|y|et|en|sur) ){1,3}(?=[A-Z])"
)


def language_of(text: str) -> str | None:
    """The language's name in English; None for a text of numbers and symbols.

    Latin script is English until its words show otherwise, so that no short passage is refused.
    """
    sample = _NOT_LANGUAGE.sub(" ", _sample(text))
    words = _LATIN_WORD.findall(sample)
    han, kana = len(HAN.findall(sample)), len(_KANA.findall(sample))
    other = "".join(_OTHER_SCRIPT.findall(sample))
    if len(other) >= _MIN_OTHER_SCRIPT_LETTERS and len(other) > han + kana + sum(map(len, words)):
        script = unicodedata.name(other[0], "UNKNOWN").split()[0]
        return _SCRIPTS.get(script, script.title())
    if han + kana > len(words):
        return "Japanese" if kana > max(1, _MIN_KANA_SHARE * (han + kana)) else CHINESE
    return _latin_language(sample, words) if words else None


def _sample(text: str) -> str:
    if len(text) <= 3 * _WINDOW:
        return text
    return " ".join(text[start : start + _WINDOW] for start in (0, len(text) // 3, 2 * len(text) // 3))


def _latin_language(sample: str, words: list[str]) -> str:
    english = sum(word.lower() in _ENGLISH_WORDS for word in words)
    if english >= _PLAINLY_ENGLISH_SHARE * len(words):
        return ENGLISH
    # Capitals are left out: `LA`, `DES` and `El Niño` are English. Only the opening word has one by right.
    counts = Counter(_LEADING_WORD.findall(_NAME_PARTICLES.sub("", sample)))
    if words[0].istitle() and counts[words[0]]:
        counts[words[0].lower()] += 1

    def hits(language: str) -> int:
        return sum(counts[word] for word in _FOREIGN_WORDS[language])

    language = max(_FOREIGN_WORDS, key=hits)
    distinct = sum(len(word) > 1 or not word.isascii() for word in _FOREIGN_WORDS[language] if counts[word])
    needed = _MIN_FOREIGN_WORDS + any(map(str.isdigit, sample))  # a citation or a source may name a foreign body
    is_foreign = distinct >= needed and hits(language) > max(2 * english, _MIN_FOREIGN_SHARE * len(words))
    return language if is_foreign else ENGLISH
