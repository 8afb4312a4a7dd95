"""The small samples of real corpora that the training benchmarks share."""

# The source, its folder in DATA, its language, and the share of its training rows that is gold.
CORPORA = {
    "fb-es": ("fb-es", "fb", None, 0.1),
    "fb-th": ("fb-th", "fb", None, 0.1),
    "massive-it": ("massive", "massive", "it", 0.05),
    "massive-hi": ("massive", "massive", "hi", 0.05),
    "massive-tr": ("massive", "massive", "tr", 0.05),
    "snips-en": ("snips", "", "en", 0.05),
}
