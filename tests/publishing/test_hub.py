import re
import runpy
import shutil
import sys

import datasets
import pytest
from datasets import concatenate_datasets
from huggingface_hub import DatasetCard
from stand_in import Repo
from support import ROOT, python, rows_of, write

import nluaug_hf as nlu
from nluaug_hf.corpora import RESTRICTED


def repo(server, name, kind="dataset"):
    return server.repos[kind, name]


def card(server, name, kind="dataset"):
    return repo(server, name, kind).files["README.md"].decode()


def test_configs_load_with_stock_datasets_alone(server, demo):
    data = nlu.load_dataset("demo", augmentation="slot_sub", train_fraction=0.5, seed=2)
    assert nlu.push_to_hub(data, "me/bot") == f"{server.url}/datasets/me/bot"
    nlu.push_to_hub(demo["test"], "me/bot", config_name="plain")
    assert repo(server, "me/bot").private and repo(server, "me/bot").commits == 2
    script = """
import sys, datasets
sys.modules["nluaug_hf"] = None
datasets.config.USE_PARQUET_EXPORT = False
for name in ("slot_sub", "plain"):
    print(datasets.load_dataset("me/bot", name)["train"]["text"][:])
"""
    assert python("-c", script).splitlines() == [
        str(rows["text"][:]) for rows in (data["train"], demo["test"])
    ]

    text = card(server, "me/bot")
    assert DatasetCard(text).data.license == "apache-2.0" and "model-labelled" in text
    assert f"| train | 100 | {len(data['train']) - 100} |" in text
    rebuilt = {}
    exec(re.search(r"(?s)```python\n(import nluaug_hf.*?)```", text)[1], rebuilt)
    assert rebuilt["data"]["train"].to_list() == data["train"].to_list()


def test_a_changed_set_claims_no_call(server, demo):
    nlu.push_to_hub(demo["train"].select(range(5)), "me/changed")
    assert "no single call rebuilds them" in card(server, "me/changed")


def test_other_configs_and_the_owners_words_survive(server, demo):
    nlu.push_to_hub(demo, "me/kept", config_name="a")
    nlu.push_to_hub(demo, "me/kept", config_name="b")
    files = repo(server, "me/kept").files
    files["README.md"] = (
        files["README.md"].replace(b"---\n", b"---\npretty_name: Mine\n", 1) + b"\nMy words.\n"
    )
    files["a/notes.txt"] = b"mine"
    nlu.push_to_hub(rows_of("nuovo"), "me/kept", config_name="a")
    text = card(server, "me/kept")
    assert "My words." in text and "pretty_name: Mine" in text and text.count("## Config") == 2
    assert sorted(path for path in files if path.startswith("a/")) == [
        "a/notes.txt",
        "a/train.parquet",
    ]
    assert datasets.load_dataset("me/kept", "a")["train"]["text"] == ["nuovo"]
    assert datasets.load_dataset("me/kept", "b").num_rows == demo.num_rows


def test_data_that_a_push_would_hide_or_replace_is_safe(server):
    server.repos["dataset", "me/old"] = Repo(True, {"train.csv": b"text\na\n"})
    with pytest.raises(nlu.UsageError, match="would hide it"):
        nlu.push_to_hub(rows_of("a"), "me/old")
    assert repo(server, "me/old").commits == 0


def test_text_stays_text_and_paths_stay_private(server, tmp_path):
    texts = ["<script>", "a | b", "![x]", "<!-- nluaug-hf: end of default -->"]
    path = write(tmp_path / "bot.csv", "text,intent\n" + "".join(f"{text},`i`\n" for text in texts))
    nlu.push_to_hub(nlu.load_dataset(path, columns={"examples": None}), "me/odd")
    text = card(server, "me/odd")
    assert (
        "| &lt;script&gt; | &#96;i&#96; |" in text and "a &#124; b" in text and "![x]" not in text
    )
    assert text.count("<!-- nluaug-hf: end") == 1
    assert not any(
        str(tmp_path).encode() in content for content in repo(server, "me/odd").files.values()
    )


