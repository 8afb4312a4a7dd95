# A short run that shows the tools at work. Its scores are not results.
dataset: demo
augmentation: auto
max_steps: 100
learning_rate: 1.0e-4
eval_steps: 0.5
checkpoint_minutes: null
output_dir: outputs/demo
