# The paper's Figure 2 at a size for a CPU: MiniLM on one corpus, at equal steps.
recipe: mbert
model_name_or_path: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
learning_rate: 2.0e-4
head_learning_rate: 3.0e-3
normalize_text: false
linear_head: false
datasets: [fb-th]
augmentations: [{name: slot_sub, grammatical: false}]
n: [5]
train_fractions: [0.05, 0.1, 0.2, 0.4, 0.8, 1.0]
seeds: 2
# Half the default, since the large shares take most of the time.
num_train_epochs: 10
min_steps: 300
output_dir: outputs/figures
