"""The benchmarks as OpenReward environments."""

import base64
import json
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from fastapi import HTTPException, Request
from openreward.environments import Environment, ImageBlock, Server, Split, TextBlock, ToolOutput, tool
from pydantic import BaseModel, Field

from onshell.integrations.selection import TRAIN_SIZE
from onshell.integrations.translation import Json, grade_submission, reward_of
from onshell.task import Task

Splits = Mapping[str, Sequence[Task]]

SUBMIT = "Give your final answer with the tool submit_answer. You can call it only once."


class Submission(BaseModel):
    answer: str = Field(description="The final answer, in the form that the task asks for.")


class BenchmarkEnvironment(Environment):
    """A task spec says only where the task stands, and must be one that this server gives out."""

    splits: ClassVar[Splits]
    _listed: ClassVar[dict[str, list[Json]]]

    def __init__(self, task_spec: Json, secrets: dict[str, str] | None = None) -> None:
        super().__init__(task_spec)
        split, index = task_spec.get("split"), task_spec.get("index")
        tasks = self.splits.get(split, ()) if isinstance(split, str) else ()
        task = tasks[index] if isinstance(index, int) and 0 <= index < len(tasks) else None
        if task is None or task_spec != {"id": task.id, "split": split, "index": index}:
            raise HTTPException(400, f"{self.name()} has no such task; take a spec from its list of tasks")
        self._task = task

    @classmethod
    def list_splits(cls) -> list[Split]:
        return [Split(name=name, type="train" if name == "train" else "test") for name in cls.splits]

    @classmethod
    def list_tasks(cls, split: str) -> list[Json]:
        if split not in cls._listed:
            cls._listed[split] = cls.get_task_range(split)
        return cls._listed[split]

    @classmethod
    def num_tasks(cls, split: str) -> int:
        return len(cls.splits[split])

    @classmethod
    def get_task(cls, split: str, index: int) -> Json:
        index = range(cls.num_tasks(split))[index]
        return {"id": cls.splits[split][index].id, "split": split, "index": index}

    @classmethod
    def get_task_range(cls, split: str, start: int | None = None, stop: int | None = None) -> list[Json]:
        indices = range(cls.num_tasks(split))[start:stop]
        if len(indices) > TRAIN_SIZE:
            raise HTTPException(
                400,
                f"{len(indices):,} tasks are too many to list; ask by index, or for {TRAIN_SIZE:,} at most",
            )
        return [cls.get_task(split, index) for index in indices]

    def get_prompt(self) -> list[TextBlock | ImageBlock]:
        text = TextBlock(text=f"{self._task.prompt}\n\n{SUBMIT}")
        if self._task.image is None:
            return [text]
        return [ImageBlock(data=base64.b64encode(self._task.image).decode(), mimeType="image/png"), text]

    @tool(exclusive=True)
    def submit_answer(self, submission: Submission) -> ToolOutput:
        """Submit the final answer. This ends the episode."""
        verdict = grade_submission(self.name(), self._task.reference, submission.answer)
        reward = reward_of(verdict)
        said = "This task cannot be scored." if reward is None else f"Score: {verdict.score:.4g} of 100."
        return ToolOutput(
            blocks=[TextBlock(text=said)],
            reward=reward,
            finished=True,
            metadata={"status": verdict.status, "reason": verdict.reason, **verdict.metrics},
        )


def environment(benchmark: str, splits: Splits) -> type[BenchmarkEnvironment]:
    """The class's name is its route."""
    return type(benchmark, (BenchmarkEnvironment,), {"splits": splits, "_listed": {}})


class RouteByName:
    """The SDK's client puts an environment's name only in a header, and its server would ignore that."""

    def __init__(self, app: Callable[..., Awaitable[None]], names: list[str], routes: list[str]) -> None:
        self._app, self._names, self._routes = app, names, routes

    async def __call__(self, scope: Json, receive: Callable[[], Awaitable[Json]], send: object) -> None:
        name = dict(scope.get("headers", ())).get(b"x-deployment", b"").decode().rpartition("/")[2].lower()
        if name in self._names and scope["path"] == "/create":
            body = json.dumps({"env_name": name} | await Request(scope, receive).json()).encode()
            receive = partial(_request, body)
        elif name in self._names and "/{env_name}" + scope["path"] in self._routes:
            scope = scope | {"path": f"/{name}{scope['path']}"}
        await self._app(scope, receive, send)


async def _request(body: bytes) -> Json:
    return {"type": "http.request", "body": body}


def serve(benchmarks: Mapping[str, Splits], host: str, port: int) -> None:
    os.environ.setdefault("OPENREWARD_DISABLE_UPDATE_CHECK", "1")
    server = Server([environment(name, splits) for name, splits in benchmarks.items()])
    server.app.add_middleware(RouteByName, list(benchmarks), [route.path for route in server.app.routes])
    server.run(host, port)
