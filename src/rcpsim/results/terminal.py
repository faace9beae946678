"""What `rcpsim run` prints of a study's results."""

import sys
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rcpsim.results.contest import comparison_of
from rcpsim.results.data import RunResults
from rcpsim.results.finding import finding
from rcpsim.results.idle import warn_of_idle_groups
from rcpsim.results.overview import NOTE, RANGE_NOTE, overview
from rcpsim.results.setting import setting

_MOST_ROWS = 40
_P99 = " P99 is the 99th percentile of the delay."


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(Text(heading))
    for row in rows:
        table.add_row(*map(Text, row))
    # Wide enough never to cut a number short.
    Console(width=1000).print(table)


def print_overview(runs: Sequence[RunResults]) -> None:
    headings, rows = overview(runs, in_words=False)
    if not rows:
        return
    print(f"\n{runs[0].config}: {runs[0].description}".rstrip(": "))
    print(*setting(runs), "", sep="\n")
    print_table(headings, rows[:_MOST_ROWS])
    print(NOTE + " PS is processor sharing." * ("PS AFCT (s)" in headings) + _P99 * ("P99 (ms)" in headings))
    if len(rows) > _MOST_ROWS:
        print(f"{len(rows) - _MOST_ROWS} more rows are in summary.csv.")
    if any(cell.endswith("]") for row in rows[:_MOST_ROWS] for cell in row):
        print(RANGE_NOTE)
    print("", *finding(comparison_of(runs)), "", sep="\n", flush=True)
    for warning in warn_of_idle_groups(runs):
        print(f"rcpsim: warning: {warning}", file=sys.stderr)
