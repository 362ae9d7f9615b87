"""The part of the graph that a user has opened. A node's key is `Label:id`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from kg.graph.schema import LABELS
from kg.pages.canvas import Dot, Line
from kg.pages.site import Row, Site
from kg.pages.wording import UNTITLED, caption

PAGE_SIZE = 14
_MOST_PAGES = 60
"""Beyond this a picture shows nothing, and a URL could keep the server busy."""


@dataclass
class Exploration:
    dots: dict[str, Dot] = field(default_factory=dict)
    lines: dict[str, Line] = field(default_factory=dict)
    line_properties: dict[str, Row] = field(default_factory=dict)
    pages: Counter[str] = field(default_factory=Counter)
    """How many pages of each node's neighbours are open."""

    @property
    def is_full(self) -> bool:
        return self.pages.total() >= _MOST_PAGES


def properties_of(site: Site, key: str) -> Row | None:
    label, _, id = key.partition(":")
    return site.node(label, id) if label in LABELS and id.strip() else None


def degree(site: Site, key: str) -> int:
    return int(site.ask("degree", **_naming(key))[0]["total"])


def _naming(key: str) -> dict[str, str]:
    label, _, id = key.partition(":")
    return {label.lower(): id}


def explore(site: Site, root: str, opened: Sequence[str]) -> Exploration | None:
    """The root with a page of its neighbours, and another page for each time that a key is in `opened`."""
    if not (properties := properties_of(site, root)):
        return None
    found = Exploration(dots={root: Dot(root, root.partition(":")[0], caption(properties))})
    for key, pages in Counter([root, *opened][:_MOST_PAGES]).items():
        if key in found.dots:
            found.pages[key] = pages
            limit = pages * PAGE_SIZE
            _add_neighbours(found, key, site.ask("neighbours", limit=limit, **_naming(key)), limit)
    return found


def _add_neighbours(found: Exploration, key: str, kinds: Sequence[Row], limit: int) -> None:
    """The kinds take turns, so that a thousand reports do not hide three papers. Bare sentences come last."""

    def in_turns(of_sentences: bool) -> list[tuple[int, int]]:
        queues = (
            [(kind, member) for member in range(len(row["members"]))]
            for kind, row in enumerate(kinds)
            if (row["type"] == "HAS_SENTENCE" and row["outward"]) == of_sentences
        )
        return list(filter(None, chain.from_iterable(zip_longest(*queues))))

    for kind, position in sorted((in_turns(False) + in_turns(True))[:limit]):
        row, member = kinds[kind], kinds[kind]["members"][position]
        other = f"{row['label']}:{member['id']}"
        found.dots.setdefault(other, Dot(other, row["label"], member["name"] or UNTITLED))
        source, target = (key, other) if row["outward"] else (other, key)
        line = Line(f"{source}>{row['type']}>{target}", row["type"], source, target)
        found.lines[line.id], found.line_properties[line.id] = line, member["properties"]
