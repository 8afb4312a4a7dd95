# The base of every recipe. docs/training.md explains each setting.
model_name_or_path: auto
encoder_layers: 8
fine_tune: null
linear_head: true
normalize_text: true
augmentation: auto
seed: 0

# An epoch is one pass over the original rows, so variants add no steps.
balance_variants: true
num_train_epochs: 12
min_steps: 180
total_batch_size: 16

# With no learning_rate, the encoder's width sets it.
head_learning_rate: 5.0e-3
warmup_steps: 0.1
weight_decay: 0.01
bias_correction: true
dropout: 0.1
regularize: true
mean_pooling: true
constrained_decoding: true
count_transitions: true

validation_fraction: 0.1
eval_strategy: steps
eval_steps: null
eval_epochs: 1
early_stopping_patience: 2
per_device_eval_batch_size: 64

tuned: true
checkpoint_minutes: 2
logging_steps: 10
