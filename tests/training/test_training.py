import json
import shutil
from collections import Counter

import pytest
import torch
from datasets import Dataset, DatasetDict
from safetensors.torch import load_file
from support import ROOT, Killed, free_port, kill, prepare_rows, python, rows_of, values, write
from transformers import TrainerCallback

import nluaug_hf as nlu
from nluaug_hf.core import files
from nluaug_hf.core.tags import tag_set
from nluaug_hf.data.source import Source
from nluaug_hf.display.scores import scores_text
from nluaug_hf.inference.encoding import TextEncoder
from nluaug_hf.model import JointConfig, pretrained
from nluaug_hf.training import evaluation, run, run_facts, selection, trainer, tuning
from nluaug_hf.training.arguments import training_arguments
from nluaug_hf.training.examples import TrainingSet, sparing_source
from nluaug_hf.training.folder import RunFolder
from nluaug_hf.training.recipe import KEYS, SWITCHES, load_recipe


def weights(folder):
    return load_file(folder / "model.safetensors")


def script_slot_f1(monkeypatch, values):
    """These are the scores of the validations, one after another."""
    real, values = evaluation.score, iter(values)
    monkeypatch.setattr(evaluation, "score", lambda *args: real(*args) | {"slot_f1": next(values)})


def test_it_learns_and_records(trained, encoders):
    folder, metrics = trained
    assert metrics["test_intent_accuracy"] > 0.3 and metrics["validation_slot_f1"] > 0.2
    assert json.loads((folder / "metrics.json").read_text()) == metrics
    assert not [
        *folder.glob("checkpoint-*"),
        *folder.glob("unfinished*"),
        *folder.glob(".partial*"),
    ]
    assert f"{metrics['test_slot_f1']:.1%}" in (folder / "README.md").read_text()
    assert str(encoders["bert"]) not in "".join(
        path.read_text() for path in folder.glob("*.[jm][sd]*")
    )
    assert len({path.stat().st_mode for path in folder.iterdir()}) == 1


def test_only_the_words_of_the_rows_are_trained(quick, encoders, tmp_path):
    nlu.train("demo", output_dir=tmp_path, **quick | {"regularize": False, "max_steps": 3})
    name = "embeddings.word_embeddings.weight"
    changed = (weights(tmp_path)[f"encoder.{name}"] != weights(encoders["bert"])[name]).any(dim=1)
    assert changed.any() and not changed.all()


@pytest.mark.parametrize(
    ("kind", "extra"), [("xlm-roberta", {}), ("distilbert", {"bf16": True}), ("electra", {})]
)
def test_ten_rows_give_a_model_that_loads(kind, extra, demo, quick, encoders, tmp_path):
    options = quick | extra | {"model_name_or_path": encoders[kind]}
    metrics = nlu.train(demo["train"].select(range(10)), output_dir=tmp_path, **options)
    assert metrics["validation_rows"] == 2 and "test_slot_f1" not in metrics
    assert nlu.pipeline(tmp_path)("svegliami")["intent"] == "set_alarm"


def test_plain_ner_with_nothing_to_hold_out(quick, tmp_path):
    rows = Dataset.from_dict({"tokens": [["a", "Roma"]], "ner": [["O", "B-LOC"]]})
    metrics = nlu.train(rows, columns={"slots": "ner"}, output_dir=tmp_path, **quick)
    assert "validation_slot_f1" not in metrics
    assert nlu.pipeline(tmp_path)("a Roma")["intent"] is None


def test_gold_out_of_reach_counts_against_the_score(quick, tmp_path):
    train = rows_of("a [Roma](city)")
    test = rows_of("ciao " * 200 + "[Roma](city)", "[Van](city)dan", ("[x](new)", "a#b"))
    metrics = nlu.train(DatasetDict(train=train, test=test), output_dir=tmp_path, **quick)
    assert {label: row["support"] for label, row in metrics["test_per_label"].items()} == {
        "city": 2,
        "new": 1,
    }
    reach = ("slots_with_unseen_label", "slots_inside_a_word", "rows_with_unseen_intent")
    assert [metrics[f"test_{name}"] for name in reach] == [1, 1, 1]
    assert metrics["test_intent_accuracy"] == 2 / 3 and metrics["test_slot_recall"] <= 1 / 3


