"""Numbers written in digits, in Chinese numerals, or in both."""

NUMERAL = "零〇一二两三四五六七八九十"
NUMBER = (
    rf"(?<![\d.{NUMERAL}百千万])(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d{{1,9}}(?:\.\d{{1,4}})?|[{NUMERAL}百千万])"
    rf"(?:[百千万亿][\d{NUMERAL}]{{0,4}}|(?<!\d)[{NUMERAL}]){{0,8}}"
)
"""A pattern for 17, 1,200, 1.2万, 两 and 一万四千."""
SMALL_NUMBER = r"(?:\d{1,2}|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
"""A pattern for the number of a month or a day."""


def read_number(text: str) -> int | None:
    """The whole number that `text` spells, if it spells one."""
    text = text.replace(",", "")
    if text.isdecimal():
        return int(text)
    from cn2an import cn2an  # Slow to import, and most reports write digits.

    try:
        value = cn2an("一" + text if text[0] in "百千万" else text, "smart")
    except (ValueError, KeyError):
        return None
    return round(value) if abs(value - round(value)) < 1e-6 else None
