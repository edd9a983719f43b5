import json
import socket
from contextlib import ExitStack

import pytest

from onshell.cli import main
from onshell.runs import Run, client
from tests.chat_server import ChatServer
from tests.runs.problems import right, write_problems


@pytest.fixture(autouse=True)
def dead_url(monkeypatch, tmp_path):
    """Whatever a test leaves to the defaults goes to a loopback port where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        origin = f"http://127.0.0.1:{held.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"{origin}/v1")
        monkeypatch.setenv("HF_ENDPOINT", origin)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENAI_API_KEY", raising=False)
        monkeypatch.delenv("PHYBENCH_DATA", raising=False)
        monkeypatch.setattr(client, "FIRST_DELAY", 0.001)
        monkeypatch.chdir(tmp_path)
        yield f"{origin}/v1"


@pytest.fixture
def serve(monkeypatch):
    """Starts a server and makes it the default endpoint."""
    with ExitStack() as servers:

        def start(answer=right):
            server = servers.enter_context(ChatServer(answer))
            monkeypatch.setenv("OPENAI_BASE_URL", server.url)
            return server

        yield start


class Bench:
    """`onshell eval phybench` on six small problems, into the folder `run`."""

    def __init__(self, folder, capsys):
        self.path = folder / "run"
        self.data = write_problems(folder / "problems.jsonl", 6)
        self.words = ["eval", "phybench", "-m", "stub", "--data", str(self.data), "--out", str(self.path)]
        self._capsys = capsys

    def __call__(self, *more):
        return self.command(*self.words, *more)

    def command(self, *words):
        status = main([str(word) for word in words])
        self.out, self.err = self._capsys.readouterr()
        return status

    @property
    def samples(self):
        return list(Run.open(self.path).samples())

    @property
    def summary(self):
        return json.loads((self.path / "summary.json").read_text(encoding="utf-8"))

    @property
    def counts(self):
        return tuple(self.summary["counts"][name] for name in ("graded", "failed", "truncated"))

    def mean(self, metric):
        return self.summary["metrics"][metric]["mean"]


@pytest.fixture
def bench(tmp_path, capsys):
    return Bench(tmp_path, capsys)