@pytest.mark.parametrize("is_ready_made", [False, True])
def test_held_out_rows_leave_no_trace(demo, is_ready_made):
    data = nlu.augment(demo["train"]) if is_ready_made else demo["train"]
    settings = {"output_dir": "unused", "augmentation": None if is_ready_made else "slot_sub"}
    rows = prepare_rows(data, load_recipe(None, settings))
    held, train = rows["validation"], rows["train"]
    originals = [row for row in train if row["augmentation"] == "original"]
    assert (len(held), len(originals)) == (24, 176) and len(train) > 600
    assert len({row["intent"] for row in held}) == 7
    for field in ("source_id", "text"):
        assert not {row[field] for row in held} & {row[field] for row in train}
    kept = {value for row in originals for value in values(row)}
    assert {value for row in held for value in values(row)} - kept
    assert {value for row in train for value in values(row)} == kept


def test_equal_utterances_stay_on_one_side():
    rows = rows_of(*(text for n in range(10) for text in (f"ciao [{n}](x)", f"Ciao [{n}](x)!")))
    held = prepare_rows(rows, load_recipe(None, {"output_dir": "unused"}))["validation"]
    assert set(Counter(row["tokens"][1] for row in held).values()) == {2}


def test_every_original_has_the_same_weight(encoders):
    encoder, tokenizer = pretrained.load(encoders["bert"])
    text_encoder = TextEncoder(
        tokenizer, JointConfig(encoder.config, tag_set(["city"]), ["ask", "hi"])
    )
    rows = nlu.augment(
        rows_of("a [Roma](city)", "a [Bari](city)", "da [Como](city)", ("ciao", "hi"))
    ).to_list()
    for balance, share in ((True, 1 / 4), (False, 1 / 10)):
        shown, seen = TrainingSet(rows, text_encoder, balance, 2, 0), []
        for epoch in range(3):
            shown.set_epoch(epoch)
            seen += list(shown)
        assert Counter(example["intent_labels"] for example in seen)[1] / len(seen) == share
        assert len({example["input_ids"] for example in seen}) == 7


def test_the_trainer_moves_the_rows_on_to_each_epoch(quick, tmp_path, monkeypatch):
    epochs, real = [], TrainingSet.set_epoch
    monkeypatch.setattr(TrainingSet, "set_epoch", lambda *a: epochs.append(a[1]) or real(*a))
    nlu.train(rows_of("a [Roma](city)"), output_dir=tmp_path, **quick)
    assert sorted(set(epochs)) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("rows", "settings", "n"),
    [
        (1500, {"max_steps": 1}, 20),
        (50_000, {}, 9),
        (50_000, {"max_steps": 50}, 1),
        (50_000, {"num_train_epochs": 100}, 20),
        (50_000, {"balance_variants": False}, 20),
        (50_000, {"augmentation": {"name": "auto", "n": 30}}, 30),
    ],
)
def test_many_rows_get_only_the_variants_that_the_run_shows(rows, settings, n):
    recipe = load_recipe(None, settings | {"output_dir": "unused"})
    (auto,) = sparing_source(recipe, rows_of("a [Roma](city)").to_list() * rows).operations
    assert auto.n == n


def test_an_original_keeps_a_quarter_of_its_turns(encoders):
    encoder, tokenizer = pretrained.load(encoders["bert"])
    text_encoder = TextEncoder(tokenizer, JointConfig(encoder.config, ["O"], ["ask"]))
    rows = nlu.augment(rows_of("svegliami domani mattina presto"), nlu.Auto(n=12)).to_list()
    (turns,) = TrainingSet(rows, text_encoder, True, 1, 0).families
    original = text_encoder([rows[0]["text"]])[0].windows[0].input_ids
    assert len(turns) == 16 and [turn["input_ids"] for turn in turns].count(original) == 4


