"""HTML in which text stays text.

Streamlit reads Markdown in nearly every label and message, so words from documents, URLs or errors go through here.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, TypeVar

import streamlit as st
from markupsafe import Markup, escape

from kg.pages import address

Content = str | int | float | Iterable["Content"] | None
T = TypeVar("T")

_PAGE_BUTTONS = 7


def join(content: Content) -> Markup:
    if isinstance(content, str | int | float):
        return escape(content)
    return Markup().join(map(join, content or ()))


def tag(selector: str, *content: Content, **attributes: str | None) -> Markup:
    """`selector` is an element's name with its classes, as in CSS: `p.note`."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(classes), **attributes}
    written = (Markup(' {}="{}"').format(key, value) for key, value in given.items() if value)
    return Markup("<{0}{1}>{2}</{0}>").format(name, join(written), join(content))


def show(*content: Content) -> None:
    st.html(tag("div.kg", *content))


def link(text: Content, path: str, /, **values: address.Value) -> Markup:
    return tag("a.inward", text, href=address.href(path, **values))


def outward_link(text: str, url: str | None) -> Markup | None:
    if not (url and url.lower().startswith(("http://", "https://"))):
        return None
    return tag("a", text, href=url, target="_blank", rel="noopener noreferrer")


def dotted(*parts: Content) -> Markup:
    return Markup(" · ").join(join(part) for part in parts if part)


def title(text: str, *details: Content, above: Content = None) -> None:
    show(tag("header", above and tag("p.above", above), tag("h1", text), tag("p.details", dotted(*details))))


def heading(text: str, explanation: Content = None) -> None:
    show(tag("h2", text), explanation and tag("p.note", explanation))


def note(*sentences: Content) -> None:
    if any(sentences):
        show(tag("p.note", Markup(" ").join(map(join, filter(None, sentences)))))


def notice(*content: Content, kind: Literal["info", "done", "error"] = "info") -> None:
    show(tag(f"div.notice.{kind}", *content, role="alert" if kind == "error" else "status"))


def figures(cards: Iterable[tuple[str, Content, Content]]) -> None:
    """Each has a name, a value and a remark."""
    parts = ((tag("span", name), tag("strong", value), tag("small", remark)) for name, value, remark in cards)
    show(tag("div.figures", (tag("div", part) for part in parts)))


def facts(pairs: Iterable[tuple[str, Content]]) -> Markup:
    return tag("dl", ((tag("dt", name), tag("dd", value)) for name, value in pairs if value not in (None, "")))


def table(headers: Sequence[str], rows: Iterable[Sequence[Content]], *, numeric: Collection[str] = ()) -> None:
    classes = [".number" if header in numeric else "" for header in headers]

    def line(name: str, cells: Sequence[Content]) -> Markup:
        return tag("tr", (tag(name + style, cell) for style, cell in zip(classes, cells, strict=True)))

    show(tag("table", tag("thead", line("th", headers)), tag("tbody", (line("td", row) for row in rows))))


@contextmanager
def paged(rows: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Yields the part of a long list that the URL asks for, and then shows a control to turn to the others."""
    pages = max(-(-len(rows) // size), 1)
    page = address.read_number(address.PAGE, 1, pages) or 1
    start = (page - 1) * size
    yield rows[start : start + size]
    if pages > 1:
        with st.container(horizontal=True, vertical_alignment="center"):
            note(f"{start + 1:,} to {min(start + size, len(rows)):,} of {len(rows):,}")
            st.pagination(
                pages,
                width=45 * (min(pages, _PAGE_BUTTONS) + 2),
                max_visible_pages=_PAGE_BUTTONS,
                **address.bound(address.PAGE, page),
            )
