# The base of every recipe. docs/training.md explains each setting.
model_name_or_path: google-bert/bert-base-multilingual-cased
seed: 0

# These override the settings below, unless you or another recipe name an encoder.
with_this_encoder:
  encoder_layers: 8
  num_train_epochs: 12
  min_steps: 180
  learning_rate: 1.2e-4
  head_learning_rate: 3.0e-3
  eval_steps: 0.5

# An epoch is one pass over the original rows, so variants add no steps.
balance_variants: true
num_train_epochs: 20
min_steps: 300
total_batch_size: 16

learning_rate: 5.0e-5
head_learning_rate: 1.0e-3
warmup_steps: 0.1
weight_decay: 0.01
bias_correction: true
dropout: 0.1
mean_pooling: true
constrained_decoding: true
count_transitions: true

validation_fraction: 0.1
eval_strategy: steps
eval_steps: 0.25
eval_epochs: 1
early_stopping_patience: 2
per_device_eval_batch_size: 64

tuned: true
checkpoint_minutes: 2
logging_steps: 10
