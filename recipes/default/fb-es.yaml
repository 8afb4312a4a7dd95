recipe: mbert
dataset: fb-es
train_fraction: 0.1
output_dir: outputs/default/fb-es
