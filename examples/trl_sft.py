"""Fine-tuning on right replies, which teaches the answer format before GRPO. Needs `pip install trl`.

onshell export feynmanbench --format sft --split train --view text -n 100
python examples/trl_sft.py [--data FOLDER] [--model MODEL] [--steps N]
"""

import argparse

import torch
from datasets import load_dataset
from trl import SFTConfig, SFTTrainer

parser = argparse.ArgumentParser()
parser.add_argument("--data", default="feynmanbench-sft")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--steps", type=int, default=3)
args = parser.parse_args()

# As prompt and completion, so that only the reply is learnt.
rows = load_dataset(args.data, split="train").map(
    lambda row: {"prompt": row["messages"][:1], "completion": row["messages"][1:]}, remove_columns="messages"
)
trainer = SFTTrainer(
    model=args.model,
    train_dataset=rows,
    args=SFTConfig(
        output_dir="sft",
        max_steps=args.steps,
        per_device_train_batch_size=1,
        max_length=None,  # the default would cut off the reply
        logging_steps=1,
        bf16=torch.cuda.is_available(),
        report_to="none",
    ),
)
trainer.train()
trainer.save_model()
