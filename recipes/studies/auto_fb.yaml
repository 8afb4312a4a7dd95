# `auto` against no augmentation, with the default recipe and the same steps for both.
datasets: [fb-es, fb-th]
train_fractions: [0.1]
augmentations: [auto]
seeds: 3
output_dir: outputs/studies
