recipe: default
dataset: nlu.yml
language: it
model_name_or_path: encoder
augmentation: {name: slot_sub, n: 2}
validation_fraction: 0
with_this_encoder:
  max_steps: 200
  learning_rate: 2e-2
