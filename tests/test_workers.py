import json
import os
import sys
from contextlib import closing
from functools import partial
from itertools import count, islice
from unittest.mock import Mock

import pytest

import onshell
from onshell import OnshellError
from onshell.cli import main
from onshell.workers import Workers
from onshell.workers.cluster import Cluster
from tests.jobs import die_once, process_id


def test_results_come_in_order_from_few_items_read_ahead():
    items = count()
    with closing(Workers(2).map(str, items)) as results:
        assert list(islice(results, 300)) == list(map(str, range(300)))
    assert next(items) < 600


def test_a_count_starts_processes_and_brief_work_by_default_does_not():
    assert os.getpid() not in set(Workers(2).map(process_id, [0]))
    assert set(Workers(1).map(process_id, range(99))) == set(Workers().map(process_id, [0])) == {os.getpid()}


def test_the_work_of_a_dead_worker_is_done_again(tmp_path):
    assert list(Workers(2).map(partial(die_once, tmp_path / "died", 40), range(300))) == list(range(300))
    assert (tmp_path / "died").exists()


def test_a_job_that_always_kills_its_worker_is_given_up():
    with pytest.raises(OnshellError, match="a worker died 4 times"):
        list(Workers(2).map(os._exit, [1]))


@pytest.mark.parametrize("ending", ["", "not JSON\n"])
def test_grading_a_file_prints_the_same_up_to_a_bad_row(tmp_path, capsys, ending):
    block = onshell.load("feynmanbench", limit=1)[0].reference
    rows = [{"reference": "a + 3b", "answer": f"{n % 5}b + a"} for n in range(40)]
    path = tmp_path / "pairs.jsonl"
    path.write_text(
        "".join(json.dumps(row) + "\n" for row in [*rows, {"reference": block, "reply": block}]) + ending
    )
    one, two = (
        (main(["grade", "--file", str(path), "--json", "--workers", n]), capsys.readouterr()) for n in "12"
    )
    assert one == two
    assert (one[0], len(one[1].out.splitlines())) == (2 if ending else 0, 41)


def test_without_ray_the_install_command_is_given(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "ray", None)
    assert main(["generate", "--out", str(tmp_path), "--ray", "auto"]) == 2
    assert 'pip install ".[ray]"' in capsys.readouterr().err


def test_a_ray_client_server_that_fails_to_come_up_is_tried_again(monkeypatch):
    ray = Mock(__spec__=Mock())
    monkeypatch.setitem(sys.modules, "ray", ray)
    ray.init.side_effect = [ConnectionAbortedError(), None]
    Cluster("auto")
    assert [name for name, *_ in ray.method_calls] == ["init", "shutdown", "init", "remote"]
    ray.init.side_effect = ConnectionAbortedError("no server")
    with pytest.raises(OnshellError, match=r"cannot join .* no server"):
        Cluster("auto")


def test_what_a_cluster_prints_stays_out_of_the_verdicts(monkeypatch, tmp_path, capsys):
    def noisy(self, function, items):
        print("A worker died")
        yield from map(function, items)

    monkeypatch.setattr(Workers, "map", noisy)
    (tmp_path / "pairs.csv").write_text("reference,answer\na,a\n")
    assert main(["grade", "--file", str(tmp_path / "pairs.csv"), "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["status"], err) == ("correct", "A worker died\n")
