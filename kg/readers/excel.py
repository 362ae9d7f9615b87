"""Excel workbooks: every visible sheet that has a header."""

import io
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, islice

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.readers.archives import office_file
from kg.readers.options import ReadOptions
from kg.readers.records import to_documents
from kg.readers.tables import HEADER_ROWS, NO_HEADER, find_header, table_rows
from kg.readers.values import as_text

Sheet = tuple[str, Iterable[Iterable[object]]]
"""Its name and its rows."""


def read_xlsx(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    return _read_sheets(name, _xlsx_sheets(data), options)


def read_xls(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Failure]:
    return _read_sheets(name, _xls_sheets(data), options)


def _xlsx_sheets(data: bytes) -> Iterator[Sheet]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    for sheet in load_workbook(office_file(data), read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # many programs state them wrongly
            rows = sheet.iter_rows(values_only=True)
            yield sheet.title, ([unescape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def _xls_sheets(data: bytes) -> Iterator[Sheet]:
    import xlrd

    if xlrd.inspect_format(content=data) != "xls":  # databases export web pages and text under this suffix
        raise InputError("not the Excel 97 workbook that its name says; open it and save it as .xlsx")
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(cell.value), book.datemode)
        return None if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    for sheet in book.sheets():
        if not sheet.visibility:
            yield sheet.name, (map(value, row) for row in sheet.get_rows())


def _read_sheets(name: str, sheets: Iterable[Sheet], options: ReadOptions) -> Iterator[Document | Failure]:
    has_header = False
    for title, values in sheets:
        rows = (list(map(_cell_text, row)) for row in values)
        opening = list(islice(rows, HEADER_ROWS))
        known, index = find_header(opening)
        if known:
            has_header = True
            numbered = enumerate(chain(opening[index + 1 :], rows), index + 2)
            located = ((f"{name}, sheet {title}, row {number}", cells) for number, cells in numbered)
            yield from to_documents(table_rows(opening[index], located), options)
    if not has_header:
        raise InputError(NO_HEADER)


def _cell_text(value: object) -> str:
    return value.isoformat()[:10] if isinstance(value, date) else as_text(value)
