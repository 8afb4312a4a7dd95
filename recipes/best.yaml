# The most accurate: XLM-R, at about mBERT's cost for a step. At 5e-5 it collapses on some seeds.
model_name_or_path: FacebookAI/xlm-roberta-base
augmentation: auto
learning_rate: 3.0e-5
min_steps: 460
