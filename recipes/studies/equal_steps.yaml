# Slot-Sub against no augmentation, with the whole of mBERT and the same steps for both.
recipe: mbert
normalize_text: false
linear_head: false
datasets: [fb-es, fb-th]
train_fractions: [0.1]
augmentations: [slot_sub]
seeds: 6
output_dir: outputs/studies
