import json
from pathlib import Path

import pytest
from datasets import ClassLabel, Dataset, Features, List, Value
from language_model import made_up_word
from support import marked, rows_of, run_rows, write

import nluaug_hf as nlu
from nluaug_hf.core.rows import is_gold, wording
from nluaug_hf.generation.silver import writer_of

# Each row has a word of its own, by which a prompt gives it away.
BOT = [(f"{made_up_word(n)} a [{made_up_word(n, 1)}](city)", f"intent{n % 3}") for n in range(120)]


@pytest.fixture
def bot(llm):
    nlu.save(rows_of(*BOT), "bot.tsv")
    return "bot.tsv"


def assert_unseen(rows, llm):
    sent = "\n".join(llm.prompts)
    assert sent and len(rows) >= 5 and all(map(is_gold, rows))
    assert not [word for row in rows for word in row["tokens"][::2] if word in sent]


def test_generate_is_an_operation_like_the_others(llm, demo):
    spelt = {"name": "generate", "model": "m", "base_url": llm.url, "n": 1}
    data = nlu.load_dataset("demo", augmentation=["slot_sub", spelt])
    train = data["train"]
    assert set(train["augmentation"]) == {"original", "slot_sub", "generate"}
    assert {writer_of(row) for row in train} == {None, "m"}
    assert nlu.summary(data).written == train["augmentation"][:].count("generate")
    assert data["test"].to_list() == demo["test"].to_list()
    alone = nlu.load_dataset("demo", split="train", augmentation=["slot_sub", spelt])
    stream = nlu.load_dataset("demo", streaming=True, augmentation=["slot_sub", spelt])
    assert list(stream["train"]) == alone.to_list() == train.to_list()


def test_new_rows_fit_a_datasets_own_columns(llm):
    tags, intents = ClassLabel(names=["O", "B-city"]), ClassLabel(names=["go"])
    words = List(Value("string"))
    features = Features(id=Value("int32"), tokens=words, ner_tags=List(tags), intent=intents)
    features |= {"pos": words, "note": Value("string")}
    row = {"id": 7, "tokens": ["a", "roma"], "ner_tags": [0, 1], "intent": 0, "note": "mine"}
    own = Dataset.from_list([row | {"pos": ["ADP", "PROPN"]}], Features(features))
    result = nlu.augment(own, nlu.Generate("m", llm.url))
    assert len(result) == 31 and result.features["ner_tags"] == List(tags)
    assert result.features["intent"].names == ["go", "out_of_scope"]
    stream = nlu.augment(own.to_iterable_dataset(), nlu.Generate("m", llm.url))
    assert list(stream) == result.to_list()
    assert (result[1]["ner_tags"], result[1]["intent"], result[1]["note"]) == ([0, 0, 1], 0, None)


def test_rows_without_slots_or_intents_get_new_phrasings(llm):
    for rows in (rows_of("ciao", "salve"), rows_of("a [roma](city)", intent=None)):
        result = nlu.augment(rows, nlu.Generate("m", llm.url, off_topic=0))
        assert len(result) == len(rows) + 15 and set(result["intent"]) == set(rows["intent"])


@pytest.mark.parametrize("seed", [0, 1])
def test_held_out_rows_are_never_shown(bot, llm, seed):
    generate = nlu.Generate("m", llm.url)
    assert_unseen(run_rows(bot, augmentation=generate, seed=seed)["validation"], llm)
    asked = len(llm.bodies)
    later = run_rows(nlu.load_dataset(bot, augmentation=generate), seed=seed)
    assert_unseen(later["validation"], llm)
    assert len(llm.bodies) == asked and sum(not is_gold(row) for row in later["train"]) > 200


@pytest.mark.parametrize("name", ["new.tsv", "new.yml"])
def test_nor_are_they_when_training_comes_later(bot, llm, nluaug, name):
    nluaug(f"generate {bot} --model m --base-url URL --output {name}")
    nlu.save(rows_of(*BOT[20:], ("in più", "intent0")), "edited.tsv")
    for data, seed in [(bot, 0), (bot, 7), ("edited.tsv", 0)]:
        assert_unseen(run_rows(data, extra=name, seed=seed)["validation"], llm)
    unmarked = nlu.load_dataset(name)["train"].select_columns(["tokens", "slots", "intent"])
    assert_unseen(run_rows(bot, extra=unmarked)["validation"], llm)


