"""PDF: lines from PDFium, grouped into blocks, of which the prose is kept."""

from kg.readers.pdf.reader import read_pdf

__all__ = ["read_pdf"]
