"""Running each framework's own command or client against loopback servers."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import NamedTemporaryFile

import pytest

ROOT = Path(__file__).parents[2]
OFFLINE = {
    "HF_HUB_OFFLINE": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "OPENREWARD_DISABLE_UPDATE_CHECK": "1",
    "PRIME_RUNS_MODE": "disabled",
    "STUB_API_KEY": "stub",
}
PACKAGES = {
    "verifiers-0.3.1": "verifiers",
    "verifiers": "verifiers",
    "openreward": "openreward",
    "inspect": "inspect-ai",
}


def need(framework):
    """Skips where the framework is not installed, unless ONSHELL_FRAMEWORK says that it is."""
    try:
        found = version(PACKAGES[framework])
    except PackageNotFoundError:
        found = None
    if found and (PACKAGES[framework] != "verifiers" or (found == "0.3.1") == framework.endswith("0.3.1")):
        return
    if os.environ.get("ONSHELL_FRAMEWORK") == framework:
        pytest.fail(f"{framework} should be installed here")
    pytest.skip(f"{framework} is not installed; .ci/frameworks tests it in an environment of its own")


def program(name):
    return str(Path(sys.executable).with_name(name))


def run(name, *words, **variables):
    done = subprocess.run(
        [program(name), *map(str, words)],
        capture_output=True,
        text=True,
        env=os.environ | variables,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def _saved(name):
    [path] = Path("outputs").rglob(name)
    return [json.loads(line) for line in path.read_text().splitlines()]


def legacy_eval(benchmark, url, *words):
    """The rollouts that `vf-eval` of verifiers 0.3.1 saves."""
    run("vf-eval", benchmark, *words, "-b", url, "-k", "STUB_API_KEY", "-d", "-s", "--output-dir", "outputs")
    return _saved("results.jsonl")


def taskset_eval(benchmark, url, *words, command="vf-eval"):
    """The traces that the command of `verifiers.v1` saves."""
    client = "--client.base-url", url, "--client.api-key-var", "STUB_API_KEY"
    run(command, benchmark, "-m", "stub", *words, *client, "--no-push", "--no-rich")
    return [trace for episode in _saved("traces.jsonl") for trace in episode["traces"]]


def inspect_eval(benchmark, url, *words):
    """The log that `inspect eval` saves."""
    from inspect_ai.log import read_eval_log

    settings = "--model", "openai-api/stub/stub", "--display", "none", "--log-dir", "logs"
    run("inspect", "eval", f"onshell/{benchmark}", *settings, *words, STUB_BASE_URL=url)
    [path] = Path("logs").glob("*.eval")
    log = read_eval_log(str(path), resolve_attachments=True)
    assert log.status == "success", log.error
    return log


@contextmanager
def serving(*words, onshell=None):
    """The address of `onshell serve`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = [onshell or program("onshell"), "serve", "--port", str(port), *map(str, words)]
    with NamedTemporaryFile() as log, subprocess.Popen(words, stdout=log, stderr=log) as server:
        try:
            while not _listens(port):
                assert server.poll() is None, Path(log.name).read_text()
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def openreward_client(url, kind="OpenReward"):
    """The client would put sub-domains before a base URL, and these variables keep it on loopback."""
    import openreward

    with pytest.MonkeyPatch.context() as patch:
        for name in ("OPENREWARD_URL", "OPENREWARD_API_URL", "OPENREWARD_SESSION_URL"):
            patch.setenv(name, url)
        return getattr(openreward, kind)(api_key="unused")
