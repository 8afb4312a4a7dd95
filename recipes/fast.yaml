# A multilingual MiniLM, which trains over three times as fast as mBERT.
model_name_or_path: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
augmentation: auto
learning_rate: 2.0e-4
head_learning_rate: 3.0e-3

with_this_encoder:
  encoder_layers: 8
  num_train_epochs: 12
  min_steps: 180
  learning_rate: 3.0e-4
  head_learning_rate: 5.0e-3
  eval_steps: 0.5