def test_a_row_shown_for_its_rare_intent_is_never_held_out(llm, nluaug):
    rare = [(text, f"rare{number}") for number, (text, _) in enumerate(BOT)]
    nlu.save(rows_of(*rare), "rare.tsv")
    nluaug("generate rare.tsv --model m --base-url URL --output new.tsv --n 1 --off-topic 0")
    assert len(set(nlu.load_dataset("new.tsv")["train"]["intent"])) == len(rare)
    more = [(f"{made_up_word(text)} a [{made_up_word(name)}](city)", name) for text, name in rare]
    assert_unseen(run_rows(rows_of(*rare, *more), extra="new.tsv")["validation"], llm)


def test_the_tenth_is_kept_back_even_where_there_is_a_validation_split(llm, nluaug, demo):
    nluaug("generate demo --model m --base-url URL --output new.tsv")
    held = run_rows(demo["train"], extra="new.tsv", validation_fraction=0.3)["validation"]
    assert len(held) > 5 and not [
        text for text in marked(held) if f"- {text}\n" in "".join(llm.prompts)
    ]
    with pytest.raises(nlu.UsageError, match="folds would score rows that m saw"):
        nlu.compare(demo["train"], extra="new.tsv", output_dir="study")


def test_a_file_written_before_the_test_set_was_cut_does_not_train(bot, llm, nluaug, caplog):
    nluaug(f"generate {bot} --model m --base-url URL --output new.tsv")
    parts = nlu.load_dataset(bot)["train"].train_test_split(0.2, seed=0)
    assert all(map(is_gold, run_rows(parts, extra="new.tsv")["train"]))
    assert "saw rows that are now scored" in caplog.text


def test_rows_written_before_the_data_was_split_do_not_train(bot, llm):
    whole = nlu.load_dataset(bot, split="train", augmentation=nlu.Generate("m", llm.url))
    rows = run_rows(whole.train_test_split(0.3, seed=0))
    assert len(rows["test"]) > 20 and all(is_gold(row) for split in rows.values() for row in split)


def test_extra_rows_train_and_copies_of_scored_rows_do_not(llm, demo, caplog):
    scored = demo["test"][0]
    lines = ["text;intent", f"{scored['text'].upper()}!;x", "vado a [bari](città);viaggio"]
    write(Path("more.csv"), "\n".join(lines))
    leaky = nlu.augment(demo["validation"], "slot_sub")
    rows = run_rows("demo", extra=[Path("more.csv"), leaky], augmentation="slot_sub")
    silver = [row for row in rows["train"] if row["augmentation"] == "extra"]
    assert marked(silver) == ["vado a [bari](città)"] and silver[0]["language"] == "it"
    assert not any(row["source_id"].startswith("demo-validation") for row in rows["train"])
    assert "viaggio" in caplog.text
    assert len({row["id"] for row in rows["train"]}) == len(rows["train"])
    assert [len(rows[name]) for name in ("validation", "test")] == [48, 64]


def test_a_written_copy_of_a_scored_row_does_not_train(llm, demo):
    scored = demo["test"][0]
    llm.answer = lambda prompt: json.dumps({scored["intent"]: marked([scored])})
    train = run_rows("demo", augmentation=nlu.Generate("m", llm.url))["train"]
    assert wording(scored) not in map(wording, train)


def test_an_extra_file_is_never_overwritten(llm):
    write(Path("more.csv"), "text,intent\nciao,saluto\n")
    with pytest.raises(nlu.UsageError, match="never overwritten"):
        nlu.save(nlu.load_dataset("demo", extra="more.csv"), "more.csv", overwrite=True)


def test_a_runs_record_has_no_address_or_folder(llm, quick, tmp_path):
    extra = [write(tmp_path / "more.csv", "text,intent\nciao,saluto\n"), rows_of("salve")]
    generate = nlu.Generate("m", llm.url, n=1)
    nlu.train("demo", augmentation=generate, extra=extra, output_dir="model", **quick)
    record = json.loads(Path("model/run.json").read_text())
    assert record["data"]["train"]["augmentation"]["extra"] == 2
    assert record["data"]["train"]["augmentation"]["generate"] > 150
    stored = "".join(Path("model", name).read_text() for name in ("run.json", "README.md"))
    assert llm.url not in stored and str(tmp_path) not in stored


def test_unlabelled_texts_are_refused_as_extra(tmp_path):
    (tmp_path / "logs.csv").write_text("text\nsvegliami alle sei\n")
    with pytest.raises(nlu.DataError, match="label them first"):
        nlu.load_dataset("demo", extra=tmp_path / "logs.csv")


def test_written_rows_in_the_datas_folder_and_in_extra_train_once(nluaug, demo):
    nlu.save(demo["train"], "data/nlu.yml")
    nluaug("generate data --model m --base-url URL --n 1 --output data/written.yml")
    once = nlu.load_dataset("data")["train"]
    assert "generate" in once["augmentation"]
    assert nlu.load_dataset("data", extra="data/written.yml")["train"]["id"][:] == once["id"][:]
