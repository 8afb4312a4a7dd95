# `auto` against no augmentation, with the whole of mBERT and the same steps for both.
model_name_or_path: google-bert/bert-base-multilingual-cased
datasets: [fb-es, fb-th]
train_fractions: [0.1]
augmentations: [auto]
seeds: 6
output_dir: outputs/studies
