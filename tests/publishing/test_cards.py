import json

import pytest
from datasets import concatenate_datasets
from huggingface_hub import ModelCard
from language_model import LanguageModel
from support import rows_of, write

import nluaug_hf as nlu
from nluaug_hf.publishing.model_card import model_card


@pytest.fixture
def card_of(tmp_path):
    """The card of a model whose records hold only what is given here."""

    def card_of(metrics, corpora=("mine",), existing="", **train):
        train = {"rows": 9, "languages": ["it"], "augmentation": {"original": 9}} | train
        data = {"train": train, "test": {"rows": 40, "augmentation": {"original": 40}}}
        files = {
            "run.json": {"data": data, "settings": {}, "source": None, "encoder_is_on_hub": False},
            "config.json": {"corpora": corpora, "intent_labels": ["a"], "slot_labels": ["O"]},
            "metrics.json": {"test_rows": 40, "test_slot_f1": 0.9} | metrics,
        }
        for name, content in files.items():
            write(tmp_path / name, json.dumps(content))
        return model_card(tmp_path, "me/bot", existing)

    return card_of


@pytest.mark.parametrize("count", [{"test_repeated_rows": 10}, {"test_novel_rows": 30}])
def test_test_rows_that_repeat_training_rows_are_counted(card_of, count):
    card = card_of(count | {"test_novel_slot_f1": 0.5})
    assert (
        "\n10 of the 40 test rows repeat a training row. Without them, slot F1 is 50.0%.\n" in card
    )
    assert "\n| test | 90.0% | - | - |\n" in card


def test_no_repeats_are_claimed_where_there_are_none(card_of):
    assert "repeat" not in card_of({"test_repeated_rows": 0}) + card_of({})


def test_the_writer_of_training_rows_is_named_as_text(card_of):
    card = card_of({}, augmentation={"original": 4, "generate": 5}, writers={"<b>[x](y)": 5})
    assert "&lt;b&gt;&#91;x&#93;(y) wrote, translated or labelled 5 of the training rows" in card


def test_the_metadata_is_valid_even_where_an_earlier_card_was_not(card_of):
    earlier = "---\nlanguage:\n- English\n- de\n---\nMine, {{ 1 + 1 }}."
    card = ModelCard(card_of({}, ["atis-hi"], earlier, languages=["English", "und", "hi"]))
    assert card.data.language == ["de", "hi"] and card.data.license_name == "atis-hi-terms"
    assert "Mine, {{ 1 + 1 }}." in card.text


def test_cards_say_which_rows_a_model_wrote(quick, request, tmp_path):
    server = LanguageModel()
    request.addfinalizer(server.close)
    url = server.url
    writer = nlu.Generate(model="org/writer", base_url=url, n=1)
    data = nlu.load_dataset("demo", train_fraction=0.2, augmentation=writer)
    count = data["train"]["augmentation"][:].count("generate")
    nlu.save(data, tmp_path / "set")
    card = (tmp_path / "set/README.md").read_text()
    assert (
        f"{count} rows with `generate` in the `augmentation` column were written and labelled by the model org/writer."
        in card
    )
    assert "Variants are made" not in card and url not in card
    nlu.train("demo", train_fraction=0.2, augmentation=writer, output_dir=tmp_path / "m", **quick)
    card = (tmp_path / "m/README.md").read_text()
    assert "The model org/writer wrote, translated or labelled" in card and url not in card


def test_a_card_quotes_no_log(tmp_path):
    logs = rows_of("il mio PIN è 1234", corpus="logs").map(lambda row: {"augmentation": "label"})
    nlu.save(concatenate_datasets([logs, rows_of("ciao")]), tmp_path / "set")
    card = (tmp_path / "set/README.md").read_text()
    assert "PIN" not in card and "| ciao |" in card and "labelled by a model" in card
