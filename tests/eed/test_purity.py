"""A verdict depends on its two texts and on nothing else."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gmpy2
import pytest

from onshell import grade
from tests.eed.written import written_pairs

PAIRS = [pair[:2] for pair in written_pairs("pairs")][::6]


@pytest.fixture(scope="module")
def verdicts():
    return [grade(*pair) for pair in PAIRS]


def test_threads(verdicts):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: grade(*pair), PAIRS)) == verdicts


def test_asyncio(verdicts):
    async def in_the_loop(pair):
        return grade(*pair)

    async def everything():
        jobs = [
            in_the_loop(pair) if n % 2 else asyncio.to_thread(grade, *pair) for n, pair in enumerate(PAIRS)
        ]
        return await asyncio.gather(*jobs)

    assert asyncio.run(everything()) == verdicts


@pytest.mark.parametrize("seed", ["1", "4242"])
def test_hash_seeds_and_order(verdicts, seed):
    program = "import json, sys, onshell; print(json.dumps([repr(onshell.grade(*p)) for p in json.load(sys.stdin)]))"
    done = subprocess.run(
        [sys.executable, "-c", program],
        input=json.dumps(PAIRS[::-1]),
        env=os.environ | {"PYTHONHASHSEED": seed},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout)[::-1] == list(map(repr, verdicts))


def test_the_callers_precision_is_neither_used_nor_changed(verdicts):
    with gmpy2.context(precision=8):
        assert [grade(*pair) for pair in PAIRS] == verdicts
        assert gmpy2.get_context().precision == 8


def test_a_caller_deep_in_recursion():
    def from_depth(depth):
        return from_depth(depth - 1) if depth else grade("x", "(" * 60 + "x" + ")" * 60)

    assert from_depth(sys.getrecursionlimit() - 200).score == 100
