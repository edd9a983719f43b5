import os
from importlib.util import find_spec

import pytest


def need(module):
    """Skips where the module is not installed, unless ONSHELL_CLUSTER says that it is."""
    if find_spec(module) is None:
        stop = pytest.fail if os.environ.get("ONSHELL_CLUSTER") else pytest.skip
        stop(f"{module} is not installed; .ci/cluster tests it in an environment of its own")
