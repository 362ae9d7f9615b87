"""The graph's labels and relationship types, and the .cypher files that declare its indexes."""

import re
from pathlib import Path
from typing import Literal

LABELS = ("Paper", "Report", "Sentence", "Action", "Method", "Event", "Place", "Hazard")
"""Hubs come last, so that by their turn to be deleted their edges have gone."""

RELATIONSHIPS = {
    "USES": (("Paper",), ("Method",)),
    "QUOTES": (("Paper",), ("Method",)),
    "HAS_SENTENCE": (("Paper", "Report"), ("Sentence",)),
    "MENTIONS": (("Sentence",), ("Method",)),
    "DESCRIBES": (("Sentence",), ("Action",)),
    "REPORTS": (("Report",), ("Event",)),
    "STUDIES": (("Paper",), ("Event",)),
    "STUDY_AREA": (("Paper",), ("Place",)),
    "LOCATED_IN": (("Event",), ("Place",)),
    "PART_OF": (("Place",), ("Place",)),
    "ABOUT": (("Paper", "Report", "Event"), ("Hazard",)),
    "KIND_OF": (("Hazard",), ("Hazard",)),
}
"""For each type, the labels that it leads from and to."""

MARK = "_kg"
"""In Neo4j, the property that tells our nodes and relationships from the user's. Results never show it."""


def cypher_directory() -> Path:
    """`kg/cypher` in an installed wheel, and `cypher` at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / "cypher" if (package / "cypher").is_dir() else package.parent / "cypher"


def schema_statements(store: Literal["embedded", "neo4j"]) -> list[str]:
    files = (cypher_directory() / "schema" / f"{name}.cypher" for name in (store, "indexes"))
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return [statement.strip() for statement in re.sub(r"(?m)^//.*$", "", text).split(";") if statement.strip()]


def schema_name(statement: str) -> str:
    """The name in `CREATE INDEX name IF NOT EXISTS ...`."""
    return statement.partition(" IF NOT EXISTS")[0].split()[-1]
