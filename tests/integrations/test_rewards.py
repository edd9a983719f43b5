import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from onshell import OnshellError
from onshell.integrations import trl, verl
from tests.integrations.cases import REFERENCE, RIGHT, cases


def mixed():
    return [(name, case) for name in ("phybench", "feynmanbench") for case in cases(name)]


def test_trl_masks_bad_references_and_leaves_them_out_of_its_metrics():
    metrics, columns = {}, {}
    rewards = trl.reward(
        prompts=[""] * 5,
        completions=[RIGHT, "I do not know.", RIGHT, RIGHT, RIGHT],
        reference=[REFERENCE, REFERENCE, r"\frac{m}{", None, "<answer>\nVERTICES\n</answer>"],
        trainer_state=None,
        log_metric=metrics.__setitem__,
        log_extra=columns.__setitem__,
    )
    assert rewards == [1, 0, None, None, None]
    assert metrics == {"onshell/eed_score": 50, "onshell/accuracy": 0.5, "onshell/no_answer": 0.5}
    assert ["reference" in reason for reason in columns["verdict"][1:]] == [False, True, True, True]


def test_trl_scores_a_mixed_batch_from_its_references_alone():
    rows = [case for _, case in mixed()]
    found = trl.reward(completions=[c.reply for c in rows], reference=[c.task.reference for c in rows])
    assert found == pytest.approx([case.reward for case in rows])


def test_verl_scores_a_mixed_batch_in_threads_with_the_same_keys():
    def score(row):
        name, case = row
        return verl.compute_score(
            data_source=f"onshell/{name}",
            solution_str=case.reply,
            ground_truth=case.task.reference,
            extra_info={},
            more=1,
        )

    rows = mixed() * 8
    with ThreadPoolExecutor(16) as pool:
        results = list(pool.map(score, rows))
    assert [result["score"] for result in results] == pytest.approx([case.reward for _, case in rows])
    assert {tuple(result) for result in results} == {("score", "acc", "no_answer", "bad_reference")}


def test_verl_counts_and_logs_a_bad_reference(caplog):
    result = verl.compute_score("Eureka-Lab/PHYBench", RIGHT, r"\frac{m}{")
    assert (result["score"], result["bad_reference"]) == (0, 1)
    assert "reference" in caplog.text


def test_verl_refuses_another_data_source():
    with pytest.raises(OnshellError, match="no benchmark 'gsm8k'"):
        verl.compute_score("openai/gsm8k", "4", "4")


def test_no_framework_is_loaded_before_it_is_used():
    code = "import sys, phybench, feynmanbench, onshell.integrations.trl, onshell.integrations.verl; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"verifiers", "openreward", "inspect_ai", "trl", "verl", "datasets", "torch"} & set(
        loaded.split()
    )
