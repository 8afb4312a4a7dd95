from collections import Counter

import pytest
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.inference.encoding import TextEncoder
from nluaug_hf.training.arguments import schedule, training_arguments
from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.run import Run


def mixed(gold, silver, made_by="extra"):
    texts = [(f"a {n}", "gold") for n in range(gold)] + [(f"b {n}", "new") for n in range(silver)]
    rows = rows_of(*texts).to_list()
    return rows[:gold] + [row | {"augmentation": made_by} for row in rows[gold:]]


@pytest.mark.parametrize(
    ("gold", "silver", "settings", "turns"),
    [
        (4, 8, {}, (12, 6)),
        (4, 8, {"gold_weight": 0.5, "max_silver_share": 0.9}, (12, 24)),
        (4, 48, {}, (12, 3)),
        (0, 8, {}, (None, 12)),
    ],
    ids=["twice as often", "a weight", "a flood of silver", "no gold"],
)
def test_how_often_each_row_is_shown(gold, silver, settings, turns, quick):
    recipe = load_recipe(None, quick | settings | {"output_dir": "unused", "total_batch_size": 4})
    examples, seen = Run(recipe, {"train": mixed(gold, silver)}).train_set, Counter()
    for epoch in range(12):
        examples.set_epoch(epoch)
        seen.update(example["input_ids"] for example in examples)
    assert Counter(seen.values()) == Counter([turns[0]] * gold + [turns[1]] * silver)
    assert examples.token_ids == {id for ids in seen for id in ids}


def test_a_silver_rows_variants_share_its_turns(quick):
    rows = mixed(2, 2)
    variant = nlu.augment(rows_of(("c 7", "new")), nlu.Repeat(n=1))[1]
    rows.append(variant | {"source_id": rows[-1]["id"], "corpus": rows[-1]["corpus"]})
    run = Run(
        load_recipe(None, quick | {"output_dir": "unused", "total_batch_size": 3}), {"train": rows}
    )
    seen = Counter()
    for epoch in range(8):
        run.train_set.set_epoch(epoch)
        seen.update(example["input_ids"] for example in run.train_set)
    encoded = TextEncoder(run.tokenizer, run.model.config)([row["text"] for row in rows])
    assert [seen[text.windows[0].input_ids] for text in encoded] == [8, 8, 4, 2, 2]


@pytest.mark.parametrize(
    ("settings", "steps"),
    [({}, 40), ({"silver_steps": 0}, 20), ({"silver_steps": 1}, 50), ({"equal_steps": True}, 20)],
)
def test_the_steps_that_silver_rows_add(settings, steps):
    recipe = load_recipe(None, settings | {"output_dir": "unused", "num_train_epochs": 10})
    arguments, batch_size = training_arguments(recipe)
    schedule(recipe, arguments, mixed(32, 96), batch_size)
    assert arguments.max_steps == steps


def test_translations_train_as_long_as_gold_rows(quick):
    recipe = load_recipe(None, {"output_dir": "unused", "num_train_epochs": 10})
    arguments, batch_size = training_arguments(recipe)
    schedule(recipe, arguments, mixed(32, 96, "translate"), batch_size)
    assert arguments.max_steps == 10 * (32 + 96) / batch_size

    recipe = load_recipe(None, quick | {"output_dir": "unused", "total_batch_size": 4})
    examples = Run(recipe, {"train": mixed(4, 48, "translate")}).train_set
    assert len({example["input_ids"] for example in examples}) == len(examples) == 52
