r"""Check our Rasa files against Rasa 3.6's own reader and writer.

Rasa 3.6 needs Python 3.10, so this is not part of the tests. Its reader alone is enough:

    pip install --no-deps rasa==3.6.21
    pip install "ruamel.yaml<0.17.22" "pykwalify<1.9" "jsonschema<4.18" "structlog<24" \
        "numpy<1.25" "scipy<1.11" "setuptools<70" "packaging<21" requests \
        pluggy portalocker tqdm jsonpickle "networkx<2.7"

For the demo, Rasa's financial-demo and some seeded awkward texts, Rasa must read the saved file
as the same texts, intents and slots. After Rasa has written the file again, every variant must
still be a variant of the same source.
"""

import json
import subprocess
import tempfile
from pathlib import Path
from random import Random

from datasets import Dataset

import nluaug_hf as nlu
from nluaug_hf.core.tags import Span
from nluaug_hf.formats.features import ALL_FEATURES
from nluaug_hf.formats.tagging import spanned

from .harness import DATA, Results

PIECES = [*"ab []()[]{}:#'\"\\-|>$é🙂\n\t\u2028", "\\u00e9", "\\U0001F642", "${HOME}", "no", ": "]
TEXTS = 600


def awkward_sets():
    """A row and its variant, from random pieces."""
    chance = Random(0)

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
    utterances = map(nlu.Utterance.from_row, rows)
    return distinct([u.text, u.intent, u.character_spans] for u in utterances)


def distinct(examples):
    """Rasa drops repeated examples."""
    return set(map(json.dumps, examples))


def families(rows):
    texts = dict(zip(rows["id"], rows["text"], strict=True))
    return {(row["text"], row["augmentation"], texts.get(row["source_id"])) for row in rows}


def compare(rasa_python, folder):
    bots = ("demo", DATA / "rasa/financial-demo/nlu.yml")
    real = [nlu.load_dataset(bot, augmentation="slot_sub", split="train") for bot in bots]
    saved = {}
    for number, rows in enumerate([*real, *awkward_sets()]):
        try:
            nlu.save(rows, folder / f"{number}.yml")
            saved[f"{number}.yml"] = rows
        except nlu.DataError:
            assert number >= len(real)
    script = Path(__file__).with_name("in_rasa.py")
    read = json.loads(subprocess.check_output([rasa_python, script, folder]))
    differing = [name for name, rows in saved.items() if distinct(read[name]) != meaning(rows)]
    for name in differing[:10]:
        print(f"Rasa reads {read[name][:2]} in:\n{(folder / name).read_text()[:400]}")
    rewritten = [nlu.load_dataset(folder / f"{n}.yaml")["train"] for n in range(len(real))]
    return {
        "bots": len(real),
        "bot_rows": sum(map(len, real)),
        "awkward_files": TEXTS,
        "refused": len(real) + TEXTS - len(saved),
        "read_differently": len(differing),
        "bots_that_lost_provenance": sum(
            families(ours) != families(theirs) for ours, theirs in zip(real, rewritten, strict=True)
        ),
    }


def main(rasa_python: Path):
    with tempfile.TemporaryDirectory() as folder:
        Results("rasa_agreement").add({}, compare(rasa_python, Path(folder)))
