dataset: fb-es
train_fraction: 0.1
augmentation: auto
output_dir: outputs/default/fb-es
