"""One meaning for each colour, on every page."""

from collections.abc import Mapping

from markupsafe import Markup

from kg.pages.markup import tag

USED = "#1d6490"
QUOTED = "#e0a03c"
DEAD = "#c4493d"
MUTED = "#5d6b79"
NEUTRAL = "#b9c4ce"
LAND = "#fcfcfb"
SEA = "#e9f0f5"

RELATIONS = {"Used": USED, "Only quoted": QUOTED}
SERIES = (USED, DEAD, "#2f8f7f", QUOTED, "#7d5ba6")
"""For lines that have no colour of their own."""

LABELS = {
    "Event": DEAD,
    "Paper": USED,
    "Report": QUOTED,
    "Method": "#2f8f7f",
    "Place": "#8a9a3b",
    "Hazard": "#7d5ba6",
    "Sentence": NEUTRAL,
    "Action": "#c77fa8",
}

# Nobody can tell two dozen colours apart, so hazards share them.
HAZARD_GROUPS = {
    "Flood": USED,
    "Storm": "#45b3ae",
    "Geological": DEAD,
    "Climate": QUOTED,
    "Accident or other": "#8d84ad",
}
_GROUP_MEMBERS = {
    "Flood": ("flood",),
    "Storm": ("cyclone", "storm"),
    "Geological": ("earthquake", "tsunami", "volcano", "landslide"),
    "Climate": ("drought", "extreme_temperature", "wildfire"),
}


def hazard_group(hazard: str) -> str:
    return next((group for group, members in _GROUP_MEMBERS.items() if hazard in members), "Accident or other")


def colour_key(colours: Mapping[str, str]) -> Markup:
    return tag(
        "p", ((tag("span.key", tag("i", style=f"background: {each}"), name), " ") for name, each in colours.items())
    )
