"""Uploads, the log of runs, and the events that they have brought."""

from datetime import datetime, timedelta
from pathlib import Path

import streamlit as st

from kg.ingest.sources import upload
from kg.pages import address
from kg.pages.markup import Content, note, notice, paged, table, tag, title
from kg.pages.site import Row, Site
from kg.pages.uploads import Upload, start_upload
from kg.pages.wording import dated_toll, event_date, home_link, moment
from kg.phrases import counted, describe_tally
from kg.readers.formats import SUFFIXES
from kg.resolve.review import EventChange, events_changed_since
from kg.workspace import Workspace
from kg.workspace.runs import INTERRUPTED, Run, list_failures, list_runs

_VIEWS = {"runs": "Runs and failures", "changes": "New and changed events"}
_ROWS_SHOWN = 15
_RUNS_LISTED = 300
_FAILURES_SHOWN = 200
_REFRESH_SECONDS = 1
_EARLIEST, _LATEST = datetime(2000, 1, 1), datetime(2100, 1, 1)
_UPLOAD = "upload"
_UPLOADS_MADE = "uploads made"


def show_ingest(site: Site) -> None:
    title("Ingest", "Add papers and reports, and see what each run has done.")
    if site.may_change:
        _show_uploader(site)
    else:
        notice("These pages are read-only. To upload through them, start them with kg ui --allow-changes.")
    current: Upload | None = st.session_state.get(_UPLOAD)
    running = _running(site.workspace)
    if running or (current and not current.is_over):
        _watch(site.workspace.path)
    elif current:
        _show_outcome(current)
    st.space("xsmall")
    if address.switch("View", "view", _VIEWS) == "changes":
        _show_changes(site)
    else:
        _show_runs(site, running)


def _show_uploader(site: Site) -> None:
    with st.form(f"upload-{st.session_state.get(_UPLOADS_MADE, 0)}", border=True):
        files = st.file_uploader("Files", accept_multiple_files=True)
        note(f"Formats: {' '.join(SUFFIXES)}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            collection = st.text_input("Add to a collection", site.collection or "", placeholder="None", width=260)
            is_submitted = st.form_submit_button("Ingest", type="primary")
    if is_submitted and not files:
        notice("Choose at least one file.", kind="error")
    elif is_submitted:
        sources = [upload(file.name, file.getvalue()) for file in files]
        st.session_state[_UPLOAD] = start_upload(site.workspace.path, sources, collection.strip() or None)
        st.session_state[_UPLOADS_MADE] = st.session_state.get(_UPLOADS_MADE, 0) + 1
        st.rerun()


def _running(workspace: Workspace) -> Run | None:
    """The run in progress, whoever started it. An unfinished one whose writer is gone was killed."""
    for run in list_runs(workspace.db, limit=1):
        if not (run.finished or run.error):
            with workspace.writing_if_idle() as idle:
                return None if idle else run
    return None


@st.fragment(run_every=_REFRESH_SECONDS)
def _watch(path: Path) -> None:
    current: Upload | None = st.session_state.get(_UPLOAD)
    with Workspace.open(path) as workspace:
        running = _running(workspace)
    if current and not current.is_over and (current.tally or not running):
        st.progress(min(current.tally.sources / current.files, 1.0) if current.tally else 0)
        note(
            f"Ingesting: {describe_tally(current.tally)}." if current.tally else "Starting.", "You may leave this page."
        )
    elif running:
        waiting = " Your upload waits for it." if current and not current.is_over else ""
        notice(f"A run is in progress: {running.subject}. So far {describe_tally(running.tally)}.{waiting}")
    else:
        st.rerun()


def _show_outcome(current: Upload) -> None:
    if current.error or not current.tally:
        notice(f"The upload did not finish: {current.error}", kind="error")
    else:
        notice(f"Finished: {describe_tally(current.tally)}.", kind="error" if current.tally.failures else "done")


def _show_runs(site: Site, running: Run | None) -> None:
    if not (runs := list_runs(site.workspace.db, limit=_RUNS_LISTED)):
        note("Nothing has been ingested yet.")
        return

    def cells(run: Run) -> tuple[Content, ...]:
        seconds = f"{(run.finished - run.started).total_seconds():,.0f} s" if run.finished else None
        error = run.error or (None if run.finished or (running and running.id == run.id) else INTERRUPTED)
        failures = list_failures(site.workspace.db, run.id) if run.tally.failures else []
        causes = [tag("p", tag("b", failure.source), f": {failure.cause}") for failure in failures[:_FAILURES_SHOWN]]
        rest = len(failures) - len(causes)
        details = tag(
            "details",
            tag("summary", counted(len(failures), "failure")),
            causes,
            tag("p", f"And {rest:,} more.") if rest else None,
            open="open" if run is runs[0] else None,
        )
        outcome = (describe_tally(run.tally), error and tag("p.failed", error), details if failures else None)
        return tag("time", moment(run.started)), run.subject, outcome, seconds or (None if error else "running")

    with paged(runs, _ROWS_SHOWN) as shown:
        table(("Started", "What", "Outcome", "Took"), map(cells, shown), numeric=("Took",))
    note("Runs belong to the whole workspace, not to a collection." if site.collection else None)


def _show_changes(site: Site) -> None:
    try:
        since = datetime.fromisoformat(address.read("since") or "").astimezone().replace(tzinfo=None)
    except (ValueError, OverflowError):
        since = (datetime.now() - timedelta(days=1)).replace(minute=0, second=0, microsecond=0)
    since = min(max(since, _EARLIEST), _LATEST)
    widget = address.bound("since", since, lambda new: address.update(since=new and new.astimezone().isoformat()))
    st.datetime_input(
        f"Since ({since.astimezone():%Z})", None, _EARLIEST, _LATEST, format="YYYY-MM-DD", width=260, **widget
    )
    changes = events_changed_since(site.workspace, since)
    in_graph = set(site.ask("event-ids")[0]["ids"] if changes else ())  # It also knows their collections.
    changes = [change for change in changes if change.event in in_graph]
    new = sum(change.is_new for change in changes)
    note(f"{counted(new, 'new event')}, and {len(changes) - new:,} changed.")

    def cells(change: EventChange, event: Row) -> tuple[Content, ...]:
        return (
            tag("time", moment(change.changed)),
            "New" if change.is_new else "Changed",
            (home_link("Event", event["id"], event["name"]), tag("small", event["name_zh"])),
            event_date(event),
            dated_toll(event),
            event["reports"],
        )

    if changes:
        with paged(changes, _ROWS_SHOWN) as shown:
            events = {row["id"]: row for row in site.ask("events-with-ids", ids=[change.event for change in shown])}
            rows = (cells(change, events[change.event]) for change in shown if change.event in events)
            table(("When", "What", "Event", "Date", "Dead", "Reports"), rows, numeric=("Dead", "Reports"))
