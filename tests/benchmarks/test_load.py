import numpy as np
import pytest

import onshell


def test_numpy_integers_and_a_title_are_taken():
    tasks = onshell.load("FeynmanBench", seed=np.int64(1), limit=np.int64(2), layout=np.int64(1))
    assert list(tasks) == list(onshell.load("feynmanbench", seed=1, limit=2, layout=1))


@pytest.mark.parametrize("benchmark_name", ["phybench", "feynmanbench"])
@pytest.mark.parametrize("option", [{"seed": "1"}, {"limit": 2.0}, {"limit": -1}, {"data": 3}, {"data": ""}])
def test_an_option_of_the_wrong_kind_is_named(benchmark_name, option):
    with pytest.raises(onshell.OnshellError, match=f"{next(iter(option))} must be"):
        onshell.load(benchmark_name, **{"data": "unread.csv"} | option)


def test_a_name_that_is_no_text():
    with pytest.raises(onshell.OnshellError, match="no benchmark"):
        onshell.load(["phybench"])


def test_an_id_is_no_index():
    with pytest.raises(TypeError, match="'str' object cannot be interpreted as an integer"):
        onshell.load("feynmanbench", limit=1)["3ad64f649c12a2c2"]
