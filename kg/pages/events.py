"""Events on a map, on a timeline and in a list."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from extractors.places.gazetteer import all_places
from kg.graph.store import LONGEST_TIMEOUT
from kg.pages import address
from kg.pages.charts import show_timeline
from kg.pages.downloads import offer_csv
from kg.pages.event import show_event
from kg.pages.filters import Filters, choose_events
from kg.pages.maps import EXTENTS, Spread, extent_around, is_mostly_in_china, show_map
from kg.pages.markup import Content, heading, note, notice, paged, table, tag, title
from kg.pages.site import Row, Site
from kg.pages.wording import dated_toll, event_date, hazard_name, home_link, lacking, place_name
from kg.phrases import counted

_VIEWS = {"map": "Map", "timeline": "Timeline"}
_ORDERS = {"latest": "Latest", "deadliest": "Deadliest", "reported": "Most reported", "studied": "Most studied"}
_EVENTS_SHOWN = 15
_PLACES_SHOWN = 2


def show_events(site: Site) -> None:
    if event := address.read("event"):
        show_event(site, event)
        return
    title("Events", "Each is one real occurrence, however many reports and papers tell of it.")
    filters = choose_events(site)
    spread = [Spread(*row) for row in site.ask("event-spread", **filters)[0]["spread"]]
    if not (total := sum(each.events for each in spread)):
        notice("No event fits these filters.")
        note(*_left_out(site, filters))
        return
    _show_picture(site, filters, spread, total)
    heading(counted(total, "event"))
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        order = address.switch("Order", "order", _ORDERS)
        everything = site.bind("event-download", **filters)
        offer_csv("events", partial(site.store.query, *everything, timeout=LONGEST_TIMEOUT))
    numbers = ("Dead", "Reports", "Papers")
    with paged(range(total), _EVENTS_SHOWN) as shown:
        events = site.ask("event-list", order=order, skip=shown[0], limit=len(shown), **filters)
        table(("Date", "Event", "Hazard", "Place", *numbers), map(_cells, events), numeric=numbers)


def _left_out(site: Site, filters: Filters) -> list[str | None]:
    needed = {
        ("undated", "a date"): filters["from"] or filters["to"],
        ("unplaced", "a place"): filters["place"],
        ("untolled", "a toll"): filters["least_dead"] is not None,
    }
    return [
        lacking(site.ask("event-gaps", hazard=filters["hazard"])[0][gap], "event", what, "left out")
        for (gap, what), is_needed in needed.items()
        if is_needed
    ]


def _show_picture(site: Site, filters: Filters, spread: Sequence[Spread], total: int) -> None:
    place = address.read("place")
    with st.container(horizontal=True, vertical_alignment="center"):
        view = address.switch("View", "view", _VIEWS)
        note(f"{counted(total, 'event')}.", *_left_out(site, filters))
        if view == "map" and place and place in all_places():
            extent = extent_around(place)
        elif view == "map":
            names = {"china": "East Asia", "world": "World"}
            extent = EXTENTS[
                address.switch("Extent", "extent", names, default="china" if is_mostly_in_china(spread) else "world")
            ]
    if view == "timeline":
        note("A larger dot has more dead. Click one to open it.")
        years, deadliest = site.ask("event-years", **filters), partial(_deadliest, site, filters)
        if event := show_timeline(years, deadliest, all_years=filters["from"] is not None):
            address.go(event=event, view=None)
    elif clicked := show_map(spread, extent):
        address.go(place=clicked)


def _deadliest(site: Site, filters: Filters, first_year: str, limit: int) -> list[Row]:
    return site.ask("event-list", order="deadliest", limit=limit, **filters | {"from": filters["from"] or first_year})


def _cells(event: Row) -> tuple[Content, ...]:
    places = event["places"]
    more = f"and {len(places) - _PLACES_SHOWN} more" if len(places) > _PLACES_SHOWN else None
    return (
        event_date(event),
        (home_link("Event", event["id"], event["name"]), tag("small", event["name_zh"])),
        hazard_name(event["hazard"]),
        ("; ".join(map(place_name, places[:_PLACES_SHOWN])) or "–", tag("small", more)),
        dated_toll(event),
        event["reports"],
        event["papers"],
    )
