"""One method: its trend, its companions, and the sentences of the papers that use it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from kg.pages import address, palette
from kg.pages.charts import show_shares
from kg.pages.evidence import Evidence
from kg.pages.filters import Filters, in_address
from kg.pages.markup import dotted, figures, heading, link, note, notice, paged, table, tag, title
from kg.pages.site import Row, Site
from kg.pages.wording import READ_AS, explore_link, home_link

_VIEWS = {"used": "Papers that use it", "quoted": "Papers that only quote it", "together": "Used together with"}
_ALIASES_SHOWN = 4
_PAPERS_SHOWN = 15


def show_method_title(site: Site, id: str) -> bool:
    """False if the graph has no such method."""
    back = link("All methods", "methods")
    if not (method := site.node("Method", id)):
        notice(f"The graph has no method “{id}”. It may have been merged or rejected. ", back, kind="error")
        return False
    aliases = method.get("aliases", [])[:_ALIASES_SHOWN]
    title(
        method["name"],
        (method.get("family") or ("data set" if method.get("kind") == "data" else "method")).capitalize(),
        aliases and f"also {', '.join(aliases)}",
        above=dotted(
            back, explore_link("Method", id), link("Correct", "review", method=id) if site.may_change else None
        ),
    )
    return True


def show_method(site: Site, id: str, filters: Filters, years: Sequence[Row]) -> None:
    counts = site.ask("method-years", ids=[id], **filters)
    using, quoting = ([row for row in counts if row["used"] == wanted] for wanted in (True, False))
    used, quoted, total = (sum(row["papers"] for row in rows) for rows in (using, quoting, years))
    first = min(filter(None, (row["year"] for row in using)), default=None)
    figures(
        [
            ("Used by", f"{used:,}", f"{used / total:.1%} of these papers"),
            ("Only quoted by", f"{quoted:,}", f"{quoted / total:.1%} of these papers"),
            ("First used", first or "–", "among these papers"),
        ]
    )
    heading("Trend", "The share of each year's papers. Abstracts seldom quote, so they are kept apart from full texts.")
    show_trend(dict(zip(palette.RELATIONS, (using, quoting), strict=True)), palette.RELATIONS, years)
    heading("Evidence")
    if (view := address.switch("Evidence", "view", _VIEWS)) == "together":
        show_pairs(site, filters, method=id)
    else:
        _show_papers(site, id, filters, relation=view, papers=used if view == "used" else quoted)


def show_trend(papers: Mapping[str, Sequence[Row]], colours: Mapping[str, str], years: Sequence[Row]) -> None:
    """A line for each named count of papers, as a share of all the papers in `years`."""
    counts = Counter({(name, row["year"], row["text_level"]): row["papers"] for name in papers for row in papers[name]})
    shares = [
        row | {name: 100 * counts[name, row["year"], row["text_level"]] / row["papers"] for name in papers}
        for row in years
    ]
    show_shares(shares, colours, of="papers")


def show_pairs(site: Site, filters: Filters, *, method: str | None = None) -> None:
    if not (pairs := site.ask("method-pairs", method=method, **filters)):
        note("No two methods are used in one of these papers.")
        return
    evidence, kept = Evidence(site, (pair["sentence"] for pair in pairs)), in_address(filters)
    rows = (
        (
            link(pair["name"], "methods", method=pair["id"], **kept),
            link(pair["other_name"], "methods", method=pair["other"], **kept),
            pair["papers"],
            evidence.quote(pair["sentence"]),
        )
        for pair in pairs
    )
    table(("Method", "Used with", "Papers", "From one of them"), rows, numeric=("Papers",))


def _show_papers(site: Site, method: str, filters: Filters, *, relation: str, papers: int) -> None:
    if not papers:
        note("None of these papers.")
        return
    with paged(range(papers), _PAPERS_SHOWN) as ranks:
        shown = site.ask("method-papers", method=method, relation=relation, skip=ranks[0], limit=len(ranks), **filters)
        evidence = Evidence(site, (paper["sentence"] for paper in shown))
        rows = (
            (
                tag("time", paper["year"]),
                (home_link("Paper", paper["id"], paper["title"]), tag("small", READ_AS[paper["text_level"]])),
                evidence.quote(paper["sentence"], method=method, sourced=False),
            )
            for paper in shown
        )
        table(("Year", "Paper", "Sentence"), rows)
