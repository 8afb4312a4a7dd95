"""Crop and Rotate on real corpora at 10%, and Rotate on the gold trees of Turkish-Atis.

python benchmarks/tree_operations.py DATA PARSERS [--show 30]

DATA holds fb/, massive/ and ud/. PARSERS comes from `nluaug train-parser`.
"""

import argparse
import random
from pathlib import Path

import datasets
import result_files

import nluaug_hf as nlu
from nluaug_hf.core.tags import spans_of
from nluaug_hf.formats import markup
from nluaug_hf.parsing.treebank import read_treebank

CORPORA = [
    ("fb-es", "es"),
    ("fb-th", "th"),
    ("massive", "it"),
    ("massive", "hi"),
    ("massive", "tr"),
]


def values(row):
    spans = spans_of(tuple(row["slots"]))
    return sorted((label, row["tokens"][start:end]) for start, end, label in spans)


def measure(train, show):
    sources = {row["id"]: row for row in train.to_list()}
    result = {"rows": len(train), "broken_slots": 0}
    operations = {
        "crop": nlu.Crop(),
        "rotate": nlu.Rotate(),
        "all_crops": nlu.Crop(keep_conflicts=True),
    }
    for name, operation in operations.items():
        made = [row for row in nlu.augment(train, operation).to_list() if row["id"] not in sources]
        result[name] = len(made)
        result[f"{name}_reach"] = len({row["source_id"] for row in made}) / len(train)
        for row in made:
            ours, theirs = values(row), values(sources[row["source_id"]])
            is_whole = ours == theirs if name == "rotate" else all(v in theirs for v in ours)
            result["broken_slots"] += not is_whole
        if name != "all_crops":
            for row in random.Random(0).sample(made, min(len(made), show // 2)):
                pair = (markup.render(r, markup.as_colon) for r in (sources[row["source_id"]], row))
                print(f"{name}: {'  ->  '.join(pair)}")
    return result


def turkish_atis(folder):
    paths = sorted((folder / "ud/UD_Turkish-Atis").glob("*.conllu"))
    rows = [
        {
            "tokens": [word.text for word in tree],
            "slots": ["O"] * len(tree),
            "heads": [word.head for word in tree],
            "deprels": [word.deprel for word in tree],
        }
        for path in paths
        for tree in read_treebank(path)
    ]
    summary = nlu.summary(nlu.augment(datasets.Dataset.from_list(rows), "rotate", language="tr"))
    reach = 1 - summary.unvaried / len(rows)
    return {
        "corpus": "UD Turkish-Atis",
        "rows": len(rows),
        "rotate": summary.variants,
        "rotate_reach": reach,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parsers")
    parser.add_argument("--show", type=int, default=0, help="variants to print for each corpus")
    arguments = parser.parse_args()
    results = []
    for name, language in CORPORA:
        folder = arguments.data / name.partition("-")[0]
        train = nlu.load_dataset(name, data_dir=folder, language=language, train_fraction=0.1)[
            "train"
        ]
        trees = nlu.parse(train, parser=arguments.parsers)
        results.append({"corpus": name, "language": language} | measure(trees, arguments.show))
    result_files.replace("tree_operations", [*results, turkish_atis(arguments.data)])
