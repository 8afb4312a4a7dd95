import random
import subprocess
import sys

import pytest
from datasets import Dataset, DatasetDict
from support import rows_of

import nluaug_hf as nlu
from nluaug_hf.diagnosis.checks import KINDS

RARE = ("rare_intent", "rare_label")


def found(*rows, ignore=RARE, **options):
    """Each finding's kind, severity and the texts that it accuses."""
    data = rows[0] if isinstance(rows[0], Dataset | dict) else rows_of(*rows, language="en")
    findings = nlu.check(data, ignore=ignore, **options)
    return [(f.kind, f.severity, [example.text for example in f.examples]) for f in findings]


def test_clean_data_has_no_finding_and_variants_are_not_checked(demo):
    assert not nlu.check("demo")
    assert not nlu.check(nlu.augment(demo, "repeat"))
    assert "Found nothing wrong." in str(nlu.check(demo))


def test_findings_come_worst_first_with_file_line_and_ids(tmp_path):
    path = tmp_path / "nlu.yml"
    path.write_text(
        "nlu:\n- intent: yes\n  examples: |\n    - ok\n    - sure\n    - Sure!\n"
        "- intent: no\n  examples: |\n    - OK\n"
    )
    findings = nlu.check(path)
    assert [f.kind for f in findings] == ["conflict", "rare_intent", "rare_intent", "duplicate"]
    assert [e.place for e in findings[0].examples] == [f"{path}:4", f"{path}:9"]
    ids = nlu.load_dataset(path)["train"]["id"]
    assert findings[0].rows == [ids[0], ids[3]]
    assert findings[-1].rows == [ids[2], ids[1]]
    assert f"> {path}:9: no: OK" in findings.text()


def test_equal_texts_in_two_languages_are_no_finding():
    rows = [*rows_of(("no", "deny"), language="it"), *rows_of(("no", "place"), language="ja")]
    assert not found(Dataset.from_list(rows))


def test_one_text_with_other_slots_is_one_error():
    rows = ("to [Rome](city)", "To [Rome](city)!", "to Rome")
    assert found(*rows, ignore=(*RARE, "duplicate")) == [
        ("inconsistent_slot", "error", ["to Rome"])
    ]


def test_a_value_that_is_labelled_here_and_not_there():
    rows = ("rain in [New York](city)", "weather in [York](city)", "is it hot in new york?")
    assert found(*rows) == [("inconsistent_slot", "warning", ["is it hot in new york?"])]


def test_a_name_is_a_slot_wherever_it_stands():
    rows = ("pay [Pat](person) now", "Pat please", "let us go with Pat", "pat my back")
    assert found(*rows) == [("inconsistent_slot", "warning", list(rows[1:3]))]


def test_a_value_with_another_label_in_the_same_place():
    rows = ("rain in [Rome](city)", "snow in [Rome](city)", "wind in [Rome](day)")
    assert found(*rows) == [("inconsistent_slot", "warning", ["wind in Rome"])]


@pytest.mark.parametrize(
    "rows",
    [
        ("fly to [Rome](to)", "go to [Rome](to)", "fly from [Rome](from)"),
        ("wake me at [one](time)", "ring at [one](time)", "play that one again"),
        ("pay my [card](kind)", "use my [card](kind)", ("I lost my card", "lost")),
        ("play [The Wall](album)", "play the [Help](album) album", "play [Blue](album)"),
    ],
)
def test_words_that_mean_something_else_elsewhere_are_no_finding(rows):
    assert not found(*rows)


@pytest.mark.parametrize(
    "rows",
    [
        ("ring [at six](time)", "alarm at [six](time)"),
        ("ring [at five](time)", "alarm at [six](time)", "wake me at [ten](time)"),
        ("ring at [five](time)", "alarm [at six](time)", "wake me [at ten](time)"),
        ("ring [six sharp](time)", "alarm [six](time) sharp", "wake [ten](time) sharp"),
    ],
)
def test_the_odd_edge_is_named(rows):
    assert found(*rows) == [("inconsistent_slot", "warning", [rows_of(rows[0])[0]["text"]])]


