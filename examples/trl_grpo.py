"""GRPO with TRL on a benchmark's train split. Needs `pip install trl`, and runs on a CPU.

python examples/trl_grpo.py [--benchmark phybench] [--model MODEL] [--steps N]
"""

import argparse

import torch
from trl import GRPOConfig, GRPOTrainer

from onshell.integrations.trl import dataset, reward

OPTIONS = {
    "phybench": {"train_share": 0.8},
    "feynmanbench": {"view": "text", "order": "easy-to-hard"},  # a vision model can take view="picture"
}

parser = argparse.ArgumentParser()
parser.add_argument("--benchmark", choices=OPTIONS, default="feynmanbench")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--steps", type=int, default=3)
parser.add_argument("--tokens", type=int, default=64, help="of a completion; real training needs thousands")
args = parser.parse_args()

trainer = GRPOTrainer(
    model=args.model,
    reward_funcs=reward,
    train_dataset=dataset(args.benchmark, split="train", **OPTIONS[args.benchmark]),
    args=GRPOConfig(
        output_dir="grpo",
        max_steps=args.steps,
        num_generations=4,
        per_device_train_batch_size=4,
        max_completion_length=args.tokens,
        shuffle_dataset=False,  # keeps the curriculum
        logging_steps=1,
        bf16=torch.cuda.is_available(),
        report_to="none",
    ),
)
trainer.train()
trainer.save_model()
