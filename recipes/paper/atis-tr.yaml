# The corpus is restricted: pass its folder with --data-dir.
recipe: paper
dataset: atis-tr
train_fraction: 0.1
augmentation: {name: slot_sub, n: 5, grammatical: false, keep_conflicts: true}
output_dir: outputs/paper/atis-tr
