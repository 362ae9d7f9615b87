"""Counts in words, for the command line and the pages."""

from kg.workspace.runs import Tally


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe_tally(tally: Tally) -> str:
    parts = [
        tally.sources
        and counted(tally.sources, "file") + (f" ({tally.unchanged:,} unchanged)" * bool(tally.unchanged)),
        f"{counted(tally.records, 'record')} read",
        f"{tally.extracted:,} extracted",
        tally.pruned and f"{counted(tally.pruned, 'vanished file')} removed",
        tally.failures and f"{tally.failures:,} failed",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
