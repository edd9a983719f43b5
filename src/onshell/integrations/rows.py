"""A task as a row with the columns that a trainer expects."""

from collections.abc import Callable, Sequence

from onshell.integrations.translation import Json, right_reply
from onshell.messages import user_message
from onshell.task import Task


def trl_row(benchmark: str, task: Task, index: int) -> Json:
    return {"prompt": [user_message(task.prompt)], **_source(benchmark, task), **_pictures(task)}


def sft_row(benchmark: str, task: Task, index: int) -> Json:
    messages = [user_message(task.prompt), {"role": "assistant", "content": right_reply(benchmark, task)}]
    return {"messages": messages, **_source(benchmark, task), **_pictures(task)}


def verl_row(benchmark: str, task: Task, index: int) -> Json:
    return {
        "prompt": [user_message(f"<image>{task.prompt}" if task.draw else task.prompt)],
        "data_source": f"onshell/{benchmark}",
        "ability": "physics",
        "reward_model": {"style": "rule", "ground_truth": task.reference},
        "extra_info": {"index": index, "id": task.id},
        **_pictures(task),
    }


ROWS: dict[str, Callable[[str, Task, int], Json]] = {"trl": trl_row, "verl": verl_row, "sft": sft_row}


def row_at(form: str, benchmark: str, tasks: Sequence[Task], index: int) -> Json:
    return ROWS[form](benchmark, tasks[index], index)


def _source(benchmark: str, task: Task) -> Json:
    return {"id": task.id, "benchmark": benchmark, "reference": task.reference}


def _pictures(task: Task) -> Json:
    """As the `datasets` library stores them."""
    return {"images": [{"bytes": task.image, "path": f"{task.id}.png"}]} if task.image else {}
