import logging

import pytest
from support import marked, write

import nluaug_hf as nlu
from nluaug_hf.data.reading import read_places
from nluaug_hf.data.source import Source
from nluaug_hf.formats.discovery import discover


def bot_file(intent, example="to [Olbia](port)"):
    return f"nlu:\n- intent: {intent}\n  examples: |\n    - {example}\n"


def folder_of(tmp_path, files):
    for name, text in files.items():
        write(tmp_path / name, text)
    return tmp_path


def test_a_bot_loads_as_rasa_loads_it(tmp_path):
    files = {
        "config.yml": "language: it\npipeline: null\n",
        "domain.yml": "intents: [book]\n",
        "endpoints.yml": 'nlu:\n  url: "http://localhost:5005"\n',
        "deploy.yml": "kind: Service\n---\n{{ not yaml\n",
        "actions/prices.csv": "port,price\nOlbia,40\n",
        "train_test_split/test_data.yml": bot_file("book"),
        "data/empty.yml": 'version: "3.1"\nnlu:\n',
        "data/stories.yml": "stories:\n- story: a\n  steps:\n  - intent: book\n",
        "data/stories.md": "## a story\n* greet\n  - utter_hi\n",
        "data/book_test_drive.yml": bot_file("book_test_drive"),
        "data/nlu/covid_test.yml": bot_file("covid_test"),
        "data/nlu/dev_tools/faq.yml": bot_file("faq"),
        "data/ports.json": '[{"name": "Olbia", "text": "a port"}]',
        "data/old.md": "## intent:greet\n- ciao\n",
    }
    data = nlu.load_dataset(folder_of(tmp_path, files))
    assert list(data) == ["train"] and set(data["train"]["language"]) == {"it"}
    assert sorted(data["train"]["intent"]) == ["book_test_drive", "covid_test", "faq", "greet"]
    assert set(nlu.load_dataset(tmp_path, language="sc")["train"]["language"]) == {"sc"}
    write(tmp_path / "config.yml", "language: no\n")
    assert set(nlu.load_dataset(tmp_path)["train"]["language"]) == {"no"}


def test_a_bot_from_before_rasa_1(tmp_path):
    files = {
        "nlu_config.yml": "language: it\n",
        "data/nlu.md": "## intent:greet\n- ciao\n",
        "results/errors.json": '[{"text": "salve", "intent": "greet"}]',
    }
    rows = nlu.load_dataset(folder_of(tmp_path, files))["train"]
    assert (rows["text"][:], rows["language"][:]) == (["ciao"], ["it"])


@pytest.mark.parametrize(
    "splits",
    [
        {"book_test_drive.csv": None, "faq_dev_tools.csv": None, "test_drive.csv": None},
        {"covid_test.yml": None, "book_train.yml": None, "test_data.yml": "test"},
        {"mybot_train.yml": "train", "mybot_test.yml": "test", "latest.yml": None},
        {"movietrain.bio": "train", "movietest.bio": "test", "contest.bio": None},
        {"eng.train": "train", "eng.testa": "validation", "eng.testb": "test"},
        {"wnut17train.conll": "train", "emerging.dev.conll": "validation"},
        {"emerging.test.annotated": "test", "atis.csv": None, "atis_test.csv": "test"},
        {"train.csv": "train", "test_unseen.csv": "test", "dev-pt-BR.csv": "validation"},
        {"train_test_split/training_data.yml": "train", "train_test_split/test_data.yml": "test"},
    ],
)
def test_which_names_make_a_split(splits, tmp_path):
    contents = {"csv": "text,intent\nciao,a\n", "yml": bot_file("a")}
    folder_of(tmp_path, {name: contents.get(name[-3:], "ciao O\n") for name in splits})
    found = {
        source.path.relative_to(tmp_path).as_posix(): source.split for source in discover(tmp_path)
    }
    assert found == splits


