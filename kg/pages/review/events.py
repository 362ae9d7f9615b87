"""Merge, split, rename or reject an event, or set its toll, date or place."""

import datetime
from functools import partial
from typing import get_args

import streamlit as st

from extractors.places.gazetteer import all_places
from extractors.reports.results import CountName
from kg.pages import address, search
from kg.pages.filters import choose_events
from kg.pages.markup import note
from kg.pages.review.duplicates import similar_events
from kg.pages.review.history import offer
from kg.pages.review.subjects import choose_subject, numbered, show_duplicates
from kg.pages.site import Row, Site
from kg.pages.wording import COUNTS, as_of, event_date_text, place_name, toll
from kg.phrases import counted
from kg.resolve import corrections as fix

_ACTIONS = {name: name.capitalize() for name in ("toll", "date", "place", "merge", "split", "rename", "reject")}
_EVENTS_COMPARED = 5000
_EARLIEST = datetime.date(1000, 1, 1)


def review_events(site: Site) -> None:
    if not (event := choose_subject(site, "Event")):
        events = site.ask("event-list", limit=_EVENTS_COMPARED, **choose_events(site))
        show_duplicates(site, "Event", similar_events(events), fix.MergeEvents, _detail)
        if len(events) == _EVENTS_COMPARED:
            note(f"Only the latest {_EVENTS_COMPARED:,} events are compared. The filters lead to the others.")
        return
    id = event["id"]
    with st.container(border=True):
        match address.switch("Correction", "action", _ACTIONS):
            case "toll":
                _offer_toll(site, event)
            case "date":
                note(f"It is now {event.get('date', 'unknown')}.")
                day = _ask_day("The day on which it happened or began")
                offer(site, "Save the date", fix.SetDate(id, day) if day else None)
            case "place":
                now = event["places"]
                places = st.multiselect(
                    "Places",
                    all_places(),
                    now,
                    partial(place_name, exact=True),
                    key=f"places-{id}-{now}",
                    select_all=False,
                )
                offer(site, "Save the places", fix.SetPlaces(id, tuple(places)))
            case "merge":
                into = search.pick(site, "Event", "It is the same as", key=f"merge-{id}", other_than=id)
                offer(site, "Merge into it", fix.MergeEvents(id, into) if into else None, then={"event": into})
            case "split":
                titles = numbered(site.ask("event-documents", event=id))
                documents = st.multiselect("These tell of another event", titles, format_func=titles.__getitem__)
                offer(site, "Split them off", fix.SplitEvent(id, tuple(documents)) if documents else None)
            case "rename":
                _offer_names(site, event)
            case "reject":
                note("Nothing occurred. Its documents stay in the graph, and no longer tell of an event.")
                offer(site, "Reject this event", fix.RejectEvent(id), then={"event": None, "action": None})


def _detail(event: Row) -> str:
    dead = toll(event, "dead") and f"{toll(event, 'dead')} dead {as_of(event)}"
    documents = counted(event["reports"] + event["papers"], "document")
    return " · ".join(filter(None, (event["name_zh"], event_date_text(event), dead, documents)))


def _ask_day(label: str) -> datetime.date | None:
    return st.date_input(label, None, _EARLIEST, datetime.date.today(), format="YYYY-MM-DD", width=280)


def _offer_toll(site: Site, event: Row) -> None:
    with st.container(horizontal=True):
        count = st.selectbox("Count", get_args(CountName), format_func=COUNTS.__getitem__, width=200)
        key = f"toll-{event['id']}-{count}-{event.get(count)}"
        value = st.number_input("People", 0, 10**10, event.get(count), key=key, placeholder="Unknown", width=200)
        day = _ask_day("As of")
    offer(site, "Save the toll", fix.SetToll(event["id"], count, value, day))


def _offer_names(site: Site, event: Row) -> None:
    """Only what was changed is fixed; the other name goes on following the reports."""
    fields = {"name": "English name", "name_zh": "Chinese name"}
    typed = {field: st.text_input(label, event[field]).strip() for field, label in fields.items()}
    changed = {field: name for field, name in typed.items() if name and name != event[field]}
    offer(site, "Save the name", fix.RenameEvent(event["id"], **changed) if changed else None)
