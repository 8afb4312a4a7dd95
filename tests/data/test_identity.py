"""Rows keep their identity and their family through augmenting, saving and sampling."""

import pytest
from datasets import Dataset, DatasetDict, concatenate_datasets
from support import rows_of, run_rows, variants, write

import nluaug_hf as nlu
from nluaug_hf.core.rows import Role, corpora_in, family_of, identity_of, role_named


def trips(*cities, **columns):
    rows = {"tokens": [["a", city] for city in cities], "slots": [["O", "B-city"]] * len(cities)}
    return Dataset.from_dict(rows | columns)


def test_the_role_follows_from_the_augmentation():
    names = (None, "original", "slot_sub", "my_own", "generate", "extra")
    assert [role_named(name) for name in names] == [r for r in Role for _ in range(2)]


@pytest.mark.parametrize("ids", [{}, {"id": ["0", "1"]}], ids=["no ids", "ids in each split"])
@pytest.mark.parametrize("name", ["out", "out.csv", "out.jsonl"])
def test_splits_keep_their_ids_through_a_file(name, ids, tmp_path):
    data = nlu.augment(
        DatasetDict(train=trips("Roma", "Bari", **ids), test=trips("Pisa", "Como", **ids))
    )
    nlu.save(data, tmp_path / name)
    again = nlu.load_dataset(tmp_path / name)
    assert [id.partition("@")[0] for id in again["train"]["id"]] == ["0", "0#1", "1", "1#1"]
    assert again["train"]["source_id"][:] == ["0", "0", "1", "1"]
    assert again["test"]["id"][:] == ids.get("id", ["test-0", "test-1"])


def test_variants_follow_a_source_whose_id_had_to_change(tmp_path):
    for name, cities in (("a", ("Roma", "Bari")), ("b", ("Pisa", "Como"))):
        nlu.save(nlu.augment(trips(*cities)), tmp_path / f"{name}.jsonl")
    rows = nlu.load_dataset(tmp_path)["train"].to_list()
    by_id = {row["id"]: row["text"] for row in rows}
    assert len(by_id) == 8
    assert [by_id[row["source_id"]] for row in variants(rows)] == [
        "a Roma",
        "a Bari",
        "a Pisa",
        "a Como",
    ]


@pytest.mark.parametrize("operation", ["slot_sub", "auto"])
def test_a_restricted_value_keeps_the_family_and_the_guard(operation, server):
    licensed = rows_of("[Adana](city) seferleri", language="tr", corpus="atis-tr")
    both = concatenate_datasets([licensed, rows_of("git [Van](city)", language="tr")])
    more = nlu.augment(both, operation)
    assert set(map(family_of, more)) == set(map(identity_of, both))
    mine = more.filter(lambda row: family_of(row).corpus == "mine")
    for row in mine:
        if "Adana" in row["text"] or "seferleri" in row["text"]:
            assert corpora_in([row["corpus"]]) == {"mine", "atis-tr"}
    with pytest.raises(nlu.UsageError, match="licence of atis-tr"):
        nlu.push_to_hub(mine, "me/never", private=False)


@pytest.fixture
def two_languages():
    italian = rows_of("a [Roma](city)", "da [Bari](city)")
    spanish = rows_of("en [Lima](city)", "de [Vigo](city)", language="es").to_list()
    same_ids = [row | {"id": f"it{n}", "source_id": f"it{n}"} for n, row in enumerate(spanish)]
    return concatenate_datasets([italian, Dataset.from_list(same_ids, italian.features)])


def test_languages_with_the_same_ids_stay_apart(two_languages, tmp_path):
    samples = [run_rows(two_languages, 0, train_fraction=share) for share in (0.25, 0.5, 0.75)]
    assert [len(rows["train"]) for rows in samples] == [1, 2, 3]
    more = nlu.augment(two_languages)
    families = nlu.preview(more).families
    assert [len({row["language"] for row in family}) for family in families] == [1] * 4
    nlu.save(more, tmp_path / "both.jsonl")
    assert nlu.load_dataset(tmp_path / "both.jsonl")["train"].to_list() == more.to_list()


def test_save_to_disk_holds_no_path_and_nothing_else_of_the_bot(tmp_path):
    text = "nlu:\n- intent: go\n  examples: |\n    - a [Roma](city)\n- lookup: city\n  examples: |\n    - Matera\nresponses:\n  utter_hi:\n  - text: segreto\n"
    data = nlu.load_dataset(write(tmp_path / "bot/nlu.yml", text), augmentation="repeat")
    data.save_to_disk(tmp_path / "disk")
    stored = b"".join(path.read_bytes() for path in (tmp_path / "disk").rglob("*.*"))
    assert not [
        secret for secret in (str(tmp_path), "Matera", "segreto") if secret.encode() in stored
    ]
    changed = data["train"].shuffle(seed=0).filter(lambda row: True)
    assert "a Matera" in nlu.augment(changed)["text"][:]


def test_a_dataset_gets_the_column_names_that_a_file_does():
    rows = trips("Roma", "Bari", Label=["x", "y"], sentence=["to Rome", "to Bari"])
    rows = rows.rename_columns({"tokens": "words", "slots": "ner_tags"})
    assert [family[0]["intent"] for family in nlu.preview(rows).families] == ["x", "y"]
    assert nlu.augment(rows, "repeat")[1]["sentence"] == "to Rome"
