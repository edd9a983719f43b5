"""Ray asks cloud metadata services about its machine, so it starts only where there is no network."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.cluster.installed import need

# With process ids of its own, the namespace ends every process in it when the test ends.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]


def test_two_nodes_write_and_grade_as_one_process_does():
    need("ray")
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("there can be no loopback-only network namespace here")
    with tempfile.TemporaryDirectory() as home:  # pytest's folders are too deep for the names of sockets
        Path(home, "ray_bootstrap_config.yaml").write_text("max_workers: 1\n")
        variables = {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        done = subprocess.run(
            [*ISOLATED, sys.executable, "-m", "tests.cluster.two_nodes"],
            cwd=Path(__file__).parents[2],
            env=inherited | variables,
            capture_output=True,
            text=True,
            timeout=900,
        )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-5000:]
