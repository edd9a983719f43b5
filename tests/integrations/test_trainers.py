"""The trainers themselves. These need large installs and a model, so they run only when asked."""

import json
import os
import runpy
import shlex
import sys
from pathlib import Path

import pytest

import onshell
from onshell.cli import main
from onshell.integrations.translation import right_reply
from tests.integrations.frameworks import ROOT


def opted_in(variable, trainer):
    reason = f"to test {trainer}, install it and set {variable} to the folder of SmolLM2-135M-Instruct"
    return os.environ.get(variable) or pytest.skip(reason)


def trained(monkeypatch, example, *words):
    """What the example's trainer logs at each step."""
    model = opted_in("ONSHELL_TEST_TRL", "TRL")
    monkeypatch.setattr(sys, "argv", [example, "--model", model, *words])
    trainer = runpy.run_path(str(ROOT / "examples" / example))["trainer"]
    return [step for step in trainer.state.log_history if "loss" in step]


def test_grpo_learns_from_the_reward(monkeypatch):
    """The problems are so easy that the small model gets some right, which gives it a gradient."""
    rows = [
        {"question": f"The answer is $\\boxed{{{n}}}$. " * 4 + "What is the answer?", "answer": str(n)}
        for n in range(2, 12)
    ]
    Path("easy.json").write_text(json.dumps(rows))
    monkeypatch.setenv("PHYBENCH_DATA", "easy.json")
    steps = trained(monkeypatch, "trl_grpo.py", "--benchmark", "phybench", "--steps", "6", "--tokens", "16")
    assert len(steps) == 6
    assert [step["reward"] for step in steps] == pytest.approx([s["onshell/eed_score"] / 100 for s in steps])
    assert any(step["reward_std"] > 0 and step["grad_norm"] > 0 for step in steps)


def test_grpo_steps_through_the_train_split_of_feynmanbench(monkeypatch):
    steps = trained(monkeypatch, "trl_grpo.py", "--steps", "2", "--tokens", "8")
    assert [(step["reward"], step["onshell/cp4"], step["onshell/cp5"]) for step in steps] == [(0, 0, 0)] * 2


def test_sft_learns_from_the_export(monkeypatch):
    opted_in("ONSHELL_TEST_TRL", "TRL")
    options = "--split", "train", "--view", "text", "--topology", "A1", "--sector", "B1", "-n", "1"
    assert main(["export", "feynmanbench", "--format", "sft", *options]) == 0
    first, second = trained(monkeypatch, "trl_sft.py", "--steps", "2")
    assert second["loss"] < first["loss"]


def test_verl_takes_the_example_settings_the_export_and_the_reward():
    """All that verl does with them before it needs a GPU."""
    model = opted_in("ONSHELL_TEST_VERL", "verl")
    from hydra import compose, initialize_config_module
    from transformers import AutoTokenizer
    from verl.trainer.ppo.reward import get_custom_reward_fn
    from verl.utils.dataset.rl_dataset import RLHFDataset

    script = shlex.split((ROOT / "examples/verl_grpo.sh").read_text(), comments=True)
    with initialize_config_module("verl.trainer.config", version_base=None):
        config = compose("ppo_trainer", [word for word in script if "=" in word and "$" not in word])
    assert main(["export", "feynmanbench", "--format", "verl", "--split", "train", "-n", "2"]) == 0
    tokenizer = AutoTokenizer.from_pretrained(model)
    # It only asks that there be a processor for the pictures.
    row = RLHFDataset(config.data.train_files, tokenizer, config.data, processor=tokenizer)[1]

    task = onshell.load("feynmanbench", split="train")[1]
    picture, text = row["raw_prompt"][0]["content"]
    assert (picture["image"].mode, text["text"]) == ("RGB", task.prompt)
    result = get_custom_reward_fn(config)(
        data_source=row["data_source"],
        solution_str=right_reply("feynmanbench", task),
        ground_truth=row["reward_model"]["ground_truth"],
        extra_info=row["extra_info"],
    )
    assert result["score"] == 1
