# Table 2: every method on a tenth of each corpus. Epochs are fixed, so the steps are not equal.
recipe: paper
equal_steps: false
datasets:
  - {dataset: snips-it, data_dir: data/snips-it}
  - {dataset: atis-hi, data_dir: data/atis}
  - {dataset: atis-tr, data_dir: data/atis}
  - fb-es
  - fb-th
train_fractions: [0.1]
seeds: 10
# Chosen on validation data, for the methods that set no n of their own.
n: [2, 5, 10]
augmentations:
  - {name: slot_sub, grammatical: false, keep_conflicts: true}
  - {name: crop, n: 3, keep_conflicts: true}
  - {name: rotate, n: 3, keep_conflicts: true}
  - {name: combine, grammatical: false, keep_conflicts: true}
output_dir: outputs/paper/study
