"""The filters that Methods and Events share. Each returns parameters for the saved queries."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from kg.pages import address
from kg.pages.site import Site
from kg.pages.wording import ALL_HAZARDS, hazard_name, place_name

Filters = dict[str, object]

_YEARS = (1000, 2999)
_MOST_DEAD = 10**9


def choose(site: Site, place_label: str, last: Callable[[], Filters]) -> Filters:
    """A row of controls: hazard, place, two years, and a last one of the page's own."""
    controls: tuple[Callable[[], Filters], ...] = (
        partial(hazard_filter, site),
        partial(place_filter, site, place_label),
        partial(year_filter, "From year", "from"),
        partial(year_filter, "To year", "to"),
        last,
    )
    filters: Filters = {}
    for control, column in zip(controls, st.columns([3, 3, 2, 2, 2]), strict=True):
        with column:
            filters |= control()
    return filters


def choose_events(site: Site) -> Filters:
    return choose(site, "Place", lambda: {"least_dead": address.number("Least dead", "dead", 0, _MOST_DEAD)})


def known_values(site: Site, name: str) -> list[str]:
    return sorted(site.ask("filter-values", **{name: "yes"})[0]["known"])


def hazard_filter(site: Site) -> Filters:
    known = known_values(site, "hazard")
    names = {id: f"{hazard_name(id)} {hazard.name_zh}" for id, hazard in ALL_HAZARDS.items() if id in known}
    return {"hazard": address.choice("Hazard", "hazard", names)}


def place_filter(site: Site, label: str) -> Filters:
    return {
        "place": address.choice(label, "place", {id: place_name(id, exact=True) for id in known_values(site, "place")})
    }


def year_filter(label: str, name: str) -> Filters:
    return {name: address.number(label, name, *_YEARS)}


def in_address(filters: Filters) -> dict[str, address.Value]:
    return {name: str(value) for name, value in filters.items() if value is not None}
