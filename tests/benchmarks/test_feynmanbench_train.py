from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import onshell
from onshell.benchmarks.feynmanbench.taxonomy import PAPER, SECTORS, sector_of
from onshell.benchmarks.feynmanbench.train import strata
from onshell.benchmarks.feynmanbench.train_processes import train_processes
from onshell.benchmarks.feynmanbench.turns import Turns
from onshell.feynman.diagrams.processes import check_process


def train(**options):
    return onshell.load("feynmanbench", split="train", **options)


def test_a_million_tasks_of_which_any_is_at_hand():
    tasks = train()
    assert len(tasks) > 1_000_000
    assert len({task.id for task in tasks[::-100_000]}) == len(tasks[::-100_000])


def test_the_first_tasks_cover_every_cell():
    assert len({(task.tags["sector"], task.tags["topology"]) for task in train(limit=30)}) == 30


def test_no_process_is_a_crossing_of_a_test_process():
    """So no diagram is one of any test set, however its legs are numbered."""
    for sector in SECTORS.values():
        rivals = [s for s in SECTORS.values() if s.theory == sector.theory]
        held_out = {tuple(sorted(process.fields)) for rival in rivals for process in rival.processes}
        for processes in train_processes(sector).values():
            for number in range(0, processes.size, 1 + processes.size // 150):
                process = processes[number]
                check_process(process, sector.theory)
                assert sector_of(sector.theory, process.particles) == sector
                assert tuple(sorted(process.fields)) not in held_out


def test_processes_are_numbered_without_repeats():
    for processes in train_processes(SECTORS["B3"]).values():
        assert len({processes[number] for number in range(processes.size)}) == processes.size


def test_a_cell_read_to_its_end_has_no_task_twice():
    tasks = train(sector="B6", topology="A1")
    assert len({task.id for task in tasks}) == len(tasks) > 100


def test_no_two_tickets_name_one_diagram():
    stratum = min(strata(SECTORS["B6"], PAPER[4], 0), key=lambda stratum: stratum.tickets)
    won = [diagram for diagram in map(stratum.redeem, range(stratum.tickets)) if diagram]
    assert len(set(won)) == len(won) > stratum.tickets / 2


def test_neighbouring_seeds_are_unrelated():
    first, second = ({task.id for task in train(seed=seed, limit=60)} for seed in (0, 1))
    assert len(first & second) <= 1


def test_a_limit_is_a_prefix():
    assert list(train(limit=7)) == list(train(limit=50)[:7]) == list(train()[:7])


@given(st.lists(st.integers(0, 9), max_size=6), st.integers(0, 60))
def test_turns_give_every_item_once_and_in_rounds(sizes, count):
    turns = Turns(sizes, "key")
    items = [turns.locate(index) for index in range(turns.size)]
    assert sorted(items) == [(part, place) for part, size in enumerate(sizes) for place in range(size)]
    assert [place for _, place in items] == sorted(place for _, place in items)
    given_by = Counter(part for part, _ in items[:count])
    assert turns.taken(count) == [given_by[part] for part in range(len(sizes))]