@pytest.mark.parametrize(
    ("recipe", "steps"), [("default", 2), ("paper", 12)], ids=["originals", "all rows"]
)
def test_what_the_step_budget_counts(recipe, steps, encoders, tmp_path):
    rows = rows_of(*(f"a [c{n}](city)" for n in range(16)))
    data = nlu.augment(DatasetDict(train=rows, validation=rows_of("a [Bari](city)")))
    options = {"model_name_or_path": encoders["bert"], "num_train_epochs": 2}
    assert nlu.train(data, recipe=recipe, output_dir=tmp_path, **options)["steps"] == steps


def test_early_stopping_returns_the_best_weights(demo, quick, tmp_path, monkeypatch):
    script_slot_f1(monkeypatch, [0.1, 0.9, 0.5, 0.5, 0.9])
    snapshots = {}

    class Snapshot(TrainerCallback):
        def on_step_end(self, args, state, control, model, **kwargs):
            snapshots[state.global_step] = model.slot_head.weight.detach().cpu().clone()

    data = DatasetDict(train=demo["train"], validation=demo["validation"])
    options = quick | {"max_steps": 50, "eval_steps": 2, "metric_for_best_model": "slot_f1"}
    metrics = nlu.train(data, output_dir=tmp_path, callbacks=[Snapshot()], **options)
    assert (metrics["steps"], metrics["best_step"], metrics["validation_slot_f1"]) == (8, 4, 0.9)
    assert torch.equal(weights(tmp_path)["slot_head.weight"], snapshots[4])
    assert not torch.equal(snapshots[4], snapshots[8])


def test_patience_counts_epochs_when_not_every_epoch_is_scored(
    demo, encoders, tmp_path, monkeypatch
):
    script_slot_f1(monkeypatch, (percent / 100 for percent in range(100, 0, -1)))
    data = DatasetDict(train=demo["train"].select(range(32)), validation=demo["validation"])
    options = {"model_name_or_path": encoders["bert"], "recipe": "paper", "eval_epochs": 3}
    metrics = nlu.train(data, output_dir=tmp_path, **options)
    # Two steps an epoch. Epoch 15 is the first scored one that is ten past the best.
    assert (metrics["best_step"], metrics["steps"]) == (2 * 3, 2 * 15)


@pytest.mark.parametrize(("warmup", "last"), [(0, 8), (8, 12)])
def test_a_plateau_stops_after_the_warm_up(warmup, last, demo, quick, tmp_path, monkeypatch):
    script_slot_f1(monkeypatch, [0.1, *[0.1 + 0.2, 0.3] * 4])
    data = DatasetDict(train=demo["train"], validation=demo["validation"])
    options = quick | {"max_steps": 50, "eval_steps": 2, "metric_for_best_model": "slot_f1"}
    metrics = nlu.train(data, output_dir=tmp_path, warmup_steps=warmup, **options)
    assert (metrics["steps"], metrics["best_step"]) == (last, last)


def test_a_metric_that_the_rows_cannot_give_falls_back_on_the_others():
    no_slots = {"slot_f1": 0.0, "per_label": {}, "intent_accuracy": 0.7, "exact_match": 0.6}
    no_intents = {"slot_f1": 0.4, "per_label": {"city": {"support": 1}}}
    assert selection.KeepBest(None, "slot_f1", 1).value(no_slots) == 0.7
    assert selection.KeepBest(None, "exact_match", 1).value(no_slots) == 0.6
    assert selection.KeepBest(None, "intent_accuracy", 1).value(no_intents) == 0.4