def test_rare_means_few_different_training_texts():
    train = rows_of(*[(f"say {n}", "fine") for n in range(5)], *[("hi [Al](name)", "greet")] * 6)
    data = DatasetDict(train=train, test=rows_of(("bye", "leave")))
    assert [f.message for f in nlu.check(data, ignore="duplicate")] == [
        "The intent 'leave' has no training row; give it 5 or more.",
        "The intent 'greet' has only 1 training text; give it 5 or more.",
        "The slot label 'name' has only 1 training text; give it 3 or more.",
    ]


@pytest.mark.parametrize(
    ("usual", "odd", "severity"),
    [
        ("book_flight", "BookFlight", "error"),
        ("book_flight", "book flight", "error"),
        ("book_flight", "book_fligth", "warning"),
        ("book_flight", "book_flights", "warning"),
        ("book_flight", "bok_flight", "warning"),
        ("set_alarm", "get_alarm", None),
        ("light_on", "light_off", None),
        ("step_1", "step_2", None),
    ],
)
def test_look_alike_names(usual, odd, severity):
    expected = [("look_alike_label", severity, ["x"])] if severity else []
    assert found(*[(text, usual) for text in "abc"], ("x", odd)) == expected
    assert found(*[f"[{text}]({usual})" for text in "abc"], f"[x]({odd})") == expected


def test_a_leak_into_test_is_an_error_and_into_validation_a_warning():
    data = DatasetDict(
        train=rows_of("one", "two"), validation=rows_of("Two."), test=rows_of("new", "ONE")
    )
    assert found(data) == [("leak", "error", ["ONE"]), ("leak", "warning", ["Two."])]


def test_words_that_the_encoder_cannot_spell(encoders, demo):
    rows = (demo["train"][0]["text"], "ሰላም ነው")
    assert not found(*rows)
    assert found(*rows, encoder=encoders["bert"]) == [("unknown_words", "warning", ["ሰላም ነው"])]
    with pytest.raises(nlu.UsageError, match=r"Could not load tokenizer\.json"):
        found(*rows, encoder=encoders["bert"].parent)
    with pytest.raises(nlu.UsageError, match="no such folder"):
        found(*rows, encoder="./typo")


def test_cross_validation_finds_wrong_intents(demo):
    rows = demo["train"].to_list()
    intents = sorted({row["intent"] for row in rows})
    wrong = random.Random(0).sample(rows, 8)
    for row in wrong:
        row["intent"] = intents[intents.index(row["intent"]) - 1]
    data = Dataset.from_list(rows)
    others = set(KINDS) - {"mislabelled"}
    assert not found(data, ignore=others)
    accused = {texts[0] for _, _, texts in found(data, ignore=others, cross_validate=True)}
    texts = {row["text"] for row in wrong}
    assert len(accused & texts) >= len(texts) / 2
    assert not accused - texts


def test_cross_validation_finds_a_wrong_slot():
    rows = [f"trip {n} goes to [Rome](city) on [Monday](day)" for n in range(30)]
    data = rows_of(*rows, "trip 99 goes to Rome on [Monday](day)")
    (finding,) = nlu.check(data, cross_validate=True, ignore="inconsistent_slot")
    assert finding.message == "'Rome' is not labelled, but reads like city."


@pytest.mark.parametrize("rows", [["a"], [("a", None), ("[b](c)", None)], [("?", "x"), ("b", "y")]])
def test_data_too_small_to_cross_validate(rows):
    assert not found(*rows, cross_validate=True)


def test_the_overview_counts_rows_and_values():
    overview = nlu.check(rows_of("[a](x) [b c](x)", ("[a](x)", "two"), "d")).overview
    assert overview.intents == {"ask": {"train": 2}, "two": {"train": 1}}
    assert overview.labels == {"x": {"a": 2, "b c": 1}}


def test_wrong_options_are_named():
    with pytest.raises(nlu.UsageError, match="Did you mean 'duplicate'"):
        nlu.check("demo", ignore=["duplicates"])
    with pytest.raises(nlu.UsageError, match="Unknown setting 'augmentation'"):
        nlu.check("demo", augmentation="auto")


def test_check_loads_no_torch():
    code = "import sys; from nluaug_hf.cli import main; main(['check', 'demo']); assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
