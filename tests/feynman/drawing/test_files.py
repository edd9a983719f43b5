import hashlib
import io
import os
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from onshell.errors import OnshellError
from onshell.feynman import png, svg
from onshell.feynman.drawing import VIEWS
from tests.feynman.drawing.samples import one_of_each_cell


def chunks(data):
    place = 8
    while place < len(data):
        yield data[place + 4 : place + 8].decode()
        place += 12 + int.from_bytes(data[place : place + 4])


@pytest.mark.parametrize("view", VIEWS)
def test_a_png_has_one_size_and_no_metadata(view):
    for cell in [("B1", "A1"), ("B6", "A5")]:
        data = png(one_of_each_cell()[cell], view)
        assert set(chunks(data)) == {"IHDR", "PLTE", "IDAT", "IEND"}
        assert Image.open(io.BytesIO(data)).size == (960, 704)


def test_no_ink_reaches_the_rim():
    for diagram in one_of_each_cell("hard").values():
        pixels = np.array(Image.open(io.BytesIO(png(diagram))).convert("L"))
        assert pixels.min() == 0
        pixels[3:-3, 3:-3] = 255
        assert pixels.min() == 255


def test_an_unknown_view_is_refused():
    with pytest.raises(OnshellError, match="choose from picture, sketch"):
        png(one_of_each_cell()["B1", "A1"], "text")


def test_an_svg_is_well_formed_and_needs_nothing_else():
    for diagram in one_of_each_cell().values():
        root = ElementTree.fromstring(svg(diagram))
        assert {node.tag for node in root.iter()} == {
            f"{{http://www.w3.org/2000/svg}}{tag}" for tag in ("svg", "g", "path")
        }
        paths = [node.get("d") for node in root.iter() if node.tag.endswith("path")]
        assert len(paths) > len(diagram.legs) + len(diagram.lines)
        assert all(path[0] == "M" and set(path) <= set("MHVhlqcz0123456789- ") for path in paths)


def test_a_diagram_shows_itself_in_a_notebook():
    diagram = one_of_each_cell()["B4", "A3"]
    assert diagram._repr_svg_() == svg(diagram)


IN_THREADS = """
import hashlib, pickle, sys
from concurrent.futures import ThreadPoolExecutor
from onshell.feynman import png
sys.setswitchinterval(1e-4)
jobs = pickle.load(sys.stdin.buffer)[::-1]
for data in list(ThreadPoolExecutor(4).map(lambda job: png(*job), jobs))[::-1]:
    print(hashlib.sha256(data).hexdigest())
"""


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_bytes_do_not_depend_on_threads_order_or_hash_seed(hash_seed):
    diagrams = list(one_of_each_cell().values())[::4]
    jobs = [(diagram, view, seed) for diagram in diagrams for view in VIEWS for seed in (0, 1)]
    other = subprocess.run(
        [sys.executable, "-c", IN_THREADS],
        input=pickle.dumps(jobs),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    assert other.stdout.decode().split() == [hashlib.sha256(png(*job)).hexdigest() for job in jobs]
