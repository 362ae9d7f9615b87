"""Reports tagged in the Chinese Emergency Corpus's scheme, as JSON Lines or in its own XML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self

from lxml import etree
from pydantic import BaseModel, model_validator

from models.corpora.rows import read_rows
from models.errors import TrainingError

Role = Literal["trigger", "time", "location", "participant", "object"]

_XML_ROLES: dict[str, Role] = {
    "Denoter": "trigger",
    "Time": "time",
    "Location": "location",
    "Participant": "participant",
    "Object": "object",
}


class TaggedSpan(BaseModel):
    start: int
    end: int
    role: Role
    event: str | None = None
    type: str | None = None


class TaggedSentence(BaseModel):
    text: str
    spans: list[TaggedSpan]

    @model_validator(mode="after")
    def _check_spans(self) -> Self:
        self.spans.sort(key=lambda span: span.start)
        cursor = 0
        for span in self.spans:
            if not cursor <= span.start < span.end <= len(self.text):
                raise ValueError(f"span {span.start}-{span.end} is empty, overlaps another or leaves its sentence")
            cursor = span.end
        return self


class TaggedReport(BaseModel):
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