def test_the_test_rows_are_scored_as_the_saved_model_predicts(quick, demo, tmp_path, monkeypatch):
    seen, real = [], evaluation.ScoredSplit.score_novel
    monkeypatch.setattr(
        evaluation.ScoredSplit, "score_novel", lambda *a: seen.extend(a[1]) or real(*a)
    )
    monkeypatch.setattr(run, "calibrate_on", lambda *args: None)
    assert nlu.train(demo, output_dir=tmp_path, bf16=True, **quick)["precision"] == "bf16"
    saved = nlu.pipeline(tmp_path)(demo["test"]["text"][:])
    assert [row["confidence"] for row in seen] == pytest.approx(
        [row["confidence"] for row in saved], abs=1e-6
    )


def test_one_gpu_is_used_unless_launched(monkeypatch):
    for count in (2, 3, 8):
        monkeypatch.setattr(torch.cuda, "device_count", lambda count=count: count)
        recipe = load_recipe(None, {"output_dir": "unused", "use_cpu": False})
        arguments, batch_size = training_arguments(recipe)
        assert (arguments.n_gpu, arguments.train_batch_size, batch_size) == (1, 16, 16)


def test_the_precision_is_recorded_and_is_part_of_a_checkpoints_identity(trained, monkeypatch):
    assert trained[1]["precision"] == "fp32"
    recipe = load_recipe(None, {"output_dir": "unused", "use_cpu": True})
    for is_fast, precision in ((True, "bf16"), (False, "fp32")):
        monkeypatch.setattr(tuning, "has_fast_bf16", lambda on_cpu, is_fast=is_fast: is_fast)
        assert run_facts.identity_of(recipe, {})["precision"] == precision


def test_novel_test_rows_are_scored_apart(quick, tmp_path):
    train = rows_of("vai a [Roma](city)", "portami a [Bari](city)")
    test = rows_of("Vai a [Roma](city)!", ("vai a [Bari](city)", "other"), corpus="logs")
    data = DatasetDict(train=train, test=test)
    metrics = nlu.train(data, augmentation="slot_sub", output_dir=tmp_path, **quick)
    assert (metrics["test_intent_accuracy"], metrics["test_rows"]) == (0.5, 2)
    assert (metrics["test_novel_intent_accuracy"], metrics["test_novel_rows"]) == (0, 1)
    assert metrics["test_repeated_rows"] == 1
    assert "1 of the 2 test rows repeat a training row" in scores_text(metrics)
    assert "test_novel_intent_accuracy 0.0%" in scores_text(metrics)


def test_the_schedule_turns_adamw_into_bertadam():
    ours, theirs = torch.ones(3, requires_grad=True), torch.ones(3)
    optimizer = torch.optim.AdamW([ours], lr=0.01, eps=1e-12, weight_decay=0)
    factor = trainer.without_bias_correction(lambda step: 1 / (step + 1), 0.9, 0.999)
    schedule, mean, square = torch.optim.lr_scheduler.LambdaLR(optimizer, factor), 0, 0
    for step, gradient in enumerate(torch.linspace(-1, 2, 15).view(5, 3)):
        ours.grad = gradient
        optimizer.step()
        schedule.step()
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        theirs -= 0.01 / (step + 1) * mean / square.sqrt()
    torch.testing.assert_close(ours.detach(), theirs)


@pytest.mark.parametrize(
    ("owner", "method", "call", "resumed"),
    [
        (trainer.JointTrainer, "training_step", 25, 20),
        (selection.KeepBest, "save", 2, 10),
        (RunFolder, "finish", 1, 20),
    ],
    ids=["in a step", "in a checkpoint", "at the end"],
)
def test_a_killed_run_resumes_to_the_same_weights(
    owner, method, call, resumed, quick, tmp_path, monkeypatch, caplog
):
    options = quick | {
        "max_steps": 30,
        "eval_steps": 15,
        "checkpoint_minutes": 0,
        "augmentation": "slot_sub",
    }
    nlu.train("demo", output_dir=tmp_path / "whole", **options)
    kill(monkeypatch, owner, method, call)
    with pytest.raises(Killed):
        nlu.train("demo", output_dir=tmp_path / "killed", **options)
    for change, name in (
        ({"learning_rate": 1e-3}, "learning_rate"),
        ({"train_fraction": 0.5}, "data"),
    ):
        with pytest.raises(nlu.UsageError, match=f"unfinished run that differs in: {name}"):
            nlu.train("demo", output_dir=tmp_path / "killed", **options | change)
    nlu.train("demo", output_dir=tmp_path / "killed", **options)
    assert f"checkpoint-{resumed}" in caplog.text
    torch.testing.assert_close(
        weights(tmp_path / "killed"), weights(tmp_path / "whole"), rtol=0, atol=0
    )


