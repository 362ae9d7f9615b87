"""Making corrections, listing them, and undoing them."""

import streamlit as st

from kg.errors import UsageError
from kg.pages import address
from kg.pages.markup import note, notice, paged, show, tag
from kg.pages.site import Site
from kg.pages.wording import moment
from kg.resolve.corrections import Correction
from kg.resolve.delivery import is_behind
from kg.resolve.review import MadeCorrection, add_correction, list_corrections, undo_correction

_LAST_MADE = "last correction"
_LAST_UNDONE = "last undone"
_ROWS_SHOWN = 15


def offer(
    site: Site,
    label: str,
    correction: Correction | None,
    *,
    key: str | None = None,
    primary: bool = True,
    then: dict[str, address.Value] | None = None,
) -> None:
    """A button that makes the correction, if there is one yet. `then` changes the URL afterwards."""
    if (
        st.button(label, key, type="primary" if primary else "secondary", disabled=not site.may_change)
        and site.may_change
    ):
        if correction is None:
            notice("Fill in the fields above first.", kind="error")
            return
        try:
            with st.spinner("Saving"):
                st.session_state[_LAST_MADE] = add_correction(site.workspace, correction)
        except UsageError as error:
            notice(f"Not saved: {error}.", kind="error")
        else:
            address.go(**then or {})


def show_last_change(site: Site) -> None:
    """Always a container, so that what follows keeps its place."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if undone := st.session_state.pop(_LAST_UNDONE, None):
            notice(f"Undone: {undone}")
        last = st.session_state.get(_LAST_MADE)
        for made in [made for made in list_corrections(site.workspace) if made.id == last] if last else ():
            later = " The graph will show it when the running ingest has ended." if is_behind(site.workspace.db) else ""
            notice(f"Saved: {made.summary}.{later}", kind="done")
            _offer_undo(site, made, key="undo-last")


def show_history(site: Site) -> None:
    if not (corrections := list_corrections(site.workspace)):
        note("No correction has been made.")
        return
    with paged(corrections, _ROWS_SHOWN) as shown:
        for made in shown:
            with st.container(horizontal=True, vertical_alignment="center", key=f"row-{made.id}"):
                show(tag("p", made.summary), tag("small", moment(made.made)))
                _offer_undo(site, made, key=f"undo-{made.id}")


def _offer_undo(site: Site, made: MadeCorrection, *, key: str) -> None:
    if st.button("Undo", key, icon=":material/undo:", disabled=not site.may_change) and site.may_change:
        with st.spinner("Undoing"):
            undo_correction(site.workspace, made.id)
        st.session_state[_LAST_UNDONE] = made.summary
        st.rerun()
