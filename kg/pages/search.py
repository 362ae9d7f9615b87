"""Finding nodes by name, in either language."""

import re
from collections.abc import Sequence

import streamlit as st

from kg.pages import address
from kg.pages.markup import note
from kg.pages.site import Row, Site
from kg.pages.wording import UNTITLED
from kg.phrases import counted

LABELS = ("Event", "Method", "Hazard", "Place", "Paper", "Report")
_CHOICES = 30
_TERM = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")


def find(site: Site, label: str, text: str, *, limit: int) -> list[Row]:
    """Every word must occur. Chinese has no spaces, so failing that every character will do: 汶川地震, 汶川县地震."""
    words = text.lower().split()
    for terms in (words, _TERM.findall(text.lower())):
        if rows := site.ask("find", terms=terms, limit=limit, **{label.lower(): "yes"}):
            break
    return [row | {"label": label} for row in rows]


def detail(row: Row) -> str:
    documents = row.get("documents") and counted(row["documents"], "document")
    return " · ".join(filter(None, (row.get("name_zh"), row.get("family"), row.get("date"), documents)))


def search_box(label: str, placeholder: str, *, closes: Sequence[str] = ()) -> str | None:
    """A new search drops the parameters in `closes` from the URL."""
    text = address.read("search")
    st.text_input(
        label,
        placeholder=placeholder,
        icon=":material/search:",
        label_visibility="collapsed",
        **address.bound("search", text or "", lambda new: address.update(search=new, **dict.fromkeys(closes))),
    )
    return text


def pick(site: Site, label: str, prompt: str, *, key: str, other_than: str | None = None) -> str | None:
    """A search with a choice among what it finds. Returns an id."""
    left, right = st.columns(2)
    if not (text := left.text_input(prompt, key=f"{key}-search", icon=":material/search:").strip()):
        return None
    rows = [row for row in find(site, label, text, limit=_CHOICES) if row["id"] != other_than]
    # A select box tells its options apart by their wording.
    names = {row["id"]: f"{rank}. {row['name'] or UNTITLED} · {detail(row)}" for rank, row in enumerate(rows, 1)}
    if not names:
        note(f"No other {label.lower()} matches.")
        return None
    return str(right.selectbox("Matches", names, format_func=names.__getitem__, key=f"{key}-match-{text}"))
