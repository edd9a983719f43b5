"""The tasks `onshell/phybench` and `onshell/feynmanbench` for Inspect."""

from collections.abc import Callable
from typing import Any

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from onshell.benchmarks import BENCHMARKS
from onshell.integrations.selection import select_bounded
from onshell.integrations.translation import grade, reward_of
from onshell.messages import data_url

TRAIN_SAMPLES = 1_000
"""Of the generated train split, if no `limit` is given: Inspect makes every sample before it starts."""


@task
def phybench(
    split: str = "test",
    seed: int | None = None,
    limit: int | None = None,
    data: str | None = None,
    train_share: float = 0,
) -> Task:
    """Text problems in physics with symbolic answers, graded by the EED score."""
    return _task("phybench", **locals())


@task
def feynmanbench(
    split: str = "test",
    seed: int | None = None,
    limit: int | None = None,
    data: str | None = None,
    view: str | None = None,
    layout: int | None = None,
    sector: str | list[str] | None = None,
    topology: str | list[str] | None = None,
    vertices: int | str | list[int] | None = None,
    order: str | None = None,
) -> Task:
    """Pictures of Feynman diagrams, graded at five checkpoints."""
    return _task("feynmanbench", **locals())


def _task(benchmark: str, **options: Any) -> Task:
    tasks = list(select_bounded(benchmark, TRAIN_SAMPLES, **options))
    samples = [Sample(id=t.id, input=t.prompt, target=t.reference, metadata=dict(t.tags)) for t in tasks]
    pictures = {t.id: t.draw for t in tasks if t.draw}
    return Task(
        dataset=MemoryDataset(samples, name=benchmark),
        setup=_showing(pictures) if pictures else None,
        scorer=verdict(benchmark),
        version=BENCHMARKS[benchmark].grader_version,
    )


def _showing(pictures: dict[str, Callable[[], bytes]]) -> Solver:
    """Draws a picture when its sample starts. As the task's setup, it runs before any solver."""

    @solver
    def picture() -> Solver:
        async def show(state: TaskState, generate: Generate) -> TaskState:
            png = await to_thread.run_sync(pictures[str(state.sample_id)])
            message = state.user_prompt
            message.content = [ContentImage(image=data_url(png)), ContentText(text=message.text)]
            return state

        return show

    return picture()


@scorer(metrics={"*": [mean(), stderr()]})
def verdict(benchmark: str) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        found = await to_thread.run_sync(grade, benchmark, target.text, state.output.completion)
        if reward_of(found) is None:
            return Score.unscored(explanation=found.reason)
        truncated = any(c.stop_reason in ("max_tokens", "model_length") for c in state.output.choices)
        return Score(
            value={"reward": found.reward, **found.metrics, "truncated": int(truncated)},
            answer=found.answer,
            explanation=found.reason,
            metadata={"status": found.status, "failure_modes": list(found.failure_modes)},
        )

    return score
