# The part of Table 2 that a CPU can run in a day: Slot-Sub on the two public corpora.
recipe: table2.yaml
datasets: [fb-es, fb-th]
augmentations: [{name: slot_sub, grammatical: false, keep_conflicts: true}]
n: [5]
seeds: 3
# Saves scoring time. The patience is still counted in epochs.
eval_epochs: 3
