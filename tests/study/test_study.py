import json
from collections import Counter

import pytest
from datasets import DatasetDict
from support import ROOT, Killed, free_port, kill, python, rows_of, values, variants, write

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.core.rows import wording
from nluaug_hf.study import running
from nluaug_hf.study.grid import Grid
from nluaug_hf.study.planning import plan_study
from nluaug_hf.training import trainer
from nluaug_hf.training.recipe import read_settings


def planned(data, recipe=None, **settings):
    given = {"datasets": data, "output_dir": "unused", **settings}
    return plan_study(recipe, given)[1]


def shipped(recipe):
    settings = {"equal_steps": True} | read_settings(recipe, {}, Grid.model_fields)
    return Grid.of(settings, {}), {k: v for k, v in settings.items() if k not in Grid.model_fields}


def lines(folder):
    return [json.loads(line) for line in (folder / "runs.jsonl").read_text().splitlines()]


@pytest.fixture
def study(quick, tmp_path):
    return quick | {
        "output_dir": tmp_path / "study",
        "seeds": 2,
        "train_fractions": 0.2,
        "augmentation": "slot_sub",
    }


def test_a_study_records_each_run_and_keeps_no_weights(study, caplog):
    report = nlu.compare("demo", **study | {"max_steps": 12})
    folder = study["output_dir"]
    records = lines(folder)
    assert [(r["corpus"], r["augmentation"], r["train_fraction"], r["seed"], r["steps"]) for r in records] == [
        ("demo", name, 0.2, seed, 12) for seed in (0, 1) for name in ("none", "slot_sub")
    ]  # fmt: skip
    assert len({record["fingerprint"] for record in records}) == 4
    assert report.records == records and nlu.report(folder).text() == report.text()
    assert (
        report.verdict.startswith("Too few") and "Too few" in (folder / "report.html").read_text()
    )
    assert "has 4 runs" in caplog.text and "4 of 4 runs to go: about" in caplog.text
    assert sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) < 100_000

    options = {name: study[name] for name in ("model_name_or_path", "eval_steps")}
    alone = nlu.train(
        "demo", output_dir=folder.parent / "alone", train_fraction=0.2, augmentation="slot_sub",
        seed=1, max_steps=12, equal_steps=True, **options,
    )  # fmt: skip
    del alone["train_runtime"]
    assert alone.items() <= records[-1].items()


def test_arms_of_one_seed_share_their_sample_and_their_steps():
    options = {"augmentations": ["slot_sub", "rotate"], "train_fractions": 0.5, "seeds": 2}
    runs = planned("demo", "paper", **options)
    samples = [
        [row["id"] for row in run.rows().splits["train"] if row["augmentation"] == "original"]
        for run in runs
    ]
    assert samples[0] == samples[1] == samples[2] != samples[3] == samples[5]
    assert {run.record["steps"] for run in runs} == {30 * 7}
    none, slot_sub, *_ = planned("demo", "paper", equal_steps=False, **options)
    assert slot_sub.record["steps"] > 4 * none.record["steps"]


def test_n_applies_to_augmentations_that_set_none():
    augmentations = ["none", "slot_sub", {"rotate": {"n": 1}}, nlu.Crop(), ["slot_sub", "repeat"]]
    runs = planned("demo", augmentations=augmentations, n=[2, 4], seeds=[7])
    assert [(run.record["augmentation"], run.record["n"]) for run in runs] == [
        ("none", None), ("slot_sub", 2), ("slot_sub", 4), ("rotate", 1), ("crop", 3),
        ("slot_sub+repeat", 2), ("slot_sub+repeat", 4),
    ]  # fmt: skip
    assert len(planned("demo")) == 2 * 6


def test_n_leaves_an_operations_own_alone_in_a_mix(caplog):
    _, mix = planned("demo", augmentations=[["slot_sub", {"repeat": {"n": 1}}]], n=4, seeds=1)
    assert mix.record["n"] == [4, 1] and "changes nothing" not in caplog.text
    planned("demo", augmentations=nlu.Repeat(), n=4, seeds=1)
    assert "--n changes nothing" in caplog.text


def test_a_dataset_takes_any_option_of_a_source_but_the_axes():
    run, _ = planned({"dataset": "demo", "skip_bad_rows": True}, seeds=1)
    assert run.recipe.source.skip_bad_rows
    with pytest.raises(nlu.UsageError, match="Unknown key of a dataset 'seed'"):
        planned({"dataset": "demo", "seed": 3})


