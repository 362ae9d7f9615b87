"""Events on an outline of the land. It draws no borders and fetches no tiles."""

import base64
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import altair as alt
import pandas as pd
import streamlit as st

from extractors.places.gazetteer import CHINA, Place, all_places, country_of
from kg.pages import palette
from kg.pages.assets import asset
from kg.pages.charts import colours, draw_clickable
from kg.pages.markup import note, show
from kg.pages.site import Row
from kg.pages.wording import hazard_name, lacking, place_name
from kg.phrases import counted

Extent = tuple[float, float, float, float]
"""West, south, east and north."""

EXTENTS: dict[str, Extent] = {"china": (78, 18.5, 135, 47), "world": (-179.9, -56, 179.9, 78)}
_MARGIN_DEGREES = 3
_HEIGHT = 520
_LABEL_PIXELS = (50, 14)


class Spread(NamedTuple):
    """How many events of one hazard struck one set of places."""

    places: list[str]
    hazard: str
    events: int


def show_map(spread: Sequence[Spread], extent: Extent) -> str | None:
    """One circle for each place. Returns the id of the place that was clicked."""
    hazards: defaultdict[Place, Counter[str]] = defaultdict(Counter)
    unplaced = outside = 0
    for each in sorted(spread):
        places = _places(each)
        for place in places:
            hazards[place][each.hazard] += each.events
        if not places:
            unplaced += each.events
        elif not any(_is_within(place, extent) for place in places):
            outside += each.events
    spots = [_spot(place, counts) for place, counts in hazards.items()]
    groups = {spot["group"] for spot in spots}
    show(palette.colour_key({name: colour for name, colour in palette.HAZARD_GROUPS.items() if name in groups}))
    with st.container(key="map"):
        clicked = draw_clickable(partial(_chart, spots, extent)) if spots else None
    note(
        "A circle's area follows the number of events, and its colour the commonest hazard.",
        "A ring stands at the centre of a country, for events with no closer place.",
        lacking(unplaced, "event", "a place"),
        f"Outside this view: {counted(outside, 'event')}." if outside else None,
    )
    return clicked


def extent_around(place_id: str) -> Extent:
    """A country's own extent is known only for China; any other gets its part of the world."""
    if place_id == CHINA:
        return EXTENTS["china"]
    place = all_places()[place_id]
    margin = _MARGIN_DEGREES * (7 if place.level == "country" else 2 if place.level == "province" else 1)
    return place.lon - margin, max(place.lat - margin, -80), place.lon + margin, min(place.lat + margin, 80)


def is_mostly_in_china(spread: Sequence[Spread]) -> bool:
    countries = Counter[str]()
    for each in spread:
        for place in _places(each)[:1]:
            countries[country_of(place.id)] += each.events
    return 2 * countries[CHINA] >= countries.total()


def _places(spread: Spread) -> list[Place]:
    return [all_places()[id] for id in spread.places if id in all_places()]


def _is_within(place: Place, extent: Extent) -> bool:
    west, south, east, north = extent
    return west <= place.lon <= east and south <= place.lat <= north


def _spot(place: Place, hazards: Counter[str]) -> Row:
    return {
        "id": place.id,
        "place": place_name(place.id),
        "lon": place.lon,
        "lat": place.lat,
        "is_country": place.level == "country",
        "events": hazards.total(),
        "hazards": ", ".join(f"{hazard_name(hazard)} {number}" for hazard, number in hazards.most_common(4)),
        "group": palette.hazard_group(hazards.most_common(1)[0][0]),
    }


def _landmarks(extent: Extent) -> list[Place]:
    """Provinces whose names, set at their seats, help to find one's way inland and do not overlap."""
    degrees_a_pixel = (extent[3] - extent[1]) / _HEIGHT
    across, down = (pixels * degrees_a_pixel for pixels in _LABEL_PIXELS)
    chosen: list[Place] = []
    for place in all_places().values():
        if place.level == "province" and not any(
            abs(place.lon - other.lon) < across and abs(place.lat - other.lat) < down for other in chosen
        ):
            chosen.append(place)
    return chosen


def _chart(spots: list[Row], extent: Extent, selection: alt.Parameter) -> Any:
    outline = base64.b64encode(asset("vendor/land-110m.json").encode()).decode()
    land = alt.Chart(alt.topo_feature(f"data:application/json;base64,{outline}", "land"))
    layers = [land.mark_geoshape(fill=palette.LAND, stroke="#cfd8e0", strokeWidth=0.6, clip=True, tooltip=None)]
    position = {"longitude": "lon:Q", "latitude": "lat:Q"}
    if extent != EXTENTS["world"]:
        names = pd.DataFrame({"name": each.name_en, "lon": each.lon, "lat": each.lat} for each in _landmarks(extent))
        text = alt.Chart(names).mark_text(dy=-11, fontSize=10, color="#8493a1", clip=True, tooltip=None)
        layers.append(text.encode(text="name:N", **position))
    frame = pd.DataFrame(spots).sort_values("events", ascending=False)
    group = colours("group", palette.HAZARD_GROUPS)
    circles = (
        alt.Chart(frame)
        .mark_circle(clip=True, strokeWidth=1.2, cursor="pointer", opacity=0.9)
        .encode(
            alt.Size("events:Q", legend=None).scale(domain=[0, max(frame["events"].max(), 4)], range=[12, 700]),
            group,
            alt.Stroke("group:N", scale=group["scale"], legend=None),
            fillOpacity=alt.when(alt.datum.is_country).then(alt.value(0.01)).otherwise(alt.value(0.6)),
            tooltip=["place:N", "events:Q", "hazards:N"],
            **position,
        )
        .add_params(selection)
    )
    west, south, east, north = extent
    corners = {"type": "MultiPoint", "coordinates": [[west, south], [east, north]]}
    fit = {"type": "Feature", "geometry": corners, "properties": {}}
    return alt.layer(*layers, circles, height=_HEIGHT, background=palette.SEA, padding={"bottom": 0}).project(
        "equirectangular" if extent == EXTENTS["world"] else "mercator", fit=fit
    )
