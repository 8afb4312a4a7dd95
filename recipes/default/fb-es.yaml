dataset: fb-es
train_fraction: 0.1
augmentation: slot_sub
output_dir: outputs/default/fb-es
