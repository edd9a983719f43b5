"""The tables of a comparison."""

from collections.abc import Iterator
from itertools import pairwise

from onshell.benchmarks import BENCHMARKS
from onshell.report.table import Cell, Figure, Row, Table, confidence, counted, figures, titles
from onshell.report.terms import COUNTS, METRICS
from onshell.runs.records import Json


def comparison_tables(comparison: Json) -> list[Table]:
    tables = [table for board in comparison["leaderboards"] for table in board_tables(board)]
    return tables + [table for section in other_tables(comparison).values() for table in section]


def board_tables(board: Json) -> Iterator[Table]:
    yield _leaderboard(board)
    if len(board["runs"]) > 1:
        yield _steps(board)
    if len(board["runs"]) > 2:
        yield _confidences(board)
    if any(run["counts"].get(name) for run in board["runs"] for name in COUNTS):
        yield _counts(board)


def other_tables(comparison: Json) -> dict[str, list[Table]]:
    """By the heading of their section."""
    ungraded = [Row(name, []) for name in comparison["ungraded"]]
    return {
        "FeynmanBench's views": [_views(pair) for pair in comparison["views"]],
        "Left out": [Table("Runs with no graded reply", ["Run"], ungraded)] if ungraded else [],
    }


def _ranked(board: Json) -> Iterator[tuple[str, Json]]:
    return ((f"{rank}. {run['name']}", run) for rank, run in enumerate(board["runs"], 1))


def _leaderboard(board: Json) -> Table:
    metrics = board["runs"][0]["metrics"]
    rows = [
        Row(label, [f"{run['tasks']:,}", *figures(run["metrics"])], muted=run["is_baseline"])
        for label, run in _ranked(board)
    ]
    title = f"{BENCHMARKS[board['benchmark']].title} leaderboard"
    if "cp5" in metrics and "cp1" not in metrics:
        title += ", text view"
    note = f"Out of 100, with 95% intervals, ranked by {METRICS[board['ranked_by']].title}."
    if not board["same_tasks"]:
        note += " These runs do not all have the same tasks: only the paired figures compare like with like."
    if len({run["grader_version"] for run in board["runs"]}) > 1:
        note += " They were graded by different versions of the grader; --regrade puts that right."
    return Table(title, ["Model", "Tasks", *titles(metrics)], rows, note)


def _pairs(board: Json) -> dict[tuple[str, str], Json]:
    return {(pair["first"], pair["second"]): pair for pair in board["pairs"]}


def _steps(board: Json) -> Table:
    pairs, by, rows = _pairs(board), board["ranked_by"], []
    for first, second in pairwise(run["name"] for run in board["runs"]):
        cells: list[Cell] = ["0", "-", "-"]
        if pair := pairs.get((first, second)):
            lead = pair["differences"][by]
            cells = [f"{pair['tasks']:,}", Figure.of(lead, METRICS[by].top), confidence(lead["confidence"])]
        rows.append(Row(first, [second, *cells]))
    columns = ["Model", "Against", "Tasks", f"{METRICS[by].title} lead", "Confidence"]
    note = (
        "Paired on the tasks that both have. Confidence is that the first is truly ahead; 50% is a toss-up."
    )
    return Table("Each against the next", columns, rows, note, words=1)


def _confidences(board: Json) -> Table:
    chances = {}
    for (first, second), pair in _pairs(board).items():
        chance = pair["differences"][board["ranked_by"]]["confidence"]
        chances[first, second], chances[second, first] = confidence(chance), confidence(1 - chance)
    rows = [
        Row(label, [chances.get((run["name"], other["name"]), "-") for other in board["runs"]])
        for label, run in _ranked(board)
    ]
    columns = ["Model", *(f"{rank}." for rank in range(1, len(rows) + 1))]
    return Table("Paired confidence that the row beats the column", columns, rows)


def _counts(board: Json) -> Table:
    names = ("graded", *COUNTS)
    rows = [
        Row(run["name"], [f"{run['counts'][n]:,}" for n in names]) for run in board["runs"] if run["counts"]
    ]
    columns = ["Model", *(name.replace("_", " ").capitalize() for name in names)]
    return Table("Replies", columns, rows, "Only graded replies are in the means, truncated ones among them.")


def _views(pair: Json) -> Table:
    ours, theirs = (figures(side) for side in pair["sides"])
    rows = [
        Row(pair["first"], ours),
        Row(pair["second"], theirs),
        Row("difference", figures(pair["differences"])),
        Row(
            "confidence",
            [confidence(lead["confidence"]) for lead in pair["differences"].values()],
            muted=True,
        ),
    ]
    note = (
        f"Paired on the {counted(pair['tasks'], 'task')} and the checkpoints that both have. "
        "Confidence is that the first is truly ahead."
    )
    return Table("Views side by side", ["Model", *titles(pair["differences"])], rows, note)
