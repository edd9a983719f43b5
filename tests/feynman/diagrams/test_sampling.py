from collections import Counter
from itertools import islice

import numpy as np
import pytest

from onshell import OnshellError
from onshell.feynman.diagrams import Pool, canonical, symmetry_factor
from onshell.feynman.diagrams.chance import permuted, random_number


def spread(counts, cells):
    """Chi-squared against equal odds, in standard deviations from its mean."""
    mean = counts.total() / len(cells)
    chi_squared = sum((counts[cell] - mean) ** 2 / mean for cell in cells)
    return (chi_squared - (len(cells) - 1)) / (2 * (len(cells) - 1)) ** 0.5


@pytest.mark.parametrize(("process", "loops", "theory"), [("g > g", 2, "qcd_u"), ("H > H H", 1, "ew")])
def test_draws_are_uniform_whatever_the_symmetry_factor(process, loops, theory):
    pool = Pool(process, loops, theory)
    diagrams = list(pool)
    assert len({symmetry_factor(diagram) for diagram in diagrams}) > 1
    counts = Counter(islice(pool.draws(seed=1), 60 * len(diagrams)))
    assert set(counts) == set(diagrams)
    assert abs(spread(counts, diagrams)) < 3


def test_every_pair_is_as_likely_a_sample():
    pool = Pool("g > g", 1, "qcd_u")
    pairs = [(a, b) for a in pool for b in pool if a != b]
    counts = Counter(tuple(pool.sample(2, seed)) for seed in range(60 * len(pairs)))
    assert abs(spread(counts, pairs)) < 3


def test_sampling_the_whole_pool_gives_each_diagram_once():
    pool = Pool("u > u g", 2, "qcd_u")
    assert Counter(pool.sample(pool.count)) == Counter(pool)


def test_a_larger_sample_extends_a_smaller_and_another_seed_differs():
    pool = Pool("e- e+ > mu- mu+", 2, "sm", "1pi")
    assert pool.sample(30, 4)[:10] == pool.sample(10, 4)
    assert not set(pool.sample(10, 4)) & set(pool.sample(10, 5))


def test_sampled_diagrams_are_canonical_and_made_of_the_theorys_vertices():
    pool = Pool("Z > W+ W-", 2, "ew")
    allowed = {tuple(sorted(vertex)) for vertex in pool.theory.vertices}
    for diagram in pool.sample(300):
        assert (diagram.loops, canonical(diagram)) == (2, diagram)
        assert {tuple(sorted(vertex)) for vertex in diagram.vertices} <= allowed


def test_listing_begins_before_a_pool_of_a_billion_is_counted():
    pool = Pool("W+ W- > W+ W- Z H", 2)
    assert len(set(islice(pool, 50))) == 50
    assert "count" not in vars(pool)


def test_a_sample_larger_than_the_pool_is_refused():
    with pytest.raises(OnshellError, match="5 different diagrams from a pool of 4"):
        Pool("e- e+ > mu- mu+").sample(5)


@pytest.mark.parametrize("size", [1, 2, 17, 256, 1000])
def test_permuted_is_a_permutation(size):
    assert sorted(permuted(number, size, "key") for number in range(size)) == list(range(size))


def test_random_numbers_are_pinned():
    assert random_number("pool", 0, 0) % 10**9 == 636341374


def test_a_numpy_integer_is_the_same_seed():
    pool = Pool("e- e+ > mu- mu+", loops=1)
    assert pool.sample(np.int64(3), seed=np.int64(1)) == pool.sample(3, seed=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pool(["e-", "e-"]), "the process must be a str, not list"),
        (lambda: Pool("e- > e-", theory=1), "the theory must be a str, not int"),
        (lambda: Pool("e- > e-", loops=1.0), "loops must be an int, not float"),
        (lambda: Pool("e- > e-", loops=1).sample(1, seed="1"), "the seed must be an int, not str"),
    ],
)
def test_an_argument_of_another_type_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()
