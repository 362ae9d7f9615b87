"""How the pages name things, and where each thing's own page is."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from markupsafe import Markup

from extractors.hazards import FLOOD_TYPES, HAZARDS
from extractors.places.gazetteer import all_places, lineage
from kg.pages.markup import Content, link, tag
from kg.phrases import counted

ALL_HAZARDS = HAZARDS | FLOOD_TYPES
READ_AS = {"full": "Full text", "abstract": "Abstract", "title": "Bare title"}
TEXT_LEVELS = {level: f"{name}s" for level, name in READ_AS.items()}
COUNTS = {
    "dead": "Dead",
    "injured": "Injured",
    "missing": "Missing",
    "dead_or_missing": "Dead or missing",
    "affected": "Affected",
    "evacuated": "Evacuated",
}
UNTITLED = "Untitled"

_FIRST_REPORTED = "first reported"
_PRECISION_SIGNS = {"at_least": "≥ ", "about": "≈ "}
_HOMES = {
    "Paper": ("document", "id"),
    "Report": ("document", "id"),
    "Method": ("methods", "method"),
    "Event": ("events", "event"),
    "Place": ("events", "place"),
    "Hazard": ("events", "hazard"),
}


def hazard_name(id: str | None) -> str:
    return (ALL_HAZARDS[id].name if id in ALL_HAZARDS else id or "no hazard").capitalize()


def place_name(id: str, *, exact: bool = False) -> str:
    """In both languages, with its province. `exact` adds its city, which tells all namesakes apart."""
    if id not in all_places():
        return id
    places = lineage(id)
    within = "".join(f", {outer.name_en}" for outer in reversed(places[1:-1][: None if exact else 1]))
    return f"{places[-1].name_en}{within} {places[-1].name}"


def by_text_level(years: Sequence[Mapping[str, Any]]) -> str:
    """`6 full texts, 1 abstract`, from rows that count `papers`."""
    papers = {level: sum(row["papers"] for row in years if row["text_level"] == level) for level in READ_AS}
    return ", ".join(counted(number, READ_AS[level].lower()) for level, number in papers.items() if number)


def toll(properties: Mapping[str, Any], count: str) -> str | None:
    if (value := properties.get(count)) is None:
        return None
    return f"{_PRECISION_SIGNS.get(properties.get(f'{count}_precision', ''), '')}{value:,}"


def as_of(event: Mapping[str, Any]) -> str:
    return f"as of {event.get('as_of') or 'an unknown day'}"


def dated_toll(event: Mapping[str, Any]) -> Content:
    """The dead, for a cell of a table."""
    return (dead, tag("small", as_of(event))) if (dead := toll(event, "dead")) else "–"


def event_date(event: Mapping[str, Any]) -> Content:
    """For a cell of a table. The day of the first report stands in for an unknown one."""
    stands_in = event["date"] and not event["is_dated"]
    return tag("time", event["date"] or "–"), tag("small", _FIRST_REPORTED) if stands_in else None


def event_date_text(event: Mapping[str, Any]) -> str | None:
    """The same, for a line of plain text."""
    date: str | None = event["date"]
    return f"{_FIRST_REPORTED} {date}" if date and not event["is_dated"] else date


def caption(properties: Mapping[str, Any]) -> str:
    """What any node is called."""
    names = (properties.get(key) for key in ("name_en", "name", "title", "trigger", "text"))
    return str(next(filter(None, names), UNTITLED))


def home_link(label: str, id: str, text: str | None) -> Markup | None:
    if label not in _HOMES:
        return None
    path, parameter = _HOMES[label]
    return link(text or UNTITLED, path, **{parameter: id})


def explore_link(label: str, id: str) -> Markup:
    return link("Show in the graph", "explore", node=f"{label}:{id}")


def lacking(number: int, noun: str, what: str, consequence: str = "not drawn") -> str | None:
    """Counts what a chart or a filter has to leave out."""
    return f"{counted(number, noun)} without {what} {'is' if number == 1 else 'are'} {consequence}." if number else None


def moment(when: datetime) -> str:
    return when.astimezone().strftime("%Y-%m-%d %H:%M %Z")
