"""A bot's lookups and files go with its rows, as a value."""

import pickle
import shutil

import pytest
from datasets import concatenate_datasets
from support import ROOT, rows_of, write

import nluaug_hf as nlu


@pytest.fixture
def path(tmp_path):
    return shutil.copy(ROOT / "tests/stored/version_2/nlu.yml", tmp_path / "nlu.yml")


def has_lookups(rows, **options):
    return "vai a Matera" in nlu.augment(rows, nlu.SlotSub(9), **options)["text"][:]


def test_the_bot_outlasts_a_new_description_transforms_and_pickling(path):
    rows = nlu.load_dataset(path, split="train")
    rows.info.description = "My bot"
    rows = pickle.loads(pickle.dumps(rows.shuffle(seed=0).map(lambda row: row)))
    assert has_lookups(rows)
    with pytest.raises(nlu.UsageError, match="holds the source"):
        nlu.save(rows, path, overwrite=True)


def test_joined_rows_are_given_their_bot_by_name_and_never_replace_it(path, tmp_path, caplog):
    joined = concatenate_datasets([nlu.load_dataset(path)["train"], rows_of("da [Pisa](city)")])
    assert not has_lookups(joined) and "name the bot with bot=" in caplog.text
    assert has_lookups(joined, bot=path)
    with pytest.raises(nlu.UsageError, match="lookup, responses, synonym, which these rows do not"):
        nlu.save(joined, path, overwrite=True)
    nlu.save(joined, tmp_path / "both.yml", bot=path)
    saved = (tmp_path / "both.yml").read_text()
    assert all(word in saved for word in ("Pisa", "Matera", "utter_hi"))


def test_naming_another_bot_does_not_expose_the_rows_own_file(path, tmp_path):
    own = write(tmp_path / "own.csv", "text,intent\nciao,greet\n")
    with pytest.raises(nlu.UsageError, match="holds the source"):
        nlu.save(nlu.load_dataset(own), own, bot=path, overwrite=True)


def test_the_loss_of_a_bot_is_pointed_out_when_it_happens_and_only_then(path, tmp_path, caplog):
    nlu.augment(nlu.split(path))
    assert "bot=" not in caplog.text
    rules = "nlu:\n- intent: a\n  examples: |\n    - ciao\n- regex: zip\n  examples: |\n    - 1+\n"
    rows = nlu.load_dataset(write(tmp_path / "rules.yml", rules), split="train")
    nlu.augment(concatenate_datasets([rows, rows_of("salve")]))
    assert "bot=" in caplog.text