def test_a_checkpoint_outlives_edits_to_comments_but_not_to_code(tmp_path, monkeypatch):
    copy = shutil.copytree(ROOT / "nluaug_hf", tmp_path / "nluaug_hf")
    monkeypatch.setattr(files, "__file__", str(copy / "core/files.py"))
    monkeypatch.setattr(run_facts, "code_digest", files.code_digest.__wrapped__)
    recipe, module = load_recipe(None, {"output_dir": "unused"}), copy / "training/examples.py"

    def identity_after(old, new):
        assert old in module.read_text()
        module.write_text(module.read_text().replace(old, new))
        return run_facts.identity_of(recipe, {})

    before = run_facts.identity_of(recipe, {})
    assert identity_after('"""An epoch', '"""Reworded. An epoch') == before
    assert identity_after("import math", "# A new comment.\nimport math") == before
    assert identity_after("import math", "import math, os") != before


def test_every_option_of_a_source_is_a_recipe_key():
    assert set(Source.model_fields) <= set(KEYS) and {"bf16", "tuned", "skip_bad_rows"} <= SWITCHES
    recipe = load_recipe(None, {"output_dir": "unused", "seed": 3}).changed(language="it")
    assert (recipe.source.language, recipe.source.seed, recipe.trainer["seed"]) == ("it", 3, 3)


def test_a_kill_while_saving_leaves_no_model(quick, tmp_path, monkeypatch):
    from nluaug_hf.api import training

    kill(monkeypatch, training, "add_model_card", 1)
    with pytest.raises(Killed):
        nlu.train("demo", output_dir=tmp_path, **quick)
    assert [path.name for path in tmp_path.iterdir()] == ["unfinished.json"]


def test_an_existing_folder_is_kept(quick, tmp_path):
    notes = write(tmp_path / "notes.txt", "mine")
    with pytest.raises(nlu.UsageError, match="already exists"):
        nlu.train("demo", output_dir=tmp_path, **quick)
    other = write(tmp_path / "checkpoint-500/model.bin", "another trainer's")
    with pytest.raises(nlu.UsageError, match="checkpoint-500"):
        nlu.train("demo", output_dir=tmp_path, overwrite=True, **quick)
    other.unlink()
    other.parent.rmdir()
    nlu.train("demo", output_dir=tmp_path, overwrite=True, **quick)
    assert notes.read_text() == "mine"


