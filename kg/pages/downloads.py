"""Download buttons. The file is made only when one is pressed."""

import io
from collections.abc import Callable

import msgspec
import streamlit as st

from kg.export.spreadsheet import write_sheet
from kg.graph.table import Table


def offer_csv(name: str, table: Callable[[], Table]) -> None:
    _offer("Download CSV", f"{name}.csv", lambda: as_csv(table()))


def offer_json(name: str, table: Callable[[], Table]) -> None:
    _offer("Download JSON", f"{name}.json", lambda: msgspec.json.encode(table().records()))


def as_csv(table: Table) -> bytes:
    sheet = io.StringIO(newline="")
    write_sheet(sheet, table.columns, table.rows)
    return sheet.getvalue().encode()


def _offer(label: str, file_name: str, content: Callable[[], bytes]) -> None:
    st.download_button(label, content, file_name, on_click="ignore", icon=":material/download:", key=file_name)
