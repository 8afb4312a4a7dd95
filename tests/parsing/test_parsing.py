import hashlib
import json
import shutil

import pytest
from datasets import concatenate_datasets
from support import python, rows_of, variants, write

import nluaug_hf as nlu
from nluaug_hf.core.utterance import check_tree
from nluaug_hf.parsing.parser import Parser
from nluaug_hf.parsing.treebank import read_treebank


@pytest.fixture
def parsed(monkeypatch):
    """The sentences that reach Stanza."""
    seen, real = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda self, rows: seen.extend(rows) or real(self, rows))
    return seen


@pytest.fixture
def plain(demo):
    return demo["train"].remove_columns(["heads", "deprels"])


def test_the_trained_parser_beats_chance(parser):
    assert json.loads((parser / "it/scores.json").read_text())["uas"] > 0.5


def test_one_head_for_each_token(parser):
    rows = rows_of("a").from_dict(
        {"tokens": [["nel", "New York", "\u200b", "a. b!"]], "slots": [["O"] * 4]}
    )
    (row,) = nlu.parse(rows, parser=parser, language="it")
    check_tree(row["heads"], row["deprels"], 4)
    assert row["heads"].count(0) == 1


def test_other_seeds_shares_and_operations_never_parse_again(parser, plain, parsed, tmp_path):
    nlu.save(plain, tmp_path / "bot.jsonl")
    for seed, name in enumerate(["rotate", "crop", "combine"]):
        options = {"augmentation": name, "seed": seed, "train_fraction": 0.5, "cache_dir": tmp_path}
        rows = nlu.load_dataset(tmp_path / "bot.jsonl", parser=parser, **options)["train"]
        assert len(variants(rows)) > 20 and rows.features == plain.features
    assert len(parsed) == len(plain)


def test_several_languages_and_rows_with_trees(parser, demo, parsed, tmp_path):
    folder = shutil.copytree(parser, tmp_path / "parsers")
    shutil.copytree(folder / "it", folder / "es")
    index = json.loads((folder / "resources.json").read_text())
    write(folder / "resources.json", json.dumps(index | {"es": index["it"]}))
    given = demo["train"].select(range(3))
    mixed = concatenate_datasets([rows_of("pon la alarma", language="es"), given, rows_of("ciao")])
    trees = nlu.parse(mixed, parser=folder)
    assert sorted(parsed) == [("ciao",), ("pon", "la", "alarma")]
    assert trees["heads"][1:4] == given["heads"][:] and None not in trees["heads"][:]


@pytest.mark.parametrize(
    ("text", "tag", "expected"),
    [("明天天氣怎麼樣", "zh", "zh-hant"), ("明天天气怎么样", "zh", "zh-hans"), ("明天", "zh-TW", "zh-hant"), ("hei", "no", "nb")],
)  # fmt: skip
def test_the_parser_and_its_cache_key_follow_stanzas_names(
    text, tag, expected, tmp_path, monkeypatch
):
    asked = []
    monkeypatch.setattr(Parser, "__init__", lambda self, name, folder: asked.append(name))
    monkeypatch.setattr(
        Parser, "parse", lambda self, rows: [([0] * len(r), ["root"] * len(r)) for r in rows]
    )
    index = {
        "zh": {"alias": "zh-hans"},
        "no": {"alias": "nb"},
        "zh-hans": {},
        "zh-hant": {},
        "nb": {},
    }
    write(tmp_path / "resources.json", json.dumps(index))
    for weights in ("old", "old", "new"):
        write(tmp_path / expected / "depparse/model.pt", weights)
        nlu.parse(rows_of(text, language=tag[:2]), parser=tmp_path, language=tag)
    assert asked == [expected] * 2


def test_a_stream_is_parsed_alike(parser, plain):
    cached = nlu.augment(plain, "rotate", parser=parser)
    assert (
        list(nlu.augment(plain.to_iterable_dataset(), "rotate", parser=parser)) == cached.to_list()
    )


def test_no_model_is_an_error_that_says_what_to_do(parser, server, tmp_path):
    for language, folder, message in (
        ("fi", parser, "language 'fi'.*train-parser"),
        ("it", tmp_path, "no resources.json"),
        ("it", None, "published models.*train-parser"),
        ("und", parser, "pass language="),
    ):
        with pytest.raises(nlu.UsageError, match=message):
            nlu.augment(rows_of("a b", language=language), "rotate", parser=folder)


def test_the_published_model_is_fetched_once(parser, server, tmp_path):
    index = json.loads((parser / "resources.json").read_text())
    for path in (parser / "it").glob("*/*.pt"):
        server.static[f"models/it/{path.parent.name}/{path.name}"] = path.read_bytes()
        index["it"][path.parent.name][path.stem]["md5"] = hashlib.md5(path.read_bytes()).hexdigest()
    del index["it"]["tokenize"], index["it"]["packages"]["default"]["tokenize"]
    server.static["models/it/tokenize/treebank.pt"] = b"unused, since the text comes in tokens"
    digest = hashlib.md5(server.static["models/it/tokenize/treebank.pt"]).hexdigest()
    index["it"]["tokenize"] = {"treebank": {"md5": digest}}
    index["it"]["packages"]["default"]["tokenize"] = "treebank"
    index["url"] = f"{server.url}/static/models/{{lang}}/{{filename}}"
    server.static["published/resources_test.json"] = json.dumps(index).encode()
    script = """
import datasets, nluaug_hf as nlu
for words in (["metti", "la", "sveglia"], ["chiama", "Giulia"]):
    rows = datasets.Dataset.from_dict({"tokens": [words], "slots": [["O"] * len(words)]})
    print(len(nlu.parse(rows, language="it")["heads"][0]))
"""
    where = {"URL": f"{server.url}/static/published", "VERSION": "test", "DIR": str(tmp_path)}
    assert python(
        "-c", script, **{f"STANZA_RESOURCES_{k}": v for k, v in where.items()}
    ).split() == ["3", "2"]
    assert len(server.requests) == len(set(server.requests)) == 5


def test_a_treebank_is_read_by_surface_tokens(tmp_path):
    lines = [
        "1 vai _ VERB _ _ 0 root",
        "2-3 nel _ _ _ _ _ _",
        "2 in _ ADP _ _ 4 case",
        "3 il _ DET _ _ 4 det",
        "4 bar _ NOUN _ _ 1 obl",
    ]
    path = write(
        tmp_path / "a.conllu", "".join("\t".join([*line.split(), "_", "_\n"]) for line in lines)
    )
    assert [(word.text, word.head) for word in read_treebank(path)[0]] == [
        ("vai", 0),
        ("nel", 3),
        ("bar", 1),
    ]
    with pytest.raises(nlu.DataError, match="not a CoNLL-U treebank"):
        read_treebank(write(tmp_path / "b.conllu", "vai O\n"))
