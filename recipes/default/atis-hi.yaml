# The corpus is restricted: pass its folder with --data-dir.
dataset: atis-hi
train_fraction: 0.1
augmentation: auto
output_dir: outputs/default/atis-hi
