"""One event: its toll over time, its reports and their actions, and the research that the join finds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import streamlit as st

from kg.pages import address
from kg.pages.charts import show_toll_over_time
from kg.pages.evidence import Evidence, most_telling
from kg.pages.markup import Content, dotted, figures, heading, link, note, notice, paged, show, table, tag, title
from kg.pages.site import Row, Site
from kg.pages.wording import COUNTS, as_of, explore_link, hazard_name, home_link, place_name, toll
from kg.resolve.claims import Event
from kg.resolve.event_fragments import toll_properties

_VIEWS = {"research": "Papers and methods", "reports": "Reports", "actions": "Actions"}
_ROLES = ("time", "location", "participant", "object")
_ROWS_SHOWN = 15
_METHODS_SHOWN = 8
_PLACES_SHOWN = 6


def show_event(site: Site, id: str) -> None:
    back = link("All events", "events")
    if not (event := site.node("Event", id)):
        notice("The graph has no such event. It may have been merged or rejected. ", back, kind="error")
        return
    places = event["places"]
    correct = link("Correct", "review", view="events", event=id) if site.may_change else None
    title(
        event["name"],
        event["name_zh"],
        hazard_name(event["hazard"]),
        event.get("magnitude") and f"magnitude {event['magnitude']}",
        event.get("date", "date unknown"),
        *(home_link("Place", place, place_name(place)) for place in places[:_PLACES_SHOWN]),
        f"{len(places) - _PLACES_SHOWN} more places" if len(places) > _PLACES_SHOWN else None,
        above=dotted(back, explore_link("Event", id), correct),
    )
    documents = site.ask("event-documents", event=id)
    reports, papers = ([row for row in documents if row["label"] == label] for label in ("Report", "Paper"))
    within = "in this collection" if site.collection else None
    resolved = site.resolved(event)
    tolls = _tolls(resolved, event.get("corrected", ())) if resolved else ()
    figures([*tolls, ("Reports", len(reports), within), ("Papers", len(papers), within)])
    if event.get("corrected"):
        note(f"Corrected by hand: {', '.join(event['corrected']).replace('_', ' ')}.")
    if resolved and any(report["says"].keys() & COUNTS for report in reports):
        _show_toll(site, toll_properties(resolved)["evidence"], reports)
    st.space("xsmall")
    match address.switch("View", "view", _VIEWS, default="research" if papers or not reports else "reports"):
        case "research":
            _show_papers(site, papers)
            _show_methods(site, id)
        case "reports":
            _show_reports(site, reports)
        case "actions":
            _show_actions(site, reports)


def _tolls(event: Event, corrected: Sequence[str]) -> Iterator[tuple[str, Content, Content]]:
    """The graph dates only the first count, and each may come from another report; the workspace knows which."""
    properties = toll_properties(event)
    days = {str(name): each.as_of for name, each in event.counts.items()}
    for position, count in enumerate(count for count in COUNTS if count in days):
        remark = "set by hand" if position and count in corrected else as_of({"as_of": days[count]})
        yield COUNTS[count], toll(properties, count), remark


def _show_toll(site: Site, sentences: Sequence[str], reports: Sequence[Row]) -> None:
    chart, behind = st.columns([3, 2], gap="large")
    with chart:
        heading("Toll over time", "Each dot is one report; the line follows each day's highest.")
        show_toll_over_time(reports)
    with behind:
        heading("Behind the figures")
        show(map(Evidence(site, sentences).quote, sentences))


def _show_papers(site: Site, papers: Sequence[Row]) -> None:
    heading("Papers that study it")
    if not papers:
        note("None here.")
        return
    with paged(papers, _ROWS_SHOWN) as shown:
        first = [most_telling(paper["says"].get("evidence", ())) for paper in shown]
        evidence = Evidence(site, first)
        rows = (
            (
                tag("time", paper["published"]),
                home_link("Paper", paper["id"], paper["title"]),
                evidence.quote(sentence, sourced=False),
            )
            for paper, sentence in zip(shown, first, strict=True)
        )
        table(("Year", "Paper", "Where it names the event"), rows)


def _show_methods(site: Site, event: str) -> None:
    methods = site.ask("methods-for-event", event=event, limit=_METHODS_SHOWN)
    evidence = Evidence(site, (row["sentence"] for row in methods))
    for scope, members in groupby(methods, key=lambda row: row["scope"]):
        heading(f"Methods used on {scope}" if scope == "this event" else f"Other methods used on the {scope}")
        rows = (
            (
                (
                    home_link("Method", row["id"], row["method"]),
                    row["within"] and tag("small", f"same {row['within']}"),
                ),
                row["papers"],
                evidence.quote(row["sentence"], method=row["id"]),
            )
            for row in members
        )
        table(("Method", "Papers", "From one of them"), rows, numeric=("Papers",))


def _show_reports(site: Site, reports: Sequence[Row]) -> None:
    if not reports:
        note("No report here tells of it.")
        return
    counts = [count for count in list(COUNTS)[:4] if any(count in report["says"] for report in reports)]
    names = [COUNTS[count] for count in counts]
    with paged(reports, _ROWS_SHOWN) as shown:
        evidence = Evidence(site, (id for report in shown for id in report["says"].get("evidence", ())))
        rows = (
            (
                tag("time", report["published"] or "–"),
                (home_link("Report", report["id"], report["title"]), tag("small", report["outlet"])),
                *(toll(report["says"], count) or "–" for count in counts),
                [evidence.quote(id, sourced=False) for id in report["says"].get("evidence", ())],
            )
            for report in shown
        )
        table(("Published", "Report", *names, "What it says"), rows, numeric=names)


def _show_actions(site: Site, reports: Sequence[Row]) -> None:
    if not (actions := site.ask("report-actions", ids=[report["id"] for report in reports])):
        note("No action was found in its reports.")
        return
    types = Counter(filter(None, (row["action"].get("type") for row in actions)))
    with st.columns(3)[0]:
        chosen = address.choice("Type", "type", {name: f"{name} ({number})" for name, number in types.most_common()})
    with paged([row for row in actions if chosen in (None, row["action"].get("type"))], 2 * _ROWS_SHOWN) as shown:
        rows = (
            (
                tag("time", row["published"] or "–"),
                link(row["action"]["trigger"], "document", id=row["document"], at=row["position"]),
                row["action"].get("type"),
                *("、".join(row["action"].get(role, ())) for role in _ROLES),
            )
            for row in shown
        )
        table(("Published", "Trigger", "Type", *map(str.capitalize, _ROLES)), rows)
