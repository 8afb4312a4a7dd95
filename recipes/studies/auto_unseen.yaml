# The same on corpora that played no part in choosing the mix. `snips` is a folder in `data_dir`.
recipe: auto_fb.yaml
datasets:
  - {dataset: snips, language: en}
  - {dataset: massive, language: tr}
  - {dataset: massive, language: hi}
train_fractions: [0.05]
