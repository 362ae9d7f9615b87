"""Choosing what to correct: by search, or from the pairs that look like duplicates."""

from collections.abc import Callable, Sequence

import streamlit as st

from kg.pages import address, search
from kg.pages.markup import Content, dotted, heading, link, paged, show, tag
from kg.pages.review.duplicates import Pair
from kg.pages.review.history import offer
from kg.pages.site import Row, Site
from kg.pages.wording import UNTITLED, home_link
from kg.resolve.corrections import Correction

_MATCHES_SHOWN = 12
_PAIRS_SHOWN = 10


def review_link(label: str, id: str, text: str | None) -> Content:
    return link(text or UNTITLED, "review", view=f"{label.lower()}s", **{label.lower(): id})


def choose_subject(site: Site, label: str) -> Row | None:
    """The properties of the node that the URL names. Until it names one, a search."""
    name = label.lower()
    if (id := address.read(name)) and (node := site.node(label, id)):
        other = link(f"Choose another {name}", "review", view=f"{name}s")
        heading(
            node.get("name") or node.get("title") or UNTITLED,
            dotted(node.get("name_zh"), home_link(label, id, "Open its page"), other),
        )
        return node
    if text := search.search_box("Search", f"Find the {name} to correct", closes=(name,)):
        rows = search.find(site, label, text, limit=_MATCHES_SHOWN)
        items = (tag("p", review_link(label, row["id"], row["name"]), tag("small", search.detail(row))) for row in rows)
        show(tag("div.matches", items) if rows else tag("p.note", f"No {name} has these words in its name."))
    return None


def show_duplicates(
    site: Site, label: str, pairs: Sequence[Pair], merge: Callable[[str, str], Correction], detail: Callable[[Row], str]
) -> None:
    heading("Likely duplicates", "Merging puts the first into the second." if pairs else "None found.")
    with paged(pairs, _PAIRS_SHOWN) as shown:
        for lesser, greater, reason in shown:
            key = f"{lesser['id']}-{greater['id']}"
            with st.container(horizontal=True, vertical_alignment="center", key=f"row-{key}"):
                sides = (
                    tag("p", review_link(label, row["id"], row["name"]), tag("small", detail(row)))
                    for row in (lesser, greater)
                )
                show(tag("div.pair", sides, tag("small", reason)))
                offer(site, "Merge", merge(lesser["id"], greater["id"]), key=f"merge-{key}", primary=False)


def numbered(documents: Sequence[Row]) -> dict[str, str]:
    """Titles by id. A select box tells its options apart by their wording, and headlines repeat."""
    return {
        row["id"]: f"{rank}. {row['title'] or UNTITLED} ({row.get('published') or row.get('year') or 'undated'})"
        for rank, row in enumerate(documents, 1)
    }
