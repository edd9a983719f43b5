"""Against real small models. docs/running.md says how to serve them."""

import os

import pytest

from tests.shared import shared_path


def served(variable):
    url, model = os.environ.get("ONSHELL_TEST_URL"), os.environ.get(variable)
    if not (url and model):
        pytest.skip(f"needs a served model, named by ONSHELL_TEST_URL and {variable}")
    return ["--base-url", url, "-m", model, "-n", 2, "-c", 1, "-t", 24]


def assert_real_replies(bench):
    assert bench.counts[:2] == (2, 0)
    for sample in bench.samples:
        assert sample.reply.text.strip()
        assert 0 < sample.reply.completion_tokens <= 24 < sample.reply.prompt_tokens
        assert sample.reply.truncated == (sample.reply.completion_tokens == 24)


def test_phybench(bench):
    model = served("ONSHELL_TEST_MODEL")
    assert bench("--data", shared_path("phybench/PHYBench-questions_v1.json"), *model) == 0
    assert_real_replies(bench)


def test_a_text_only_model_given_a_picture(bench):
    assert bench.command("eval", "feynmanbench", "--out", bench.path, *served("ONSHELL_TEST_MODEL")) == 2
    assert "does not take pictures" in bench.err


def test_feynmanbench(bench):
    assert (
        bench.command("eval", "feynmanbench", "--out", bench.path, *served("ONSHELL_TEST_VISION_MODEL")) == 0
    )
    assert_real_replies(bench)
