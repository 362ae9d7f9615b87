"""Reports tagged in the Chinese Emergency Corpus's scheme, as JSON Lines or in its own XML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from lxml import etree
from msgspec import Struct

from models.corpora.rows import check_spans, read_rows
from models.errors import TrainingError

Role = Literal["trigger", "time", "location", "participant", "object"]

_XML_ROLES: dict[str, Role] = {
    "Denoter": "trigger",
    "Time": "time",
    "Location": "location",
    "Participant": "participant",
    "Object": "object",
}


class TaggedSpan(Struct):
    start: int
    end: int
    role: Role
    event: str | None = None
    type: str | None = None


class TaggedSentence(Struct):
    text: str
    spans: list[TaggedSpan]

    def __post_init__(self) -> None:
        self.spans.sort(key=lambda span: span.start)
        check_spans(((span.start, span.end) for span in self.spans), self.text)


class TaggedReport(Struct):
    id: str
    sentences: list[TaggedSentence]


def read_tagged_reports(path: Path) -> list[TaggedReport]:
    """A JSON Lines file, an XML file, or a folder of XML files."""
    if path.is_dir():
        return [_read_xml(file) for file in sorted(path.rglob("*.xml"))]
    return [_read_xml(path)] if path.suffix == ".xml" else list(read_rows(path, TaggedReport))


def _read_xml(path: Path) -> TaggedReport:
    try:
        root = etree.parse(path, etree.XMLParser(resolve_entities=False, remove_comments=True))
    except (OSError, etree.XMLSyntaxError) as error:
        raise TrainingError(f"{path}: {error}") from error
    sentences = [_read_sentence(node) for node in root.iter("Sentence")]
    return TaggedReport(id=path.stem, sentences=[sentence for sentence in sentences if sentence.text])


def _read_sentence(node: etree._Element) -> TaggedSentence:
    text = ""
    spans = []
    for piece, element in _pieces(node):
        start, text = len(text), text + "".join(piece.split())
        if element is not None and len(text) > start:
            event = next((event.get("eid") for event in element.iterancestors("Event")), None)
            role = _XML_ROLES[str(element.tag)]
            spans.append(TaggedSpan(start=start, end=len(text), role=role, event=event, type=element.get("type")))
    return TaggedSentence(text=text, spans=spans)


def _pieces(node: etree._Element) -> Iterator[tuple[str, etree._Element | None]]:
    """The text under `node` in order, each piece with the element that gives it a role."""
    if node.tag in _XML_ROLES:
        yield "".join(map(str, node.itertext())), node
        return
    yield node.text or "", None
    for child in node:
        yield from _pieces(child)
        yield child.tail or "", None
