"""Logs and a bot's value lists reach a public repo only on request."""

import json

import pytest
from datasets import concatenate_datasets
from support import rows_of, write

import nluaug_hf as nlu
from nluaug_hf.core.rows import LOGS, corpora_in

BOT = """nlu:
- intent: mail
  examples: |
    - scrivi a [Anna](contact)
    - manda a [Bruno](contact)
- synonym: anna@example.org
  examples: |
    - Anna
- lookup: account
  examples: |
    - conto segreto
- synonym: IT60X054
  examples: |
    - conto segreto
"""


def test_suggested_rows_are_logs(trained, server, tmp_path):
    picked = nlu.suggest(trained[0], ["scrivi a anna@example.org", "svegliami alle sette"])
    nlu.save(picked, tmp_path / "picked.yml")
    rows = nlu.load_dataset(tmp_path / "picked.yml")["train"]
    with pytest.raises(nlu.UsageError, match="made from logs"):
        nlu.push_to_hub(rows, "me/picked", private=False)
    nlu.push_to_hub(rows, "me/picked", private=False, publish_logs=True)
    assert b"example.org" not in server.repos["dataset", "me/picked"].files["README.md"]


def test_a_variant_with_a_value_from_the_logs_is_one_too():
    logged = rows_of("scrivi a [Anna](contact)", corpus=f"week1 + {LOGS}")
    more = nlu.augment(concatenate_datasets([rows_of("chiama [Bruno](contact)"), logged]))
    assert [row["text"] for row in more if LOGS not in corpora_in([row["corpus"]])] == [
        "chiama Bruno"
    ]


def test_a_model_keeps_only_the_values_it_needs_and_says_so(quick, server, tmp_path):
    nlu.train(write(tmp_path / "nlu.yml", BOT), output_dir=tmp_path / "model", **quick)
    config = (tmp_path / "model/config.json").read_text()
    assert "anna@example.org" in config and "IT60X054" not in config and "segreto" not in config
    assert "holds 2 spellings of slot values" in (tmp_path / "model/README.md").read_text()
    with pytest.raises(nlu.UsageError, match=r"holds 2 spellings.*publish_values"):
        nlu.push_to_hub(tmp_path / "model", "me/contacts", private=False)
    assert ("model", "me/contacts") not in server.repos
    nlu.push_to_hub(tmp_path / "model", "me/contacts", private=False, publish_values=True)
    assert "config.json" in server.repos["model", "me/contacts"].files


def test_a_public_model_confirms_no_guess_at_a_value_of_its_rows(quick, server, tmp_path):
    rows = rows_of("scrivi a [Anna Neri](contact)", "manda a [Bruno](contact)")
    nlu.train(rows, output_dir=tmp_path / "model", **quick)
    (secret,) = json.loads((tmp_path / "model/config.json").read_text())["whole_values"]["contact"]
    for repo, options, is_there in (
        ("me/names", {"private": False}, False),
        ("me/names-asked", {"private": False, "publish_values": True}, True),
        ("me/names-private", {}, True),
    ):
        nlu.push_to_hub(tmp_path / "model", repo, **options)
        files = server.repos["model", repo].files.values()
        assert any(secret.encode() in content for content in files) == is_there
    assert nlu.pipeline("me/names")("manda a Bruno")["intent"]
