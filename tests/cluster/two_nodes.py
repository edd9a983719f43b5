"""What test_ray.py runs inside its namespace."""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.dataset.folders import contents, finished_shards

HOME = Path.home()
TASKS = ["--split", "train", "-n", "240", "--shard-size", "20"]
CLIENT_PORT = 10001
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def raise_loopback():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "there is a network here"
    assert (HOME / "ray_bootstrap_config.yaml").exists()
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def start(*words):
    command = [sys.executable, "-m", "onshell", *words]
    return subprocess.Popen(command, cwd=HOME, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(job):
    out, err = job.communicate()
    assert job.returncode == 0, err
    return out


def wait_for(job, find):
    while not (found := find()):
        assert job.poll() is None, f"the job ended too soon: {job.communicate()}"
        time.sleep(0.02)
    return found


def busy_worker(node):
    import psutil

    for child in psutil.Process(node.all_processes["raylet"][0].process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if "".join(child.cmdline()).startswith("ray::_run"):
                return child
    return None


def main():
    raise_loopback()
    from ray.cluster_utils import Cluster

    for address, message in [
        ("127.0.0.1:6379", "no Ray cluster answers"),
        ("local", "HOST:PORT"),
        ("auto", "cannot join"),
    ]:
        job = start("generate", "--out", "none", "--ray", address)
        assert message in job.communicate()[1] and job.returncode == 2, address

    pairs = ({"reference": "a + 3b", "answer": f"{n % 5}b + a"} for n in range(100))
    (HOME / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    verdicts = finish(start("grade", "--file", "pairs.jsonl", "--workers", "1"))
    finish(start("generate", *TASKS, "--out", "alone", "--workers", "1"))

    cluster = Cluster()
    small = {"num_cpus": 1, "object_store_memory": 100_000_000}
    head = cluster.add_node(**small, include_dashboard=False, ray_client_server_port=CLIENT_PORT)
    other = cluster.add_node(**small)
    cluster.wait_for_nodes()

    for address in (cluster.address, f"ray://127.0.0.1:{CLIENT_PORT}"):
        assert finish(start("grade", "--file", "pairs.jsonl", "--ray", address)) == verdicts

    job = start("generate", *TASKS, "--out", "calm", "--ray", cluster.address)
    idle = [head, other]
    while idle:  # which node works when is Ray's choice
        idle.remove(wait_for(job, lambda: next(filter(busy_worker, idle), None)))
    finish(job)
    assert contents(HOME / "calm") == contents(HOME / "alone")

    job = start("generate", *TASKS, "--out", "dead-worker", "--ray", cluster.address)
    wait_for(job, lambda: finished_shards(HOME / "dead-worker"))
    wait_for(job, lambda: busy_worker(head) or busy_worker(other)).kill()
    finish(job)
    assert contents(HOME / "dead-worker") == contents(HOME / "alone")

    job = start("generate", *TASKS, "--out", "dead-node", "--ray", cluster.address)
    wait_for(job, lambda: busy_worker(other))
    cluster.remove_node(other, allow_graceful=False)
    finish(job)
    assert contents(HOME / "dead-node") == contents(HOME / "alone")
    cluster.shutdown()


if __name__ == "__main__":
    main()