@pytest.mark.parametrize(
    ("name", "intents", "split"),
    [
        ("faq_test.yml", "a b", "test"),
        ("data/regression_tests.yml", "a b unseen", "test"),
        ("bank_test_hard.csv", "a", "test"),
        ("held-out.csv", "a b", "test"),
        ("validate_bank.csv", "b", "validation"),
        ("latest.csv", "a b", "train"),
        ("dev_tools.yml", "install", "train"),
        ("book_test_drive.yml", "a b book_test_drive", "train"),
        ("blood_test.csv", "blood_test", "train"),
        ("bank_test.csv", "unseen", "test"),
    ],
)
def test_the_intents_settle_a_name_that_only_hints_at_a_split(name, intents, split, tmp_path):
    blocks = "".join(bot_file(intent, "probe").removeprefix("nlu:\n") for intent in intents.split())
    table = "text,intent\n" + "".join(f"probe,{intent}\n" for intent in intents.split())
    files = {"data/a.yml": bot_file("a"), "data/b.yml": bot_file("b")}
    files[name] = table if name.endswith(".csv") else f"nlu:\n{blocks}"
    data = nlu.load_dataset(folder_of(tmp_path, files))
    assert [each for each, rows in data.items() if "probe" in rows["text"]] == [split]


def test_a_folder_may_mix_formats_and_says_what_went_where(tmp_path, caplog):
    files = {
        "a.yml": bot_file("a"),
        "b.txt": "# intent = b\nto O\nOlbia B-port\n",
        "labels.txt": "O\nB-port\n",
        "README.md": "```\n## intent:x\n- y\n```\n",
        "test.csv": "text,intent\nciao,c\n",
    }
    files["package.json"] = '{"name": "bot", "version": "1"}'
    (tmp_path / "notes.txt").write_bytes("perché".encode("cp1252"))
    with caplog.at_level(logging.WARNING):
        data = nlu.load_dataset(folder_of(tmp_path, files))
    assert data["train"]["intent"][:] == ["a", "b"]
    assert "train: a.yml, b.txt; test: test.csv; not read: labels.txt, notes.txt" in caplog.text
    assert read_places(Source(dataset=tmp_path)) == {
        "train": [f"{tmp_path / 'a.yml'}:4", f"{tmp_path / 'b.txt'}:2"],
        "test": [f"{tmp_path / 'test.csv'}:2"],
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("more.xls", "", r"more.xls may hold labelled rows.*format="),
        ("test.csv.gz", "", "may hold labelled rows"),
        ("tags.txt", "O B-port\nB-port I-port\n", "tags and no words.*seq.out"),
        ("test", "ciao|greet\n", "may hold labelled rows"),
        ("nlu.csv", "text,intent\nciao,a\n", r"nlu.csv and nlu.yml.*format="),
        ("more.yml", "- intent: a\n  examples: |\n    - b\n", "under the key 'nlu'"),
        ("more.yml", "nlu:\n- intent: a\n\texamples: b\n", "not valid YAML"),
        ("more.yaml", "---\ntype: intent\nname: a\n---\ntype: entity\n", "Snips's YAML"),
        ("more.txt", "to O\nOlbia B-port\n" * 9 + "Bari port\n", "line 19 ends with 'port'"),
    ],
)
def test_a_data_file_is_never_passed_over(name, text, message, tmp_path):
    with pytest.raises(nlu.DataError, match=message):
        nlu.load_dataset(folder_of(tmp_path, {"nlu.yml": bot_file("a"), name: text}))


SEQ = {"seq.in": "vai a Roma\nno\n", "seq.out": "O O B-city\nO\n"}


@pytest.mark.parametrize("name", ["labels", "Intent.txt", "seq.label"])
def test_seq_intents_under_another_usual_name(name, tmp_path):
    rows = nlu.load_dataset(folder_of(tmp_path, SEQ | {name: "go\ndeny\n"}))["train"]
    assert rows["intent"][:] == ["go", "deny"]


def test_seq_intents_under_an_unknown_name_are_not_left_behind(tmp_path):
    with pytest.raises(nlu.DataError, match=r"classi has a word for each.*rename it label"):
        nlu.load_dataset(folder_of(tmp_path, SEQ | {"classi": "go\ndeny\n"}))


def test_seq_files_with_a_prefix_and_a_list_of_labels(tmp_path):
    files = {f"atis.{name}": text for name, text in SEQ.items()} | {"labels.txt": "O\nB-a\nI-a\n"}
    assert marked(nlu.load_dataset(folder_of(tmp_path, files))["train"]) == [
        "vai a [Roma](city)",
        "no",
    ]


@pytest.mark.parametrize("words", ["去澎湖的船", "去 澎 湖 的 船"])
def test_seq_with_a_tag_for_each_character(words, tmp_path):
    folder_of(tmp_path, {"seq.in": words, "seq.out": "O B-port I-port O O"})
    assert marked(nlu.load_dataset(tmp_path)["train"]) == ["去[澎湖](port)的船"]
