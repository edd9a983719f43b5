"""The tables of one run, from its summary."""

from collections.abc import Iterator

from onshell.report.table import Cell, Figure, Row, Table, confidence, counted, figures, listed, titles
from onshell.report.terms import BASELINE, CLASSES, METRICS, MISTAKES, failure_modes
from onshell.runs.records import Json

_SUSPECTS_SHOWN = 40


def run_tables(summary: Json) -> dict[str, Table]:
    """Those that the run has something to say in, by name and in the order to read them."""
    return dict(_tables(summary))


def _tables(summary: Json) -> Iterator[tuple[str, Table]]:
    if summary["metrics"]:
        yield "scores", _scores(summary)
    for tag, groups in summary["groups"].items():
        if groups:
            yield tag, _domains(summary) if tag == "domain" else _momenta(summary, tag)
    if "pass_at_k" in summary:
        yield "repeats", _repeats(summary)
    if summary["metrics"] and "failure_modes" in summary:
        yield "failure_modes", _failure_modes(summary)
    if "mistakes" in summary.get("judged", {}):
        yield "judged", _mistakes(summary["judged"])
    if "checkpoints" in summary.get("judged", {}):
        yield "judged", _agreement(summary["judged"])
    if summary["suspect_references"]:
        yield "suspect_references", _suspects(summary)
    if summary["errors"]:
        rows = [Row(error, [f"{count:,}"]) for error, count in summary["errors"].items()]
        yield "errors", Table("Commonest causes of failed requests", ["Cause", "Requests"], rows)


def has_floor(summary: Json) -> bool:
    """Whether the baseline needs a place of its own beside the model."""
    return "baseline" in summary and not summary["is_baseline"]


def spending(summary: Json) -> str:
    """Empty where the server counted nothing."""
    tokens, cost, counts = summary["tokens"], summary["cost"], summary["counts"]
    parts = [f"{tokens['prompt']:,} tokens read, {tokens['completion']:,} written"] * any(tokens.values())
    if cost:
        whole = cost["replies"] == counts["graded"] + counts["unscored"] + counts["bad_reference"]
        share = "" if whole else f" for the {counted(cost['replies'], 'reply', 'replies')} with a price"
        parts.append(f"a cost of {cost['total']:,.{2 if cost['total'] >= 1 else 4}f}{share}")
    return ", at ".join(parts)


def _row(label: str, group: Json) -> Row:
    return Row(label, [f"{group['tasks']:,}", *figures(group["metrics"])])


def _scores(summary: Json) -> Table:
    rows, notes = [_row(summary["model"], summary)], [f"Verdicts: {listed(summary['statuses'])}."]
    if checkpoints := [METRICS[name] for name in summary.get("outcomes", ())]:
        key = ", ".join(f"{metric.title} {metric.meaning}" for metric in checkpoints)
        notes.insert(0, f"{key}; Score: their mean.")
    for outcome, words in (
        ("partial", "Right count but wrong type, which earns nothing"),
        ("unreadable", "Unreadable"),
    ):
        found = [
            f"{name.upper()} {n[outcome]:,}"
            for name, n in summary.get("outcomes", {}).items()
            if outcome in n
        ]
        if found:
            notes.append(f"{words}: {', '.join(found)}.")
    if has_floor(summary):
        rows.append(Row(BASELINE, [f"{summary['tasks']:,}", *figures(summary["baseline"])], muted=True))
        lead = summary["lead_over_baseline"]
        notes.append(
            f"Paired lead in Score over the baseline: {Figure.of(lead, 100)}, "
            f"with confidence {confidence(lead['confidence'])}."
        )
    if "baseline" in summary:
        notes.append("The baseline guesses without seeing the diagram: it is the floor to beat.")
    if summary.get("sample_efficiency"):
        notes.append(
            f"Sample efficiency: accuracy needs {summary['sample_efficiency']:.2f} times as many tasks "
            "as EED for the same relative error."
        )
    columns = ["Model", "Tasks", *titles(summary["metrics"])]
    return Table("Scores out of 100, with 95% intervals", columns, rows, "\n".join(notes))


