"""Which methods the chosen papers use, and which they only quote."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from kg.graph.store import LONGEST_TIMEOUT
from kg.pages import address, palette
from kg.pages.downloads import offer_csv
from kg.pages.filters import Filters, choose, in_address, known_values
from kg.pages.markup import Content, link, note, notice, paged, show, table, tag, title
from kg.pages.method import show_method, show_method_title, show_pairs, show_trend
from kg.pages.results import show_grid
from kg.pages.site import Row, Site
from kg.pages.wording import TEXT_LEVELS, by_text_level, lacking
from kg.phrases import counted

_VIEWS = {"ranking": "Ranking", "trend": "Trend", "together": "Used together", "table": "Paper-by-method table"}
_ORDERS = {"used": "Most used", "quoted": "Most often only quoted"}
_KINDS = {"method": "Methods", "data": "Data sets"}
_RANKS_SHOWN = 20
_RANKS_LISTED = 1000
_LEADERS_SHOWN = 5
_PREVIEW_PAPERS = 100


def show_methods(site: Site) -> None:
    if not (method := address.read("method")):
        title("Methods", "What papers use, against what they only quote from others.")
    elif not show_method_title(site, method):
        return
    filters = _choose_papers(site)
    years = site.ask("sentences-by-year", **filters)
    _show_population(site, filters, years)
    if not years:
        notice("No paper fits these filters.")
    elif method:
        show_method(site, method, filters, years)
    else:
        _show_view(site, filters, years)


def _choose_papers(site: Site) -> Filters:
    return choose(site, "Study area", lambda: {"text_level": address.choice("Text", "text_level", TEXT_LEVELS)})


def _show_population(site: Site, filters: Filters, years: Sequence[Row]) -> None:
    papers = counted(sum(row["papers"] for row in years), "paper")
    sentences = [f"{papers}: {by_text_level(years)}." if years else None]
    by_year = filters["from"] or filters["to"]
    if by_year or filters["place"]:
        (gaps,) = site.ask("paper-gaps", hazard=filters["hazard"], text_level=filters["text_level"])
        sentences += [
            lacking(gaps["undated"] if by_year else 0, "paper", "a year", "left out"),
            lacking(gaps["unplaced"] if filters["place"] else 0, "paper", "a study area", "left out"),
        ]
    note(*sentences)


def _show_view(site: Site, filters: Filters, years: Sequence[Row]) -> None:
    views, *narrowing = st.columns([6, 2, 2, 2], vertical_alignment="bottom")
    with views:
        view = address.switch("View", "view", _VIEWS)
    if view == "together":
        show_pairs(site, filters)
    elif view == "table":
        _show_table(site, filters)
    else:
        with narrowing[0]:
            family = address.choice(
                "Family", "family", {name: name.capitalize() for name in known_values(site, "family")}
            )
        with narrowing[1]:
            kind = address.choice("Kind", "kind", _KINDS)
        with narrowing[2]:
            order = address.choice("Order", "order", {"quoted": _ORDERS["quoted"]}, placeholder=_ORDERS["used"])
        order = "quoted" if order else "used"
        methods = site.ask("method-ranking", family=family, kind=kind, order=order, limit=_RANKS_LISTED, **filters)
        if not methods:
            notice("These papers name no such method.")
        elif view == "trend":
            _show_trends(site, methods, filters, years)
        else:
            _show_ranking(methods, filters, papers=sum(row["papers"] for row in years))


def _show_ranking(methods: Sequence[Row], filters: Filters, *, papers: int) -> None:
    most = max(row["used"] + row["quoted"] for row in methods)

    def cells(row: Row) -> tuple[Content, ...]:
        lengths = zip((row["used"], row["quoted"]), palette.RELATIONS.values(), strict=True)
        bar = (tag("i", style=f"width: {length / most:.2%}; background: {colour}") for length, colour in lengths)
        return (
            link(row["name"], "methods", method=row["id"], **in_address(filters)),
            tag("small", row["family"]),
            tag("div.bar", bar),
            f"{row['used']:,}",
            f"{row['used'] / papers:.1%}",
            f"{row['quoted']:,}",
        )

    show(palette.colour_key(palette.RELATIONS))
    numbers = ("Used by", "Share of papers", "Only quoted by")
    with paged(methods, _RANKS_SHOWN) as shown:
        table(("Method", "Family", "Papers", *numbers), map(cells, shown), numeric=numbers)
    if len(methods) == _RANKS_LISTED:
        note(f"These are the first {_RANKS_LISTED:,}. The paper-by-method table has them all, and Explore finds any.")


def _show_trends(site: Site, methods: Sequence[Row], filters: Filters, years: Sequence[Row]) -> None:
    leaders = {row["id"]: row["name"] for row in methods[:_LEADERS_SHOWN]}
    relation = "quoted" if address.read("order") else "used"
    counts = site.ask("method-years", ids=list(leaders), **filters)
    papers = {
        f"{rank}. {name}": [row for row in counts if row["id"] == id and row["used"] == (relation == "used")]
        for rank, (id, name) in enumerate(leaders.items(), 1)
    }
    note(f"The share of each year's papers that {'use' if relation == 'used' else 'only quote'} the leading methods.")
    show_trend(papers, dict(zip(papers, palette.SERIES, strict=False)), years)


def _show_table(site: Site, filters: Filters) -> None:
    cypher, values = site.bind("paper-method-table", **filters)
    with st.container(horizontal=True, vertical_alignment="center"):
        note(
            "A row for each method that a paper uses or quotes. A paper in which none was found keeps a row.",
            f"Up to {_PREVIEW_PAPERS} papers are shown; the download has them all, and more columns.",
        )
        offer_csv("paper-method-table", partial(site.store.query, cypher, values, timeout=LONGEST_TIMEOUT))
    show_grid(site.run(*site.bind("table-preview", limit=_PREVIEW_PAPERS, **filters)))
