"""Settings for the benchmarks whose figures are those of all twelve layers."""

MBERT = {"model_name_or_path": "google-bert/bert-base-multilingual-cased"}
FAST = {
    "recipe": "fast",
    "model_name_or_path": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
