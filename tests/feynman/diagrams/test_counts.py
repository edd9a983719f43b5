from fractions import Fraction

import pytest

from onshell.feynman.diagram import Process
from onshell.feynman.diagrams import FILTERS, Pool
from onshell.feynman.theory import Theory
from tests.feynman.diagrams.known_counts import ROWS, counted, listed, title


@pytest.mark.parametrize("row", [row for row in ROWS if row["all"]["count"] < 60_000], ids=title)
def test_count_and_sum_of_inverse_symmetry_factors(row):
    found, wanted = counted(row)
    assert found == wanted


@pytest.mark.parametrize("row", [row for row in ROWS if row["all"]["count"] < 700], ids=title)
def test_listing_gives_the_same_sums_and_the_signed_one(row):
    found, wanted = listed(row)
    assert found == wanted


def test_a_pool_of_a_million():
    assert Pool("e- e+ > Z H", 2, "ew").count == 1_055_614


@pytest.mark.parametrize(
    ("legs", "loops", "count", "weight"),
    [(2, 2, 29, "25/3"), (3, 2, 217, "1777/24"), (4, 2, 2214, "5057/6"), (5, 2, 28365, "280735/24")],
)
def test_one_real_field_matches_the_zero_dimensional_integral(legs, loops, count, weight):
    theory = Theory("scalar", "", (("H",) * 3, ("H",) * 4))
    pool = Pool(Process(("H",), ("H",) * (legs - 1)), loops, theory)
    assert (pool.count, pool.sum_inv_sym) == (count, Fraction(weight))


def test_six_gluons():
    assert Pool("g g > g g g g", 0, "qcd_u").count == 220


@pytest.mark.parametrize(("process", "count"), [("e- > e- a", 100), ("e- > e-", 20), ("a > a", 20)])
def test_three_loop_qed(process, count):
    pool = Pool(process, 3, "qed_e", "1pi")
    assert pool.count == len(set(pool)) == count


def test_three_loop_qcd_lists_what_it_counts():
    pool = Pool("g > g", 3, "qcd_u")
    assert len(set(pool)) == pool.count


def test_each_filter_keeps_part_of_the_one_before():
    wide, *narrower = (set(Pool("u u~ > g g", 1, "qcd_u", name)) for name in FILTERS)
    for narrow in narrower:
        assert narrow < wide
        wide = narrow
