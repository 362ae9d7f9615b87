"""Sentences as quotations that lead to their place in the document."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from extractors.sections import TITLE
from kg.pages.highlighting import Mark, highlighted
from kg.pages.markup import dotted, link, tag
from kg.pages.site import Site
from kg.pages.wording import UNTITLED


def most_telling(ids: Sequence[str]) -> str | None:
    """The first sentence that is not the first of its document, which is mostly the title."""
    return min(ids, key=lambda id: id.endswith(":0"), default=None)


class Evidence:
    """The sentences with these ids, fetched in one query."""

    def __init__(self, site: Site, ids: Iterable[str | None]) -> None:
        wanted = sorted(set(filter(None, ids)))
        self._sentences = {row["id"]: row for row in site.ask("sentences", ids=wanted)} if wanted else {}

    def quote(self, id: str | None, *, method: str | None = None, sourced: bool = True) -> Markup | None:
        """With `method`, only its mentions are marked. Without `sourced` the link names the section alone."""
        if not (row := self._sentences.get(id)):
            return None
        marks = (
            Mark(start, end, relation or "named")
            for start, end, mentioned, relation in row["mentions"]
            if method in (None, mentioned)
        )
        section = "Title" if row["section"] == TITLE else row["section"]
        words = (row["title"] or UNTITLED) if sourced else section or "In the text"
        source = link(words, "document", id=row["document"], at=row["position"])
        return tag(
            "blockquote",
            highlighted(row["text"], marks),
            tag("cite", dotted(source, tag("time", row["published"]) if sourced and row["published"] else None)),
        )
