"""The benchmarks for verifiers: `legacy` for its API up to 0.3.1, and `v1` for the one that follows."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from onshell.errors import OnshellError
from onshell.extras import require

THINK = "Reason step by step between <think> and </think>, and give your answer after that."


def load_environment(benchmark: str, use_think: bool | str, options: dict[str, Any]) -> Any:
    require("verifiers", "verifiers")
    if find_spec("verifiers.legacy") is None:
        raise OnshellError(
            f"this verifiers has tasksets in place of load_environment; run `vf-eval {benchmark}`, "
            'or: pip install "verifiers==0.3.1"'
        )
    legacy = import_module(f"{__name__}.legacy")
    return legacy.BenchmarkEnv(benchmark, system_prompt(use_think), options)


def plugin(module: str, names: list[str], name: str) -> Any:
    """One of the classes that a top-level module names. They load only when verifiers asks for them."""
    if name not in names:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    require("verifiers", "verifiers")
    return getattr(import_module(f"{__name__}.v1"), name)


def system_prompt(use_think: bool | str) -> str | None:
    spelling = str(use_think).strip().lower()
    if spelling in ("true", "yes", "on", "1"):
        return THINK
    if spelling in ("false", "no", "off", "0"):
        return None
    raise OnshellError(f"use_think must be true or false, not {use_think!r}")
