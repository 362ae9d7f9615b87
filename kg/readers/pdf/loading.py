"""A PDF's bytes to its lines, or the reason why it has none."""

import threading
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from kg.errors import InputError
from kg.readers.pdf.lines import Page, Printed
from kg.readers.pdf.text_layer import read_lines

MAX_PAGES = 2_000

_LONGEST_STAMP = 300
_MIN_TEXT_PAGE_SHARE = 0.1
_MIN_LEGIBLE_SHARE = 0.4

_PDFIUM = threading.Lock()
"""PDFium is not thread-safe, even across documents. Every handle is opened and closed under this lock."""
_ENCRYPTED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)


def load(data: bytes) -> Printed:
    """Raises `InputError` for a file that is encrypted, damaged, scanned or too long."""
    printed = _open(data)
    pictures = sum(page.is_picture for page in printed.pages)
    text_pages = sum(bool(page.lines) and not page.is_picture for page in printed.pages)
    # An archive's scans come behind one typed cover sheet.
    if not text_pages or (pictures > 1 and text_pages <= max(1, _MIN_TEXT_PAGE_SHARE * pictures)):
        raise InputError("a scanned PDF, or one with no text layer; run OCR on it first")
    sample = "".join(line.text for page in printed.pages for line in page.lines[::10])
    if sum(map(str.isalnum, sample)) < _MIN_LEGIBLE_SHARE * len(sample):
        raise InputError("the PDF's fonts do not say which letters they draw; run OCR on it first")
    return printed


def _open(data: bytes) -> Printed:
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                if len(document) > MAX_PAGES:
                    raise InputError(f"longer than the limit of {MAX_PAGES:,} pages; split it")
                pages = [_page(document, number) for number in range(len(document))]
                return Printed(pages, {key: _property(document, key) for key in ("Title", "Subject", "doi")})
        except pypdfium2.PdfiumError as error:
            if error.err_code in _ENCRYPTED:
                raise InputError("an encrypted PDF; save a copy without its password") from None
            raise InputError("a damaged or incomplete PDF; download it again") from None


def _page(document: pypdfium2.PdfDocument, number: int) -> Page:
    with closing(document[number]) as page:
        lines, stamps = read_lines(page)
        is_bare = sum(len(line.text) for line in lines) <= _LONGEST_STAMP
        return Page(page.get_height(), lines, stamps, is_bare and _has_large_image(page))


def _has_large_image(page: pypdfium2.PdfPage) -> bool:
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return bool(sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 2)


def _property(document: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""
