recipe: paper
dataset: fb-th
train_fraction: 0.1
augmentation: {name: slot_sub, n: 5, grammatical: false, keep_conflicts: true}
output_dir: outputs/paper/fb-th
