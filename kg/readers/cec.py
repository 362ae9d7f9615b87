"""A report in the XML of the Chinese Emergency Corpus. Only its text is read; its annotations are for training."""

import re

from lxml.etree import _Element as Element

from kg.readers.dates import find_date
from kg.readers.records import Record
from kg.readers.xml_prose import all_text

# The files are indented inside their sentences. A blank is the text's own only between two Latin words or numbers.
_LAYOUT = re.compile(r"(?<![A-Za-z0-9\s])\s++|(?<!\s)\s++(?![A-Za-z0-9])|(?<!\s)[^\S\n]*+\n\s*+")
_OUTLET = re.compile(r"来源[:：]\s*(\S+)")


def cec_record(body: Element) -> Record:
    time = body.find("ReportTime")
    byline = "" if time is None else all_text(time)
    outlet = None if time is None else _OUTLET.search(f"{byline} {time.tail or ''}")
    title = body.find("Title")
    return {
        "kind": "report",
        "title": None if title is None else all_text(title),
        "date": find_date(byline),
        "outlet": outlet[1] if outlet else None,
        "text": [text for content in body.iterfind("Content") for text in _paragraphs(content)],
    }


def _paragraphs(content: Element) -> list[str]:
    pieces = [content.text or "", *(piece for child in content for piece in (all_text(child), child.tail or ""))]
    return [text for piece in pieces if (text := _LAYOUT.sub("", piece))]