def test_a_public_repo_needs_private_false(server):
    server.repos["dataset", "me/open"] = Repo(False)
    for private in (None, True):
        with pytest.raises(nlu.UsageError, match="is public"):
            nlu.push_to_hub(rows_of("a"), "me/open", private=private)
    assert not any(method == "PUT" for method, _ in server.requests)
    for name in ("me/open", "me/new-open"):
        nlu.push_to_hub(rows_of("a"), name, private=False)
        assert (repo(server, name).private, repo(server, name).commits) == (False, 1)


@pytest.mark.parametrize("name", ["out.yml", "out.csv", "out.conll", "out"])
def test_restricted_rows_never_go_public(server, name, tmp_path):
    rows = nlu.augment(rows_of("a [Roma](city)", "a [Bari](city)", corpus="snips-it"))
    nlu.save(rows.filter(lambda row: row["augmentation"] != "original"), tmp_path / name)
    mixed = concatenate_datasets([rows_of("mio"), nlu.load_dataset(tmp_path / name)["train"]])
    server.repos["dataset", "me/public"] = Repo(False)
    for target, private in (("me/public", None), ("me/public", False), ("me/never", False)):
        with pytest.raises(nlu.UsageError, match="licence of snips-it"):
            nlu.push_to_hub(mixed, target, private=private)
    assert all(method == "GET" for method, _ in server.requests)
    nlu.push_to_hub(mixed, "me/closed")
    with pytest.raises(nlu.UsageError, match="licence of snips-it"):
        nlu.push_to_hub(datasets.load_dataset("me/closed", "slot_sub"), "me/never", private=False)


def test_a_refused_token(server):
    with pytest.raises(nlu.UsageError, match="refused the token") as caught:
        nlu.push_to_hub(rows_of("a"), "me/denied", token="hf_wrong")
    assert ("dataset", "me/denied") not in server.repos and "hf_wrong" not in str(caught.value)


def test_a_failure_in_mid_upload_changes_nothing(server, demo):
    nlu.push_to_hub(rows_of("a"), "me/broken")
    before = dict(repo(server, "me/broken").files)
    server.uploads_left = 1
    with pytest.raises(nlu.UsageError, match="Nothing was published"):
        nlu.push_to_hub(demo, "me/broken")
    assert repo(server, "me/broken").files == before


def test_a_push_that_races_with_an_edit_undoes_nothing(server):
    server.before_commit = lambda repo: repo.files.update({"README.md": b"edited"})
    with pytest.raises(nlu.UsageError, match="changed during the push"):
        nlu.push_to_hub(rows_of("a"), "me/raced")
    assert card(server, "me/raced") == "edited"


def test_a_model_goes_up_with_its_card_and_loads(server, trained, tmp_path):
    folder = shutil.copytree(trained[0], tmp_path / "model")
    write(folder / "customers.csv", "private")
    nlu.push_to_hub(folder, "me/model")
    pushed = repo(server, "me/model", "model")
    assert pushed.private and pushed.commits == 1 and "customers.csv" not in pushed.files
    text = card(server, "me/model", "model")
    assert "nlu.pipeline('me/model')" in text and "learning_rate: 0.005" in text
    assert f"{trained[1]['test_slot_f1']:.1%}" in text
    assert nlu.pipeline("me/model")("chiama Giulia") == nlu.pipeline(folder)("chiama Giulia")


def test_a_model_of_restricted_rows_never_goes_public(server, quick, tmp_path):
    nlu.train(rows_of("[a](x)", corpus="atis-tr"), output_dir=tmp_path / "first", **quick)
    nlu.train(
        rows_of("[b](x)"),
        output_dir=tmp_path / "next",
        **quick | {"model_name_or_path": tmp_path / "first"},
    )
    for name in ("first", "next"):
        with pytest.raises(nlu.UsageError, match="licence of atis-tr"):
            nlu.push_to_hub(tmp_path / name, "me/model-open", private=False)


