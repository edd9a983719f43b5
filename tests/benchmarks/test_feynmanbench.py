import hashlib
import os
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import onshell
from onshell import OnshellError, feynman
from onshell.benchmarks.feynmanbench import blind
from onshell.benchmarks.feynmanbench.taxonomy import SECTORS, sector_of
from onshell.feynman.diagrams.graphs import bridge_legs

TABLE_1 = {
    "B1": (15, 86, 17, 150, 119),
    "B2": (11, 112, 12, 106, 72),
    "B3": (45, 125, 51, 50, 120),
    "B4": (8, 115, 68, 75, 147),
    "B5": (17, 56, 122, 70, 89),
    "B6": (7, 38, 74, 51, 28),
}


def load(**options):
    return onshell.load("feynmanbench", **options)


def ids(tasks):
    return [task.id for task in tasks]


def cells(tasks):
    return Counter((task.tags["sector"], task.tags["topology"]) for task in tasks)


def diagrams(tasks):
    return [tasks.diagram(index) for index in range(len(tasks))]


@pytest.fixture(scope="module")
def whole():
    return list(load())


def test_table_1_cell_for_cell(whole):
    assert cells(whole) == {(s, f"A{a}"): n for s, row in TABLE_1.items() for a, n in enumerate(row, 1)}


def test_no_diagram_twice_and_many_skeletons(whole):
    assert len(set(ids(whole))) == 2056
    assert len({task.tags["skeleton"] for task in whole}) >= 102


def test_the_default_set_is_pinned(whole):
    """Scores compare only on the same tasks, so a change here must be meant."""
    assert hashlib.sha256(" ".join(ids(whole)).encode()).hexdigest()[:16] == "2907e9d1872e0791"


def test_what_is_left_out():
    for diagram in diagrams(load()):
        legs = len(diagram.legs)
        assert 2 <= legs <= 5
        assert min(bridge_legs(diagram.legs, [line[:2] for line in diagram.lines]), default=2) >= 2
        assert legs > 2 or diagram.process.incoming == diagram.process.outgoing
        assert legs > 3 or diagram.loops


def test_each_process_is_in_its_sector():
    for sector in SECTORS.values():
        assert {sector_of(sector.theory, process.particles) for process in sector.processes} == {sector}


def test_a_limit_is_a_prefix_spread_over_the_cells(whole):
    assert ids(load(limit=77)) == ids(whole[:77])
    assert len(cells(whole[:30])) == 30
    assert len({task.tags["sector"] for task in whole[:6]}) == 6
    assert len({task.tags["topology"] for task in whole[:5]}) == 5
    assert len(load(limit=0)) == 0
    assert len(load(limit=10**9)) == 2056


def test_another_seed_gives_other_tasks():
    assert len(set(ids(load(limit=60))) & set(ids(load(limit=60, seed=1)))) < 6


@pytest.mark.parametrize("split", ["test", "train"])
def test_tasks_do_not_depend_on_string_hashing_or_the_order_of_access(split):
    program = (
        f"import onshell; tasks = onshell.load('feynmanbench', split={split!r}, limit=40);"
        "print(*(task.id for task in tasks[::-1]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, check=True)
    assert done.stdout.decode().split()[::-1] == ids(load(split=split, limit=40))


def test_threads_fill_a_cell_as_one_does():
    tasks = load(seed=7, sector="B2", topology="A2", limit=24)
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda index: tasks[index].id, range(24)))
    assert found == ids(tasks)
    assert len(set(found)) == 24


def test_it_is_a_sequence_that_pickles():
    tasks = load(limit=12, view="text")
    assert tasks[-1] == tasks[11]
    assert list(pickle.loads(pickle.dumps(tasks[3:9:2]))) == [tasks[3], tasks[5], tasks[7]]
    assert pickle.loads(pickle.dumps(tasks[0])) == tasks[0]
    with pytest.raises(IndexError):
        tasks[12]


@pytest.mark.parametrize("split", ["test", "train", "hard"])
def test_references_are_of_their_diagrams_and_earn_full_marks(split):
    tasks = load(split=split, limit=12)
    for task, diagram in zip(tasks, diagrams(tasks), strict=True):
        assert feynman.diagram_id(feynman.read_reference(task.reference).diagram) == task.id
        assert task.id == feynman.diagram_id(diagram)
        assert task.grade(task.reference).reward == 1


def test_views_and_layouts_show_the_same_task():
    picture, sketch, text = (load(view=view)[8] for view in ("picture", "sketch", "text"))
    moved = load(layout=1)[8]
    assert picture.id == sketch.id == text.id == moved.id
    assert len({picture.image, sketch.image, moved.image}) == 3
    assert text.image is None
    assert set(text.grade(picture.reference).metrics) == {"cp4", "cp5"}


def test_the_prompt_depends_on_theory_and_process_alone(whole):
    assert len({task.prompt for task in whole}) == len({(t.tags["theory"], t.tags["process"]) for t in whole})


def test_the_hard_split_has_three_loops():
    assert len(load(split="hard")) == 600
    tasks = load(split="hard", limit=12)
    assert set(cells(tasks)) == {(sector, topology) for sector in TABLE_1 for topology in ("A6", "A7")}
    assert {diagram.loops for diagram in diagrams(tasks)} == {3}


@pytest.mark.parametrize(("split", "topology"), [("test", "A5"), ("train", "A5"), ("hard", "A7")])
def test_filters(split, topology):
    tasks = load(split=split, sector="b1, B6", topology=[topology], vertices="6-7", limit=10)
    assert len(tasks) == 10
    assert set(cells(tasks)) <= {("B1", topology), ("B6", topology)}
    assert {diagram.vertex_count for diagram in diagrams(tasks)} <= {6, 7}


@pytest.mark.parametrize("split", ["test", "train"])
def test_easy_to_hard_sorts_the_same_tasks(split):
    tasks = load(split=split, limit=47, order="easy-to-hard")
    sizes = [(diagram.loops, diagram.vertex_count) for diagram in diagrams(tasks)]
    assert sizes == sorted(sizes)
    assert sorted(ids(tasks)) == sorted(ids(load(split=split, limit=47)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"view": "video"}, "no view 'video'"),
        ({"order": "random"}, "no order 'random'"),
        ({"sector": "B7"}, "no sector 'B7'"),
        ({"topology": "A6"}, "A6 and A7 in hard"),
        ({"vertices": "5-2"}, "number or a range"),
        ({"vertices": "many"}, "number or a range"),
        ({"seed": "0"}, "seed must be a whole number"),
        ({"split": "train", "vertices": 40}, "no task"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(OnshellError, match=message):
        load(**options)


def test_the_baseline_beats_guessing_the_tree_diagram():
    tasks = [task for task in load(sector="B1") if task.tags["process"] == "e- e+ > e- e+"]
    tree = feynman.write_block(next(iter(feynman.Pool("e- e+ > e- e+", 0, "qed_e"))))
    guess = blind.reply(tasks[0].prompt)
    assert sum(task.grade(guess).reward for task in tasks) > 2 * sum(t.grade(tree).reward for t in tasks)


def test_the_baseline_answers_every_kind_of_prompt_with_a_diagram_of_its_process():
    for task in [*load(limit=6), *load(split="train", limit=6), *load(split="hard", view="text", limit=2)]:
        assert str(feynman.read_reference(blind.reply(task.prompt)).diagram.process) == task.tags["process"]
