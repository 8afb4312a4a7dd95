recipe: mbert
dataset: fb-th
train_fraction: 0.1
output_dir: outputs/default/fb-th
