"""A view's state is its URL. These widgets show what the URL says, and write to it when they are changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import streamlit as st

Value = str | int | Sequence[str] | None

PAGE = "page"
"""Which part of a long list is shown. Any other change goes back to the first."""


def read(name: str) -> str | None:
    return st.query_params.get(name, "").strip() or None


def read_number(name: str, least: int, most: int) -> int | None:
    text = read(name) or ""
    return min(max(int(text), least), most) if text.isdecimal() and len(text) < 20 else None


def current() -> dict[str, Value]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def update(**changes: Value) -> None:
    st.query_params.from_dict(_given(current() | {PAGE: None} | changes))


def go(**changes: Value) -> None:
    """Leaves this run for one with a changed URL."""
    update(**changes)
    st.rerun()


def href(path: str, /, **values: Value) -> str:
    """A relative URL that keeps the collection."""
    return f"./{path}?{urlencode(_given({'collection': read('collection')} | values), doseq=True)}".removesuffix("?")


def _given(values: Mapping[str, Value]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, "", [])}


def bound(name: str, value: object, write: Callable[[Any], None] | None = None) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and put its next value into the URL."""
    key = f"address-{name}"
    st.session_state[key] = value
    write = write or (lambda new: update(**{name: new}))
    return {"key": key, "on_change": lambda: write(st.session_state[key])}


def choice(
    label: str, name: str, options: Mapping[str, str], *, placeholder: str = "Any", resets: bool = False
) -> str | None:
    """The key of one option, or None. Options are shown as plain text. With `resets` a change starts the page anew."""

    def write(new: str | None) -> None:
        update(**{key: None for key in st.query_params if resets and key != "collection"} | {name: new})

    value = read(name)
    if value and value not in options:
        options = {**options, value: value}  # Dropping a shared link's filter would answer another question.
    st.selectbox(label, options, None, options.__getitem__, placeholder=placeholder, **bound(name, value, write))
    return value


def switch(label: str, name: str, options: Mapping[str, str], *, default: str | None = None) -> str:
    """One of a few options. Their names are Markdown, and so must be our own."""
    value = asked if (asked := read(name)) in options else default or next(iter(options))
    st.segmented_control(
        label,
        options,
        required=True,
        format_func=lambda key: options[key],
        label_visibility="collapsed",
        **bound(name, value),
    )
    return str(value)


def number(label: str, name: str, least: int, most: int) -> int | None:
    value = read_number(name, least, most)
    st.number_input(label, least, most, None, placeholder="Any", **bound(name, value))
    return value
