#!/usr/bin/env bash
# GRPO with verl on FeynmanBench's pictures. Needs verl, vLLM and a GPU. Arguments override the settings.
set -euo pipefail

onshell export feynmanbench --format verl --split train -n "${TRAIN_TASKS:-2000}" --out feynmanbench-verl
onshell export feynmanbench --format verl --split test -n "${TEST_TASKS:-120}" --out feynmanbench-verl

python -m verl.trainer.main_ppo \
  data.train_files=feynmanbench-verl/train.parquet \
  data.val_files=feynmanbench-verl/test.parquet \
  data.train_batch_size=64 \
  data.max_prompt_length=4096 \
  data.max_response_length=4096 \
  reward.custom_reward_function.path=pkg://onshell.integrations.verl \
  reward.custom_reward_function.name=compute_score \
  algorithm.adv_estimator=grpo \
  actor_rollout_ref.model.path="${MODEL:-Qwen/Qwen2.5-VL-3B-Instruct}" \
  actor_rollout_ref.actor.ppo_mini_batch_size=32 \
  actor_rollout_ref.actor.ppo_micro_batch_size_per_gpu=1 \
  actor_rollout_ref.rollout.name=vllm \
  actor_rollout_ref.rollout.n=8 \
  actor_rollout_ref.rollout.tensor_model_parallel_size=1 \
  actor_rollout_ref.rollout.log_prob_micro_batch_size_per_gpu=1 \
  trainer.n_gpus_per_node=1 \
  trainer.total_epochs=1 \
  trainer.logger=console \
  "$@"
