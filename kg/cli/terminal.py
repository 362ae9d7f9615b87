"""Text from documents and file names, made unable to steer the terminal."""

import re

# Control codes other than tab and line feed, and the marks that reverse the direction of text.
_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BREAKS = re.compile(f"(?:{_STEERING.pattern}|[\t\n])+")


def visible(text: str) -> str:
    """Control codes written out as JSON would write them, which keeps JSON text valid."""
    return _STEERING.sub(lambda code: f"\\u{ord(code[0]):04x}", text)


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)
