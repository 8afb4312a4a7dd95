r"""Check our Rasa files against Rasa 3.6's own reader and writer.

python benchmarks/rasa_agreement.py --rasa-python RASA/bin/python [BOT.yml ...]

Rasa 3.6 needs Python 3.10, so this is not part of the tests. Its reader alone is enough:

    pip install --no-deps rasa==3.6.21
    pip install "ruamel.yaml<0.17.22" "pykwalify<1.9" "jsonschema<4.18" "structlog<24" \
        "numpy<1.25" "scipy<1.11" "setuptools<70" "packaging<21" requests \
        pluggy portalocker tqdm jsonpickle "networkx<2.7"

For the demo, each given bot and some seeded awkward texts, Rasa must read the saved file as the
same texts, intents and slots. After Rasa has written the file again, every variant must still be
a variant of the same source.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

PIECES = [*"ab []()[]{}:#'\"\\-|>$é🙂\n\t\u2028", "\\u00e9", "\\U0001F642", "${HOME}", "no", ": "]
TEXTS = 600


def with_rasa(folder):
    """Runs in Rasa's Python: read each file, and write it again as `rasa data split` does."""
    from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader, RasaYAMLWriter

    found = {}
    for path in sorted(Path(folder).glob("*.yml")):
        try:
            data = RasaYAMLReader().read(path)
            found[path.name] = [
                [
                    example.get("text"),
                    example.get_full_intent(),
                    [[e["start"], e["end"], e["entity"]] for e in example.get("entities", [])],
                ]
                for example in data.training_examples
            ]
            RasaYAMLWriter().dump(path.with_suffix(".yaml"), data)
        except Exception as error:
            found.setdefault(path.name, [[repr(error), "", []]])
    print(json.dumps(found))


def awkward_sets():
    """A row and its variant, from random pieces."""
    from datasets import Dataset

    from nluaug_hf.core.tags import Span
    from nluaug_hf.formats.features import ALL_FEATURES
    from nluaug_hf.formats.tagging import spanned

    chance = random.Random(0)

    def piece():
        return "".join(chance.choices(PIECES, k=chance.randint(1, 4))).strip() or "a"

    for _ in range(TEXTS):
        before, after, rows = piece(), piece(), []
        intent, role = chance.choice(["ask", "no", "1", "a: b"]), chance.choice([None, piece()])
        for name, augmentation in (("0", "original"), ("0#1", "slot_sub")):
            value = piece()
            span = Span(len(before) + 1, len(before) + 1 + len(value), "x")
            row = spanned(f"{before} {value} {after}", [span], [role and {"role": role}])
            row |= {"id": name, "source_id": "0", "augmentation": augmentation, "intent": intent}
            rows.append({column: row.get(column) for column in ALL_FEATURES})
        yield Dataset.from_list(rows, ALL_FEATURES)


def meaning(rows):
    from nluaug_hf.core.utterance import Utterance

    utterances = map(Utterance.from_row, rows)
    return distinct([u.text, u.intent, u.character_spans] for u in utterances)


def distinct(examples):
    """Rasa drops repeated examples."""
    return set(map(json.dumps, examples))


def families(rows):
    texts = dict(zip(rows["id"], rows["text"], strict=True))
    return {(row["text"], row["augmentation"], texts.get(row["source_id"])) for row in rows}


def main():
    import datasets
    import result_files

    import nluaug_hf as nlu

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rasa-python", required=True)
    parser.add_argument("bots", nargs="*")
    arguments = parser.parse_args()
    datasets.disable_progress_bars()
    with tempfile.TemporaryDirectory() as scratch:
        folder, saved, refused = Path(scratch, "files"), {}, 0
        real = [
            nlu.load_dataset(name, augmentation="slot_sub", split="train", cache_dir=scratch)
            for name in ("demo", *arguments.bots)
        ]
        for number, rows in enumerate([*real, *awkward_sets()]):
            try:
                nlu.save(rows, folder / f"{number}.yml")
                saved[f"{number}.yml"] = rows
            except nlu.DataError:
                assert number >= len(real)
                refused += 1
        call = [arguments.rasa_python, __file__, "--with-rasa", folder]
        read = json.loads(subprocess.run(call, stdout=subprocess.PIPE, check=True).stdout)
        differing = [name for name, rows in saved.items() if distinct(read[name]) != meaning(rows)]
        for name in differing[:10]:
            print(f"Rasa reads {read[name][:2]} in:\n{(folder / name).read_text()[:400]}")
        lost = sum(
            families(nlu.load_dataset(folder / f"{n}.yaml", cache_dir=scratch)["train"])
            != families(rows)
            for n, rows in enumerate(real)
        )
    record = {
        "bots": len(real),
        "bot_rows": sum(map(len, real)),
        "awkward_files": TEXTS,
        "refused": refused,
        "read_differently": len(differing),
        "bots_that_lost_provenance": lost,
    }
    result_files.replace("rasa_agreement", [record])
    return bool(differing or lost)


if __name__ == "__main__":
    sys.exit(with_rasa(sys.argv[2]) if sys.argv[1:2] == ["--with-rasa"] else main())