def test_two_processes_train_as_one(quick, encoders, tmp_path):
    still = tmp_path / "no dropout"
    encoder, tokenizer = pretrained.load(encoders["bert"])
    encoder.config.update({"hidden_dropout_prob": 0, "attention_probs_dropout_prob": 0})
    encoder.save_pretrained(still)
    tokenizer.save_pretrained(still)
    options = quick | {
        "model_name_or_path": str(still),
        "dropout": 0,
        "augmentation": "slot_sub",
        "use_cpu": True,
    }
    options |= {
        "max_steps": 15,
        "eval_steps": 15,
        "per_device_eval_batch_size": 7,
        "checkpoint_minutes": 0,
    }
    # bf16 would round two halves of a batch otherwise than the whole.
    options |= {"optim": "sgd", "learning_rate": 0.1, "bf16": False}
    config = ROOT / "recipes/accelerate_configs/multi_gpu.yaml"
    launch = [
        "-m",
        "accelerate.commands.launch",
        "--config_file",
        config,
        "--main_process_port",
        free_port(),
    ]
    python(*launch, ROOT / "tests/two_processes.py", tmp_path, json.dumps(options))
    first, second = (json.loads((tmp_path / f"rank{n}.json").read_text()) for n in range(2))
    assert (
        (first["world_size"], first["batch"]) == (second["world_size"], second["batch"]) == (2, 8)
    )
    assert first["weights"] == second["weights"]
    assert (first["calls"], second["calls"]) == (["ready_for_run", "model_card"], [])

    alone = nlu.train("demo", output_dir=tmp_path / "alone", **options)
    # The scope and the intent head are not trained but worked out from these afterwards.
    trained = ("encoder", "slot_head")
    shared, single = (
        {
            name: value
            for name, value in weights(tmp_path / folder).items()
            if name.startswith(trained)
        }
        for folder in ("model", "alone")
    )
    torch.testing.assert_close(shared, single)
    for name in ("validation_rows", "test_rows", "test_per_label", "test_intent_accuracy"):
        assert first["metrics"][name] == second["metrics"][name] == alone[name]


def test_every_shipped_recipe_loads():
    paths = [
        path
        for path in (ROOT / "recipes").rglob("*.yaml")
        if path.parent.name not in ("accelerate_configs", "studies")
        and not path.stem.startswith(("table", "figure"))
    ]
    recipes = {path: load_recipe(path, {"output_dir": "unused"}) for path in paths}
    paper = [recipe for path, recipe in recipes.items() if path.parent.name == "paper"]
    assert sorted(recipe.source.dataset for recipe in paper) == [
        "atis-hi",
        "atis-tr",
        "fb-es",
        "fb-th",
        "snips-it",
    ]
    for recipe in paper:
        arguments = recipe.trainer
        assert (
            arguments["learning_rate"],
            arguments["num_train_epochs"],
            recipe.schedule.min_steps,
        ) == (
            1e-5,
            30,
            0,
        )
        assert all(operation.keep_conflicts for operation in recipe.source.operations)


def test_every_accelerate_config_loads():
    from accelerate.commands.config.config_args import load_config_from_file

    paths = (ROOT / "recipes/accelerate_configs").iterdir()
    sizes = {path.stem: load_config_from_file(str(path)).num_processes for path in paths}
    assert sizes == {"cpu": 1, "single_gpu": 1, "multi_gpu": 2, "multi_node": 8}


def test_recipe_values_as_people_type_them(tmp_path):
    path = write(
        tmp_path / "r.yaml", "recipe: paper\nlearning_rate: 3e-5\nlanguage: no\noutput_dir: 2026\n"
    )
    recipe = load_recipe(path, {"seed": 3})
    assert (recipe.trainer["learning_rate"], recipe.source.language, recipe.seed) == (
        3e-5,
        "no",
        3,
    )
    assert not recipe.schedule.bias_correction


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"learning_rat": 1}, "Did you mean 'learning_rate'"),
        ({"max_steps": "many"}, "max_steps must be a valid integer"),
        ({"max_steps": 0}, "max_steps must be above 0"),
        ({"recipe": "papr"}, "Did you mean 'paper'"),
        ({"lr_scheduler_type": "steep"}, "Invalid training settings"),
        ({"gradient_accumulation_steps": 3}, "cannot be shared evenly"),
        ({"model_name_or_path": "nobody/nothing"}, "Could not load a model"),
        ({"resume_from_checkpoint": "elsewhere"}, "repeat its command"),
        ({"push_to_hub": True}, "nlu.push_to_hub"),
    ],
)
def test_wrong_settings_leave_nothing(settings, message, quick, tmp_path):
    with pytest.raises(nlu.UsageError, match=message):
        nlu.train("demo", output_dir=tmp_path / "model", **quick | settings)
    assert not list(tmp_path.iterdir())
