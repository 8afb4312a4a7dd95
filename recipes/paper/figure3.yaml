# Figure 3 and Table 5: Slot-Sub's gain against N.
recipe: table2.yaml
augmentations: [{name: slot_sub, grammatical: false, keep_conflicts: true}]
n: [2, 5, 10, 20, 25]
