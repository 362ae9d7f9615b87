"""Putting right what the models and the resolver got wrong."""

from kg.pages import address
from kg.pages.markup import notice, title
from kg.pages.review.events import review_events
from kg.pages.review.history import show_history, show_last_change
from kg.pages.review.methods import review_methods
from kg.pages.review.papers import review_papers
from kg.pages.site import Site

_VIEWS = {"methods": "Methods", "events": "Events", "papers": "Papers", "history": "History"}
_SHOW = {"methods": review_methods, "events": review_events, "papers": review_papers, "history": show_history}


def show_review(site: Site) -> None:
    title("Review", "Corrections are kept in the workspace, outlast a new ingest or a rebuild, and can be undone.")
    if not site.may_change:
        notice("These pages are read-only. To correct through them, start them with kg ui --allow-changes.")
    view = address.switch("View", "view", _VIEWS)
    show_last_change(site)
    _SHOW[view](site)
