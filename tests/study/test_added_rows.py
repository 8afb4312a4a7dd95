"""Extra and generated rows as arms of a study."""

import json

import pytest
from datasets import DatasetDict
from language_model import LanguageModel
from support import write

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.core.rows import is_gold, wording
from nluaug_hf.formats import markup
from nluaug_hf.study.methods import methods_of
from nluaug_hf.study.planning import plan_study


@pytest.fixture
def llm():
    model = LanguageModel()
    yield model
    model.close()


@pytest.fixture
def planned(tmp_path):
    def plan(data, **settings):
        given = {"output_dir": tmp_path / "study", "cache_dir": tmp_path / "cache", "seeds": 1}
        return plan_study(None, {"datasets": data, **given, **settings})[1]

    return plan


def gold(rows):
    return {name: [row for row in split if is_gold(row)] for name, split in rows.items()}


@pytest.mark.parametrize(
    ("entries", "given", "names"),
    [
        ([], {"extra": "a"}, "none extra"),
        (["auto"], {"extra": "a"}, "none auto extra auto+extra"),
        (["auto", "auto+extra"], {"extra": "a"}, "none auto auto+extra"),
        ([["extra", "crop"], {"extra": "b"}], {"extra": "a"}, "none crop+extra extra"),
    ],
)
def test_the_arms_that_extra_rows_make(entries, given, names):
    assert [method.name for method in methods_of(entries, [None], given)] == names.split()


def test_an_arm_cannot_name_rows_that_were_not_given(planned):
    with pytest.raises(nlu.UsageError, match="say where its rows are"):
        planned("demo", augmentations="extra")


def test_extra_rows_reach_their_arms_alone_and_leak_into_no_fold(demo, planned):
    # The extra rows repeat half of the data, which every fold scores a part of.
    data, extra = demo["train"].select(range(120)), demo["train"].select(range(60, 200))
    runs = planned(data, augmentations=["slot_sub", "slot_sub+extra"], extra=extra, folds=2)
    for fold in (runs[:3], runs[3:]):
        none, varied, both = (run.rows().splits for run in fold)
        assert none == gold(varied) == gold(both) and none["validation"]
        added = [row for row in both["train"] if row["augmentation"] == "extra"]
        assert [row for row in both["train"] if row not in added] == varied["train"]
        scored = set(map(wording, none["test"] + none["validation"]))
        assert len(added) > 60 and scored.isdisjoint(map(wording, added))
        assert len({run.record["steps"] for run in fold}) == 1


def test_a_model_sees_no_scored_row_of_its_fold(demo, planned, llm):
    writer = nlu.Generate(model="m", base_url=llm.url, n=1)
    runs = planned(demo["train"].select(range(100)), augmentations=writer, folds=2)
    for none, generate in (runs[:2], runs[2:]):
        llm.bodies.clear()
        plain, more = none.rows().splits, generate.rows().splits
        assert gold(more) == plain and len(more["train"]) > 1.5 * len(plain["train"])
        lines = {line for prompt in llm.prompts for line in prompt.splitlines()}
        shown = {f"- {markup.render(row, markup.as_link)}" for row in plain["train"]}
        hidden = {f"- {markup.render(row, markup.as_link)}" for row in plain["test"] + plain["validation"]}  # fmt: skip
        assert lines & shown and not lines & hidden
        assert llm.url not in json.dumps(generate.record)


def test_rows_that_a_model_wrote_from_all_the_data_cannot_meet_folds(demo, planned, llm):
    data = demo["train"].select(range(60))
    grown = nlu.augment(data, nlu.Generate(model="m", base_url=llm.url, n=1))
    with pytest.raises(nlu.UsageError, match="folds would score rows that m saw"):
        planned(data, extra=grown.filter(lambda row: not is_gold(row)))


def test_a_dry_run_sends_nothing(llm, tmp_path, caplog):
    options = {"output_dir": tmp_path / "study", "seeds": 1, "dry_run": True}
    nlu.compare("demo", augmentations=nlu.Generate(model="m", base_url=llm.url), **options)
    assert not llm.bodies and "generate (n=3), seed 0: Dry run. This would send" in caplog.text


def test_a_method_is_tested_against_itself_with_extra_rows(demo, quick, tmp_path, capsys):
    nlu.save(
        DatasetDict(train=demo["train"].select(range(20)), test=demo["test"]), tmp_path / "bot"
    )
    extra = write(tmp_path / "more.csv", "text,intent\nche bella giornata,greet\n")
    flags = [f"--{name}={value}" for name, value in quick.items()]
    flags += [f"--extra={extra}", f"--output-dir={tmp_path / 'study'}", "--seeds=1"]
    assert main(["compare", str(tmp_path / "bot"), "--augmentations=auto,auto+extra", *flags]) == 0
    printed = capsys.readouterr().out
    assert "What the added rows bring" in printed and "Against auto, auto+extra changed" in printed
    assert str(tmp_path) not in (tmp_path / "study/runs.jsonl").read_text()
