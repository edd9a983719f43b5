"""PHYBench under the name that verifiers looks for: `vf-eval phybench`."""

from functools import partial
from typing import Any

from onshell.integrations import verifiers

__all__ = ["ChatHarness", "LocalEnv", "PhybenchTaskset"]
__getattr__ = partial(verifiers.plugin, __name__, __all__)


def load_environment(use_think: bool | str = True, **options: Any) -> Any:
    """For the API of verifiers 0.3.1. docs/integrations.md lists the options."""
    return verifiers.load_environment(__name__, use_think, options)
