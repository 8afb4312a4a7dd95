# Figure 2 and Table 4: Slot-Sub's gain against the training share.
recipe: table2.yaml
augmentations: [{name: slot_sub, grammatical: false, keep_conflicts: true}]
n: [5]
train_fractions: [0.05, 0.1, 0.2, 0.4, 0.8, 1.0]
