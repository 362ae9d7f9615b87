"""Style, scripts and the outline of the land. They reach the browser through Streamlit's own connection."""

from functools import cache
from pathlib import Path


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")
