"""What the graph holds."""

import streamlit as st

from kg.pages import palette
from kg.pages.charts import show_events_by_year, show_shares
from kg.pages.markup import figures, heading, link, note, table, tag, title
from kg.pages.site import Row, Site
from kg.pages.wording import by_text_level, home_link

_SERIES = {"Usage sentences": palette.USED, "Quotation sentences": palette.QUOTED}


def show_overview(site: Site) -> None:
    title("Overview", "Research papers, the methods they use, and the events that they and the news tell of.")
    years, (holdings,) = site.ask("sentences-by-year"), site.ask("holdings")
    _show_holdings(years, holdings)
    if years:
        heading(
            "How papers speak of methods",
            "The share of each year's sentences that use a method, or quote another's use of one. "
            "Abstracts seldom quote, so they are kept apart from full texts.",
        )
        shares = [
            row | dict(zip(_SERIES, (row["usage_percent"], row["quotation_percent"]), strict=True)) for row in years
        ]
        show_shares(shares, _SERIES, of="sentences")
    if holdings["events"]:
        over_time, joined = st.columns([3, 2], gap="large")
        with over_time:
            heading("Events by hazard and year", "As these documents cover them, not how often they occur.")
            show_events_by_year(site.ask("events-by-year"))
        with joined:
            _show_joined(site)


def _show_holdings(years: list[Row], holdings: Row) -> None:
    papers = sum(row["papers"] for row in years)

    figures(
        [
            ("Papers", f"{papers:,}", by_text_level(years)),
            ("Methods and data sets", f"{holdings['methods']:,}", link("See the ranking", "methods")),
            ("News reports", f"{holdings['reports']:,}", link("Read one", "document")),
            ("Events", f"{holdings['events']:,}", link("See the map", "events")),
            ("In both papers and news", f"{holdings['joined']:,}", "events, joined across languages"),
        ]
    )


def _show_joined(site: Site) -> None:
    heading("Where research meets the news", "The most studied events that reports also tell of.")
    if not (events := site.ask("joined-events")):
        note("No event here has both a paper and a report.")
        return
    rows = (
        ((home_link("Event", row["id"], row["name"]), tag("small", row["name_zh"])), row["papers"], row["reports"])
        for row in events
    )
    table(("Event", "Papers", "Reports"), rows, numeric=("Papers", "Reports"))
