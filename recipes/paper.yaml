# Louvan and Magnini (2020). Epochs pass over originals and variants alike, so an augmented run
# takes several times the steps of its baseline.
recipe: mbert
augmentation: []
normalize_text: false
linear_head: false
balance_variants: false
num_train_epochs: 30
total_batch_size: 16
learning_rate: 1.0e-5
head_learning_rate: null
dropout: 0.1
mean_pooling: false
constrained_decoding: false
count_transitions: false
eval_strategy: epoch
early_stopping_patience: 10

# BertAdam.
bias_correction: false
adam_epsilon: 1.0e-6
lr_scheduler_type: linear

# The paper does not give these. They are BERT's customary values, and our stopping metric.
warmup_steps: 0.1
weight_decay: 0.01
max_grad_norm: 1.0
metric_for_best_model: slot_f1