def _domains(summary: Json) -> Table:
    rows = [_row(name, group) for name, group in summary["groups"]["domain"].items()]
    return Table("By domain", ["Domain", "Tasks", *titles(summary["metrics"])], rows)


def _momenta(summary: Json, tag: str) -> Table:
    """The paper's Table 3."""
    groups = summary["groups"][tag] | {"Overall": summary}

    def passed(who: str) -> list[Cell]:
        return [Figure.of(group[who]["cp4"], 1) for group in groups.values()]

    rows = [Row(summary["model"], passed("metrics"))]
    if has_floor(summary):
        rows.append(Row(BASELINE, passed("baseline"), muted=True))
    rows.append(Row("tasks", [f"{group['tasks']:,}" for group in groups.values()], muted=True))
    key = "; ".join(f"{name} {CLASSES[name]}" for name in groups if name in CLASSES)
    by = "topology class" if tag == "topology" else tag
    return Table(f"CP4 pass rate by {by}", ["Model", *groups], rows, key)


def _repeats(summary: Json) -> Table:
    rows = [_row(f"pass@{k}", group) for k, group in summary["pass_at_k"].items()]
    note = "pass@k is the expected best of k replies, over the tasks that have k graded."
    if "majority_vote" in summary:
        rows.append(_row("majority vote", summary["majority_vote"]))
        note += " The vote counts equivalent answers as one, and ties share the win."
    return Table("Repeats", ["", "Tasks", *titles(summary["metrics"])], rows, note)


def _share(label: str, count: int, total: int) -> Row:
    return Row(label, [f"{count:,}", f"{count / total:.1%}"])


def _failure_modes(summary: Json) -> Table:
    rows = [
        _share(failure_modes()[mode], count, summary["counts"]["graded"])
        for mode, count in summary["failure_modes"].items()
    ]
    note = "Found from the answers by computation. A reply may show several, or none."
    return Table("Failure modes", ["Mode", "Replies", "Of graded"], rows, note)


def _panel(judged: Json) -> str:
    note = f"{counted(judged['replies'], 'reply', 'replies')} judged by {', '.join(judged['judges'])}."
    if judged["panels"]:
        note += f" The judges were unanimous on {judged['unanimous']:,} of {judged['panels']:,}."
    return note + " No score depends on this."


def _mistakes(judged: Json) -> Table:
    total = sum(judged["mistakes"].values())
    rows = [_share(MISTAKES[name], count, total) for name, count in judged["mistakes"].items()]
    title = "First mistake of wrong solutions (model-labelled)"
    return Table(title, ["Mistake", "Replies", "Share"], rows, _panel(judged))


def _agreement(judged: Json) -> Table:
    kinds = {
        "both_pass": "Both pass",
        "both_fail": "Both fail",
        "only_judges_pass": "Judges only",
        "only_exact_passes": "Exact only",
        "undecided": "Tied",
    }
    rows = [
        Row(
            METRICS[name].title,
            [
                Figure.of(found["agreement"], 1) if found["agreement"] else "-",
                *(f"{found[kind]:,}" for kind in kinds),
            ],
        )
        for name, found in judged["checkpoints"].items()
    ]
    title = "Judges' majority (model-labelled) against the exact verdict"
    return Table(title, ["", "Agreement", *kinds.values()], rows, _panel(judged))


def _suspects(summary: Json) -> Table:
    suspects = summary["suspect_references"]
    rows = [Row(found["task"], [found["doubt"]]) for found in suspects[:_SUSPECTS_SHOWN]]
    note = "Flagged by a general check, which can be wrong. The data is left as it is."
    if len(suspects) > len(rows):
        note += f" summary.json lists all {len(suspects):,}."
    return Table("References that look faulty", ["Task", "Doubt"], rows, note, words=1)
