"""Text with its spans marked. It is cut here, by code points: a browser would count a rare character as two."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from extractors.papers.results import Mention, PaperExtraction, PaperSentence
from extractors.reports.results import ReportSentence
from extractors.sections import TITLE, Section
from kg.pages.markup import Content, join, link, tag
from kg.workspace.texts import Extraction

_PAPER_LEGEND = {"uses": "used", "quotes": "quoted", "named": "only named", "named.data": "data set"}
_REPORT_LEGEND = {role: role for role in ("trigger", "time", "location", "participant", "object")}


class Mark(NamedTuple):
    start: int
    end: int
    style: str
    hint: str | None = None
    method: str | None = None
    """The id of the method that it links to."""


def highlighted(text: str, marks: Iterable[Mark]) -> Markup:
    pieces: list[Content] = []
    done = 0
    for start, end, style, hint, method in sorted(marks, key=lambda mark: mark[:2]):
        if (start := max(start, done)) < end:
            words = link(text[start:end], "methods", method=method) if method else text[start:end]
            pieces += [text[done:start], tag(f"mark.{style}", words, title=hint)]
            done = end
    return join([*pieces, text[done:]])


def legend(extraction: Extraction) -> Markup:
    names = _PAPER_LEGEND if isinstance(extraction, PaperExtraction) else _REPORT_LEGEND
    return tag("p.legend", (tag(f"mark.{style}", name) for style, name in names.items()))


def article(extraction: Extraction, sections: Sequence[Section], *, linked: bool, cited: int | None = None) -> Markup:
    """Every sentence, in its paragraph and under its heading. `linked` makes each method lead to its page."""
    is_paper = isinstance(extraction, PaperExtraction)
    names = {method.id: method.name for method in extraction.methods} if isinstance(extraction, PaperExtraction) else {}
    sentences: Sequence[PaperSentence | ReportSentence] = extraction.sentences
    paragraphs = list(_paragraph_numbers(sentences, sections))
    blocks: list[Content] = []
    for heading, in_section in groupby(range(len(sentences)), key=lambda position: sentences[position].section):
        if heading:
            blocks.append(tag("h3", "Title" if heading == TITLE else heading))
        for _, positions in groupby(in_section, key=paragraphs.__getitem__):
            spans = (
                tag(
                    "span.cited" if position == cited else "span",
                    highlighted(sentences[position].text, _marks(sentences[position], names, linked=linked)),
                )
                for position in positions
            )
            blocks.append(tag("p", Markup(" " if is_paper else "").join(spans)))
    return tag("article", blocks, lang="en" if is_paper else "zh-Hans")


def _marks(sentence: PaperSentence | ReportSentence, names: dict[str, str], *, linked: bool) -> Iterator[Mark]:
    for span in sentence.spans:
        if isinstance(span, Mention):
            relation = span.relation or "named"
            hint = f"{names.get(span.method, span.method)}: {_PAPER_LEGEND[relation]}"
            yield Mark(span.start, span.end, f"{relation}.{span.role}", hint, span.method if linked else None)
        else:
            yield Mark(span.start, span.end, span.role, ": ".join(filter(None, (span.role, span.type))))


def _paragraph_numbers(
    sentences: Iterable[PaperSentence | ReportSentence], sections: Sequence[Section]
) -> Iterator[int]:
    """Sentences are verbatim pieces of the text, in order, so the line breaks between them can be counted."""
    text = "\n".join(section.text for section in sections)
    number = done = 0
    for sentence in sentences:
        if sentence.section != TITLE and (start := text.find(sentence.text, done)) >= 0:
            number += text.count("\n", done, start)
            done = start + len(sentence.text)
        yield number
