"""Events on a map, on a timeline and in a list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from extractors.places.gazetteer import all_places
from kg.cli.reporting import counted
from kg.graph.store import LONGEST_TIMEOUT
from kg.pages import address
from kg.pages.charts import show_timeline
from kg.pages.downloads import offer_csv
from kg.pages.event import show_event
from kg.pages.filters import Filters, choose, hazard_filter, place_filter, year_filter
from kg.pages.maps import EXTENTS, extent_around, is_mostly_in_china, show_map
from kg.pages.markup import Content, heading, note, notice, paged, table, tag, title
from kg.pages.site import Row, Site
from kg.pages.wording import dated_toll, hazard_name, home_link, lacking, place_name

_VIEWS = {"map": "Map", "timeline": "Timeline"}
_ORDERS = {"latest": "Latest", "deadliest": "Deadliest", "reported": "Most reported", "studied": "Most studied"}
_SORT_KEYS: dict[str, Callable[[Row], Any]] = {
    "latest": lambda event: event["date"] or "",
    "deadliest": lambda event: event["dead"] or 0,
    "reported": lambda event: event["reports"],
    "studied": lambda event: event["papers"],
}
_EVENTS_SHOWN = 15
_PLACES_SHOWN = 2
_MOST_DEAD = 10**9


def show_events(site: Site) -> None:
    if event := address.read("event"):
        show_event(site, event)
        return
    title("Events", "Each is one real occurrence, however many reports and papers tell of it.")
    filters = choose(
        partial(hazard_filter, site),
        partial(place_filter, site, "Place"),
        partial(year_filter, "From year", "from"),
        partial(year_filter, "To year", "to"),
        lambda: {"dead": address.number("Least dead", "dead", 0, _MOST_DEAD)},
    )
    events = site.ask("event-list", **filters)
    if not events:
        notice("No event fits these filters.")
        note(*_left_out(site, filters))
        return
    _show_picture(events, _left_out(site, filters))
    heading(counted(len(events), "event"))
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        order = address.switch("Order", "order", _ORDERS)
        everything = site.bind("events", limit=len(events), **filters)
        offer_csv("events", partial(site.store.query, *everything, timeout=LONGEST_TIMEOUT))
    events.sort(key=lambda event: (_SORT_KEYS[order](event), event["id"]), reverse=True)
    numbers = ("Dead", "Reports", "Papers")
    with paged(events, _EVENTS_SHOWN) as shown:
        table(("Date", "Event", "Hazard", "Place", *numbers), map(_cells, shown), numeric=numbers)


def _left_out(site: Site, filters: Filters) -> list[str | None]:
    needed = {
        ("undated", "a date"): filters["from"] or filters["to"],
        ("unplaced", "a place"): filters["place"],
        ("untolled", "a toll"): filters["dead"] is not None,
    }
    return [
        lacking(site.ask("event-gaps", hazard=filters["hazard"])[0][gap], "event", what, "left out")
        for (gap, what), is_needed in needed.items()
        if is_needed
    ]


def _show_picture(events: Sequence[Row], left_out: Sequence[str | None]) -> None:
    place = address.read("place")
    with st.container(horizontal=True, vertical_alignment="center"):
        view = address.switch("View", "view", _VIEWS)
        note(f"{counted(len(events), 'event')}.", *left_out)
        if view == "map" and place and place in all_places():
            extent = extent_around(place)
        elif view == "map":
            names = {"china": "East Asia", "world": "World"}
            extent = EXTENTS[
                address.switch("Extent", "extent", names, default="china" if is_mostly_in_china(events) else "world")
            ]
    if view == "timeline":
        note("A larger dot has more dead. Click one to open it.")
        if event := show_timeline(events, all_years=bool(address.read("from"))):
            address.go(event=event, view=None)
    elif clicked := show_map(events, extent):
        address.go(place=clicked)


def _cells(event: Row) -> tuple[Content, ...]:
    places = sorted(event["places"])
    more = f"and {len(places) - _PLACES_SHOWN} more" if len(places) > _PLACES_SHOWN else None
    return (
        tag("time", event["date"] or "–"),
        (home_link("Event", event["id"], event["name"]), tag("small", event["name_zh"])),
        hazard_name(event["hazard"]),
        ("; ".join(map(place_name, places[:_PLACES_SHOWN])) or "–", tag("small", more)),
        dated_toll(event),
        event["reports"],
        event["papers"],
    )
