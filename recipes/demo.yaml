# A short run that shows the tools at work. Its scores are not results.
dataset: demo
max_steps: 100
eval_steps: 0.5
checkpoint_minutes: null
output_dir: outputs/demo
