import hashlib
import json
import os
import pickle
import socket
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import onshell
from onshell.benchmarks import shelf
from onshell.benchmarks.phybench import FILE, REPOSITORY, REVISION
from tests.shared import shared_path
from tests.table_files import write_table

PINNED = f"/datasets/{REPOSITORY}/resolve/{REVISION}/{FILE}"
ROWS = [
    {"id": n, "tag": "OPTICS", "content": f"Find {n}f.", "answer": f"{n}f" if n else ""} for n in range(9)
]


@pytest.fixture
def data(tmp_path):
    return write_table(tmp_path / "problems.json", ROWS)


def ids(**options):
    return "".join(task.id for task in onshell.load("phybench", **options))


def test_a_task_asks_for_a_box_and_grades_it(data):
    task = onshell.load("phybench", data=data)[1]
    assert (task.id, task.reference, task.tags, task.image) == ("2", "2f", {"domain": "OPTICS"}, None)
    assert task.prompt.endswith("Find 2f.")
    assert r"\boxed{}" in task.prompt
    assert task.grade(r"So \boxed{f + f}").score == 100


def test_splits_limits_and_seeds(data, monkeypatch):
    monkeypatch.setenv("PHYBENCH_DATA", str(data))
    assert (ids(), ids(split="all"), ids(limit=2)) == ("12345678", "012345678", "12")
    assert ids(seed=1) != ids(seed=2)
    assert sorted(ids(seed=1)) == list(ids())
    assert ids(seed=1).startswith(ids(seed=1, limit=3))


@pytest.mark.parametrize("seed", [None, 1])
def test_tasks_that_wait_on_disk_are_the_same_tasks(data, monkeypatch, seed):
    in_memory = list(onshell.load("phybench", data=data, seed=seed))
    monkeypatch.setattr(shelf, "IN_MEMORY", 3)
    tasks = onshell.load("phybench", data=data, seed=seed)
    data.unlink()
    assert list(tasks) == list(pickle.loads(pickle.dumps(tasks))) == in_memory
    assert (list(tasks[::-2]), tasks[-1]) == (in_memory[::-2], in_memory[-1])
    assert all(task.grade(rf"\boxed{{{task.reference}}}").score == 100 for task in tasks)


def test_the_public_file():
    data = shared_path("phybench/PHYBench-questions_v1.json")
    domains = Counter(task.tags["domain"] for task in onshell.load("phybench", data=data))
    assert (domains.total(), domains["MECHANICS"]) == (100, 39)
    assert len(onshell.load("phybench", data=data, split="all")) == 500


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (ROWS + ROWS, {}, "row 10: the id '0' is used twice"),
        ([{"problem": " ", "answer": "x"}], {}, "the question is empty"),
        ([{"problem": "q"}], {}, "no problem .* has an 'answer'"),
        (ROWS, {"limit": -1}, "limit must be"),
    ],
)
def test_bad_data_names_its_cause(tmp_path, rows, options, cause):
    with pytest.raises(onshell.OnshellError, match=cause):
        ids(data=write_table(tmp_path / "bad.json", rows), **options)


@contextmanager
def hub(files, busy=0):
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            seen.append(self.path)
            content = files.get(self.path, b"")
            self.send_response(503 if len(seen) <= busy else 200 if content else 404)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", f'"{hashlib.sha1(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(files.get(self.path, b""))

    seen = []
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", seen
        server.shutdown()


def load_from(endpoint, home):
    """In a process of its own, since the Hub's client reads its variables once."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "PHYBENCH_"))}
    variables = inherited | {"HF_ENDPOINT": endpoint, "HF_HOME": str(home), "NO_PROXY": "127.0.0.1"}
    script = "import onshell; print(len(onshell.load('phybench')))"
    return subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True)


def test_the_download_is_pinned_and_cached(tmp_path):
    with hub({PINNED: json.dumps(ROWS).encode()}) as (endpoint, seen):
        assert load_from(endpoint, tmp_path).stdout == "8\n"
        seen.clear()
        assert load_from(endpoint, tmp_path).stdout == "8\n"
        assert PINNED not in seen


def test_a_failed_download_says_how_to_use_a_local_file(tmp_path):
    with hub({}) as (endpoint, _):
        assert "--data FILE, data=FILE or the variable PHYBENCH_DATA" in load_from(endpoint, tmp_path).stderr


def test_a_hub_that_is_busy_for_a_moment_is_asked_again(tmp_path):
    with hub({PINNED: json.dumps(ROWS).encode()}, busy=1) as (endpoint, _):
        assert load_from(endpoint, tmp_path).stdout == "8\n"


def test_a_refused_connection_is_named_and_not_tried_again(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        said = load_from(f"http://127.0.0.1:{deaf.getsockname()[1]}", tmp_path).stderr
    assert "Retrying" not in said
    assert "refused" in said.splitlines()[-2]
