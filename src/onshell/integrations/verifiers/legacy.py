"""An environment for the API of verifiers 0.3.1."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import verifiers as vf
from datasets import Dataset

from onshell.integrations.selection import select_bounded
from onshell.integrations.translation import Completion, Json, grade, reward_of
from onshell.messages import user_message
from onshell.task import Task


class BenchmarkEnv(vf.SingleTurnEnv):
    """`split` is what is evaluated. Its data sets hold text; a picture is drawn as its rollout starts."""

    def __init__(self, benchmark: str, system_prompt: str | None, options: Json) -> None:
        self._benchmark, self._options = benchmark, options
        self._evaluated = evaluated = options.get("split") or "test"
        self._splits = {evaluated: select_bounded(benchmark, **options)}
        trains = benchmark == "feynmanbench" or options.get("train_share")
        metrics = [*self._splits[evaluated][0].grade("").metrics, "truncated"]
        super().__init__(
            dataset=partial(self._dataset, "train") if trains else None,
            eval_dataset=partial(self._dataset, evaluated),
            system_prompt=system_prompt,
            rubric=vf.Rubric([self.reward, *map(_metric, metrics)], weights=[1.0] + [0.0] * len(metrics)),
        )

    def _tasks(self, split: str) -> Sequence[Task]:
        if split not in self._splits:
            self._splits[split] = select_bounded(self._benchmark, **self._options | {"split": split})
        return self._splits[split]

    def _dataset(self, split: str) -> Dataset:
        return Dataset.from_list([self._row(split, index) for index in range(len(self._tasks(split)))])

    def _row(self, split: str, index: int) -> Json:
        task = self._tasks(split)[index]
        system = [{"role": "system", "content": self.system_prompt}] if self.system_prompt else []
        return {
            "example_id": index,
            "prompt": [*system, user_message(task.prompt)],
            "answer": task.reference,
            "info": {"id": task.id, "split": split, "index": index, "picture": bool(task.draw), **task.tags},
        }

    def _get_eval_inputs(
        self,
        num_examples: int = -1,
        rollouts_per_example: int = 1,
        shuffle: bool = False,
        shuffle_seed: int | None = None,
    ) -> list[Json]:
        """Makes only the tasks that are asked for, where the base class would build the whole data set."""
        if self.eval_dataset is not None:
            return list(super()._get_eval_inputs(num_examples, rollouts_per_example, shuffle, shuffle_seed))
        order = Dataset.from_dict({"index": range(len(self._tasks(self._evaluated)))})
        if shuffle:
            order = order.shuffle(seed=shuffle_seed or 0)
        indices = order["index"][: num_examples if num_examples > 0 else None]
        return [self._row(self._evaluated, index) for index in indices] * rollouts_per_example

    async def setup_state(self, state: vf.State) -> vf.State:
        info = state.get("info") or {}
        if info.get("picture"):
            png = await asyncio.to_thread(lambda: self._tasks(info["split"])[info["index"]].image)
            *before, question = state["prompt"]
            state["prompt"] = [*before, vf.UserMessage(**user_message(question.content, png))]
        return state

    async def reward(self, completion: Completion, answer: str, state: vf.State) -> float:
        verdict = await asyncio.to_thread(grade, self._benchmark, answer, completion)
        if reward_of(verdict) is None:  # this API has no mask, but it counts errors and trainers drop them
            state["error"] = vf.Error(verdict.reason)
        state["verdict"] = {"status": verdict.status, "reason": verdict.reason, **verdict.metrics}
        return verdict.reward


def _metric(name: str) -> Callable[[vf.State], Awaitable[float]]:
    async def read(state: vf.State) -> float:
        return float(state.get("is_truncated", False) if name == "truncated" else state["verdict"][name])

    read.__name__ = name
    return read
