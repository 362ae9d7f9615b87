"""Charts over time. Each shows how much lies behind it, and says what it had to leave out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from kg.pages import palette
from kg.pages.markup import note, show, tag
from kg.pages.site import Row
from kg.pages.wording import COUNTS, TEXT_LEVELS, as_of, event_date_text, hazard_name, lacking, toll
from kg.phrases import counted

_AXIS_WIDTH = 44
"""The same for a chart and the bars under it, which keeps their years in line."""
_ROW_HEIGHT = 26
_CLICKS = "chart clicks"
_HEADROOM = 1.05
_DOTS_DRAWN = 4000
_YEARS_DRAWN = 30
"""A few floods of past centuries would otherwise press everything else against the edge."""
_TOLL_COLOURS = {"dead": palette.DEAD, "missing": palette.USED, "dead_or_missing": palette.QUOTED}


def draw(chart: Any, **options: Any) -> Any:
    styled = chart.configure_axis(labelColor=palette.MUTED, titleColor=palette.MUTED, titleFontSize=12)
    return st.altair_chart(styled, width="stretch", **options)


def draw_clickable(chart: Callable[[alt.Parameter], Any]) -> str | None:
    """`chart` is given the selection to add to its marks. Returns the `id` of a clicked mark, once."""
    # A chart remembers its selection, and would act on it again after Back. Another name makes it another chart.
    clicks = st.session_state.get(_CLICKS, 0)
    name = f"picked{clicks}"
    if not (picked := draw(chart(alt.selection_point(name, fields=["id"])), on_select="rerun").selection.get(name)):
        return None
    st.session_state[_CLICKS] = clicks + 1
    return str(picked[0]["id"])


def colours(field: str, scale: Mapping[str, str]) -> alt.Color:
    """Without a legend: `palette.colour_key` draws one for all the charts of a section."""
    return alt.Color(f"{field}:N", scale=alt.Scale(domain=list(scale), range=list(scale.values())), legend=None)


def show_shares(rows: Sequence[Row], series: Mapping[str, str], *, of: str) -> None:
    """A panel for each text level. A row has `year`, `text_level`, `papers`, and a percentage for each series.

    A title says too little for a trend, so papers that have nothing else are drawn only when there are no others.
    """
    read = [row for row in rows if row["text_level"] != "title"] or rows
    if dated := [row for row in read if row["year"] is not None]:
        show(palette.colour_key(series))
        frame = pd.DataFrame(dated).astype(dict.fromkeys(series, float))
        year = _year_axis(frame["year"])
        levels = [level for level in TEXT_LEVELS if level in set(frame["text_level"])]
        for level, column in zip(levels, st.columns(len(levels), gap="large"), strict=True):
            part = frame[frame["text_level"] == level]
            # On one scale, a year with a single full text would flatten thousands of abstracts.
            top = max(part[list(series)].fillna(0).to_numpy().max(), 1) * _HEADROOM
            with column, st.container(gap="xsmall"):
                show(tag("h3", TEXT_LEVELS[level], " ", tag("small", counted(int(part["papers"].sum()), "paper"))))
                draw(_share_lines(part, series, year, min(top, 100), of))
                draw(_paper_bars(part, year))
    note(
        lacking(sum(row["papers"] for row in read if row["year"] is None), "paper", "a year"),
        lacking(
            sum(row["papers"] for row in rows) - sum(row["papers"] for row in read), "paper", "an abstract or text"
        ),
    )


def _year_axis(years: "pd.Series[int]") -> alt.X:
    first, last = int(years.min()), int(years.max())
    scale = alt.Scale(domain=[first - 0.6, last + 0.6], nice=False, zero=False)
    step = next((step for step in (1, 2, 5, 10, 20) if last - first <= 8 * step), 100)
    ticks = [year for year in range(first, last + 1) if year % step == 0]
    return alt.X("year:Q", title=None, scale=scale, axis=alt.Axis(format="d", values=ticks, grid=False))


def _value_axis(**options: Any) -> alt.Axis:
    return alt.Axis(minExtent=_AXIS_WIDTH, maxExtent=_AXIS_WIDTH, **options)


def _share_lines(part: pd.DataFrame, series: Mapping[str, str], year: alt.X, top: float, of: str) -> Any:
    # A year without papers has no share, so only a dotted line crosses it.
    every_year = part.set_index("year").reindex(range(part["year"].min(), part["year"].max() + 1)).reset_index()
    shares = every_year.melt(["year", "papers"], list(series), "series", "percent")
    axis = _value_axis(tickCount=4, labelExpr="datum.label + '%'")
    base = alt.Chart(shares, height=220).encode(
        year, alt.Y("percent:Q", title=f"Share of {of}", axis=axis).scale(domain=[0, top]), colours("series", series)
    )
    points = base.mark_circle(opacity=1).encode(
        alt.Size("papers:Q", legend=None).scale(range=[14, 80]),
        tooltip=[alt.Tooltip("year:Q", format="d"), "series:N", alt.Tooltip("percent:Q", format=".1f"), "papers:Q"],
    )
    bridges = base.mark_line(strokeWidth=1, strokeDash=[2, 3], invalid="filter")
    return bridges + base.mark_line(strokeWidth=1.6) + points


def _paper_bars(part: pd.DataFrame, year: alt.X) -> Any:
    bars = part[["year", "papers"]].assign(start=part["year"] - 0.35, end=part["year"] + 0.35)
    axis = _value_axis(values=[0, int(part["papers"].max())], format=",d")
    return (
        alt.Chart(bars, height=90)
        .mark_rect(color=palette.NEUTRAL)
        .encode(
            alt.X("start:Q", title=None, scale=year["scale"], axis=year["axis"]),
            alt.X2("end"),
            alt.Y("papers:Q", title="Papers", axis=axis).scale(nice=False),
            alt.Y2(datum=0),
            tooltip=[alt.Tooltip("year:Q", format="d"), "papers:Q"],
        )
    )


def show_events_by_year(rows: Sequence[Row]) -> None:
    """A row has `year`, `hazard` and `events`."""
    start = _first_year_drawn([row["year"] for row in rows])
    if recent := [row for row in rows if (row["year"] or "") >= start]:
        frame = _with_hazard_names(recent).astype({"year": int})
        legend = alt.Legend(
            orient="bottom",
            title="Events",
            titleOrient="left",
            format=",d",
            tickCount=4,
            tickMinStep=1,
            symbolFillColor=palette.NEUTRAL,
            symbolStrokeWidth=0,
        )
        chart = _hazard_rows(frame, weights=frame["events"], opacity=0.85).encode(
            _year_axis(frame["year"]),
            alt.Size("events:Q", legend=legend).scale(
                range=[14, 420 if frame["events"].max() > 9 else 140], zero=False
            ),
            tooltip=["hazard:N", alt.Tooltip("year:Q", format="d"), "events:Q"],
        )
        draw(chart)
    earlier = sum(row["events"] for row in rows if row["year"] and row["year"] < start)
    note(
        lacking(sum(row["events"] for row in rows if not row["year"]), "event", "a date"),
        f"Before {start}, and not drawn: {counted(earlier, 'event')}." if earlier else None,
    )


def _first_year_drawn(dates: Sequence[str | None]) -> str:
    latest = max(filter(None, dates), default="0")
    return f"{max(int(latest[:4]) - _YEARS_DRAWN + 1, 1):04}"


def show_timeline(
    years: Sequence[Row], deadliest: Callable[[str, int], Sequence[Row]], *, all_years: bool
) -> str | None:
    """One dot for each event. Returns the id of the one that was clicked.

    `years` counts the `events` of each `year`, and `deadliest` gives so many of those since a year.
    """
    start = "0001" if all_years else _first_year_drawn([row["year"] for row in years])
    dated = sum(row["events"] for row in years if (row["year"] or "") >= start)
    undated = sum(row["events"] for row in years if not row["year"])
    earlier = sum(row["events"] for row in years) - dated - undated
    clicked = None
    if dated:
        dots = [
            {
                **{key: event[key] for key in ("id", "name", "hazard")},
                "date": event_date_text(event),
                "size": (event["dead"] or 0) + 1,
                "dead": f"{toll(event, 'dead')} {as_of(event)}" if toll(event, "dead") else "unknown",
                "day": _middle(event["date"]),
            }
            for event in deadliest(start, _DOTS_DRAWN)
        ]
        frame = _with_hazard_names(dots)
        chart = _hazard_rows(frame, weights=pd.Series(1, frame.index), opacity=0.55).encode(
            alt.X("day:T", title=None, axis=alt.Axis(grid=False, tickCount=8)).scale(type="utc", padding=16),
            alt.Size("size:Q", legend=None).scale(
                type="pow", exponent=0.35, domain=[1, 10_000], range=[20, 420], clamp=True
            ),
            tooltip=["name:N", "date:N", "dead:N"],
        )
        clicked = draw_clickable(chart.add_params)
    note(
        lacking(undated, "event", "a date"),
        f"Before {start}, and drawn once you set a first year: {counted(earlier, 'event')}." if earlier else None,
        f"Only the {_DOTS_DRAWN:,} deadliest of {dated:,} are drawn." if dated > _DOTS_DRAWN else None,
    )
    return clicked


def _middle(date: str) -> str:
    """A day to stand for a year or a month."""
    return date + {4: "-07-01", 7: "-15"}.get(len(date), "")


def _with_hazard_names(rows: Sequence[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    return frame.assign(group=frame["hazard"].map(palette.hazard_group), hazard=frame["hazard"].map(hazard_name))


def _hazard_rows(frame: pd.DataFrame, *, weights: "pd.Series[int]", opacity: float) -> Any:
    order = list(weights.groupby(frame["hazard"]).sum().sort_values(ascending=False, kind="stable").index)
    return (
        alt.Chart(frame, height=alt.Step(_ROW_HEIGHT))
        .mark_circle(opacity=opacity)
        .encode(
            alt.Y("hazard:N", title=None, sort=order, axis=alt.Axis(grid=True, labelLimit=200)),
            colours("group", palette.HAZARD_GROUPS),
        )
    )


def show_toll_over_time(reports: Sequence[Row]) -> None:
    """What each report said, on the day it was published."""
    said = [
        {
            "day": report["published"],
            "as of": f"{report['published']} ",  # The blank keeps Vega from reading it as a time in the local zone.
            "count": COUNTS[count],
            "people": report["says"][count],
            "stated": toll(report["says"], count),
            "report": report["title"],
        }
        for report in reports
        for count in _TOLL_COLOURS
        if report["published"] and count in report["says"]
    ]
    if said:
        frame = pd.DataFrame(said)
        series = {
            COUNTS[count]: colour for count, colour in _TOLL_COLOURS.items() if COUNTS[count] in set(frame["count"])
        }
        day = alt.X(
            "day:T",
            title="Published",
            axis=alt.Axis(
                format="%Y-%m-%d",
                grid=False,
                values=sorted(set(frame["day"])),
                labelOverlap="greedy",
                labelSeparation=12,
            ),
        )
        base = alt.Chart(frame, height=260).encode(day.scale(type="utc", padding=30), colours("count", series))
        people: dict[str, Any] = {"title": "People", "axis": alt.Axis(tickCount=5, tickMinStep=1)}
        line = base.mark_line(interpolate="step-after", strokeWidth=1.4).encode(alt.Y("max(people):Q", **people))
        points = base.mark_circle(size=60, opacity=0.9).encode(
            alt.Y("people:Q", **people), tooltip=["count:N", "stated:N", "as of:N", "report:N"]
        )
        show(palette.colour_key(series))
        draw(line + points)
    note(
        lacking(sum(not report["published"] for report in reports), "report", "a date"),
        lacking(
            sum(not report["says"].keys() & _TOLL_COLOURS for report in reports),
            "report",
            "a count of the dead or missing",
        ),
    )
