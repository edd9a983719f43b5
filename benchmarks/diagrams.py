"""Count a two-loop pool of a million and sample 1,000, beside FeynGraph given the same vertices.

    python -m benchmarks.diagrams

Each figure is of a whole new process, with its start and its imports, on one thread. FeynGraph must list a
pool to sample from it; its count alone, which keeps nothing, is shown too.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.peers import peer_python
from onshell.feynman.diagrams import parse_process
from onshell.feynman.particles import PARTICLES
from onshell.feynman.theory import THEORIES

PROCESS, THEORY = "e- e+ > Z H", "ew"

OURS = f"""
from onshell import feynman
pool = feynman.Pool({PROCESS!r}, 2, {THEORY!r})
assert len(pool.sample(1000)) == 1000
print(pool.count)
"""
FEYNGRAPH = """
import json, random, sys
import feyngraph
feyngraph.set_threads(1)
particles, vertices, incoming, outgoing = json.loads(sys.argv[1])
model = feyngraph.Model.empty()
for number, (name, anti, fermi) in enumerate(particles, 1):
    model.add_particle(name, anti, int(fermi), 1, number, name, anti, "straight", fermi)
for number, (fields, partners) in enumerate(vertices):
    model.add_vertex(f"V{number}", fields, partners, {"g": len(fields) - 2})
generator = feyngraph.DiagramGenerator(incoming, outgoing, 2, model)
"""
COUNT = "print(generator.count())"
SAMPLE = """
pool = generator.generate()
sample = [pool[index] for index in random.sample(range(len(pool)), 1000)]
print(len(pool))
"""
LOADS = {
    "load(limit=20)": "limit=20",
    "load(limit=500)": "limit=500",
    "load(), 2,056 tasks": "",
    "load(split='train', limit=20)": "split='train', limit=20",
    "load(split='train', limit=2000)": "split='train', limit=2000",
}


def anticommutes(field: str) -> bool:
    return PARTICLES[field].kind in ("fermion", "ghost")


def partners(vertex: tuple[str, ...]) -> list[int]:
    """For each field, the one that its fermion line goes on to, or -1."""
    line = [place for place, field in enumerate(vertex) if anticommutes(field)]
    return [sum(line) - place if place in line else -1 for place in range(len(vertex))]


def feyngraph_input() -> str:
    theory, process = THEORIES[THEORY], parse_process(PROCESS)
    particles = [(f, PARTICLES[f].anti, anticommutes(f)) for f in theory.fields if not PARTICLES[f].is_anti]
    vertices = [(vertex, partners(vertex)) for vertex in theory.vertices]
    return json.dumps([particles, vertices, process.incoming, process.outgoing])


def measure(python: Path | str, program: str, *arguments: str) -> tuple[int, float, float]:
    """The number that a program prints, its CPU seconds and its peak memory in MB."""
    with subprocess.Popen([python, "-c", program, *arguments], stdout=subprocess.PIPE) as child:
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"this failed:\n{program}")
    unit = 1 if sys.platform == "darwin" else 1024
    return int(output), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def main() -> None:
    peer, model = peer_python("feyngraph", ["feyngraph==0.1.0b4"]), feyngraph_input()
    results = {
        "onshell, count and sample": measure(sys.executable, OURS),
        "FeynGraph, count and sample": measure(peer, FEYNGRAPH + SAMPLE, model),
        "FeynGraph, count only": measure(peer, FEYNGRAPH + COUNT, model),
    }
    count, our_seconds, our_memory = results["onshell, count and sample"]
    print(f"{PROCESS}, {THEORY}, two loops")
    print(f"{'':32}{'number':>11}{'CPU s':>8}{'MB':>8}{'time / ours':>13}{'memory / ours':>15}")
    for name, (found, seconds, memory) in results.items():
        ratios = f"{seconds / our_seconds:13.1f}{memory / our_memory:15.1f}"
        print(f"{name:32}{found:11,}{seconds:8.2f}{memory:8.0f}{ratios}", flush=True)
        if found != count:
            sys.exit("the counts differ")
    print("FeynmanBench, with every task made but for its picture")
    for name, options in LOADS.items():
        program = f"import onshell; print(sum(1 for _ in onshell.load('feynmanbench', {options})))"
        found, seconds, memory = measure(sys.executable, program)
        print(f"{name:32}{found:11,}{seconds:8.2f}{memory:8.0f}", flush=True)


if __name__ == "__main__":
    main()