def test_one_recipe_pushes_every_augmentation(server, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["push.py", "demo", "me/all"])
    runpy.run_path(str(ROOT / "recipes/push.py"), run_name="__main__")
    configs = [config["config_name"] for config in DatasetCard(card(server, "me/all")).data.configs]
    assert configs == ["none", "auto", "slot_sub", "crop", "rotate", "combine", "repeat"]


@pytest.mark.parametrize("route", ["create", "preupload", "commit"])
def test_a_403_gives_the_hubs_own_reason(server, monkeypatch, route):
    monkeypatch.setattr(server, "refusals", {route: (403, "Storage limit reached")})
    with pytest.raises(nlu.UsageError, match=r"Nothing was published.*Storage limit") as caught:
        nlu.push_to_hub(rows_of("a"), f"me/full-{route}")
    assert "token" not in str(caught.value)


@pytest.mark.parametrize("answer", [504, 408, "nothing"])
def test_an_unanswered_commit_is_not_called_unpublished(server, monkeypatch, answer):
    name = f"me/slow-{answer}"
    monkeypatch.setattr(server, "commit_answer", answer)
    with pytest.raises(nlu.UsageError, match="may have gone through") as caught:
        nlu.push_to_hub(rows_of("a"), name)
    assert "Nothing was published" not in str(caught.value)
    published = dict(repo(server, name).files)
    server.commit_answer = None
    nlu.push_to_hub(rows_of("a"), name)
    assert repo(server, name).files == published and "default/train.parquet" in published


def test_no_repo_is_created_for_a_push_that_cannot_work(server, trained, tmp_path):
    with pytest.raises(nlu.UsageError, match="language zz is not valid"):
        nlu.push_to_hub(rows_of("a", language="zz"), "me/unborn")
    folder = shutil.copytree(trained[0], tmp_path / "model")
    write(folder / "README.md", "---\nlicense_name: My Own\n---\nMine.")
    with pytest.raises(nlu.UsageError, match="license_name is not valid"):
        nlu.push_to_hub(folder, "me/unborn")
    (folder / "README.md").unlink()
    (folder / "model.safetensors").unlink()
    with pytest.raises(nlu.UsageError, match=r"model\.safetensors"):
        nlu.push_to_hub(folder, "me/unborn")
    assert ("POST", "/api/repos/create") not in server.requests


def test_a_card_lists_only_language_codes(server):
    rows = {"tokens": [["a"]] * 3, "slots": [["O"]] * 3, "language": ["English", "no", "pt_BR"]}
    nlu.push_to_hub(datasets.Dataset.from_dict(rows), "me/named")
    assert DatasetCard(card(server, "me/named")).data.language == ["no", "pt"]


@pytest.mark.parametrize("corpus", sorted(RESTRICTED))
def test_a_restricted_licence_has_a_name_and_a_link(server, corpus):
    nlu.push_to_hub(rows_of("a", corpus=corpus), f"me/{corpus}")
    metadata = DatasetCard(card(server, f"me/{corpus}")).data
    assert (metadata.license, metadata.license_name) == ("other", f"{corpus}-terms")
    assert metadata.license_link.startswith("https://")


def test_a_card_names_the_repo_with_its_owner(server):
    assert nlu.push_to_hub(rows_of("a"), "short").endswith("/me/short")
    assert "load_dataset('me/short'" in card(server, "me/short")


def test_dropping_the_corpus_column_does_not_lift_a_restriction(server):
    rows = nlu.load_dataset("demo", augmentation="slot_sub", train_fraction=0.1)["train"]
    with pytest.MonkeyPatch.context() as patch:
        for module in ("publishing.repository", "data.columns"):
            patch.setattr(f"nluaug_hf.{module}.RESTRICTED", frozenset({"demo"}))
        with pytest.raises(nlu.UsageError, match="licence of demo"):
            nlu.push_to_hub(rows.select_columns(["tokens", "slots"]), "me/bare", private=False)
