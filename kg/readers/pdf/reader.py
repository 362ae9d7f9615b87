"""From a PDF's lines to a record."""

from collections.abc import Iterator

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.mending import vocabulary
from kg.readers.options import ReadOptions
from kg.readers.outline import to_sections
from kg.readers.pdf.blocks import to_blocks
from kg.readers.pdf.body import read_body
from kg.readers.pdf.front import front_blocks, read_front
from kg.readers.pdf.furniture import without_furniture
from kg.readers.pdf.headings import find_headings
from kg.readers.pdf.imprint import find_doi, find_published, publishers_blocks
from kg.readers.pdf.lines import Printed
from kg.readers.pdf.loading import load
from kg.readers.pdf.measure import find_measure
from kg.readers.pdf.title import find_title
from kg.readers.records import Record, to_documents


def read_pdf(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    printed = load(data)  # It names a scanned or encrypted file better than GROBID does.
    if options.grobid:
        from kg.readers.grobid import read_with_grobid  # httpx is slow to import

        return read_with_grobid(name, data, options.grobid, options)
    return to_documents([(name, pdf_record(printed))], options)


def pdf_record(printed: Printed) -> Record:
    pages, running = without_furniture(printed.pages)
    if not (blocks := to_blocks(pages)):
        raise InputError("the PDF has no text but its running heads; if it is a scan, run OCR on it first")
    words = vocabulary("\n".join(block.text for block in blocks))
    measure = find_measure(blocks)
    headings = find_headings(blocks, measure)
    title, title_blocks = find_title(front_blocks(blocks), running, measure, words, printed.properties["Title"])
    front = read_front(blocks, title_blocks, headings, measure, words)
    imprint = publishers_blocks(front.matter, blocks)
    doi = find_doi(printed.properties, running, imprint)
    return {
        "kind": "paper" if front.abstract and (front.keywords or doi) else None,
        "title": title,
        "abstract": front.abstract,
        "sections": to_sections(read_body(front.body, headings, measure, words)),
        "keywords": front.keywords,
        "doi": doi,
        "date": find_published(running, imprint, printed.pages[0].stamps),
    }