def test_folds_leak_nothing(demo, tmp_path):
    rows = demo["train"].to_list()[:120]
    rows += [row | {"id": f"again{n}"} for n, row in enumerate(rows[:30])]
    # What an earlier augmentation made must reach neither the baseline nor the test rows.
    nlu.save(
        nlu.augment(demo["train"].from_list(rows, demo["train"].features)), tmp_path / "bot.jsonl"
    )
    runs = planned(tmp_path / "bot.jsonl", output_dir=tmp_path / "study", augmentation="slot_sub")
    assert len(runs) == 10
    tested, per_intent = [], []
    for none, slot_sub in zip(runs[::2], runs[1::2], strict=True):
        plain, more = none.rows().splits, slot_sub.rows().splits
        originals = [row for row in more["train"] if row["augmentation"] == "original"]
        assert more | {"train": originals} == plain
        train, validation, test = ({wording(row) for row in plain[name]} for name in ("train", "validation", "test"))  # fmt: skip
        assert validation and not (train & validation or train & test or validation & test)
        known = {value for row in originals for value in values(row)}
        assert {value for row in variants(more["train"]) for value in values(row)} <= known
        tested += [row["id"] for row in plain["test"]]
        per_intent.append(Counter(row["intent"] for row in plain["test"]))
    assert sorted(tested) == sorted(row["id"] for row in rows)
    for intent in {row["intent"] for row in rows}:
        counts = [fold[intent] for fold in per_intent]
        assert max(counts) - min(counts) <= 2


@pytest.mark.parametrize("scored", ["test", "validation"])
def test_only_gold_rows_are_scored_whatever_the_splits_hold(demo, scored):
    train, rest = nlu.augment(demo["train"], "auto").train_test_split(0.1, seed=0).values()
    gold = {row["id"] for row in rest if row["augmentation"] == "original"}
    assert 0 < len(gold) < len(rest) / 5
    runs = planned(DatasetDict({"train": train, scored: rest}), seeds=1, folds=2)
    for rows in (run.rows().splits for run in runs):
        assert not variants(rows["test"] + rows["validation"])
        ids = {row["id"] for row in rows["test"] + rows["validation"]}
        assert ids.isdisjoint(row["source_id"] for row in rows["train"])
        assert scored == "validation" or {row["id"] for row in rows["test"]} == gold


def test_a_method_with_no_variants_is_named_before_training(study, caplog):
    rows = rows_of("ciao", "buongiorno", "a [Roma](city)")
    data = DatasetDict(train=rows, test=rows)
    report = nlu.compare(data, **study | {"train_fractions": 1, "seeds": 1, "dry_run": True})
    assert "slot_sub made no variants on mine" in caplog.text
    assert report.verdict == "Nothing to compare: slot_sub made no variants on mine."


def test_a_study_does_not_reuse_runs_of_another_precision(study, caplog):
    options = study | {"seeds": 1, "dry_run": True}
    first, second = (r | {"test_slot_f1": 0.5} for r in nlu.compare("demo", **options).records)
    assert first.pop("precision") in ("fp32", "bf16")
    stored = [first, second | {"precision": "fp16"}]
    write(study["output_dir"] / "runs.jsonl", "".join(json.dumps(r) + "\n" for r in stored))
    nlu.compare("demo", **options)
    assert "Finished: 1." in caplog.text


def test_a_killed_study_loses_and_repeats_no_run(study, monkeypatch, caplog):
    options = study | {"max_steps": 15, "checkpoint_minutes": 0}
    kill(monkeypatch, trainer.JointTrainer, "training_step", 15 + 12)
    with pytest.raises(Killed):
        nlu.compare("demo", **options)
    path = study["output_dir"] / "runs.jsonl"
    (first,) = lines(study["output_dir"])
    path.write_text(path.read_text() + '{"corpus": "de')
    nlu.compare("demo", **options)
    records = lines(study["output_dir"])
    assert records[0] == first and len({record["key"] for record in records}) == len(records) == 4
    assert "checkpoint-10" in caplog.text
    monkeypatch.setattr(running, "fit", lambda *_, **__: pytest.fail("trained again"))
    assert nlu.compare("demo", **options).records == records


def test_only_the_same_run_has_the_same_key(encoders, tmp_path):
    def keys(text="a [Roma](city)", **settings):
        rows = rows_of(text, "a [Bari](city)", "in [Cina](city)")
        runs = planned(
            DatasetDict(train=rows, test=rows),
            **{"seeds": 1, "augmentation": "slot_sub", **settings},
        )
        return {run.record["key"] for run in runs}

    base = keys()
    assert base == keys(output_dir=tmp_path, checkpoint_minutes=9) < keys(seeds=2, n=[1, 5])
    for other in (
        keys("a [Pisa](city)"),
        keys(learning_rate=1e-4),
        keys(equal_steps=False),
        keys(model_name_or_path=encoders["bert"]),
    ):
        assert not base & other


