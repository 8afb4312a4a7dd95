# The most accurate: XLM-R, at about mBERT's cost for a step. At 5e-5 it collapses on some seeds.
recipe: mbert
model_name_or_path: FacebookAI/xlm-roberta-base
learning_rate: 3.0e-5
min_steps: 460
