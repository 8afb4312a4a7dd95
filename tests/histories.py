"""Random histories of a dataset. Each gold row has two words of its own, which give it away."""

import json
import sys
from pathlib import Path
from random import Random

from datasets import Dataset, DatasetDict, concatenate_datasets, load_from_disk
from language_model import made_up_word
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.core.rows import is_gold
from nluaug_hf.data.loading import augmented, settled
from nluaug_hf.data.reading import read_rows
from nluaug_hf.data.source import Source
from nluaug_hf.generation.silver import GENERATE, Showing

GOLD = [(f"{made_up_word(n)} a [{made_up_word(n, 1)}](city)", f"go{n % 2}") for n in range(60)]


def augment(rows, rng, folder):
    return nlu.augment(rows, rng.choice([nlu.SlotSub, nlu.Auto])(n=2), seed=rng.randrange(9))


def thin_out(rows, rng, folder):
    return rows.select([at for at in range(len(rows)) if rng.random() > 0.1])


def shuffle(rows, rng, folder):
    return rows.shuffle(seed=rng.randrange(9))


def join_halves(rows, rng, folder):
    halves = [rows.shard(2, number, contiguous=True) for number in (0, 1)]
    return concatenate_datasets([augment(half, rng, folder) for half in halves])


def join_a_copy(rows, rng, folder):
    return concatenate_datasets([rows, augment(rows, rng, folder)])


def add_written_rows(rows, rng, folder):
    """As a language model that repeats the words of what it is shown."""
    showing = Showing(list(filter(is_gold, rows)))
    texts = [(f"{r['tokens'][0]} per [{r['tokens'][2]}](city)", r["intent"]) for r in showing.rows]
    written = [showing.signed(row, GENERATE, "m") for row in rows_of(*texts)]
    return concatenate_datasets([rows, Dataset.from_list(written, rows.features)])


def reload(rows, rng, folder):
    path = folder / f"{rng.random()}{rng.choice(['.csv', '.jsonl', '.yml', '.conll'])}"
    nlu.save(rows, path)
    return nlu.load_dataset(path, split="train")


STEPS = [augment, augment, thin_out, shuffle, join_halves, join_a_copy, add_written_rows, reload]


def changed(rows, rng, folder, most):
    for step in rng.choices(STEPS, k=rng.randint(1, most)):
        rows = step(rows, rng, folder)
    return rows


def cut(rows, rng):
    """By our own split, by rows, by families, or not at all."""
    way = rng.randrange(4)
    if way == 0:
        return nlu.split(rows, seed=rng.randrange(9))
    if way == 1:
        return rows.train_test_split(0.2, seed=rng.randrange(9))
    ids = {row["id"] for row in rows if is_gold(row) and way == 2 and rng.random() < 0.2}
    sides = {"train": [], "test": []}
    for at, row in enumerate(rows):
        sides["test" if row["source_id"] in ids else "train"].append(at)
    return DatasetDict({name: rows.select(side) for name, side in sides.items() if side})


def begin(seed, folder):
    """Change the rows, cut them, and store the parts."""
    rng = Random(seed)
    parts = cut(changed(rows_of(*GOLD), rng, folder, 4), rng)
    parts.save_to_disk(folder / f"{seed}")


def finish(seed, folder, scratch):
    """Change the stored parts further, and give the rows that a run would use."""
    rng, parts = Random(f"{seed} later"), load_from_disk(folder / f"{seed}")
    parts["train"] = changed(parts["train"], rng, scratch, 2)
    source = Source(dataset=parts, augmentation="slot_sub", train_fraction=rng.choice([1, 0.7]))
    return augmented(settled(read_rows(source), source, 0.1), source).splits


if __name__ == "__main__":
    count, folder, scratch = int(sys.argv[1]), *map(Path, sys.argv[2:])
    print(json.dumps([finish(seed, folder, scratch) for seed in range(count)]))
