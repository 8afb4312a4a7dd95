# The same question on Thai, with an encoder that trains in a quarter of the time.
recipe: equal_steps.yaml
datasets: [fb-th]
model_name_or_path: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
