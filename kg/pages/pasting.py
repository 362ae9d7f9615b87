"""Extraction from pasted text, which is kept nowhere."""

import datetime
import threading

import streamlit as st
from msgspec.structs import replace

from kg.documents import Document, Failure
from kg.errors import InputError
from kg.ingest.models import Extractors, Models
from kg.ingest.pool import Pool
from kg.ingest.tasks import Extracting
from kg.ingest.workers import WorkerDiedError
from kg.pages.findings import show_findings
from kg.pages.markup import note
from kg.pages.site import Site
from kg.readers import ReadOptions, read
from kg.workspace.texts import Extraction, text_of

MOST_CHARACTERS = 50_000
_NAME = "pasted.txt"
_EARLIEST = datetime.date(1900, 1, 1)


def show_pasting(site: Site) -> None:
    with st.form("pasting", border=False):
        text = st.text_area("English research prose or a Chinese news report", height=160)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            published = st.date_input("Published, if known", None, _EARLIEST, format="YYYY-MM-DD", width=200)
            is_submitted = st.form_submit_button("Analyse", type="primary")
            note("The text is not ingested, and stays out of the URL.")
    if is_submitted and text.strip():
        document = _read(text, published)
        with st.spinner("Reading"):
            extraction = _extract(document, Extractors.using(Models.of(site.workspace.path)))
        show_findings(document, extraction, linked=False)


def _read(text: str, published: datetime.date | None) -> Document:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"This text has {len(text):,} characters. Paste at most {MOST_CHARACTERS:,}, or ingest it.")
    match list(read(_NAME, text.encode(errors="replace"), ReadOptions())):
        case [Document() as document]:
            return replace(document, date=published.isoformat(), year=published.year) if published else document
        case [Failure(cause=cause), *_]:
            raise InputError(f"This text cannot be read: {cause}")
        case _:
            raise InputError("This is not one paper or report. Ingest it as a file.")


def _extract(document: Document, extractors: Extractors) -> Extraction:
    """In another process, since Python code here would slow every visitor's page."""
    pool, turn = _pool(extractors)
    with turn:
        future = pool.submit(Extracting([(_NAME, text_of(document))]))
    try:
        (outcome,) = pool.collect(future)
    except WorkerDiedError:
        raise InputError("The process that read this text crashed") from None
    if isinstance(outcome, Failure):
        raise InputError(outcome.cause)
    extraction: Extraction = outcome
    return extraction


@st.cache_resource(
    show_spinner=False, max_entries=1, hash_funcs={Extractors: repr}, on_release=lambda kept: kept[0].close()
)
def _pool(extractors: Extractors) -> tuple[Pool, threading.Lock]:
    return Pool(1, extractors), threading.Lock()
