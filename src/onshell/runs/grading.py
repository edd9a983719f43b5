"""Grading saved replies, without asking the model."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import tee

from onshell.benchmarks import BENCHMARKS
from onshell.files import locked
from onshell.runs.folder import TASKS, VERDICTS, Run
from onshell.runs.journal import rewrite
from onshell.runs.records import Json, Sample, SavedTask
from onshell.runs.writer import save_header, verdict_record
from onshell.verdict import Verdict
from onshell.workers import Workers

ONE_PROCESS = Workers(1)

Watch = Callable[[Sample, Verdict], object]
"""Is told of each sample, which has its old verdict, and of the new one."""


def regrade(run: Run, workers: Workers = ONE_PROCESS, watch: Watch | None = None) -> Run:
    """Replaces every verdict, the baseline's too, by today's grader's."""
    with locked(run.path):
        return regrade_locked(Run.open(run.path), workers, watch)


def regrade_locked(run: Run, workers: Workers = ONE_PROCESS, watch: Watch | None = None) -> Run:
    def verdicts() -> Iterator[Json]:
        samples = (sample for sample in run.saved_samples() if sample.task.reference and not sample.failed)
        for sample, verdict in graded(run, samples, workers):
            if watch:
                watch(sample, verdict)
            yield verdict_record(sample.task, sample.repeat, sample.reply, verdict)

    rewrite(run.path / VERDICTS, verdicts())
    if run.benchmark == "feynmanbench":
        rewrite(run.path / TASKS, (_with_new_baseline(run, task).to_json() for task in run.tasks()))
    return save_header(replace(run, grader_version=BENCHMARKS[run.benchmark].grader_version))


def graded(run: Run, samples: Iterable[Sample], workers: Workers) -> Iterator[tuple[Sample, Verdict]]:
    kept, sent = tee(samples)
    texts = ((sample.task.reference, sample.reply.text) for sample in sent)
    with closing(workers.map(partial(_grade, run.grader), texts)) as verdicts:
        yield from zip(kept, verdicts, strict=True)


def _grade(grader: Callable[[str, str], Verdict], texts: tuple[str, str]) -> Verdict:
    return grader(*texts)


def _with_new_baseline(run: Run, task: SavedTask) -> SavedTask:
    return replace(task, baseline=run.grader(task.reference, task.baseline_reply))
