# A multilingual MiniLM, which trains about three times as fast as mBERT.
model_name_or_path: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
augmentation: auto
learning_rate: 2.0e-4
head_learning_rate: 3.0e-3
