"""Draws the scenes on standard input for benchmarks.pictures, in an environment that has matplotlib."""

import io
import json
import sys
import time
from pathlib import Path

import matplotlib
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

DPI = 72
"""A point is then a pixel."""


def draw(scene: dict) -> bytes:
    width, height = scene["canvas"]
    figure = Figure(figsize=(width / DPI, height / DPI), dpi=DPI)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    axes.add_collection(LineCollection(scene["lines"], colors="k", linewidths=scene["pen"], capstyle="round"))
    axes.add_collection(PolyCollection(scene["arrowheads"], facecolors="k"))
    x, y, radii = zip(*scene["dots"], strict=True)
    axes.scatter(x, y, [4 * radius**2 for radius in radii], "k", linewidths=0)
    for latex, *place in scene["labels"]:
        axes.text(*place, f"${latex}$", size=scene["em"], ha="center", va="center", math_fontfamily="stix")
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()


def main() -> None:
    scenes = json.load(sys.stdin)
    first = draw(scenes[0])
    for path in sys.argv[1:]:
        Path(path).write_bytes(first)
    seconds, size = [], 0
    for scene in scenes:
        start = time.process_time()
        size += len(draw(scene)) / len(scenes)
        seconds.append(time.process_time() - start)
    json.dump({"version": matplotlib.__version__, "seconds": seconds, "bytes": size}, sys.stdout)


if __name__ == "__main__":
    main()
