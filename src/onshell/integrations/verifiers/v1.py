"""Tasksets for `verifiers.v1`, with plain local chat as their default agent."""

import asyncio
import ssl
from collections.abc import Iterator
from itertools import count
from typing import ClassVar

import openai
import verifiers.v1 as vf
from verifiers.v1.dialects.chat import message_to_wire

from onshell.errors import OnshellError
from onshell.integrations.selection import is_endless, select
from onshell.integrations.translation import grade, reward_of
from onshell.integrations.verifiers import system_prompt
from onshell.messages import user_message

RETRIES = 5
_CERTIFICATES = ssl.create_default_context()
"""Loaded once, since that costs more than a rollout."""


class BenchmarkData(vf.TaskData):
    benchmark: str
    answer: str
    tags: dict[str, str]


class BenchmarkTask(vf.Task[BenchmarkData]):
    @property
    def key(self) -> str:
        return str(self.data.name)

    @vf.reward(weight=1.0)
    async def reward(self, trace: vf.Trace) -> float:
        verdict = await asyncio.to_thread(grade, self.data.benchmark, self.data.answer, trace.last_reply)
        if reward_of(verdict) is None:  # a rollout that fails has no reward
            raise OnshellError(verdict.reason)
        trace.record_metrics(verdict.metrics | {"truncated": trace.is_truncated})
        trace.info["verdict"] = {"status": verdict.status, "reason": verdict.reason}
        return verdict.reward


class BenchmarkConfig(vf.TasksetConfig):
    use_think: bool = True
    """Ask for reasoning in think tags. The reward does not depend on them."""
    split: str = "test"
    """test or train; FeynmanBench also has hard."""
    seed: int | None = None
    """Shuffles PHYBench; draws another set of FeynmanBench."""
    limit: int | None = None
    """Take only so many tasks."""
    data: str | None = None
    """Read the tasks from a local file or generated set."""


class PhybenchConfig(BenchmarkConfig):
    train_share: float = 0
    """The share of the problems that moves from test to train."""


class FeynmanbenchConfig(BenchmarkConfig):
    view: str | None = None
    """picture (the default), sketch or text."""
    layout: int | None = None
    """Another layout of the same diagrams."""
    sector: str | list[str] | None = None
    """Keep these sectors, such as B1,B6."""
    topology: str | list[str] | None = None
    """Keep these topology classes, such as A2,A3."""
    vertices: int | str | list[int] | None = None
    """Keep diagrams with so many vertices, such as 4 or 2-5."""
    order: str | None = None
    """shuffled (the default) or easy-to-hard."""


class _Loader:
    """What both tasksets do. The whole train split counts as infinite, so that nothing tries to list it."""

    benchmark: ClassVar[str]
    config: BenchmarkConfig

    def __init__(self, config: BenchmarkConfig) -> None:
        super().__init__(config)  # type: ignore[call-arg]
        self.options = config.model_dump(exclude={"use_think", *vf.TasksetConfig.model_fields})
        self.INFINITE = is_endless(self.benchmark, self.options)

    def load(self) -> Iterator[BenchmarkTask]:
        tasks = select(self.benchmark, **self.options)
        for index in count() if self.INFINITE else range(len(tasks)):
            task = tasks[index % len(tasks)]
            data = BenchmarkData(
                idx=index,
                id=task.id,
                name=task.id,
                prompt=[user_message(task.prompt, task.image)] if task.image else task.prompt,
                system_prompt=system_prompt(self.config.use_think),
                benchmark=self.benchmark,
                answer=task.reference,
                tags=task.tags,
            )
            yield BenchmarkTask(data, self.config.task)


class PhybenchTaskset(_Loader, vf.Taskset[BenchmarkTask, PhybenchConfig]):
    benchmark = "phybench"


class FeynmanbenchTaskset(_Loader, vf.Taskset[BenchmarkTask, FeynmanbenchConfig]):
    benchmark = "feynmanbench"


class ChatHarness(vf.Harness[vf.HarnessConfig]):
    """One request to the model, made from this process."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        system, prompt = self.resolve_prompt(data)
        messages = [{"role": "system", "content": system}] if system else []
        messages += [user_message(prompt)] if isinstance(prompt, str) else map(message_to_wire, prompt)
        try:
            async with _client(endpoint, secret) as client:
                await client.post(
                    "/chat/completions", body={"model": ctx.model, "messages": messages}, cast_to=bytes
                )
        except openai.APIError as error:
            return vf.ProgramResult(exit_code=1, stdout="", stderr=str(error))
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


def _client(endpoint: str, secret: str) -> openai.AsyncOpenAI:
    """For verifiers' relay on this machine, which has the timeouts and the real key."""
    http = openai.DefaultAsyncHttpxClient(trust_env=False, verify=_CERTIFICATES)
    return openai.AsyncOpenAI(
        base_url=endpoint, api_key=secret, http_client=http, timeout=None, max_retries=RETRIES
    )


class LocalEnvConfig(vf.SingleAgentEnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class LocalEnv(vf.Env[LocalEnvConfig]):
    """One agent on this machine, where verifiers would start a sandbox in the cloud."""

    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.agent.run(task)
