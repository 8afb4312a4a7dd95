import json

import pytest
from datasets import ClassLabel, Dataset, Features, List, Value, concatenate_datasets
from support import REAL, marked, needs_real_data, prepare_rows, rows_of, values, variants, write

import nluaug_hf as nlu
from nluaug_hf.cli import main
from nluaug_hf.data.bot import call_of
from nluaug_hf.formats.value_lists import read_value_lists
from nluaug_hf.operations import resolve
from nluaug_hf.training.recipe import load_recipe
from nluaug_hf.training.run_facts import settings_of

LISTS = {"city": ["Forlì", "Reggio Emilia, RE", "no"], "time": ["5:30"]}
BOT = """nlu:
- intent: pay
  examples: |
    - pay my [card]{"entity": "account", "value": "credit"}
    - fly from [Rome]{"entity": "city", "role": "from"} to [Oslo]{"entity": "city", "role": "to"}
- synonym: credit
  examples: |
    - credit line
- synonym: unrelated
  examples: |
    - stray
"""
TABLE = "nlu:\n- lookup: city\n  examples: |\n    - San José\n"


def new_values(rows):
    old = {value for row in rows if row["augmentation"] == "original" for value in values(row)}
    found = {value for row in variants(rows) for value in values(row)} - old
    return {(label, " ".join(tokens)) for label, tokens in found}


def test_listed_values_join_the_rows_own():
    rows = rows_of("a [Roma](city)", "a [Bari](city)")
    more = nlu.augment(rows, nlu.SlotSub(values={"city": ["Sant'Elia Nuova", "Bari"]}))
    first = sorted(variants(more, "it0"), key=lambda row: row["text"])
    assert marked(first) == ["a [Bari](city)", "a [Sant'Elia Nuova](city)"]
    assert first[1]["tokens"] == ["a", "Sant", "'", "Elia", "Nuova"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.yml", "city:\n- Forlì\n- Reggio Emilia, RE\n- no\ntime: [5:30]\nempty:\n"),
        ("v.YAML", "city: |\n  - Forlì\n  Reggio Emilia, RE\n\n  no\ntime:\n- 5:30"),
        ("v.json", json.dumps(LISTS, indent="\t")),
        ("v.csv", 'label,value\ncity,Forlì\ncity,"Reggio Emilia, RE"\ncity,no\ntime,5:30\n'),
        ("v.csv", 'city,time\nForlì,5:30\n"Reggio Emilia, RE"\nno,\n'),
        ("v.csv", "\ufeffMy lists;\r\ncity;time\r\nForlì;5:30\r\n;\r\nReggio Emilia, RE;\r\nno;"),
        (
            "v.tsv",
            "Lists\nValue\tLabel\nForlì\tcity\nReggio Emilia, RE\tcity\nno\tcity\n5:30\ttime",
        ),
    ],
)
def test_every_kind_of_file_gives_the_same_lists(tmp_path, name, text):
    from_file = read_value_lists(write(tmp_path / name, text))
    assert from_file.by_label == nlu.SlotSub(values=LISTS).values.by_label


def test_a_folder_holds_a_file_for_each_label(tmp_path):
    write(tmp_path / "city.txt", "Forlì\r\n\r\n Reggio  Emilia, RE\r\nno\r\nForlì")
    write(tmp_path / "more.csv", "time\n5:30\n")
    write(tmp_path / "notes.md", "not a list")
    assert read_value_lists(tmp_path).by_label == nlu.SlotSub(values=LISTS).values.by_label


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("v.csv", "city,Roma\ncity,Bari\n", "v.csv:1: no header row"),
        ("v.csv", "city\nParis, Texas\n", "v.csv:2: more cells"),
        ("v.csv", "label,value\n,Roma\n", "v.csv:2: 'Roma' has no label"),
        ("v.csv", "", "found no values"),
        ("v.yml", "city: Roma, Bari\n", "v.yml:1: expected a list"),
        ("v.yml", "- Roma\n", "expected each label"),
        ("v.json", '{"city": [["Roma"]]}', "must be text"),
        ("v.json", '{"city": "Roma"}', "needs a list"),
        ("v.txt", "x" * 501, "v.txt:1: a value has 501 characters"),
        ("v.xlsx", "", "ends in one of"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, name, text, message):
    with pytest.raises(nlu.DataError, match=message):
        nlu.augment(rows_of("a"), nlu.SlotSub(values=write(tmp_path / name, text)))


def test_a_label_is_found_as_typed_and_a_wrong_one_is_named(caplog):
    rows = rows_of("a [Roma](to.city_name)")
    operation = nlu.SlotSub(values={"City name": ["Pisa"], "dat": ["oggi"]})
    for _ in ("built", "cached"):
        caplog.clear()
        assert new_values(nlu.augment(rows, operation)) == {("to.city_name", "Pisa")}
        assert "not used. Unknown slot label 'dat'" in caplog.text
    with pytest.raises(nlu.DataError, match=r"Did you mean 'to\.city_name'"):
        nlu.augment(rows, nlu.SlotSub(values={"to.cty_name": ["Pisa"]}))


def test_listed_values_follow_the_rows_tokens_tags_and_columns():
    tags = ClassLabel(names=["O", "S-t", "B-t", "I-t", "E-t"])
    rows = Dataset.from_dict(
        {"tokens": [["alle", "5:30"]], "slots": [[0, 1]], "pos": [["ADP", "NUM"]]},
        Features(tokens=List(Value("string")), slots=List(tags), pos=List(Value("string"))),
    )
    (variant,) = variants(nlu.augment(rows, nlu.SlotSub(values={"t": ["6:15 di sera"]})))
    assert variant["tokens"] == ["alle", "6:15", "di", "sera"]
    assert (variant["slots"], variant["pos"]) == ([0, 2, 3, 4], ["ADP", None, None, None])


