"""A whole FeynmanBench task against matplotlib only drawing its picture, in CPU time on one core.

    python -m benchmarks.pictures [--split SPLIT] [--view VIEW] [-n TASKS] [--keep DIR]

Our time holds loading the tasks, and for each its sample, prompt, amplitude, layout, check and PNG, from
empty caches. matplotlib is handed the finished waves, coils and places of the labels, and may warm up first.
It draws a sketch without paper, light or blur.
"""

import argparse
import json
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.peers import peer_python
from onshell.benchmarks.feynmanbench.options import SPLITS, Options
from onshell.benchmarks.feynmanbench.tasks import Tasks
from onshell.feynman.drawing import VIEWS, lay_out
from onshell.feynman.drawing.ink import PEN, ink
from onshell.feynman.drawing.scene import DOT_RADIUS, EM, HEIGHT, REACH, WIDTH, Scene

MATPLOTLIB = "matplotlib==3.10.*"


def pairs(points: np.ndarray) -> list[list[float]]:
    return np.stack([points.real, points.imag], axis=-1).tolist()


def plain(scene: Scene) -> dict[str, object]:
    """The marks of a scene as JSON, in pixels."""
    marks, zoom = ink(scene), scene.zoom
    dots = [(scene.dots, DOT_RADIUS), *((specks, REACH["dotted"]) for specks in marks.specks)]
    return {
        "canvas": [WIDTH, HEIGHT],
        "pen": PEN * zoom,
        "em": EM * zoom,
        "lines": [pairs(line * zoom) for line in marks.lines],
        "arrowheads": [pairs(corners * zoom) for corners in marks.arrowheads],
        "dots": [[*centre, radius * zoom] for centres, radius in dots for centre in pairs(centres * zoom)],
        "labels": [
            [label.latex, label.centre.real * zoom, label.centre.imag * zoom] for label in scene.labels
        ],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", "--limit", type=int, default=2056, help="the most tasks (default: 2,056)")
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--view", choices=VIEWS, default="picture")
    parser.add_argument("--keep", type=Path, help="a folder for the first picture of each, to compare")
    args = parser.parse_args()
    python = peer_python("matplotlib", [MATPLOTLIB])

    clock = [time.process_time()]
    tasks = Tasks(Options(args.split, limit=args.limit, view=args.view))
    sizes, cells = [], defaultdict(list)
    for index, task in enumerate(tasks):
        sizes.append(len(task.image))
        cells[f"{task.tags['sector']} {task.tags['topology']}"].append(index)
        clock.append(time.process_time())
    ours = np.diff(clock)

    diagrams = map(tasks.diagram, range(len(tasks)))
    scenes = json.dumps([plain(lay_out(diagram, by_hand=args.view == "sketch")) for diagram in diagrams])
    command = [python, Path(__file__).with_name("pictures_worker.py")]
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
        (args.keep / "onshell.png").write_bytes(tasks[0].image)
        command.append(args.keep / "matplotlib.png")
    peer = json.loads(
        subprocess.run(command, input=scenes, stdout=subprocess.PIPE, text=True, check=True).stdout
    )

    theirs = np.array(peer["seconds"])
    print(f"{len(tasks):,} tasks at {WIDTH} x {HEIGHT}")
    for name, seconds, size in [
        ("onshell, whole task", ours.mean(), mean(sizes)),
        (f"matplotlib {peer['version']}, drawing only", theirs.mean(), peer["bytes"]),
    ]:
        print(f"{name:36}{1000 * seconds:7.1f} ms{size / 1000:7.1f} kB")
    print(f"a whole task costs {ours.sum() / theirs.sum():.2f} of matplotlib's picture")
    ratios = {cell: ours[indices].sum() / theirs[indices].sum() for cell, indices in cells.items()}
    dearest = sorted(ratios, key=ratios.get, reverse=True)[:3]
    print("dearest cells:", ", ".join(f"{cell} {ratios[cell]:.2f}" for cell in dearest))


if __name__ == "__main__":
    main()
