"""XML: parsed without touching another file, then read by the scheme that its root names."""

import re
from collections.abc import Iterator
from html.entities import html5

from lxml import etree

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.cec import cec_record
from kg.readers.decoding import decode
from kg.readers.jats import jats_record
from kg.readers.options import ReadOptions
from kg.readers.records import to_documents
from kg.readers.tei import tei_record

_SCHEMES = {"article": jats_record, "TEI": tei_record, "Body": cec_record}
_COLLECTIONS = ("pmc-articleset", "articles", "teiCorpus")
_NAMED_ENTITY = re.compile(r"&([A-Za-z][A-Za-z0-9]{1,31};)")


def read_xml(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    """JATS, GROBID's TEI or CEC."""
    try:
        root = _parse(data)
    except etree.XMLSyntaxError as error:
        yield Failure(f"{name}:{error.lineno}", f"not well-formed XML: {' '.join(error.msg.split())}")
        return
    if root.tag in _COLLECTIONS:
        sources = [(f"{name}:{node.sourceline}", node) for node in root if node.tag in _SCHEMES]
    elif root.tag in _SCHEMES:
        sources = [(name, root)]
    else:
        raise InputError(f"XML with the root <{root.tag}> is not JATS, TEI or CEC")
    yield from to_documents(((source, _SCHEMES[node.tag](node)) for source, node in sources), options)


def _parse(data: bytes) -> etree._Element:
    """The tree, with no namespace on any tag."""
    # JATS takes `&ndash;` and its like from a DTD, which we never load. HTML has the same names.
    text = _NAMED_ENTITY.sub(_numeric_entity, decode(data).lstrip())
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    root = etree.fromstring(text.encode(), parser)
    for node in root.iter("{*}*"):
        node.tag = node.tag.rpartition("}")[2]
    return root


def _numeric_entity(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(entity[1], "")) or entity[0]