def test_an_edited_file_is_not_served_from_the_cache(tmp_path):
    for city in ("Pisa", "Bari"):
        operation = {"name": "slot_sub", "values": str(write(tmp_path / "city.txt", city))}
        assert new_values(nlu.augment(rows_of("a [Roma](city)"), operation)) == {("city", city)}


def test_values_in_a_recipe_stay_as_they_were_typed(tmp_path):
    text = "output_dir: x\naugmentation: {name: auto, values: {t: [5:30, 007, no, 12, 2024-01-02]}}"
    (operation,) = resolve(load_recipe(write(tmp_path / "r.yaml", text), {}).source.augmentation)
    assert operation.values.by_label == (("t", ("5:30", "007", "no", "12", "2024-01-02")),)


def test_the_command_line_takes_a_file(tmp_path, capsys):
    source = write(tmp_path / "bot.csv", "text,intent\na [Roma](city),go")
    arguments = ["preview", str(source), "--values", str(write(tmp_path / "city.txt", "Pisa"))]
    assert main(arguments) == 0 and "a [Pisa](city)" in capsys.readouterr().out
    assert main([*arguments, "--augmentation", "repeat"]) == 1
    assert "--values needs" in capsys.readouterr().err


def test_records_and_cards_hold_neither_the_values_nor_their_folder(tmp_path):
    listed = nlu.SlotSub(n=1, values={"city": ["Secretville"]})
    recipe = load_recipe(None, {"augmentation": listed, "output_dir": tmp_path})
    assert settings_of(recipe)["augmentation"][0]["values"].startswith("1 listed (")
    assert call_of(nlu.load_dataset("demo", augmentation=listed)["train"]) is None
    from_file = nlu.SlotSub(n=1, values=write(tmp_path / "city.txt", "Secretville"))
    call = call_of(nlu.load_dataset("demo", augmentation=from_file)["train"])
    assert "'values': 'city.txt'" in call


@pytest.mark.parametrize("share", [True, ["from.city", "to.city"], [["city"]]])
def test_labels_can_share_a_pool(share):
    rows = rows_of("da [Roma](from.city) a [La Spezia](to.city)", "da [Bari](from.city) [ora](t)")
    assert set(marked(variants(nlu.augment(rows, nlu.SlotSub(share=share))))) == {
        "da [Bari](from.city) a [La Spezia](to.city)",
        "da [Roma](from.city) a [Bari](to.city)",
        "da [Roma](from.city) [ora](t)",
        "da [La Spezia](from.city) [ora](t)",
    }


@pytest.fixture
def bot(tmp_path):
    write(tmp_path / "bot" / "data" / "nlu.yml", BOT)
    write(tmp_path / "bot" / "data" / "cities.yml", TABLE)
    return tmp_path / "bot"


@pytest.mark.parametrize("streaming", [False, True])
def test_a_bots_lookups_and_synonyms_are_used_unasked(bot, streaming):
    more = list(nlu.load_dataset(bot, augmentation="slot_sub", streaming=streaming)["train"])
    assert new_values(more) == {("account", "credit line"), ("city", "San José")}
    assert set(marked(variants(more))) >= {
        'pay my [credit line]{"entity": "account", "value": "credit"}',
        'fly from [Rome]{"entity": "city", "role": "from"} to '
        '[San José]{"entity": "city", "role": "to"}',
    }
    assert len(nlu.load_dataset(bot, augmentation=nlu.SlotSub(lookups=False))["train"]) == 2


def test_roles_can_share_a_pool_and_stay_in_their_place(bot):
    trip = '- intent: go\n  examples: |\n    - to [Lima]{"entity": "city", "role": "to"}\n'
    write(bot / "data" / "nlu.yml", BOT + trip)
    more = nlu.load_dataset(bot, augmentation=nlu.SlotSub(share=True, lookups=False))["train"]
    assert 'to [Rome]{"entity": "city", "role": "to"}' in marked(more)


def test_lookups_reach_training_and_follow_an_edit(bot, tmp_path):
    recipe = load_recipe(None, {"augmentation": "slot_sub", "output_dir": tmp_path / "model"})
    for city in ("San José", "Quito"):
        write(bot / "data" / "cities.yml", TABLE.replace("San José", city))
        assert ("city", city) in new_values(prepare_rows(nlu.load_dataset(bot), recipe)["train"])


def test_lookups_stay_out_of_other_languages_and_come_from_no_test_file(bot):
    write(bot / "data" / "test.yml", BOT + "- lookup: city\n  examples: |\n    - Testville\n")
    english = nlu.load_dataset(bot, language="en")["train"].remove_columns("slot_attributes")
    both = concatenate_datasets([english, rows_of("a [Roma](city)")])
    more = nlu.augment(both, nlu.SlotSub(50), bot=bot, language="en")
    assert not variants(more, "it0")
    assert ("city", "San José") in new_values(more) and ("city", "Testville") not in new_values(
        more
    )


@needs_real_data
def test_a_real_bots_synonyms_become_values():
    more = nlu.load_dataset(REAL / "rasa/financial-demo/nlu.yml", augmentation=nlu.SlotSub(n=50))
    assert ("account_type", "credit accounts") in new_values(more["train"])
