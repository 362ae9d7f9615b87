"""Printing a Table. Whatever its cells hold, they cannot steer the terminal."""

import io
import sys
from typing import Any, Literal

import msgspec

from kg.cli.terminal import visible
from kg.export.cells import cell_text
from kg.export.spreadsheet import write_sheet
from kg.graph.table import Table

OutputFormat = Literal["table", "json", "jsonl", "csv"]

_PROSE_WIDTH = 40
"""A column of longer cells is wrapped, to no less than this."""
_UNLIMITED_WIDTH = 10_000


def print_table(table: Table, format: OutputFormat = "table") -> None:
    match format:
        case "table":
            _print_for_reading(table)
        case "json":
            rows = ",\n".join(map(_json, table.records()))
            sys.stdout.write(f"[\n{rows}\n]\n" if rows else "[]\n")
        case "jsonl":
            sys.stdout.writelines(f"{_json(record)}\n" for record in table.records())
        case "csv":
            sheet = io.StringIO(newline="")
            write_sheet(sheet, table.columns, table.rows)
            text = (
                "\r\n".join(map(visible, sheet.getvalue().split("\r\n"))) if sys.stdout.isatty() else sheet.getvalue()
            )
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())


def _json(value: Any) -> str:
    return visible(msgspec.json.encode(value).decode())


def _print_for_reading(table: Table) -> None:
    """As columns if they fit the terminal, and otherwise as a block for each row. A pipe gets unbroken lines."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Column
    from rich.table import Table as Grid

    width = None if sys.stdout.isatty() else _UNLIMITED_WIDTH
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    names = list(map(visible, table.columns))
    rows = [[visible(cell_text(value)) for value in row] for row in table.rows]
    widths = [max(map(cell_len, cells)) for cells in zip(names, *rows, strict=True)]
    if sum(min(width, _PROSE_WIDTH) + 3 for width in widths) <= console.width:
        columns = (
            Column(name, justify="right" if _is_numeric(table, i) else "left", overflow="fold", no_wrap=fits)
            for i, (name, fits) in enumerate(zip(names, (width <= _PROSE_WIDTH for width in widths), strict=True))
        )
        grid = Grid(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row in rows:
            grid.add_row(*row)
    else:
        grid = Grid(Column(style="bold"), Column(overflow="fold"), box=None, show_header=False, pad_edge=False)
        for row in rows:
            for name, cell in zip(names, row, strict=True):
                if cell:
                    grid.add_row(name, cell)
            grid.add_row()
    with console.capture() as captured:
        console.print(grid)
    sys.stdout.writelines(f"{line.rstrip()}\n" for line in captured.get().splitlines())


def _is_numeric(table: Table, column: int) -> bool:
    return all(row[column] is None or type(row[column]) in (int, float) for row in table.rows)
