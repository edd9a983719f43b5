"""Tables in the terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from onshell.benchmarks import BENCHMARKS
from onshell.report.run_tables import run_tables, spending
from onshell.report.table import Cell, Figure, Table, listed, printable
from onshell.report.terms import ALWAYS_COUNTED, COUNTS
from onshell.report.writing import PAGE, write_report
from onshell.runs import Run
from onshell.runs.records import Json

_ROWS = 40
_PIPE_WIDTH = 240


def publish(run: Run) -> Json:
    """Writes summary.json and report.html, prints the tables and the page's path, and returns the summary."""
    summary = write_report(run)
    print_summary(run, summary)
    print(f"\nReport: {printable(str(run.path / PAGE))}")
    return summary


def print_summary(run: Run, summary: Json) -> None:
    console = _console()
    console.print(_text(f"{summary['model']} on {BENCHMARKS[run.benchmark].title}", "bold"))
    _print_counts(console, summary)
    if run.stale:
        console.print(_text("The verdicts are by another version of the grader; see --regrade.", "yellow"))
    print_tables(run_tables(summary).values())


def _print_counts(console: Console, summary: Json) -> None:
    counts = summary["counts"]
    shown = {name: counts[name] for name in ("graded", *COUNTS) if counts[name] or name in ALWAYS_COUNTED}
    console.print(_text(f"Replies: {listed(shown)}"))
    for name, meaning in COUNTS.items():
        if counts[name]:
            console.print(_text(f"  {name.replace('_', ' ')}: {meaning}", "yellow"))
    if spent := spending(summary):
        console.print(_text(f"Spent: {spent}"))
    if not summary["metrics"]:
        console.print(_text("No reply was graded, so there is no score.", "yellow"))


def print_tables(tables: Iterable[Table]) -> None:
    console = _console()
    for table in tables:
        console.print()
        console.print(_text(table.title, "bold"))
        console.print(_fitted(table, console))
        if len(table.rows) > _ROWS:
            console.print(_text(f"and {len(table.rows) - _ROWS:,} more, on the page", "dim"))
        for line in table.note.splitlines():
            console.print(_text(line, "dim"))


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit with 1, which here means that requests failed."""
        raise BrokenPipeError


def _console() -> Console:
    console = _Console()
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def _fitted(table: Table, console: Console) -> Grid:
    """The roomiest layout that fits. Past three figures a row, intervals always go on a second line."""
    many = any(sum(isinstance(cell, Figure) for cell in row.cells) > 3 for row in table.rows)
    unbounded = console.options.update_width(10_000)
    for stacked, tight in ((many, False), (True, False)):
        grid = _grid(table, stacked, tight)
        if console.measure(grid, options=unbounded).maximum <= console.width:
            return grid
    return _grid(table, stacked=True, tight=not table.words)


def _grid(table: Table, stacked: bool, tight: bool) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 0 if tight else 1))
    for place, column in enumerate(table.columns):
        words = place <= table.words
        grid.add_column(
            _text(column), justify="left" if words else "right", overflow="fold", no_wrap=not words
        )
    for row in table.rows[:_ROWS]:
        cells = [_cell(cell, stacked, tight) for cell in row.cells]
        grid.add_row(_text(row.label), *cells, style="dim" if row.muted else None)
    return grid


def _cell(cell: Cell, stacked: bool, tight: bool) -> Text:
    if isinstance(cell, str):
        return _text(cell)
    short = f"{cell.low:.1f}-{cell.high:.1f}".replace("100.0", "100")
    interval = short if tight and not cell.signed else cell.interval
    return Text.assemble(cell.value, "\n" if stacked else " ", (interval, "dim"))


def _text(words: str, style: str = "") -> Text:
    """Text that rich reads no markup in, and a terminal no escapes."""
    return Text(printable(words), style)
