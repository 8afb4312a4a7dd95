# The other methods with one seed, and plain copies as a control for the longer training.
recipe: table2_cpu.yaml
augmentations:
  - {name: repeat, like_slot_sub: true, keep_conflicts: true}
  - {name: crop, n: 3, keep_conflicts: true}
  - {name: rotate, n: 3, keep_conflicts: true}
  - {name: combine, grammatical: false, keep_conflicts: true}
seeds: 1
