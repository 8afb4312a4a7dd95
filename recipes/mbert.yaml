# The whole of multilingual BERT, and a base for any other encoder of its size.
model_name_or_path: google-bert/bert-base-multilingual-cased
encoder_layers: null
fine_tune: true
regularize: false
num_train_epochs: 20
min_steps: 300
learning_rate: 5.0e-5
head_learning_rate: 1.0e-3
eval_steps: 0.25
