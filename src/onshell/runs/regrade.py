"""Grading saved replies again, without asking the model."""

from dataclasses import replace

from onshell.benchmarks import BENCHMARKS
from onshell.runs.folder import TASKS, VERDICTS, Run
from onshell.runs.journal import rewrite
from onshell.runs.records import SavedTask
from onshell.runs.writer import locked, save_header, verdict_record


def regrade(run: Run) -> Run:
    """Replaces every verdict, the baseline's too, by today's grader's."""
    with locked(run.path):
        return regrade_locked(Run.open(run.path))


def regrade_locked(run: Run) -> Run:
    verdicts = (
        verdict_record(sample.task, sample.repeat, sample.reply, run.grade(sample.task, sample.reply))
        for sample in run.saved_samples()
        if sample.task.reference and not sample.failed
    )
    rewrite(run.path / VERDICTS, verdicts)
    rewrite(run.path / TASKS, (_with_new_baseline(run, task).to_json() for task in run.tasks()))
    return save_header(replace(run, grader_version=BENCHMARKS[run.benchmark].grader_version))


def _with_new_baseline(run: Run, task: SavedTask) -> SavedTask:
    if task.baseline is None:
        return task
    return replace(task, baseline=run.grader(task.reference, task.baseline_reply))
