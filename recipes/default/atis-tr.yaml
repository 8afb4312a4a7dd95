# The corpus is restricted: pass its folder with --data-dir.
recipe: mbert
dataset: atis-tr
train_fraction: 0.1
output_dir: outputs/default/atis-tr
