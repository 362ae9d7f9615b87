"""Short papers and reports written for `kg demo`."""

from pathlib import Path

COLLECTION = "samples"
FILES = tuple(Path(__file__).with_name(name) for name in ("papers.jsonl", "reports.jsonl"))