def test_a_failed_run_does_not_end_the_study(study, monkeypatch, capsys):
    kill(monkeypatch, trainer.JointTrainer, "training_step", 1, MemoryError)
    flags = [f"--{name}={value}" for name, value in (study | {"seeds": 1}).items()]
    assert main(["compare", "demo", *flags]) == 1
    assert "demo, 20%, none, seed 0: MemoryError" in capsys.readouterr().out
    assert main(["compare", "demo", *flags, "--keep-models"]) == 0
    slot_sub, none = lines(study["output_dir"])
    assert (slot_sub["augmentation"], none["augmentation"]) == ("slot_sub", "none")
    assert nlu.pipeline(study["output_dir"] / none["model"])("ciao")["intent"]


def test_two_processes_share_out_the_runs(study):
    config = ROOT / "recipes/accelerate_configs/multi_gpu.yaml"
    launch = ["-m", "accelerate.commands.launch", "--config_file", config]
    logs = study["output_dir"].parent / "logs"
    launch += ["--main_process_port", free_port(), "--log_dir", logs, "--tee", "3"]
    flags = [
        f"--{name}={value}"
        for name, value in (study | {"max_steps": 100, "eval_steps": 100}).items()
    ]
    printed = python(*launch, ROOT / "recipes/compare.py", "--dataset", "demo", *flags)
    records = lines(study["output_dir"])
    assert len({record["key"] for record in records}) == len(records) == 4
    trained = [path.read_text().count("Training demo") for path in logs.rglob("stderr.log")]
    assert len(trained) == 2 and min(trained) > 0 and sum(trained) == 4
    assert printed.count("Too few runs to tell") == 1


def test_the_shipped_studies():
    for name in ("table1", "table2", "figure2", "figure3"):
        grid, settings = shipped(f"paper/{name}")
        assert (len(grid.datasets), grid.seeds, grid.dry_run) == (5, 10, name == "table1")
        assert (settings["num_train_epochs"], settings["equal_steps"]) == (30, False)
    for path in (ROOT / "recipes/studies").glob("*.yaml"):
        assert shipped(path)[1]["equal_steps"]
    assert len(shipped("paper/figure2")[0].train_fractions) == 6
    assert [m.operations[0].n for m in shipped("paper/figure3")[0].methods({})[1:]] == [
        2,
        5,
        10,
        20,
        25,
    ]


@pytest.mark.parametrize("name", ["table2_cpu", "table2_cpu_others"])
def test_the_cpu_part_of_table_2_keeps_the_protocol(name):
    (whole, whole_settings), (part, part_settings) = (
        shipped(f"paper/{n}") for n in ("table2", name)
    )
    assert part_settings == whole_settings | {"eval_epochs": 3}
    assert part.train_fractions == whole.train_fractions
    assert all(arm in whole.methods({}) or arm.name == "repeat" for arm in part.methods({}))


def test_a_dry_run_counts_and_writes_nothing(demo, tmp_path, capsys):
    flags = ["--recipe", "paper/table1", "--seeds", "1", "--train-fraction", "1"]
    assert main(["compare", "demo", *flags, "--output-dir", str(tmp_path / "study")]) == 0
    made = nlu.summary(nlu.augment(demo, "rotate")).variants
    row = next(line for line in capsys.readouterr().out.split("\n") if "rotate" in line)
    assert row.split()[3:8] == ["8", "200", str(made), "48", "64"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"augmentations": ["slotsub"]}, "Did you mean 'slot_sub'"),
        ({"augmentations": []}, "needs augmentations"),
        ({"seeds": 0}, "seeds must be"),
        ({"seeds": 10**9}, "seeds must be"),
        ({"train_fractions": [10]}, "0.1 is 10%"),
        ({"fold": 3}, "Did you mean 'folds'"),
        ({"metric_for_best_model": "f2"}, "Unknown metric_for_best_model"),
        ({"model_name_or_path": "nobody/nothing"}, "Could not load a model"),
    ],
)
def test_wrong_settings_leave_nothing(settings, message, study):
    with pytest.raises(nlu.UsageError, match=message):
        nlu.compare("demo", **study | settings)
    assert not study["output_dir"].exists()


def test_a_study_stays_out_of_its_source(study, tmp_path):
    write(tmp_path / "nlu.csv", "text,intent\nciao,greet\n")
    with pytest.raises(nlu.UsageError, match="would be read as data"):
        nlu.compare(tmp_path, **study)
    with pytest.raises(nlu.DataError, match="too few different utterances"):
        nlu.compare(tmp_path / "nlu.csv", **study)


def test_a_study_of_heads_alone_takes_no_steps(demo, encoders, tmp_path):
    data = demo["train"].select_columns(["text", "intent"])
    report = nlu.compare(data, augmentations=["auto"], folds=2, bf16=True, output_dir=tmp_path)
    assert [(run["steps"], run["precision"]) for run in report.records] == [(0, "fp32")] * 4
    assert all(0 < record["test_intent_accuracy"] <= 1 for record in report.records)
    assert "steps" not in str(report.verdict).replace("equal steps", "")
